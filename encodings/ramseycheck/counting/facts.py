"""An obligation as facts about one play: constants for the named vertices, and layers for the edges."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from itertools import product

from ramseycheck.counting.rules import Rounds
from ramseycheck.counting.symbolic import is_family
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Sort
from ramseycheck.kernel.proofs.path import Assume, Jump, Obligation, Pick

Layers = frozenset[int]
"""A time: the layers that are claimed by then."""


@dataclass(frozen=True)
class Constant:
    """A vertex that the path or a witness names. Constants are settled in the order of `rank`."""

    rank: tuple[int, ...]


@dataclass(frozen=True)
class NamedSet:
    name: str


@dataclass(frozen=True)
class Move:
    """One of the opponent's moves: a layer with one edge."""

    layer: int


@dataclass(frozen=True, eq=False)
class Fact:
    """The formula has this truth value, when read in this scope at this time."""

    formula: f.Formula
    sign: bool
    scope: Mapping[str, object]
    now: Layers


@dataclass
class PathFacts:
    """What is known of any real play that violates the obligation. `owners` has the player of each layer."""

    uniformity: int
    player: Player
    owners: list[Player] = field(default_factory=list)
    facts: list[Fact] = field(default_factory=list)
    scope: dict[str, object] = field(default_factory=dict)

    @classmethod
    def of(cls, obligation: Obligation) -> PathFacts:
        origin = obligation.origin
        story = cls(origin.game.target.uniformity, origin.player)
        times = [name for name, sort in origin.parameters if sort is Sort.TIME]
        # An arbitrary start has a layer for each player and each set of the earlier times.
        kinds = list(product(BOTH, product((False, True), repeat=len(times)))) if origin.arbitrary else []
        story.owners = [player for player, _ in kinds]
        for number, (name, sort) in enumerate(origin.parameters):
            if sort is Sort.TIME:
                story.scope[name] = frozenset(i for i, (_, by) in enumerate(kinds) if by[times.index(name)])
            else:
                story.scope[name] = NamedSet(name) if is_family(name) else Constant((-1, number))
        for event in (*obligation.events, Assume(obligation.violation)):
            story._follow(event)
        return story

    @property
    def now(self) -> Layers:
        return frozenset(range(len(self.owners)))

    def _follow(self, event: object) -> None:
        match event:
            case Assume(formula):
                self._know(formula)
            case Pick(names, among, condition):
                places = (
                    [f.disjoin(f.Equal(name, each) for each in among) for name in names] if among is not None else []
                )
                self.scope |= {name: Constant((len(self.facts), -3, i)) for i, name in enumerate(names)}
                self._know(f.All((f.distinct(names), *places, condition)))
            case Jump(names, arguments):
                self.scope = {name: self.scope[given] for name, given in zip(names, arguments, strict=True)}
            case tree.Stamp(name):
                self.scope[name] = self.now
            case tree.OwnMove(vertices):
                self._move(self.player)
                self._know(f.Owns((self.player,), vertices, "#move"))
            case tree.OpponentMove(name):
                self._move(self.player.other)
                self.scope[name] = Move(len(self.owners) - 1)
            case Rounds(family):
                self.owners += BOTH
                self.scope[family] = NamedSet(family)
            case _:
                raise TypeError(f"{event!r} is no event")

    def _move(self, mover: Player) -> None:
        self.scope["#move"] = frozenset([len(self.owners)])
        self.owners.append(mover)
        edges = ((1, f.EdgeCount("#edge", (mover,), f.TRUE, "#move")),)
        self._know(f.conjoin([f.AtLeast(edges, 1), f.Not(f.AtLeast(edges, 2))]))

    def _know(self, formula: f.Formula) -> None:
        self.facts.append(Fact(formula, True, dict(self.scope), self.now))
