"""The table of triangles.py. Memory limits that search, so one row of 32 bytes has a position under both parities.

A key is 15 lanes, and the parity in a last one. In a row, that last lane has two bits for the value under each parity,
and above them the row's worth. A full table keeps the losses: with those, a win is found again in one step.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import void
from numba.core import cgutils
from numba.extending import intrinsic

from ramseycheck.solving.compiled.compiler import helper
from ramseycheck.solving.compiled.records import Array
from ramseycheck.solving.finite.compiled.state import State, at
from ramseycheck.solving.finite.compiled.table import BUCKET, LOST, OPEN, WON, Table, bucket, make_room, matches

KEY_WORDS = 3
"""The words that hold only key. The next one holds the last lane too."""

_VALUES, _WORTH = 48, 52  # where these begin in the last word
_MOST_WORTH = 2047


@helper
def set_parity(key: Array[int], odd: int) -> None:
    key[KEY_WORDS] = key[KEY_WORDS] & (1 << _VALUES) - 1 | odd << _VALUES


@helper
def look_up(s: State, table: Table, depth: int) -> int:
    """Whether the player to move wins this depth's position: WON, LOST or OPEN."""
    key = s.key[depth]
    first = bucket(s, key)
    for row in range(first, first + BUCKET):
        if _holds(s, table[at(row)], key):
            return table[at(row), KEY_WORDS] >> _VALUES + 2 * (key[KEY_WORDS] >> _VALUES) & 3 ^ OPEN
    return OPEN


@helper
def record(s: State, table: Table, depth: int, won: bool, work: int) -> None:
    make_room(s, table)
    key = s.key[depth]
    first, odd = bucket(s, key), key[KEY_WORDS] >> _VALUES
    chosen, last = first + s.visited % BUCKET, key[KEY_WORDS] ^ odd << _VALUES
    for row in range(first, first + BUCKET):
        if table[row, KEY_WORDS] and _holds(s, table[row], key):
            chosen, last = row, table[row, KEY_WORDS]
            break
        if table[row, KEY_WORDS] >> _WORTH < table[chosen, KEY_WORDS] >> _WORTH:
            chosen = row
    values, worth = (WON ^ OPEN) << 2 * odd, 1
    if not won:
        # At most one parity loses, since the spare move leads from one to the other.
        values, worth = (LOST ^ OPEN) << 2 * odd | (WON ^ OPEN) << 2 - 2 * odd, min(2 + work // 16, _MOST_WORTH)
    s.stored += table[chosen, KEY_WORDS] == 0
    for word in range(KEY_WORDS):
        table[chosen, word] = key[word]
    table[chosen, KEY_WORDS] = last | values << _VALUES | worth << _WORTH


@helper
def prefetch(s: State, table: Table, depth: int) -> None:
    """Have the processor fetch the rows that `look_up` will read."""
    first = bucket(s, s.key[depth])
    for row in range(first, first + BUCKET, 2):
        _fetch(table[at(row)])


@helper
def _holds(s: State, row: Array[int], key: Array[int]) -> bool:
    return matches(s, row, key) and (row[KEY_WORDS] ^ key[KEY_WORDS]) << 64 - _VALUES == 0


def _fetching(_context: Any, words: Any) -> Any:
    def emit(context: Any, builder: Any, _: Any, values: Any) -> None:
        address = builder.bitcast(context.make_array(words)(context, builder, values[0]).data, cgutils.voidptr_t)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[cgutils.int32_t] * 3])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        builder.call(function, [address, *map(cgutils.int32_t, (0, 3, 1))])  # to read, into every cache, as data

    return void(words), emit


_fetch = cast(Callable[[Array[int]], None], intrinsic(_fetching))
