"""Adjacency matrices, with or without names along the top and the side."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal
from itertools import combinations

from ramseycheck.formats.headings import MAX_HEADINGS, NUMBER
from ramseycheck.formats.listing import Listing, Row
from ramseycheck.formats.source import Source, shown
from ramseycheck.game.hypergraph import MAX_VERTICES

_TRUTH = {"": "0", ".": "0", "false": "0", "true": "1"}


def is_matrix(rows: Sequence[Row]) -> bool:
    """Three or more zeros and ones make no edge; and no list of edges is symmetric with a zero diagonal."""
    last = [_entries(row) for row in rows[-3:]]
    if len(last) < 3 or min(map(len, last)) < 3:
        return False
    if all(set(map(_value, cells)) <= {0, 1} for cells in last):
        return any(_value(cell) == 1 for cells in last for cell in cells) and not all(map(_is_pair, rows[-3:]))
    if min(map(len, last)) > 3 and all(set(map(_value, cells[1:])) <= {0, 1} for cells in last):
        return not any(map(_is_pair, rows[-3:])) or len(rows) >= len(last[0]) == len(rows[-len(last[0])].cells) > 4
    size = len(rows)
    return all(len(row.cells) == size and _value(row.cells[i]) == 0 for i, row in enumerate(rows)) and all(
        rows[i].cells[j] == rows[j].cells[i] for i, j in combinations(range(size), 2)
    )


def read_matrix(source: Source, rows: Sequence[Row]) -> Listing:
    """Vertices without names are numbered from 1."""
    if not rows:
        return Listing("an adjacency matrix", [])
    rows = _without_empty_columns([Row(_entries(row), row.line) for row in rows])
    width = len(rows[-1].cells)
    if width > MAX_VERTICES + 1:
        raise source.error(f"a target may have at most {MAX_VERTICES} vertices, and this matrix has {width} columns")
    side = [row.cells[0] for row in rows[-(width - 1) :]]
    labelled = len(set(side)) == width - 1 and not set(map(_value, side)) <= {0, 1}
    labelled = labelled and not (len(rows) >= width and _value(rows[-width].cells[0]) == 0 and rows[-width].cells[0])
    labelled = labelled or (len(rows) >= width and rows[-width].words == tuple(side) and len(set(side)) == width - 1)
    size = width - labelled
    top = next((i for i, row in enumerate(rows[:MAX_HEADINGS]) if _is_data(row, width, labelled, side)), 0)
    headings, body = rows[:top], rows[top:]
    if not labelled and len(body) == size + 1 and len(set(body[0].cells)) == size > 2:
        headings, body = rows[: top + 1], body[1:]
    for row in body:
        if len(row.cells) != width:
            raise source.error(f"this row of the matrix has {len(row.cells)} cells, and the last has {width}", row.line)
    if len(body) % size:
        raise source.error(
            f"an adjacency matrix is square, and this has {len(body)} rows of {size} entries; "
            "if the rows are edges, use --read-as edges or --read-as weighted"
        )
    body = source.choose([body[i : i + size] for i in range(0, len(body), size)])
    names = _names(source, list(headings), body, labelled)
    return Listing("an adjacency matrix", _edges(source, names, [Row(r.cells[labelled:], r.line) for r in body]), names)


def _entries(row: Row) -> tuple[str, ...]:
    """A row such as 0110 is cut into its digits."""
    return tuple(row.words[0]) if len(row.words) == 1 and re.fullmatch("[01]+", row.words[0]) else row.cells


def _is_pair(row: Row) -> bool:
    """An edge in a wider table."""
    return len(row.words) == 2 and row.words[0] != row.words[1]


def _value(cell: str) -> Decimal | None:
    cell = _TRUTH.get(cell.lower(), cell).replace(",", ".")
    return Decimal(cell) if NUMBER.fullmatch(cell) else None


def _without_empty_columns(rows: list[Row]) -> list[Row]:
    """Margins are dropped, unless an empty cell is how this matrix writes 0."""
    if not any(_value(cell) == 0 for cell in rows[-1].words[1:]):
        return rows
    return [Row(row.words, row.line) for row in rows]


def _is_data(row: Row, width: int, labelled: bool, side: Sequence[str]) -> bool:
    entries = row.cells[labelled:]
    if labelled and (list(entries) == side or not row.cells[0]):
        return False
    return len(row.cells) == width and None not in map(_value, entries)


def _names(source: Source, headings: list[Row], body: Sequence[Row], labelled: bool) -> list[str]:
    size = len(body)
    names = [row.cells[0] for row in body] if labelled else [str(i + 1) for i in range(size)]
    if (
        headings
        and len(across := list(headings[-1].words[-size:])) == size
        and len(headings[-1].words) <= size + labelled
    ):
        if labelled and across != names and set(across) == set(names):
            raise source.error("the matrix's columns are not in the order of its rows", headings[-1].line)
        if labelled and set(across).isdisjoint(names) and not any(map(NUMBER.fullmatch, names)):
            raise source.error("the matrix's rows and columns have different names", headings[-1].line)
        names = names if labelled and not all(map(str.isdigit, names)) else across
        headings.pop()
    source.notes += [f"line {row.line}, {row}, is taken for a heading" for row in headings]
    if len(set(names)) < size:
        raise source.error("two rows of the matrix have the same name")
    return names


def _edges(source: Source, names: Sequence[str], body: Sequence[Row]) -> list[Row]:
    ones: dict[tuple[int, int], int | None] = {}
    for i, row in enumerate(body):
        for j, cell in enumerate(row.cells):
            if _value(cell) not in (0, 1):
                message = f"the matrix holds {shown(cell)}, not 0 or 1; if the rows are edges, use --read-as edges"
                raise source.error(message, row.line)
            if _value(cell):
                ones[i, j] = row.line
    # One half of a matrix is enough. Any other asymmetry may mean an incidence matrix, or a slip.
    half = len({i < j for i, j in ones}) == 1
    for (i, j), line in ones.items():
        if i == j:
            raise source.error(f"the 1 on the diagonal, at {shown(names[i])}, is a loop", line)
        if not half and (j, i) not in ones:
            raise source.error(f"the matrix is not symmetric: see {shown(names[i])} and {shown(names[j])}", line)
    return [Row((names[i], names[j]), line) for (i, j), line in ones.items() if half or i < j]
