"""The certificate of one obligation: its formula, and a proof that the formula is unsatisfiable."""

from __future__ import annotations

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, takewhile
from operator import itemgetter
from pathlib import Path

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.bundle.packed import Packed, read_packed
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.proofs.clauses.encoding import MAX_INSTANCES, Encoding, Instance
from ramseycheck.kernel.proofs.lrat import check_lrat
from ramseycheck.kernel.proofs.path import Obligation

_INSTANCE = b"c instance "


@dataclass(frozen=True)
class Refutation:
    formula: Packed
    proof: Packed

    @classmethod
    def read(cls, folder: Path, name: str) -> Refutation:
        return cls(read_packed(folder, f"{name}.cnf"), read_packed(folder, f"{name}.lrat"))

    def check(self, obligation: Obligation, sha256: str | None = None) -> Encoding:
        """Raises `Rejected` unless this refutes the obligation, and the formula has the hash if one is given."""
        found = self.formula.sha256()
        if sha256 not in (None, found):
            raise Rejected(f"{self.formula.name} does not match its hash in the manifest")
        encoding = self._derive(obligation)
        if hashlib.sha256(formula_text(encoding)).hexdigest() != found:
            raise self._another_formula()
        check_lrat(encoding.circuit.clauses, self.proof.lines())
        return encoding

    def _derive(self, obligation: Obligation) -> Encoding:
        try:
            return Encoding.derive(obligation, list(self._instances()))
        except (ValueError, InputError, RecursionError):
            raise self._another_formula() from None

    def _instances(self) -> Iterator[Instance]:
        for number, line in enumerate(takewhile(lambda line: line.startswith(_INSTANCE), self.formula.lines())):
            if number > 2 * MAX_INSTANCES:
                raise Rejected(f"{self.formula.name} lists more instances than the limit allows")
            data = {"instance": json.loads(line.removeprefix(_INSTANCE))}
            yield Instance(*member(data, "instance", tuple[int, tuple[int, ...], tuple[int, ...]]))

    def _another_formula(self) -> Rejected:
        return Rejected(f"{self.formula.name} is not the formula that the claim gives for this obligation")


def formula_text(encoding: Encoding) -> bytes:
    """The formula as it is stored. Its comments list the instances, so that it can be derived again with no search."""
    comments = (f"instance {json.dumps(instance, separators=(',', ':'))}" for instance in encoding.instances)
    return write_dimacs(encoding.circuit.variables, encoding.circuit.clauses, comments)


def write_dimacs(variables: int, clauses: Sequence[Sequence[int]], comments: Iterable[str] = ()) -> bytes:
    """A formula in DIMACS CNF. No literal may be past `variables`."""
    head = "".join(f"c {line}\n" for comment in comments for line in comment.splitlines())
    # Spelling each literal once is far faster than formatting each clause. A negative one counts from the end.
    words = ["0\n", *(f"{literal} " for literal in chain(range(1, variables + 1), range(-variables, 0)))]
    literals: list[int] = []
    for clause in clauses:
        literals += clause
        literals.append(0)
    body = "".join(itemgetter(*literals)(words)) if literals else ""
    return f"{head}p cnf {variables} {len(clauses)}\n{body}".encode()
