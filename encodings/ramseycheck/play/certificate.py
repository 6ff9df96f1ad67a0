"""A solved infinite game's certificate as the user's opponent."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ramseycheck.kernel.game.position import Edge
from ramseycheck.play.match import MatchPoint
from ramseycheck.solving.following.strategy import CertifiedStrategy


class CertifiedPlayer:
    def __init__(self, strategy: CertifiedStrategy[Any]) -> None:
        self.strategy, self.player, self.opening = strategy, strategy.player, MatchPoint(strategy.referee)

    def replies(self, turn: MatchPoint, move: Edge | None, wanted: Edge | None = None) -> Iterator[MatchPoint]:
        game = self.strategy.after(turn.followed, move) if turn.followed and move else self.strategy.begin()
        yield MatchPoint(game.referee, followed=game)
