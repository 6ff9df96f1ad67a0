"""Relabelling by colour refinement, so that isomorphic positions nearly always become equal."""

from ramseycheck.solving.compiled.bits import image_of, members
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.draws.compiled.state import HER, HIM, VERTICES, Position, State


@helper
def relabel(s: State, p: Position, q: Position) -> None:
    """Make `q`, a copy of `p`, hold only the vertices on its boards, in their canonical order; and give it its key."""
    size = _sort_vertices(s, p)
    for place in range(size):
        s.label[s.order[place]] = place
    q.size, q.hub = size, image_of(p.hub, s.label)
    q.paired, q.risky = image_of(p.paired, s.label), image_of(p.risky, s.label)
    key = _scramble(_scramble(q.hub << VERTICES | q.paired) + (q.risky << 4 | p.ending << 1 | p.turn) + 1)
    for board in range(p.boards):
        q.on_board[board] = image_of(p.on_board[board], s.label)
        key = _scramble(key + q.on_board[board])
    for place in range(size):
        vertex = s.order[place]
        hers, his = image_of(p.link[HER, vertex], s.label), image_of(p.link[HIM, vertex], s.label)
        q.link[HER, place], q.link[HIM, place], q.name[place] = hers, his, p.name[vertex]
        key = _scramble(key + (hers << VERTICES | his))
    for place in range(size, p.size):
        q.link[HER, place] = q.link[HIM, place] = 0
    q.key = key


@helper
def _sort_vertices(s: State, p: Position) -> int:
    """Put the vertices in `s.order` by their refined colours, and return their number."""
    size = integer(0)
    for board in range(p.boards):
        for vertex in members(p.on_board[board]):
            marks = (p.hub >> vertex & 1) + 2 * ((p.paired | p.risky) >> vertex & 1)
            s.colour[0, vertex] = _scramble(4 * board + marks + 1)
            s.order[size] = vertex
            size += 1
    classes_before = 0
    for _ in range(2 * size):
        for side in range(2):
            _refine(s, p, size, side)
        for unsorted in range(1, size):
            place, vertex = unsorted, s.order[unsorted]
            while place and s.colour[0, s.order[place - 1]] > s.colour[0, vertex]:
                s.order[place] = s.order[place - 1]
                place -= 1
            s.order[place] = vertex
        classes, tied = 1, -1
        for place in range(1, size):
            a, b = s.order[place - 1], s.order[place]
            if s.colour[0, a] != s.colour[0, b]:
                classes += 1
            elif (p.link[HER, a] ^ p.link[HER, b] | p.link[HIM, a] ^ p.link[HIM, b]) & ~(1 << a | 1 << b):
                tied = a  # twins may stay tied
        if tied < 0:
            break
        if classes == classes_before:
            s.colour[0, tied] += 1
        classes_before = classes
    return size


@helper
def _refine(s: State, p: Position, size: int, side: int) -> None:
    for place in range(size):
        vertex, hers, his = s.order[place], 0, 0
        for other in members(p.link[HER, vertex]):
            hers += s.colour[side, other]
        for other in members(p.link[HIM, vertex]):
            his += s.colour[side, other]
        s.colour[1 - side, vertex] = _scramble(s.colour[side, vertex] + 0x9E3779B1 * hers + 0x7FEB352D * his)


@helper
def _scramble(value: int) -> int:
    value *= 0x2545F4914F6CDD1D
    value = (value ^ value >> 32 & 0xFFFFFFFF) * 0x5851F42D4C957F2D
    return value ^ value >> 29 & 0x7FFFFFFFF
