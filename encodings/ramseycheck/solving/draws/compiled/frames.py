"""How near a player is to a copy, counted frame by frame. A frame is a choice of the two mains, x and y."""

from typing import NamedTuple

from ramseycheck.solving.compiled.bits import count, members
from ramseycheck.solving.compiled.compiler import helper, integer, trailing_zeros
from ramseycheck.solving.draws.compiled.moves import move_of, touched
from ramseycheck.solving.draws.compiled.state import HER, NO_MOVE, Position, State

NONE, ONE = integer(0), integer(1)
ENDLESS = 32
"""As good as infinitely many."""


class Frame(NamedTuple):
    """What a player has on two mains. A half page at x is a vertex that is joined to x, and can still be to y."""

    main_edge: int
    """0 if the frame lacks it, 1 if not, and -1 if the opponent has it."""
    full: int
    halves_x: int
    halves_y: int
    dead_x: int
    """Neighbours of x that can only be pendants."""
    dead_y: int
    half_x: int
    """The listed half pages at x, as a set."""
    half_y: int


@helper
def frame_of(s: State, p: Position, player: int, x: int, y: int) -> Frame:
    mains = 1 << x | 1 << y
    own_x, own_y = p.link[player, x] & ~mains, p.link[player, y] & ~mains
    lost_x, lost_y = p.link[1 - player, x], p.link[1 - player, y]
    main_edge = (p.link[player, x] >> y & 1) - (lost_x >> y & 1) if s.main_edge else 1
    more_x = more_y = more_dead = 0
    if p.hub and player == HER:
        # No copy has both edges of a pair.
        barred = 0
        if mains == p.hub:
            own_x, own_y, more_dead = own_x & ~p.paired, own_y & ~p.paired, ENDLESS
        elif mains & p.hub:
            more_x, more_y = ENDLESS * (p.hub >> x & 1), ENDLESS * (p.hub >> y & 1)
            barred = p.hub * s.main_edge
        elif mains & p.paired and not s.pendants[0] * s.pendants[1]:
            full, unspoilt = p.hub & own_x & own_y, p.hub & ~(lost_x | lost_y)
            best = full or unspoilt or p.hub
            barred = p.hub ^ best & -best
        if p.paired >> x & 1:
            own_x, lost_x = own_x & ~barred, lost_x | barred
        if p.paired >> y & 1:
            own_y, lost_y = own_y & ~barred, lost_y | barred
    half_x, half_y = own_x & ~own_y & ~lost_y, own_y & ~own_x & ~lost_x
    return Frame(
        main_edge,
        count(own_x & own_y),
        count(half_x) + more_x,
        count(half_y) + more_y,
        count(own_x & lost_y) + more_dead,
        count(own_y & lost_x) + more_dead,
        half_x,
        half_y,
    )


@helper
def lack(s: State, frame: Frame, pages: int, added_x: int, added_y: int) -> int:
    """Count the edges that the target with so many pages lacks on a frame, once each main has more half pages."""
    unfilled = max(0, pages - frame.full)
    halves_x, halves_y = frame.halves_x + added_x, frame.halves_y + added_y
    bare = 1 - frame.main_edge + 2 * unfilled
    if not s.pendants[0]:
        return bare - min(unfilled, halves_x + halves_y)
    least = 2 * ENDLESS
    for side in range(2):
        wanted_x, wanted_y = max(0, s.pendants[side] - frame.dead_x), max(0, s.pendants[1 - side] - frame.dead_y)
        used = min(wanted_x, halves_x) + min(wanted_y, halves_y)
        pendants = max(0, wanted_x + wanted_y - used - max(0, frame.full - pages))
        least = min(least, pendants - min(unfilled, halves_x + halves_y - used))
    return bare + least


@helper
def survey(s: State, p: Position, player: int) -> None:
    """Find what the player's nearest copy and core lack, the roots of all nearest cores, and a winning move."""
    need, core, roots, winning = s.edges, s.edges - 2, 0, NO_MOVE

    for board in range(p.boards):
        ends = touched(p, player, board)
        for x in members(ends):
            # The other main may be fresh.
            degree = count(p.link[player, x])
            need = min(need, s.edges - min(degree, s.pages + s.pendants[0]))
            short = s.edges - 2 - min(degree, s.pages - 1 + s.pendants[0])
            if short <= core:
                core, roots = short, roots * (short == core) | 1 << x
            for y in members(ends & (1 << x) - 1):
                frame = frame_of(s, p, player, x, y)
                if frame.main_edge < 0:
                    continue
                short = lack(s, frame, s.pages - 1, NONE, NONE)
                if short < core or short == core > 0:
                    core, roots = short, roots * (short == core) | 1 << x | 1 << y
                short = lack(s, frame, s.pages, NONE, NONE)
                need = min(need, short)
                if short == 1:
                    a, b = _missing_edge(s, p, frame, x, y)
                    winning = move_of(a, b, board)
    p.need[player], p.core[player], p.nearest_roots[player], p.winning_move[player] = need, core, roots, winning


@helper
def _missing_edge(s: State, p: Position, frame: Frame, x: int, y: int) -> tuple[int, int]:
    """Return the ends of the one edge that the frame lacks."""
    if not frame.main_edge:
        return x, y
    _, full, halves_x, halves_y, dead_x, dead_y, half_x, half_y = frame
    if full >= s.pages:
        return (y if lack(s, frame, s.pages, ONE, NONE) else x), p.size
    filled = Frame(ONE, full + 1, halves_x, halves_y, dead_x, dead_y, half_x, half_y)
    if halves_x and not lack(s, filled, s.pages, -ONE, NONE):
        return y, trailing_zeros(half_x | 1 << p.size)
    return x, trailing_zeros(half_y | 1 << p.size)
