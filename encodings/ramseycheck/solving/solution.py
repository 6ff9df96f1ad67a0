"""What solving a game found out."""

from __future__ import annotations

from dataclasses import dataclass, field
from enum import StrEnum

from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.rules import Game, Player


class Winner(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NONE_WITHIN = "none-within"  # P1 cannot force a win within the moves allowed
    UNKNOWN = "unknown"  # a limit was reached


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
class Solution:
    """Moves are counted from `position`, and only the winner's own."""

    game: Game
    position: Position = field(default_factory=Position)
    winner: Winner = Winner.UNKNOWN
    moves: int | None = None
    """The least number on a finite board, a bound on the infinite one; None where it is not counted."""
    to_move: Player = Player.FIRST
    within: int | None = None
    """The limit on P1's moves that was asked for."""
    notes: tuple[str, ...] = ()
    """What was assumed in reading the question."""
    established: tuple[str, ...] = ()
    """What is known, also when the winner is not: a short clause each, such as "P1 cannot win within 5 moves"."""
    reason: str = ""
    """Why the winner is unknown, such as "the time ran out"."""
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
