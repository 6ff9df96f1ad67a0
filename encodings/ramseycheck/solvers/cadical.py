"""CaDiCaL, through python-sat. It cannot be interrupted, so only child processes may call it."""

from __future__ import annotations

from ramseycheck.encode.circuit import Circuit

NAME = "cadical300"


class Cadical:
    """Solves a circuit again and again as it grows."""

    def __init__(self) -> None:
        from pysat.solvers import Solver

        self.circuit = Circuit()
        self._solver = Solver(name=NAME)
        # Models with few edges replay best.
        self._solver.configure({"phase": 0})
        self._sent = 0

    def solve(self) -> list[bool] | None:
        """A model, indexed by variable, or None if there is none."""
        self._solver.append_formula(self.circuit.clauses[self._sent :])
        self._sent = len(self.circuit.clauses)
        answer = self._solver.solve()
        if answer is False:
            return None
        if answer is not True:
            raise RuntimeError("CaDiCaL gave no answer")
        return [False, *(literal > 0 for literal in self._solver.get_model())]

    def close(self) -> None:
        self._solver.delete()
