"""What a tree holds when a parameter is left open: sizes that grow with it, families of vertices, and loops.

A *family* is a name for a finite set of vertices, such as all the y_i. `Equal(v, family)` says that v is a member, and
in `among` it stands for its members. A bound or a number of edges may be a `Linear`.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from typing import Any

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph, check_size
from ramseycheck.kernel.game.names import spelled_name
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree

FAMILY_MARK = "*"


@dataclass(frozen=True)
class Linear:
    """`slope * parameter + offset`, where the parameter is any whole number from `least` up."""

    parameter: str
    least: int
    slope: int = 1
    offset: int = 0

    def at(self, value: int) -> int:
        return self.slope * value + self.offset

    def __add__(self, other: Linear | int) -> Linear:
        if isinstance(other, int):
            return replace(self, offset=self.offset + other)
        return replace(self, slope=self.slope + other.slope, offset=self.offset + other.offset)

    def __mul__(self, factor: int) -> Linear:
        if not isinstance(factor, int):
            return NotImplemented
        return replace(self, slope=self.slope * factor, offset=self.offset * factor)

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Linear:
        return self * -1

    def __sub__(self, other: Linear | int) -> Linear:
        return self + -other

    def __rsub__(self, other: int) -> Linear:
        return -self + other

    def __str__(self) -> str:
        if not self.slope:
            return str(self.offset)
        multiple = spelled_name(self.parameter) if self.slope == 1 else f"{self.slope} * {spelled_name(self.parameter)}"
        return f"{multiple} {'-' if self.offset < 0 else '+'} {abs(self.offset)}" if self.offset else multiple


def never_below(number: Linear | int, bound: int) -> bool:
    return number >= bound if isinstance(number, int) else number.slope >= 0 and number.at(number.least) >= bound


@dataclass(frozen=True)
class Growing(Hypergraph):
    """A pattern with fixed *roots*, and classes of twins whose sizes may grow. No edge has two such twins.

    Its `edges` are only a sample, with a few members of each class. `classes` has those members, and the true size.
    """

    classes: tuple[tuple[tuple[str, ...], int | Linear], ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        twins = [member for members, _ in self.classes for member in members]
        if len(set(twins)) < len(twins) or any(len(set(edge).intersection(twins)) > 1 for edge in self.edges):
            raise InputError("the classes of a growing pattern must neither overlap nor share an edge")
        certain = [frozenset(edge) for edge in self.edges if set(edge).isdisjoint(twins)]
        for members, size in self.classes:
            stems = {frozenset(frozenset(edge) - {each} for edge in self.edges if each in edge) for each in members}
            if len(stems) != 1 or not all(stems) or not never_below(size, 0):
                raise InputError("each class of a growing pattern must be of twins, and never of a negative size")
            certain += stems.pop() if never_below(size, 1) else ()
        if not set(self.vertices) <= set(twins).union(*certain):
            raise InputError("each root of a growing pattern must lie in an edge, for every value")

    @property
    def size(self) -> Any:
        more = ((size - len(some)) * sum(some[0] in edge for edge in self.edges) for some, size in self.classes)
        return len(self.edges) + sum(more)

    def at(self, value: int) -> Hypergraph:
        """The pattern for one value of the parameter. A class's members are named after its first, and numbered."""
        twins = {vertex for members, _ in self.classes for vertex in members}
        edges = [edge for edge in self.edges if twins.isdisjoint(edge)]
        taken = set(self.vertices) - twins
        for (first, *_), size in self.classes:
            check_size(number := size if isinstance(size, int) else size.at(value), 0)
            names = (f"{first.removesuffix('1')}{i}" for i in count(1))
            for member in islice((name for name in names if name not in taken), number):
                edges += [tuple(member if v == first else v for v in edge) for edge in self.edges if first in edge]
                taken.add(member)
        return Hypergraph(tuple(edges))


@dataclass(frozen=True)
class Repeat:
    """So many rounds. In each the player names a vertex, joins it to the same others, and the opponent moves.

    Afterwards `family` is the set of the vertices so named.
    """

    times: Linear
    family: str
    naming: tree.Fresh | tree.Choose
    move: tree.OwnMove
    reply: tree.OpponentMove
    where: str

    def __post_init__(self) -> None:
        if not never_below(self.times, 0):
            raise InputError("the number of rounds must not be negative for any value of the parameter")
        named = (self.naming.name,) if isinstance(self.naming, tree.Fresh) else self.naming.names
        if len(named) != 1 or self.move.vertices.count(named[0]) != 1 or not is_family(self.family):
            raise InputError(ONE_ROUND)

    @property
    def vertex(self) -> str:
        return self.naming.name if isinstance(self.naming, tree.Fresh) else self.naming.names[0]


ONE_ROUND = "for every value at once, a round must name one vertex, claim an edge through it, and let the opponent move"


def is_family(name: str) -> bool:
    return name.startswith(FAMILY_MARK)


def outline(claim: tree.Claim) -> tree.Claim:
    """A closed claim with the same turns and scopes, so that those can be checked. It has a round for each loop."""

    def expand(steps: tuple[tree.Step | Repeat, ...]) -> Iterator[tree.Step]:
        for step in steps:
            if isinstance(step, Repeat):
                one_round = tree.Case("a round", (), f.TRUE, (step.naming, step.move, step.reply), step.where)
                # A loop that may have no round cannot be the move by which a stage goes round.
                cases = (one_round,) if never_below(step.times, 1) else (one_round, replace(one_round, body=()))
                yield from (tree.Split(cases, step.where), tree.Fresh(step.family, step.where))
            elif isinstance(step, tree.Split):
                yield replace(step, cases=tuple(replace(case, body=tuple(expand(case.body))) for case in step.cases))
            else:
                yield step

    stages = tuple(replace(stage, body=tuple(expand(stage.body))) for stage in claim.stages)
    return replace(claim, stages=stages, lemmas=tuple(map(outline, claim.lemmas)), parameter=None)
