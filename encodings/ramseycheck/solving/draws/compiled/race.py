"""The race: a player who is to move forces a core, with a root that is not risky, within so many rounds.

The racer uses only the ends of their own edges and fresh vertices, so the rest of the position is left out.
Pendants are ignored.
"""

from ramseycheck.solving.compiled.bits import count, members
from ramseycheck.solving.compiled.compiler import helper, integer, trailing_zeros
from ramseycheck.solving.compiled.network import ranked
from ramseycheck.solving.compiled.table import row_of
from ramseycheck.solving.draws.compiled.frames import frame_of
from ramseycheck.solving.draws.compiled.labelling import relabel
from ramseycheck.solving.draws.compiled.moves import ends_of, in_names, move_of, play, toggle, touched
from ramseycheck.solving.draws.compiled.potential import is_new, list_moves
from ramseycheck.solving.draws.compiled.state import HER, HIM, MOST_LISTED, NO_MOVE, RACE, Position, State

_WIDTH = 4
_ONLY_BOARD = integer(0)


@helper
def race(s: State, depth: int, racer: int, board: int, rounds: int) -> int:
    """Return the racer's move, in names, or NO_MOVE. A core that is already there gives its roots as the move."""
    p = s.stack[depth]
    ends = touched(p, racer, board)
    least, move = _by_half_pages(s, p, racer, ends, rounds)
    if move != NO_MOVE:
        return in_names(p, move)
    if least > rounds or count(ends) > MOST_LISTED:
        return NO_MOVE
    s.positions += 1
    view, after = s.stack[depth + 1], s.stack[depth + 2]
    _look(s, depth, racer, ends)
    row = row_of(s, view.key)
    moves, replies = s.rankings[depth + 1], s.rankings[depth + 2]
    row.fails = max(row.fails, least)
    while row.fails <= rounds < row.holds:
        list_moves(s, view, moves, 0.0)
        left, tried = row.fails - 1, integer(0)
        for rank in range(moves.length):
            s.stack[depth + 2] = view
            play(after, ranked(moves, rank))
            after.turn = HIM
            s.stack[depth + 3] = after
            relabel(s, after, s.stack[depth + 3])
            if not is_new(moves, tried, s.stack[depth + 3].key):
                continue
            # First she passes, and then she takes each edge that he would like.
            wins = race(s, depth + 2, HIM, _ONLY_BOARD, left) != NO_MOVE
            if wins:
                list_moves(s, after, replies, 0.0)
                for reply in range(replies.length):
                    a, b, _ = ends_of(ranked(replies, reply))
                    if b < after.size:
                        toggle(after, HER, a, b)
                        wins = race(s, depth + 2, HIM, _ONLY_BOARD, left) != NO_MOVE
                        toggle(after, HER, a, b)
                        if not wins:
                            break
            if wins:
                row.holds, row.move = left + 1, ranked(moves, rank)
            tried += 1
            if wins or tried == _WIDTH:
                break
        row.fails += row.holds > rounds
    return in_names(view, integer(row.move)) if row.holds <= rounds else NO_MOVE


@helper
def _by_half_pages(s: State, p: Position, racer: int, ends: int, rounds: int) -> tuple[int, int]:
    """Return what the nearest core lacks; and a move, if the racer need only complete every other half page."""
    pages = s.pages - 1
    least = 2 * pages + s.main_edge
    for x in members(ends):
        least = min(least, 2 * pages + s.main_edge - min(count(p.link[racer, x]), pages))
        for y in members(ends & (1 << x) - 1 & ~(p.risky * (p.risky >> x & 1))):
            frame = frame_of(s, p, racer, x, y)
            if frame.main_edge < 0:
                continue
            unfilled, halves = max(0, pages - frame.full), frame.halves_x + frame.halves_y
            least = min(least, 1 - frame.main_edge + 2 * unfilled - min(unfilled, halves))
            if frame.main_edge and unfilled <= rounds and 2 * unfilled <= halves + 1:
                if unfilled and frame.half_x:
                    return least, move_of(y, trailing_zeros(frame.half_x), _ONLY_BOARD)
                return least, move_of(x, trailing_zeros(frame.half_y) if unfilled else y, _ONLY_BOARD)
    return least, NO_MOVE


@helper
def _look(s: State, depth: int, racer: int, ends: int) -> None:
    """Leave at the next depth the part of the position on these vertices, relabelled, with the racer as him."""
    p, part = s.stack[depth], s.stack[depth + 2]
    s.stack[depth + 2] = p
    for vertex in members(ends):
        part.link[HIM, vertex], part.link[HER, vertex] = p.link[racer, vertex], p.link[1 - racer, vertex] & ends
    part.turn, part.ending, part.boards, part.on_board[0], part.risky = HIM, RACE, 1, ends, p.risky & ends
    s.stack[depth + 1] = part
    relabel(s, part, s.stack[depth + 1])
