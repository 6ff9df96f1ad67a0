"""The Hypergraph Interchange Format: a JSON object whose `incidences` put nodes in edges."""

from typing import Any

import fastjsonschema

from ramseycheck.formats.listing import Listing, Row
from ramseycheck.formats.source import Source, shown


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


def read_hif(source: Source, document: Any) -> Listing:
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
