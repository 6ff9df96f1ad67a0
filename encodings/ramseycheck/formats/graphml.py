"""GraphML, with its hyperedges."""

import re
from functools import partial
from xml.etree import ElementTree

from ramseycheck.formats.listing import DIRECTED, Entry, Listing, Row, labelled
from ramseycheck.formats.source import Source, shown


def graphml_entries(source: Source) -> list[Entry]:
    if "<!ENTITY" in source.text:  # a few lines of them can expand to gigabytes
        raise source.error("entity declarations are not read")
    try:
        root = ElementTree.fromstring(source.text.lstrip())
    except ElementTree.ParseError as error:
        raise source.error(f"this is not valid XML: {error}") from None
    if (tag := root.tag.rpartition("}")[2]) != "graphml":
        raise source.error(f"this is XML, but not GraphML: it begins with {shown(tag)}")
    keys = [key.get("id") for key in root.findall("{*}key") if key.get("attr.name", "").lower() in ("name", "label")]
    lines = (number for number, text in source.raw_lines for _ in re.findall(r"<(?:\w+:)?graph\b", text))
    return [Entry(source, next(lines, 1), partial(_read_graph, graph, keys)) for graph in root.findall("{*}graph")]


def _read_graph(graph: ElementTree.Element, label_keys: list[str | None], source: Source) -> Listing:
    if graph.find(".//{*}graph") is not None:
        raise source.error("this GraphML file has a graph inside a graph; ungroup its nodes")
    labels: dict[str, str] = {}
    for node in graph.findall("{*}node"):
        if not (name := node.get("id")) or name in labels:
            raise source.error("each <node> needs an id of its own")
        # igraph and yEd number their nodes n0, n1, ..., and keep the user's names as data.
        holders = [data for data in node.findall("{*}data") if data.get("key") in label_keys]
        holders += node.findall(".//{*}NodeLabel")
        labels[name] = (holders[0].text or "") if holders and name[0] == "n" else ""
    edges = [(edge.get("source", ""), edge.get("target", "")) for edge in graph.findall("{*}edge")]
    sets = [tuple(end.get("node", "") for end in edge.findall("{*}endpoint")) for edge in graph.findall("{*}hyperedge")]
    for end in (end for edge in [*edges, *sets] for end in edge if end not in labels):
        raise source.error(f"an edge ends at {shown(end)}, which is no <node>" if end else "an edge lacks an end")
    if graph.get("edgedefault") == "directed" or graph.find("{*}edge[@directed='true']") is not None:
        source.note(DIRECTED)
    return labelled("GraphML", list(map(Row, [*edges, *sets])), labels)
