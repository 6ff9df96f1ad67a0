"""Whether the outer variables that a function reads have changed.

A strategy runs after its script has ended, and would go wrong in silence if such a variable had changed.
"""

import contextlib
import dis
from collections.abc import Iterator
from types import CodeType, FunctionType


class Captures:
    """The variables of a function and of its helpers, as they are now."""

    def __init__(self, function: object) -> None:
        self._seen: dict[FunctionType, dict[str, object]] = {}
        waiting = [function] if isinstance(function, FunctionType) else []
        while waiting:
            each = waiting.pop()
            if each not in self._seen:
                self._seen[each] = dict(_outer_values(each))
                helpers = (value for value in self._seen[each].values() if isinstance(value, FunctionType))
                waiting += [helper for helper in helpers if helper.__globals__ is each.__globals__]

    def changed(self) -> str | None:
        """The name of one that is no longer as it was."""
        for function, then in self._seen.items():
            for name, value in _outer_values(function):
                if not _same(then.get(name, value), value):
                    return name
        return None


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
