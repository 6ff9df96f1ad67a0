"""Patterns with roots: what a distraction lemma says that a player owns, or does not."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

from ramseycheck.kernel.game.copies import edges_of, find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.rules import Player

Edges = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Pattern:
    """Edges whose `roots` lie on given vertices. The other vertices lie anywhere else, and all are distinct."""

    edges: Edges
    roots: tuple[str, ...]

    @cached_property
    def graph(self) -> Hypergraph:
        return Hypergraph(self.edges)

    @cached_property
    def vertices(self) -> tuple[str, ...]:
        """The vertices that are in an edge."""
        return self.graph.vertices if self.edges else ()

    @property
    def isolated(self) -> tuple[str, ...]:
        """The roots that are in no edge. A copy must still keep clear of them."""
        return tuple(root for root in self.roots if root not in self.vertices)

    def renamed(self, names: Mapping[str, str]) -> Pattern:
        edges = tuple(tuple(names[vertex] for vertex in edge) for edge in self.edges)
        return Pattern(edges, tuple(names[root] for root in self.roots))

    def copy_in(self, owned: frozenset[Edge], places: Mapping[str, str]) -> list[Edge] | None:
        """The edges of a copy among these. A root that has no place yet may lie anywhere."""
        if not self.edges:
            return []
        avoided = {places[root] for root in self.isolated if root in places}
        usable = Position(frozenset(edge for edge in owned if avoided.isdisjoint(edge)))
        fixed = {
            self.vertices.index(root): places[root] for root in self.roots if root in places.keys() & self.vertices
        }
        copy = find_copy(self.graph, usable, [Player.FIRST], fixed=fixed)
        return edges_of(self.graph, copy) if copy else None

    def bindings(self, owned: frozenset[Edge], spare: Iterable[str]) -> Iterator[dict[str, str]]:
        """Every placing of the roots that has a copy among these edges. Isolated roots take the spare vertices."""
        start = dict(zip(self.isolated, spare, strict=False))

        def extend(places: dict[str, str]) -> Iterator[dict[str, str]]:
            if self.copy_in(owned, places) is None:
                return
            root = next((root for root in self.roots if root not in places), None)
            if root is None:
                yield {root: places[root] for root in self.roots}
                return
            for vertex in self._candidates(root, places, owned):
                yield from extend(places | {root: vertex})

        return extend(start)

    def _candidates(self, root: str, places: Mapping[str, str], owned: frozenset[Edge]) -> list[str]:
        """The vertices that have edges enough in common with each placed root."""
        found = {vertex for edge in owned for vertex in edge}.difference(places.values())
        for others in [(), *((other,) for other in places)]:
            needed = sum({root, *others} <= set(edge) for edge in self.edges)
            through = [edge for edge in owned if all(places[other] in edge for other in others)]
            found = {vertex for vertex in found if sum(vertex in edge for edge in through) >= needed}
        return in_order(found)

    def is_part_of(self, other: Pattern) -> bool:
        """Returns whether whoever owns the other pattern owns this one, on the same roots."""
        return self.copy_in(edge_set(other.edges), dict(zip(self.roots, other.roots, strict=True))) is not None


def edge_set(edges: Edges) -> frozenset[Edge]:
    return frozenset(map(frozenset, edges))


def without(edges: Edges, vertices: Iterable[str]) -> Edges:
    """The edges that hold none of these vertices."""
    gone = set(vertices)
    return tuple(edge for edge in edges if gone.isdisjoint(edge))


def up_to_twins(graph: Hypergraph, lists: Edges, ordered: bool) -> list[tuple[str, ...]]:
    """One of each kind of list of vertices, where twins are alike, and so are vertices outside the graph."""
    kind = {graph.vertices[i]: members[0] for members in graph.twins for i in members}
    first: dict[tuple[int, ...], tuple[str, ...]] = {}
    for vertices in lists:
        kinds = [kind.get(vertex, -1) for vertex in vertices]
        first.setdefault(tuple(kinds if ordered else sorted(kinds)), vertices)
    return list(first.values())
