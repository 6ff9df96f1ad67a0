"""Python and compiled code see the same record, and the table keeps what it is given."""

from __future__ import annotations

from ramseycheck.solving.compiled.compiler import entry
from ramseycheck.solving.compiled.records import Array, field
from ramseycheck.solving.compiled.table import KeyedRow, Table, look_up, row_of


class Row(KeyedRow):
    value: int = field("i2")


class Small(Table[Row]):
    bucket: Array[int] = field("i4", 2)
    rows: Array[Row] = field(Row, 5)


@entry
def add(table: Small, key: int, amount: int) -> int:
    row_of(table, key).value += amount
    return look_up(table, key).value


def test_keys_that_share_a_bucket_keep_their_own_rows_which_begin_as_the_blank_one():
    table = Small()
    table.rows[0].value = 100
    assert [add(table, key, amount) for key, amount in [(2, 1), (-4, 2), (2, 10)]] == [101, 102, 111]
    assert (table.used, table.rows[2].key, table.rows[2].value) == (2, -4, 102)


def test_a_full_table_forgets_new_keys_and_keeps_the_old():
    table = Small()
    assert [add(table, key, key) for key in range(1, 7)] == [1, 2, 3, 0, 0, 0]
    assert [add(table, key, 0) for key in range(1, 4)] == [1, 2, 3]
