"""Keys that recognise a position under another labelling, by colour refinement.

Isomorphic positions may on rare occasions get different keys, which only costs time.
"""

from __future__ import annotations

from ramseycheck.solving.compiled.bits import count
from ramseycheck.solving.compiled.compiler import helper, trailing_zeros
from ramseycheck.solving.wins.board import scramble
from ramseycheck.solving.wins.limits import VERTICES
from ramseycheck.solving.wins.state import InfiniteState, compiled


@helper
def _mix_boards(state: InfiniteState) -> None:
    """Mix into each vertex's colour those of its board."""
    for board in range(state.boards):
        total, rest = 0, state.known & state.board_of[board]
        while rest:
            total += state.colour[trailing_zeros(rest)]
            rest &= rest - 1
        total, rest = scramble(total), state.known & state.board_of[board]
        while rest:
            state.next_colour[trailing_zeros(rest)] += total
            rest &= rest - 1


@helper
def _label_by_board(state: InfiniteState) -> None:
    """Number each board's vertices in their `order`, and then its fresh ones. Boards go by their first vertices."""
    boards, begun, size = state.boards, 0, count(state.known)
    for board in range(boards):
        state.on_board[board] = -1
    for place in range(size + VERTICES - VERTICES % boards):
        vertex = state.order[place] if place < size else place - size
        if place < size or not state.known >> vertex & 1:
            board = vertex % boards
            if state.on_board[board] < 0:
                state.on_board[board] = begun
                begun += 1
            state.label[vertex] = state.on_board[board]
            state.on_board[board] += boards
    for vertex in range(VERTICES - VERTICES % boards):
        state.order[state.label[vertex]] = vertex


@helper
def _refine(state: InfiniteState) -> None:
    """Mix into each vertex's colour those of its edges."""
    for ply in range(state.ply):
        total, rest = state.owner[ply] + 1, state.edge[ply]
        while rest:
            total += state.colour[trailing_zeros(rest)]
            rest &= rest - 1
        total, rest = scramble(total), state.edge[ply]
        while rest:
            state.next_colour[trailing_zeros(rest)] += total
            rest &= rest - 1
    if state.boards > 1:
        _mix_boards(state)
    rest = state.known
    while rest:
        vertex = trailing_zeros(rest)
        rest &= rest - 1
        state.colour[vertex] = state.next_colour[vertex] = scramble(state.next_colour[vertex])
    state.work += state.ply


@helper
def _first_tie(state: InfiniteState) -> int:
    """Sort the vertices by colour, and return one that shares its colour, or -1."""
    rest, size = state.known, count(state.known)
    for last in range(size):
        vertex, place = trailing_zeros(rest), last
        rest &= rest - 1
        while place and state.colour[state.order[place - 1]] > state.colour[vertex]:
            state.order[place] = state.order[place - 1]
            place -= 1
        state.order[place] = vertex
    for place in range(1, size):
        if state.colour[state.order[place]] == state.colour[state.order[place - 1]]:
            return int(state.order[place])
    return -1


@compiled
def position_key(state: InfiniteState, fixed: int, marked: int, chosen: int) -> int:
    """A hash of the position, relabelled: vertex `order[i]` becomes i, and v becomes `label[v]`.

    The first `fixed` vertices are each told apart from all others, and so are two sets, `marked` and `chosen`.
    """
    rest, size = state.known, count(state.known)
    while rest:
        vertex = trailing_zeros(rest)
        rest &= rest - 1
        colour = vertex + 4 if vertex < fixed else (marked >> vertex & 1) + 2 * (chosen >> vertex & 1)
        state.colour[vertex] = state.next_colour[vertex] = colour << 8
    for round_number in range(2 * size + 3):
        _refine(state)
        if round_number and round_number % 2 == 0:
            tied = _first_tie(state)
            if tied < 0:
                break
            state.colour[tied] = state.next_colour[tied] = state.colour[tied] + 1
    key = 0
    for place in range(size):
        vertex = state.order[place]
        state.label[vertex] = place
        key ^= state.colour[vertex]
    if state.boards > 1:
        _label_by_board(state)
    for ply in range(state.ply):
        edge, rest = 0, state.edge[ply]
        while rest:
            edge |= 1 << state.label[trailing_zeros(rest)]
            rest &= rest - 1
        key ^= scramble(2 * edge + state.owner[ply]) << 8 ^ edge
    return key
