"""JSON objects: HIF, networkx's node-link data, a list of `edges`, or adjacency lists."""

import json
import re
from statistics import mode
from typing import Any

import fastjsonschema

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
        return _read_hif(source, document)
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


def _object(required: list[str], fields: dict[str, object]) -> dict[str, object]:
    return {"type": "object", "required": required, "properties": fields, "additionalProperties": False}


def _entries(*names: str, **more: object) -> dict[str, object]:
    fields = {name: {"type": ["string", "integer"]} for name in names}
    optional = {"weight": {"type": "number"}, "attrs": {"type": "object"}}
    return {"type": "array", "items": _object(list(names), {**fields, **optional, **more})}


_FIELDS: dict[str, object] = {
    "network-type": {"enum": ["undirected", "directed", "asc"]},
    "metadata": {"type": "object"},
    "incidences": _entries("edge", "node", direction={"enum": ["head", "tail"]}),
    "nodes": _entries("node"),
    "edges": _entries("edge"),
}


def _read_hif(source: Source, document: Any) -> Listing:
    """Read the Hypergraph Interchange Format: a JSON object whose `incidences` put nodes in edges."""
    try:
        fastjsonschema.validate(_object(["incidences"], _FIELDS), document)
    except fastjsonschema.JsonSchemaException as error:
        raise source.error(f"this is not valid HIF: {str(error)[:200]}") from None
    incidences = document["incidences"]
    if document.get("network-type") == "directed" or any("direction" in each for each in incidences):
        raise source.error("this hypergraph is directed, and a target has no directions")
    nodes = {each["node"] for each in incidences + document.get("nodes", [])}
    if len(set(map(str, nodes))) < len(nodes):
        raise source.error("a node's name is given both as a number and as text; use one of the two")
    members: dict[object, dict[str, None]] = {each["edge"]: {} for each in document.get("edges", [])}
    for each in incidences:
        members.setdefault(each["edge"], {})[str(each["node"])] = None
    for edge, inside in members.items():
        if len(inside) < 2:
            count = "only one node" if inside else "no node"
            raise source.error(f"the edge {shown(edge)} has {count}, and a target's edges need at least two")
    if document.get("network-type") == "asc":
        source.note("only the faces that this simplicial complex lists are read as edges")
    if any("weight" in each for each in incidences + document.get("edges", [])):
        source.note("the weights are ignored")
    declared = [str(each["node"]) for each in document.get("nodes", [])]
    return Listing("HIF", [Row(tuple(inside)) for inside in members.values()], declared)
