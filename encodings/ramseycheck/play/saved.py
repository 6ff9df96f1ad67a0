"""Saved games. One holds only the game and its moves, so it outlives changes to the engine and the script."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, Self

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, edge_list, in_order
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.play.match import MAX_MOVES, Match
from ramseycheck.positions.legal import replay
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.storage.files import Kind

FORMAT = "ramseycheck game"
VERSION = 1
MAX_BYTES = 4_000_000

_Edges = tuple[tuple[str, ...], ...]


@dataclass(frozen=True)
class Proof:
    """Whose strategy the user played against."""

    name: str  # a bundled name, or the path that was given
    settings: Mapping[str, object]
    claim: str
    arguments: tuple[str, ...]  # the vertices that a lemma's parameters stand for


@dataclass(frozen=True)
class SavedGame:
    game: Game
    start: Position
    to_move: Player
    you: Player
    line: tuple[Edge, ...]
    proof: Proof | None

    @classmethod
    def of(cls, match: Match, proof: Proof | None) -> Self:
        referee = match.opening.referee
        game = Game(referee.target, referee.board, referee.rules)
        return cls(game, referee.position, referee.to_move, match.you, match.line, proof)

    @property
    def scene(self) -> Scene:
        return Scene(self.game.target, self.start, self.game.board, self.game.rules, self.line, self.to_move)

    def document(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "version": VERSION,
            "proof": self.proof and asdict(self.proof),
            "target": self.game.target.edges,
            "target_name": self.game.target.name,
            "board": self.game.board.notation,
            "rules": self.game.rules,
            "first": sorted(map(in_order, self.start.first)),
            "second": sorted(map(in_order, self.start.second)),
            "to_move": self.to_move.side,
            "you": self.you.side,
            "line": list(map(in_order, self.line)),
        }

    def text(self) -> str:
        entries = (f"  {json.dumps(key)}: {json.dumps(value)}" for key, value in self.document().items())
        return "{\n" + ",\n".join(entries) + "\n}\n"


def _is_saved_game(path: Path) -> bool:
    try:
        _read_document(path)
    except InputError:
        return False
    return True


SAVED_GAME = Kind("a saved game", (".json",), _is_saved_game)


def read_saved(path: Path) -> SavedGame:
    """Reads a saved game, and has the referee replay its moves."""
    data = _read_document(path)
    try:
        if (version := member(data, "version", int)) > VERSION:
            raise InputError(f"it has version {version} of the format, and this release reads up to {VERSION}")
        target = Hypergraph(member(data, "target", _Edges), name=member(data, "target_name", str))
        board = member(data, "board", int | str | _Edges)
        saved = SavedGame(
            Game(target, Hypergraph(board) if isinstance(board, tuple) else board, member(data, "rules", str)),
            Position.of(member(data, "first", _Edges), member(data, "second", _Edges)),
            _side(data, "to_move"),
            _side(data, "you"),
            tuple(edge_list(member(data, "line", _Edges))),
            None if data.get("proof") is None else _proof(data["proof"]),
        )
        if len(saved.line) > MAX_MOVES:
            raise InputError(f"a game may have at most {MAX_MOVES} moves")
        replay(saved.game, saved.line, saved.start, saved.to_move)
    except (InputError, Rejected) as error:
        raise InputError(f"this saved game cannot be opened: {error}", str(path)) from None
    return saved


def _read_document(path: Path) -> dict[str, Any]:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_BYTES + 1)
        if len(content) > MAX_BYTES:
            raise InputError(f"a saved game may have at most {MAX_BYTES} bytes", str(path))
        data = json.loads(content)
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from None
    except (ValueError, RecursionError):
        raise InputError("this is not a saved game, as it is not valid JSON", str(path)) from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("this is not a game saved by `ramseycheck play`", str(path))
    return data


def _side(data: object, key: str) -> Player:
    try:
        return Player.of(member(data, key, str))
    except InputError as error:
        raise InputError(f"{key!r} must be a player; {error}") from None


def _proof(data: object) -> Proof:
    settings = member(data, "settings", dict)
    if not all(type(value) in (int, str) for value in settings.values()):
        raise InputError("a parameter must be a whole number or text")
    return Proof(
        member(data, "name", str), settings, member(data, "claim", str), member(data, "arguments", tuple[str, ...])
    )
