"""The table of solved positions. It doubles within the memory set aside, and then forgets its cheapest entries.

A row is a key and one word more: the work that it took, and the range in which the least number of moves
that the attacker needs is known to lie. That word is 0 in an empty row.
"""

from typing import Annotated

import numba

from ramseycheck.solving.compiled.compiler import helper
from ramseycheck.solving.compiled.records import Array, Grid
from ramseycheck.solving.finite.compiled.state import State, at

Table = Annotated[Grid[int], numba.int64[:, ::1]]

BUCKET = 4
LOST, WON, OPEN = 0, 1, 2
_NEVER = 1023


@helper
def look_up(s: State, table: Table, depth: int, moves: int) -> int:
    """Whether the attacker wins this depth's position within so many moves: WON, LOST or OPEN."""
    key = s.key[depth]
    first = bucket(s, key)
    for row in range(first, first + BUCKET):
        known = table[at(row), at(s.key_words)]
        if known and matches(s, table[at(row)], key):
            if moves >= known & _NEVER:
                return WON
            return LOST if moves < known >> 10 & _NEVER else OPEN
    return OPEN


@helper
def record(s: State, table: Table, depth: int, moves: int, won: bool, work: int) -> None:
    make_room(s, table)
    key, last = s.key[depth], s.key_words
    first = chosen = bucket(s, key)
    at_least, at_most = 0, _NEVER
    for row in range(first, first + BUCKET):
        known = table[row, last]
        if known and matches(s, table[row], key):
            chosen, at_least, at_most = row, known >> 10 & _NEVER, known & _NEVER
            work += known >> 20
            break
        if known < table[chosen, last]:
            chosen = row
    if won:
        at_most = min(at_most, moves)
    else:
        at_least = max(at_least, moves + 1)
    s.stored += table[chosen, last] == 0
    for word in range(last):
        table[chosen, word] = key[word]
    table[chosen, last] = (min(work + 1, 1 << 40) << 10 | at_least) << 10 | at_most


@helper
def bucket(s: State, key: Array[int]) -> int:
    """Return the first row of the key's bucket."""
    mixed = 0
    for word in range(s.key_words):
        mixed = (mixed ^ key[at(word)]) * 0x2545F4914F6CDD1D
        mixed = (mixed ^ (mixed >> 32 & 0xFFFFFFFF)) * 0x5851F42D4C957F2D
    return BUCKET * (mixed >> 28 & s.buckets - 1)


@helper
def matches(s: State, row: Array[int], key: Array[int]) -> bool:
    word = 0
    while word < s.key_words and row[at(word)] == key[at(word)]:
        word += 1
    return word == s.key_words


@helper
def make_room(s: State, table: Table) -> None:
    """Double the table, if it is half full and can grow. Each row stays, or moves to the same place in the new half."""
    rows = BUCKET * s.buckets
    if 2 * s.stored <= rows or 2 * rows > len(table):
        return
    s.buckets *= 2
    for row in range(rows):
        if table[row, s.key_words] and bucket(s, table[row]) >= rows:
            for word in range(s.key_words + 1):
                table[row + rows, word] = table[row, word]
            table[row, s.key_words] = 0
