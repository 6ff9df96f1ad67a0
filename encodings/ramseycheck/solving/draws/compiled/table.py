"""The table of positions. Rows are added in order and never move, so a row's number names its position.

A key is a hash. Two positions that shared one would spoil a certificate, and the checker would reject it.
"""

from __future__ import annotations

from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.draws.compiled.state import BUCKETS, NEVER, NO_MOVE, ROWS, State


@helper
def find_row(s: State, key: int) -> int:
    """Row 0, which is blank, if there is none."""
    number = integer(s.bucket[key & BUCKETS - 1])
    while number and s.rows[number].key != key:
        number = s.rows[number].next
    return number


@helper
def row_of(s: State, key: int) -> int:
    """A full table gives row 0, blank, to every new position; the search stops before that matters."""
    number = find_row(s, key)
    if not number:
        if s.used < ROWS - 1:
            number = s.used = s.used + 1
            s.rows[number].next = s.bucket[key & BUCKETS - 1]
            s.bucket[key & BUCKETS - 1] = number
        row = s.rows[number]
        row.key, row.move, row.first_try, row.holds, row.fails, row.proved = key, NO_MOVE, NO_MOVE, NEVER, 0, 0
    return number
