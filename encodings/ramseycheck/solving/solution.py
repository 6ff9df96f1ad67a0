"""What solving a game found out."""

from __future__ import annotations

from dataclasses import dataclass, field

from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.solved.answer import Evidence
from ramseycheck.kernel.solved.statement import Value
from ramseycheck.kernel.solved.statement import Winner as Winner


@dataclass(frozen=True)
class SearchOutcome:
    """How far one search on infinite boards got."""

    seeks: str
    """Such as "a win"."""
    stopped_by: str
    reached: str = ""
    """Its last stage; empty if it never ran."""
    positions: int = 0
    seconds: float = 0.0
    line: tuple[Edge, ...] = ()
    """The line at which it stopped."""


@dataclass(frozen=True)
class Solution(Value):
    """A question, and what is known of it. A search adds `evidence`, from which the driver gets the winner."""

    evidence: tuple[Evidence, ...] = field(default=(), repr=False, compare=False)
    """What has not yet been put to the kernel, the strongest last."""
    rests_on: str | None = None
    """The kind of evidence that gave the winner."""
    notes: tuple[str, ...] = ()
    """What was assumed in reading the question."""
    established: tuple[str, ...] = ()
    """What is known, also when the winner is not: a short clause each, such as "P1 cannot win within 5 moves"."""
    reason: str = ""
    """Why the winner is unknown, such as "the time ran out", or why there is no certificate."""
    line: tuple[Edge, ...] = ()
    """A principal line from `position`, with `to_move` first."""
    positions: int = 0
    """How many positions the search visited."""
    seconds: float = 0.0
    """The search's CPU time."""
    searches: tuple[SearchOutcome, ...] = ()
    """On infinite boards, if none of them found the answer."""
    certificate: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """On infinite boards, the lines of the certificate that the checker accepted."""
