"""Choosing his moves so that the proof stays small."""

from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.network import ranked
from ramseycheck.solving.compiled.table import look_up, row_of
from ramseycheck.solving.draws.compiled.features import rank_moves
from ramseycheck.solving.draws.compiled.guide import guide
from ramseycheck.solving.draws.compiled.potential import is_new, list_moves
from ramseycheck.solving.draws.compiled.settling import step
from ramseycheck.solving.draws.compiled.state import GIVEN_UP, HER, HIM, HOLDS, NO_MOVE, OPEN, Position, State

_LOOKED_UP, _COMPARED = 16, 4
"""How many of his best moves may lead to a position that is proved, and how many to a new one."""
_NEW_POSITION = integer(4)
_PLENTY = integer(1 << 40)


@helper
def move_for_small_proof(s: State, depth: int, guided: int, budget: int) -> int:
    """Return the move that leaves least to prove: the guide's, or another after which it holds within the budget."""
    ranking, child = s.rankings[depth], s.stack[depth + 1]
    step(s, depth, guided)
    best, least = guided, _left_to_prove(s, depth + 1, _PLENTY)
    if not least:
        return best
    rank_moves(s, s.stack[depth], ranking)
    for rank in range(min(_LOOKED_UP, ranking.length)):
        if step(s, depth, ranked(ranking, rank)) != GIVEN_UP and _is_proved(s, child):
            return ranked(ranking, rank)
    for rank in range(min(_COMPARED, ranking.length)):
        move = ranked(ranking, rank)
        if not least or move == guided or step(s, depth, move) != OPEN:
            continue
        # The estimate is cheaper than the guide, but after a threat it needs the guide's next move.
        if (child.turn == HIM or _left_to_prove(s, depth + 1, least) < least) and guide(s, depth + 1, budget) == HOLDS:
            left = _left_to_prove(s, depth + 1, least)
            if left < least:
                best, least = move, left
    return best


@helper
def _left_to_prove(s: State, depth: int, enough: int) -> int:
    """Estimate the proof's size, up to `enough`, from the moves of hers that have no answer yet at her next turn."""
    while not _is_proved(s, s.stack[depth]) and s.stack[depth].turn == HIM:
        move = integer(row_of(s, s.stack[depth].key).move)
        if move == NO_MOVE or step(s, depth, move) == GIVEN_UP:
            return _PLENTY
        depth += 1
    if _is_proved(s, s.stack[depth]):
        return 0
    ranking, child, tried, left = s.rankings[depth], s.stack[depth + 1], integer(0), _NEW_POSITION
    list_moves(s, s.stack[depth], ranking, 0.5)
    for rank in range(ranking.length):
        if step(s, depth, ranked(ranking, rank)) == GIVEN_UP or left >= enough:
            return _PLENTY
        if not _is_proved(s, child) and is_new(ranking, tried, child.key):
            tried += 1
            # A proof grows with his distance from a core, and with her lead.
            left += 1 << max(0, 2 * child.core[HIM] - child.need[HER] + 2)
    return left


@helper
def _is_proved(s: State, p: Position) -> bool:
    """Whether nothing is left to prove of a position that is not given up."""
    return bool(p.ending != OPEN or look_up(s, p.key).proved)
