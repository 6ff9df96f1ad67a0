"""Following the certificate of a win."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.solved.infinite.board import vertices_of
from ramseycheck.kernel.solved.wins.format import (
    EXACT,
    Answer,
    Moves,
    Transition,
    WonPosition,
    read_answer,
    read_entry,
    read_start,
)
from ramseycheck.solving.following.strategy import CertifiedStrategy, Naming
from ramseycheck.solving.following.why import Move, Reason, Why
from ramseycheck.wording import counted, listed


@dataclass(frozen=True)
class _Listed:
    entry: WonPosition
    naming: Naming


@dataclass(frozen=True)
class _Running:
    """The rest of a line or a sprint."""

    moves: Moves
    reason: Reason
    naming: Naming


_Memory = _Listed | _Running


class WinningStrategy(CertifiedStrategy[_Memory]):
    def __init__(self, lines: Sequence[str]) -> None:
        super().__init__(*read_start(lines[0]))
        self._lines = lines[1:]

    def _moves(self, referee: Referee, memory: _Memory) -> Iterator[tuple[Edge, int | None, object]]:
        if isinstance(memory, _Listed):
            entry, touched = memory.entry, referee.position.touched
            edges = self.start.boards.edges_around(0, entry.view.listed & entry.view.live)
            for reply in dict.fromkeys(edge & entry.view.live for edge in edges):
                answer = entry.answers.get(reply, entry.plan)
                part, naming = memory.naming.real(reply, touched)
                yield naming.filled(part, touched), answer.position if isinstance(answer, Transition) else None, None

    def _cited(self, number: int) -> list[int]:
        entry = self._entry(number)
        return [answer.position for answer in (entry.plan, *entry.answers.values()) if isinstance(answer, Transition)]

    def _wait(self) -> _Memory:
        return _Listed(self._entry(len(self._lines) - 1), self._naming)

    def _reply(self, referee: Referee, memory: _Memory | None) -> tuple[Edge, Why, _Memory]:
        if memory is None:
            answer, naming = read_answer(self.start.head.get("opening"), referee.target.uniformity), self._naming
        elif isinstance(memory, _Running):
            return self._run(referee, memory)
        elif memory.entry.sprint:
            return self._run(referee, _Running(memory.entry.sprint, Reason.SPRINT, memory.naming))
        else:
            answer, naming = _answer(memory, referee.line[-1])
        if not isinstance(answer, Transition):
            return self._run(referee, _Running(answer, Reason.LINE, naming))
        edge, naming = naming.real(answer.move, referee.position.touched)
        entry = self._entry(answer.position)
        image = {1 << new: 1 << old for old, new in enumerate(answer.image) if entry.view.listed >> new & 1}
        naming = naming.cited(image)
        outlook = f"That is a listed position, which {self.player} wins."
        if entry.view.live != EXACT:
            live = in_order(naming.real(entry.view.live, referee.position.touched)[0])
            outlook += f" Of {self.player.other}'s edges it needs to know only how they meet {listed(live)}."
        return edge, Move(referee, edge).why(Reason.LISTED, outlook), _Listed(entry, naming)

    def _run(self, referee: Referee, running: _Running) -> tuple[Edge, Why, _Memory]:
        if not running.moves:
            raise Rejected(f"{self.player} has no move")
        edge, naming = running.naming.real(running.moves[0], referee.position.touched)
        rest, outlook = running.moves[1:], ""
        if rest and running.reason is Reason.LINE:
            outlook = f"{self.player} has {counted(len(rest), 'more threat')} to make, and the last cannot be blocked."
        elif rest:
            outlook = f"{self.player} needs {counted(len(rest), 'more edge')}, each with a fresh vertex, and is ahead."
        return edge, Move(referee, edge).why(running.reason, outlook), _Running(rest, running.reason, naming)

    def _entry(self, number: int) -> WonPosition:
        if not 0 <= number < len(self._lines):
            raise Rejected(f"there is no position {number}")
        return read_entry(self._lines[number], self.start.boards.uniformity, self.player)


def _answer(position: _Listed, reply: Edge) -> tuple[Answer, Naming]:
    """Returns the answer to a real reply. Only an exact position gives numbers to the reply's other vertices."""
    entry, naming = position.entry, position.naming
    if entry.view.live != EXACT:
        shadow = sum(vertex for vertex in vertices_of(entry.view.live) if naming.names.get(vertex) in reply)
        return entry.answers.get(shadow, entry.plan), naming
    edge, numbered = naming.numbered(reply, entry.view.listed)
    answer = entry.answers.get(edge, entry.plan)
    return answer, naming if edge not in entry.answers and isinstance(answer, Transition) else numbered
