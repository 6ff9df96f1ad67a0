"""Edge lists: a row of vertices for each edge, perhaps among other columns."""

from __future__ import annotations

import re
from collections.abc import Sequence
from decimal import Decimal

from ramseycheck.formats.headings import (
    ENDS,
    NUMBER,
    OTHER_COLUMN,
    VERTEX_COLUMN,
    query_odd_rows,
    split_headings,
    without_counts,
)
from ramseycheck.formats.listing import Listing, Row, some
from ramseycheck.formats.rows import Table
from ramseycheck.formats.source import CELL_ERROR, Source, shown

_MISSING = re.compile(rf"NaN|nan|NA|[Nn]/[Aa]|None|null|NULL|{CELL_ERROR}")
_INCIDENCES = [order for noun in ("node", "vertex") for order in (["edge", noun], [noun, "edge"])]


def read_edge_list(source: Source, table: Table, read_as: str | None = None) -> Listing:
    """Unless told how to read the rows, refuse those that can be read in two ways, or note the reading."""
    rows, settled = table.rows, table.layout in ("sets", "dashes")
    if table.layout == "rows":
        rows, settled = _below_headings(source, rows, read_as)
    if not settled and (read_as == "weighted" or (read_as is None and _ends_in_weights(rows, source))):
        rows = [Row(row.cells[:-1], row.line) for row in rows]
    if len(rows) == 1 and source.name:
        source.notes.append(f"the only row, {rows[0]}, is read as one edge")
    if read_as is None and table.layout == "rows":
        query_odd_rows(rows, source)
    _query_names(rows, source, sure=read_as == "edges" or table.layout == "dashes")
    return Listing("an edge list", _whole_numbers(rows, source))


def _below_headings(source: Source, rows: list[Row], read_as: str | None) -> tuple[list[Row], bool]:
    """The rows of edges, and whether a header has settled which cells are vertices."""
    sure = read_as == "edges"
    header, rows = split_headings(rows if sure else without_counts(rows, source), source, sure)
    if header and not sure:
        rows = without_counts(rows, source)
    if header and (titles := [word.lower() for word in header.words]) in _INCIDENCES:
        return _by_edge(source, rows, titles.index("edge")), True
    if header and (columns := _vertex_columns(header, rows, source)):
        return [Row(tuple(row.cells[i] if i < len(row.cells) else "" for i in columns), row.line) for row in rows], True
    return [Row(row.words, row.line) for row in rows], False


def _by_edge(source: Source, rows: Sequence[Row], column: int) -> list[Row]:
    """From a table in which each row puts one vertex in one edge."""
    edges: dict[str, list[Row]] = {}
    for row in rows:
        if len(row.words) != 2:
            raise source.error(f"the row {row} must give one edge and one vertex, as the header says", row.line)
        edges.setdefault(row.words[column], []).append(row)
    return [Row(tuple(row.words[1 - column] for row in each), each[0].line) for each in edges.values()]


def _vertex_columns(header: Row, rows: Sequence[Row], source: Source) -> list[int] | None:
    """The columns that hold vertices, if the header settles that."""
    titles, width = [cell.lower() for cell in header.cells], max(len(row.words) for row in rows)
    if len(titles) < 2:
        return None
    if len(titles) == width - 1 and [row.cells[0] for row in rows] == [str(i + 1) for i in range(len(rows))]:
        titles.insert(0, "")  # R numbers its rows, and gives that column no title
    titles += [""] * (max(len(row.cells) for row in rows) - len(titles))
    used = sorted({i for row in rows for i, cell in enumerate(row.cells) if cell})
    columns = [i for i in used if not OTHER_COLUMN.fullmatch(titles[i])]
    named = [i for i in columns if VERTEX_COLUMN.fullmatch(titles[i])]
    if tuple(titles[i] for i in named) in ENDS:
        columns = named
    # Words that do not stand above the columns are a title; and the w of "u v w" may be a weight.
    if len(header.words) > width and not named:
        return None
    if len(columns) < 2 or (columns == used and columns != named):
        return None
    for i in used:
        if i > columns[0] and not titles[i]:
            row = next(row for row in rows if any(row.cells[i : i + 1]))
            raise source.error(f"the row {row} has more cells than the header, {header}", row.line)
    if ignored := [titles[i] or "the row numbers" for i in used if i not in columns]:
        source.notes.append(f"these columns are ignored: {some(ignored)}")
    return columns


