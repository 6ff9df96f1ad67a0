"""Whether a script's open claim, read at one value of the parameter, is the claim that it builds for that value.

Counting proves the open claim. Python can treat a number unlike an open one, or one round unlike the next, in
more ways than can be listed, so the results are compared. Names, titles and texts may differ.
"""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import assert_never

from ramseycheck.counting.lists import FirstMember, MemberCount
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear, Repeat
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Claim

Renaming = Mapping[str, tuple[str, ...]]
"""What the names of the open claim are called in the other: one name each, or a list for a family."""

Normal = Hashable
"""A formula without its order, its bracketing and its bound names. A conjunction is a frozenset."""

_TRUE: Normal = frozenset()
_FALSE: Normal = ("not", _TRUE)


class _Differs(Exception):
    pass


def first_difference(open_claim: Claim, claim: Claim, value: int) -> str | None:
    """The file and line at which the two differ, if they do."""
    comparison = _Comparison(value)
    try:
        comparison.claims(open_claim, claim)
    except _Differs:
        return comparison.where
    return None


class _Comparison:
    """Of each pair of arguments, the first belongs to the open claim. Both claims are well-formed."""

    def __init__(self, value: int) -> None:
        self.value = value
        self.where = ""
        self.entered: list[tuple[int, int, tuple[int, ...]]] = []  # two stages, and the length of each argument
        self.patterns: dict[Hypergraph, frozenset[frozenset[str]]] = {}
        self.applied: set[tuple[int, int]] = set()
        self.lists: dict[str, tuple[str, ...]] = {}  # for each member of a list from play.repeat, that list

    def require(self, alike: bool) -> None:
        if not alike:
            raise _Differs

    def claims(self, one: Claim, other: Claim) -> None:
        self.where = one.where
        self.require(self.heading(one) == self.heading(other))
        self.entered, self.applied = [(0, 0, (1,) * len(one.stages[0].names))], set()
        for index, other_index, lengths in self.entered:  # the list grows meanwhile
            self.stages(one.stages[index], other.stages[other_index], lengths)
        for index, other_index in sorted(self.applied):
            self.claims(one.lemmas[index], other.lemmas[other_index])

    def heading(self, claim: Claim) -> object:
        game = claim.game
        return self.edges(game.target), game.board, game.rules, claim.player, claim.goal, claim.from_empty_board

    def stages(self, one: tree.Stage, other: tree.Stage, lengths: Sequence[int]) -> None:
        self.where, names = one.where, iter(other.names)
        self.require((one.to_move, sum(lengths)) == (other.to_move, len(other.names)))
        renaming = {name: tuple(islice(names, length)) for name, length in zip(one.names, lengths, strict=True)}
        self.lists = {name: members for members in renaming.values() for name in members}
        invariant, other_invariant = (f.conjoin(part.formula for part in each.invariant) for each in (one, other))
        self.formulas(invariant, other_invariant, renaming)
        self.blocks(one.body, other.body, renaming)

    def blocks(self, steps: Iterable[tree.Step | Repeat], others: Iterable[tree.Step], outer: Renaming) -> None:
        renaming, rest = dict(outer), iter(others)
        for step in steps:
            self.where = step.where
            if isinstance(step, Repeat):
                members: tuple[str, ...] = ()
                for _ in range(step.times.at(self.value)):
                    for each in (step.naming, step.move, step.reply):
                        self.steps(each, next(rest, None), renaming)
                    members += renaming[step.vertex]
                renaming[step.family] = members
                self.lists |= dict.fromkeys(members, members)
            elif isinstance(step, FirstMember):
                renaming[step.names[0]] = _renamed(step.among or (), renaming)[:1]
            else:
                self.steps(step, next(rest, None), renaming)
        if extra := next(rest, None):
            self.where = extra.where
            raise _Differs

    def steps(self, one: tree.Step, other: tree.Step | None, renaming: dict[str, tuple[str, ...]]) -> None:
        """Adds the names that the steps give to `renaming`."""
        self.where = one.where
        match one, other:
            case tree.Fresh(name) as fresh, tree.Fresh(other_name) as other_fresh:
                renaming[name] = (other_name,)
                self.formulas(fresh.condition, other_fresh.condition, renaming)
            case (tree.OpponentMove(name), tree.OpponentMove(other_name)) | (tree.Stamp(name), tree.Stamp(other_name)):
                renaming[name] = (other_name,)
            case tree.Choose(names, among, condition), tree.Choose(other_names, other_among, other_condition):
                self.require(_domain(among, renaming) == _domain(other_among, {}))
                renaming |= self.paired(names, other_names)
                self.formulas(condition, other_condition, renaming)
            case tree.OwnMove(vertices), tree.OwnMove(other_vertices):
                self.require(_renamed(vertices, renaming) == other_vertices)
            case tree.Assertion(formula), tree.Assertion(other_formula):
                self.formulas(formula, other_formula, renaming)
            case tree.Split(cases), tree.Split(other_cases) if len(cases) == len(other_cases):
                for case, other_case in zip(cases, other_cases, strict=True):
                    self.where = case.where
                    inside = renaming | self.paired(case.names, other_case.names)
                    self.formulas(case.condition, other_case.condition, inside)
                    self.blocks(case.body, other_case.body, inside)
            case tree.Enter(index, arguments), tree.Enter(other_index, other_arguments):
                self.require(_renamed(arguments, renaming) == other_arguments)
                entry = index, other_index, tuple(len(_renamed([name], renaming)) for name in arguments)
                if entry not in self.entered:
                    self.entered.append(entry)
            case tree.Apply(index, bindings), tree.Apply(other_index, other_bindings):
                self.require(tuple(_renamed(binding, renaming) for binding in bindings) == other_bindings)
                self.applied.add((index, other_index))
            case _:
                raise _Differs

    def paired(self, names: Sequence[str], others: Sequence[str]) -> dict[str, tuple[str, ...]]:
        self.require(len(names) == len(others))
        return {name: (other,) for name, other in zip(names, others, strict=True)}

    def formulas(self, one: f.Formula, other: f.Formula, renaming: Renaming) -> None:
        self.require(self.normal(one, renaming, 0) == self.normal(other, {}, 0))

    def normal(self, node: f.Summand, renaming: Renaming, depth: int) -> Normal:
        """Formulas with the same normal form are equivalent. A bound name becomes the number of those around it."""

        def named(term: f.EdgeTerm | None) -> Normal:
            return term and _renamed([term] if isinstance(term, str) else term, renaming)

        def under(names: Sequence[str], body: f.Formula) -> Normal:
            bound = {name: (f"#{level}",) for level, name in enumerate(names, depth)}
            return self.normal(body, {**renaming, **bound}, depth + len(names))

        match node:
            case f.Not(body):
                return _negated(self.normal(body, renaming, depth))
            case f.All(parts):
                return _all(self.normal(part, renaming, depth) for part in parts)
            case f.Equal(one, other):
                pairs = ((u, v) for u in _renamed([one], renaming) for v in _renamed([other], renaming))
                return _negated(_all(_negated(self.equal(*pair)) for pair in pairs))
            case f.Incident(one, other) | f.SameEdge(one, other):
                return type(node).__name__, named(one), named(other)
            case f.IsEdge(vertices):
                return "edge", named(vertices)
            case f.OnBoard(name, part):
                return "on", named(name), part
            case f.Owns(players, edge, time):
                return "owns", players, named(edge), named(time)
            case f.Exists(names, among, body):
                return "some", len(names), _domain(among, renaming), under(names, body)
            case f.HasCopy(pattern, places, players, least, time, more):
                placed = frozenset((v, named(name)) for v, name in zip(pattern.vertices, places, strict=True) if name)
                needs = self.normal(f.AtLeast(f.negative(more), least), renaming, depth)
                return "copy", self.edges(pattern), placed, players, self.number(least), needs, named(time)
            case f.VertexCount(name, body):
                return "vertices", under([name], body)
            case f.EdgeCount(name, players, body, time):
                return "edges", players, under([name], body), named(time)
            case f.AtLeast(terms, bound):
                weights: Counter[Normal] = Counter()
                for weight, term in terms:
                    for each in self.summands(term, renaming, depth):
                        weights[each] += weight
                bound = self.number(bound) - weights.pop(_TRUE, 0)
                weights.pop(_FALSE, 0)
                return ("sum", frozenset(weights.items()), bound) if weights else _TRUE if bound <= 0 else _FALSE
            case _:
                assert_never(node)

    def summands(self, term: f.Summand, renaming: Renaming, depth: int) -> Iterator[Normal]:
        if isinstance(term, MemberCount):
            for member in renaming[term.family]:
                yield self.normal(term.body, {**renaming, term.name: (member,)}, depth)
        else:
            yield self.normal(term, renaming, depth)

    def equal(self, one: str, other: str) -> Normal:
        """The rounds of a loop claim different edges, so they name different vertices."""
        if one == other:
            return _TRUE
        return _FALSE if other in self.lists.get(one, ()) else ("equal", frozenset((one, other)))

    def number(self, number: int | Linear) -> int:
        return number.at(self.value) if isinstance(number, Linear) else number

    def edges(self, pattern: Hypergraph) -> frozenset[frozenset[str]]:
        if pattern not in self.patterns:
            sized = pattern.at(self.value) if isinstance(pattern, Growing) else pattern
            self.patterns[pattern] = frozenset(map(frozenset, sized.edges))
        return self.patterns[pattern]


def _renamed(names: Iterable[str], renaming: Renaming) -> tuple[str, ...]:
    return tuple(each for name in names for each in renaming.get(name, (name,)))


def _domain(among: Iterable[str] | None, renaming: Renaming) -> frozenset[str] | None:
    return None if among is None else frozenset(_renamed(among, renaming))


def _negated(normal: Normal) -> Normal:
    return normal[1] if isinstance(normal, tuple) and normal[0] == "not" else ("not", normal)


def _all(parts: Iterable[Normal]) -> Normal:
    flat = frozenset(each for part in parts for each in (part if isinstance(part, frozenset) else [part]))
    return _FALSE if _FALSE in flat else next(iter(flat)) if len(flat) == 1 else flat
