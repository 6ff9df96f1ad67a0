"""CaDiCaL, through python-sat. It cannot be interrupted, so only child processes may call it."""

from __future__ import annotations

import tempfile
from collections import deque
from collections.abc import Iterator
from itertools import repeat

from ramseycheck.kernel.proofs.clauses.circuit import Circuit
from ramseycheck.solvers.trace import standard_lrat

NAME = "cadical300"

# Models with few edges replay best. Most formulas take less time to solve than to preprocess.
_OPTIONS = {"phase": 0, "lucky": 0, "preprocesslight": 0, "walk": 0}

# A window's first variables say what the play is, and are the best to decide first. It grows, so simplifying is wasted.
# An unrolled game on a fixed board is solved once, and there these would double the time and the proof.
_FOR_A_WINDOW = {"reverse": 1, "inprocessing": 0, "stabilize": 0}


def version() -> str:
    from importlib import metadata

    return f"CaDiCaL 3.0.0, in python-sat {metadata.version('python-sat')}"


class Cadical:
    """Solves a circuit again and again as it grows."""

    def __init__(self, thorough: bool = False) -> None:
        from pysat.solvers import Solver

        self.circuit = Circuit()
        self._solver = Solver(name=NAME)
        self._solver.configure(_OPTIONS if thorough else _OPTIONS | _FOR_A_WINDOW)
        self._sent = 0

    def solve(self, conflicts: int | None = None) -> list[bool] | None:
        """Returns a model, by variable, or None if there is none. Raises `TimeoutError` after so many conflicts."""
        self._send()
        # After a budget has been set, `solve` would report an open formula as unsatisfiable.
        self._solver.conf_budget(conflicts or -1)
        answer = self._solver.solve_limited()
        if answer is False:
            return None
        if answer is not True:
            raise TimeoutError if conflicts else RuntimeError("CaDiCaL gave no answer")
        return [False, *(literal > 0 for literal in self._solver.get_model())]

    def _send(self) -> None:
        import pysolvers

        # The public call checks each clause in Python, and takes twice as long.
        new, self._sent = self.circuit.clauses[self._sent :], len(self.circuit.clauses)
        deque(map(pysolvers.cadical300_add_cl, repeat(self._solver.solver.cadical), new), maxlen=0)

    def close(self) -> None:
        self._solver.delete()


class TracedCadical(Cadical):
    """Also logs a proof. python-sat has no public call for LRAT."""

    def __init__(self, thorough: bool = False) -> None:
        import pysolvers

        super().__init__(thorough)
        self._trace = tempfile.TemporaryFile()  # noqa: SIM115
        self._solver.configure({"lrat": 1, "binary": 0})
        self._stream = pysolvers.cadical300_tracepr(self._solver.solver.cadical, self._trace)

    def proof(self) -> Iterator[bytes]:
        """The lines of an LRAT proof, after `solve` has found no model."""
        self._stop()
        return standard_lrat(self._trace, len(self.circuit.clauses))

    def close(self) -> None:
        self._stop()
        self._trace.close()

    def _stop(self) -> None:
        import pysolvers

        # What is not flushed would end up in the next file to get this descriptor.
        self._solver.delete()
        pysolvers.flushpr(self._stream)
