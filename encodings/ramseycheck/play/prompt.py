"""Where a game's lines come from and go to: the terminal, or lists."""

from __future__ import annotations

import contextlib
import io
import sys
from collections.abc import Iterable

from ramseycheck.jobs.listener import clear_progress
from ramseycheck.kernel.command import output, plain


class Prompt:
    """Reads standard input, and writes to standard output."""

    def __init__(self) -> None:
        self.kept: list[str] = []
        """What was said, if it has not been shown."""

    def say(self, lines: Iterable[str]) -> None:
        from rich.console import Console
        from rich.text import Text

        clear_progress()
        console = Console(force_jupyter=False)
        for line in lines:
            text = Text(plain(line))
            text.highlight_regex(r"\bP1\b", "bold magenta")
            text.highlight_regex(r"\bP2\b", "bold blue")
            with console.capture() as coloured:
                console.print(text, soft_wrap=True)
            output(coloured.get())

    def ask(self, prompt: str) -> str | None:
        """Returns the next line, or None at the end. One that was not typed here is shown with its prompt."""
        line = self._read(prompt)
        if line is None:
            return None
        line = line.lstrip("\ufeff").strip()
        if line.startswith("#"):
            return ""
        if line and not self._typed:
            self.say([prompt + line])
        return line

    @property
    def _typed(self) -> bool:
        return sys.stdin.isatty()

    def _read(self, prompt: str) -> str | None:
        if sys.stdin is None:
            return None
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            sys.stdin.reconfigure(errors="replace")
        if self._typed:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (importing it gives the prompt a history)
        try:
            return input(prompt if self._typed else "")
        except EOFError:
            self.say([""] if self._typed else [])
            return None


class Transcript(Prompt):
    """Reads the given lines, and keeps what is said."""

    _typed = False

    def __init__(self, lines: Iterable[object]) -> None:
        super().__init__()
        self._lines = map(str, lines)

    def say(self, lines: Iterable[str]) -> None:
        self.kept += lines

    def _read(self, prompt: str) -> str | None:
        return next(self._lines, None)
