"""Facts as conditions on a census.

`Translation.term(formula, sign, ...)` is true whenever the formula really has that truth value. What cannot be counted
is weakened to `TRUE`, so a refutation is sound, and a solution may be spurious.
"""

from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, permutations
from math import comb, perm
from typing import Any, NamedTuple, assert_never, cast

from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.clauses.circuit import FALSE, TRUE
from ramseycheck.kernel.proofs.counting import copies
from ramseycheck.kernel.proofs.counting.arithmetic import ONE, PARAMETER, Sum, System, total
from ramseycheck.kernel.proofs.counting.census import UNNAMED, Block, Census, Layers, Term, Trait, negation
from ramseycheck.kernel.proofs.counting.facts import Cases, Constant, Fact, Family, Move, needs_witnesses, spelled_out
from ramseycheck.kernel.proofs.counting.growing import Linear
from ramseycheck.kernel.proofs.language import formula as f

Scope = Mapping[str, Any]
"""What each name stands for: a vertex's number or UNNAMED, a `Family`, a `Move`, a `_Counted` edge, or `Layers`."""

Stems = Iterable[tuple[Player, Block]]


class _Counted(NamedTuple):
    """The edge that a count is about: all that is known is its layer and its block."""

    layer: int
    block: Block


class _Unknown(Exception):
    """The census does not tell whether this atom holds."""


