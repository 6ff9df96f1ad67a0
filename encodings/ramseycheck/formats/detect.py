"""Which format a text is in: by what the user says, by the file's suffix, or by the text itself."""

from __future__ import annotations

import os
import re

from ramseycheck.formats.adjacency import are_mutual_lists, has_colons, read_adjacency, read_labelled_edges
from ramseycheck.formats.dimacs import is_dimacs, read_dimacs
from ramseycheck.formats.documents import is_json_object, read_document
from ramseycheck.formats.edgelist import read_edge_list
from ramseycheck.formats.graph6 import is_graph6, read_graph6
from ramseycheck.formats.listing import Listing
from ramseycheck.formats.matrix import is_matrix, read_matrix
from ramseycheck.formats.rows import Table, table_of
from ramseycheck.formats.source import Source

_SUFFIXES = {
    **dict.fromkeys((".g6", ".s6", ".graph6", ".sparse6"), "graph6"),
    **dict.fromkeys((".col", ".clq", ".dimacs"), "dimacs"),
    ".adjlist": "adjacency",
    ".graphml": "graphml",
    ".hif": "hif",
}
# Each of these could pass for an edge list with a title.
_UNREAD = {
    "DOT": r"^(?:strict )?(?:di)?graph(?: [^\n{]{0,100})?\s?\{",
    "GML": r"^graph\s?\[\s",
    "Pajek": r"^\*vertices\s",
    "Matrix Market": r"^%%matrixmarket",
    "DIMACS CNF": r"^p cnf ",
    "RTF": r"^\{\\rtf",
}


def read_text(source: Source, read_as: str | None) -> Listing:
    match read_as or _evident_format(source):
        case "graph6":
            return read_graph6(source)
        case "dimacs":
            return read_dimacs(source)
        case "graphml":
            from ramseycheck.formats.graphml import read_graphml

            return read_graphml(source)
        case "hif" | "json" as kind:
            return read_document(source, as_hif=kind == "hif")
        case "adjacency":
            return read_adjacency(source)
        case "matrix":
            return read_matrix(source, table_of(source, dashes=False).rows)
        case "edges" if has_colons(source):
            return read_labelled_edges(source)
        case None:
            return _read_table(source, table_of(source))
    return read_edge_list(source, table_of(source, dashes=read_as == "dashes"), read_as)


def _evident_format(source: Source) -> str | None:
    if by_suffix := _SUFFIXES.get(os.path.splitext(source.name)[1].lower()):
        return by_suffix
    if re.match(r"<[?!]|<[\w:]*graphml|<\w+(?:>(?!-)|\s[^<>]*=)", source.text.lstrip()[:1000]):
        return "graphml"
    if is_json_object(source):
        return "json"
    if is_graph6(source):
        return "graph6"
    if is_dimacs(source):
        return "dimacs"
    for name, start in _UNREAD.items():
        if re.search(start, source.text[:10_000], re.IGNORECASE | re.MULTILINE):
            raise source.error(f"this is {name}, which is not read; save the graph as an edge list or as GraphML")
    return "adjacency" if has_colons(source) else None


def _read_table(source: Source, table: Table) -> Listing:
    rows = table.rows
    # Mathematica writes a matrix in braces, and nobody an edge with three zeros and ones in it.
    if table.layout != "dashes" and is_matrix(rows):
        return read_matrix(source, rows)
    if table.layout != "rows" or not are_mutual_lists(rows):
        return read_edge_list(source, table)
    if len({len(row.words) for row in rows}) > 1:
        return read_adjacency(source)
    raise source.error(
        "each row may be an edge, or a vertex and its neighbours; use --read-as edges or --read-as adjacency"
    )
