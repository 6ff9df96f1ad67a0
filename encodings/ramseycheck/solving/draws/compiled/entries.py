"""What Python calls. Each works on the position at depth 0."""

from ramseycheck.solving.compiled.compiler import entry, helper, integer
from ramseycheck.solving.compiled.table import row_number
from ramseycheck.solving.draws.compiled.guide import guide
from ramseycheck.solving.draws.compiled.labelling import relabel
from ramseycheck.solving.draws.compiled.potential import list_moves
from ramseycheck.solving.draws.compiled.proof import SLACK, prove
from ramseycheck.solving.draws.compiled.race import race
from ramseycheck.solving.draws.compiled.settling import step
from ramseycheck.solving.draws.compiled.state import HIM, HOLDS, NEVER, NO_MOVE, OPEN, State

_START, _NEXT = integer(0), integer(1)


@entry
def attempt(s: State, budget: int) -> int:
    """Prove the position, if the guide holds it within the budget. The hardest line is left at depth 1."""
    step(s, _START, NO_MOVE)
    found = guide(s, _NEXT, budget)
    if found == HOLDS:
        found = prove(s, _NEXT, budget + SLACK)
    while s.stack[_NEXT].ending == OPEN:
        number = row_number(s, s.stack[_NEXT].key)
        row = s.rows[number]
        succeeds = row.move != NO_MOVE and (row.holds < NEVER) == (s.stack[_NEXT].turn == HIM)
        move = integer(row.move if succeeds else row.first_try)
        if not number or row.proved or move == NO_MOVE:
            break
        _go_on(s, move)
    return found


@entry
def answer(s: State, every_move: bool) -> int:
    """Leave in `answers` where his proved moves lead, after each move of hers or from here. Return how many."""
    ranking, end = s.rankings[_START], s.stack[_NEXT]
    ranking.length, ranking.move[0] = 1, NO_MOVE
    if every_move:
        list_moves(s, s.stack[_START], ranking, 0.0)
    for index in range(ranking.length):
        step(s, _START, ranking.move[index])
        while end.ending == OPEN:
            end.row = row_number(s, end.key)
            if end.turn != HIM or not s.rows[end.row].proved:
                break
            _go_on(s, integer(s.rows[end.row].move))
        s.answers[index] = end
    return ranking.length


@entry
def fastest_race(s: State, most: int) -> tuple[int, int]:
    """Return the fewest rounds in which he wins the race, and his move as `race` gives it."""
    rounds, move = integer(-1), NO_MOVE
    while rounds < most and move == NO_MOVE:
        rounds += 1
        move = race(s, _START, HIM, _START, rounds)
    return rounds, move


@entry
def label(s: State) -> None:
    """Leave the position relabelled at depth 1."""
    s.stack[_NEXT] = s.stack[_START]
    relabel(s, s.stack[_START], s.stack[_NEXT])


@helper
def _go_on(s: State, move: int) -> None:
    step(s, _NEXT, move)
    s.stack[_NEXT] = s.stack[_NEXT + 1]