def _ends_in_weights(rows: Sequence[Row], source: Source) -> bool:
    """Whether each row is an edge and then its weight, as "1 2 3" may be."""
    if not rows or len({len(row.cells) for row in rows}) > 1 or len(rows[0].cells) < 3:
        return False
    last, names = [row.cells[-1] for row in rows], {name for row in rows for name in row.cells[:-1]}
    if set(last) == {"None"}:  # Sage's empty label
        return True
    weights = [cell.replace(",", ".") for cell in last]
    if not all(map(NUMBER.fullmatch, weights)):
        return False
    fractions = not all(map(str.isdigit, last)) and (
        all(map(str.isdigit, names)) or not any(map(NUMBER.fullmatch, names))
    )
    repeating = next((row for row in rows if row.cells[-1] in row.cells[:-1]), None)
    if fractions or (repeating and set(last) == {"1"}):
        source.notes.append("the last column is taken for weights, and ignored")
        for row, weight in zip(rows, weights, strict=True):
            if not Decimal(weight):
                raise source.error(f"{row} has weight 0; delete it, or keep it with --read-as weighted", row.line)
        return True
    size, both = len(rows[0].cells), "use --read-as edges for the one, or --read-as weighted for the other"
    if len({row.cells[:-1] for row in rows}) < len(set(rows := [Row(row.cells) for row in rows])):
        return False  # an edge has only one weight
    if repeating:
        message = f"the edge {repeating} repeats a vertex; if the last column holds weights, use --read-as weighted"
        raise source.error(message, repeating.line)
    if not any(map(NUMBER.fullmatch, names)):
        raise source.error(f"{rows[0]} may be an edge of {size} vertices, or of {size - 1} with a weight; {both}")
    source.notes.append(
        f"each row is read as an edge of {size} vertices; if it ends in a weight, use --read-as weighted"
    )
    return False


def _query_names(rows: Sequence[Row], source: Source, sure: bool) -> None:
    """Punctuation in a name is often a separator or a comment that was not understood."""
    for row in rows:
        for name in row.cells:
            if not sure and _MISSING.fullmatch(name):
                raise source.error(
                    f"{shown(name)} marks a missing value; if it is a name, use --read-as edges", row.line
                )
            if name and name.isascii() and not re.search(r"[\w*]", name):
                raise source.error(f"{shown(name)} is neither a vertex's name nor a separator", row.line)
            if name.count('"') % 2 or sum(map(name.count, "([{")) != sum(map(name.count, ")]}")):
                raise source.error(f"a bracket or quote in {shown(name)} is not matched", row.line)
    names = list(dict.fromkeys(name for row in rows for name in row.cells))
    if not sure and len(words := [name for name in names if not NUMBER.fullmatch(name)]) == 1 < len(names) - 2:
        source.notes += [f"{shown(word)} is read as a vertex" for word in words if len(word) > 1]
    if not sure and (odd := [name for name in names if re.search(r"[#%,;:|]|\S-|\d \d|\.$", name)]):
        source.notes.append(f"each of these is read as one vertex: {some(odd)}")
    spellings: dict[str, str] = {}
    for name in names:
        if (other := spellings.setdefault(name.lstrip("0") if name.isdigit() else name, name)) != name:
            source.notes.append(f"{shown(other)} and {shown(name)} are read as different vertices")


def _whole_numbers(rows: list[Row], source: Source) -> list[Row]:
    """numpy and spreadsheets write the vertex 1 as 1.0, or as 1.000e+00."""
    names = {name for row in rows for name in row.cells}
    if not all(map(NUMBER.fullmatch, names)):
        return rows
    values = {name: Decimal(name) for name in names if re.search("[.]|[eE][-+]", name)}
    if not values or any(value != int(value) for value in values.values()):
        return rows
    source.notes.append("numbers such as 1.0 are read as whole numbers")
    whole = {name: str(int(value)) for name, value in values.items()}
    return [Row(tuple(whole.get(name, name) for name in row.cells), row.line) for row in rows]
