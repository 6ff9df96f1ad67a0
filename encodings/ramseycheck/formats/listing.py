"""What every reader returns, and the checks that all of them share."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ramseycheck.formats.source import Source, shown
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph

MAX_NAME = 100
_NAME = re.compile(f"(?=.*\\S)[^\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]{{1,{MAX_NAME}}}")
AS_EDGES = "use --read-as edges"
DIRECTED = "the edges' directions are ignored"


class Row(NamedTuple):
    """An edge, or a row of a table, with its line in the file."""

    cells: tuple[str, ...]
    line: int | None = None

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    def __str__(self) -> str:
        return shown(" ".join(self.words))


@dataclass(frozen=True)
class Listing:
    """A graph as its text gives it."""

    format: str
    edges: Sequence[Row]
    vertices: Sequence[str] = ()  # those that the text declares by name
    order: int = 0  # the number of vertices, if it declares that
    mutual: bool = False  # in this format it is usual to give an edge twice
    named: Hypergraph | None = None  # the graph with its name and roles, if it has them
    notes: tuple[str, ...] = ()


Reader = Callable[[Source], Listing]


class Entry(NamedTuple):
    """One graph of a text that may hold several. It is read on demand, so that its fault spares the others."""

    source: Source
    line: int
    reader: Reader

    def read(self) -> Listing:
        source = self.source.fork()
        listing = self.reader(source)
        edges = _distinct_edges(source, listing)
        return replace(listing, edges=edges, notes=tuple(dict.fromkeys(source.notes + listing.notes)))

    def attempt(self) -> Listing | None:
        """The graph, unless it has a fault or no edge."""
        try:
            listing = self.read()
        except InputError:
            return None
        return listing if listing.edges else None


def whole(source: Source, reader: Reader) -> Entry:
    """The text as one graph."""
    return Entry(source, source.lines[0].number if source.lines else source.first_line, reader)


def chosen(entries: list[Entry], pick: int | None = None) -> Entry:
    """The one graph, or the one that was asked for."""
    source = entries[0].source
    if pick is None and len(entries) > 1:
        way_out = "choose one with --pick N, counting from 1" if source.has_options else "keep one in the file"
        raise source.error(f"this holds {len(entries)} graphs; {way_out}")
    if pick is not None and not 1 <= pick <= len(entries):
        raise source.error(f"there is no graph {pick} to pick; this holds {len(entries)}, counted from 1")
    return entries[(pick or 1) - 1]


def labelled(format: str, edges: Sequence[Row], labels: Mapping[str, str]) -> Listing:
    """Return the graph, with the labels as names if a program numbered the vertices and each has its own label."""
    numbered = all(re.fullmatch("(?:n|node_?)?[0-9]+", name) for name in labels)
    names = {name: composed(" ".join(label.split())) for name, label in labels.items()}
    if not numbered or len(set(names.values()) - {""}) < len(names):
        return Listing(format, edges, list(labels))
    return Listing(format, [Row(tuple(names[v] for v in row.cells), row.line) for row in edges], list(names.values()))


def adjacency_listing(rows: Sequence[Row], source: Source) -> Listing:
    """Return the graph in which each row is a vertex and then its neighbours."""
    source.check_rows(sum(len(row.cells) - 1 for row in rows))
    edges = [Row((row.cells[0], other), row.line) for row in rows for other in row.cells[1:]]
    heads, pairs = [row.cells[0] for row in rows], {row.cells for row in edges}
    one_way = [row for row in edges if row.cells[::-1] not in pairs]
    if 0 < len(one_way) < len(edges):
        source.note(f"an edge counts if either end lists it; only one lists {one_way[0]}")
    if len({len(row.cells) for row in rows}) == 1 and set(heads).isdisjoint(other for _, other in pairs):
        source.note("each row is read as a vertex and its neighbours", "if it is an edge, use --read-as edges")
    return Listing("adjacency lists", edges, heads, mutual=True)


def composed(name: str) -> str:
    """The name with each accent and its letter as one character, however they were saved."""
    return unicodedata.normalize("NFC", name)


def some(names: Sequence[str]) -> str:
    return ", ".join(map(shown, names[:5])) + (f" and {len(names) - 5} more" if len(names) > 5 else "")


def _distinct_edges(source: Source, listing: Listing) -> list[Row]:
    """Return each edge once. All must have the known number of vertices, or else as many as most of them have."""
    source.check_rows(len(listing.edges))
    sizes = Counter(len(row.cells) for row in listing.edges)
    edges: dict[frozenset[str], Row] = {}
    for row in listing.edges:
        for name in (name for name in row.cells if not (listing.named or _NAME.fullmatch(name))):
            fault = f"the name {shown(name)} may have at most {MAX_NAME} characters, and no line break or control"
            raise source.error(fault if name.strip() else f"the edge {row} has a vertex with no name", row.line)
        edge = tuple(map(composed, row.cells))
        size = source.uniformity or sizes.most_common(1)[0][0]
        if len(edge) != size:
            has = f"the edge {row} has {len(edge)} {'vertex' if len(edge) == 1 else 'vertices'}"
            if source.uniformity:
                raise source.error(f"{has}, but the target's have {size}", row.line)
            lists = len({each.cells[:1] for each in listing.edges}) == len(listing.edges)
            advice = "if each row is a vertex and its neighbours, use --read-as adjacency" if lists else ""
            raise source.error(f"{has}, but others have {size}", row.line, advice)
        if len(set(edge)) < size:
            raise source.error(f"the edge {row} {'is a loop' if size == 2 else 'repeats a vertex'}", row.line)
        if size < 2:
            raise source.error(f"an edge needs at least two vertices, and {row} has {size}", row.line)
        edges.setdefault(frozenset(edge), Row(edge, row.line))
    if (repeats := len(listing.edges) - len(edges)) and not listing.mutual:
        source.note(f"an edge that is given again, in any order, counts once ({repeats} such)")
    return list(edges.values())
