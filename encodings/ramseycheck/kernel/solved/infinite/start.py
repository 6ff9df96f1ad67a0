"""What the certificates of wins and draws share: how edges are written, and the game and start in the first line."""

from __future__ import annotations

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ramseycheck.kernel.bundle.data import member, read_game
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.names import spelled
from ramseycheck.kernel.game.position import Position, in_order
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player, Rules
from ramseycheck.kernel.solved.infinite.board import Edges, InfiniteBoards, span, vertices_of
from ramseycheck.kernel.solved.lines import read_head
from ramseycheck.kernel.solved.statement import SolvedGame, Value, Winner, spelled_position

MAX_VERTICES = 256


@dataclass(frozen=True)
class InfiniteStart:
    """The game and the start, from the first line. `head` is all of it, for the keys that belong to one kind."""

    head: dict[str, Any]
    game: Game
    boards: InfiniteBoards
    first: Edges
    second: Edges
    to_move: Player
    names: dict[int, str]

    @classmethod
    def read(cls, text: str, kind: str, version: int, rules: tuple[Rules, ...]) -> InfiniteStart:
        """Reads the first line. The referee has accepted its start position, so nobody owns a copy there."""
        head = read_head(text, kind, version)
        game = read_game(member(head, "game", dict))
        if set(game.board.parts) != {None} or game.rules not in rules:
            raise Rejected(f"the game must be the {' or the '.join(rules)} game on the infinite board, or on several")
        boards = InfiniteBoards(len(game.board.parts), game.target.uniformity)
        first, second = (
            frozenset(read_masks(member(head, key, str), boards.uniformity)) for key in ("first", "second")
        )
        names, touched = member(head, "vertices", tuple[str, ...]), span(first | second)
        # Numbers that the start leaves out may be named too.
        numbers = vertices_of(touched if len(names) == touched.bit_count() else (1 << touched.bit_length()) - 1)
        if not len(names) == len(set(names)) == len(numbers):
            raise Rejected("'vertices' must give each vertex of the start position a name of its own")
        named = {vertex: name for vertex, name in zip(numbers, names, strict=True) if vertex & touched}
        if any(game.board.part_of(name) != boards.board_of(vertex) for vertex, name in named.items()):
            raise Rejected("'vertices' puts a vertex on another board than its number does")
        start = cls(head, game, boards, first, second, member(head, "to_move", Player), named)
        Referee.start(game, start.position, start.to_move)
        return start

    @property
    def position(self) -> Position:
        owned = (self.first, self.second)
        return Position.of(*([map(self.names.__getitem__, vertices_of(edge)) for edge in own] for own in owned))

    def solved(self, claim: str, winner: Winner, moves: int | None = None) -> SolvedGame:
        """States a result for this start. The target's name is only a label, so its edges are spelt out."""
        game, position = self.game, self.position
        statement = f"{claim}, for the target {spelled(map(in_order, game.target.edges))}"
        if position.claimed or self.to_move is Player.SECOND:
            statement += f", when {spelled_position(position)} and {self.to_move} is to move"
        document = {
            "kind": self.head["kind"],
            "target": list(map(list, game.target.edges)),
            "board": game.board.notation,
            "rules": game.rules.value,
            "first": sorted(map(in_order, position.first)),
            "second": sorted(map(in_order, position.second)),
            "to_move": self.to_move.value,
            "winner": winner.value,
        } | ({} if moves is None else {"moves": moves})
        return SolvedGame(Value(game, position, self.to_move, None, winner, moves), f"{statement}.", document)


def read_masks(data: object, size: int) -> tuple[int, ...]:
    if not isinstance(data, str):
        raise Rejected("edges and vertices must be given as text, such as '0-1 0-2'")
    return tuple([read_mask(word, size) for word in data.split()])


@lru_cache(maxsize=1 << 16)
def read_mask(text: str, size: int) -> int:
    """Reads an edge, a stem or a vertex."""
    if re.fullmatch(r"[0-9]{1,3}(-[0-9]{1,3})*", text):
        vertices = list(map(int, text.split("-")))
        if len(vertices) == len(set(vertices)) == size and max(vertices) < MAX_VERTICES:
            return sum(1 << vertex for vertex in vertices)
    raise Rejected(
        f"{text[:40]!r} is not {'a vertex' if size == 1 else f'a set of {size} vertices'} below {MAX_VERTICES}"
    )
