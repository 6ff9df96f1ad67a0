"""The rules of the certificate, as the search applies them: forced moves, distraction, the race and pairing."""

from ramseycheck.solving.compiled.bits import count, members
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.draws.compiled.frames import ENDLESS, NONE, Frame, frame_of, lack, survey
from ramseycheck.solving.draws.compiled.labelling import relabel
from ramseycheck.solving.draws.compiled.moves import in_names, move_of, pair, play
from ramseycheck.solving.draws.compiled.race import race
from ramseycheck.solving.draws.compiled.state import (
    DISTRACTION,
    GIVEN_UP,
    HER,
    HIM,
    MOST_LISTED,
    NO_MOVE,
    OPEN,
    RACE,
    WIN,
    Position,
    State,
)


@helper
def step(s: State, depth: int, move: int) -> int:
    """Leave at the next depth the position after the move, if any, and the forced moves; and return its ending.

    An open position is relabelled.
    """
    p = s.stack[depth + 1]
    s.stack[depth + 1] = s.stack[depth]
    s.positions += 1
    if move != NO_MOVE:
        play(p, move)
    p.ending = _settle(s, depth + 1)
    if p.ending == OPEN:
        s.stack[depth + 2] = p
        relabel(s, s.stack[depth + 2], p)
    return p.ending


@helper
def _settle(s: State, depth: int) -> int:
    p = s.stack[depth]
    while p.size <= MOST_LISTED and p.played <= s.longest:
        for player in range(2):
            survey(s, p, player)
        if p.need[p.turn] == 1:
            p.closing_move = in_names(p, p.winning_move[p.turn])
            return WIN if p.turn == HIM else GIVEN_UP
        if p.need[1 - p.turn] == 1:
            play(p, p.winning_move[1 - p.turn])
        elif p.turn == HIM:
            if not p.core[HIM] and _distracts(s, p):
                return DISTRACTION
            return RACE if s.races and not p.hub and _outruns(s, depth) else OPEN
        elif _hopeless(s, depth):
            break
        elif not _pair_up(p):
            return OPEN
    return GIVEN_UP


@helper
def _distracts(s: State, p: Position) -> bool:
    """Whether he can take edges at a root x of his core for ever, while her star at the other root gives no threat."""
    for board in range(p.boards):
        for x in members(p.on_board[board]):
            for y in members(p.on_board[board] & ~(1 << x)):
                if count(p.link[HIM, x] & p.link[HIM, y]) < s.pages - 1:
                    continue
                main_edge, full, halves_x, halves_y, dead_x, dead_y, half_x, half_y = frame_of(s, p, HIM, x, y)
                threat = Frame(main_edge, full + 1, halves_x, halves_y, dead_x, dead_y, half_x, half_y)
                if not lack(s, threat, s.pages, NONE, NONE) and _harmless_star(s, p, board, y, x):
                    p.closing_move = in_names(p, move_of(x, y, board))
                    return True
    return False


@helper
def _harmless_star(s: State, p: Position, board: int, centre: int, his_main: int) -> bool:
    for other in members(p.on_board[board] & ~(1 << centre)):
        main_edge, full, halves_x, halves_y, dead_x, dead_y, half_x, half_y = frame_of(s, p, HER, centre, other)
        halves_x += ENDLESS * (other != his_main)
        starred = Frame(main_edge, full, halves_x, halves_y, dead_x + ENDLESS, dead_y, half_x, half_y)
        if main_edge >= 0 and lack(s, starred, s.pages, NONE, NONE) < 2:
            return False
    return True


@helper
def _outruns(s: State, depth: int) -> bool:
    """Whether he wins the race in as many rounds as leave her no threat; or in one fewer, with no vertex risky."""
    p = s.stack[depth]
    most = p.need[HER] - 2
    if s.risky_degree <= 0:
        most = min(most, p.core[HER] - 1)
    for rounds in range(most, max(p.core[HIM], most - 1, 1) - 1, -1):
        p.rounds, p.risky = rounds, 0
        if rounds >= p.core[HER]:
            for root in members(p.nearest_roots[HER]):
                p.risky |= (count(p.link[HER, root]) >= s.risky_degree) << root
        for board in range(p.boards):
            if race(s, depth, HIM, board, rounds) != NO_MOVE:
                p.race_board = board
                return True
        if not p.risky:
            break
    p.risky = 0
    return False


@helper
def _hopeless(s: State, depth: int) -> bool:
    """Whether she, to move, forces a core too soon for him. This only spares the search, and is no rule.

    Once he pairs her core's pages, she has an endless star on each main. With one of those and a page as her new mains,
    she completes a copy in `sprint` moves that he cannot block, so he must be able to threaten before the last but one.
    """
    p = s.stack[depth]
    sprint = s.pages - s.main_edge
    rounds = p.need[HIM] - sprint
    if p.hub or rounds < p.core[HER]:
        return bool(p.hub and rounds >= 0)
    board = integer(0)
    while board < p.boards and race(s, depth, HER, board, rounds) == NO_MOVE:
        board += 1
    return board < p.boards


@helper
def _pair_up(p: Position) -> bool:
    """Name her core's roots as the hub, if there is none yet, and pair all that can be. Whether anything changed."""
    before = p.hub | p.paired
    if not p.hub and not p.core[HER]:
        p.hub = p.nearest_roots[HER]
    claimed = p.hub
    for main in members(p.hub):
        claimed |= p.link[HER, main] | p.link[HIM, main]
    for board in range(p.boards):
        if p.hub & p.on_board[board]:
            for vertex in members(p.on_board[board] & ~claimed):
                pair(p, vertex)
    return p.hub | p.paired != before
