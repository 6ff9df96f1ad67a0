"""Targets and positions as Python objects: networkx graphs, lists of edges, and lists of targets."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from itertools import islice
from typing import Any

from ramseycheck.formats.listing import DIRECTED, Listing, Row, adjacency_listing
from ramseycheck.formats.source import MAX_ROWS, Source, shown
from ramseycheck.kernel.game.hypergraph import Hypergraph


def read_object(given: Any, source: Source) -> Listing:
    """Read a Python object, naming each vertex by `str`. Read as edges, a dictionary's values are the edges."""
    if isinstance(given, Hypergraph):
        return Listing("a hypergraph", list(map(Row, given.edges)), named=given)
    if _is_networkx(given, "Graph"):
        if given.is_directed():
            source.note(DIRECTED)
        return Listing("a networkx graph", _rows(Source(""), given.edges()), list(map(str, given)), len(given))
    if isinstance(given, Mapping) and not _is_networkx(given, "OutEdgeView"):
        if source.read_as:
            return Listing("a list of edges", _rows(source, given.values()))
        lists = ([head, *_listed(source, others, "a list of neighbours")] for head, others in given.items())
        return adjacency_listing(_rows(source, lists), source)
    return Listing("a list of edges", _rows(source, given, may_be_labelled=not (source.read_as or source.uniformity)))


def listed_targets(given: object) -> tuple[object, list[object]]:
    """What was given, with an iterator spelled out; and its items if they are targets, and not one target's edges."""
    if _is_target(given) or not isinstance(given, Iterable) or _is_networkx(given, "OutEdgeView"):
        return given, []
    items = _listed(Source(""), given.values() if isinstance(given, Mapping) else given, "a list")
    many = any(_is_target(item) or _holds_edges(item) for item in items)
    return given if isinstance(given, Mapping) else items, items if many else []


def _is_target(given: object) -> bool:
    return isinstance(given, str | bytes | os.PathLike | Hypergraph) or _is_networkx(given, "Graph")


def _holds_edges(item: Any) -> bool:
    edges = isinstance(item, Collection) and all(isinstance(each, tuple | list | set | frozenset) for each in item)
    return edges or isinstance(item, Iterator | Mapping)


def _is_networkx(given: object, kind: str) -> bool:
    """Whether the object is of this networkx class. It goes by name, so that networkx need not be imported."""
    return any(base.__name__ == kind and base.__module__.startswith("networkx") for base in type(given).__mro__)


def _rows(source: Source, given: object, may_be_labelled: bool = False) -> list[Row]:
    edges = []
    vertices: dict[str, object] = {}
    for edge in _listed(source, given, "a name, a file, a networkx graph or a list of edges"):
        members = _listed(source, edge, "an edge, such as ('a', 'b'),")[: -1 if source.read_as == "weighted" else None]
        if isinstance(edge, set | frozenset):
            members.sort(key=str)
            may_be_labelled = False
        for vertex in members:
            if vertex is None or isinstance(vertex, dict | list | set):
                raise source.error(f"{shown(vertex)} in the edge {shown(edge)} is no vertex; leave out edges' data")
            if vertices.setdefault(str(vertex), vertex) != vertex:
                raise source.error(f"two different vertices have the name {shown(vertex)}")
        edges.append(members)
    kinds = {type(vertex) for edge in edges for vertex in edge[:-1]}
    if may_be_labelled and edges and all(edge[2:] and type(edge[-1]) not in kinds for edge in edges):
        advice = 'use read_as="edges" or read_as="weighted"'
        raise source.error(f"{shown(edges[0])} may end in a vertex, or in a weight or label", None, advice)
    return [Row(tuple(map(str, edge))) for edge in edges]


def _listed(source: Source, items: Any, wanted: str) -> list[Any]:
    if _is_target(items) or not isinstance(items, Iterable):
        several = "; for several targets, use each=True" if _is_target(items) else ""
        raise source.error(f"{wanted} is needed here, not {shown(items)}{several}")
    listed = list(islice(items, MAX_ROWS + 1))
    source.check_rows(len(listed))
    return listed
