"""Copies of a growing pattern, said with counts.

Once the core is placed, the best copy assigns the other vertices to the classes. That is a transportation
problem, whose dual has whole-number prices, one for each class. So the copy has `least` owned edges exactly
if, for all prices, the classes' sizes at those prices and each vertex's best surplus add up to as much.
Places left over go to untouched vertices, of which the infinite board has enough.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations, product
from typing import Any

from ramseycheck.counting.symbolic import Growing
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.kernel.proofs.language import formula as f

_OTHER = "#other"


def core(pattern: Hypergraph) -> list[str]:
    """The vertices that are in no class, greatest degree first."""
    twins = {vertex for members, _ in _classes(pattern) for vertex in members}
    rest = (vertex for vertex in pattern.vertices if vertex not in twins)
    return sorted(rest, key=lambda vertex: -sum(vertex in edge for edge in pattern.edges))


def core_places(node: f.HasCopy) -> dict[str, str | None]:
    places = dict(zip(node.pattern.vertices, node.places, strict=True))
    kept = {vertex: places.pop(vertex) for vertex in core(node.pattern)}
    if any(places.values()):
        raise InputError("for every value at once, only a copy's centre and mains can be named")
    return kept


def with_core_named(node: f.HasCopy) -> f.Exists | f.HasCopy:
    free = {vertex: f"#core {vertex}" for vertex, name in core_places(node).items() if name is None}
    places = tuple(free.get(vertex, name) for vertex, name in zip(node.pattern.vertices, node.places, strict=True))
    placed = f.HasCopy(node.pattern, places, node.players, node.least, node.time)
    return f.Exists(tuple(free.values()), None, placed) if free else node


def stems(node: f.HasCopy) -> list[list[tuple[str, ...]]]:
    """For each class, the names with which a member makes each of its edges."""
    places = core_places(node)
    return [
        [tuple(str(places[v]) for v in edge if v != members[0]) for edge in node.pattern.edges if members[0] in edge]
        for members, _ in _classes(node.pattern)
    ]


def as_counts(node: f.HasCopy) -> f.Formula:
    """An equivalent formula, for a copy whose core is named."""
    places = core_places(node)
    names = [str(name) for name in places.values()]
    inner = [tuple(str(places[v]) for v in edge) for edge in node.pattern.edges if places.keys() >= set(edge)]
    outer = [[(*stem, _OTHER) for stem in each] for each in stems(node)]
    others = tuple(player for player in BOTH if player not in node.players)

    def owned(edges: list[tuple[str, ...]]) -> tuple[tuple[int, f.Summand], ...]:
        return tuple((1, f.Owns(node.players, edge, node.time)) for edge in edges)

    def unblocked(edges: list[tuple[str, ...]]) -> f.Formula:
        return f.conjoin(f.Not(f.Owns(others, edge, node.time)) for edge in edges if others)

    def surplus(prices: tuple[int, ...], amount: int) -> f.VertexCount:
        """The vertices that in some class would bring this many edges more than its price."""
        ways = (
            f.conjoin([unblocked(edges), f.AtLeast(owned(edges), price + amount)])
            for edges, price in zip(outer, prices, strict=True)
            if price + amount <= len(edges)
        )
        return f.VertexCount(_OTHER, f.conjoin([*(f.Not(f.Equal(_OTHER, name)) for name in names), f.disjoin(ways)]))

    parts = [f.distinct(names), unblocked(inner)]
    for prices in product(*(range(len(edges) + 1) for edges in outer)):
        paid = sum(price * size for price, (_, size) in zip(prices, _classes(node.pattern), strict=True))
        surpluses = tuple((1, surplus(prices, amount + 1)) for amount in range(max(map(len, outer), default=0)))
        parts.append(f.AtLeast(owned(inner) + surpluses, node.least - paid))
    return f.conjoin(parts)


def degrees(node: f.HasCopy) -> Iterator[f.Formula]:
    """What the copy implies about each few of its named vertices. These rule out most places early."""
    pattern, places = node.pattern, core_places(node)
    twins = {vertex: (members[0], size) for members, size in _classes(pattern) for vertex in members}
    for number in range(pattern.uniformity):
        for some in combinations(places, number):
            elsewhere: Any = 0
            for edge in pattern.edges:
                first, size = next((twins[v] for v in edge if v in twins), (edge[0], 1))
                if first in edge and not set(some) <= set(edge):
                    elsewhere += size
            names = [str(places[vertex]) for vertex in some]
            through = f.EdgeCount("#edge", node.players, f.conjoin(f.Incident(n, "#edge") for n in names), node.time)
            yield f.conjoin([f.distinct(names), f.AtLeast(((1, through),), node.least - elsewhere)])


def _classes(pattern: Hypergraph) -> tuple[tuple[tuple[str, ...], Any], ...]:
    return pattern.classes if isinstance(pattern, Growing) else ()
