"""The start of a game on infinite boards, with its vertices numbered as in a certificate."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.infinite.board import mask_text, vertices_of


@dataclass(frozen=True)
class Start:
    """Vertex v lies on board v modulo the number of boards, and an edge is a mask of vertices."""

    game: Game
    position: Position
    to_move: Player

    @cached_property
    def names(self) -> dict[int, str]:
        """The user's name for each vertex, in the order of their numbers."""
        parts = self.game.board.classes(in_order(self.position.touched))
        return dict(sorted(pair for i, names in enumerate(parts) for pair in zip(count(i, len(parts)), names)))

    def mask(self, edge: Edge) -> int:
        return sum(1 << number for number, name in self.names.items() if name in edge)

    def masks(self, player: Player) -> list[int]:
        return sorted(map(self.mask, self.position.edges(player)))

    def head(self) -> dict[str, object]:
        """Return the fields of a certificate's first line that state the question."""
        return {
            "game": game_data(self.game),
            "vertices": list(self.names.values()),
            **{player.side: masks_text(self.masks(player)) for player in Player},
            "to_move": self.to_move.value,
        }

    def named_line(self, moves: Iterable[int]) -> tuple[Edge, ...]:
        """Return a line from the start in the user's names. Fresh vertices get unused ones."""
        names, fresh = dict(self.names), self.game.board.others(self.position.touched)

        def name(vertex: int) -> str:
            if vertex not in names:
                names[vertex] = next(fresh[vertex % len(fresh)])
            return names[vertex]

        return tuple(frozenset(name(bit.bit_length() - 1) for bit in vertices_of(move)) for move in moves)


edge_text = lru_cache(maxsize=1 << 16)(mask_text)


def masks_text(masks: Iterable[int]) -> str:
    return " ".join(map(edge_text, masks))
