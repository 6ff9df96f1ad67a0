"""The search of shared.py, for the triangle on a complete board of up to 16 vertices.

A position is two graphs, with a lane for each vertex's neighbours: the claimed and the safe edges of live triangles.
"""

from ramseycheck.solving.compiled.bits import members
from ramseycheck.solving.compiled.compiler import entry, helper, integer
from ramseycheck.solving.finite.compiled.lanes import WIDTH, Lanes, counts, numbers, permuted, store, total
from ramseycheck.solving.finite.compiled.shared import CLAIMED, SPARE
from ramseycheck.solving.finite.compiled.state import State, at, take_best
from ramseycheck.solving.finite.compiled.table import LOST, OPEN, Table
from ramseycheck.solving.finite.compiled.triangle_table import look_up, prefetch, record, set_parity

_SCRATCH = 0  # a depth whose row of moves is free
_BATCH = 6  # moves


@entry
def solve(s: State, table: Table, only_label: bool) -> int:
    """Do as `shared.solve` does."""
    claimed = numbers() & 0
    for edge in range(s.edges):
        if s.owner[edge] == CLAIMED:
            claimed = claimed | _edge(s, edge)
    everyone = (1 << s.size) - 1
    board = (_own_bits() ^ everyone) & (numbers() < s.size)
    allowed = (board ^ claimed) & (_two_steps(claimed) ^ -1)
    claimed, safe, odd = _reduced(claimed, allowed, integer(0))
    label, twins = _write_key(s, integer(1), claimed, safe, odd), _earlier_twins(claimed, safe) & (safe != 0)
    for vertex in range(s.size):
        s.label[vertex], s.earlier_twins[vertex] = label[vertex], twins[vertex]
        for other in members((allowed ^ safe)[vertex]):
            s.spare = s.pair[vertex, other]
    return -1 if only_label else _winning_move(s, table, integer(1), claimed, safe, odd, label)


@helper
def _winning_move(s: State, table: Table, depth: int, claimed: Lanes, safe: Lanes, odd: int, label: Lanes) -> int:
    """Return a winning move, or -1. A move that the table knows to win is sought before any is searched."""
    below = depth + 1
    known, options = _consult_table(s, table, depth, claimed, safe, odd, label)
    if known >= 0:
        return known
    for left in range(options, 0, -1):
        edge = take_best(s, depth, left)
        its_claimed, its_safe, its_odd = _after(s, claimed, safe, odd, edge)
        its_label = _write_key(s, below, its_claimed, its_safe, its_odd)
        value = look_up(s, table, below)
        won, before = value != LOST, s.visited
        if value == OPEN:
            won = _winning_move(s, table, below, its_claimed, its_safe, its_odd, its_label) >= 0
            record(s, table, below, won, s.visited - before)
        if not won:
            return edge
    return -1


@helper
def _consult_table(
    s: State, table: Table, depth: int, claimed: Lanes, safe: Lanes, odd: int, label: Lanes
) -> tuple[int, int]:
    """Return a move that is known to win, or -1; and the number of open moves, which are ranked at this depth.

    The positions are looked up in batches, since memory serves several requests as fast as one.
    """
    moves, ranks, options, slots = _order(s, depth, claimed, safe, odd, label), s.moves[depth], 0, depth + 1
    for first in range(0, moves, _BATCH):
        batch = min(_BATCH, moves - first)
        for i in range(batch):
            edge = ranks[at(first + i)] & 511
            its_claimed, its_safe, its_odd = _after(s, claimed, safe, odd, edge)
            s.visited += 1
            size = total(counts(its_safe))
            if size == 0 and its_odd == 0:
                return edge, 0
            _write_key(s, slots + i, its_claimed, its_safe, its_odd)
            ranks[at(first + i)] -= 32 * size + 512 * _open_triangles(its_safe) // max(size, 1) << 18
        for i in range(batch):
            prefetch(s, table, slots + i)
        for i in range(batch):
            value = look_up(s, table, slots + i)
            if value == LOST:
                return ranks[at(first + i)] & 511, 0
            ranks[at(options)] = ranks[at(first + i)]
            options += value == OPEN
    return -1, options


@helper
def _order(s: State, depth: int, claimed: Lanes, safe: Lanes, odd: int, label: Lanes) -> int:
    """List the moves at this depth in the order of shared.py, one of each kind. Return their number."""
    twins, degree, moves = _earlier_twins(claimed, safe), counts(claimed), 0
    firsts, seconds = total((twins == 0) & _own_bits()), counts(twins) == 1
    for one in members(firsts & total((safe != 0) & _own_bits())):
        unsafe = counts(safe & claimed[one]) + counts(claimed & safe[one])
        larger = degree ^ (degree < degree[one]) & (degree ^ degree[one])
        score = (unsafe + larger + 1) * 64 - counts(safe & safe[one])
        second = total(seconds & (twins == 1 << one) & _own_bits())
        for other in members(safe[one] & (firsts & -1 << one | second)):
            edge = integer(s.pair[at(one), at(other)])
            rank = (score[other] << 9 | s.pair[at(label[one]), at(label[other])]) << 9 | edge
            s.moves[_SCRATCH, at(moves)] = rank
            moves += 1
    s.moves[_SCRATCH, moves] = 1 << 60 | SPARE
    for i in range(moves + odd):
        better = 0
        for j in range(moves + odd):  # a sort with no branch to guess wrong
            better += s.moves[_SCRATCH, at(j)] > s.moves[_SCRATCH, at(i)]
        s.moves[depth, at(better)] = s.moves[_SCRATCH, at(i)]
    if odd:
        s.moves[depth, 0] = -1 << 60 | SPARE  # it is looked up first, and searched last
    return moves + odd


