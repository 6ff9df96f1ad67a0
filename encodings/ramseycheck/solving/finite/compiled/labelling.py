"""Relabelling the vertices, so that isomorphic positions nearly always look the same.

Nothing depends on "nearly": the table's key is the whole relabelled position. The relabelling is a symmetry
of the board. It orders the vertices within each class, and then takes one of the symmetries that move classes.
"""

from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.records import Array
from ramseycheck.solving.finite.compiled.state import State, at


@helper
def relabel(s: State, depth: int, count: int, context: int) -> None:
    """Find labels, twins and the key for the `count` listed edges. `context` is one more bit of the key."""
    for vertex in range(s.size):
        s.colour[vertex] = s.first_colour[vertex]
        s.label[vertex] = vertex
        s.earlier_twins[vertex] = 0
    if s.has_twins:
        _label_within_classes(s, count)
    if s.symmetries > 1:
        _move_classes(s, count)
    key = s.key[depth]
    for word in range(s.key_words):
        key[word] = 0
    for i in range(count):
        edge = s.listed[at(i)]
        image = _image(s, edge, s.label)
        key[at(image >> 5)] |= integer(s.owner[edge]) << 2 * (image & 31)
    key[s.edges >> 5] |= context << 2 * (s.edges & 31)


@helper
def offer(s: State, depth: int, count: int, edge: int, score: int) -> int:
    """Add a move to this depth's `count`, unless swapping twins gives an earlier one. Return the new count."""
    for i in range(s.uniformity):
        if s.earlier_twins[s.ends[at(edge), i]] & ~s.span[at(edge)]:
            return count
    # Ties go by label, so that isomorphic positions get the same move and certificates stay small.
    s.moves[depth, count] = (score << 9 | _image(s, edge, s.label)) << 9 | edge
    return count + 1


@helper
def _label_within_classes(s: State, count: int) -> None:
    _refine(s, count)
    _refine(s, count)
    colours = 0
    for _ in range(2 * s.size):
        _refine(s, count)
        before = colours
        colours, tied = _rank(s, count)
        if tied < 0:
            break
        if colours == before:
            _single_out(s, tied)


@helper
def _move_classes(s: State, count: int) -> None:
    """Follow the labels with the symmetry that gives the position the least sum of marks."""
    marked = s.marked
    for symmetry in range(s.symmetries):
        marked[at(symmetry)] = 0
    for i in range(count):
        edge = s.listed[at(i)]
        marks = s.mark[s.owner[edge], at(_image(s, edge, s.label))]
        for symmetry in range(s.symmetries):
            marked[at(symmetry)] += marks[at(symmetry)]
    best = 0
    for symmetry in range(s.symmetries):
        if marked[at(symmetry)] < marked[at(best)]:
            best = symmetry
    for vertex in range(s.size):
        s.label[at(vertex)] = s.symmetry[at(best), s.label[at(vertex)]]


@helper
def _scramble(value: int) -> int:
    value *= 0x2545F4914F6CDD1D
    return value ^ value >> 29


@helper
def _refine(s: State, count: int) -> None:
    """Mix into each vertex's colour the owners of its edges and the colours of their vertices."""
    colour, next_colour = s.colour, s.next_colour
    for vertex in range(s.size):
        next_colour[at(vertex)] = 3 * colour[at(vertex)]
    for i in range(count):
        edge = s.listed[at(i)]
        one, two = s.ends[edge, 0], s.ends[edge, 1]
        seen = integer(s.owner[edge]) + colour[one] + colour[two]
        for j in range(2, s.uniformity):
            seen += colour[s.ends[edge, j]]
        seen = _scramble(seen)
        next_colour[one] += seen
        next_colour[two] += seen
        for j in range(2, s.uniformity):
            next_colour[s.ends[edge, j]] += seen
    for vertex in range(s.size):
        colour[at(vertex)] = next_colour[at(vertex)]


@helper
def _rank(s: State, count: int) -> tuple[int, int]:
    """Label each class by colour. Return the number of colours, and a vertex tied with a non-twin, or -1."""
    used, classes, tied = 0, 0, -1
    for vertex in range(s.size):
        colour = s.colour[at(vertex)]
        first = s.class_range[at(vertex), 0]
        for other in range(first, s.class_range[at(vertex), 1]):
            first += s.colour[at(other)] < colour
        label = first
        while used >> label & 1:
            label += 1
        for rank in range(label - 1, first - 1, -1):
            other = s.labelled[rank]
            if s.earlier_twins[vertex] == 0 and _are_twins(s, count, vertex, other):
                s.earlier_twins[vertex] = s.earlier_twins[other] | 1 << other
        if label == first:
            classes += 1
        elif s.earlier_twins[vertex] == 0 and (tied < 0 or colour < s.colour[tied]):
            tied = vertex
        used |= 1 << label
        s.label[at(vertex)] = label
        s.labelled[at(label)] = vertex
    return classes, tied


@helper
def _single_out(s: State, chosen: int) -> None:
    for vertex in range(s.size):
        if vertex == chosen or s.earlier_twins[vertex] >> chosen & 1:
            s.colour[vertex] += 0x9E3779B


@helper
def _are_twins(s: State, count: int, one: int, other: int) -> bool:
    """Whether swapping the two vertices leaves the position as it is."""
    both = 1 << one | 1 << other
    for i in range(count):
        edge = s.listed[at(i)]
        shared = s.span[edge] & both
        if shared != 0 and shared != both and s.owner[_swapped(s, edge, one, other)] != s.owner[edge]:
            return False
    return True


@helper
def _swapped(s: State, edge: int, one: int, other: int) -> int:
    """Return the edge after a swap of the two vertices, of which it holds one."""
    span = s.span[edge] ^ (1 << one | 1 << other)
    if not s.complete:
        return _look_for(s, span)
    number, seen = 0, 0
    for vertex in range(s.size):
        inside = span >> vertex & 1
        seen += inside
        number += inside * s.binomial[at(vertex), at(seen)]
    return number


@helper
def _image(s: State, edge: int, label: Array[int]) -> int:
    """Return the number of the relabelled edge."""
    ends = s.ends[at(edge)]
    if s.uniformity == 2:
        return integer(s.pair[label[ends[0]], label[ends[1]]])
    number = 0
    if not s.complete:
        for i in range(s.uniformity):
            number |= 1 << label[ends[i]]
        return _look_for(s, number)
    for i in range(s.uniformity):
        place = 0
        for j in range(s.uniformity):
            place += label[ends[j]] <= label[ends[i]]
        number += s.binomial[label[ends[i]], place]
    return number


@helper
def _look_for(s: State, span: int) -> int:
    """Return the edge on these vertices. The edges' spans rise, when they are read without a sign."""
    low, high = 0, s.edges - 1
    while low < high:
        middle = (low + high) >> 1
        if at(s.span[at(middle)]) < at(span):
            low = middle + 1
        else:
            high = middle
    return low
