"""Whether the outer variables that a function reads have changed.

A strategy runs after its script has ended, and a loop's round may run once for all rounds. Either would go
wrong in silence if such a variable had changed.
"""

from __future__ import annotations

import contextlib
import dis
from collections.abc import Iterator
from types import CodeType, FunctionType


class Captures:
    """The variables of a function and of its helpers, as they are now; with `contents`, also what they hold."""

    def __init__(self, function: object, contents: bool = False) -> None:
        self._contents = contents
        self._seen: dict[FunctionType, dict[str, list[object]]] = {}
        waiting = [function] if isinstance(function, FunctionType) else []
        while waiting:
            each = waiting.pop()
            if each not in self._seen:
                self._seen[each] = {name: self._state(value) for name, value in _outer_values(each)}
                helpers = (value for _, value in _outer_values(each) if isinstance(value, FunctionType))
                waiting += [helper for helper in helpers if helper.__globals__ is each.__globals__]

    def changed(self) -> str | None:
        """The name of one that is no longer as it was."""
        for function, then in self._seen.items():
            for name, value in _outer_values(function):
                now = self._state(value)
                before = then.get(name, [] if self._contents else now)
                if len(before) != len(now) or not all(map(_same, before, now)):
                    return name
        return None

    def _state(self, value: object, depth: int = 3) -> list[object]:
        if self._contents and isinstance(value, Iterator):
            return [object()]  # there is no telling how far it has run
        if not (self._contents and depth and isinstance(value, list | tuple | set | dict)):
            return [value]
        held = [*value, *value.values()] if isinstance(value, dict) else value
        return [value, *(each for part in held for each in self._state(part, depth - 1))]


def _same(one: object, other: object) -> bool:
    return one is other or (type(one) is type(other) and isinstance(one, int | str) and one == other)


def _outer_values(function: FunctionType) -> Iterator[tuple[str, object]]:
    for name in _global_names(function.__code__):
        if name in function.__globals__:
            yield name, function.__globals__[name]
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not yet bound
            yield name, cell.cell_contents


def _global_names(code: CodeType) -> Iterator[str]:
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _global_names(inner)