@helper
def _after(s: State, claimed: Lanes, safe: Lanes, odd: int, edge: int) -> tuple[Lanes, Lanes, int]:
    if edge == SPARE:
        return claimed, safe, 0
    one, other = integer(s.ends[at(edge), 0]), integer(s.ends[at(edge), 1])
    closing = _star(one, claimed[other] | 1 << other) | _star(other, claimed[one])
    return _reduced(claimed | _edge(s, edge), safe & (closing ^ -1), odd)


@helper
def _reduced(claimed: Lanes, safe: Lanes, odd: int) -> tuple[Lanes, Lanes, int]:
    """Keep the edges of live triangles, and add the spare edges to the parity. A live one has two safe edges."""
    contested = safe & _two_steps(claimed | safe)
    spare = total(counts(safe ^ contested)) >> 1
    return claimed & _two_steps(contested), contested, odd ^ spare & 1


@helper
def _write_key(s: State, depth: int, claimed: Lanes, safe: Lanes, odd: int) -> Lanes:
    """Return labels by colour. The key has safe edges on one side of its diagonal, claimed ones on the other."""
    colour = counts(claimed) * 37 + counts(safe) * 1031
    mixed = _scrambled(colour * 0x79B1)
    colour = colour + _around(claimed, mixed) + _around(safe, mixed) * 0x4A6B
    colour = (colour | (safe == 0)) & 0x7FFF  # so the lanes beyond the board keep their numbers
    later = numbers() & 0
    for vertex in range(WIDTH):
        later = later | (colour + (numbers() < vertex) < colour[vertex]) & 1 << vertex
    label = counts(later) ^ WIDTH - 1
    labelled = counts(_transposed(((numbers() & 0) + 1) << label) - 1)
    key = permuted(_transposed(permuted(safe & later | claimed & (later ^ -1), labelled)), labelled)
    # The last lane moves to the diagonal, and leaves room for the parity.
    store(s.key[at(depth)], key | _own_bits() & key[WIDTH - 1])
    set_parity(s.key[at(depth)], odd)
    return label


@helper
def _earlier_twins(claimed: Lanes, safe: Lanes) -> Lanes:
    twins = numbers() & 0
    for vertex in range(WIDTH):
        differ = (claimed ^ claimed[vertex] | safe ^ safe[vertex]) & ((_own_bits() | 1 << vertex) ^ -1)
        twins = twins | (differ == 0) & 1 << vertex
    return twins & _own_bits() - 1


@helper
def _open_triangles(safe: Lanes) -> int:
    """Return six times the number of triangles of safe edges."""
    corners = numbers() & 0
    for vertex in range(WIDTH):
        corners = corners + counts(_sees(safe, vertex) & safe & safe[vertex])
    return total(corners)


@helper
def _two_steps(graph: Lanes) -> Lanes:
    """Return for each vertex its neighbours' neighbours."""
    reached = numbers() & 0
    for vertex in range(WIDTH):
        reached = reached | _sees(graph, vertex) & graph[vertex]
    return reached


@helper
def _transposed(rows: Lanes) -> Lanes:
    rows = _swapped(_swapped(rows, integer(1), integer(0x5555)), integer(2), integer(0x3333))
    return _swapped(_swapped(rows, integer(4), integer(0x0F0F)), integer(8), integer(0x00FF))


@helper
def _swapped(rows: Lanes, size: int, left: int) -> Lanes:
    """Swap the two off-diagonal blocks of this size in each square. `left` has the columns of the first."""
    lower = numbers() & size
    moved = permuted(rows, numbers() ^ size) << (lower ^ size) >> lower
    return moved ^ (moved ^ rows) & ((lower != 0) ^ left)


@helper
def _around(graph: Lanes, values: Lanes) -> Lanes:
    """Return for each vertex the sum of its neighbours' values."""
    sums = numbers() & 0
    for vertex in range(WIDTH):
        sums = sums + (graph >> vertex & 1) * values[vertex]
    return sums


@helper
def _sees(graph: Lanes, vertex: int) -> Lanes:
    return graph & 1 << vertex != 0


@helper
def _edge(s: State, edge: int) -> Lanes:
    return _star(integer(s.ends[at(edge), 0]), 1 << s.ends[at(edge), 1])


@helper
def _star(centre: int, leaves: int) -> Lanes:
    return (numbers() == centre) & leaves | _among(leaves) & 1 << centre


@helper
def _among(vertices: int) -> Lanes:
    return _own_bits() & vertices != 0


@helper
def _own_bits() -> Lanes:
    return ((numbers() & 0) + 1) << numbers()


@helper
def _scrambled(value: Lanes) -> Lanes:
    return (value ^ value >> 7) * 0x2C1B
