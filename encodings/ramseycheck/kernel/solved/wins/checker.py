"""Checking that P1 wins on the infinite board, and within how many moves.

A certificate lists positions with P2 to move. For each in turn the checker finds a number m for which:

    unless the game is over, P1 can win within m more moves, and P2 cannot win first.

A *winning edge* is an unclaimed edge that completes a player's copy; Breaker has none. In a listed position
P2 must have none, so his next move does not end the game. If P1 has two, she wins in one move. If she has
one, it is the only reply that needs an answer. Otherwise every reply does. Vertices in no claimed
edge are fresh, and any two fresh vertices of a board can be swapped; so a reply is taken to use the first few,
and there are finitely many replies. An answer is one of these:

- A *step*: a move, and a permutation of the vertices that keeps the boards apart and turns the result into
  a position listed earlier. Earlier, so no play goes round in a circle.
- A *line*: moves, after each of which P1 has a winning edge and P2 none. He blocks, or loses at once. After
  the last move she has two.

Two short cuts spare most answers.

- A *plan* is a line that wins if P2 passes. A reply e can spoil it in two ways only. Either e is one of
  the line's moves or of P1's winning edges along it. Or P2 comes to have a copy that lacks at most one
  edge, g. That copy holds e, since the line wins without e. So e and g are all that it lacks of the edges
  that he has at the end of the line, and P1 owns neither now. Only replies of these two kinds are checked.
- A *sprint* is j moves that complete P1's copy, each with a vertex that is fresh when it is made. She picks
  that vertex after P2's move, so he cannot block. He gets j moves, and must lack more than j edges of every
  copy that is still open to him.

Nobody has won at the start, which is tied to the list by one more answer. So the game ends only as above.
"""

from collections.abc import Iterable
from functools import lru_cache

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.copies import find_copy
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.solved.infinite.board import Edges, mask_text, renamed, span, vertices_of
from ramseycheck.kernel.solved.infinite.gaps import Gaps
from ramseycheck.kernel.solved.infinite.start import MAX_VERTICES, InfiniteStart
from ramseycheck.kernel.solved.lines import on_line
from ramseycheck.kernel.solved.statement import SolvedGame, Winner
from ramseycheck.kernel.solved.wins.format import Moves, Transition, WonPosition, read_answer, read_entry, read_start


def verify_win(lines: Iterable[str]) -> SolvedGame:
    """Returns what the certificate shows. Raises `Rejected` with the cause if it does not."""
    rest = iter(lines)
    with on_line(1):
        start = read_start(next(rest, ""))
    checker, game = _Checker(start), start.game
    for number, text in enumerate(rest, 2):
        with on_line(number):
            checker.add(read_entry(text, game.target.uniformity))
    with on_line(1):
        moves = member(start.head, "moves", int)
        if (needed := checker.bound_at_start(start)) > moves:
            raise Rejected(f"the strategy may need {needed} moves, and the claim is {moves}")
    claim = f"P1 wins the {game.rules} game on {game.board} within {moves} of her own moves"
    return start.solved(claim, Winner.FIRST, moves)


