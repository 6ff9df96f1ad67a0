"""Keys that recognise a position under another labelling, by colour refinement.

Isomorphic positions may on rare occasions get different keys, which only costs time.
"""

from ramseycheck.solving.compiled.bits import count, image_of, members
from ramseycheck.solving.compiled.compiler import entry, helper, integer
from ramseycheck.solving.compiled.records import Array
from ramseycheck.solving.wins.board import scramble
from ramseycheck.solving.wins.limits import VERTICES
from ramseycheck.solving.wins.state import State


@helper
def _mix(state: State, vertices: int, total: int) -> None:
    """Mix the colours of these vertices, and a first `total`, into the next colour of each."""
    for vertex in members(vertices):
        total += state.colour[vertex]
    total = scramble(total)
    for vertex in members(vertices):
        state.next_colour[vertex] += total


@helper
def _label_by_board(state: State) -> None:
    """Number each board's vertices in their `order`, and then its fresh ones. Boards go by their first vertices."""
    boards, begun, size = state.boards, 0, count(state.known)
    for board in range(boards):
        state.on_board[board] = -1
    for place in range(size + VERTICES - VERTICES % boards):
        vertex = integer(state.order[place]) if place < size else place - size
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
def _refine(state: State) -> None:
    """Mix into each vertex's colour those of its edges, and those of its board if there are several."""
    for ply in range(state.ply):
        _mix(state, state.edge[ply], state.owner[ply] + 1)
    if state.boards > 1:
        for board in range(state.boards):
            _mix(state, state.known & state.board_of[board], integer(0))
    for vertex in members(state.known):
        state.colour[vertex] = state.next_colour[vertex] = scramble(state.next_colour[vertex])
    state.work += state.ply


@helper
def _first_tie(state: State) -> int:
    """Sort the vertices by colour, and return one that shares its colour, or -1."""
    size = 0
    for vertex in members(state.known):
        place = size
        size += 1
        while place and state.colour[state.order[place - 1]] > state.colour[vertex]:
            state.order[place] = state.order[place - 1]
            place -= 1
        state.order[place] = vertex
    for place in range(1, size):
        if state.colour[state.order[place]] == state.colour[state.order[place - 1]]:
            return integer(state.order[place])
    return -1


@entry
def position_key(state: State, fixed: int, marked: int, chosen: int) -> int:
    """Return a hash of the position, relabelled: vertex `order[i]` becomes i, and v becomes `label[v]`.

    The first `fixed` vertices are each told apart from all others, and so are two sets, `marked` and `chosen`.
    """
    size = count(state.known)
    for vertex in members(state.known):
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
        vertex = integer(state.order[place])
        state.label[vertex] = place
        key ^= state.colour[vertex]
    if state.boards > 1:
        _label_by_board(state)
    for ply in range(state.ply):
        edge = image_of(state.edge[ply], state.label)
        key ^= scramble(2 * edge + state.owner[ply]) << 8 ^ edge
    return key


@helper
def relabelled(state: State, edge: int, label: Array[int]) -> int:
    """Map an edge by `label` or `order`, just after `position_key`. On one board, fresh vertices keep their numbers."""
    fresh = edge & ~state.known if state.boards == 1 else 0
    return fresh | image_of(edge ^ fresh, label)
