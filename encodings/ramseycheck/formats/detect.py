"""The one place that decides which format a text is in.

An option or the file's suffix settles it. Otherwise a format's own mark does, such as `p edge` or `graph {`. A text
without one goes to every plain reader. Each returns nothing unless its grammar accepts the text, and if two that
accept it disagree, the text is refused. A fault in a graph, such as a loop, never hands the text to another reader.
"""

import os
import re
from dataclasses import replace
from functools import partial

from ramseycheck.formats import adjacency, edgelist, sessions, several
from ramseycheck.formats.catalogue import catalogue_entries
from ramseycheck.formats.dimacs import dimacs_entries
from ramseycheck.formats.documents import json_entries
from ramseycheck.formats.dot import dot_entries
from ramseycheck.formats.gml import gml_entries
from ramseycheck.formats.graph6 import is_code
from ramseycheck.formats.graphml import graphml_entries
from ramseycheck.formats.listing import Entry, Listing, chosen, whole
from ramseycheck.formats.matrix import as_matrix
from ramseycheck.formats.nauty import nauty_entries
from ramseycheck.formats.rows import table_of
from ramseycheck.formats.source import MAX_WORDS, Source
from ramseycheck.formats.tgf import tgf_entries

_SUFFIXES = {
    **dict.fromkeys((".g6", ".s6", ".graph6", ".sparse6"), "graph6"),
    **{f".{name}": name for name in ("dimacs", "dot", "gml", "graphml", "hif", "tgf")},
    **{".col": "dimacs", ".clq": "dimacs", ".gv": "dot", ".adjlist": "adjacency"},
}
_DOCUMENTS = {
    "graphml": graphml_entries,
    "json": json_entries,
    "hif": json_entries,
    "dimacs": dimacs_entries,
    "dot": dot_entries,
    "gml": gml_entries,
    "tgf": tgf_entries,
}
# The first mark that is found decides. The formats that have no reader could pass for an edge list with a title.
_MARKS = {
    "graphml": r"\A\s*+(?:<[?!]|<[\w:]*graphml|<\w+(?:>(?!-)|\s[^<>]*=))",
    "json": r'\A\s*+(?:\[\s*+(?=\{\s*+"))?\{\s*+(?:\}\s*+\Z|"[^"\n]*"\s*+:)',
    "dimacs": r"^[ \t]*+p\s+(?:edges?|col|tw)\s+[0-9]+\s+[0-9]",
    "dot": r'(?:^|\*/)[ \t]*+(?:strict\s+)?(?:di)?graph(?:\s++(?:"[^"]*"|[^\s{]+)?)?\s*+\{(?! ?[{(] ?\w+ ?,)',
    "gml": r'(?:^|")[ \t]*+graph\s*+\[\s*+[a-z#]',
    "Pajek": r"^\*vertices\s",
    "Matrix Market": r"^%%matrixmarket",
    "DIMACS CNF": r"^p cnf ",
    "RTF": r"^\{\\rtf",
    "LEDA": r"^LEDA\.GRAPH",
    "TSPLIB": r"^EDGE_DATA_SECTION",
    "TikZ": r"\\draw[ \[(]\S*[ (]|\\begin\{tikzpicture",
    "a GRAPE record": r"\bisGraph ?:=",
    "Magma's list of neighbours": r"Graph ?< ?[0-9]+ ?\| ?\[",
    "the compact form of nauty's showg -c": r"^;n[0-9]+d?g",
    "incremental sparse6": r"\A(?:>>sparse6<<)?:[?-~]+\n(?::[?-~]+\n)*;[?-~]*$",
}
# Each plain format's grammar, and what it takes a row for.
_PLAIN = {
    "edges": (edgelist.as_edges, "an edge"),
    "weighted": (edgelist.as_weighted, "an edge and then a weight or label"),
    "numbered": (edgelist.as_numbered, "a number or label and then an edge"),
    "juxtaposed": (edgelist.as_juxtaposed, "edges that are each one word"),
    "adjacency": (adjacency.as_adjacency, "a vertex and its neighbours"),
    "neighbours": (adjacency.as_neighbours, "the neighbours of one vertex"),
}


def entries_of(source: Source) -> list[Entry]:
    """The graphs in the text, at least one."""
    source.read_as = source.read_as or _SUFFIXES.get(os.path.splitext(source.name)[1].lower())
    parts = [source] if source.read_as in _DOCUMENTS else sessions.printed(source)
    return [entry for part in parts for entry in _document(part) or _pasted(part)]


def _document(source: Source) -> list[Entry]:
    marks = (name for name, mark in _MARKS.items() if re.search(mark, source.text, re.IGNORECASE | re.MULTILINE))
    kind = source.read_as or next(marks, None)
    if kind in _MARKS and kind not in _DOCUMENTS:
        raise source.error(f"this is {kind}, which is not read; save the graph as an edge list or as graph6")
    entries = _DOCUMENTS[kind](source) if kind in _DOCUMENTS else []
    if kind in _DOCUMENTS and not entries:
        raise source.error(f"there are no edges here in the format {kind}")
    return entries


def _pasted(printed: Source) -> list[Entry]:
    entries = _unmarked(sessions.without_properties(printed))
    return [each._replace(reader=partial(sessions.as_declared, each.reader, len(entries) == 1)) for each in entries]


def _unmarked(source: Source) -> list[Entry]:
    kind = source.read_as
    # A player's edges, such as k4-e, are no name.
    listed = kind == "graph6" or (kind is None and (not source.uniformity or is_code(source.text.strip())))
    if listed and (entries := catalogue_entries(source.fork(), _read_plain)):
        return entries
    source.check_rows(len(source.lines))
    if sum(len(re.findall(r"\w+", text)) for _, text in source.lines) > MAX_WORDS:
        raise source.error(f"at most {MAX_WORDS:,} names and numbers are read, and this has more")
    if kind in several.CUTS:
        parts = several.CUTS[kind](replace(source, read_as=None, several=kind == "lines"))
        return [whole(part, lambda each: chosen(_unmarked(each)).read()) for part in parts or [Source("")]]
    if kind in (None, "adjacency", "matrix") and (entries := nauty_entries(source)):
        return entries
    if kind is None and (entries := tgf_entries(source)):
        return entries
    if source.uniformity or len(source.lines) < 2:
        return [whole(source, _read_plain)]
    return several.graphs_of(source, _read_plain)


def _read_plain(source: Source) -> Listing:
    """One graph, in the format that is settled, or else in the one way that the plain grammars allow."""
    table = table_of(source)
    # The rows of a matrix repeat 0 or 1, so they are nothing else.
    if source.read_as in (None, "matrix") and (reader := as_matrix(source, table)):
        return reader(source)
    readings = {}
    for name, (grammar, _) in _PLAIN.items():
        if source.read_as in (None, name) and (reader := grammar(fork := source.fork(), table)):
            readings[name] = whole(fork, reader)
    graphs = {name: entry.attempt() for name, entry in readings.items() if len(readings) > 1}
    if source.uniformity and any(graphs.values()):
        graphs = {name: graph for name, graph in graphs.items() if graph}
    if len({graph and frozenset(frozenset(row.cells) for row in graph.edges) for graph in graphs.values()}) > 1:
        message = f"a row such as {table.rows[-1]} may be {', or '.join(_PLAIN[name][1] for name in graphs)}"
        raise source.error(message, None, f"use {' or '.join(f'--read-as {name}' for name in graphs)}")
    # If no grammar accepts the text, its fault as a list of edges is the most telling.
    return readings[next(iter(graphs or readings))].read() if readings else edgelist.read_edges(table, source)
