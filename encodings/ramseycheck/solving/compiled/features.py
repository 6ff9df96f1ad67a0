"""The features of a move that both searches on infinite boards tell their networks. Each search adds its own."""

from typing import cast

import numpy as np

from ramseycheck.solving.compiled.bits import count
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.network import Learner
from ramseycheck.solving.compiled.records import Array

MOVE_SIZES = (64, 64, 49, 49, 16, 16, 24, 24, 40, 40)
"""How many values each feature takes: those of `end_features`, and then those of `gain_features`."""


def first_rows(first: int, *sizes: int) -> Array[int]:
    """Return where the network's rows begin for features of these sizes, and where the last one's end."""
    return cast(Array[int], np.cumsum([first, *sizes]))


@helper
def choose_rows(rows: Array[int], starts: Array[int], values: tuple[int, ...]) -> None:
    """Fill `rows` with the row for each feature's value. A value out of range counts as the nearest one."""
    for which in range(len(values)):
        rows[which] = min(starts[which] + max(0, values[which]), starts[which + 1] - 1)


@helper
def degree_pair(own: int, other: int) -> int:
    """Return one value for a degree of each player's."""
    return 8 * min(own, 7) + min(other, 7)


@helper
def end_features(s: Learner, own: Array[int], other: Array[int], x: int, y: int) -> tuple[int, ...]:
    """Describe a move's two ends and their common neighbours. `own` and `other` hold each player's neighbours."""
    return (
        s.degrees[x],
        s.degrees[y],
        s.top_neighbours[x],
        s.top_neighbours[y],
        4 * min(count(own[x] & own[y]), 3) + min(count(other[x] & other[y]), 3),
        4 * min(count(own[x] & other[y]), 3) + min(count(other[x] & own[y]), 3),
    )


@helper
def gain_features(own: float, other: float, best_own: float, best_other: float, offset: float) -> tuple[int, ...]:
    """Describe a move's worth to each player's copies, beside the best move's and by itself. All are logarithms."""
    return (
        integer(3 * (best_own - own)),
        integer(3 * (best_other - other)),
        integer(2 * own + offset),
        integer(2 * other + offset),
    )
