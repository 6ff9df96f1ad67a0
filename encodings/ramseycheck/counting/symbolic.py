"""What a tree holds when a parameter is left open: sizes that grow with it, families of vertices, and loops.

A *family* is a name for a set of vertices, such as all the y_i. `Equal(v, family)` says that v is a member,
and in `among` it stands for its members. A bound or a number of edges may be a `Linear`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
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

    def never_below(self, bound: int) -> bool:
        return self.slope >= 0 and self.at(self.least) >= bound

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


@dataclass(frozen=True)
class Growing(Hypergraph):
    """A pattern with a fixed core, and classes of twins whose sizes may grow. No edge has two such twins.

    Its `edges` are a sample, in which the classes have unlike sizes and so no symmetry that others lack.
    """

    classes: tuple[tuple[tuple[str, ...], Any], ...] = ()  # the members in the sample, and the true size

    @classmethod
    def grown(cls, family: Callable[..., Hypergraph], sizes: Mapping[str, tuple[Linear | int, int]]) -> Growing:
        """`sizes` gives, for the role of each of the family's arguments, its size and the least that is allowed."""
        for role, (size, least) in sizes.items():
            if not (size.never_below(least) if isinstance(size, Linear) else size >= least):
                raise InputError(f"the number of {role} must be at least {least} for every value of the parameter")
        sample = family(*range(3, 3 + len(sizes)))
        classes = tuple((dict(sample.roles)[role], size) for role, (size, _) in sizes.items())
        return cls(sample.edges, sample.roles, f"a growing {family.__name__}", classes)

    @property
    def size(self) -> Any:
        spare = (
            (size - len(members)) * sum(members[0] in edge for edge in self.edges) for members, size in self.classes
        )
        return len(self.edges) + sum(spare)

    def edges_at(self, value: int) -> Iterator[tuple[str, ...]]:
        """The true edges for this value of the parameter. The members of a class are numbered from 1."""
        twins = {vertex for members, _ in self.classes for vertex in members}
        yield from (edge for edge in self.edges if twins.isdisjoint(edge))
        for (first, *_), size in self.classes:
            for number in range(1, (size.at(value) if isinstance(size, Linear) else size) + 1):
                member = f"{first.removesuffix('1')}{number}"
                yield from (tuple(member if v == first else v for v in edge) for edge in self.edges if first in edge)

    def lift(self, uniformity: int) -> Growing:
        lifted = super().lift(uniformity)
        return Growing(lifted.edges, lifted.roles, lifted.name, self.classes)


@dataclass(frozen=True)
class MemberCount(f.VertexCount):
    """A count over the entries of a list. Its body says that the vertex is a member of the family."""

    family: str


class FirstMember(tree.Choose):
    """In place of a list's first entry, the adversary picks any member of the family."""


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

    @classmethod
    def of(cls, times: Linear, family: str, body: list[tree.Step], where: str) -> Repeat:
        if not times.never_below(0):
            raise InputError("the number of rounds must not be negative for any value of the parameter")
        match body:
            case [
                tree.Fresh(name) | tree.Choose((name,)) as naming,
                tree.OwnMove() as move,
                tree.OpponentMove() as reply,
            ]:
                if move.vertices.count(name) == 1:
                    return cls(times, family, naming, move, reply, where)
        raise InputError(
            f"for every {times.parameter} at once, a round must name one vertex, claim an edge through it, "
            "and let the opponent move"
        )

    @property
    def vertex(self) -> str:
        return self.naming.name if isinstance(self.naming, tree.Fresh) else self.naming.names[0]


def is_family(name: str) -> bool:
    return name.startswith(FAMILY_MARK)


def outline(claim: tree.Claim) -> tree.Claim:
    """The claim with one round in place of each loop. It has the same turns and scopes, so those can be checked."""

    def expand(steps: tuple[tree.Step | Repeat, ...]) -> Iterator[tree.Step]:
        for step in steps:
            if isinstance(step, Repeat):
                one_round = tree.Case("", (), f.TRUE, (step.naming, step.move, step.reply), step.where)
                yield from (tree.Split((one_round,), step.where), tree.Fresh(step.family, step.where))
            elif isinstance(step, tree.Split):
                yield replace(step, cases=tuple(replace(case, body=tuple(expand(case.body))) for case in step.cases))
            else:
                yield step

    stages = tuple(replace(stage, body=tuple(expand(stage.body))) for stage in claim.stages)
    return replace(claim, stages=stages, lemmas=tuple(map(outline, claim.lemmas)))
