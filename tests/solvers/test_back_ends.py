from contextlib import closing, suppress
from itertools import combinations

import pytest

from ramseycheck.solvers.backend import BACKENDS, new_solver


@pytest.mark.parametrize("backend", BACKENDS)
def test_many_short_calls_settle_what_one_cannot(backend):
    with closing(new_solver(backend, False)) as solver:
        pigeons = [[solver.circuit.variable() for _ in range(6)] for _ in range(7)]
        for holes in pigeons:
            solver.circuit.clause(*holes)
        for one, other in combinations(pigeons, 2):
            for both in zip(one, other, strict=True):
                solver.circuit.clause(*(-each for each in both))
        with pytest.raises(TimeoutError):
            solver.solve(50)
        answers = []
        for _ in range(100):
            with suppress(TimeoutError):
                answers.append(solver.solve(50))
                break
        assert answers == [None]
