"""A winning strategy, as the search finds it. Edges are masks of vertices."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

ForcingLine = tuple[int, ...]
"""P1's moves in a forcing line, without the winning one."""


class Descent(NamedTuple):
    """P1's move, and the position that it leads to, up to a relabelling."""

    move: int
    node: Node
    image: bytes
    """Each vertex's number in the node. On several boards it covers the fresh ones, since boards may change places."""


Answer = ForcingLine | Descent


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A position that P1 wins with P2 to move, in at most `moves` more of her own."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    moves: int
    answers: tuple[tuple[int, Answer], ...] = ()
    plan: ForcingLine = ()
    """Her answer to each reply that is not listed."""
    sprint: tuple[int, ...] = ()
    """Moves that each bring a fresh vertex, and that complete a copy before P2 can."""


def moves_of(answer: Answer) -> int:
    return 1 + (answer.node.moves if isinstance(answer, Descent) else len(answer))
