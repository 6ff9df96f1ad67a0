"""Finding and running outside programs."""

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from ramseycheck.jobs.processes import die_with_parent


@dataclass(frozen=True)
class ProgramRun:
    name: str
    code: int
    output: str
    errors: str

    @property
    def last_words(self) -> str:
        """The end of what it wrote. A complaint comes before a report on progress."""
        lines = self.errors.strip().splitlines()[-2:] or self.output.strip().splitlines()[-1:]
        return repr(" ".join(lines)[:200]) if lines else "nothing"

    @property
    def no_answer(self) -> str:
        return f"{self.name} gave no clear answer: it ended with code {self.code} and said {self.last_words}"


def find_program(name: str) -> str | None:
    """Looks for a program on the PATH and in this folder. The path is absolute, as a job may run in another folder."""
    found = shutil.which(name) or shutil.which(Path(name).absolute())
    return found and str(Path(found).absolute())


def run_program(
    command: Sequence[str], waiting: Callable[[], None] = lambda: None, descriptors: Sequence[int] = ()
) -> ProgramRun:
    """Runs a program, or raises `OSError`. `waiting` is called several times a second, and may raise to end it."""
    # A group of its own, since the program is often a script that starts others.
    with subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        errors="replace",
        pass_fds=descriptors,
        start_new_session=True,
        preexec_fn=die_with_parent if sys.platform == "linux" else None,
    ) as process:
        try:
            while True:
                waiting()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    output, errors = process.communicate(timeout=0.2)
                    return ProgramRun(Path(command[0]).name, process.returncode, output, errors)
        finally:
            process.kill()
            with contextlib.suppress(OSError):
                os.killpg(process.pid, signal.SIGKILL)
