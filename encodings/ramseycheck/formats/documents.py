"""JSON objects: HIF, networkx's node-link data, a list of `edges`, or adjacency lists."""

import json
import re
from statistics import mode
from typing import Any

from ramseycheck.formats.hif import read_hif
from ramseycheck.formats.listing import DIRECTED, Entry, Listing, Row, adjacency_listing, whole
from ramseycheck.formats.source import Source, shown

_HIF_ONLY = {"incidences", "network-type", "metadata"}


def json_entries(source: Source) -> list[Entry]:
    """Return the graph of one JSON document, or of one on each line."""
    each_line = all(text.startswith('{"') for _, text in source.lines) and source.lines[1:]
    parts = [source.part([line]) for line in source.raw_lines] if each_line else [source]
    return [whole(part, _read_document) for part in parts]


def _read_document(source: Source) -> Listing:
    document, as_hif = _parse(source), source.read_as == "hif"
    if isinstance(document, list) and not as_hif:
        document = {"edges": document}
    if as_hif or not document or not isinstance(document, dict) or _HIF_ONLY & document.keys():
        return read_hif(source, document)
    edges = document.get("edges", document.get("links"))
    if isinstance(edges, list):
        if document.get("directed"):
            source.note(DIRECTED)
        ends = [[each.get("source"), each.get("target")] if isinstance(each, dict) else each for each in edges]
        nodes = document.get("nodes", document.get("vertices"))
        order = len(nodes) if isinstance(nodes, list) else 0
        return Listing("a JSON edge list", [_row(source, each) for each in ends], order=order)
    if not all(isinstance(each, list) for each in document.values()):
        raise source.error("this JSON has no 'incidences' as HIF has, no list of 'edges', and no adjacency lists")
    return adjacency_listing([_row(source, [name, *others]) for name, others in document.items()], source)


def _row(source: Source, vertices: object) -> Row:
    if not isinstance(vertices, list) or not all(type(vertex) in (str, int) for vertex in vertices):
        raise source.error(f"{shown(json.dumps(vertices))} is not a list of vertices, each text or a whole number")
    return Row(tuple(map(str, vertices)))


def _number(text: str) -> float:
    """Read a number, as a whole one if it is, since JSON does not tell 1.0 from 1."""
    return int(number) if (number := float(text)).is_integer() and abs(number) < 2**53 else number


def _parse(source: Source) -> Any:
    depth = 0
    for token in re.findall(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', source.text):
        source.check_depth(depth := depth + (token in "[{") - (token in "]}"))

    def no_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(fields := dict(pairs)) < len(pairs):
            raise source.error(f"a JSON object has the field {shown(mode(name for name, _ in pairs))} twice")
        return fields

    try:
        return json.loads(source.text, object_pairs_hook=no_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        cause = error.msg.removesuffix(" at").lower().replace("extra data", "put each graph on one line")
        raise source.error(f"this is not valid JSON: {cause}", error.lineno + source.first_line - 1) from None
    except ValueError:
        raise source.error("a number in this JSON has too many digits") from None
