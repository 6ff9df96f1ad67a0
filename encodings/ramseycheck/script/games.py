"""`Game` as users write it: its board may be given in every form that `--board` takes."""

from ramseycheck.formats.boards import read_board
from ramseycheck.kernel.game import rules as kernel
from ramseycheck.kernel.game.hypergraph import Hypergraph


class ScriptGame(kernel.Game):
    """A target, a board and the rules.

    The board is a number of vertices, "infinite", a sum of those such as "5+3", or a graph, given as a target is.
    """

    def __init__(self, target: Hypergraph, board: object = "infinite", rules: str = "strong") -> None:
        super().__init__(target, read_board(board), rules)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, kernel.Game) and vars(self) == vars(other)

    __hash__ = kernel.Game.__hash__


Game = ScriptGame
