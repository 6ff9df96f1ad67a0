"""What a script can say about a position. Plain data: a name stands for a vertex, an edge or a time."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import assert_never

from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import BOTH, Player

MAX_WEIGHT = 100

EdgeTerm = str | tuple[str, ...]
"""A named edge, or named vertices. Vertices that coincide make no edge: every atom but Incident is false of it."""

Time = str | None
"""A time stamp, or None for the moment at which the formula is read."""


@dataclass(frozen=True)
class Equal:
    one: str
    other: str


@dataclass(frozen=True)
class Incident:
    vertex: str
    edge: EdgeTerm


@dataclass(frozen=True)
class SameEdge:
    one: EdgeTerm
    other: EdgeTerm


@dataclass(frozen=True)
class IsEdge:
    """The vertices are distinct, and make an edge of the board."""

    vertices: tuple[str, ...]


@dataclass(frozen=True)
class OnBoard:
    """The vertex or the named edge lies on this one of the disjoint boards, counted from 0."""

    name: str
    part: int


@dataclass(frozen=True)
class Owns:
    """One of the players owns the edge."""

    players: tuple[Player, ...]
    edge: EdgeTerm
    time: Time = None


@dataclass(frozen=True)
class Not:
    body: Formula


@dataclass(frozen=True)
class All:
    parts: tuple[Formula, ...]


@dataclass(frozen=True)
class Exists:
    """Some distinct vertices, from `among` or from the whole board, satisfy the body."""

    names: tuple[str, ...]
    among: tuple[str, ...] | None
    body: Formula


@dataclass(frozen=True)
class HasCopy:
    """In some copy of the pattern, the players own at least `least` edges and nobody else owns any.

    `places` has a name for each vertex of the pattern, or None where the vertex may lie anywhere. The counts in `more`
    are added to `least`.
    """

    pattern: Hypergraph
    places: tuple[str | None, ...]
    players: tuple[Player, ...]
    least: int
    time: Time = None
    more: Terms = ()


@dataclass(frozen=True)
class VertexCount:
    """How many vertices of the board satisfy the body."""

    name: str
    body: Formula


@dataclass(frozen=True)
class EdgeCount:
    """How many of the players' edges satisfy the body."""

    name: str
    players: tuple[Player, ...]
    body: Formula
    time: Time = None


@dataclass(frozen=True)
class AtLeast:
    """A weighted sum reaches the bound. A formula counts 1 if it holds."""

    terms: Terms
    bound: int


Formula = Equal | Incident | SameEdge | IsEdge | OnBoard | Owns | Not | All | Exists | HasCopy | AtLeast
Summand = Formula | VertexCount | EdgeCount
Terms = tuple[tuple[int, Summand], ...]

TRUE = All(())
FALSE = Not(TRUE)


def negate(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Not) else Not(formula)


def negative(terms: Terms) -> Terms:
    return tuple((-weight, term) for weight, term in terms)


def conjuncts(formula: Formula) -> Iterator[Formula]:
    if isinstance(formula, All):
        for part in formula.parts:
            yield from conjuncts(part)
    else:
        yield formula


def conjoin(parts: Iterable[Formula]) -> Formula:
    flat = tuple(conjuncts(All(tuple(parts))))
    return flat[0] if len(flat) == 1 else All(flat)


def disjoin(parts: Iterable[Formula]) -> Formula:
    return negate(conjoin(map(negate, parts)))


def distinct(names: Iterable[str]) -> Formula:
    return conjoin(Not(Equal(*pair)) for pair in combinations(names, 2))


def unclaimed(edge: EdgeTerm, time: Time = None, *, board: Board | None = None) -> Formula:
    """It is an edge of the board, as a named edge always is, and nobody owns it. A complete `board` needs less."""
    proper = TRUE if isinstance(edge, str) else distinct(edge) if board and board.complete else IsEdge(edge)
    return conjoin([proper, Not(Owns(BOTH, edge, time))])


def lies_on(name: str, boards: Iterable[Formula]) -> Formula:
    """It lies on one of the disjoint boards whose formula holds."""
    return disjoin(conjoin([OnBoard(name, part), when]) for part, when in enumerate(boards) if when != FALSE)


def untouched(vertex: str, time: Time = None, edge: str = "#edge") -> Formula:
    return Not(AtLeast(((1, EdgeCount(edge, BOTH, Incident(vertex, edge), time)),), 1))


def has_copy(pattern: Hypergraph, players: tuple[Player, ...], missing: int = 0) -> HasCopy:
    return HasCopy(pattern, (None,) * len(pattern.vertices), players, pattern.size - missing)


def free_names(node: Summand) -> set[str]:
    match node:
        case Equal(one, other) | SameEdge(one, other) | Incident(one, other):
            return _names(one, other)
        case IsEdge(term) | OnBoard(term):
            return _names(term)
        case Owns(_, edge, time):
            return _names(edge, time)
        case Not(body):
            return free_names(body)
        case All(parts):
            return set().union(*map(free_names, parts))
        case Exists(names, among, body):
            return free_names(body).difference(names) | _names(among)
        case HasCopy(_, places, _, _, time, more):
            return _names(*places, time) | free_names(AtLeast(more, 0))
        case VertexCount(name, body):
            return free_names(body) - {name}
        case EdgeCount(name, _, body, time):
            return free_names(body) - {name} | _names(time)
        case AtLeast(terms, _):
            return set().union(*(free_names(term) for _, term in terms))
        case _:
            assert_never(node)


def _names(*terms: EdgeTerm | None) -> set[str]:
    return {name for term in terms if term for name in ((term,) if isinstance(term, str) else term)}
