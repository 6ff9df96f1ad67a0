"""Writing a strategy as the lines of a certificate. docs/reference/infinite-wins.md describes the format."""

from __future__ import annotations

import json
from collections.abc import Iterable, Sequence
from functools import lru_cache

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.solved.infinite.board import mask_text
from ramseycheck.kernel.solved.wins.format import FORMAT, KIND
from ramseycheck.solving.wins.relabelling import Relabelling
from ramseycheck.solving.wins.start import NumberedStart
from ramseycheck.solving.wins.strategy import Answer, Descent, Node

_edge_text = lru_cache(maxsize=1 << 16)(mask_text)


def certificate_lines(start: NumberedStart, strategy: Answer | Node, moves: int) -> list[str]:
    """The strategy is a node if P2 is to move, and else P1's opening."""
    writer = _Writer(start.game)
    head = {
        "kind": KIND,
        "format": FORMAT,
        "game": game_data(start.game),
        "vertices": list(start.names.values()),
        "first": _text(start.first),
        "second": _text(start.second),
        "to_move": start.to_move.value,
        "moves": moves,
    }
    if isinstance(strategy, Node):
        writer.number(strategy)
    elif strategy:
        head["opening"] = writer.answer(start.first, start.second, strategy)
    return [json.dumps(head), *writer.lines]


class _Writer:
    def __init__(self, game: Game) -> None:
        self.lines: list[str] = []
        self._relabelling = Relabelling(game)
        self._numbers: dict[Node, int] = {}

    def number(self, node: Node) -> int:
        """List the node, after all that it leads to."""
        if node not in self._numbers:
            answers = {
                _edge_text(reply): self.answer(node.first, (*node.second, reply), answer)
                for reply, answer in node.answers
            }
            position = {"first": _text(node.first), "second": _text(node.second)}
            play = {"sprint": _text(node.sprint), "plan": _text(node.plan), "answers": answers}
            self._numbers[node] = len(self.lines)
            entry = position | {key: value for key, value in play.items() if value}
            self.lines.append(json.dumps(entry, separators=(",", ":")))
        return self._numbers[node]

    def answer(self, first: Sequence[int], second: Sequence[int], answer: Answer) -> object:
        if not isinstance(answer, Descent):
            return _text(answer)
        image, size = self._relabelling.image(first, second, answer), max(answer.move, *first, *second, 0).bit_length()
        # Past the vertices in use, the permutation need only be completed.
        image = [*image[:size], *sorted(set(range(max(image[:size]))).difference(image[:size]))]
        return [_edge_text(answer.move), self.number(answer.node), image]


def _text(edges: Iterable[int]) -> str:
    return " ".join(map(_edge_text, edges))
