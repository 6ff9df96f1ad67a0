"""Writing a strategy as the lines of a certificate. docs/reference/infinite-wins.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Sequence

from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.solved.wins.format import FORMAT, KIND
from ramseycheck.solving.start import edge_text, masks_text
from ramseycheck.solving.wins.start import NumberedStart
from ramseycheck.solving.wins.strategy import Answer, Descent, Node


def certificate_lines(start: NumberedStart, strategy: Answer | Node, moves: int) -> list[str]:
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
