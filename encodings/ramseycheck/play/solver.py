"""The solver as the user's opponent, on a finite board."""

from __future__ import annotations

from collections.abc import Iterator

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.play.match import MatchPoint


class SolverPlayer:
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
