"""Which columns of a table hold vertices: by their titles, or by their cells."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ramseycheck.formats.headings import NUMBER, OTHER_COLUMN, counts_rows, vertex_titles
from ramseycheck.formats.listing import Row, some
from ramseycheck.formats.source import Source, shown


class Columns(NamedTuple):
    """Rows, without the columns that their header rules out. `ends` are those that it calls vertices."""

    rows: list[Row]
    ends: Sequence[int] = ()

    @property
    def width(self) -> int:
        """The number of cells in each row, or 0 if the rows differ or are far too long for edges."""
        widths = {len(row.cells) for row in self.rows}
        return widths.pop() if len(widths) == 1 and max(widths) < 100 else 0

    def values(self, *columns: int) -> set[str]:
        return {row.cells[i] for row in self.rows for i in columns}

    def may_be_labels(self, *columns: int) -> bool:
        """Whether these cells stand apart from the others, which still tell the edges apart."""
        rest = [i for i in range(self.width) if i not in columns]
        if len(rest) < 2 or set(columns) <= set(self.ends):
            return False
        labels, names = (set(map(shape, self.values(*each))) for each in (columns[:1], rest))
        apart = len({tuple(row.cells[i] for i in rest) for row in self.rows}) == len({row.cells for row in self.rows})
        # In "a b x" over "b c y" the first two columns meet, as the ends of edges do, and the third stands alone.
        cells = self.values(*columns)
        alone = columns == (2,) and len(cells) > 1 and "0" not in labels and cells.isdisjoint(self.values(0, 1))
        unlike = labels.isdisjoint(names) or (alone and not self.values(0).isdisjoint(self.values(1)))
        return (apart and unlike) or (names == {"0"} != labels and columns[0] > 1)

    def end_in_weights(self) -> bool:
        """Whether the last column can hold no vertices: it has fractions, Sage's empty labels, or only ones."""
        if (last := self.width - 1) < 2 or last in self.ends or self.may_be_labels(last - 1, last):
            return False
        cells, names = self.values(last), self.values(*range(last))
        fractions = all(NUMBER.fullmatch(cell.replace(",", ".")) for cell in cells) and not "".join(cells).isdigit()
        whole_names = all(map(str.isdigit, names)) or not any(map(NUMBER.fullmatch, names))
        return (fractions and whole_names) or cells == {"None"} or (cells == {"1"} and "1" in names)


def shape(name: str) -> str:
    """What names of one kind have in common: 7 and 12 have one shape, and so have v1 and p10."""
    letters = re.sub(r"[^\W\d_]", lambda found: "A" if found[0].isupper() else "a", name)
    return re.sub(r"(a|A)\1+", r"\1\1", re.sub("[0-9]+", "0", letters))


def columns_under(source: Source, header: Row | None, rows: list[Row]) -> Columns:
    """Return the rows without the columns that the header rules out."""
    if header is None:
        return Columns([Row(row.words, row.line) for row in rows])
    titles = [cell.lower() for cell in header.cells]
    if sorted(words := list(filter(None, titles))) in (["edge", "node"], ["edge", "vertex"]):
        return Columns(_by_edge(source, rows, words.index("edge")))
    if len(titles) == max(len(row.words) for row in rows) - 1 and counts_rows(rows):
        titles.insert(0, "")  # R and pandas number their rows, and give that column no title
    used = _used_columns(source, header, titles, rows)
    table = Columns([Row((*row.cells, *[""] * len(titles)), row.line) for row in rows], vertex_titles(titles))
    kept = [i for i in used if not _is_ruled_out(source, titles, table, i)]
    if len(kept) < 2:
        raise source.error(f"the header {header} has too few columns of vertices", header.line)
    if ignored := [titles[i] or "the row numbers" for i in used if i not in kept]:
        source.note(f"these columns are ignored: {some(ignored)}")
    edges = [Row(tuple(row.cells[i] for i in kept), row.line) for row in table.rows]
    ends = _surely_vertices(titles, table, kept, used)
    return Columns([edge for edge in edges if edge.words], [kept.index(i) for i in ends if i in kept])


def _used_columns(source: Source, header: Row, titles: list[str], rows: list[Row]) -> list[int]:
    """Return the columns that are not empty. Each but the first must have a title."""
    used = sorted({i for row in rows for i, cell in enumerate(row.cells) if cell})
    for row in rows:
        if any(cell and i > used[0] and not any(titles[i : i + 1]) for i, cell in enumerate(row.cells)):
            raise source.error(f"the row {row} has more cells than the header, {header}", row.line)
    return used


def _surely_vertices(titles: list[str], table: Columns, kept: list[int], used: list[int]) -> Sequence[int]:
    """Return the columns that the header marks as vertices, or none if it leaves that open."""
    *others, last = kept
    # The w of "u v w" may be a weight.
    apart = table.values(last).isdisjoint(table.values(*others))
    if titles[last] == "w" and len(others) > 1 and apart and "".join(table.values(last)).isdigit():
        return others
    if table.ends:
        return table.ends
    return [] if used[-1] in kept else kept  # the weights had a title, and are gone


def _is_ruled_out(source: Source, titles: list[str], table: Columns, column: int) -> bool:
    title, cells = titles[column], table.values(column)
    if re.fullmatch("graph[ _]?(?:id|name|no)?|id|name", title) and table.ends and 1 < len(cells) < len(table.rows):
        raise source.error(f"the column {shown(title)} may tell graphs apart; delete it, and put blank lines between")
    if OTHER_COLUMN.fullmatch(title) or (table.ends and column == 0 < table.ends[0] and counts_rows(table.rows)):
        return True
    # An edge with a source and a target has no third vertex, unless the cells look like one.
    directed = [titles[i] for i in table.ends] in (["source", "target"], ["from", "to"], ["src", "dst"])
    return directed and not source.read_as and {*map(shape, cells)}.isdisjoint(map(shape, table.values(*table.ends)))


def _by_edge(source: Source, rows: Sequence[Row], column: int) -> list[Row]:
    """The edges of a table in which each row puts one vertex in one edge."""
    edges: dict[str, list[Row]] = {}
    for row in rows:
        if len(row.words) != 2:
            raise source.error(f"the row {row} must give one edge and one vertex, as the header says", row.line)
        edges.setdefault(row.words[column], []).append(row)
    return [Row(tuple(row.words[1 - column] for row in each), each[0].line) for each in edges.values()]
