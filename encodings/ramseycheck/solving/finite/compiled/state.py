"""The one record in which a search works, and the lists of copies and moves that it keeps there.

The record has room for the largest board. AnswerCache is only taken up as it is used.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from ramseycheck.kernel.game.hypergraph import MAX_UNIFORMITY, MAX_VERTICES
from ramseycheck.kernel.solved.finite.numbering import MAX_BOARD_EDGES, MAX_COPIES, MAX_COPY_EDGES
from ramseycheck.solving.compiled.compiler import helper
from ramseycheck.solving.finite.board import MAX_SYMMETRIES

FiniteState: TypeAlias = Any

FREE, ATTACKER, DEFENDER = 0, 1, 2
NO_EDGE = MAX_BOARD_EDGES  # the "last move" at the root; it lies in no copy

# An item of a list of copies is the copy's number, and in the low bits how many edges it lacks.
LACK_BITS = 9
LACK = (1 << LACK_BITS) - 1
LIST_ROOM = 48_000_000

_EDGES = MAX_BOARD_EDGES + 1
_DEPTHS = MAX_BOARD_EDGES + 4

LAYOUT = np.dtype(
    [
        # The board.
        ("size", np.int64),
        ("uniformity", np.int64),
        ("edges", np.int64),
        ("copies", np.int64),
        ("copy_size", np.int64),
        ("ends", np.uint8, (_EDGES, MAX_UNIFORMITY)),
        ("span", np.int64, _EDGES),  # an edge's vertices, as bits
        ("binomial", np.int64, (MAX_VERTICES, MAX_UNIFORMITY + 1)),
        ("pair", np.uint16, (MAX_VERTICES, MAX_VERTICES)),  # a graph's edge, by its ends
        # Its symmetries; see labelling.py.
        ("complete", np.int64),
        ("has_twins", np.int64),
        ("symmetries", np.int64),
        ("class_range", np.int64, (MAX_VERTICES, 2)),  # where the vertex's class begins and ends
        ("first_colour", np.uint32, MAX_VERTICES),  # the same for vertices that a symmetry exchanges
        # The position: who owns each edge, and the edges that are not FREE.
        ("owner", np.uint8, _EDGES),
        ("listed", np.uint16, _EDGES),
        # The table.
        ("key_words", np.int64),
        ("buckets", np.int64),
        ("stored", np.int64),
        ("visited", np.int64),
        # Scratch space.
        ("colour", np.uint32, MAX_VERTICES),
        ("next_colour", np.uint32, MAX_VERTICES),
        ("label", np.uint8, MAX_VERTICES),
        ("labelled", np.uint8, MAX_VERTICES),
        ("earlier_twins", np.int64, MAX_VERTICES),
        ("degree", np.int64, MAX_VERTICES),
        ("weight", np.int64, _EDGES),
        ("danger", np.int64, _EDGES),
        ("marked", np.uint32, MAX_SYMMETRIES),
        # One row for each symmetry, and a random mark for each owner and the image of each edge.
        ("symmetry", np.uint8, (MAX_SYMMETRIES, MAX_VERTICES)),
        ("mark", np.uint32, (3, _EDGES, MAX_SYMMETRIES)),
        # One row for each depth.
        ("bounds", np.int64, (_DEPTHS, 3)),  # the attacker's list of copies, then the defender's
        ("key", np.int64, (_DEPTHS, _EDGES // 32 + 1)),
        ("moves", np.int64, (_DEPTHS, _EDGES)),
        ("safe", np.int64, (_DEPTHS, _EDGES // 64 + 1)),  # edges as bits, in shared avoidance
        # The copies: the edges of each in turn, the same as bits, and the lists of all depths.
        ("members", np.uint16, MAX_COPY_EDGES),
        ("bits", np.int64, (_EDGES // 64 + 1, MAX_COPIES)),
        ("lists", np.uint32, LIST_ROOM),
    ],
    align=True,
)


@helper
def at(index: int) -> Any:
    """An index that is not negative. Saying so spares the inner loops numba's test for that."""
    return np.uint64(index)


@helper
def member(s: FiniteState, item: int, i: int) -> int:
    """The i-th edge of a listed copy."""
    edge: int = s.members[at((item >> LACK_BITS) * s.copy_size + i)]
    return edge


@helper
def holds(s: FiniteState, item: int, edge: int) -> int:
    """1 if a listed copy holds the edge, else 0."""
    bit: int = s.bits[at(edge >> 6), at(item >> LACK_BITS)] >> (edge & 63) & 1
    return bit


@helper
def list_copies(s: FiniteState, player: int, end: int) -> int:
    """List, from `end` on, the copies in which nobody else owns an edge. Returns where the list ends."""
    for copy in range(s.copies):
        item = copy << LACK_BITS
        others = 0
        for i in range(s.copy_size):
            owner = s.owner[member(s, item, i)]
            item += owner == FREE
            others += (owner != FREE) & (owner != player)
        s.lists[at(end)] = item
        end += others == 0
    return end


@helper
def list_position(s: FiniteState) -> int:
    """List the edges that are not FREE, and return their number."""
    count = 0
    for edge in range(s.edges):
        s.listed[count] = edge
        count += s.owner[edge] != FREE
    return count


@helper
def begin_lists(s: FiniteState, depth: int) -> int:
    """Where this depth's lists begin. They are no longer than those of the depth before."""
    start: int = s.bounds[depth - 1, 2]
    if 2 * start - s.bounds[depth - 1, 0] >= LIST_ROOM:
        raise MemoryError
    s.bounds[depth, 0] = start
    return start


@helper
def add_weight(s: FiniteState, weights: Any, item: int, weight: int) -> None:
    for i in range(s.copy_size):
        weights[member(s, item, i)] += weight


@helper
def take_best(s: FiniteState, depth: int, count: int) -> int:
    """Remove the best of this depth's `count` moves, and return its edge."""
    moves = s.moves[depth]
    best, score = 0, moves[0]
    for i in range(1, count):
        if moves[at(i)] > score:
            best, score = i, moves[at(i)]
    moves[best] = moves[count - 1]
    edge: int = score & 511
    return edge
