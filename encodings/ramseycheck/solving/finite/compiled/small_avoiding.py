"""Avoidance in two colours on a board with few edges and few symmetries.

A set of edges is the bits of a word. No player takes an edge that is *unsafe* for them, so a copy matters only
while it is *live*: not blocked, and with no such edge. An edge in none of a player's live copies stays safe
for them if it is safe now: it is *spare*. Edges in no live copy at all count only by their number.
"""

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
    attacker, defender = 0, 0
    for edge in range(s.edges):
        attacker |= (s.owner[edge] == ATTACKER) << edge
        defender |= (s.owner[edge] == DEFENDER) << edge
    for copy in range(s.copies):
        s.lists[copy] = s.lists[s.copies + copy] = s.bits[0, copy]
    s.bounds[0].middle, s.bounds[0].end = s.copies, 2 * s.copies
    return _good_move(s, table, integer(1), attacker, defender, integer(0), integer(0), attacking, moves)


@helper
def _good_move(
    s: State,
    table: Table,
    depth: int,
    attacker: int,
    defender: int,
    attacker_unsafe: int,
    defender_unsafe: int,
    attacking: bool,
    moves: int,
) -> int:
    """Search as `solve` does. Below the root, ANY_MOVE only says that there is a good move."""
    s.visited += 1
    free = (1 << s.edges) - 1 & ~attacker & ~defender
    won, lost = (ANY_MOVE, -1) if attacking else (-1, ANY_MOVE)
    if not free or (attacking and moves == 0):
        return lost
    start, above = begin_lists(s, depth), s.bounds[depth - 1]
    middle, attacker_unsafe, attacker_live, _ = _keep_live(
        s, above.start, above.middle, start, defender, free, attacker_unsafe
    )
    end, defender_unsafe, defender_live, potential = _keep_live(
        s, above.middle, above.end, middle, attacker, free, defender_unsafe
    )
    s.bounds[depth].middle, s.bounds[depth].end = middle, end
    attacker_safe, defender_safe = free & ~attacker_unsafe, free & ~defender_unsafe
    idle = free & ~attacker_live & ~defender_live

    if depth > 1:
        # The attacker wins by lasting longer, before the board is full. Each is sure of a share of the spare edges.
        defender_turns = (count(free) + 1 - attacking) >> 1
        defender_lasts = _share(defender_safe & ~defender_live, attacker_safe, not attacking)
        if defender_lasts >= defender_turns or defender_lasts + attacking > min(moves, count(attacker_safe)):
            return lost
        # If the defender always adds least to the potential, the attacker's next move takes as much away.
        defender_last = (count(free) + attacking) & 1
        if not defender_unsafe and potential << defender_last < _ONE:
            return lost
        attacker_lasts = min(moves, _share(attacker_safe & ~attacker_live, defender_safe, attacking))
        if count(defender_safe) < defender_turns and count(defender_safe) + attacking <= attacker_lasts:
            return won
    key = s.key[depth]
    key[0] = attacker_live << 32 | defender_live
    key[1] = (free & ~idle) << 32 | (attacker_unsafe | defender_unsafe) & ~idle
    key[2] = ((count(idle) << 8 | count(idle & attacker_safe)) << 8 | count(idle & defender_safe)) << 8
    key[2] |= count(idle & attacker_safe & defender_safe) << 1 | attacking
    known = OPEN if depth == 1 else look_up(s, table, depth, moves)
    if known != OPEN:
        return won if known == WON else lost

    before, found = s.visited, -1
    own, other = (attacker_safe, defender_safe) if attacking else (defender_safe, attacker_safe)
    options = _order(s, depth, attacking, own, other, idle, free)
    while options and found < 0:
        edge = take_best(s, depth, options)
        options -= 1
        more, rest = (attacker | 1 << edge, defender) if attacking else (attacker, defender | 1 << edge)
        if (
            _good_move(
                s, table, depth + 1, more, rest, attacker_unsafe, defender_unsafe, not attacking, moves - attacking
            )
            < 0
        ):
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
    """List a player's live copies. Return the list's end, the unsafe edges, the copies' edges and their potential."""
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

    The mover keeps for last those that the opponent cannot take, and shuns the edges of nearly built copies.
    """
    for edge in range(s.edges):
        s.weight[edge] = 0 if other >> edge & 1 else 16 * _ONE
    start, middle, end = s.bounds[depth].start, s.bounds[depth].middle, s.bounds[depth].end
    for i in range(start, end):
        lacking = s.lists[at(i)] & free
        cost = _ONE >> count(lacking) + ((i < middle) != attacking)
        for edge in members(lacking):
            s.weight[edge] += cost
    # One edge in no live copy stands for all, and one that the opponent could take is no worse than any other.
    alike = idle & own & other or idle & own
    options = 0
    for edge in members(own & ~idle | alike & -alike):
        s.moves[depth, options] = -s.weight[edge] << 9 | edge
        options += 1
    return options
