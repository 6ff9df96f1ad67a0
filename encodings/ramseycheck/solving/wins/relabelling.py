"""The permutation behind a step, which the search knows only as two equal keys."""

from __future__ import annotations

from collections.abc import Sequence

from ramseycheck.kernel.game.rules import Game
from ramseycheck.solving.wins.calls import claim, position_key, take_back
from ramseycheck.solving.wins.limits import VERTICES
from ramseycheck.solving.wins.state import P1, P2, Record
from ramseycheck.solving.wins.strategy import Descent


class Relabelling:
    def __init__(self, game: Game) -> None:
        self._state = Record()
        self._state.fields["uniformity"] = game.target.uniformity
        self._boards = len(game.board.parts)
        self._state.set_boards(self._boards)

    def image(self, first: Sequence[int], second: Sequence[int], step: Descent) -> list[int]:
        """For each vertex of the position after the step's move, its number in the step's node.

        On several boards the fresh vertices are listed too, since boards may change places.
        """
        here, there = self._order((*first, step.move), second), self._order(step.node.first, step.node.second)
        return [image for _, image in sorted(zip(here, there, strict=True))]

    def _order(self, first: Sequence[int], second: Sequence[int]) -> list[int]:
        state = self._state
        for player, edges in ((P1, first), (P2, second)):
            for edge in edges:
                claim(state, player, edge)
        position_key(state, 0, 0, 0)
        size = int(state.fields["known"]).bit_length() if self._boards == 1 else VERTICES - VERTICES % self._boards
        order: list[int] = state.fields["order"][:size].tolist()
        for _ in range(len(first) + len(second)):
            take_back(state)
        return order
