"""The SAT solvers that the checker can choose from."""

from importlib import import_module

from ramseycheck.solvers.cadical import Cadical
from ramseycheck.solvers.cpsat import CpSat

Solver = Cadical | CpSat
"""Each solves its `circuit` again and again as that grows."""

BACKENDS = ("sat", "cp-sat")


def new_solver(backend: str, thorough: bool) -> Solver:
    return Cadical(thorough) if backend == "sat" else CpSat()


def solver_version(backend: str) -> str:
    return f"{backend} {import_module('pysat' if backend == 'sat' else 'ortools').__version__}"
