"""Writing the leaves that a search found as a certificate, with only those leaves and lemmas that it needs."""

import json
from collections.abc import Iterator, Sequence
from contextlib import closing

from ramseycheck.counting.linear import GaveUp
from ramseycheck.counting.search import Refuted
from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.proofs.counting.certificate import SUFFIX, Counts, cover_clauses
from ramseycheck.kernel.proofs.counting.facts import Cases
from ramseycheck.solvers.cadical import TracedCadical

Clauses = Sequence[tuple[int, ...]]


def certificate(name: str, cases: Cases, leaves: Sequence[Refuted]) -> Counts:
    return Counts(
        Packed.of(
            name + SUFFIX, (f"{json.dumps(line, separators=(',', ':'))}\n".encode() for line in _lines(cases, leaves))
        )
    )


def _lines(cases: Cases, leaves: Sequence[Refuted]) -> Iterator[dict[str, object]]:
    clauses = cover_clauses(cases, [each.leaf for each in leaves])
    laws = len(clauses) - len(leaves)
    # Fewer leaves may have fewer constants, and so other laws.
    needed = [leaves[i] for i in _refutation(clauses[:laws], clauses[laws:])[0]]
    for leaf, clauses, atoms, lemmas in needed:
        used, proof = _refutation(clauses, list(lemmas))
        listed = list(lemmas.values())
        yield {"leaf": leaf, "contradiction": [atoms, [listed[i] for i in used], proof]}
    yield {"cover": _refutation(cover_clauses(cases, [each.leaf for each in needed]), [])[1]}


def _refutation(fixed: Clauses, optional: Clauses) -> tuple[list[int], str]:
    """Which of the optional clauses a refutation needs, and an LRAT proof from the fixed ones and those."""
    clauses = [*fixed, *optional]
    if () in clauses:  # CaDiCaL would write no step
        steps = [[len(clauses) + 1, 0, clauses.index(()) + 1, 0]]
    else:
        with closing(TracedCadical()) as solver:
            solver.circuit.clauses = clauses
            if solver.solve() is not None:
                raise GaveUp("the leaves leave a case")
            steps = [list(map(int, line.split())) for line in solver.proof() if b" d " not in line]
    hints = {hint for step in steps for hint in step[step.index(0) + 1 :]}
    used = [i for i in range(len(optional)) if len(fixed) + i + 1 in hints]
    kept = [*(len(fixed) + i + 1 for i in used), *(step[0] for step in steps)]
    numbers = {old: new for new, old in enumerate(kept, len(fixed) + 1)}
    lines = []
    for name, *rest in steps:
        end = rest.index(0)
        lines.append(
            " ".join(map(str, [numbers[name], *rest[:end], *(numbers.get(hint, hint) for hint in rest[end:])]))
        )
    return used, "\n".join(lines)
