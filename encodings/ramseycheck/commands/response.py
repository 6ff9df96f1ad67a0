"""What a command gives back."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.show.text import Block


@dataclass(frozen=True)
class Response:
    document: Mapping[str, Any]
    """What --json prints."""
    text: Callable[[], Iterable[Block]] = tuple
    code: Exit = Exit.DONE
    remarks: tuple[str, ...] = ()
    """Lines for standard error, such as why there is no answer."""
    summary: Callable[[], Iterable[Block]] | None = None
    """What the API prints, if not the text."""
    html: Callable[[], str] | None = None
    """Gives what a notebook shows."""
    error: InputError | None = None
    """What went wrong after the answer was found. The answer is still shown."""

    def adding(self, remark: str, **keys: object) -> Response:
        return replace(self, document={**self.document, **keys}, remarks=(*self.remarks, remark))

    def failing(self, error: InputError | None) -> Response:
        """Adds a failure to store the answer, if there is one."""
        if error is None:
            return self
        if self.error:
            error = InputError(f"{self.error}; {error}")
        document = {**self.document, "error": error.message, "where": error.where or None}
        code = self.code if self.code is Exit.INTERRUPTED else Exit.BAD_INPUT
        return replace(self, document=document, code=code, error=error)

    def after(self, write: Callable[[], None]) -> Response:
        """Writes a file. If that fails, the answer is not lost with it."""
        try:
            write()
        except InputError as error:
            return self.failing(error)
        return self
