"""The unknowns of a play, once it is settled which names are the same vertex.

Each claimed edge lies in one *layer*, such as a move or a loop, and in one *block*: the set of named vertices that it
holds. Each vertex lies in one cell of each *table*, by its edges with a few stems and by the families and moves that
hold it. The unknowns count these, and every law here is true of the counts in any play.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import combinations, product
from math import comb, prod
from typing import NamedTuple, TypeVar

from ramseycheck.kernel.proofs.clauses.circuit import FALSE, TRUE
from ramseycheck.kernel.proofs.counting.arithmetic import ONE, Sum, System, total

UNNAMED = -1
"""All the vertices but the named ones, which are 0, 1, ... Any large number stands for "infinitely many"."""

_JOINED_CELLS = 600

Asked = TypeVar("Asked")

Block = frozenset[int]
Layers = frozenset[int]

Subject = Block | str | int
"""A *stem*, which is a block that is one vertex short of an edge; a family; or the layer of a move."""


class Trait(NamedTuple):
    """True of a vertex whose edge with the stem is in one of these layers, or that is in the family or move."""

    subject: Subject
    layers: Layers = frozenset()


class Junction(NamedTuple):
    """True of a vertex if all the parts are; or, without `sign`, if not all are."""

    parts: tuple[Term, ...]
    sign: bool
    traits: tuple[Trait, ...]
    size: int = 1  # when written out


Term = int | Trait | Junction
"""A literal, or a condition on the traits of the vertex that is being counted."""

_State = tuple[Subject, frozenset[Trait], tuple[int, ...]]
"""The traits of one subject that a vertex has, and for a stem the layers that give just those."""
_Table = dict[tuple[_State, ...], dict[int, int]]


def negation(term: Term) -> Term:
    if isinstance(term, int):
        return -term
    return Junction((term,), False, (term,)) if isinstance(term, Trait) else term._replace(sign=not term.sign)


def traits(term: Term) -> tuple[Trait, ...]:
    return () if isinstance(term, int) else (term,) if isinstance(term, Trait) else term.traits


class Census:
    def __init__(self, system: System, vertices: int, uniformity: int, layers: int, fine: bool = False) -> None:
        """A `fine` census has the law of each edge between named vertices, and joins tables that share a subject."""
        system.spend(sum(comb(vertices, size) for size in range(uniformity + 1)))
        self.system, self.vertices, self.uniformity = system, range(vertices), uniformity
        self.layers, self.fine = frozenset(range(layers)), fine
        self.unnamed: dict[frozenset[Subject], _Table] = {}  # the tables of the unnamed vertices
        self.blocks = [frozenset(each) for size in range(uniformity + 1) for each in combinations(self.vertices, size)]
        self.edge_counts: dict[tuple[Layers, frozenset[Block]], int] = {}
        self.members: dict[tuple[str, int], int] = {}
        self.vertex_counts: dict[tuple[Term, tuple[int, ...]], int] = {}

    def all(self, terms: Iterable[Term]) -> Term:
        literals: list[int] = []
        others: list[Term] = []
        for term in terms:
            if term == FALSE:
                return FALSE
            (literals if isinstance(term, int) else others).append(term)  # type: ignore[arg-type]
        literal = self.system.circuit.all(literals)
        if not others or literal == FALSE:
            return literal
        parts = tuple(others if literal == TRUE else [literal, *others])
        if len(parts) == 1:
            return parts[0]
        self.system.spend(size := sum(part.size if isinstance(part, Junction) else 1 for part in parts))
        return Junction(parts, True, tuple(dict.fromkeys(trait for part in parts for trait in traits(part))), size)

    def any(self, terms: Iterable[Term]) -> Term:
        return negation(self.all(map(negation, terms)))

    def truths(self, term: Term, having: Mapping[Trait, int], cells: int) -> dict[int, int]:
        """For each literal, the cells of whose vertices the condition is true just if that literal is.

        Sets of cells are masks. `having` gives those with each trait; a trait that it lacks is in none.
        """
        if isinstance(term, int):
            return {term: cells}
        if isinstance(term, Trait):
            return {TRUE: cells & having.get(term, 0), FALSE: cells & ~having.get(term, 0)}
        so_far = {TRUE: cells}
        for part in term.parts:
            pairs = product(so_far.items(), (its := self.truths(part, having, cells)).items())
            self.system.spend(len(so_far) * len(its))
            so_far = defaultdict(int)
            for (one, some), (other, others) in pairs:
                if some & others:
                    so_far[self.system.circuit.both(one, other)] |= some & others
        return so_far if term.sign else {-literal: some for literal, some in so_far.items()}

    def edges(self, layers: Layers, blocks: Iterable[Block]) -> Sum:
        """How many edges lie in these layers and blocks."""
        asked = layers, frozenset(blocks)
        return self._number(self.edge_counts, asked) if all(asked) else {}

    def inside(self, subject: str | int, vertex: int) -> Sum:
        """1 if a named vertex is in this family or move, and otherwise 0."""
        if isinstance(subject, str):
            return self._number(self.members, (subject, vertex))
        return self.edges(frozenset([subject]), (block for block in self.blocks if vertex in block))

    def count(self, condition: Term, vertices: tuple[int, ...]) -> Sum:
        """How many of these vertices meet a condition on their traits."""
        return {} if condition == FALSE else self._number(self.vertex_counts, (condition, vertices))

    def _number(self, known: dict[Asked, int], asked: Asked) -> Sum:
        if asked not in known:
            known[asked] = self.system.unknown()
        return {known[asked]: 1}

    def close(self) -> None:
        """State the laws, and define each number that was asked for. Nothing may be asked afterwards."""
        system = self.system
        for block in self.blocks if self.fine else ():
            self.edges(self.layers, [block])
        parts: dict[int, list[tuple[int, Sum]]] = {number: [] for number in self.vertex_counts.values()}
        for vertex in (*self.vertices, UNNAMED):
            asked = [(term, number) for (term, among), number in self.vertex_counts.items() if vertex in among]
            tables = _Tables(self, [term for term, _ in asked], self.fine and vertex == UNNAMED)
            self.unnamed = tables.tables
            system.laws += ((total([(1, one), (-1, other)]), True) for one, other in self._equalities(tables, vertex))
            for term, number in asked:
                parts[number] += tables.count(term)
        system.definitions |= {number: total(each) for number, each in parts.items()}
        # Only one edge has all the vertices of a full block.
        full = dict.fromkeys(blocks for _, blocks in self.edge_counts if [*map(len, blocks)] == [self.uniformity])
        at_most_one = [*(self.edges(self.layers, blocks) for blocks in full), *({n: 1} for n in self.members.values())]
        system.laws += ((total([(1, {ONE: 1}), (-1, number)]), False) for number in at_most_one)
        self._define_edges()

    def _equalities(self, tables: _Tables, vertex: int) -> Iterator[tuple[Sum, Sum]]:
        """Two tables count the same vertices, and their margins are counts of edges or members."""
        for one, other in combinations(tables.tables, 2):
            if shared := one & other:
                theirs = tables.margin(other, shared)
                yield from ((size, theirs[cell]) for cell, size in tables.margin(one, shared).items())
        if vertex != UNNAMED:
            yield from ((tables.margin(table, frozenset())[()], {ONE: 1}) for table in tables.tables)
        for subject in tables.states:
            for ((_, held, layers),), size in tables.margin(None, frozenset([subject])).items():
                if held and (known := self._margin(subject, frozenset(layers), vertex)) is not None:
                    yield size, known

    def _margin(self, subject: Subject, layers: Layers, vertex: int) -> Sum | None:
        if isinstance(subject, frozenset):
            return {} if vertex in subject else self.edges(layers, [(subject | {vertex}) - {UNNAMED}])
        if vertex != UNNAMED:
            return self.inside(subject, vertex)
        if isinstance(subject, str):
            return None
        # A move has an unnamed vertex for each place that the named ones leave.
        smaller = ([block for block in self.blocks if len(block) <= size] for size in range(self.uniformity))
        return total((1, self.edges(frozenset([subject]), blocks)) for blocks in smaller)

    def _define_edges(self) -> None:
        """Edges that lie in the same counts need only one unknown between them."""
        asked_of: dict[Block, list[tuple[Layers, int]]] = defaultdict(list)
        for (layers, blocks), number in self.edge_counts.items():
            self.system.spend(len(blocks))
            for block in blocks:
                asked_of[block].append((layers, number))
        alike = dict.fromkeys(tuple(asked_of[block]) for block in self.blocks)
        self.system.spend(len(self.layers) * sum(map(len, alike)))
        kinds = (tuple([n for its, n in asked if layer in its]) for asked in alike for layer in sorted(self.layers))
        sums: dict[int, dict[int, int]] = {number: {} for number in self.edge_counts.values()}
        for kind in dict.fromkeys(filter(None, kinds)):
            unknown = self.system.unknown()
            for number in kind:
                sums[number][unknown] = 1
        self.system.definitions |= sums


class _Tables:
    """Enough tables to read each condition off one of them, with a new unknown for each cell."""

    def __init__(self, census: Census, conditions: list[Term], joining: bool) -> None:
        self.census, system = census, census.system
        asked: dict[Subject, list[Trait]] = defaultdict(list)
        for trait in dict.fromkeys(trait for condition in conditions for trait in traits(condition)):
            asked[trait.subject].append(trait)
        self.states = {subject: _states(subject, its, census.layers) for subject, its in asked.items()}
        self.tables: dict[frozenset[Subject], _Table] = {}
        self._columns: dict[frozenset[Subject], tuple[Mapping[Trait, int], list[dict[int, int]]]] = {}
        self._margins: dict[object, _Table] = {}
        supports = list(dict.fromkeys(map(_support, conditions)))
        system.spend(len(supports) ** 2)
        for subjects in self._joined(_widest(supports)) if joining else _widest(supports):
            sides = [states for subject, states in self.states.items() if subject in subjects]
            system.spend(prod(map(len, sides)))
            self.tables[subjects] = {cell: {system.unknown(): 1} for cell in product(*sides)}

    def _joined(self, supports: list[frozenset[Subject]]) -> list[frozenset[Subject]]:
        joined: list[frozenset[Subject]] = []
        for subjects in supports:
            for other in list(joined):
                if subjects & other and prod(len(self.states[each]) for each in subjects | other) <= _JOINED_CELLS:
                    joined.remove(other)
                    subjects |= other
            joined.append(subjects)
        return list(dict.fromkeys(joined))

    def margin(self, table: frozenset[Subject] | None, kept: frozenset[Subject]) -> _Table:
        """The table, summed over the other subjects. With no table given, any that has these."""
        table = next(each for each in self.tables if each >= kept) if table is None else table
        if table == kept:
            return self.tables[table]
        if (table, kept) not in self._margins:
            self.census.system.spend(len(self.tables[table]))
            margin = self._margins[table, kept] = defaultdict(dict)
            for cell, size in self.tables[table].items():
                margin[tuple([state for state in cell if state[0] in kept])] |= size
        return self._margins[table, kept]

    def count(self, condition: Term) -> Iterator[tuple[int, Sum]]:
        """The parts of the number of vertices that meet the condition."""
        if (support := _support(condition)) not in self._columns:
            margin, having = self.margin(None, support), defaultdict[Trait, int](int)
            for number, cell in enumerate(margin):
                for trait in (trait for _, held, _ in cell for trait in held):
                    having[trait] |= 1 << number
            self._columns[support] = having, list(margin.values())
        masks, sizes = self._columns[support]
        for truth, cells in self.census.truths(condition, masks, (1 << len(sizes)) - 1).items():
            if truth != FALSE:
                self.census.system.spend(len(sizes))
                amount = {unknown: 1 for number, size in enumerate(sizes) if cells >> number & 1 for unknown in size}
                yield 1, self.census.system.provided(truth, amount)


def _support(condition: Term) -> frozenset[Subject]:
    return frozenset([trait.subject for trait in traits(condition)])


def _states(subject: Subject, asked: list[Trait], layers: Layers) -> list[_State]:
    if not isinstance(subject, frozenset):
        return [(subject, frozenset(), ()), (subject, frozenset(asked), ())]
    # An unclaimed edge has no trait.
    alike: dict[frozenset[Trait], list[int]] = {frozenset(): []}
    for layer in sorted(layers):
        alike.setdefault(frozenset([trait for trait in asked if layer in trait.layers]), []).append(layer)
    return [(subject, held, tuple(each)) for held, each in alike.items()]


def _widest(supports: list[frozenset[Subject]]) -> list[frozenset[Subject]]:
    """The subjects of each table: stems that are asked about together, and the sets asked about with any of them."""

    def with_sets(support: frozenset[Subject]) -> frozenset[Subject]:
        stems = {subject for subject in support if isinstance(subject, frozenset)}
        return support.union(s for other in supports if other & stems for s in other if not isinstance(s, frozenset))

    wide = list(dict.fromkeys(map(with_sets, supports)))
    return [each for each in wide if not any(each < other for other in wide)]
