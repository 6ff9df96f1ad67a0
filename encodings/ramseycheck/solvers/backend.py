"""What the checker needs of a solver."""

from __future__ import annotations

from importlib import import_module
from typing import Protocol

from ramseycheck.kernel.proofs.clauses.circuit import Circuit
from ramseycheck.solvers.cadical import Cadical
from ramseycheck.solvers.cpsat import CpSat


class Solver(Protocol):
    """Solves its circuit again and again as the circuit grows."""

    @property
    def circuit(self) -> Circuit: ...

    def solve(self, conflicts: int | None = None) -> list[bool] | None:
        """A model, indexed by variable, or None if there is none. Raises `TimeoutError` after so many conflicts."""

    def close(self) -> None: ...


BACKENDS = ("sat", "cp-sat")


def new_solver(backend: str, thorough: bool) -> Solver:
    return Cadical(thorough) if backend == "sat" else CpSat()


def solver_version(backend: str) -> str:
    return f"{backend} {import_module('pysat' if backend == 'sat' else 'ortools').__version__}"
