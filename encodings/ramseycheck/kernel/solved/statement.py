"""Questions about a game, and what a certificate shows of one."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from ramseycheck.kernel.game.names import spelled
from ramseycheck.kernel.game.position import Position, in_order
from ramseycheck.kernel.game.rules import BOTH, Game, Player


class Winner(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    NONE_WITHIN = "none-within"  # P1 cannot force a win within the moves allowed
    NOT_FIRST = "not-first"  # half of a draw: P1 cannot force a win, and P2 perhaps can
    UNKNOWN = "unknown"


@dataclass(frozen=True)
class Question:
    """Who wins the game from this position? With `within`: can P1 force a win in so many of her own moves?"""

    game: Game
    position: Position = field(default_factory=Position)
    to_move: Player = Player.FIRST
    within: int | None = None


@dataclass(frozen=True)
class Value(Question):
    """A question with a winner, which answers no other question until `answer` has compared the two."""

    winner: Winner = Winner.UNKNOWN
    moves: int | None = None
    """The winner's own, from `position`: the least number on a finite board, and a bound on infinite ones."""


@dataclass(frozen=True)
class SolvedGame:
    """What a certificate shows: as a value, in plain words, and for JSON."""

    value: Value
    statement: str
    document: dict[str, Any]


def spelled_position(position: Position) -> str:
    first, second = (spelled(sorted(map(in_order, position.edges(player)))) for player in BOTH)
    return f"P1 owns {first}, P2 owns {second}"
