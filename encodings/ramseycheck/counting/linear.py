"""Deciding a system of counts with CaDiCaL and GLOP, and finding the lemmas of its certificate.

CaDiCaL proposes literals. One linear program, whose unknowns are the multipliers, gives a lemma against those that
matter, or else a point. At a fractional point a new atom is made, and the search goes on under it.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import combinations

from ortools.linear_solver import pywraplp
from pysat.solvers import Solver

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.counting.arithmetic import ONE, PARAMETER, Multiples, Sum, System, total

MAX_PROGRAMS = 20_000
_SMALL = 8
_LAW_COST = 1 / 64  # against a literal's, so that lemmas are short

Lemma = tuple[Multiples, Multiples]
Point = dict[int, float]


class GaveUp(Exception):
    """The search for lemmas has ended with no answer. The message says why."""


class _Multipliers:
    """The linear program that looks for a lemma. It has a row for each unknown, whose dual values are a point."""

    def __init__(self, system: System) -> None:
        self.system = system
        self._program = program = pywraplp.Solver.CreateSolver("GLOP")
        program.SetSolverSpecificParametersAsString("use_preprocessing:false use_scaling:false")
        self._rows: dict[int, pywraplp.Constraint] = {}
        self._norm, self._objective = program.Constraint(-math.inf, 1), program.Objective()
        self._objective.SetMinimization()
        self._literals: dict[int, pywraplp.Variable] = {}
        self._active: set[int] = set()
        self._laws = [
            self._column(number, -math.inf if exact else 0, math.inf, 0 if exact else _LAW_COST)
            for number, exact in system.laws
        ]

    def _column(self, number: Sum, least: float, most: float, cost: float) -> pywraplp.Variable:
        column, rows = self._program.NumVar(least, most, ""), self._rows
        for unknown, weight in self.system.spelled_out(number).items():
            if unknown == ONE:
                self._objective.SetCoefficient(column, weight)
            elif weight:
                if unknown not in rows:
                    rows[unknown] = self._program.Constraint(-math.inf, 0)
                rows[unknown].SetCoefficient(column, weight)
        self._norm.SetCoefficient(column, cost)
        return column

    def against(self, literals: set[int]) -> Lemma | None:
        """None if the literals and the laws have a real solution."""
        for literal in sorted(literals ^ self._active):
            if literal not in self._literals:
                self._literals[literal] = self._column(self.system.says(literal), 0, 0, 1)
            self._literals[literal].SetUb(math.inf if literal in literals else 0)
        self._active = set(literals)
        if self._program.Solve() != self._program.OPTIMAL:
            raise GaveUp("GLOP gave no answer")
        if self._objective.Value() > -1e-7:
            return None
        own = [(each, value) for each in sorted(literals) if (value := self._literals[each].solution_value()) > 1e-9]
        laws = [(law, value) for law, column in enumerate(self._laws) if abs(value := column.solution_value()) > 1e-9]
        factors = _whole([value for _, value in own + laws])
        whole = tuple(zip((each for each, _ in own + laws), factors, strict=True))
        return whole[: len(own)], whole[len(own) :]

    def point(self) -> Point:
        return {unknown: abs(row.dual_value()) for unknown, row in self._rows.items()}


def _whole(values: list[float]) -> list[int]:
    """Whole numbers in the same proportions."""
    unit = min(map(abs, values))
    ratios = [value / unit for value in values]
    if all(abs(ratio - round(ratio)) < 1e-6 for ratio in ratios):
        return list(map(round, ratios))
    exact = [Fraction(ratio).limit_denominator(1000) for ratio in ratios]
    scale = math.lcm(*(each.denominator for each in exact))
    return [int(each * scale) for each in exact]


class Prover:
    """It keeps what it learns from one question to the next. `tick` is called before each linear program."""

    def __init__(self, system: System, tick: Callable[[], None] = lambda: None) -> None:
        self.system, self.tick = system, tick
        system.work_left = math.inf  # the search has limits of its own
        self.atoms: list[Multiples] = []
        self.lemmas: dict[tuple[int, ...], Lemma] = {}  # by their clauses
        self.point: Point = {}
        self._solver = Solver(name="cadical195", bootstrap_with=system.clauses(()))
        self._multipliers: _Multipliers | None = None
        self._programs = 0

    def core(self, facts: Sequence[int]) -> set[int] | None:
        """Some of these literals that cannot all be true; or None, and then `point` is a whole solution."""
        while self._solver.solve(facts):
            true = set(self._solver.get_model())
            literals = self._relevant(true, facts)
            while not (lemma := self._against(literals)):
                if (atom := self._branch()) is None:
                    return None
                literals.add(atom if atom in true else -atom)
            try:
                clause = self.system.lemma(*lemma)
            except Rejected:
                raise GaveUp("GLOP's multipliers were not exact") from None
            self.lemmas[clause] = lemma
            self._solver.add_clause(clause)
        return set(self._solver.get_core() or ())

    def value(self, number: Sum) -> int:
        """Of the sum in the solution."""
        return round(self._at_point(number))

    def _at_point(self, number: Sum) -> float:
        point = self.point | {ONE: 1}
        return sum(weight * point.get(unknown, 0) for unknown, weight in self.system.spelled_out(number).items())

    def _against(self, literals: set[int]) -> Lemma | None:
        self.tick()
        self._programs += 1
        if self._programs > MAX_PROGRAMS:
            raise GaveUp(f"one system of counts took more than {MAX_PROGRAMS:,} linear programs")
        self._multipliers = self._multipliers or _Multipliers(self.system)
        lemma = self._multipliers.against(literals)
        self.point = self.point if lemma else self._multipliers.point()
        return lemma

    def _relevant(self, true: set[int], facts: Sequence[int]) -> set[int]:
        """Enough of the model's atoms to make the facts and the roots true."""
        gates, seen = self.system.circuit.inputs, set[int]()
        waiting, choices = [*self.system.roots, *facts], list[int]()
        while waiting or choices:
            if not waiting:
                options = [-part for part in gates[choices.pop()] if -part in true]
                waiting += options[:1] if seen.isdisjoint(options) else ()
            elif (literal := waiting.pop()) not in seen:
                seen.add(literal)
                waiting += gates.get(literal, ())
                choices += [-literal] if -literal in gates else ()
        return {literal for literal in seen if abs(literal) in self.system.atoms}

    def _branch(self) -> int | None:
        """An atom that cuts off the point either way, if it is fractional.

        To split on a number that grows with the parameter could climb for ever. So numbers are taken less a multiple of
        the parameter, and then less each other, until one is small.
        """
        if not any(map(_fractional, self.point.values())):
            return None
        parameter, small = self.point.get(PARAMETER, 0), []
        for unknown in dict.fromkeys([*self.system.definitions, *self.point]):
            size = self._at_point({unknown: 1})
            slope = round(size / parameter) if parameter and unknown != PARAMETER and size > 1 else 0
            small.append((size - slope * parameter, total([(1, {unknown: 1}), (-slope, {PARAMETER: 1})])))
            if _fractional(small[-1][0]) and abs(small[-1][0]) < _SMALL:
                return self._atom_at(*small[-1])
        large = [each for each in small if abs(each[0]) >= _SMALL]
        pairs = (
            (one + sign * other, total([(1, first), (sign, second)]))
            for (one, first), (other, second) in combinations(large, 2)
            for sign in (1, -1)
        )
        return self._atom_at(
            *min((each for each in (*large, *pairs) if _fractional(each[0])), key=lambda each: abs(each[0]))
        )

    def _atom_at(self, value: float, number: Sum) -> int:
        """The atom that the sum is above this value."""
        above = {unknown: weight for unknown, weight in number.items() if weight} | {ONE: -math.ceil(value)}
        known, atom = len(self.system.atoms), self.system.atom(above)
        self.atoms += [tuple(above.items())] if len(self.system.atoms) > known else []
        return atom


def _fractional(value: float) -> bool:
    return abs(value - round(value)) > 1e-6
