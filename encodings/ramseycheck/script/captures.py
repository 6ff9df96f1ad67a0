"""A strategy runs after its script has ended. If a variable that it reads has changed by then, as in a loop,
the strategy would not be the one that its title and game were written for.
"""

from __future__ import annotations

import contextlib
import dis
from collections.abc import Iterator
from types import CodeType, FunctionType

from ramseycheck.errors import InputError


class Captures:
    """The outer variables that a function reads, as they are when it is declared."""

    def __init__(self, function: object) -> None:
        self._seen: dict[FunctionType, dict[str, object]] = {}
        waiting = [function] if isinstance(function, FunctionType) else []
        while waiting:
            each = waiting.pop()
            if each not in self._seen:
                self._seen[each] = dict(_outer_values(each))
                helpers = (value for value in self._seen[each].values() if isinstance(value, FunctionType))
                waiting += [helper for helper in helpers if helper.__globals__ is each.__globals__]

    def check_unchanged(self, where: str) -> None:
        for function, then in self._seen.items():
            for name, now in _outer_values(function):
                before = then.get(name, now)
                if before is not now and not (
                    type(before) is type(now) and isinstance(now, int | str) and before == now
                ):
                    raise InputError(
                        f"{name} changes after this is declared, and the strategy would see only its last value; "
                        f"declare it inside a function that takes {name} as an argument",
                        where,
                    )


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
