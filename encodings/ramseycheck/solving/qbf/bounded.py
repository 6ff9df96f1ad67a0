"""What both encodings of a bounded game share: its moves in order, their binary codes, and the copies."""

from collections.abc import Iterator, Sequence

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import edge_text
from ramseycheck.kernel.game.rules import Player
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.solution import Solution

MAX_LITERALS = 20_000_000


class BoundedGame:
    """The question whether `attacker` can force a win within `moves` own moves (None: any number)."""

    def __init__(self, question: Solution, attacker: Player, moves: int | None) -> None:
        self.question, self.attacker, self.moves, self.rules = question, attacker, moves, question.game.rules
        self.board = board = NumberedBoard(question.game, question.position)
        self.unclaimed = [edge for edge, named in enumerate(board.named) if named not in question.position.claimed]
        self.code_length = max(0, len(self.unclaimed) - 1).bit_length()
        # Where copies lose, the win comes on the move after the attacker's last.
        plies = len(self.unclaimed)
        if moves is not None:
            plies = min(plies, 2 * moves - (question.to_move is attacker) + self.rules.avoiding)
        self.movers = [question.to_move.other if ply % 2 else question.to_move for ply in range(plies)]
        if (size := plies * board.copy_count * len(question.game.target.edges)) > MAX_LITERALS:
            raise InputError(
                f"moves times copies times the target's edges may be at most {MAX_LITERALS:,} in a formula,"
                f" and here are {size:,}"
            )

    def copies(self) -> list[list[int]]:
        return [list(copy) for copy in self.board.copy_rows.tolist()]

    def code(self, place: int, bits: Sequence[int]) -> list[int]:
        """Return the literals that choose the unclaimed edge at this place. Every assignment chooses exactly one."""
        half = 1 << self.code_length >> 1
        read = bits[:-1] if place < half and place + half >= len(self.unclaimed) else bits
        return [bit if place >> i & 1 else -bit for i, bit in enumerate(read)]

    def edge_name(self, edge: int) -> str:
        return edge_text(self.board.named[edge])

    def description(self) -> Iterator[str]:
        game, position = self.question.game, self.question.position
        limit = "" if self.moves is None else f" within {self.moves} of her own moves"
        yield f"True exactly if {self.attacker} can force a win{limit} in {game}."
        yield f"Target: {' '.join('-'.join(edge) for edge in game.target.edges)}"
        if game.board.graph:
            yield f"Board: {' '.join(map(edge_text, game.board.graph.edges))}"
        for player in Player:
            yield f"{player} owns: {' '.join(sorted(map(edge_text, position.edges(player)))) or 'nothing'}"
        yield f"{self.question.to_move} is to move."
        yield "A move is chosen by bits, lowest first. The highest is ignored where it would give too large a number."
        for place, edge in enumerate(self.unclaimed):
            yield f"choice {place}: {self.edge_name(edge)}"


def comment(text: str) -> str:
    """Return the text as one line of printable ASCII, whatever a user's names hold."""
    return text.encode("unicode_escape").decode("ascii")
