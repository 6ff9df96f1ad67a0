"""What a claim owes, and what has been shown of it so far."""

from collections.abc import Iterator

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.kernel.proofs.path import Obligation, Reach


class Ledger:
    """A claim's obligations, each known by its number, and the evidence for them."""

    def __init__(self, claim: Claim, horizon: int | None, source: Iterator[Obligation] | None = None) -> None:
        """It lists the obligations itself, unless a `source` is given, which is trusted to cover every line of play."""
        self.claim, self.horizon = claim, horizon
        self.listed: list[Obligation] = []
        self.all_listed = False
        self.ruled_out: set[int] = set()
        self.reached: set[tuple[object, ...]] = set()
        self._source = source or obligations(claim, horizon)

    def list_next(self) -> Obligation | None:
        obligation = next(self._source, None)
        if obligation is None:
            self.all_listed = True
        else:
            self.listed.append(obligation)
        return obligation

    def rule_out(self, number: int) -> None:
        """Record that this obligation is refuted. The caller answers for that."""
        self.ruled_out.add(number)

    def add_witness(self, number: int, line: Line) -> None:
        """Raises `Rejected` unless the interpreter follows the line to where this reach check is."""
        check = self.listed[number]
        if not (isinstance(check.kind, Reach) and line.claim == self.claim and check.reached_by(line)):
            raise Rejected(f"the witness for {check.text!r} does not get there")
        self.reached.add(check.place)

    def owed(self) -> list[int]:
        return [number for number, each in enumerate(self.listed) if not isinstance(each.kind, Reach)]

    def missing(self) -> list[int]:
        """The listed obligations that a proof still lacks, and hypotheses that no position was seen to meet."""
        return [number for number in self.owed() if number not in self.ruled_out] + list(
            self.unreached(Reach.HYPOTHESES)
        )

    def unreached(self, kind: Reach) -> dict[int, bool]:
        """One check for each place that no line was seen to reach, and whether none can."""
        places: dict[tuple[object, ...], list[int]] = {}
        for number, check in enumerate(self.listed):
            if check.kind is kind and check.place not in self.reached:
                places.setdefault(check.place, []).append(number)
        return {numbers[0]: self.all_listed and self.ruled_out.issuperset(numbers) for numbers in places.values()}
