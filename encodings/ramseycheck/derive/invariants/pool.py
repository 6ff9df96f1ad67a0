"""The candidates of one stage, and the positions that have refuted some of them."""

from collections.abc import Iterator
from dataclasses import dataclass

from ramseycheck.derive.invariants.candidates import UNREACHED, Candidate, Rank, Templates
from ramseycheck.derive.invariants.known import Clues
from ramseycheck.derive.invariants.scopes import StageScope
from ramseycheck.kernel.proofs.clauses.fragment import unstatable
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.interpreter import Start


@dataclass(frozen=True, eq=False)
class Supposition:
    """A candidate for one stage. A guess has its place in the script for its text."""

    stage: int
    candidate: Candidate
    formula: f.Formula


class CandidatePool:
    def __init__(self, scope: StageScope, clues: Clues) -> None:
        self.scope, self._clues = scope, clues
        self.guesses = [
            Supposition(scope.index, Candidate(part.where, part.text, Rank.GUESS), part.formula)
            for part in scope.stage.invariant
        ]
        self._samples: list[Moment] = []
        self._templates: Templates | None = None
        self._facts: dict[str, Supposition] = {}
        self._formulas: dict[str, f.Formula] = {}
        # By the formula's identity, which is far quicker to look up: how many samples it has passed, or None.
        self._passed: dict[int, int | None] = {}

    def learn(self, sample: Start) -> None:
        """Add a position in which every true invariant holds."""
        self._samples.append(self.scope.moment(sample))
        self._templates = self._templates or Templates(self.scope, self._clues, self._samples[0], self._holds)

    def give_up(self, fact: Supposition) -> None:
        self._passed[id(fact.formula)] = None

    def stands(self, fact: Supposition) -> bool:
        return self._stands(fact.formula)

    def facts(self, up_to: Rank = Rank.WHOLE) -> Iterator[Supposition]:
        """The candidates that are not refuted, best first. The later ones are tested only if they are asked for."""
        for candidate in self._templates.candidates(up_to) if self._templates else [UNREACHED]:
            if self._holds(text := candidate.text):
                yield self._facts.setdefault(text, Supposition(self.scope.index, candidate, self._formula(text)))

    def _formula(self, text: str) -> f.Formula:
        if text not in self._formulas:
            formula = self._formulas[text] = self.scope.formula(text)
            if unstatable(formula, True) or unstatable(f.negate(formula), True):
                self._passed[id(formula)] = None
        return self._formulas[text]

    def _holds(self, text: str) -> bool:
        return self._stands(self._formula(text))

    def _stands(self, formula: f.Formula) -> bool:
        passed = self._passed.get(id(formula), 0)
        if passed is not None and passed < len(self._samples):
            holds = all(sample.holds(formula) for sample in self._samples[passed:])
            passed = self._passed[id(formula)] = len(self._samples) if holds else None
        return passed is not None
