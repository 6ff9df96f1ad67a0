"""Checking and reading the arguments that operations share."""

from __future__ import annotations

import functools
import inspect
import os
from collections.abc import Callable, Mapping
from numbers import Integral, Real
from types import NoneType, UnionType
from typing import TYPE_CHECKING, Any, Literal, ParamSpec, TypeVar, Union, get_args, get_origin

from ramseycheck.jobs.listener import note
from ramseycheck.kernel.errors import InputError

if TYPE_CHECKING:
    from ramseycheck.formats.targets import Reading
    from ramseycheck.kernel.game.board import Board
    from ramseycheck.kernel.game.hypergraph import Hypergraph
    from ramseycheck.kernel.game.position import Position

Arguments = ParamSpec("Arguments")
Returned = TypeVar("Returned")

FilePath = str | os.PathLike[str]
Parameters = Mapping[str, object]

_WORDS = {int: "a whole number", float: "a number", bool: "True or False", str: "text", os.PathLike: "a path"}
_WORDS |= {Mapping: "a dictionary", list: "a list", tuple: "a list"}


def operation(function: Callable[Arguments, Returned]) -> Callable[Arguments, Returned]:
    """An argument that its annotation does not allow raises `InputError`, before any work is done."""

    @functools.wraps(function)
    def checked(*positional: Arguments.args, **named: Arguments.kwargs) -> Returned:
        signature = inspect.signature(function, eval_str=True)
        given = signature.bind(*positional, **named)
        for name, value in given.arguments.items():
            given.arguments[name] = _fitted(name, value, signature.parameters[name].annotation)
        return function(*given.args, **given.kwargs)

    return checked


def _fitted(name: str, value: Any, annotation: Any) -> object:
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


def refuse_unused(given: str, verb: str = "go with", /, **options: object) -> None:
    """An option that would be ignored is an error."""
    for name, value in options.items():
        if value is not None and not (isinstance(value, str | list | tuple | Mapping) and not value):
            raise InputError(f"--{name.rstrip('_').replace('_', '-')} does not {verb} {given}")


def target_from(
    source: object,
    lift: int | None = None,
    read_as: str | None = None,
    pick: int | None = None,
    board: Board | None = None,
) -> Hypergraph:
    """Read a target, and pass on the notes. A board must have room for its vertices in no edge, too."""
    from ramseycheck.formats.targets import target_reading

    reading = target_reading(source, lift=lift, read_as=read_as, pick=pick)
    if board is not None:
        check_room(reading, board)
    note(*reading.notes)
    return reading.target


def check_room(reading: Reading, board: Board) -> None:
    """Refuse a board that is too small for the target's vertices in no edge. On any other they change no game."""
    needed = len(reading.target.vertices) + reading.isolated
    if reading.isolated and board.order is not None and board.order < needed:
        raise InputError(
            f"the target has {needed} vertices, with {reading.isolated} in no edge, so no copy fits on a board of "
            f"{board.order}; use --board {needed} or more, or give the target's edges alone"
        )


def board_from(source: object) -> Board:
    """None is the infinite board."""
    from ramseycheck.formats.boards import board_reading

    board, notes = board_reading("infinite" if source is None else source)
    note(*notes)
    return board


def position_from(first: object, second: object, target: Hypergraph) -> Position:
    from ramseycheck.formats.positions import position_reading

    position, notes = position_reading(first, second, target.uniformity)
    note(*notes)
    return position
