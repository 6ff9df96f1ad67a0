"""Adjacency lists: each row gives the neighbours of a vertex, after its name or by its place."""

from collections.abc import Sequence
from functools import partial
from itertools import product

from ramseycheck.formats.headings import CAPTION, is_wordy
from ramseycheck.formats.listing import Listing, Reader, Row, adjacency_listing
from ramseycheck.formats.rows import Table
from ramseycheck.formats.source import Source, shown


def as_adjacency(source: Source, table: Table) -> Reader | None:
    """Accepts lists with colons, and rows that give each edge at both ends."""
    rows = [Row(row.words, row.line) for row in table.rows if row.words]
    fits = table.layout == "lists" or (table.layout == "rows" and _are_mutual(rows))
    return partial(_read_lists, rows) if fits else None


def as_neighbours(source: Source, table: Table) -> Reader | None:
    """Accepts rows that list the neighbours of the first vertex, the second, and so on, as in METIS."""
    rows = table.rows if table.layout not in ("dashes", "lists") else []
    counted = bool(rows) and len(rows[0].words) == 2 and rows[0].words[0] == str(len(rows) - 1)
    for body, first in product([rows[1:], rows] if counted else [rows], (0, 1)):
        lists = [Row((str(i), *row.words), row.line) for i, row in enumerate(body, first)]
        # All the sets that lack one vertex, in that order, are a complete hypergraph.
        if _are_mutual(lists) and (source.read_as or {len(row.words) for row in body} != {len(rows) - 1}):
            source.note(f"each row is read as the neighbours of one vertex, counting from {first}")
            return partial(adjacency_listing, lists)
    if source.read_as:
        raise source.error("the rows must list the neighbours of the vertices 1, 2, ..., with each edge at both ends")
    return None


def _are_mutual(rows: Sequence[Row]) -> bool:
    """Whether each vertex heads one row, and is in the row of each vertex that follows it."""
    lists = {row.words[0]: set(row.words[1:]) for row in rows if row.words}
    return (
        len(lists) == len(rows)
        and any(len(others) > 1 for others in lists.values())
        and all(head not in others and all(head in lists.get(v, ()) for v in others) for head, others in lists.items())
    )


def _read_lists(rows: Sequence[Row], source: Source) -> Listing:
    named = {name for row in rows for name in row.cells[1:]}
    mutual = _are_mutual([row for row in rows if row.cells[0] in named])
    numbered = 2 * sum(row.cells[0].isdigit() for row in rows) > len(rows)
    advice = "use --read-as adjacency"
    for previous, row in () if source.read_as else zip([*rows[:1], *rows], rows, strict=False):
        head, *others = row.cells
        alone = len(others) == 1 and ((numbered and head.isalpha()) or head == "name")
        if head not in named and others and (alone or (is_wordy(head) and (mutual or CAPTION.fullmatch(head)))):
            message = f"{row} may be a property, as no list has {shown(head)}; if so, put # before it"
            raise source.error(message, row.line, f"if it is a vertex, {advice}")
        if head == rows[0].cells[0] != previous.cells[0] and any(len(each.cells) > 2 for each in rows):
            message = f"{shown(head)} has a second list; if a new graph begins here, put a blank line before it"
            raise source.error(message, row.line, f"if not, {advice}")
    return adjacency_listing(rows, source)
