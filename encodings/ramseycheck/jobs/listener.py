"""What work says while it runs. The command line shows it, and nobody else has to pass it along."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar


class Listener:
    """Hears nothing. A front end overrides what it shows."""

    def note(self, text: str) -> None:
        pass

    def progress(self, doing: str, done: int | None, total: int | None) -> None:
        pass

    def clear(self) -> None:
        """Hears that nothing is under way for now."""


_NOBODY = Listener()
_listener = ContextVar("listener", default=_NOBODY)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        listener.clear()
        _listener.reset(token)


def note(*texts: str) -> None:
    """Says something that the user should know, such as what was assumed in reading a file."""
    for text in texts:
        _listener.get().note(text)


def progress(doing: str, done: int | None = None, total: int | None = None) -> None:
    """Says what is being done, and perhaps how many of how many jobs have ended. It may be called often."""
    _listener.get().progress(doing, done, total)


def clear_progress() -> None:
    _listener.get().clear()
