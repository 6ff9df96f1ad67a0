"""The question that the draw search is asked, with its vertices numbered."""

from __future__ import annotations

from functools import cached_property

from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.game.rules import Player
from ramseycheck.solving.draws.compiled.state import HER, HIM, Position
from ramseycheck.solving.draws.engine import position_of
from ramseycheck.solving.draws.numbering import Numbering, after_line
from ramseycheck.solving.start import Start


class DrawStart(Start):
    """A start whose vertices the search numbers without gaps. `numbering` leads to the certificate's numbers."""

    @cached_property
    def numbering(self) -> Numbering:
        board = self.game.board
        return Numbering(len(board.parts), tuple(map(board.part_of, in_order(self.position.touched))))

    def position_for(self, attacker: Player) -> Position:
        """Return the search's record of the start, with this player as her."""
        bits = {name: 1 << vertex for vertex, name in enumerate(in_order(self.position.touched))}
        hers, his = (
            [sum(map(bits.__getitem__, edge)) for edge in self.position.edges(player)]
            for player in (attacker, attacker.other)
        )
        boards = [self.numbering.on_board(board) for board in range(self.numbering.boards)]
        return position_of(hers, his, boards, HER if attacker is self.to_move else HIM)

    def is_stolen(self, attacker: Player) -> bool:
        """Whether strategy stealing shows that the attacker cannot win, once that is known of the opponent."""
        return not self.names and attacker is not self.to_move

    def named(self, moves: list[int]) -> tuple[Edge, ...]:
        """Return a line of the search's moves in the user's names."""
        numbering, edges = after_line(self.numbering, moves)
        return self.named_line(map(numbering.renumbered, edges))
