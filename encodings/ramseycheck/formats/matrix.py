"""Adjacency matrices, with or without names along the top and the side."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import combinations

from ramseycheck.formats.headings import MAX_HEADINGS, NUMBER
from ramseycheck.formats.listing import AS_EDGES, Listing, Reader, Row
from ramseycheck.formats.rows import Table
from ramseycheck.formats.source import Source, shown
from ramseycheck.kernel.game.hypergraph import MAX_VERTICES

_TRUTH = {"": "0", ".": "0", "false": "0", "true": "1"}
_INCIDENCE = "an incidence matrix is not read, so list its edges"


def as_matrix(source: Source, table: Table) -> Reader | None:
    """Accepts rows with three zeros and ones, which make no edge, and any symmetric square with a zero diagonal."""
    rows = [Row(_entries(row), row.line) for row in table.rows if row.words]
    sample, size = [row.cells for row in rows[-MAX_VERTICES:]], len(rows)
    zeros = sum(sum(_value(cell) in (0, 1) for cell in cells[: MAX_VERTICES + 1] if cell) >= 3 for cells in sample)
    blanks = sum(3 < len(cells) <= size + 1 and set(cells[1:]) <= {"", "1"} for cells in sample)
    square = size > 2 and all(len(row.cells) == size and _value(row.cells[i]) == 0 for i, row in enumerate(rows))
    square = square and all(rows[i].cells[j] == rows[j].cells[i] for i, j in combinations(range(size), 2))
    fits = table.layout not in ("dashes", "lists") and (square or 2 * max(zeros, blanks) >= max(3, len(sample)))
    return partial(_read_matrix, rows) if rows and (source.read_as or fits) else None


def _entries(row: Row) -> tuple[str, ...]:
    """Return the row's cells. A row such as 0110 is cut into its digits."""
    return tuple(row.words[0]) if len(row.words) == 1 and re.fullmatch("[01]+", row.words[0]) else row.cells


def _value(cell: str) -> float | None:
    cell = _TRUTH.get(cell.lower(), cell).replace(",", ".")
    return float(cell) if NUMBER.fullmatch(cell) else None


def _read_matrix(rows: list[Row], source: Source) -> Listing:
    # Empty cells go, unless they are how this matrix writes 0.
    if any(_value(cell) == 0 for row in rows[-2:] for cell in row.words[1:]):
        rows = [Row(row.words, row.line) for row in rows]
    if (width := len(rows[-1].cells)) > 2 * MAX_VERTICES:
        raise source.error(f"a target may have at most {MAX_VERTICES} vertices, and this matrix has {width} columns")
    bare = len(rows) == width == len(rows[0].cells) and rows[0].cells[0] == "0"
    top = next((i for i, row in enumerate(rows[:MAX_HEADINGS]) if bare or _is_data(row)), 0)
    above, body = rows[:top], rows[top:]
    for row in body:
        if len(row.cells) != width:
            raise source.error(f"this row of the matrix has {len(row.cells)} cells, and the last has {width}", row.line)
    header = above.pop() if above and len(above[-1].words) in (width - 1, width) else None
    for row in above:
        source.note(f"line {row.line}, {row}, is taken for a heading")
    names, columns = _names(source, header, body, bare)
    if len(names) != len(columns):
        message = f"an adjacency matrix is square, and this has {len(body)} rows of {len(columns)} entries"
        raise source.error(f"{message}; {_INCIDENCE}", None, f"if the rows are edges, {AS_EDGES} or --read-as weighted")
    if len(set(names)) < len(names):
        raise source.error("two rows of the matrix have the same name")
    square = [Row(tuple(row.cells[i] for i in columns), row.line) for row in body]
    return Listing("an adjacency matrix", _edges(source, names, square), names)


def _is_data(row: Row) -> bool:
    """Whether it has the matrix's entries, and not a title or the numbers of its columns."""
    values = [_value(cell) for cell in row.cells[1:]]
    numbering = len(set(values)) == len(values) > 1 and not set(values) <= {0, 1, None}
    return 2 * values.count(None) < len(values) and not numbering and len(row.words) > 1


def _names(source: Source, header: Row | None, body: Sequence[Row], bare: bool) -> tuple[list[str], Sequence[int]]:
    """The vertices, and the column of each. With names on both the top and a side, their orders may differ."""
    width = len(body[0].cells)
    sides = [i for i in (0, width - 1) if any(_value(row.cells[i]) not in (0, 1) for row in body[-2:])]
    if bare or not sides:
        across = list(header.words) if header else []
        return across if len(across) == len(body) else [str(i + 1) for i in range(len(body))], range(width)
    names, others = [row.cells[sides[0]] for row in body], [i for i in range(width) if i != sides[0]]
    if header is None:
        return names, others
    titles = [header.cells[i] for i in others] if len(header.cells) == width else list(header.words)
    fold = str if set(names) <= set(titles) else str.casefold
    column = dict(zip(map(fold, titles), others, strict=False))
    if all(fold(name) in column for name in names):
        for title, i in zip(titles, others, strict=False):
            if fold(title) not in map(fold, names):
                if all(_value(row.cells[i]) in (0, 1) for row in body):
                    raise source.error(f"the matrix has a column for {shown(title)}, but no row", header.line)
                source.note(f"the column {shown(title)} is ignored")
        return names, [column[fold(name)] for name in names]
    if not any(all(map(NUMBER.fullmatch, each)) for each in (names, titles)):
        raise source.error("the matrix's rows and columns have different names", header.line)
    return names if all(map(NUMBER.fullmatch, titles)) or len(titles) != len(names) else titles, others


def _edges(source: Source, names: Sequence[str], body: Sequence[Row]) -> list[Row]:
    for cell, line in ((cell, row.line) for row in body for cell in row.cells if _value(cell) not in (0, 1)):
        raise source.error(f"the matrix holds {shown(cell)}, not 0 or 1", line, f"if the rows are edges, {AS_EDGES}")
    ones = {(i, j): row.line for i, row in enumerate(body) for j, cell in enumerate(row.cells) if _value(cell)}
    # One half of a matrix is enough. Any other asymmetry may mean an incidence matrix, or a slip.
    half = len({i < j for i, j in ones}) == 1
    for (i, j), line in ones.items():
        if i == j:
            raise source.error(f"the 1 on the diagonal, at {shown(names[i])}, is a loop; {_INCIDENCE}", line)
        if not half and (j, i) not in ones:
            ends = f"{shown(names[i])} and {shown(names[j])}"
            raise source.error(f"the matrix is not symmetric: see {ends}; {_INCIDENCE}", line)
    return [Row((names[i], names[j]), line) for (i, j), line in ones.items() if half or i < j]
