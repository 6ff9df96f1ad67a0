"""The search of shared.py, for the triangle on a complete board of up to 16 vertices.

A position is two graphs, with a lane for each vertex's neighbours: the claimed and the safe edges of live triangles.
"""

from ramseycheck.solving.compiled.bits import members
from ramseycheck.solving.compiled.compiler import entry, helper, integer
from ramseycheck.solving.finite.compiled.lanes import WIDTH, Lanes, counts, numbers, store, total
from ramseycheck.solving.finite.compiled.shared import CLAIMED, SPARE
from ramseycheck.solving.finite.compiled.state import State, at, take_best
from ramseycheck.solving.finite.compiled.table import LOST, OPEN, Table, look_up, prefetch, record

KEY_WORDS = 4
_SCRATCH = 0  # a depth whose row of moves is free
_KEEP = 1 << 39


@entry
def solve(s: State, table: Table, only_label: bool) -> int:
    """Do as `shared.solve` does."""
    claimed = numbers() & 0
    for edge in range(s.edges):
        if s.owner[edge] == CLAIMED:
            claimed = claimed | _edge(s, edge)
    everyone = (1 << s.size) - 1
    board = (_own_bits() ^ everyone) & (numbers() < s.size)
    allowed = (board ^ claimed) & (_joined(claimed, claimed) ^ -1)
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
        value = look_up(s, table, below, integer(0))
        won, before = value != LOST, s.visited
        if value == OPEN:
            won = _winning_move(s, table, below, its_claimed, its_safe, its_odd, its_label) >= 0
            # A full table keeps the losses: with those, a win is found again in one step.
            record(s, table, below, integer(0), won, s.visited - before + (0 if won else _KEEP))
        if not won:
            return edge
    return -1


@helper
def _consult_table(
    s: State, table: Table, depth: int, claimed: Lanes, safe: Lanes, odd: int, label: Lanes
) -> tuple[int, int]:
    """Return a move that is known to win, or -1; and the number of open moves, which are ranked at this depth.

    Each position is looked up one move late, so that its rows have had time to come from memory.
    """
    options, waiting, rank = 0, -1, 0
    for left in range(_order(s, claimed, safe, odd, label), -1, -1):
        last, last_rank = waiting, rank
        if left:
            waiting = take_best(s, integer(_SCRATCH), left)
            its_claimed, its_safe, its_odd = _after(s, claimed, safe, odd, waiting)
            s.visited += 1
            size = total(counts(its_safe))
            if size == 0 and its_odd == 0:
                return waiting, 0
            _write_key(s, depth + 1 + (left & 1), its_claimed, its_safe, its_odd)
            prefetch(s, table, depth + 1 + (left & 1))
            rank = s.weight[at(waiting)] - (32 * size + 512 * _open_triangles(its_safe) // max(size, 1) << 18)
        if last >= 0:
            value = look_up(s, table, depth + 2 - (left & 1), integer(0))
            if value == LOST:
                return last, 0
            s.moves[depth, options] = last_rank
            options += value == OPEN
    return -1, options


@helper
def _order(s: State, claimed: Lanes, safe: Lanes, odd: int, label: Lanes) -> int:
    """Rank the moves as shared.py does, one of each kind. Return their number."""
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
            s.moves[_SCRATCH, at(moves)] = s.weight[at(edge)] = rank
            moves += 1
    s.moves[_SCRATCH, moves], s.weight[SPARE] = 1 << 60 | SPARE, -1 << 60 | SPARE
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
    contested = safe & _joined(claimed | safe, claimed | safe)
    spare = total(counts(safe ^ contested)) >> 1
    return claimed & _joined(contested, contested), contested, odd ^ spare & 1


@helper
def _write_key(s: State, depth: int, claimed: Lanes, safe: Lanes, odd: int) -> Lanes:
    """Return labels by colour. The key has safe edges on one side of its diagonal, claimed ones on the other."""
    colour = counts(claimed) * 37 + counts(safe) * 1031
    if_claimed, if_safe = _scrambled(colour * 0x79B1), _scrambled(colour * 0x4A6B)
    for vertex in range(WIDTH):
        colour = colour + (_among(claimed[vertex]) & if_claimed[vertex]) + (_among(safe[vertex]) & if_safe[vertex])
    colour = (colour | (safe == 0)) & 0x7FFF  # so the lanes beyond the board keep their numbers
    later = numbers() & 0
    for vertex in range(WIDTH):
        later = later | (colour + (numbers() < vertex) < colour[vertex]) & 1 << vertex
    label = counts(later) ^ WIDTH - 1
    bit = ((numbers() & 0) + 1) << label
    both = safe & later | claimed & (later ^ -1) | _own_bits() & -odd
    store(s.key[depth], _joined(_joined(both, bit), bit))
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
        corners = corners + counts(_among(safe[vertex]) & safe & safe[vertex])
    return total(corners)


@helper
def _joined(sets: Lanes, values: Lanes) -> Lanes:
    """Return for each vertex the union of the values whose sets hold it."""
    union = numbers() & 0
    for lane in range(WIDTH):
        union = union | _among(sets[lane]) & values[lane]
    return union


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
