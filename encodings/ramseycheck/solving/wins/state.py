"""The one record that all compiled code works on, and the decorator that compiles it.

A vertex is a bit and an edge is a mask of vertices. A *stem* is an edge less one vertex. Compiled
functions allocate nothing: they leave their longer results in the record.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np

from ramseycheck.kernel.game.hypergraph import MAX_UNIFORMITY
from ramseycheck.solving.compiled.compiler import entry, integer
from ramseycheck.solving.compiled.network import network_fields, ranking_fields
from ramseycheck.solving.wins.limits import MAX_PLIES, MAX_REMEMBERED, MAX_TARGET_EDGES, MAX_TARGET_VERTICES, VERTICES

InfiniteState: TypeAlias = Any
Function = TypeVar("Function", bound=Callable[..., Any])

P1, P2 = map(integer, range(2))
SEVERAL = -1
"""In place of a winning edge: there are too many to block."""
NEVER = 200
"""In place of the budget that a position needs: none will do."""
HOLDS, PROVED, PAUSED, OPEN = map(integer, range(-1, -5, -1))
"""Likewise: P1 beats the guide's replies; she beats all; the slice of work is over; the replies must be searched."""

SLOTS = 1 << 12
MAX_PATTERNS = 3 * 2**MAX_TARGET_EDGES  # each set of edges, as a sprint too; those of the trunk; and the rooted
MAX_FOUND = 1 << 13
MAX_LISTED = 1 << 11
MAX_LINE = 8
MAX_FORCING = 128
MAX_RECALLED = 8
MAX_QUIET_MOVES, MAX_THREATS = 12, 4
FAILURES = 1 << 18
BUCKETS = 1 << 22
ROWS = MAX_REMEMBERED + (1 << 10)

CONTEXT, FEATURES, INPUTS = 10, 14, 768

_RANKING = np.dtype(ranking_fields(MAX_LISTED, CONTEXT, FEATURES), align=True)
_OPTION = np.dtype([(name, "i8") for name in ("move", "threat", "key", "cost", "need")], align=True)
_ROW = np.dtype(
    [
        ("key", "i8"),
        ("move", "i8"),  # the last that succeeded, under the labelling that goes with the key
        ("next", "i4"),  # the row before it in its bucket
        ("need", "i2"),  # every lower budget has failed; or HOLDS, or PROVED
        ("price", "i2"),  # with P1 to move, the cost of `move`; with P2 to move, the budget that held
    ],
    align=True,
)

