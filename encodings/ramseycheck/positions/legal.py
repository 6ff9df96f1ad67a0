"""Whether a position, a line or a board fits a game."""

from collections.abc import Iterable

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.position import Position, edge_list, in_order
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player


def check_position(position: Position, board: Board) -> None:
    """Refuses a position that is not on the board. Unlike the referee, it allows one in which the game is over."""
    if board.complete and board.order and len(position.touched) > board.order:
        raise InputError(f"the position has {len(position.touched)} vertices, and the board only {board.order}")
    board.check(sorted(map(in_order, position.claimed)))


def replay(
    game: Game, line: str | Iterable[Iterable[str]], start: Position | None = None, to_move: Player = Player.FIRST
) -> Referee:
    """Plays a line under the referee, who raises `IllegalPlay` at the first move that breaks the rules."""
    referee = Referee.start(game, start or Position(), to_move)
    for edge in edge_list(line):
        referee = referee.play(edge)
    return referee


def covers(board: Board, other: Board) -> bool:
    """Returns whether a claim about this board speaks of the other."""
    return board == other or (board.or_more and other.complete and (other.order or 0) >= (board.order or 0))
