"""The values that a script handles: vertices, edges, times, conditions and counts."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from typing import Any, NoReturn, TypeAlias, TypeVar, cast

from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.tree import label
from ramseycheck.script.context import current_game
from ramseycheck.script.open_values import OpenNumber, opened
from ramseycheck.script.settling import Presumes, presumes

MAX_JOINED = 50_000
_FORMULA = f.Formula | Presumes

Part = TypeVar("Part")


class _Symbolic:
    def __bool__(self) -> NoReturn:
        raise InputError(
            "this depends on how the game goes, so Python's if, and, or, not, in and chained comparisons cannot "
            "read it; branch with `with play.case(...)`, and combine conditions with &, | and ~"
        )

    def __ne__(self, other: object) -> Condition:  # type: ignore[override]
        return ~cast(Condition, self == other)


class Condition(_Symbolic):
    """A statement about the position. Combine with &, | and ~."""

    def __init__(self, formula: f.Formula) -> None:
        if not isinstance(formula, _FORMULA):
            raise InputError("Condition is for annotations; a condition is made by a word, such as P1.owns(a, b)")
        self.formula = formula

    def __and__(self, other: Condition | bool) -> Condition:
        return all_of([self, other])

    def __or__(self, other: Condition | bool) -> Condition:
        return any_of([self, other])

    __rand__, __ror__ = __and__, __or__

    def __invert__(self) -> Condition:
        return Condition(f.negate(self.formula))

    def implies(self, other: Condition | bool) -> Condition:
        return ~self | other

    def iff(self, other: Condition | bool) -> Condition:
        return self.implies(other) & Condition(formula_of(other)).implies(self)

    def __eq__(self, other: object) -> NoReturn:
        raise InputError("conditions cannot be compared; use .iff(...), and put brackets round each comparison")

    __hash__ = None  # type: ignore[assignment]

    def __repr__(self) -> str:
        return "a condition"


def all_of(conditions: Iterable[Condition | bool]) -> Condition:
    """Every condition of one list holds."""
    return Condition(f.conjoin(joined(chain.from_iterable(map(f.conjuncts, map(formula_of, conditions))))))


def any_of(conditions: Iterable[Condition | bool]) -> Condition:
    """Some condition of one list holds."""
    return ~all_of(~Condition(formula_of(condition)) for condition in conditions)


def joined(parts: Iterable[Part]) -> tuple[Part, ...]:
    """The parts of one junction or sum. Those past the limit are never made."""
    listed = tuple(islice(parts, MAX_JOINED + 1))
    if len(listed) > MAX_JOINED:
        raise PastLimit(f"at most {MAX_JOINED:,} conditions can be joined or added up at a time")
    return listed


def formula_of(condition: object) -> f.Formula:
    if isinstance(condition, bool):
        return f.TRUE if condition else f.FALSE
    if not isinstance(condition, Condition):
        raise InputError(f"a condition is needed here, not {condition!r}; & and | need brackets round a comparison")
    return condition.formula


@dataclass(frozen=True, eq=False)
class Vertex(_Symbolic):
    """A named vertex, as `play.fresh` and `play.choose` give. Two names may stand for the same vertex."""

    name: str

    def __eq__(self, other: object) -> Condition:  # type: ignore[override]
        if not isinstance(other, Vertex):
            raise InputError(f"a vertex can be compared only with a vertex, not with {other!r}")
        return Condition(f.Equal(self.name, other.name))

    def __hash__(self) -> NoReturn:
        raise InputError("two names may be one vertex, so Python's sets and dicts cannot hold them; use v.among(...)")

    def among(self, *vertices: Vertices) -> Condition:
        """It is one of these vertices."""
        return Condition(f.disjoin(f.Equal(self.name, name) for name in names_of(vertices)))

    def on(self, board: Where) -> Condition:
        """It lies on this one of the disjoint boards."""
        return Condition(f.lies_on(self.name, which_board(board)))

    def __repr__(self) -> str:
        return f"the vertex {label(self.name)}"


@dataclass(frozen=True, eq=False)
class Family(Vertex):
    """What `play.repeat` gives in place of a list, when its length is left open."""

    size: OpenNumber

    def _refuse(self, *_: object) -> NoReturn:
        raise InputError("this list has no fixed length here; range over it with among=...")

    __iter__ = __getitem__ = __len__ = _refuse

    def __repr__(self) -> str:
        return f"the family {label(self.name)} of {self.size} vertices"


Vertices: TypeAlias = Vertex | Iterable["Vertices"]
"""A vertex, or lists of them nested to any depth."""


def names_of(vertices: Vertices) -> tuple[str, ...]:
    return tuple(vertex.name for vertex in flatten(vertices))


def flatten(vertices: Vertices) -> Iterator[Vertex]:
    if isinstance(vertices, Vertex):
        yield vertices
    elif isinstance(vertices, Iterable) and not isinstance(vertices, str):
        for each in vertices:
            yield from flatten(each)
    else:
        raise InputError(f"a vertex is needed here, not {vertices!r}")


@dataclass(frozen=True, eq=False)
class Edge(_Symbolic):
    """A move of the opponent, or an edge that `edge(a, b)` gives by its vertices."""

    term: f.EdgeTerm

    def contains(self, *vertices: Vertices) -> Condition:
        """The edge holds all of these vertices."""
        return Condition(f.conjoin(f.Incident(name, self.term) for name in names_of(vertices)))

    def __eq__(self, other: object) -> Condition:  # type: ignore[override]
        if not isinstance(other, Edge):
            raise InputError(f"an edge can be compared only with an edge, such as edge(a, b), not with {other!r}")
        return Condition(f.SameEdge(self.term, other.term))

    def among(self, edges: Iterable[Edge]) -> Condition:
        """It is one of a list of edges."""
        return Condition(f.disjoin((self == other).formula for other in edges))

    def on(self, board: Where) -> Condition:
        """All its vertices lie on this one of the disjoint boards."""
        names = [self.term] if isinstance(self.term, str) else self.term
        return Condition(f.conjoin(f.lies_on(name, which_board(board)) for name in names))

    def __repr__(self) -> str:
        return f"the edge {'-'.join(map(label, [self.term] if isinstance(self.term, str) else self.term))}"


def edge(*vertices: Vertices | Edge) -> Edge:
    """The edge on these vertices."""
    if len(vertices) == 1 and isinstance(vertices[0], Edge):
        return vertices[0]
    return Edge(names_of(vertices))  # type: ignore[arg-type]


Where: TypeAlias = int | Vertex | Edge
"""One of the disjoint boards: its number, counted from 1, or a vertex or a move on it."""


def which_board(board: Where) -> tuple[f.Formula, ...]:
    """For each of the disjoint boards, that it is this one."""
    whole = current_game()[0].board
    if whole.graph:
        raise InputError(f"only disjoint complete boards, such as '5+3', can be told apart, and play is on {whole}")
    if type(board) is int:
        if not 1 <= board <= len(whole.parts):
            raise InputError(f"there is no board {board}: they count from 1, and play is on {whole}")
        return tuple(f.TRUE if part == board - 1 else f.FALSE for part in range(len(whole.parts)))
    other = board.name if isinstance(board, Vertex) else board.term if isinstance(board, Edge) else None
    if not isinstance(other, str) or isinstance(board, Family):
        raise InputError(f"a board is given by its number, or by a vertex or an opponent's move on it, not {board!r}")
    boards = presumes("on", "board")
    return tuple(f.conjoin([boards, f.OnBoard(other, part)]) for part in range(len(whole.parts)))


@dataclass(frozen=True)
class Time:
    """A time stamp, from `play.now()`."""

    name: str

    def __repr__(self) -> str:
        return f"the time {label(self.name)}"


def time_name(time: Time | None) -> f.Time:
    if time is not None and not isinstance(time, Time):
        raise InputError(f"a time from play.now() is needed here, not {time!r}")
    return time.name if time else None


class Quantity(_Symbolic):
    """A number that depends on the position. A subclass defines >= and >, and the other comparisons follow."""

    compares_with_open_numbers = True

    def __le__(self: Any, other: Count | int) -> Condition:
        return ~cast(Condition, self > other)

    def __lt__(self: Any, other: Count | int) -> Condition:
        return ~cast(Condition, self >= other)

    def __eq__(self: Any, other: Count | int) -> Condition:  # type: ignore[override]
        return all_of([self >= other, self <= other])


@dataclass(frozen=True, eq=False)
class Count(Quantity):
    """A whole number that depends on the position, as `count` gives. Add, subtract, scale and compare it."""

    terms: f.Terms
    constant: int = 0

    def __add__(self, other: Count | int) -> Count:
        other = _count(other)
        return Count(joined(self.terms + other.terms), self.constant + other.constant)

    def __mul__(self, factor: int) -> Count:
        if not isinstance(factor, int) or any(abs(weight * factor) > f.MAX_WEIGHT for weight, _ in self.terms):
            raise InputError(f"a count can be multiplied only by a whole number, up to {f.MAX_WEIGHT}")
        return Count(tuple((weight * factor, term) for weight, term in self.terms if factor), self.constant * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __sub__(self, other: Count | int) -> Count:
        return self + _count(other) * -1

    def __rsub__(self, other: int) -> Count:
        return _count(other) - self

    def __ge__(self, other: Count | int) -> Condition:
        difference = self - other
        return Condition(f.AtLeast(difference.terms, -difference.constant))

    def __gt__(self, other: Count | int) -> Condition:
        return self >= _count(other) + 1

    def __repr__(self) -> str:
        return "a count"


def _count(value: object) -> Count:
    if isinstance(value, int | OpenNumber):
        return Count((), opened(value))
    if not isinstance(value, Count):
        raise InputError(f"a count or a whole number is needed here, not {value!r}")
    return value
