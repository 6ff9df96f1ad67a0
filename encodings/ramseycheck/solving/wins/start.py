"""The question that the search is asked, with its vertices numbered."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import islice

from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.positions.threats import threats
from ramseycheck.solving.start import Start
from ramseycheck.solving.wins import limits


@dataclass(frozen=True)
class NumberedStart(Start):
    """A start that the search for a win accepts. Any other is refused."""

    def __post_init__(self) -> None:
        game, target = self.game, self.game.target
        if set(game.board.parts) != {None}:
            raise InputError(
                f"the boards of a game to solve must be all finite or all infinite, not {game.board.notation}"
            )
        if game.rules not in (Rules.STRONG, Rules.MAKER_BREAKER):
            raise InputError(f"the {game.rules} game can be solved on a finite board only; give the board's size")
        Referee.start(game, self.position, self.to_move)
        boards = len(game.board.parts)
        room = limits.most_vertices(len(target.vertices), target.uniformity, boards) // boards
        if room < 0:
            raise PastLimit(f"the search has no room for this target on {boards} infinite boards")
        fullest = max(map(len, game.board.classes(self.position.touched)))
        for what, size, limit in (
            ("the target may have at most {} edges", len(target.edges), limits.MAX_TARGET_EDGES),
            ("the target may have at most {} vertices", len(target.vertices), limits.MAX_TARGET_VERTICES),
            ("the position may have at most {} edges", len(self.position.claimed), limits.MAX_START_EDGES),
            ("the position may have at most {} vertices with this target", fullest, room),
        ):
            if size > limit:
                raise PastLimit(f"on the infinite board {what.format(limit)}, and this has {size}")

    def winning_edges(self, player: Player) -> list[Edge]:
        """List up to two of the player's winning edges. One with a fresh vertex stands for many, so it comes twice."""
        found = threats(self.game.target, self.position, self.game.rules.builders(player), self.game.board)
        listed = (each.missing for each in found for _ in range(1 if each.missing <= self.position.touched else 2))
        return list(islice(listed, 2)) if self.game.rules.builders(player) else []
