"""The proof: the move that the guide finds for P1, against every reply by P2.

A reply that holds out goes back into the guide, which then finds another move or asks for a greater budget.
"""

from collections.abc import Callable, Iterable, Iterator

from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.solved.infinite.board import InfiniteBoards
from ramseycheck.solving.compiled.compiler import prepare
from ramseycheck.solving.compiled.network import randomise
from ramseycheck.solving.compiled.records import whole
from ramseycheck.solving.start import Start
from ramseycheck.solving.wins import limits
from ramseycheck.solving.wins.board import claim, take_back
from ramseycheck.solving.wins.forcing import answer_by_line, find_line
from ramseycheck.solving.wins.guide import NO_PLAN, close_defence, find_answer, open_defence, sort_replies
from ramseycheck.solving.wins.labelling import position_key
from ramseycheck.solving.wins.matching import play
from ramseycheck.solving.wins.patterns import load_patterns
from ramseycheck.solving.wins.state import HOLDS, NEVER, OPEN, P1, P2, PAUSED, PROVED, SEVERAL, State
from ramseycheck.solving.wins.strategy import Answer, Descent, ForcingLine, Node, moves_of

_FIRST_TRUST = 0.3
"""The networks that order the moves start quietly, so that an easy win is not lost in their noise."""
_STEPS_PER_REPLY = 150
_LEAST_SLICE = 1 << 19

prepare(claim, take_back, play, position_key, find_line, answer_by_line)
prepare(open_defence, close_defence, find_answer, sort_replies)


