"""Listing the moves, each scored by the potential of the frames that it builds and of those that it spoils."""

from ramseycheck.solving.compiled.bits import count, members
from ramseycheck.solving.compiled.compiler import helper
from ramseycheck.solving.draws.compiled.frames import frame_of
from ramseycheck.solving.draws.compiled.moves import move_of, touched
from ramseycheck.solving.draws.compiled.state import HER, HIM, MOST_HALVES, NO_MOVE, DrawRanking, Position, State

_BUILDS, _SPOILS = 0, 1


@helper
def list_moves(s: State, p: Position, ranking: DrawRanking, defence: float) -> None:
    """List every free edge, with the first fresh vertices for all. `defence` weighs what a move spoils."""
    ranking.length = ranking.sorted = 0
    fresh = p.size
    for board in range(p.boards):
        for a in range(fresh + 2):
            for b in range(fresh + 2):
                s.gain[_BUILDS, a, b] = s.gain[_SPOILS, a, b] = 0
        for player in range(2):
            if player == p.turn or defence:
                _weigh_frames(s, p, player, board)
        places = p.on_board[board] | 1 << fresh
        for a in members(places):
            free = places & ~(p.link[HER, a] | p.link[HIM, a]) & -(2 << a)
            if a == fresh:
                free = 2 << fresh
            elif p.turn == HER and p.hub >> a & 1:
                free &= ~(1 << fresh)
            for b in members(free):
                index = ranking.length
                builds = s.gain[_BUILDS, a, b] + s.gain[_BUILDS, b, a]
                spoils = defence * (s.gain[_SPOILS, a, b] + s.gain[_SPOILS, b, a])
                ranking.move[index], ranking.order[index] = move_of(a, b, board), index
                ranking.builds[index], ranking.spoils[index] = builds, spoils
                # Of equal moves, one to a fresh vertex has the most room.
                ranking.score[index] = (builds + spoils) * (1.001 if b >= fresh else 1.0)
                ranking.length += 1


@helper
def put_first(ranking: DrawRanking, move: int) -> None:
    """Give this move the first rank, before any rank is read."""
    if move != NO_MOVE:
        for index in range(ranking.length):
            if ranking.move[index] == move:
                ranking.order[0], ranking.order[index], ranking.sorted = index, 0, 1


@helper
def _weigh_frames(s: State, p: Position, player: int, board: int) -> None:
    fresh, moving = p.size, player == p.turn
    places, ends = p.on_board[board] | 1 << fresh, touched(p, player, board)
    kind = _BUILDS if moving else _SPOILS
    for x in members(ends):
        for y in members(places & ~(ends & -(1 << x))):
            frame = frame_of(s, p, player, x, y)
            if frame.main_edge < 0:
                continue
            main_edge, full = frame.main_edge, min(frame.full, s.pages)
            halves = min(frame.halves_x + frame.halves_y, MOST_HALVES)
            now = s.potential[main_edge, full, halves]
            if not main_edge:
                s.gain[kind, x, y] += s.potential[1, full, halves] - now if moving else now
            if halves:
                change = abs(s.potential[main_edge, full + moving, halves - 1] - now)
                for page in members(frame.half_x | (moving and frame.halves_x > count(frame.half_x)) << fresh):
                    s.gain[kind, y, page] += change
                for page in members(frame.half_y | (moving and frame.halves_y > count(frame.half_y)) << fresh):
                    s.gain[kind, x, page] += change
            if moving:
                change = s.potential[main_edge, full, halves + 1] - now
                claimed = p.link[HER, x] | p.link[HER, y] | p.link[HIM, x] | p.link[HIM, y]
                for page in members((places | (y == fresh) << fresh + 1) & ~(claimed | 1 << x | 1 << y)):
                    s.gain[kind, x, min(page, fresh)] += change
                    s.gain[kind, y, page] += change


@helper
def is_new(ranking: DrawRanking, tried: int, key: int) -> bool:
    """Whether none of the moves tried so far led to the position with this key. It is noted as the next."""
    ranking.keys[tried] = key
    place = 0
    while ranking.keys[place] != key:
        place += 1
    return place == tried