class Translation:
    def __init__(
        self, cases: Cases, vertices: int, places: Mapping[int, int], stems: Stems = (), fine: bool = False
    ) -> None:
        """`places` gives constants their vertices. A statement about all of a player's copies is used on `stems`."""
        self.owners, self.places, self.stems = cases.owners, places, set(stems)
        self.system = System()
        self.census = Census(self.system, vertices, cases.uniformity, len(cases.owners), fine)
        self._boards = cases.boards
        self._least: dict[int, None] = {}  # what the facts say of the parameter's range
        self._inexact = 0  # how often a term has not been just what its formula says of the vertices that it names

    def fact(self, fact: Fact) -> int:
        scope = {
            name: self.places[value.number] if isinstance(value, Constant) else value
            for name, value in fact.scope.items()
        }
        return cast(int, self.term(fact.formula, fact.sign, scope, fact.now))

    def close(self) -> System:
        self.system.laws += (({PARAMETER: 1, ONE: -least}, False) for least in self._least)
        self.census.close()
        return self.system

    def term(self, node: f.Formula, sign: bool, scope: Scope, now: Layers) -> Term:
        self.system.spend(1)
        match node:
            case f.Not(body):
                return self.term(body, not sign, scope, now)
            case f.All(parts):
                return self._join(sign, (self.term(part, sign, scope, now) for part in parts))
            case f.HasCopy():
                counts = copies.without_copy(node)
                if self._boards > 1 and not isinstance(counts, f.Exists):
                    counts = f.conjoin([counts, copies.on_boards(node, self._boards, necessary=sign)])
                return self.term(counts, sign, scope, now)
            case f.IsEdge(names):
                return self.term(f.conjoin([f.distinct(names), copies.together(names, self._boards)]), sign, scope, now)
            case f.Exists():
                return self._exists(node, sign, scope, now)
        try:
            if isinstance(node, f.AtLeast):
                atom = self._reaches(node, sign, scope, now)
            else:
                atom = self._atom(node, scope, now)
        except _Unknown:
            self._inexact += 1
            return TRUE
        return atom if sign else negation(atom)

    def trait(self, stem: Block, players: tuple[Player, ...], layers: Layers) -> Trait:
        return Trait(stem, layers)

    def _join(self, conjunction: bool, terms: Iterable[Term]) -> Term:
        return self.census.all(terms) if conjunction else self.census.any(terms)

    def _atom(self, node: f.Equal | f.Incident | f.SameEdge | f.OnBoard | f.Owns, scope: Scope, now: Layers) -> Term:
        match node:
            case f.Equal(one, other):
                return self._equal(scope[one], scope[other])
            case f.Incident(vertex, edge):
                return self._incident(_vertex(scope[vertex]), edge, scope)
            case f.SameEdge(str(one), str(other)):
                if isinstance(scope[one], _Counted) and isinstance(scope[other], _Counted):
                    raise _Unknown
                return _truth(_layer(scope[one]) == _layer(scope[other]))
            case f.SameEdge(one, other):
                spelled, rest = (other, one) if isinstance(one, str) else (one, other)
                vertices = [_vertex(scope[name]) for name in spelled]
                if len(set(vertices)) < len(vertices):
                    return FALSE
                return self.census.all(self._incident(vertex, rest, scope) for vertex in vertices)
            case f.OnBoard(name, part):
                on = [self._inside(board_family(i), _member(scope[name])) for i in range(self._boards - 1)]
                return on[part] if part < len(on) else self.census.all(map(negation, on))
            case f.Owns(players, edge, time):
                layers = self._layers(players, time, scope, now)
                if isinstance(edge, str):
                    return _truth(_layer(scope[edge]) in layers)
                block = frozenset([_vertex(scope[name]) for name in edge])
                if len(block) < len(edge) or not layers:
                    return FALSE
                if UNNAMED in block:
                    return self.trait(block - {UNNAMED}, players, layers)
                return self._at_least(self.census.edges(layers, [block]), 1)
            case _:
                assert_never(node)

    def _equal(self, one: object, other: object) -> Term:
        if isinstance(one, Family):
            one, other = other, one
        return self._inside(other.name, _vertex(one)) if isinstance(other, Family) else _truth(one == other)

    def _incident(self, vertex: int, edge: f.EdgeTerm, scope: Scope) -> Term:
        if not isinstance(edge, str):
            return _truth(vertex in [_vertex(scope[name]) for name in edge])
        if not isinstance(scope[edge], _Counted):
            return self._inside(_layer(scope[edge]), vertex)
        if vertex == UNNAMED:
            raise _Unknown
        return _truth(vertex in scope[edge].block)

    def _inside(self, subject: str | int, vertex: int) -> Term:
        return Trait(subject) if vertex == UNNAMED else self._at_least(self.census.inside(subject, vertex), 1)

    def _layers(self, players: tuple[Player, ...], time: f.Time, scope: Scope, now: Layers) -> Layers:
        return frozenset([layer for layer in (now if time is None else scope[time]) if self.owners[layer] in players])

    def _at_least(self, number: Sum, bound: Linear | int) -> int:
        if isinstance(bound, Linear):
            self._least[bound.least] = None
            return self.system.atom(total([(1, number), (-1, {PARAMETER: bound.slope, ONE: bound.offset})]))
        return self.system.atom({**number, ONE: number.get(ONE, 0) - bound})

    def _reaches(self, node: f.AtLeast, sign: bool, scope: Scope, now: Layers) -> Term:
        """With `sign`, the sum is taken no smaller than it is; without, no larger."""
        if UNNAMED in scope.values() and any(scope[name] == UNNAMED for name in f.free_names(node)):
            return self._several(node, sign, scope, now)
        # Infinity less infinity reaches no bound, though one large number less another may.
        sides = [[term for weight, term in node.terms if weight * side > 0] for side in (1, -1)]
        if not sign and all(sides) and all(any(self._endless(term, scope, now) for term in side) for side in sides):
            raise _Unknown
        counts = [(weight, self._count(term, (weight > 0) == sign, scope, now)) for weight, term in node.terms]
        return self._at_least(total(counts), node.bound)

    def _several(self, node: f.AtLeast, sign: bool, scope: Scope, now: Layers) -> Term:
        """A sum about the vertex that is being counted must be said with no arithmetic."""
        plain = [(weight, term) for weight, term in node.terms if abs(weight) == 1 and isinstance(term, f.Formula)]
        parts = [term if weight > 0 else f.negate(term) for weight, term in plain]
        if isinstance(node.bound, Linear) or len(parts) < len(node.terms):
            raise _Unknown
        terms = [self._holds(part, sign, scope, now) for part in parts]
        needed = min(max(0, node.bound + sum(weight < 0 for weight, _ in plain)), len(parts) + 1)
        self.system.spend(len(terms) * comb(len(terms), needed))
        return self.census.any(map(self.census.all, combinations(terms, needed)))

    def _endless(self, node: f.Summand, scope: Scope, now: Layers) -> bool:
        """Whether the count may be infinite. Only finitely many vertices have a name, or a trait other than a board."""
        if not isinstance(node, f.VertexCount):
            return False
        counted = self._holds(node.body, True, {**scope, node.name: UNNAMED}, now)
        having, cells = {Trait(board_family(i)): 1 << i for i in range(self._boards)}, (1 << self._boards) - 1
        return self.census.truths(counted, having, cells).get(FALSE) != cells

    def _holds(self, node: f.Formula, generous: bool, scope: Scope, now: Layers) -> Term:
        """A term that the formula implies if `generous`, and otherwise one that implies the formula."""
        term = self.term(node, generous, scope, now)
        return term if generous else negation(term)

    def _count(self, node: f.Summand, generous: bool, scope: Scope, now: Layers) -> Sum:
        """A sum that is no less than the summand if `generous`, and otherwise no more."""
        if isinstance(node, f.VertexCount):
            return self._count_vertices(node, generous, scope, now)
        if isinstance(node, f.EdgeCount):
            return self._count_edges(node, generous, scope, now)
        return self.system.provided(cast(int, self._holds(node, generous, scope, now)), {ONE: 1})

    def _count_vertices(self, node: f.VertexCount, generous: bool, scope: Scope, now: Layers) -> Sum:
        """The body treats a named vertex that it does not mention as it treats an unnamed one."""
        vertices, inexact = self.census.vertices, self._inexact
        condition = self._holds(node.body, generous, {**scope, node.name: UNNAMED}, now)
        mentioned = {scope[name] for name in f.free_names(node)} if inexact == self._inexact else vertices
        singly = [{**scope, node.name: vertex} for vertex in vertices if vertex in mentioned]
        parts = [self._count(node.body, generous, each, now) for each in singly]
        parts.append(self.census.count(condition, tuple([v for v in (*vertices, UNNAMED) if v not in mentioned])))
        return total((1, part) for part in parts)

    def _count_edges(self, node: f.EdgeCount, generous: bool, scope: Scope, now: Layers) -> Sum:
        """The body is read once for each layer and block, or just once for those that it cannot tell apart."""
        layers, read = self._layers(node.players, node.time, scope, now), _vertices_read(node.body, scope)
        groups = [frozenset([layer]) for layer in sorted(layers)] if read is None or not layers else [layers]
        blocks: dict[Block, list[Block]] = {}
        self.system.spend(len(self.census.blocks))
        for block in self.census.blocks:
            blocks.setdefault(block if read is None else block & read, []).append(block)
        parts = []
        for group in groups:
            by_truth: dict[int, list[Block]] = {}
            for seen, alike in blocks.items():
                truth = self._holds(node.body, generous, {**scope, node.name: _Counted(min(group), seen)}, now)
                by_truth.setdefault(cast(int, truth), []).extend(alike)
            by_truth.pop(FALSE, None)
            parts += [self.system.provided(truth, self.census.edges(group, its)) for truth, its in by_truth.items()]
        return total((1, part) for part in parts)

    def _exists(self, node: f.Exists, sign: bool, scope: Scope, now: Layers) -> Term:
        names, among = node.names, [scope[name] for name in node.among or ()]
        if not names or (node.among is not None and not any(isinstance(each, Family) for each in among)):
            ways = self._ways(names, list(dict.fromkeys(among)))
            return self._join(not sign, (self.term(node.body, sign, {**scope, **way}, now) for way in ways))
        body = spelled_out(node)
        if len(names) == 1 and not needs_witnesses(body):
            return self.term(f.AtLeast(((1, f.VertexCount(names[0], body)),), 1), sign, scope, now)
        if sign:
            return TRUE
        instances = self._instances(node, body, scope)
        return self.census.all(self.term(rest, False, {**scope, **way}, now) for rest, way in instances)

    def _instances(self, node: f.Exists, body: f.Formula, scope: Scope) -> Iterator[tuple[f.Formula, dict[str, int]]]:
        """What a universal says of a few likely vertices. Any choice of them is sound."""
        for part in f.conjuncts(body):
            if isinstance(part, f.HasCopy) and set(node.names) <= set(part.places) and (stems := copies.stems(part)):
                self._inexact += 1
                known = {stem for player, stem in self.stems if player in part.players}
                for way in self._ways(node.names, sorted(set().union(*known))):
                    if all(frozenset([way.get(name, scope.get(name)) for name in stem]) in known for stem in stems):
                        yield body, way
                return
        rest = f.Exists(node.names[1:], None, body)
        mentioned = {scope[name] for name in f.free_names(node) if isinstance(scope[name], int)}
        self._inexact += self.census.fine
        for vertex in sorted(mentioned.union(self.census.vertices if self.census.fine else ())):
            yield rest, {node.names[0]: vertex}

    def _ways(self, names: tuple[str, ...], vertices: list[int]) -> Iterator[dict[str, int]]:
        self.system.spend(perm(len(vertices), len(names)))
        return (dict(zip(names, way, strict=True)) for way in permutations(vertices, len(names)))


def board_family(part: int) -> str:
    """Each of several boards but the last is known as a set of vertices and moves."""
    return f"#board {part}"


def _member(value: object) -> int:
    """A vertex's number; for an edge that is being counted, that of a vertex in it; and for a move, one of its own."""
    if isinstance(value, Move):
        return UNNAMED - 1 - value.layer
    return _vertex(min(value.block, default=None) if isinstance(value, _Counted) else value)


def _truth(true: bool) -> int:
    return TRUE if true else FALSE


def _vertex(value: object) -> int:
    if not isinstance(value, int):
        raise _Unknown
    return value


def _layer(edge: object) -> int:
    """An edge that is a stage's argument may be in any layer, or in none."""
    if not isinstance(edge, Move | _Counted):
        raise _Unknown
    return edge.layer


def _vertices_read(node: f.Formula, scope: Scope) -> Block | None:
    """If the formula asks only which named vertices lie in edges, those vertices."""
    match node:
        case f.Not(body):
            return _vertices_read(body, scope)
        case f.Incident(vertex):
            return frozenset([scope[vertex]])
        case f.All(parts):
            each = [_vertices_read(part, scope) for part in parts]
            return None if None in each else frozenset().union(*filter(None, each))
    return None
