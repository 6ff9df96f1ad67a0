"""A claim's obligations, taken apart: the ways into its stages, and all else that its stages owe."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.tree import Assertion, Claim
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.kernel.proofs.path import Obligation, Reach

_MARK = "\0entry "


@dataclass(frozen=True, eq=False)
class Duty:
    """An obligation that assumes no invariant. If it `enters` a stage, its path ends there, and it owes nothing yet."""

    obligation: Obligation
    enters: int | None = None

    @property
    def origin(self) -> int:
        return self.obligation.origin.stage


def with_invariants(claim: Claim, invariants: dict[int, tuple[Assertion, ...]]) -> Claim:
    stages = (replace(stage, invariant=invariants.get(i, stage.invariant)) for i, stage in enumerate(claim.stages))
    return replace(claim, stages=tuple(stages))


def duties(claim: Claim, stages: Collection[int]) -> list[Duty]:
    """What bears on the invariants of these stages."""
    # An invariant that is true, but not plainly so, leaves one obligation at each entry.
    marked = with_invariants(claim, {i: (Assertion(f.Not(f.FALSE), f"{_MARK}{i}", ""),) for i in stages})
    found = []
    for obligation in obligations(marked):
        _, mark, index = obligation.text.rpartition(_MARK)
        if mark:
            found.append(Duty(replace(obligation, violation=f.TRUE), int(index)))
        elif obligation.origin.stage in stages and not isinstance(obligation.kind, Reach):
            found.append(Duty(obligation))
    return found