_FIELDS: list[tuple[Any, ...]] = [
    ("work", "i8"),
    # The game.
    ("uniformity", "i8"),
    ("target_vertices", "i8"),
    ("target_edges", "i8"),
    ("trunk_edges", "i8"),  # 0 if moves are ranked by the whole target
    ("builders", "i8"),  # 2 in the strong game, 1 in Maker-Breaker
    ("most_edges", "i8"),  # P1 must have won when she owns so many
    ("most_vertices", "i8"),
    ("boards", "i8"),  # vertex v lies on board v mod this
    ("board_of", "i8", VERTICES),  # all the vertices of a vertex's board
    # The position; see board.py.
    ("ply", "i8"),
    ("known", "i8"),  # on each board, the vertices up to the highest in use; the others are fresh
    ("hash", "i8"),
    ("owned", "i8", 2),
    ("edge", "i8", MAX_PLIES),
    ("owner", "i8", MAX_PLIES),
    ("known_before", "i8", MAX_PLIES),
    ("slots_of", "i2", (MAX_PLIES, MAX_UNIFORMITY)),
    ("degree", "i8", (2, VERTICES)),
    ("of_degree", "i8", (2, MAX_PLIES)),  # the vertices in which a player has at least this degree
    ("stem", "i8", SLOTS),
    ("link", "i8", (SLOTS, 2)),  # the vertices that extend a stem to one of a player's edges
    # See labelling.py.
    ("colour", "i8", VERTICES),
    ("next_colour", "i8", VERTICES),
    ("order", "i8", VERTICES),
    ("label", "i8", VERTICES),
    ("on_board", "i8", VERTICES),
    # See matching.py.
    ("image", "i8", MAX_TARGET_VERTICES),
    ("options", "i8", MAX_TARGET_VERTICES),
    ("found", "i8", (MAX_FOUND + 1, MAX_TARGET_EDGES)),
    # See forcing.py.
    ("steps_left", "i8"),
    ("cut_short", "i8"),
    ("line", "i8", MAX_LINE),
    ("forcing_move", "i8", (MAX_LINE, MAX_FORCING)),
    ("forced_block", "i8", (MAX_LINE, MAX_FORCING)),
    ("failed_hash", "i8", FAILURES),
    ("failed_length", "i1", FAILURES),
    ("recalled", "i8", MAX_PLIES),
    ("recalled_line", "i8", (MAX_PLIES, MAX_RECALLED, MAX_LINE)),
    # See scoring.py.
    ("listed", "i8"),
    ("move", "i8", MAX_LISTED),
    ("gain", "f8", (MAX_LISTED, 2)),  # the weight of each player's copies that lack the move
    ("nearest", "i1", (MAX_LISTED, 2)),  # the fewest edges that one of them lacks, or 0
    ("role", "i1", MAX_LISTED),
    ("slot_of_move", "i8", MAX_LISTED),
    ("move_in_slot", "i2", SLOTS),
    # See features.py and ranking.py.
    ("neighbours", "i8", (2, VERTICES)),
    ("look", "i8", (2, VERTICES)),
    ("last_success", "i8", MAX_PLIES),
    ("rankings", _RANKING, MAX_PLIES),
    *network_fields(3, INPUTS),
    ("candidates", _OPTION, (MAX_PLIES, MAX_QUIET_MOVES + MAX_THREATS)),
    # See guide.py and table.py.
    ("positions", "i8"),
    ("pause_at", "i8"),
    ("paused_at_ply", "i8"),
    ("answer", "i8", 3),  # P1's move, the budget that goes with it, and the budget that it needed
    ("plan_length", "i8"),
    ("sprint_length", "i8"),
    ("sprint", "i8", MAX_TARGET_EDGES),
    ("used", "i8"),
    ("bucket", "i4", BUCKETS),
    ("rows", _ROW, ROWS),
    # The target's patterns; see patterns.py.
    ("group_start", "i8", 3 * MAX_TARGET_EDGES + 4),
    ("steps", "u1", MAX_PATTERNS),
    ("least_degree", "u1", (MAX_PATTERNS, MAX_TARGET_VERTICES)),
    ("beside", "i1", (MAX_PATTERNS, MAX_TARGET_VERTICES)),
    ("above", "i1", (MAX_PATTERNS, MAX_TARGET_VERTICES)),
    ("closed_before", "u1", (MAX_PATTERNS, MAX_TARGET_VERTICES + 1)),
    ("members", "u1", (MAX_PATTERNS, MAX_TARGET_EDGES, MAX_UNIFORMITY)),
    ("missing", "u1", (MAX_PATTERNS, MAX_TARGET_EDGES)),
]
_RECORD = np.dtype(_FIELDS, align=True)


class Record:
    """Python code uses `fields`. numba takes `data`, twenty times faster than it takes a numpy record."""

    _numba_type_ = numba.from_dtype(_RECORD)

    def __init__(self) -> None:
        memory = np.zeros(1, _RECORD)
        self.fields: Any = memory[0]
        self.data = memoryview(memory.view(np.uint8).data)
        self.set_boards(1)

    def set_boards(self, boards: int) -> None:
        self.fields["boards"] = boards
        self.fields["board_of"] = [sum(1 << v for v in range(u % boards, VERTICES, boards)) for u in range(VERTICES)]


def compiled(function: Function) -> Function:
    """An `entry` that takes the state and integers. One fixed signature spares a compilation for each literal."""
    kinds = {"InfiniteState": Record._numba_type_, "int": numba.int64, "None": numba.void}
    *arguments, result = (kinds[name] for name in function.__annotations__.values())
    dispatcher: Any = entry(function)
    dispatcher.compile(result(*arguments))
    dispatcher.disable_compile()
    return cast(Function, dispatcher)
