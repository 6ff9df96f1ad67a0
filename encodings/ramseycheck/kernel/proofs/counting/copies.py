"""Copies of a pattern, said with counts.

A pattern's *classes* are sets of twins, of which no edge holds two vertices; the other vertices are its *roots*. Once
the roots are placed, the best copy assigns other vertices to the classes. That is a transportation problem, whose dual
has whole-number prices, one for each class. So the copy has `least` owned edges exactly if, for all prices, the
classes' sizes at those prices and each vertex's best surplus add up to as much. Places left over go to untouched
vertices, of which the infinite board has enough.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations, pairwise, product
from math import prod
from typing import Any, NamedTuple

from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.kernel.proofs.counting.growing import Growing, never_below
from ramseycheck.kernel.proofs.language import formula as f

MAX_PRICES = 100

_OTHER = "#other"

Spelled = tuple[str, ...]


class _Parts(NamedTuple):
    """A pattern, with each root under the name of its place, or else under one of the engine's own."""

    roots: dict[str, str]  # by the pattern's own names, greatest degree first
    inner: list[Spelled]  # the edges among the roots
    classes: list[tuple[list[Spelled], Any]]  # the stems with which each member makes its edges, and their number


@lru_cache(maxsize=1024)
def _parts(node: f.HasCopy) -> _Parts:
    pattern, places = node.pattern, dict(zip(node.pattern.vertices, node.places, strict=True))
    classes = pattern.classes if isinstance(pattern, Growing) else _free_classes(node)
    twins = {vertex for members, _ in classes for vertex in members}
    if any(places[vertex] for vertex in twins):
        raise InputError("for every value at once, only a copy's centre and mains can be named")
    rest = sorted((v for v in places if v not in twins), key=lambda v: -sum(v in edge for edge in pattern.edges))
    roots = {vertex: places[vertex] or f"#root {vertex}" for vertex in rest}
    inner = [tuple(map(roots.__getitem__, edge)) for edge in pattern.edges if twins.isdisjoint(edge)]
    stems_of = [
        ([tuple(roots[v] for v in edge if v != first) for edge in pattern.edges if first in edge], size)
        for (first, *_), size in classes
    ]
    return _Parts(roots, inner, stems_of)


def _free_classes(node: f.HasCopy) -> list[tuple[Spelled, int]]:
    """Classes among the vertices of a fixed pattern that have no place, least degree first."""
    shape, classes, taken, prices = node.pattern.shape, [], set[int](), 1
    free = ([i for i in twins if node.places[i] is None] for twins in node.pattern.twins)
    for degree, twins in sorted((sum(each[0] in edge for edge in shape), each) for each in free if each):
        if prices * (degree + 1) <= MAX_PRICES and all(len(edge & taken.union(twins)) < 2 for edge in shape):
            classes.append((tuple(node.pattern.vertices[i] for i in twins), len(twins)))
            taken, prices = taken.union(twins), prices * (degree + 1)
    return classes


def stems(node: f.HasCopy) -> list[Spelled]:
    """The names with which the members of the classes make their edges; none if a root has no place."""
    parts = _parts(node)
    placed = set(parts.roots.values()) <= set(node.places)
    return [stem for its, _ in parts.classes for stem in its] if placed else []


@lru_cache(maxsize=1024)
def without_copy(node: f.HasCopy) -> f.Formula:
    """An equivalent formula: that some roots have such a copy; or, if all have their places, one about counts."""
    roots, inner, classes = _parts(node)
    if free := tuple(name for name in roots.values() if name not in node.places):
        places = tuple(map(roots.get, node.pattern.vertices))
        return f.Exists(free, None, replace(node, places=places))
    if prod(len(its) + 1 for its, _ in classes) > MAX_PRICES:
        raise PastLimit(f"counting takes a pattern whose classes have at most {MAX_PRICES} lists of prices")
    names, outer = list(roots.values()), [[(*stem, _OTHER) for stem in its] for its, _ in classes]
    others = tuple(player for player in BOTH if player not in node.players)

    def owned(edges: list[Spelled]) -> tuple[tuple[int, f.Summand], ...]:
        return tuple((1, f.Owns(node.players, edge, node.time)) for edge in edges)

    def unblocked(edges: list[Spelled]) -> f.Formula:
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
        paid = sum(price * size for price, (_, size) in zip(prices, classes, strict=True))
        surpluses = tuple((1, surplus(prices, amount + 1)) for amount in range(max(map(len, outer), default=0)))
        parts.append(f.AtLeast(owned(inner) + surpluses + f.negative(node.more), node.least - paid))
    return f.conjoin(parts)


def on_boards(node: f.HasCopy, boards: int, necessary: bool) -> f.Formula:
    """What a copy whose roots have their places also needs among disjoint boards; or else, what is enough."""
    roots, inner, classes = _parts(node)
    joined = [tuple(name for stem in its for name in stem) for its, size in classes if never_below(size, 1)]
    return f.conjoin(together(names, boards) for names in ([*inner, *joined] if necessary else [[*roots.values()]]))


def together(names: Sequence[str], boards: int) -> f.Formula:
    """These vertices or moves lie on one board."""
    return f.conjoin(f.lies_on(one, (f.OnBoard(other, i) for i in range(boards))) for one, other in pairwise(names))


def degrees(node: f.HasCopy) -> Iterator[f.Formula]:
    """What a copy whose roots have their places implies about each few of them. These rule out most places early."""
    roots, inner, classes = _parts(node)
    edges = [*((edge, 1) for edge in inner), *((stem, size) for its, size in classes for stem in its)]
    for number in range(node.pattern.uniformity):
        for names in combinations(roots.values(), number):
            elsewhere = sum(size for edge, size in edges if not set(names) <= set(edge))
            through = f.EdgeCount("#edge", node.players, f.conjoin(f.Incident(n, "#edge") for n in names), node.time)
            yield f.conjoin(
                [f.distinct(names), f.AtLeast(((1, through), *f.negative(node.more)), node.least - elsewhere)]
            )
