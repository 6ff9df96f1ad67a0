"""One play of a strategy, against long resistance, to show to the user."""

from itertools import islice

from ramseycheck.kernel.game.copies import winning_edge
from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player
from ramseycheck.solving.start import Start
from ramseycheck.solving.wins.strategy import Answer, Descent, Node, moves_of


def principal_line(start: Start, strategy: Answer | Node) -> tuple[Edge, ...]:
    play = _Play(start)
    while isinstance(strategy, Descent | Node):
        if isinstance(strategy, Descent):
            play.move(strategy.move)
            image = strategy.image
            play.names = {image[vertex]: name for vertex, name in play.names.items()}
            play.parts = {image[board] % len(play.parts): part for board, part in play.parts.items()}
            strategy = strategy.node
        elif strategy.answers:
            reply, strategy = max(strategy.answers, key=lambda each: moves_of(each[1]))
            play.move(reply)
        else:
            strategy = strategy.sprint or strategy.plan
    return play.finish(list(strategy))


class _Play:
    def __init__(self, start: Start) -> None:
        self.referee = Referee.start(start.game, start.position, start.to_move)
        self.names = dict(start.names)
        # Each board, by the strategy's number for it. The search opens on the last, which is shown first.
        parts = range(len(start.game.board.parts))
        self.parts = dict(zip(parts, parts if self.names else reversed(parts), strict=True))

    def move(self, edge: int) -> None:
        vertices = [vertex for vertex in range(edge.bit_length()) if edge >> vertex & 1]
        fresh = self.referee.board.others(self.referee.position.touched)[self.parts[vertices[0] % len(self.parts)]]
        self.names |= {vertex: next(fresh) for vertex in vertices if vertex not in self.names}
        self.referee = self.referee.play(frozenset(self.names[vertex] for vertex in vertices))

    def finish(self, moves: list[int]) -> tuple[Edge, ...]:
        """Play these moves of P1's until she wins, and return the whole line. P2 blocks where there is a threat."""
        target, board = self.referee.target, self.referee.board
        while not self.referee.over:
            position = self.referee.position
            edge = winning_edge(target, position, [Player.FIRST], board)
            if edge is None and self.referee.to_move is Player.FIRST:
                self.move(moves.pop(0))
            else:
                fresh = frozenset(islice(board.others(position.touched)[0], target.uniformity))
                self.referee = self.referee.play(edge or fresh)
        return self.referee.line
