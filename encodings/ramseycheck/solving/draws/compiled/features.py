"""What the network is told of a position, and of each move."""

from __future__ import annotations

import numpy as np

from ramseycheck.solving.compiled.bits import count, log2, members
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.network import correct_scores
from ramseycheck.solving.draws.compiled.moves import ends_of
from ramseycheck.solving.draws.compiled.potential import list_moves
from ramseycheck.solving.draws.compiled.state import CONTEXT, FEATURES, Position, Ranking, State

_DEFENCE = 0.6

_SIZES = np.array([12, 12, 12, 12, 64, 32, 24, 64, 64, 49, 49, 16, 16, 24, 24, 40, 40, 6])
_STARTS = np.cumsum(_SIZES) - _SIZES


@helper
def rank_moves(s: State, p: Position, ranking: Ranking) -> None:
    list_moves(s, p, ranking, _DEFENCE)
    _describe(s, p, ranking)
    correct_scores(s, p.turn, ranking)


@helper
def _describe(s: State, p: Position, ranking: Ranking) -> None:
    """Choose the rows for the position as a whole, and for each move."""
    player, opponent = p.turn, 1 - p.turn
    top_own = top_other = edges = 0
    for vertex in range(p.size + 2):
        own, other = count(p.link[player, vertex]), count(p.link[opponent, vertex])
        top_own, top_other, edges = max(top_own, own), max(top_other, other), edges + count(p.link[1, vertex])
        s.look[0, vertex] = 8 * min(own, 7) + min(other, 7)
        s.look[1, vertex] = 7 * _top_neighbour(p, player, vertex) + _top_neighbour(p, opponent, vertex)
    best_builds = best_spoils = 0.0
    for index in range(ranking.length):
        best_builds, best_spoils = max(best_builds, ranking.builds[index]), max(best_spoils, ranking.spoils[index])
    best_builds, best_spoils = log2(best_builds), log2(best_spoils)
    context = (
        p.need[0],
        p.need[1],
        p.core[0],
        p.core[1],
        8 * min(top_own, 7) + min(top_other, 7),
        min(edges // 2, 15) + 16 * (p.hub != 0),
        integer(best_builds - best_spoils + 12),
    )
    for which in range(CONTEXT):
        ranking.context[which] = _row(which, context[which])
    for index in range(ranking.length):
        x, y, _ = ends_of(ranking.move[index])
        if 64 * s.look[0, x] + s.look[1, x] < 64 * s.look[0, y] + s.look[1, y]:
            x, y = y, x
        own_x, own_y, other_x, other_y = p.link[player, x], p.link[player, y], p.link[opponent, x], p.link[opponent, y]
        builds, spoils = log2(ranking.builds[index]), log2(ranking.spoils[index])
        features = (
            s.look[0, x],
            s.look[0, y],
            s.look[1, x],
            s.look[1, y],
            4 * min(count(own_x & own_y), 3) + min(count(other_x & other_y), 3),
            4 * min(count(own_x & other_y), 3) + min(count(other_x & own_y), 3),
            integer(3 * (best_builds - builds)),
            integer(3 * (best_spoils - spoils)),
            integer(2 * builds + 32),
            integer(2 * spoils + 32),
            count(p.hub & (1 << x | 1 << y)),
        )
        for which in range(FEATURES):
            ranking.features[index, which] = _row(CONTEXT + which, features[which])


@helper
def _top_neighbour(p: Position, player: int, vertex: int) -> int:
    """The greatest degree among the vertex's neighbours, up to 6."""
    top = 0
    for neighbour in members(p.link[player, vertex]):
        top = max(top, count(p.link[player, neighbour]))
    return min(top, 6)


@helper
def _row(which: int, value: int) -> int:
    return int(_STARTS[which] + max(0, min(value, _SIZES[which] - 1)))
