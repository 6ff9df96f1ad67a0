"""OR-Tools CP-SAT: the same obligations as integer programs, for a second opinion."""

from collections import Counter

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.clauses.circuit import Circuit


class LinearCircuit(Circuit):
    """Keeps each count as a linear constraint, in place of a counter made of clauses."""

    def __init__(self) -> None:
        super().__init__()
        self.sums: dict[tuple[tuple[int, ...], tuple[int, ...], int], int] = {}

    def _compare(self, more: list[int], fewer: list[int], margin: int) -> int:
        if not fewer and margin in (1, len(more)):
            return self.any(more) if margin == 1 else self.all(more)
        key = (tuple(sorted(more)), tuple(sorted(fewer)), margin)
        if key not in self.sums:
            self.sums[key] = self.variable()
        return self.sums[key]


def require_ortools() -> None:
    from importlib.util import find_spec

    if find_spec("ortools") is None:
        raise InputError("the cp-sat back end needs OR-Tools: pip install ortools")


class CpSat:
    def __init__(self) -> None:
        # OR-Tools takes half a second to import.
        from ortools.sat.python import cp_model

        self.circuit = LinearCircuit()
        self._model = cp_model.CpModel()
        self._sent = (0, 0, 0)
        self._wasted = 0  # conflicts

    def solve(self, conflicts: int | None = None) -> list[bool] | None:
        from ortools.sat.python import cp_model

        self._send()
        solver = cp_model.CpSolver()
        parameters = solver.parameters
        # One worker, as the pool runs a job on each core. Presolve costs more here than it saves.
        parameters.num_workers = 1
        parameters.cp_model_presolve = False
        parameters.cp_model_probing_level = 0
        parameters.symmetry_level = 0
        parameters.linearization_level = 0
        parameters.catch_sigint_signal = False
        if conflicts:
            # It starts afresh each time, so it must first make up for the calls that gave no answer.
            parameters.max_number_of_conflicts = conflicts + self._wasted
        status = solver.solve(self._model)
        if conflicts and status == cp_model.UNKNOWN:
            self._wasted += parameters.max_number_of_conflicts
            raise TimeoutError
        if status == cp_model.INFEASIBLE:
            return None
        if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
            raise RuntimeError(f"CP-SAT answered {solver.status_name(status)}")
        return [False, *map(bool, solver.response_proto.solution)]

    def close(self) -> None:
        pass

    def _send(self) -> None:
        """Fill the model's message directly; the modelling layer is several times slower."""
        circuit, proto = self.circuit, self._model.proto
        variables, clauses, sums = self._sent
        self._sent = (circuit.variables, len(circuit.clauses), len(circuit.sums))
        for _ in range(variables, circuit.variables):
            proto.variables.add().domain.extend([0, 1])
        for clause in circuit.clauses[clauses:]:
            proto.constraints.add().bool_or.literals.extend([_index(literal) for literal in clause])
        for (more, fewer, margin), literal in list(circuit.sums.items())[sums:]:
            weights: Counter[int] = Counter()
            for side, sign in ((more, 1), (fewer, -1)):
                for each in side:
                    # The negation of x is 1 - x.
                    weights[abs(each) - 1] += sign if each > 0 else -sign
                    margin -= sign * (each < 0)
            span = len(more) + len(fewer) + abs(margin) + 1
            for holds, domain in ((literal, [margin, span]), (-literal, [-span, margin - 1])):
                constraint = proto.constraints.add()
                constraint.enforcement_literal.append(_index(holds))
                constraint.linear.vars.extend([variable for variable, weight in weights.items() if weight])
                constraint.linear.coeffs.extend([weight for weight in weights.values() if weight])
                constraint.linear.domain.extend(domain)


def _index(literal: int) -> int:
    """CP-SAT numbers variables from 0, and writes the negation of i as -i-1."""
    return literal - 1 if literal > 0 else literal
