"""Boolean gates and counters, as clauses. A literal is a DIMACS number."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from operator import neg

TRUE = 1
FALSE = -1


class Circuit:
    """A formula that is built from gates.

    Each gate equals its definition, so building one never rules out an assignment.
    """

    def __init__(self) -> None:
        self.variables = 1
        self.clauses: list[tuple[int, ...]] = [(TRUE,)]
        self.known: dict[int, int] = {}  # required literals and their negations, as TRUE and FALSE
        self._gates: dict[tuple[int, ...], int] = {}
        self.inputs: dict[int, tuple[int, ...]] = {}  # of each gate, which is their conjunction
        self._cells: dict[tuple[int, int, int], int] = {}

    def variable(self) -> int:
        self.variables += 1
        return self.variables

    def clause(self, *literals: int) -> None:
        known = self.known
        kept: list[int] = []
        for literal in literals:
            value = known.get(literal, literal)
            if value == TRUE or -value in kept:
                return
            if value != FALSE and value not in kept:
                kept.append(value)
        self.clauses.append(tuple(kept) or (FALSE,))

    def agree(self, givens: Iterable[int], ones: Iterable[int], others: Iterable[int]) -> None:
        """Where the first literal is true, the other two are equal. Each is a constant, or a variable of its own."""
        known, clauses = self.known, self.clauses
        for given, one, other in zip(givens, ones, others, strict=False):
            if given == FALSE:
                continue
            unless = -given
            if given <= TRUE or one <= TRUE or other <= TRUE or given in known or one in known or other in known:
                if one != other:
                    self.clause(unless, -one, other)
                    self.clause(unless, one, -other)
            else:
                clauses += (unless, -one, other), (unless, one, -other)

    def require(self, literal: int) -> None:
        """A unit clause, which also simplifies the gates that are built after it."""
        literal = self.known.get(literal, literal)
        self.clause(literal)
        if literal not in (TRUE, FALSE):
            self.known[literal], self.known[-literal] = TRUE, FALSE
            for part in self.inputs.get(literal, ()):
                self.require(part)

    def all(self, literals: Iterable[int]) -> int:
        known = self.known
        inputs = set()
        for literal in literals:
            value = known.get(literal, literal)
            if value == FALSE or -value in inputs:
                return FALSE
            if value != TRUE:
                inputs.add(value)
        if len(inputs) < 2:
            return inputs.pop() if inputs else TRUE
        key = tuple(sorted(inputs))
        gate = self._gates.get(key) or self._gate(key)
        return known.get(gate, gate)

    def both(self, one: int, other: int) -> int:
        """`all` of two. Most gates are such, and this is twice as fast."""
        known = self.known
        one, other = known.get(one, one), known.get(other, other)
        if FALSE in (one, other) or one == -other:
            return FALSE
        if one == TRUE or other in (TRUE, one):
            return other if one == TRUE else one
        key = (one, other) if one < other else (other, one)
        gate = self._gates.get(key) or self._gate(key)
        return known.get(gate, gate)

    def any(self, literals: Iterable[int]) -> int:
        return -self.all(map(neg, literals))

    def at_least(self, literals: Sequence[int], bound: int) -> int:
        return self.outnumber(literals, (), bound)

    def outnumber(self, more: Sequence[int], fewer: Sequence[int], margin: int) -> int:
        """True exactly if the true literals of `more` exceed those of `fewer` by at least the margin."""
        more = [self.known.get(literal, literal) for literal in more]
        fewer = [self.known.get(literal, literal) for literal in fewer]
        margin += fewer.count(TRUE) - more.count(TRUE)
        more, fewer = ([literal for literal in side if abs(literal) != TRUE] for side in (more, fewer))
        if margin > len(more):
            return FALSE
        return TRUE if margin <= -len(fewer) else self._compare(more, fewer, margin)

    def descending(self, vectors: Iterable[Sequence[int]]) -> None:
        """Require the vectors to be in lexicographic order, greatest first."""
        for greater, lesser in pairwise(vectors):
            tied = TRUE
            for one, other in zip(greater, lesser, strict=True):
                self.clause(-tied, one, -other)
                tied = self.both(tied, -self.both(one, -other))

    def _gate(self, inputs: tuple[int, ...]) -> int:
        gate = self._gates[inputs] = self.variables = self.variables + 1
        self.inputs[gate] = inputs
        clauses, off, fires = self.clauses, -gate, [gate]
        for literal in inputs:
            clauses.append((off, literal))
            fires.append(-literal)
        clauses.append(tuple(fires))
        return gate

    def _compare(self, more: list[int], fewer: list[int], margin: int) -> int:
        levels = range(max(0, 1 - margin), min(len(fewer), len(more) + 1 - margin) + 1)
        return self.all(-self.both(self._count(fewer, j), -self._count(more, j + margin)) for j in levels)

    def _count(self, literals: list[int], bound: int) -> int:
        """A sequential counter: at least `bound` are true. Lists with a common beginning share cells."""
        size = len(literals)
        if not 0 < bound <= size:
            return TRUE if bound <= 0 else FALSE
        if bound == 1:
            return self.any(literals)
        if bound == size:
            return self.all(literals)
        reached = [TRUE] + [FALSE] * bound
        for seen, literal in enumerate(literals, 1):
            for j in range(min(seen, bound), max(0, bound - size + seen - 1), -1):
                reached[j] = self._cell(reached[j], reached[j - 1], literal)
        return reached[bound]

    def _cell(self, already: int, one_short: int, literal: int) -> int:
        """`already or (one_short and literal)`, where `already` implies `one_short`."""
        key = (already, one_short, literal)
        if cell := self._cells.get(key):
            return cell
        if len({TRUE, abs(already), abs(one_short), abs(literal)}) < 4:
            return -self.both(-already, -self.both(one_short, literal))
        cell = self._cells[key] = self.variable()
        self.clauses += (-already, cell), (-one_short, -literal, cell), (-cell, already, literal), (-cell, one_short)
        return cell
