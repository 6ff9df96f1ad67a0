"""The referee: which moves are legal, and when the game is over."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, replace

from ramseycheck.kernel.errors import IllegalPlay as IllegalPlay
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import edges_of, find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, edge_text
from ramseycheck.kernel.game.rules import BOTH, Game, Player, Rules


@dataclass(frozen=True)
class Referee:
    """A game under way on one board. `winner` is None in a draw; `copy` is the one that ended it."""

    target: Hypergraph
    rules: Rules
    board: Board
    position: Position
    to_move: Player
    line: tuple[Edge, ...] = ()
    over: bool = False
    winner: Player | None = None
    copy: tuple[Edge, ...] = ()

    @classmethod
    def start(cls, game: Game, position: Position, to_move: Player = Player.FIRST, size: int | None = None) -> Referee:
        """Begins at a position in which nobody has won. `size` picks one of the boards that `game` covers."""
        referee = cls(game.target, game.rules, game.board.instance(size), position, to_move)
        referee._check_edges(sorted(position.claimed, key=sorted))
        for player in BOTH:
            if referee._completed(player):
                raise IllegalPlay("the game is already over in the start position")
        return referee._end_if_full()

    def play(self, edge: Edge) -> Referee:
        if self.over:
            raise IllegalPlay(f"the game is over before {edge_text(edge)}")
        self._check_edges([edge], self.position.touched)
        if edge in self.position.claimed:
            raise IllegalPlay(f"{edge_text(edge)} is already claimed")
        mover = self.to_move
        after = replace(self, position=self.position.after(mover, edge), to_move=mover.other, line=(*self.line, edge))
        if copy := after._completed(mover):
            return replace(after, over=True, winner=mover.other if self.rules.avoiding else mover, copy=copy)
        return after._end_if_full()

    def _check_edges(self, edges: list[Edge], touched: Iterable[str] = ()) -> None:
        for edge in edges:
            if len(edge) != self.target.uniformity:
                raise IllegalPlay(f"{edge_text(edge)} needs {self.target.uniformity} different vertices")
        self.board.check(edges, touched)

    def _completed(self, mover: Player) -> tuple[Edge, ...]:
        builders = self.rules.builders(mover)
        copy = find_copy(self.target, self.position, builders) if builders else None
        return tuple(edges_of(self.target, copy)) if copy else ()

    def _end_if_full(self) -> Referee:
        if len(self.position.claimed) != self.board.edge_count(self.target.uniformity):
            return self
        return replace(self, over=True, winner=self.rules.full_board_winner)
