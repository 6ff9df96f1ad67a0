"""GML, read by networkx. It gets one graph on one line, as it mistakes a quote in a comment for a string."""

import re
from functools import partial

from ramseycheck.formats.listing import DIRECTED, Entry, Listing, Row, labelled
from ramseycheck.formats.source import Source, shown

_TOKEN = re.compile(r'\n|#.*|"[^"]*"?|[\[\]]|[^\s\[\]"#]+')


def gml_entries(source: Source) -> list[Entry]:
    graphs: list[tuple[int, list[str]]] = []
    depth, line = 0, source.first_line
    for token in _TOKEN.findall(source.text):
        if token == "graph" and not depth:
            graphs.append((line, []))
        if graphs and token[0] not in "\n#":
            graphs[-1][1].append("repeats" if token == "multigraph" else token.replace("\n", " "))
        source.check_depth(depth := depth + (token == "[") - (token == "]"), line := line + token.count("\n"))
    return [Entry(source, line, partial(_read_graph, tokens, line)) for line, tokens in graphs]


def _read_graph(tokens: list[str], line: int, source: Source) -> Listing:
    import networkx

    try:
        # Unless it is told to expect them, it stops at an edge that is given twice.
        graph = networkx.parse_gml(" ".join([*tokens[:2], "multigraph 1", *tokens[2:]]), label="id")
    except (networkx.NetworkXError, AttributeError, IndexError, TypeError, ValueError) as error:
        raise source.error(f"this is not valid GML: {shown(error)}", line) from None
    if graph.is_directed():
        source.note(DIRECTED)
    labels = {str(node): str(data.get("label", data.get("name", ""))) for node, data in graph.nodes(data=True)}
    if len(labels) < len(graph):
        raise source.error("a node's id is given both as a number and as text; use one of the two", line)
    return labelled("GML", [Row((str(one), str(other))) for one, other in graph.edges()], labels)
