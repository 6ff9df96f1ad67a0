"""Progress by backtracking, with a short cut for positions whose edges are scattered."""

from collections.abc import Mapping, Sequence
from itertools import combinations
from math import comb

from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.copies import Copy, edges_of, find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player

# Past these, the short cut costs more than it saves.
_FEW_EDGES = 4
_FEW_PARTS = 40


def best_copy(
    target: Hypergraph, position: Position, player: Player, board: Board = INFINITE
) -> tuple[int, Copy | None]:
    """The player's progress, and a copy that attains it. If every copy is blocked, (0, None)."""
    return fullest_copy(target, position, [player], board)


def fullest_copy(
    pattern: Hypergraph, position: Position, players: Sequence[Player], board: Board, fixed: Mapping[int, str] = {}
) -> tuple[int, Copy | None]:
    """Does as `best_copy` for the edges of several players together, with some vertices `fixed` as for `find_copy`."""
    best, copy = 0, None
    found = find_copy(pattern, position, players, 0, fixed, board)
    while found is not None:
        best, copy = len(position.edges(*players).intersection(edges_of(pattern, found))), found
        hopeful = _may_reach(pattern, position, players, best + 1)
        found = find_copy(pattern, position, players, best + 1, fixed, board) if hopeful else None
    return best, copy


def progress(target: Hypergraph, position: Position, player: Player, board: Board = INFINITE) -> int:
    """The most edges that the player owns in a copy free of the other's edges."""
    return best_copy(target, position, player, board)[0]


def _may_reach(target: Hypergraph, position: Position, players: Sequence[Player], edges: int) -> bool:
    """False only if the players own no part of the target with this many edges.

    A search for a whole part follows their edges, where one for a partial copy tries all scattered vertices.
    """
    if edges > _FEW_EDGES or comb(len(target.edges), edges) > _FEW_PARTS:
        return True
    return any(find_copy(Hypergraph(part), position, players) for part in combinations(target.edges, edges))
