"""A winning strategy, as the search finds it and as a certificate has it. Edges are masks of vertices.

docs/reference/infinite-wins.md describes the format.
"""

from __future__ import annotations

import json
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.solved.wins.format import FORMAT, KIND
from ramseycheck.solving.start import Start, edge_text, masks_text

ForcingLine = tuple[int, ...]
"""P1's moves in a forcing line, without the winning one."""


class Descent(NamedTuple):
    """P1's move, and the position that it leads to, up to a relabelling."""

    move: int
    node: Node
    image: bytes
    """Each vertex's number in the node. On several boards it covers the fresh ones, since boards may change places."""


Answer = ForcingLine | Descent


@dataclass(frozen=True, eq=False, slots=True)
class Node:
    """A position that P1 wins with P2 to move, in at most `moves` more of her own."""

    first: tuple[int, ...]
    second: tuple[int, ...]
    moves: int
    answers: tuple[tuple[int, Answer], ...] = ()
    plan: ForcingLine = ()
    """Her answer to each reply that is not listed."""
    sprint: tuple[int, ...] = ()
    """Moves that each bring a fresh vertex, and that complete a copy before P2 can."""


def moves_of(answer: Answer) -> int:
    return 1 + (answer.node.moves if isinstance(answer, Descent) else len(answer))


def certificate_lines(start: Start, strategy: Answer | Node, moves: int) -> list[str]:
    """Write out a strategy, which is a node if P2 is to move, and else P1's opening."""
    writer = _Writer()
    head = {"kind": KIND, "format": FORMAT, **start.head(), "moves": moves}
    if isinstance(strategy, Node):
        writer.number(strategy)
    elif strategy:
        head["opening"] = writer.answer(start.masks(Player.FIRST), start.masks(Player.SECOND), strategy)
    return [json.dumps(head), *writer.lines]


class _Writer:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self._numbers: dict[Node, int] = {}

    def number(self, node: Node) -> int:
        """List the node, after all that it leads to."""
        if node not in self._numbers:
            answers = {
                edge_text(reply): self.answer(node.first, (*node.second, reply), answer)
                for reply, answer in node.answers
            }
            position = {"first": masks_text(node.first), "second": masks_text(node.second)}
            play = {"sprint": masks_text(node.sprint), "plan": masks_text(node.plan), "answers": answers}
            self._numbers[node] = len(self.lines)
            entry = position | {key: value for key, value in play.items() if value}
            self.lines.append(json.dumps(entry, separators=(",", ":")))
        return self._numbers[node]

    def answer(self, first: Sequence[int], second: Sequence[int], answer: Answer) -> object:
        if not isinstance(answer, Descent):
            return masks_text(answer)
        image, size = list(answer.image), max(answer.move, *first, *second, 0).bit_length()
        # Past the vertices in use, the permutation need only be completed.
        image = [*image[:size], *sorted(set(range(max(image[:size]))).difference(image[:size]))]
        return [edge_text(answer.move), self.number(answer.node), image]
