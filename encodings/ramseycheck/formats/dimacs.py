"""DIMACS graph files: `p edge N M`, and then `e U V` for each edge."""

import re
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from ramseycheck.formats.listing import Entry, Listing, Row
from ramseycheck.formats.source import Line, Source, shown

_HEADER = re.compile(r"(?i)\s*p\s+(?:edges?|col|tw)\s+([0-9]{1,9})\s+([0-9]{1,9})\s*")
_EDGE = re.compile(r"(?i)\s*(?:e\s+)?([0-9]{1,9})\s+([0-9]{1,9})\s*")


def dimacs_entries(source: Source) -> list[Entry]:
    """Return a graph for each `p` line. A `c` line is a comment, and an `n` line gives a vertex's weight."""
    lines = [line for line in source.lines if line.text.split()[0].lower() not in ("c", "n")]
    starts = [0, *(i for i, line in enumerate(lines) if i and _HEADER.match(line.text)), len(lines)]
    graphs = filter(None, (lines[start:end] for start, end in pairwise(starts)))
    return [Entry(source, graph[0].number, partial(_read_graph, graph)) for graph in graphs]


def _read_graph(lines: Sequence[Line], source: Source) -> Listing:
    first, *rest = lines
    if not (header := _HEADER.fullmatch(first.text)):
        raise source.error(f"the line `p edge VERTICES EDGES` must come before {shown(first.text)}", first.number)
    vertices, declared = map(int, header.groups())
    source.check_rows(max(vertices, declared))
    edges = []
    for number, text in rest:
        if not (edge := _EDGE.fullmatch(text)):
            raise source.error(f"{shown(text)} is not a DIMACS edge such as `e 1 2`", number)
        if not all(1 <= int(end) <= vertices for end in edge.groups()):
            raise source.error(f"{shown(text)} names a vertex outside 1 to {vertices}", number)
        edges.append(Row(tuple(str(int(end)) for end in edge.groups()), number))
    # Published files count an edge that they list in both directions once, or twice.
    if declared not in (len(edges), len({frozenset(row.cells) for row in edges})):
        amount = "fewer" if len(edges) < declared else "more"
        message = f"there are {amount} edges than the header declares: {len(edges)}, not {declared}"
        raise source.error(message, first.number)
    return Listing("DIMACS", edges, [str(i + 1) for i in range(vertices)], mutual=True)
