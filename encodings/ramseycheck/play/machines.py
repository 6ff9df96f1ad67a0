"""The user's opponents that follow no script."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.play.match import MatchPoint
from ramseycheck.solving.following.strategy import CertifiedStrategy


class SolverPlayer:
    """Plays the solver's best moves, on a finite board."""

    def __init__(self, game: Game, player: Player, start: Position, to_move: Player) -> None:
        from ramseycheck.solving.finite.board import NumberedBoard

        if not game.board.fixed:
            raise InputError("the solver plays on a finite board; give --board N")
        # This refuses a board past the solver's limits now, and not after the user's first move.
        NumberedBoard(game, start)
        self.game, self.player = game, player
        self.opening = MatchPoint(Referee.start(game, start, to_move))

    def replies(self, turn: MatchPoint, move: Edge | None, wanted: Edge | None = None) -> Iterator[MatchPoint]:
        from ramseycheck.solving.finite.solve import best_move

        referee = turn.referee if move is None else turn.referee.play(move)
        if not referee.over and referee.to_move is self.player:
            referee = referee.play(wanted or best_move(self.game, referee.position, self.player))
        yield MatchPoint(referee)


class CertifiedPlayer:
    """Follows the certificate of a solved infinite game."""

    def __init__(self, strategy: CertifiedStrategy[Any]) -> None:
        self.strategy, self.player, self.opening = strategy, strategy.player, MatchPoint(strategy.referee)

    def replies(self, turn: MatchPoint, move: Edge | None, wanted: Edge | None = None) -> Iterator[MatchPoint]:
        game = self.strategy.after(turn.followed, move) if turn.followed and move else self.strategy.begin()
        yield MatchPoint(game.referee, followed=game)
