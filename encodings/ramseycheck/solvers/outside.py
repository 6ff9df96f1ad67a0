"""A second LRAT checker, such as cake_lpr or lrat-trim."""

import re
import tempfile
from dataclasses import dataclass
from typing import Self

from ramseycheck.kernel.errors import InputError, Rejected, Unverified
from ramseycheck.kernel.proofs.clauses.refutation import Refutation
from ramseycheck.solvers.programs import find_program, run_program

# Their exit codes prove nothing: cake_lpr exits with 0 on a rejection.
_ACCEPTED = {"s VERIFIED", "s VERIFIED UNSAT"}
# How they name a fault in a proof. To stop for any other reason, such as a lack of memory, is to give no answer.
_FAULT = re.compile(
    "NOT VERIFIED|Checking failed|empty clause not derived|failed to parse|while checking clause|parse error"
    "|no empty clause"
)


@dataclass(frozen=True)
class OutsideChecker:
    program: str

    @classmethod
    def find(cls, name: str) -> Self:
        found = find_program(name)
        if found is None:
            raise InputError(
                f"the checker {name!r} is no program that can be run; give the path of cake_lpr or lrat-trim"
            )
        return cls(found)

    def __call__(self, refutation: Refutation) -> None:
        # Files with no name leave nothing behind if the run is killed.
        with tempfile.TemporaryFile() as formula, tempfile.TemporaryFile() as proof:
            for file, packed in ((formula, refutation.formula), (proof, refutation.proof)):
                file.writelines(packed.chunks())
                file.seek(0)
            descriptors = formula.fileno(), proof.fileno()
            try:
                run = run_program([self.program, *(f"/dev/fd/{each}" for each in descriptors)], descriptors=descriptors)
            except OSError as error:
                raise InputError(f"cannot run the checker {self.program}: {error.strerror}") from None
        verdicts = {line.strip() for line in run.output.splitlines() if line.startswith("s ")}
        if verdicts and verdicts <= _ACCEPTED:
            return
        if _FAULT.search(run.output + run.errors):
            raise Rejected(f"{run.name} does not accept the proof; it says {run.last_words}")
        starved = "memory" in run.errors or "heap" in run.errors
        raise Unverified(f"{run.no_answer}; try a larger --memory" if starved else run.no_answer)
