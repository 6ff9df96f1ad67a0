"""The question that the draw search is asked, with its vertices numbered."""

from __future__ import annotations

from typing import Any

from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.solved.infinite.board import Edges
from ramseycheck.solving.draws.compiled.state import HER, HIM
from ramseycheck.solving.draws.engine import position_of
from ramseycheck.solving.draws.numbering import Numbering, after_line
from ramseycheck.solving.draws.pages import PagedTarget
from ramseycheck.solving.solution import Solution
from ramseycheck.solving.start import named_line


class DrawStart:
    def __init__(self, question: Solution, target: PagedTarget) -> None:
        self.game, self.position, self.to_move, self.target = question.game, question.position, question.to_move, target
        self.names = in_order(self.position.touched)
        self.numbering = Numbering(len(self.game.board.parts), tuple(map(self.game.board.part_of, self.names)))

    def edges(self, player: Player) -> Edges:
        return frozenset(sum(1 << self.names.index(name) for name in edge) for edge in self.position.edges(player))

    def position_for(self, attacker: Player) -> Any:
        boards = [self.numbering.on_board(board) for board in range(self.numbering.boards)]
        return position_of(
            self.edges(attacker), self.edges(attacker.other), boards, HER if attacker is self.to_move else HIM
        )

    def is_stolen(self, attacker: Player) -> bool:
        """Whether strategy stealing shows that the attacker cannot win, once that is known of the opponent."""
        return not self.names and attacker is not self.to_move

    def named(self, moves: list[int]) -> tuple[Edge, ...]:
        """A line from the start, in the user's names."""
        numbering, edges = after_line(self.numbering, moves)
        names = dict(zip(self.numbering.numbers, self.names, strict=True))
        return named_line(self.game.board, names, map(numbering.renumbered, edges))