class _Checker:
    """Checks the listed positions in turn, and keeps the number of moves that P1 needs from each."""

    def __init__(self, start: InfiniteStart) -> None:
        self.game, self.boards = start.game, start.boards
        self.strong = start.game.rules is Rules.STRONG
        self.proved: list[tuple[Edges, Edges, int]] = []
        self._two_short = Gaps(self.game.target, self.boards, 2)
        one_short = Gaps(self.game.target, self.boards, 1)
        self._gaps = lru_cache(maxsize=1 << 12)(lambda own: frozenset(gap for (gap,) in one_short.of(own)))

    def add(self, entry: WonPosition) -> None:
        if entry.first & entry.second:
            raise Rejected("both players own an edge")
        moves = self._sprint(entry) if entry.sprint else self._answers(entry)
        self.proved.append((entry.first, entry.second, moves))

    def bound_at_start(self, start: InfiniteStart) -> int:
        if start.to_move is Player.SECOND:
            return self.bound_at(len(self.proved) - 1, start.first, start.second)
        if self._gaps(start.first) - start.second:
            return 1
        return self.answer(start.first, start.second, read_answer(start.head.get("opening"), self.boards.uniformity))

    def bound_at(self, number: int, first: Edges, second: Edges) -> int:
        if not 0 <= number < len(self.proved):
            raise Rejected(f"position {number} is not listed earlier")
        if (first, second) != self.proved[number][:2]:
            raise Rejected(f"the position reached is not position {number}")
        return self.proved[number][2]

    def answer(self, first: Edges, second: Edges, answer: Moves | Transition) -> int:
        """Returns the moves that P1 needs, when it is her turn."""
        if not isinstance(answer, Transition):
            return self._line(first, second, answer)[0]
        first, image = self._claim(first, second, answer.move), answer.image
        if not _size(first | second) <= len(image) <= MAX_VERTICES:
            raise Rejected("the permutation has the wrong length")
        names = {vertex: 1 << image[vertex.bit_length() - 1] for vertex in vertices_of(span(first | second))}
        if not self.boards.keeps_boards(names):
            raise Rejected("the permutation mixes the boards")
        return 1 + self.bound_at(answer.position, renamed(first, names), renamed(second, names))

    def _answers(self, entry: WonPosition) -> int:
        first, second, moves = entry.first, entry.second, 1
        winning = self._winning_edges(first, second)
        if self._unstoppable(winning):
            return moves
        if winning:
            parts = set(winning)
        elif entry.plan:
            moves, parts, at_end = self._line(first, second, entry.plan)
            if self.strong:
                parts.update(*(gaps for gaps in self._two_short.of(at_end) if first.isdisjoint(gaps)))
        else:
            parts = {0}
        claimed = first | second
        listed = span(claimed)
        for reply in {reply for part in parts for reply in self.boards.edges_around(part, listed)} - claimed:
            try:
                answer = entry.answers.get(reply, entry.plan)
                if not answer:
                    raise Rejected("P1 has no answer")
                moves = max(moves, self.answer(first, second | {reply}, answer))
            except Rejected as error:
                raise Rejected(f"after the reply {mask_text(reply)}, {error}") from None
        return moves

    def _line(self, first: Edges, second: Edges, line: Moves) -> tuple[int, set[int], Edges]:
        """Returns the moves that P1 needs, the edges that she relies on, and P2's edges at the end."""
        relied_on = set(line)
        for made, move in enumerate(line, 1):
            first = self._claim(first, second, move)
            winning = self._winning_edges(first, second)
            relied_on |= winning
            if self._unstoppable(winning):
                return made + 1, relied_on, second
            if not winning:
                raise Rejected(f"the line's move {mask_text(move)} is no threat")
            second |= winning
        raise Rejected("the line ends before P1 has two winning edges")

    def _sprint(self, entry: WonPosition) -> int:
        first, second, target = entry.first, entry.second, self.game.target
        if self.strong and self._finds_copy(second, first, max(0, target.size - len(entry.sprint))):
            raise Rejected("P2 may finish before the sprint does")
        for move in entry.sprint:
            if not move & ~span(first | second):
                raise Rejected(f"the sprint's move {mask_text(move)} has no fresh vertex")
            first = self._claim(first, second, move)
        if not self._finds_copy(first, second, target.size):
            raise Rejected("the sprint completes no copy")
        return len(entry.sprint)

    def _finds_copy(self, owned: Edges, barred: Edges, least: int) -> bool:
        def name(vertex: int) -> str:
            return self.game.board.named(mask_text(vertex), self.boards.board_of(vertex))

        position = Position.of(*([map(name, vertices_of(edge)) for edge in own] for own in (owned, barred)))
        return find_copy(self.game.target, position, [Player.FIRST], least, board=self.game.board) is not None

    def _winning_edges(self, first: Edges, second: Edges) -> Edges:
        """Returns P1's winning edges, when it is P2's turn. He must have none."""
        if self.strong and (his := self._gaps(second) - first):
            raise Rejected(f"P2 wins by an edge that holds {mask_text(min(his)) or 'fresh vertices'}")
        return self._gaps(first) - second - first

    def _unstoppable(self, winning: Edges) -> bool:
        """Returns whether P2 cannot block them all. A gap that is smaller than an edge stands for infinitely many."""
        return len(winning) > 1 or any(gap.bit_count() < self.boards.uniformity for gap in winning)

    def _claim(self, first: Edges, second: Edges, move: int) -> Edges:
        if move in first or move in second or not self.boards.together(move):
            raise Rejected(f"P1's move {mask_text(move)} is already claimed, or on no board")
        return first | {move}


def _size(edges: Edges) -> int:
    return max(edges, default=0).bit_length()
