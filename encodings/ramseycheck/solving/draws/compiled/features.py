"""What the network is told of a position, and of each move."""

from ramseycheck.solving.compiled.bits import count, log2, members
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.features import (
    MOVE_SIZES,
    choose_rows,
    degree_pair,
    end_features,
    first_rows,
    gain_features,
)
from ramseycheck.solving.compiled.network import correct_scores
from ramseycheck.solving.draws.compiled.moves import ends_of
from ramseycheck.solving.draws.compiled.potential import list_moves
from ramseycheck.solving.draws.compiled.state import HER, HIM, DrawRanking, Position, State

_DEFENCE = 0.6

_CONTEXT_ROWS = first_rows(0, 12, 12, 12, 12, 64, 32, 24)
_MOVE_ROWS = first_rows(_CONTEXT_ROWS[-1], *MOVE_SIZES, 6)


@helper
def rank_moves(s: State, p: Position, ranking: DrawRanking) -> None:
    list_moves(s, p, ranking, _DEFENCE)
    _describe(s, p, ranking)
    correct_scores(s, p.turn, ranking)


@helper
def _describe(s: State, p: Position, ranking: DrawRanking) -> None:
    """Choose the rows for the position as a whole, and for each move."""
    player, opponent = p.turn, 1 - p.turn
    top_own = top_other = edges = 0
    for vertex in range(p.size + 2):
        own, other = count(p.link[player, vertex]), count(p.link[opponent, vertex])
        top_own, top_other, edges = max(top_own, own), max(top_other, other), edges + count(p.link[HIM, vertex])
        s.degrees[vertex] = degree_pair(own, other)
        s.top_neighbours[vertex] = 7 * _top_neighbour(p, player, vertex) + _top_neighbour(p, opponent, vertex)
    best_builds = best_spoils = 0.0
    for index in range(ranking.length):
        best_builds, best_spoils = max(best_builds, ranking.builds[index]), max(best_spoils, ranking.spoils[index])
    best_builds, best_spoils = log2(best_builds), log2(best_spoils)
    context = (
        p.need[HER],
        p.need[HIM],
        p.core[HER],
        p.core[HIM],
        degree_pair(top_own, top_other),
        min(edges // 2, 15) + 16 * (p.hub != 0),
        integer(best_builds - best_spoils + 12),
    )
    choose_rows(ranking.context, _CONTEXT_ROWS, context)
    for index in range(ranking.length):
        x, y, _ = ends_of(ranking.move[index])
        if 64 * s.degrees[x] + s.top_neighbours[x] < 64 * s.degrees[y] + s.top_neighbours[y]:
            x, y = y, x
        builds, spoils = log2(ranking.builds[index]), log2(ranking.spoils[index])
        ends = end_features(s, p.link[player], p.link[opponent], x, y)
        gains = gain_features(builds, spoils, best_builds, best_spoils, 32.0)
        at_hub = (count(p.hub & (1 << x | 1 << y)),)
        choose_rows(ranking.features[index], _MOVE_ROWS, ends + gains + at_hub)


@helper
def _top_neighbour(p: Position, player: int, vertex: int) -> int:
    """Return the greatest degree among the vertex's neighbours, up to 6."""
    top = 0
    for neighbour in members(p.link[player, vertex]):
        top = max(top, count(p.link[player, neighbour]))
    return min(top, 6)
