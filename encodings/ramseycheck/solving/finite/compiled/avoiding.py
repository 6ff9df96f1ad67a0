"""Avoidance: can the attacker, within so many moves, leave the defender only edges that complete a copy?"""

from ramseycheck.solving.compiled.compiler import entry, helper, integer
from ramseycheck.solving.finite.compiled.labelling import offer, relabel
from ramseycheck.solving.finite.compiled.state import (
    ATTACKER,
    DEFENDER,
    FREE,
    LACK,
    NO_EDGE,
    State,
    add_weight,
    at,
    begin_lists,
    keep_live,
    list_both,
    list_position,
    take_best,
)
from ramseycheck.solving.finite.compiled.table import OPEN, WON, Table, look_up, record

ANY_MOVE = NO_EDGE
# By how many edges a copy lacks.
_OWN_COST, _OTHER_COST = (0, 0, 4, 1), (0, 8, 1, 0)


@entry
def solve(s: State, table: Table, attacking: bool, moves: int, shared: bool, only_label: bool) -> int:
    """Return a move that gets the player to move their way, which may be ANY_MOVE, or -1.

    With one shared colour, every claimed edge comes as the attacker's.
    """
    count, depth = list_position(s), integer(1)
    if only_label:
        relabel(s, depth, count, integer(attacking))
        return -1
    list_both(s, ATTACKER if shared else DEFENDER)
    return _good_move(s, table, depth, count, integer(NO_EDGE), attacking, moves, shared)


@helper
def _good_move(
    s: State, table: Table, depth: int, count: int, last: int, attacking: bool, moves: int, shared: bool
) -> int:
    """Search as `solve` does, after the move `last`. Below the root, ANY_MOVE only says that there is a good move."""
    s.visited += 1
    if count == s.edges or (attacking and moves == 0):
        return -1 if attacking else ANY_MOVE
    relabel(s, depth, count, integer(attacking))
    known = OPEN if depth == 1 else look_up(s, table, depth, moves)
    if known != OPEN:
        return ANY_MOVE if (known == WON) == attacking else -1
    start, above = begin_lists(s, depth), s.bounds[depth - 1]
    middle = keep_live(s, above.start, above.middle, start, last, shared or not attacking, integer(LACK))
    end = keep_live(s, above.middle, above.end, middle, last, shared or attacking, integer(LACK))
    if end == middle:  # the defender can complete no copy
        return -1 if attacking else ANY_MOVE
    s.bounds[depth].middle, s.bounds[depth].end = middle, end

    before, found = s.visited, -1
    options = _order(s, depth, attacking, shared)
    while options and found < 0:
        edge = take_best(s, depth, options)
        options -= 1
        s.owner[edge] = ATTACKER if attacking or shared else DEFENDER
        s.listed[count] = edge
        if _good_move(s, table, depth + 1, count + 1, edge, not attacking, moves - attacking, shared) < 0:
            found = edge
        s.owner[edge] = FREE
    record(s, table, depth, moves, (found >= 0) == attacking, s.visited - before)
    return found


@helper
def _order(s: State, depth: int, attacking: bool, shared: bool) -> int:
    """Rank the mover's safe edges, and return their number."""
    for edge in range(s.edges):
        s.danger[edge] = s.weight[edge] = 0
    start, middle, end = s.bounds[depth].start, s.bounds[depth].middle, s.bounds[depth].end
    for i in range(start, end):
        item = s.lists[at(i)]
        lack, own = item & LACK, (i < middle) == attacking
        if own and lack == 1:
            add_weight(s, s.danger, item, integer(1))
        elif lack <= 3:
            # With a colour each, a player saves safe edges, and takes last those that the opponent must leave.
            cost = _OWN_COST[lack] if own else _OTHER_COST[lack]
            add_weight(s, s.weight, item, integer(lack == 2) if shared else -cost)
    options = 0
    for edge in range(s.edges):
        if s.owner[edge] == FREE and s.danger[edge] == 0:
            options = offer(s, depth, options, edge, s.weight[edge])
    return options
