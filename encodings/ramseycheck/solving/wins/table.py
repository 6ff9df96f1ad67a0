"""What is known of each position, by its key. Row 0 stays blank."""

from __future__ import annotations

from typing import Any

from ramseycheck.solving.compiled.bits import members
from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.wins.state import BUCKETS, InfiniteState


@helper
def find_row(state: InfiniteState, key: int) -> int:
    row = integer(state.bucket[key >> 16 & BUCKETS - 1])
    while row and state.rows[row].key != key:
        row = integer(state.rows[row].next)
    return row


@helper
def row_of(state: InfiniteState, key: int) -> Any:
    """It is added if it is new."""
    row = find_row(state, key)
    if not row:
        row = state.used = state.used + 1
        state.rows[row].key, state.rows[row].next = key, state.bucket[key >> 16 & BUCKETS - 1]
        state.bucket[key >> 16 & BUCKETS - 1] = row
    return state.rows[row]


@helper
def relabelled(state: InfiniteState, edge: int, label: Any) -> int:
    """By `label` or `order`, just after `position_key`. On one board, fresh vertices keep their numbers."""
    image = edge & ~state.known if state.boards == 1 else 0
    for vertex in members(edge ^ image):
        image |= 1 << label[vertex]
    return image
