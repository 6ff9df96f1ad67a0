"""The pictures of a certified strategy."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.game.rules import Player
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.solving.following.strategy import CertifiedStrategy, Followed, Reason
from ramseycheck.solving.following.tree import OpeningBranch, main_line, opening_tree


@dataclass(frozen=True)
class ShownOpening:
    """A strategy's opening tree and main line, as a report shows them."""

    strategy: CertifiedStrategy[Any]
    tree: OpeningBranch
    main_line: Scene

    @classmethod
    def of(cls, strategy: CertifiedStrategy[Any]) -> ShownOpening:
        return cls(strategy, opening_tree(strategy), followed_scene(strategy, main_line(strategy)))

    @property
    def endings(self) -> list[Reason]:
        branches = [self.tree]
        for branch in branches:
            branches += branch.children
        return [reason for reason in Reason if any(branch.ending is reason for branch in branches)]

    def scene(self, branch: OpeningBranch) -> Scene:
        return followed_scene(self.strategy, branch.game)

    def moves(self, branch: OpeningBranch) -> list[tuple[int, Player, Edge, Reason | None]]:
        """Lists the moves that the branch adds, numbered from the start."""
        scene, reasons = self.scene(branch), iter(branch.game.reasons)
        movers = ((number, scene.mover(number), edge) for number, edge in enumerate(scene.moves, 1))
        return [(*move, next(reasons) if move[1] is self.strategy.player else None) for move in movers][branch.made :]


def followed_scene(strategy: CertifiedStrategy[Any], game: Followed) -> Scene:
    start = strategy.referee
    return Scene(start.target, start.position, start.board, start.rules, game.referee.line, start.to_move)
