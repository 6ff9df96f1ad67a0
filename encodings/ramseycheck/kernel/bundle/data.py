"""Reading JSON data from a bundle. It checks every type, and raises `Rejected`."""

import hashlib
import json
from collections.abc import Mapping
from enum import StrEnum
from types import UnionType
from typing import Any, NamedTuple, get_args, get_origin

from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game

MAX_NUMBER = 10**9


class StoredForm(NamedTuple):
    """How one kind of node is stored.

    Fields that a node gains later are `optional`. They come last, and are left out while they have their defaults, so
    that older claims keep their hashes.
    """

    kind: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


Forms = Mapping[Any, tuple[StoredForm, Mapping[str, Any]]]
"""For each class that may be built from data, how it is stored, and the types of its fields."""


def member(data: object, key: str, kind: Any, forms: Forms | None = None) -> Any:
    """`data[key]`, which must be of this type."""
    if not isinstance(data, dict) or key not in data:
        raise Rejected(f"{key!r} is missing")
    try:
        return _read(data[key], kind, forms or {})
    except Rejected as error:
        raise Rejected(f"{key!r} is malformed: {error}") from None
    except InputError as error:
        raise Rejected(f"{key!r} is not valid: {error}") from None
    except RecursionError:
        raise Rejected(f"{key!r} is nested too deeply") from None


def digest(data: object) -> str:
    return hashlib.sha256(json.dumps(data, sort_keys=True).encode()).hexdigest()


def game_data(game: Game) -> dict[str, Any]:
    target = game.target
    return {
        "target": list(map(list, target.edges)),
        "roles": [[role, list(members)] for role, members in target.roles],
        "name": target.name,
        "board": _board_data(game.board),
        "or_more": game.board.or_more,
        "rules": game.rules.value,
    }


def read_game(data: object, target: Hypergraph | None = None) -> Game:
    """An open claim stores its `target` in another way, so that no reader of other games can take it for its sample."""
    try:
        if target is None:
            edges = member(data, "target", tuple[tuple[str, ...], ...])
            roles = member(data, "roles", tuple[tuple[str, tuple[str, ...]], ...])
            target = Hypergraph(edges, roles, member(data, "name", str))
        return Game(target, _read_board(data), member(data, "rules", str))
    except InputError as error:
        raise Rejected(f"the game is not valid: {error}") from None


def _board_data(board: Board) -> object:
    if board.graph:
        return {"edges": board.notation}
    return board.size if board.complete else list(board.parts)


def _read_board(data: object) -> Board:
    board, or_more = member(data, "board", int | dict | tuple[int | None, ...] | None), member(data, "or_more", bool)
    if isinstance(board, dict):
        return Board(graph=Hypergraph(member(board, "edges", tuple[tuple[str, ...], ...])), or_more=or_more)
    if isinstance(board, tuple) and len(board) < 2:
        raise Rejected("a list of boards needs two or more")
    return Board(*(board if isinstance(board, tuple) else [board]), or_more=or_more)


def _read(data: Any, kind: Any, forms: Forms) -> Any:
    """The data as a value of this type.

    Only the classes that the type names can be built, so a bundle cannot choose code to run.
    """
    for option in get_args(kind) if isinstance(kind, UnionType) else (kind,):
        if get_origin(option) is tuple:
            kinds = get_args(option)
            if isinstance(data, list) and (kinds[-1] is ... or len(data) == len(kinds)):
                return tuple(_read(each, kinds[0 if kinds[-1] is ... else i], forms) for i, each in enumerate(data))
        elif option in forms:
            form, types = forms[option]
            names = form.required + form.optional
            if isinstance(data, list) and data[:1] == [form.kind] and len(form.required) < len(data) <= len(names) + 1:
                fields = zip(names, data[1:], strict=False)
                return option(**{name: _read(each, types[name], forms) for name, each in fields})
        elif issubclass(option, StrEnum):
            if data in list(option):
                return option(data)
        elif type(data) is option and (option is not int or abs(data) <= MAX_NUMBER):
            return data
    raise Rejected(f"{json.dumps(data)[:60]} does not belong there")
