"""Writing out the strategies that the search found, as kernel/solved/finite/checker.py reads them."""

import json
from collections.abc import Iterator

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.game.position import in_order
from ramseycheck.kernel.solved.finite.checker import FORMAT, KIND, goals
from ramseycheck.kernel.solved.finite.duties import Aim, Copies, Ownership, duties_for
from ramseycheck.kernel.solved.statement import Value, Winner
from ramseycheck.solving.finite.engine import Contest, Engine

MAX_LINES = 10_000_000


class TooLong(Exception):
    pass


def certificate(value: Value, engine: Engine) -> list[str]:
    """Return the lines of the certificate, or raise `TooLong` past `MAX_LINES`."""
    game, position, board = value.game, value.position, engine.board
    within = value.within if value.winner is Winner.NONE_WITHIN else None
    head = {
        "kind": KIND,
        "format": FORMAT,
        "game": game_data(game),
        "vertices": board.names,
        "first": sorted(map(in_order, position.first)),
        "second": sorted(map(in_order, position.second)),
        "to_move": value.to_move,
        "winner": value.winner,
        "moves": value.moves,
        "within": within,
    }
    lines, copies = [json.dumps(head)], Copies(game.target, board)
    for goal in goals(game.rules, value.winner, value.moves, within):
        _Writer(value, engine, copies, goal, lines).write()
    return lines


class _Writer:
    """Follows the checker's state and the engine's contest side by side. Both number the edges alike."""

    def __init__(self, value: Value, engine: Engine, copies: Copies, goal: Aim, lines: list[str]) -> None:
        self.value, self.engine, self.goal, self.lines, self.names = value, engine, goal, lines, copies.names
        self.duties = duties_for(copies, value.game.rules, goal, len(value.position.claimed), value.to_move)
        # By key: a position's name, and its vertices in the order of their labels. None if it needs no replies.
        self.written: dict[bytes, tuple[int, bytes] | None] = {}
        self.count = 0

    def write(self) -> None:
        contest = self.engine.contest(self.value.position, self.value.to_move, self.goal.attacker, self.goal.within)
        state = self.duties.state(*self._sides(contest))
        self.lines.append(f"goal {self.goal}")
        if self.value.to_move is not self.goal.player:
            replies = list(self._replies(state, contest, self.duties.challenges(state)))
        else:
            replies = [] if self.duties.secure(state) else [self._reply(state, contest)]
        self.lines += ["start", *replies, "end"]

    def _replies(self, state: Ownership, contest: Contest, challenges: list[int]) -> Iterator[str]:
        for move in challenges:
            yield f"{self.names[move]} {self._reply(self.duties.after(state, move, False), contest.after(move))}"

    def _reply(self, state: Ownership, contest: Contest) -> str:
        edge = self.engine.sure_move(contest)
        state, contest = self.duties.reply(state, edge), contest.after(edge)
        key, labels = self.engine.relabelling(contest)
        if key not in self.written:
            self.written[key] = self._position(state, contest, labels)
        if (found := self.written[key]) is None:
            return self.names[edge]
        name, vertices = found
        permutation = [vertices[label] for label in labels]
        moved = permutation if permutation != sorted(permutation) else []
        return " ".join(map(str, [self.names[edge], name, *moved]))

    def _position(self, state: Ownership, contest: Contest, labels: list[int]) -> tuple[int, bytes] | None:
        if not (challenges := self.duties.challenges(state)):
            return None
        replies = list(self._replies(state, contest, challenges))
        self.count += 1
        his, hers = ([self.names[edge] for edge in sorted(side)] for side in self._sides(contest))
        self.lines += [" ".join(["position", str(self.count), "his", *his, "hers", *hers]), *replies, "end"]
        if len(self.lines) > MAX_LINES:
            raise TooLong
        return self.count, bytes(sorted(range(len(labels)), key=labels.__getitem__))

    def _sides(self, contest: Contest) -> tuple[list[int], list[int]]:
        return (contest.attacker, contest.defender) if self.goal.wins else (contest.defender, contest.attacker)
