"""The table of positions of the searches on infinite boards. Rows never move, so a row's number names its position.

A key is a hash. Two positions that shared one would spoil a certificate, and the checker would reject it.
"""

from typing import Generic, TypeVar

from ramseycheck.solving.compiled.compiler import helper, integer
from ramseycheck.solving.compiled.records import Array, Record, field


class KeyedRow(Record):
    key: int
    next: int = field("i4")  # the row before it in its bucket


R = TypeVar("R", bound=KeyedRow)


class Table(Record, Generic[R]):
    """Rows that are found by their keys. Row 0 is the blank one, of which each new row is a copy."""

    used: int
    bucket: Array[int]  # the latest row in each; their number is a power of 2
    rows: Array[R]


@helper
def row_number(table: Table[R], key: int) -> int:
    """Return the number of the key's row, or 0 if it has none."""
    number = integer(table.bucket[key & len(table.bucket) - 1])
    while number and table.rows[number].key != key:
        number = integer(table.rows[number].next)
    return number


@helper
def look_up(table: Table[R], key: int) -> R:
    """Return the key's row, or the blank one, for reading."""
    return table.rows[row_number(table, key)]


@helper
def row_of(table: Table[R], key: int) -> R:
    """Return the key's row, which is added if it is new.

    A full table lends its last row to every new position; the searches stop before that matters.
    """
    number = row_number(table, key)
    if not number:
        number, bucket = table.used + 1, key & len(table.bucket) - 1
        table.rows[number] = table.rows[0]
        if number < len(table.rows) - 1:
            table.rows[number].key, table.rows[number].next = key, table.bucket[bucket]
            table.used = table.bucket[bucket] = number
    return table.rows[number]
