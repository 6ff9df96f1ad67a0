"""From evidence to a verdict, for `check` and for `verify`. Nothing else says `proved`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import StrEnum

from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.ledger import Ledger
from ramseycheck.kernel.proofs.obligations import needed, with_lemmas
from ramseycheck.kernel.proofs.path import Reach


class Verdict(StrEnum):
    PROVED = "proved"
    BOUNDED = "bounded"
    REFUTED = "refuted"
    GAP = "gap"
    UNDECIDED = "undecided"


@dataclass(frozen=True)
class Task:
    """A claim to check, the script that it comes from, and the verdict that its author expects."""

    proof: str
    claim: Claim
    expected: Verdict = Verdict.PROVED
    horizon: int | None = None


@dataclass(frozen=True)
class Unreached:
    """A case or stage to which no line is known. It is `dead` if there is none; otherwise the search stopped first."""

    where: str
    title: str
    dead: bool

    @property
    def note(self) -> str:
        if self.dead:
            return f"{self.where}: {self.title!r} cannot be reached"
        return f"{self.where}: the search for a line that reaches {self.title!r} was cut short; no verdict rests on it"


@dataclass(frozen=True)
class Result:
    proof: str
    claim: Claim
    verdict: Verdict
    expected: Verdict
    horizon: int | None
    obligations: int
    seconds: float = 0.0
    counterexample: Line | None = None
    notes: tuple[str, ...] = ()
    unreached: tuple[Unreached, ...] = ()  # each has its note too

    @property
    def as_expected(self) -> bool:
        return self.verdict is self.expected or (self.verdict, self.expected) == (Verdict.BOUNDED, Verdict.PROVED)


def judge(task: Task, ledgers: Iterable[Ledger], lines: Iterable[Line] = ()) -> Result:
    """The verdict that the evidence earns. Ledgers and lines that are about anything else count for nothing."""
    claim, horizon = task.claim, task.horizon
    known: Mapping[Claim, Ledger] = {ledger.claim: ledger for ledger in ledgers if ledger.horizon == horizon}
    parts = [known.get(each) for each in needed(claim, horizon)]
    listed = [ledger for ledger in parts if ledger]

    def result(verdict: Verdict, line: Line | None = None) -> Result:
        owed = sum(len(ledger.owed()) for ledger in listed)
        return Result(task.proof, claim, verdict, task.expected, horizon, owed, 0.0, line)

    failing = [line for line in lines if line.claim in with_lemmas(claim) and line.failure]
    if refutation := next((line for line in failing if line.refutes(claim)), None):
        return result(Verdict.REFUTED, refutation)
    if failing:
        return result(Verdict.GAP, max(failing, key=lambda line: line.claim == claim and line.from_own_start))
    if not all(ledger and ledger.all_listed and not ledger.missing() for ledger in parts):
        return result(Verdict.UNDECIDED)
    own = known[claim]
    ends = (Reach.HORIZON,) not in own.reached and all(own.unreached(Reach.HORIZON).values())
    unreached = tuple(
        Unreached(ledger.listed[number].where, ledger.listed[number].text, dead)
        for ledger in listed
        for number, dead in ledger.unreached(Reach.BRANCH).items()
    )
    notes = tuple(each.note for each in unreached)
    if claim.parameter and not claim.from_empty_board:
        notes += ("it is not shown that any position meets the hypotheses",)
    return replace(result(Verdict.PROVED if ends else Verdict.BOUNDED), notes=notes, unreached=unreached)
