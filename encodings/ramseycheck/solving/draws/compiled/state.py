"""The records in which the search works. Compiled code allocates nothing, and memory is taken up only as it is used.

A set of vertices is a mask. A position lists the vertices below its `size`, and the next two stand for fresh ones.
"""

from __future__ import annotations

from typing import Any, TypeAlias

import numpy as np

from ramseycheck.solving.compiled.compiler import integer
from ramseycheck.solving.compiled.network import network_fields, ranking_fields
from ramseycheck.solving.draws.limits import MOST_BOARDS, MOST_PAGES, MOST_REMEMBERED

State: TypeAlias = Any
Position: TypeAlias = Any
"""A position, with what the search knows of it."""
Ranking: TypeAlias = Any

HER, HIM = map(integer, range(2))
OPEN, GIVEN_UP, WIN, DISTRACTION, RACE = map(integer, range(5))
"""How a position ends a line. In the last three he is safe."""
HOLDS, SHORT, LOST, PAUSED = map(integer, range(4))
"""What a search finds: he holds the position; the budget is too short; no budget will do; the slice of work is over."""
EXACT, LOOSE_ROUNDS, LOOSE_RISK, LOOSE_DISTRACTION, LOOSE_PAIRING = map(integer, range(5))
"""The rule that is applied wrongly on purpose, to test the checker."""

NO_MOVE = integer(-1)
NEVER = 127
"""In place of a budget or a number of rounds."""

VERTICES = 32
MOST_LISTED = VERTICES - 6
MOVES = VERTICES * VERTICES // 2
PLIES = 96
DEPTHS = 2 * PLIES
ROWS = MOST_REMEMBERED + (1 << 20)
BUCKETS = 1 << 23

MOST_HALVES = 10
CONTEXT, FEATURES, INPUTS = 7, 11, 640

POSITION = np.dtype(
    [
        ("link", "i8", (2, VERTICES)),  # each player's neighbours; she is credited with both edges of each pair
        ("size", "i8"),
        ("turn", "i8"),
        ("boards", "i8"),
        ("on_board", "i8", MOST_BOARDS),
        ("hub", "i8"),
        ("paired", "i8"),
        ("risky", "i8"),
        # Relabelling keeps each vertex's name, and the line that led here is written in names.
        ("name", "i1", VERTICES),
        ("named", "i8"),
        ("line", "i2", PLIES),
        ("played", "i8"),
        # For each player, the fewest edges that a copy lacks, and a core. See frames.py.
        ("need", "i8", 2),
        ("core", "i8", 2),
        ("nearest_roots", "i8", 2),
        ("winning_move", "i8", 2),
        # See settling.py.
        ("ending", "i8"),
        ("detail", "i8"),  # the winning move, the roots of the distraction as a move, or the board of the race
        ("rounds", "i8"),
        ("key", "i8"),
        ("row", "i8"),
    ],
    align=True,
)

ROW = np.dtype(
    [
        ("key", "i8"),
        ("next", "i4"),  # the row before it in its bucket
        ("move", "i2"),  # the last one that succeeded
        ("first_try", "i2"),
        ("holds", "i1"),  # the least budget that held; in a race, rounds
        ("fails", "i1"),  # every budget below this has failed
        ("price", "i1"),  # of `move`
        ("proved", "i1"),
    ],
    align=True,
)

_RANKING = np.dtype(
    [
        *ranking_fields(MOVES, CONTEXT, FEATURES),
        ("builds", "f8", MOVES),
        ("spoils", "f8", MOVES),
        ("hardness", "i8", MOVES),
        ("keys", "i8", MOVES),
    ],
    align=True,
)

STATE = np.dtype(
    [
        # The target.
        ("pages", "i8"),
        ("main_edge", "i8"),
        ("pendants", "i8", 2),
        ("edges", "i8"),
        ("races", "i8"),  # whether the race rule holds for it
        ("risky_degree", "i8"),
        ("potential", "f8", (2, MOST_PAGES + 2, MOST_HALVES + 2)),
        ("loosened", "i8"),
        ("longest", "i8"),  # no line has more moves
        # What has been done and learnt.
        ("held", "i8"),  # how many of the players are shown to have no win
        ("budget", "i8"),
        ("positions", "i8"),
        ("guided", "i8"),
        ("proved", "i8"),
        ("pause_at", "i8"),
        *network_fields(2, INPUTS),
        ("used", "i8"),
        ("bucket", "i4", BUCKETS),
        ("rows", ROW, ROWS),
        # Room to work in.
        ("stack", POSITION, DEPTHS),
        ("rankings", _RANKING, DEPTHS),
        ("answers", POSITION, MOVES),
        ("colour", "i8", (2, VERTICES)),
        ("order", "i8", VERTICES),
        ("label", "i8", VERTICES),
        ("gain", "f8", (2, VERTICES, VERTICES)),
        ("look", "i8", (2, VERTICES)),
    ],
    align=True,
)
