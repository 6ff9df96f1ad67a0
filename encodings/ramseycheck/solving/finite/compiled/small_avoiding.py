"""Avoidance in two colours on a board with few edges and few symmetries.

A set of edges is the bits of a word. Nobody takes an edge that is *unsafe* for him, so a copy matters only
while it is *live*: not blocked, and with no such edge. An edge in none of a player's live copies stays safe
for him if it is safe now: it is *spare*. Edges in no live copy at all count only by their number.
"""

from __future__ import annotations

from ramseycheck.solving.compiled.bits import count, members
from ramseycheck.solving.compiled.compiler import entry, helper, integer
from ramseycheck.solving.finite.compiled.state import ATTACKER, DEFENDER, NO_EDGE, State, at, begin_lists, take_best
from ramseycheck.solving.finite.compiled.table import OPEN, WON, Table, look_up, record

MAX_EDGES = 31
MAX_SYMMETRY = 24
"""With more symmetries than this, the search that relabels positions is faster."""
KEY_WORDS = 3
ANY_MOVE = NO_EDGE
_ONE = 1 << 16


@entry
def solve(s: State, table: Table, attacking: bool, moves: int) -> int:
    """Return a move that gets the player to move their way, which may be ANY_MOVE, or -1."""
    hers, his = 0, 0
    for edge in range(s.edges):
        hers |= (s.owner[edge] == ATTACKER) << edge
        his |= (s.owner[edge] == DEFENDER) << edge
    for copy in range(s.copies):
        s.lists[copy] = s.lists[s.copies + copy] = s.bits[0, copy]
    s.bounds[0].middle, s.bounds[0].end = s.copies, 2 * s.copies
    return _good_move(s, table, integer(1), hers, his, integer(0), integer(0), attacking, moves)


@helper
def _good_move(
    s: State,
    table: Table,
    depth: int,
    hers: int,
    his: int,
    her_unsafe: int,
    his_unsafe: int,
    attacking: bool,
    moves: int,
) -> int:
    """Search as `solve` does. Below the root, ANY_MOVE only says that there is a good move."""
    s.visited += 1
    free = (1 << s.edges) - 1 & ~hers & ~his
    won, lost = (ANY_MOVE, -1) if attacking else (-1, ANY_MOVE)
    if not free or (attacking and moves == 0):
        return lost
    start, above = begin_lists(s, depth), s.bounds[depth - 1]
    middle, her_unsafe, her_live, _ = _keep_live(s, above.start, above.middle, start, his, free, her_unsafe)
    end, his_unsafe, his_live, potential = _keep_live(s, above.middle, above.end, middle, hers, free, his_unsafe)
    s.bounds[depth].middle, s.bounds[depth].end = middle, end
    her_safe, his_safe = free & ~her_unsafe, free & ~his_unsafe
    idle = free & ~her_live & ~his_live

    if depth > 1:
        # She wins by outlasting him before the board is full. Each is sure of a share of the spare edges.
        his_turns = (count(free) + 1 - attacking) >> 1
        he_lasts = _share(his_safe & ~his_live, her_safe, not attacking)
        if he_lasts >= his_turns or he_lasts + attacking > min(moves, count(her_safe)):
            return lost
        # If he always adds least to his potential, her next move takes as much away.
        his_last = (count(free) + attacking) & 1
        if not his_unsafe and potential << his_last < _ONE:
            return lost
        she_lasts = min(moves, _share(her_safe & ~her_live, his_safe, attacking))
        if count(his_safe) < his_turns and count(his_safe) + attacking <= she_lasts:
            return won
    key = s.key[depth]
    key[0] = her_live << 32 | his_live
    key[1] = (free & ~idle) << 32 | (her_unsafe | his_unsafe) & ~idle
    key[2] = ((count(idle) << 8 | count(idle & her_safe)) << 8 | count(idle & his_safe)) << 8
    key[2] |= count(idle & her_safe & his_safe) << 1 | attacking
    known = OPEN if depth == 1 else look_up(s, table, depth, moves)
    if known != OPEN:
        return won if known == WON else lost

    before, found = s.visited, -1
    own, other = (her_safe, his_safe) if attacking else (his_safe, her_safe)
    options = _order(s, depth, attacking, own, other, idle, free)
    while options and found < 0:
        edge = take_best(s, depth, options)
        options -= 1
        more, rest = (hers | 1 << edge, his) if attacking else (hers, his | 1 << edge)
        if _good_move(s, table, depth + 1, more, rest, her_unsafe, his_unsafe, not attacking, moves - attacking) < 0:
            found = edge
    record(s, table, depth, moves, (found >= 0) == attacking, s.visited - before)
    return found


@helper
def _share(spare: int, safe_for_other: int, to_move: bool) -> int:
    return count(spare & ~safe_for_other) + ((count(spare & safe_for_other) + to_move) >> 1)


@helper
def _keep_live(
    s: State, first: int, last: int, start: int, blocked: int, free: int, unsafe: int
) -> tuple[int, int, int, int]:
    """List a player's live copies. Return the list's end, his unsafe edges, the copies' edges and their potential."""
    for i in range(first, last):
        copy = integer(s.lists[at(i)])
        lacking = copy & free
        unsafe |= lacking * (copy & blocked | lacking & lacking - 1 == 0)
    unsafe &= free
    end, live, potential = start, 0, 0
    for i in range(first, last):
        copy = integer(s.lists[at(i)])
        if not copy & (blocked | unsafe):
            s.lists[at(end)] = copy
            end += 1
            live |= copy
            potential += max(1, _ONE >> count(copy & free))
    return end, unsafe, live, potential


@helper
def _order(s: State, depth: int, attacking: bool, own: int, other: int, idle: int, free: int) -> int:
    """Rank the mover's safe edges, `own`, and return their number.

    He keeps for last those that the other cannot take, and shuns the edges of nearly built copies.
    """
    for edge in range(s.edges):
        s.weight[edge] = 0 if other >> edge & 1 else 16 * _ONE
    start, middle, end = s.bounds[depth].start, s.bounds[depth].middle, s.bounds[depth].end
    for i in range(start, end):
        lacking = s.lists[at(i)] & free
        cost = _ONE >> count(lacking) + ((i < middle) != attacking)
        for edge in members(lacking):
            s.weight[edge] += cost
    # One edge in no live copy stands for all, and one that the other could take is no worse than one that he could not.
    alike = idle & own & other or idle & own
    options = 0
    for edge in members(own & ~idle | alike & -alike):
        s.moves[depth, options] = -s.weight[edge] << 9 | edge
        options += 1
    return options
