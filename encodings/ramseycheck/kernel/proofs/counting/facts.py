"""An obligation as facts about one play: constants for the named vertices, and layers for the edges."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import permutations, product
from math import perm
from typing import NamedTuple, assert_never

from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.kernel.proofs.counting import copies
from ramseycheck.kernel.proofs.counting.census import Layers
from ramseycheck.kernel.proofs.counting.growing import is_family
from ramseycheck.kernel.proofs.counting.rules import Rounds
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Sort
from ramseycheck.kernel.proofs.path import Assume, Event, Jump, Obligation, Pick

MAX_PARTS = 100_000
MAX_TIMES = 6


@dataclass(frozen=True)
class Constant:
    """A vertex that the path or a witness names."""

    number: int


@dataclass(frozen=True)
class Family:
    """A finite set of vertices. A loop's is named after its layers, since a path may use a script's name twice."""

    name: str


@dataclass(frozen=True)
class Move:
    """One of the opponent's moves: a layer with one edge."""

    layer: int


class Fact(NamedTuple):
    """If the `option` is taken, the formula has this truth value, when read in this scope at this time."""

    formula: f.Formula
    sign: bool
    scope: Mapping[str, object]
    now: Layers
    option: int = 0  # which is always taken
    source: int = 0  # the number of the assumption that it is a part of

    @property
    def constants(self) -> list[int]:
        return [value.number for value in self.scope.values() if isinstance(value, Constant)]


