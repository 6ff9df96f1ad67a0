"""The guide: a narrow search that picks his moves. She tries only her best few, so it proves nothing.

He has a budget. A move costs more the lower it ranks, and more if it is no threat.
"""

from ramseycheck.solving.compiled.bits import log2
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.network import learn, ranked
from ramseycheck.solving.compiled.table import row_of
from ramseycheck.solving.draws.compiled.features import rank_moves
from ramseycheck.solving.draws.compiled.potential import is_new, put_first
from ramseycheck.solving.draws.compiled.settling import step
from ramseycheck.solving.draws.compiled.state import (
    GIVEN_UP,
    HER,
    HIM,
    HOLDS,
    LOST,
    NEVER,
    NO_MOVE,
    OPEN,
    PAUSED,
    SHORT,
    State,
)

_HER_WIDTH, _HIS_WIDTH = 6, 16
_QUIET_PRICE = 2


@helper
def guide(s: State, depth: int, budget: int) -> int:
    """Search whether he holds the position within the budget: HOLDS, SHORT, LOST or PAUSED."""
    p, child, ranking = s.stack[depth], s.stack[depth + 1], s.rankings[depth]
    if p.ending != OPEN:
        return LOST if p.ending == GIVEN_UP else HOLDS
    # He makes quiet moves until he is near a core.
    too_short = budget < _QUIET_PRICE * max(0, p.core[HIM] - 2)
    row = row_of(s, p.key)
    if row.proved or row.holds <= budget:
        return HOLDS
    if row.fails > budget or too_short:
        return LOST if row.fails == NEVER else SHORT
    if s.positions > s.pause_at:
        return PAUSED
    s.guided += 1
    began, his_turn, tried = s.guided, p.turn == HIM, integer(0)
    rank_moves(s, p, ranking)
    put_first(ranking, integer(row.move))
    found = LOST if his_turn else HOLDS
    for rank in range(ranking.length):
        if tried == (_HIS_WIDTH if his_turn else _HER_WIDTH):
            break
        price = integer(log2(tried + 1.0) + 0.55) * his_turn
        if price > budget and tried > 2:
            found = SHORT
            break
        move = ranked(ranking, rank)
        is_open = step(s, depth, move) == OPEN
        if is_open and not is_new(ranking, tried, child.key):
            continue
        if rank == 0 or (is_open and not tried):
            row.first_try = move
        price += _QUIET_PRICE * (his_turn and child.turn == HER)
        result = guide(s, depth + 1, budget - price)
        if result == PAUSED:
            return PAUSED
        if (result == HOLDS) == his_turn:
            work = s.guided - began
            if (rank or row.move == NO_MOVE) and (work > 3 or (rank and s.guided % 4 == 0)):
                learn(s, p.turn, ranking, rank, work + 1)
            found, row.move, row.price = result, move, price * is_open
            break
        if result == SHORT:
            found = SHORT
        tried += is_open
    if found == HOLDS:
        row.holds = budget
    else:
        row.fails = NEVER if found == LOST else budget + 1
    return found


@helper
def least_budget(s: State, depth: int, most: int) -> tuple[int, int]:
    """Return what the guide finds for an open position within `most`, and the least budget with which it does."""
    row = row_of(s, s.stack[depth].key)
    budget = 0 if row.proved else min(row.fails, most)
    found = guide(s, depth, budget)
    while found == SHORT and budget < most:
        budget += 1
        found = guide(s, depth, budget)
    return found, budget
