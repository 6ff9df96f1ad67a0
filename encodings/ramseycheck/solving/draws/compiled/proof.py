"""The proof: every move of hers is covered, and he follows the guide. A line that fails corrects the guide."""

from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.network import learn, ranked
from ramseycheck.solving.compiled.table import row_of
from ramseycheck.solving.draws.compiled.features import rank_moves
from ramseycheck.solving.draws.compiled.guide import least_budget
from ramseycheck.solving.draws.compiled.potential import is_new, put_first
from ramseycheck.solving.draws.compiled.proof_size import move_for_small_proof
from ramseycheck.solving.draws.compiled.settling import step
from ramseycheck.solving.draws.compiled.state import GIVEN_UP, HIM, HOLDS, LOST, NEVER, OPEN, PAUSED, State

SLACK = 3
"""What her other moves may cost him, beyond the budget that held against her best."""
_SURPRISE = 64
"""The work that a move counts for, when it refutes the guide."""


@helper
def prove(s: State, depth: int, budget: int) -> int:
    """Prove the position. Return HOLDS once every line from it ends safely for him; else SHORT, LOST or PAUSED."""
    p, ranking = s.stack[depth], s.rankings[depth]
    if p.ending != OPEN:
        return LOST if p.ending == GIVEN_UP else HOLDS
    row = row_of(s, p.key)
    if row.proved:
        return HOLDS
    while p.turn == HIM:
        found, least = least_budget(s, depth, budget)
        if found != HOLDS:
            return found
        row.move = move = move_for_small_proof(s, depth, integer(row.move), min(budget, least + 1) - row.price)
        step(s, depth, move)
        found = prove(s, depth + 1, min(budget, least + SLACK) - row.price)
        if found in (HOLDS, PAUSED):
            row.proved = found == HOLDS
            return found
        row.holds = NEVER
    if s.positions > s.pause_at:
        return PAUSED
    began = s.guided
    found, rank = _size_up(s, depth, budget, integer(row.move))
    while found == HOLDS:
        # The hardest first, since it is the likeliest to fail.
        rank = integer(0)
        for other in range(ranking.length):
            if ranking.hardness[other] > ranking.hardness[rank]:
                rank = other
        if ranking.hardness[rank] < 0:
            row.proved = 1
            s.proved += 1
            return HOLDS
        ranking.hardness[rank] = -1
        step(s, depth, ranked(ranking, rank))
        found = prove(s, depth + 1, budget)
    if found != PAUSED:
        learn(s, p.turn, ranking, rank, s.guided - began + _SURPRISE)
        row.move, row.holds = ranked(ranking, rank), NEVER
        row.fails = NEVER if found == LOST else max(row.fails, budget + 1)
    return found


@helper
def _size_up(s: State, depth: int, budget: int, first: int) -> tuple[int, int]:
    """Ask the guide about each move of hers, and note the budgets. Stop at the rank of one that it does not hold."""
    ranking, child, tried = s.rankings[depth], s.stack[depth + 1], integer(0)
    rank_moves(s, s.stack[depth], ranking)
    put_first(ranking, first)
    for rank in range(ranking.length):
        ranking.hardness[rank] = -1
        ending = step(s, depth, ranked(ranking, rank))
        if ending == GIVEN_UP:
            return LOST, rank
        if ending == OPEN and is_new(ranking, tried, child.key):
            tried += 1
            found, ranking.hardness[rank] = least_budget(s, depth + 1, budget)
            if found != HOLDS:
                return found, rank
    return HOLDS, 0
