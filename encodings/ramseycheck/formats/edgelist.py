"""The readers that take each row or word for an edge, perhaps beside columns that hold no vertices."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import partial

from ramseycheck.formats import headings, slips
from ramseycheck.formats.columns import Columns, columns_under
from ramseycheck.formats.headings import NUMBER
from ramseycheck.formats.listing import AS_EDGES, Listing, Reader, Row
from ramseycheck.formats.rows import Table
from ramseycheck.formats.source import Source

# In v_1v_2, v1v2, ab and 12.
_VERTEX = re.compile(r"(?:\\[a-z]+|[^\W\d_])(?:_?[0-9]+|_[a-z]|[\u2080-\u2089]+)?'*|[0-9]")


def as_edges(source: Source, table: Table) -> Reader | None:
    """Accepts rows of one width, unless they end in what can only be weights."""
    columns = _columns(source.fork(), table)[0]
    fits = table.layout not in ("lists", "words") and columns.width and not columns.end_in_weights()
    return partial(read_edges, table) if source.read_as or table.layout == "dashes" or fits else None


def read_edges(table: Table, source: Source) -> Listing:
    columns, counts = _columns(source, table)
    rows, width = columns.rows, columns.width
    if not source.read_as and table.layout in ("rows", "tuples") and width > max(2, len(columns.ends)):
        if len(rows) > 1 and any(map(columns.may_be_labels, range(1, width - 1))):
            message = f"a middle column of {rows[0]} may be a label or a sign; if so, put a dash in its place"
            raise source.error(message, rows[0].line, f"if it holds vertices, {AS_EDGES}")
        if len({row.cells[:-1] for row in rows}) == len(rows) and not source.uniformity:
            advice = "if it ends in a weight or label, use --read-as weighted"
            source.note(f"each row is read as an edge of {width} vertices", advice)
    return _listing(table, rows, counts, source)


def as_weighted(source: Source, table: Table) -> Reader | None:
    """Accepts rows whose last columns may hold no vertices, by their titles or by their cells."""
    columns, counts = _columns(source, table)
    width = columns.width if source.read_as or table.layout in ("rows", "tuples") else 0
    labels = next((first for first in range(2, width) if columns.may_be_labels(*range(first, width))), None)
    repeating = width > 2 and any(row.cells[-1] in row.cells[:-1] for row in columns.rows)
    titled = 0 < len(columns.ends) < width
    if not (source.read_as or labels or repeating or titled or (width and columns.end_in_weights())):
        return None
    if not source.read_as:
        source.note("the last cells of each row are taken for weights or labels, and ignored")
        zero = next((row for row in columns.rows if re.fullmatch("-?0*[.,]?0+(?:e.*)?", row.cells[-1])), None)
        if zero and columns.end_in_weights():
            raise source.error(f"{zero} has weight 0; delete it", zero.line, "to keep it, use --read-as weighted")
    ends = [tuple(row.cells[i] for i in columns.ends) or row.cells[: labels or -1] for row in columns.rows]
    return partial(_listing, table, [Row(each, row.line) for each, row in zip(ends, columns.rows, strict=True)], counts)


def as_numbered(source: Source, table: Table) -> Reader | None:
    """Accepts rows whose first cells all differ, and either count the rows or are unlike the other cells."""
    columns, counts = _columns(source, table)
    rows = [Row(row.cells[1:], row.line) for row in columns.rows]
    if not source.read_as:
        if table.layout not in ("rows", "tuples") or columns.width < 3 or not 1 < len(rows) == len(columns.values(0)):
            return None
        apart = columns.values(0).isdisjoint(columns.values(*range(1, columns.width)))
        counting = apart and len({frozenset(row.cells) for row in rows}) > 2 and headings.counts_rows(columns.rows)
        if columns.ends or not (counting or columns.may_be_labels(0)):
            return None
    return partial(_listing, table, rows, counts)


def as_juxtaposed(source: Source, table: Table) -> Reader | None:
    """Accepts words that are each an edge, as papers write them, if they stand in a row and meet."""
    words = [Row((word.removesuffix("."),), row.line) for row in table.rows for word in row.words]
    edges = [Row(tuple(_VERTEX.findall(word.cells[0])), word.line) for word in words]
    sure = source.read_as or table.layout == "words"
    for word, edge in zip(words, edges, strict=True):
        if "".join(edge.cells) != word.cells[0] or not len(set(edge.cells)) == len(edges[0].cells) > 1:
            if sure:
                raise source.error(f"{word} is no edge such as ab, 12 or v_1v_2, or not of the first's size", word.line)
            return None
    names = [name for edge in edges for name in edge.cells]
    braced = table.layout == "rows" and source.text.lstrip("$\\ \n").startswith("{")
    one_to_a_line = source.several and len(words) > 2 * len(table.rows)
    in_a_row = table.layout != "dashes" and (braced or one_to_a_line or len(table.rows) in (1, len(words)))
    if sure or (in_a_row and len(set(names)) < len(names) and len(words) > 2 - braced):
        return lambda _: Listing("an edge list", edges)
    return None


def _columns(source: Source, table: Table) -> tuple[Columns, list[Row]]:
    """The rows below the headings, and any rows of counts."""
    if table.layout == "lists" and source.read_as == "edges":  # as in "e1: a b c"
        return Columns([Row(row.cells[1:], row.line) for row in table.rows]), []
    if table.layout != "rows" or not table.rows:
        return Columns(table.rows), []
    header, counts, rows = headings.split_headings(source, table.rows)
    return columns_under(source, header, rows), counts


def _listing(table: Table, rows: list[Row], counts: Sequence[Row], source: Source) -> Listing:
    sure = source.read_as == "edges" or table.layout == "dashes"
    if table.layout == "rows" and not (sure or counts) and headings.begins_with_counts(source, rows):
        counts, rows = rows[:1], rows[1:]
    rows = slips.with_hidden_rows(source, rows)
    order = max((headings.declared_order(source, row, rows) for row in counts), default=0)
    if table.layout == "rows" and not source.read_as and rows:
        slips.check_rows(source, rows)
    slips.check_names(source, rows, sure)
    return Listing("an edge list", _whole_numbers(source, rows), order=order)


def _whole_numbers(source: Source, rows: list[Row]) -> list[Row]:
    """Read 1.0 and 1.000e+00 as the vertex 1, which numpy and spreadsheets write so."""
    names = {name for row in rows for name in row.cells}
    if not all(map(NUMBER.fullmatch, names)):
        return rows
    values = {name: Decimal(name) for name in names if re.search("[.]|[eE][-+]", name)}
    if not values or any(value != int(value) for value in values.values()):
        return rows
    source.note("numbers such as 1.0 are read as whole numbers")
    return [Row(tuple(str(int(values[v])) if v in values else v for v in row.cells), row.line) for row in rows]
