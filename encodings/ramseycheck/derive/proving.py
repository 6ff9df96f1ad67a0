"""Checking a target's derived lemmas, and finding how far its corollary reaches."""

from dataclasses import dataclass, replace

from ramseycheck.check.runner import Run, Settings
from ramseycheck.derive.claims import MAX_BOUND, corollary_claim, lemma_claim, safe_bound
from ramseycheck.derive.recipe import Distraction, readings, recipe
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict

# To turn a witness into a lost game: the moves that she is given, and the seconds.
_HORIZON = 3
_SEARCH = 5.0


@dataclass
class Corollary:
    """How many edges P1 may have, if P2 holds what the lemma needs and all that he knows is that she has no threat.

    `proof` is the checker's result for `edges` (None: any number). `witness` holds a counterexample with one edge more.
    """

    lemma: Distraction
    edges: int | None = None
    proof: Result | None = None
    witness: Result | None = None

    @property
    def can_apply(self) -> bool:
        """Whether P1 can have so few edges, in play from the empty board."""
        return self.edges is None or self.edges >= self.lemma.edges_in_play

    @property
    def exact(self) -> bool:
        return self.proof is not None and (self.edges is None or self.witness is not None)


class Derivation:
    """The check of a target's lemmas and corollaries. After an interruption, it holds what was settled."""

    def __init__(self, target: Hypergraph, jobs: int | None = None, timeout: float | None = None) -> None:
        self.target, self._settings, self._deadline = target, Settings(jobs=jobs, search=0), Deadline(timeout)
        self.results: dict[Distraction, Result] = {}
        found = recipe(target)
        if found.too_large:
            raise InputError(found.reason)
        self.lemmas, self.reason = found.lemmas, found.reason
        # Lemmas that ask the same edges of P2 share their corollary.
        first: dict[object, Corollary] = {}
        self.corollaries = {lemma: first.setdefault(lemma.holds.edges, Corollary(lemma)) for lemma in self.lemmas}

    @property
    def verdicts(self) -> list[Verdict]:
        return [self.results[each].verdict if each in self.results else Verdict.UNDECIDED for each in self.lemmas]

    def check(self) -> None:
        for lemma in self.lemmas:
            if result := self._check(lemma_claim(lemma).build()):
                self.results[lemma] = result
        if set(self.verdicts) == {Verdict.PROVED}:
            for lemma, corollary in self.corollaries.items():
                if corollary.lemma is lemma:
                    self._bound(corollary)

    def _bound(self, corollary: Corollary) -> None:
        """Find the best bound, one edge at a time, since one well past the true bound is far harder on the solver."""
        lemma = corollary.lemma
        # One forbidden pattern spoils a reading, so a counterexample needs no more edges than this.
        ceiling = len(readings(lemma)) * max((len(pattern.edges) for pattern in lemma.forbidden), default=0)
        for edges in [*range(safe_bound(lemma), min(ceiling, MAX_BOUND) + 1), None]:
            claim = corollary_claim(lemma, edges).build()
            result = self._check(claim)
            if result is None or result.verdict is Verdict.UNDECIDED:
                return
            if result.verdict is Verdict.PROVED:
                corollary.edges, corollary.proof = edges, result
                continue
            if corollary.edges is not None and _her_edges(result) == corollary.edges + 1:
                corollary.witness = result
                lost = None if result.verdict is Verdict.REFUTED else self._check(claim, for_a_loss=True)
                corollary.witness = lost if lost and lost.verdict is Verdict.REFUTED else result
            return

    def _check(self, claim: Claim, for_a_loss: bool = False) -> Result | None:
        """The claim's result, or None if the time has run out."""
        settings, deadline = self._settings, self._deadline
        if deadline.passed:
            return None
        if for_a_loss:
            settings, deadline = replace(settings, search=_SEARCH, horizon=_HORIZON), deadline.within(_SEARCH)
        return Run([Task("derived", claim)], settings, deadline).check()[0]


def _her_edges(result: Result) -> int | None:
    """How many edges P1 has where the claim's counterexample starts."""
    line = result.counterexample
    return len(line.start.position.first) if line and line.claim == result.claim else None
