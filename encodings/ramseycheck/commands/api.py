"""What a command gives back, and what makes it a function for scripts and notebooks, with checked arguments."""

import functools
import inspect
import json
import os
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import Any, Literal, ParamSpec, Self, TypeVar, Union, get_args, get_origin, get_type_hints

from ramseycheck.commands.options import explained
from ramseycheck.jobs.listener import Listener, listening, note
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.show.text import Block, as_text

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

_WORDS = {int: "a whole number", float: "a number", bool: "True or False", str: "text", os.PathLike: "a path"}
_WORDS |= {Mapping: "a dictionary", list: "a list", tuple: "a list"}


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

    def adding(self, *remarks: str, **keys: object) -> Self:
        return replace(self, document={**self.document, **keys}, remarks=self.remarks + remarks)

    def failing(self, error: InputError | None) -> Self:
        """Adds a failure to store the answer, if there is one."""
        if error is None:
            return self
        if self.error:
            error = InputError(f"{self.error}; {error}")
        document = {**self.document, "error": error.message, "where": error.where or None}
        code = self.code if self.code is Exit.INTERRUPTED else Exit.BAD_INPUT
        return replace(self, document=document, code=code, error=error)

    def after(self, write: Callable[[], None]) -> Self:
        """Writes a file. If that fails, the answer is not lost with it."""
        try:
            write()
        except InputError as error:
            return self.failing(error)
        return self


class Fields(dict[str, Any]):
    """A dictionary whose keys are attributes too, but for the names of a dictionary's own methods, such as `copy`."""

    def __getattr__(self, name: str) -> Any:
        if name not in self:
            raise AttributeError(f"this result has no {name!r}; it has {', '.join(self)}", name=name, obj=self)
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self]


class Report(Fields):
    """What the command prints with --json, with its keys as attributes too.

    It prints as text, and draws itself in a notebook.
    """

    exit_code: int
    """What the command would end with."""

    def __init__(self, response: Response) -> None:
        # By way of JSON, so that it holds plain lists and texts, as the command's does.
        super().__init__(json.loads(json.dumps(response.document), object_hook=Fields))
        lines = as_text((response.summary or response.text)()).splitlines()
        self._text, self._html = "\n".join(lines or response.remarks), response.html
        self.exit_code = int(response.code)

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the drawing, which cannot be pickled."""
        return {**vars(self), "_html": None}

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(self._text)

    def _repr_html_(self) -> str | None:
        return self._html() if self._html else None


def notebook_cell(**shown: object) -> str:
    """Return the HTML for `results`, a `solution` or a `scene`. With no script or style sheet, it survives saving."""
    from ramseycheck.show.markup import render  # slow to import

    return render("cell.html", **shown)


class _Notes(Listener):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def note(self, text: str) -> None:
        self.texts.append(text)


def public(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """Make a function fit for users' programs, in which its notes are warnings.

    An argument that its annotation does not allow raises `InputError`, before any work is done.
    """

    @explained
    @functools.wraps(function)
    def call(*positional: Arguments.args, **named: Arguments.kwargs) -> Returned:
        from ramseycheck.jobs.processes import register_thread  # slow to import, and the command line has no need of it

        given, types = inspect.signature(function).bind(*positional, **named), get_type_hints(function)
        for name, value in given.arguments.items():
            given.arguments[name] = _fitted(name, value, types[name])
        register_thread()
        notes = _Notes()
        try:
            with listening(notes):
                return function(*given.args, **given.kwargs)
        finally:
            for text in notes.texts:
                warnings.warn(text, stacklevel=2)  # at the user's call

    return call


def command(
    result: Callable[[Response], Returned],
) -> Callable[[Callable[Arguments, Response]], Callable[Arguments, Returned]]:
    """Make a command's function public, so that it returns `result(response)`. The command line unwraps it again."""

    def decorate(function: Callable[Arguments, Response]) -> Callable[Arguments, Returned]:
        @functools.wraps(function)
        def call(*positional: Arguments.args, **named: Arguments.kwargs) -> Returned:
            response = function(*positional, **named)
            if response.error:
                note(str(response.error))
            if response.code is Exit.INTERRUPTED:
                raise KeyboardInterrupt
            return result(response)

        return public(call)

    return decorate


def _fitted(name: str, value: Any, annotation: Any) -> object:
    """Return the value as the type that the annotation names, or refuse it."""
    wanted: list[str] = []
    for kind in get_args(annotation) if get_origin(annotation) in (UnionType, Union) else (annotation,):
        if get_origin(kind) is Literal:
            if isinstance(value, str) and value in get_args(kind):
                return value
            wanted += map(repr, get_args(kind))
            continue
        kind = get_origin(kind) or kind
        if kind in (int, float):
            # numpy's numbers will do, and True will not.
            if isinstance(value, Integral if kind is int else Real) and not isinstance(value, bool):
                return kind(value)
        elif isinstance(value, kind):
            return value
        if kind is not NoneType:
            wanted.append(_WORDS.get(kind, kind.__name__))
    raise InputError(f"{name} must be {' or '.join(dict.fromkeys(wanted))}, not {value!r:.80}")