class Search:
    """A search for a win. It calls `check` now and then with the moves under study, which may end it by raising."""

    def __init__(self, start: Start, within: int, check: Callable[[list[int]], None]) -> None:
        game, (first, second) = start.game, map(start.masks, Player)
        target, boards = game.target, len(game.board.parts)
        self._boards = InfiniteBoards(boards, target.uniformity)
        self._state = state = State()
        state.uniformity = target.uniformity
        state.target_vertices = len(target.vertices)
        state.target_edges = len(target.edges)
        state.builders = 2 if game.rules is Rules.STRONG else 1
        state.most_edges = len(first) + within
        state.most_vertices = limits.most_vertices(len(target.vertices), target.uniformity, boards)
        load_patterns(state, target, boards)
        randomise(state)
        whole(state.weights)[[P1, P2], -1] *= _FIRST_TRUST
        for player, edges in ((P1, first), (P2, second)):
            for edge in edges:
                claim(state, player, edge)
        self._first, self._second, self._start = first, second, len(first) + len(second)
        self._check = check
        self._replies = 0
        # Looking a field up is slow, so those that are read at every position are kept at hand.
        self._line, self._move, self._order = state.line, state.move, state.order
        self._proved: dict[int, Node] = {}
        self._orders: dict[Node, bytes] = {}

    @property
    def positions(self) -> int:
        return self._state.positions

    @property
    def remembered(self) -> int:
        """The guide's positions, and the replies that the proof has met."""
        return self._state.used + self._replies

    @property
    def effort(self) -> int:
        """The work done so far, in steps of the compiled code; a reply counts for the Python code round it."""
        return self._state.work + _STEPS_PER_REPLY * self._replies

    def first_to_move(self, budget: int, forced: int) -> Answer | int:
        """Return P1's winning answer, or the budget that she needs.

        She has no winning edge. `forced` is P2's: 0 for none, or SEVERAL.
        """
        if forced == SEVERAL:
            return NEVER
        return self._found_line(find_line(self._state, forced)) or self._attack(budget, forced)

    def second_to_move(self, budget: int, threat: int) -> Node | int:
        """Return P1's strategy against every reply, or the budget that she needs.

        P2 has no winning edge. `threat` is P1's: 0 for none, or SEVERAL.
        """
        key, began = position_key(self._state, 0, 0, 0), self.positions
        if key in self._proved:
            return self._proved[key]
        result, reply = self._defend(budget, threat)
        if isinstance(result, Node):
            self._proved[key] = result
        close_defence(self._state, PROVED if isinstance(result, Node) else result, reply, self.positions - began)
        return result

    def _attack(self, budget: int, forced: int) -> Descent | int:
        while (need := self._guide(budget, forced)) == HOLDS:
            move, left = self._state.chosen_move, self._state.chosen_budget
            self._first.append(move)
            result = self.second_to_move(left, play(self._state, P1, move))
            descent = Descent(move, result, self._image(result)) if isinstance(result, Node) else None
            self._first.pop()
            take_back(self._state)
            if descent:
                return descent
        return need

    def _image(self, node: Node) -> bytes:
        """Return the permutation from the position that was just labelled to the node, which has the same key.

        The first position to ask is the node's own, just after its proof.
        """
        boards = self._boards.number
        size = self._state.known.bit_length() if boards == 1 else limits.VERTICES - limits.VERTICES % boards
        order = self._order[:size].tobytes()
        return bytes.maketrans(order, self._orders.setdefault(node, order))[:size]

    def _guide(self, budget: int, forced: int) -> int:
        """Run the guide to its end. It starts each slice of work from the top, so the slices grow."""
        while (need := find_answer(self._state, budget, forced)) == PAUSED:
            self._check(self._state.edge[self._start : self._state.paused_at_ply].tolist())
            self._state.pause_at = self._state.work + max(_LEAST_SLICE, self._state.work // 32)
        return need

    def _defend(self, budget: int, threat: int) -> tuple[Node | int, int]:
        """Search P2's replies. Return the result, and the reply that holds out or 0."""
        need = open_defence(self._state, budget, threat)
        if need == PROVED:
            sprint = tuple(self._state.sprint[: self._state.sprint_length].tolist())
            return Node(tuple(self._first), tuple(self._second), len(sprint) or 1, sprint=sprint), 0
        if need != OPEN:
            return need, 0
        plan = self._found_line(self._state.plan_length)
        replies: Iterable[int] = [threat] if threat else self._move[: sort_replies(self._state)].tolist()
        extra = 0 if threat or plan else NO_PLAN
        result, reply = self._answer_all(
            replies if threat or plan else self._every_reply(replies), plan, budget - extra
        )
        return result if isinstance(result, Node) else result + extra, reply

    def _answer_all(self, replies: Iterable[int], plan: ForcingLine, budget: int) -> tuple[Node | int, int]:
        """Answer every reply. The guide must beat them all before any is proved, and the hardest is proved first."""
        answers: list[tuple[int, Answer]] = []
        waiting = []
        for reply in replies:
            self._replies += 1
            forced = play(self._state, P2, reply)
            line = () if forced == SEVERAL else self._found_line(answer_by_line(self._state, forced))
            need = NEVER if forced == SEVERAL else HOLDS if line else self._guide(budget, forced)
            take_back(self._state)
            if need != HOLDS:
                return need, reply
            if not line:
                waiting.append((self._state.needed_budget, reply, forced))
            elif line != plan:
                answers.append((reply, line))
        for _, reply, forced in sorted(waiting, key=lambda each: -each[0]):
            self._second.append(reply)
            claim(self._state, P2, reply)
            answer = self._attack(budget, forced)
            take_back(self._state)
            self._second.pop()
            if isinstance(answer, int):
                return answer, reply
            answers.append((reply, answer))
        longest = max(map(moves_of, [plan, *(answer for _, answer in answers)]))
        return Node(tuple(self._first), tuple(self._second), longest, tuple(answers), plan), 0

    def _every_reply(self, best: Iterable[int]) -> Iterator[int]:
        yield from best
        seen = {*best, *self._first, *self._second}
        yield from (reply for reply in self._boards.edges_around(0, self._state.known) if reply not in seen)

    def _found_line(self, length: int) -> ForcingLine:
        return tuple(self._line[:length].tolist())