class Cases:
    """What is true of any real play that violates the obligation. Constants and options share their numbers."""

    def __init__(self, obligation: Obligation) -> None:
        origin = obligation.origin
        times = [name for name, sort in origin.parameters if sort is Sort.TIME]
        if not origin.game.board.endless:
            raise InputError(f"counting needs infinite boards, not {origin.game.board}", obligation.where)
        if len(times) > MAX_TIMES:
            raise PastLimit(f"counting takes a stage with at most {MAX_TIMES} time stamps", obligation.where)
        self.uniformity, self.boards = origin.game.target.uniformity, len(origin.game.board.parts)
        self.facts: list[Fact] = []
        self.splits: list[tuple[int, list[int]]] = []  # if the first option is taken, so is one of the others
        self.numbers = self.sources = self._parts = 0
        # An arbitrary start has a layer for each player and each set of the earlier times.
        kinds = list(product(BOTH, product((False, True), repeat=len(times)))) if origin.arbitrary else []
        self.owners = [player for player, _ in kinds]  # of each layer
        self._scope: dict[str, object] = {}
        self._replies: list[Move] = []
        for name, sort in origin.parameters:
            if sort is Sort.TIME:
                self._scope[name] = frozenset(i for i, (_, by) in enumerate(kinds) if by[times.index(name)])
            else:
                self._scope[name] = None if sort is Sort.EDGE else Family(name) if is_family(name) else self._constant()
        for event in (*obligation.events, Assume(obligation.violation)):
            self._follow(event, origin.player)
        self.violation = self.sources  # the next sources name the ends of the opponent's moves, the latest first
        self.ends = range(self.sources + 1, self.sources + 1 + len(self._replies))
        self._add_truisms()

    def constants(self, facts: Iterable[int]) -> list[int]:
        return sorted({constant for number in facts for constant in self.facts[number].constants})

    def _constant(self) -> Constant:
        return Constant(self._number())

    def _number(self) -> int:
        self.numbers += 1
        return self.numbers

    def _follow(self, event: Event | Rounds, player: Player) -> None:
        match event:
            case Assume(formula):
                self._assume(formula)
            case Pick(names, among, condition):
                self._scope |= {name: self._constant() for name in names}
                self._assume(spelled_out(f.Exists(names, among, condition)))
            case Jump(names, arguments):
                self._scope = {name: self._scope[given] for name, given in zip(names, arguments, strict=True)}
            case tree.Stamp(name):
                self._scope[name] = frozenset(range(len(self.owners)))
            case tree.OwnMove(vertices):
                self._move(player)
                self._assume(f.Owns((player,), vertices, "#move"))
            case tree.OpponentMove(name):
                self._move(player.other)
                self._replies.append(Move(len(self.owners) - 1))
                self._scope[name] = self._replies[-1]
            case Rounds(family):
                self.owners += BOTH
                self._scope[family] = Family(f"#{len(self.owners)}")
            case _:
                assert_never(event)

    def _add_truisms(self) -> None:
        """Each move has its vertices; and among disjoint boards, each edge lies on one."""
        ends = tuple(f"#end {i}" for i in range(self.uniformity))
        for move in reversed(self._replies):
            self._scope = {"#reply": move}
            self._assume(f.Exists(ends, None, f.conjoin(f.Incident(end, "#reply") for end in ends)))
        if self.boards > 1:
            apart = f.negate(copies.together(["#one", "#other"], self.boards))
            joined: list[tuple[object, f.Formula]] = [(move, f.Incident("#other", "#one")) for move in self._replies]
            if self.uniformity == 2:
                named = self.constants(i for i, fact in enumerate(self.facts) if fact.source <= self.violation)
                joined += [(Constant(number), f.Owns(BOTH, ("#one", "#other"))) for number in named]
            for one, edge in joined:
                self._scope = {"#one": one}
                self._assume(f.Not(f.Exists(("#other",), None, f.conjoin([edge, apart]))))

    def _move(self, mover: Player) -> None:
        self._scope["#move"] = frozenset([len(self.owners)])
        self.owners.append(mover)
        edges = ((1, f.EdgeCount("#edge", (mover,), f.TRUE, "#move")),)
        self._assume(f.conjoin([f.AtLeast(edges, 1), f.Not(f.AtLeast(edges, 2))]))

    def _assume(self, formula: f.Formula) -> None:
        self.sources += 1
        self._add(Fact(formula, True, self._scope, frozenset(range(len(self.owners))), 0, self.sources))

    def _spend(self, parts: int) -> None:
        self._parts += parts
        if self._parts > MAX_PARTS:
            raise PastLimit(f"counting takes an obligation with at most {MAX_PARTS:,} parts")

    def _add(self, fact: Fact) -> None:
        """Split conjunctions, and name the witnesses that no count can stand for. One not needed is any vertex."""
        node, sign, scope = fact.formula, fact.sign, fact.scope
        self._spend(1)

        def add(formula: f.Formula, more: Iterable[tuple[str, object]] = (), option: int = fact.option) -> None:
            self._add(fact._replace(formula=formula, scope={**scope, **dict(more)}, option=option))

        match node:
            case f.Not(body):
                self._add(fact._replace(formula=body, sign=not sign))
            case f.All(parts) if sign:
                for part in parts:
                    add(part)
            case f.All(parts) if needs_witnesses(node, sign):
                options = [self._number() for _ in parts]
                self.splits.append((fact.option, options))
                for part, option in zip(parts, options, strict=True):
                    add(part, (), option)
            case f.HasCopy() if not copies.stems(node) and isinstance(named := copies.without_copy(node), f.Exists):
                add(named)
            case f.Exists((), _, body):
                add(body)
            case f.Exists((name,), (value,), body) if isinstance(scope[value], Constant):
                add(body, [(name, scope[value])])
            case f.Exists(names, tuple(among), body) if not sign and all(isinstance(scope[n], Constant) for n in among):
                self._spend(perm(len(among), len(names)))
                for way in permutations(among, len(names)):
                    add(f.conjoin([f.distinct(names), body]), zip(names, map(scope.get, way), strict=True))
            case f.Exists(names) if sign and needs_witnesses(node, sign):
                add(spelled_out(node), [(name, self._constant()) for name in names])
            case _:
                self.facts.append(fact._replace(scope={name: scope[name] for name in sorted(f.free_names(node))}))
                for degree in copies.degrees(node) if sign and isinstance(node, f.HasCopy) else ():
                    add(degree)


def spelled_out(node: f.Exists) -> f.Formula:
    """The body, with what the quantifier itself asks of its vertices."""
    among = [] if node.among is None else [f.disjoin(f.Equal(name, each) for each in node.among) for name in node.names]
    return f.conjoin([f.distinct(node.names), *among, node.body])


def needs_witnesses(node: f.Formula, sign: bool | None = None) -> bool:
    """Whether the formula, with this truth value or with either, asserts vertices that no count can stand for."""
    match node:
        case f.Not(body):
            return needs_witnesses(body, sign if sign is None else not sign)
        case f.All(parts):
            return any(needs_witnesses(part, sign) for part in parts)
        case f.HasCopy():
            return sign is not False
        case f.Exists(names, _, body):
            uncountable = len(names) > 1 or _counts_about(body, set(names))
            return (uncountable and sign is not False) or needs_witnesses(body, sign)
    return False


def _counts_about(node: f.Summand, names: set[str]) -> bool:
    """Whether a count in the formula depends on one of these vertices, so that no table can class them."""
    match node:
        case f.Not(body) | f.Exists(_, _, body):
            return _counts_about(body, names)
        case f.All(parts):
            return any(_counts_about(part, names) for part in parts)
        case f.AtLeast(summands):
            return any(_counts_about(term, names) for _, term in summands)
    return isinstance(node, f.VertexCount | f.EdgeCount) and not names.isdisjoint(f.free_names(node))
