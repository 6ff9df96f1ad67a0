"""From a search's numbered vertices back to the user's names."""

from __future__ import annotations

from collections.abc import Iterable, Mapping

from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.solved.infinite.board import vertices_of


def named_line(board: Board, start: Mapping[int, str], moves: Iterable[int]) -> tuple[Edge, ...]:
    """Moves are masks, in which vertex v lies on board v modulo their number. Fresh vertices get unused names."""
    names, fresh = dict(start), board.others(set(start.values()))

    def name(vertex: int) -> str:
        if vertex not in names:
            names[vertex] = next(fresh[vertex % len(fresh)])
        return names[vertex]

    return tuple(frozenset(name(bit.bit_length() - 1) for bit in vertices_of(move)) for move in moves)
