"""Exit codes, and ending a command with one of them whatever happens. Code 1 is a verdict, and nothing else."""

from __future__ import annotations

import contextlib
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable
from enum import IntEnum
from typing import TYPE_CHECKING, TextIO

from ramseycheck.kernel.errors import InputError

if TYPE_CHECKING:
    from ramseycheck.kernel.proofs.verdict import Result


class Exit(IntEnum):
    DONE = 0
    FAILED = 1
    BAD_INPUT = 2
    UNDECIDED = 3
    INTERRUPTED = 130


def earned_by(results: Iterable[Result]) -> Exit:
    unexpected = {result.verdict for result in results if not result.as_expected}
    return Exit.FAILED if unexpected - {"undecided"} else Exit.UNDECIDED if unexpected else Exit.DONE


def run_command(command: Callable[[], Exit], refused: Callable[[InputError], None] = lambda _: None) -> Exit:
    """Run a command to its exit code.

    Whatever stops the command gets one message on standard error. `refused` is then told, unless it was Ctrl-C.
    """
    try:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        if sys.stdout is None or sys.stderr is None:
            return say_why("standard output or standard error is closed", Exit.BAD_INPUT)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")
        return command()
    except KeyboardInterrupt:
        return say_why("interrupted", Exit.INTERRUPTED)
    except InputError as error:
        cause, code = error, Exit.BAD_INPUT
    except OSError as error:
        cause, code = InputError(f"the system refused: {error.strerror or error}"), Exit.BAD_INPUT
    except MemoryError:
        cause, code = InputError("the memory ran out"), Exit.UNDECIDED
    except Exception as error:
        if sys.flags.dev_mode:
            sys.excepthook(type(error), error, error.__traceback__)
        bug = f"an unexpected error, which is a bug (PYTHONDEVMODE=1 shows where): {type(error).__name__}: {error}"
        cause, code = InputError(bug), Exit.BAD_INPUT
    say_why(str(cause), code)
    with contextlib.suppress(InputError):
        refused(cause)
    return code


def say_why(message: str, code: Exit) -> Exit:
    remark(f"ramseycheck: {message}")
    return code


def remark(text: str) -> None:
    """A line on standard error. If that is broken, there is nobody left to tell."""
    with contextlib.suppress(OSError):
        _write(sys.stderr, f"{plain(text)}\n")


def output(text: str) -> None:
    """Write to standard output. A reader that has gone, as with `| head`, does not change the verdict."""
    try:
        _write(sys.stdout, text)
    except BrokenPipeError:
        pass
    except OSError as error:
        raise InputError(f"cannot write to standard output: {error.strerror}") from None


def plain(text: str) -> str:
    """The text with its control characters escaped, so that it cannot move the cursor or begin a line of its own."""
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)


def _write(stream: TextIO | None, text: str) -> None:
    if stream is None:
        return
    try:
        stream.write(text)
        stream.flush()
    except OSError:
        # Or Python would try again at exit, and end with a code of its own.
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
        raise
