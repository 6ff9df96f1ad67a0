"""Running a QBF solver that reads QDIMACS, such as DepQBF."""

import shlex
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.kernel.errors import InputError
from ramseycheck.solvers.programs import find_program, run_program

DEFAULT = "depqbf"
_BY_CODE = {10: True, 20: False}
_BY_LINE = {("SAT",): True, ("UNSAT",): False, ("s", "cnf", "1"): True, ("s", "cnf", "0"): False}


class NoAnswer(Exception):
    """The solver gave no clear answer. The message says why."""


@dataclass(frozen=True)
class QbfSolver:
    command: tuple[str, ...]

    @classmethod
    def find(cls, text: str = DEFAULT) -> Self:
        """Finds the solver from a program's name or path, which may be followed by its options."""
        try:
            name, *options = [text] if Path(text).is_file() else shlex.split(text)
        except (ValueError, OSError):
            raise InputError(f"{text!r} is no command for a QBF solver") from None
        found = find_program(name)
        if found is None:
            raise InputError(
                f"the QBF solver {name!r} was not found; install DepQBF (`apt-get install depqbf` on Debian and Ubuntu,"
                " or from https://lonsing.github.io/depqbf/), or name another with --qbf-solver"
            )
        return cls((found, *options))

    def decide(self, qdimacs: Iterable[str], waiting: Callable[[], None] = lambda: None) -> bool:
        """Whether the formula is true. Raises `NoAnswer` if the solver does not say so clearly."""
        try:
            with scratch_folder() as folder:
                path = folder / "game.qdimacs"
                with path.open("w", encoding="ascii") as file:
                    file.writelines(f"{line}\n" for line in qdimacs)
                run = run_program([*self.command, str(path)], waiting)
        except OSError as error:
            raise NoAnswer(f"{self.command[0]} could not be run: {error.strerror}") from None
        said = {_BY_LINE.get(tuple(line.split()[:3])) for line in f"{run.output}\n{run.errors}".splitlines()}
        answers = (said | {_BY_CODE.get(run.code)}) - {None}
        if len(answers) == 1 and run.code in (0, *_BY_CODE):
            return answers == {True}
        raise NoAnswer(run.no_answer)
