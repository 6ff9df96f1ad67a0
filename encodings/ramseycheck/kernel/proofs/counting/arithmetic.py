"""Systems of linear conditions on whole, non-negative unknowns, and the one rule that refutes them.

An atom is a literal that says `sum >= 0`, so its negation says `-sum - 1 >= 0`. A *lemma* adds up multiples of some
literals and laws to a sum that is negative whatever the unknowns are; so those literals are not all true. A certificate
may add any atoms, so branching and cuts need no rule of their own. LRAT does the rest.
"""

from collections.abc import Iterable, Mapping

from ramseycheck.kernel.errors import PastLimit, Rejected
from ramseycheck.kernel.proofs.clauses.circuit import FALSE, TRUE, Circuit

MAX_WORK = 2_000_000

Sum = Mapping[int, int]
"""A weight for each of some unknowns, which are known by their numbers."""

ONE = 0
PARAMETER = 1
"""Two unknowns that every system has: the constant 1, and the parameter that a claim leaves open."""

Multiples = tuple[tuple[int, int], ...]


def total(parts: Iterable[tuple[int, Sum]]) -> dict[int, int]:
    """The sum of these multiples."""
    result: dict[int, int] = {}
    for factor, part in parts:
        for unknown, weight in part.items():
            result[unknown] = result.get(unknown, 0) + factor * weight
    return result


class System:
    def __init__(self) -> None:
        self.circuit = Circuit()
        self.atoms: dict[int, Sum] = {}
        self.roots: list[int] = []  # literals that are true by definition
        self.laws: list[tuple[Sum, bool]] = []  # sums that are at least 0, or with True, exactly 0
        self.definitions: dict[int, Sum] = {}  # unknowns that are short for sums of others
        self._literals: dict[frozenset[tuple[int, int]], int] = {}
        self._products: dict[object, Sum] = {}
        self._unknowns = PARAMETER
        self.work_left: float = MAX_WORK

    def spend(self, work: int) -> None:
        """Whatever can grow faster than the claim is counted here before it is done."""
        self.work_left -= work
        if self.work_left < 0:
            raise PastLimit(f"one system of counts may take at most {MAX_WORK:,} steps")

    def unknown(self) -> int:
        self._unknowns += 1
        return self._unknowns

    def atom(self, number: Sum) -> int:
        """The literal that the sum is at least 0."""
        key = frozenset(pair for pair in number.items() if pair[1])
        if all(unknown == ONE for unknown, _ in key):
            return TRUE if number.get(ONE, 0) >= 0 else FALSE
        if key not in self._literals:
            self._literals[key] = self.circuit.variable()
            self.atoms[self._literals[key]] = number
        return self._literals[key]

    def provided(self, literal: int, amount: Sum) -> Sum:
        """The amount, which is never negative, if the literal is true; and otherwise 0."""
        if literal in (TRUE, FALSE) or not amount:
            return amount if literal == TRUE else {}
        if (key := (literal, *amount.items())) not in self._products:
            product = self._products[key] = {self.unknown(): 1}
            self.laws.append((total([(1, amount), (-1, product)]), False))
            self.roots.append(self.circuit.any([literal, self.atom(total([(-1, product)]))]))
            self.roots.append(self.circuit.any([-literal, self.atom(total([(1, product), (-1, amount)]))]))
        return self._products[key]

    def says(self, literal: int) -> Sum:
        """A sum that is at least 0 just if this literal of an atom is true."""
        return self.atoms[literal] if literal > 0 else total([(-1, self.atoms[-literal]), (-1, {ONE: 1})])

    def spelled_out(self, number: Sum) -> dict[int, int]:
        """The sum, in unknowns that have no definition."""
        parts = [(weight, self.definitions.get(unknown, {unknown: 1})) for unknown, weight in number.items()]
        self.spend(sum(len(part) for _, part in parts))
        return total(parts)

    def lemma(self, literals: Multiples, laws: Multiples) -> tuple[int, ...]:
        """The clause that not all these literals are true. Each literal, and each law's number, has its multiplier."""
        if not all(abs(literal) in self.atoms and factor > 0 for literal, factor in literals):
            raise Rejected("a lemma needs positive multiples of atoms")
        if not all(0 <= law < len(self.laws) and (factor > 0 or self.laws[law][1]) for law, factor in laws):
            raise Rejected("a lemma needs multiples of laws, and positive ones of inequalities")
        self.spend(sum(len(self.atoms[abs(each)]) for each, _ in literals) + sum(len(self.laws[n][0]) for n, _ in laws))
        parts = [(factor, self.says(literal)) for literal, factor in literals]
        parts += [(factor, self.laws[law][0]) for law, factor in laws]
        number = self.spelled_out(total(parts))
        if number.get(ONE, 0) >= 0 or max(number.values()) > 0:
            raise Rejected("a lemma does not add up to a contradiction")
        return tuple(dict.fromkeys(-literal for literal, _ in literals))

    def clauses(self, facts: Iterable[int]) -> list[tuple[int, ...]]:
        """The gates, and a unit for each root and each of these literals."""
        return [*self.circuit.clauses, *((literal,) for literal in (*self.roots, *facts))]
