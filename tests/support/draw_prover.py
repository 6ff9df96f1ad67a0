"""A plain search for drawing strategies in late positions, which asks the checker's own rules what holds.

So a test can loosen one rule, let it write a certificate, and see whether the true rules reject that.
"""

import json
from itertools import combinations
from pathlib import Path

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.solved.draws.checker import DrawChecker
from ramseycheck.kernel.solved.draws.format import DrawCertificate
from ramseycheck.kernel.solved.draws.pages import PageCounter
from ramseycheck.kernel.solved.draws.position import DrawPosition
from ramseycheck.kernel.solved.infinite.board import mask_text, span, vertices_of
from ramseycheck.kernel.solved.infinite.start import read_masks


def written(masks):
    return " ".join(map(mask_text, sorted(masks)))


def in_place(listed):
    return ",".join(map(mask_text, vertices_of(listed))) or "-"


def head(target, first="", second="", to_move="P2", board="infinite", **keys):
    game = Game(target if isinstance(target, Hypergraph) else Hypergraph.of(target), board)
    numbers = sorted(set(map(int, f"{first} {second}".replace("-", " ").split())))
    names = [game.board.named(f"v{number}", number % len(game.board.parts)) for number in numbers]
    start = {"vertices": names, "first": first, "second": second, "to_move": to_move}
    return {"kind": "infinite-draw", "format": 1, "game": game_data(game), **start, "races": 0, **keys}


def stored_draw(name):
    path = Path(__file__).parents[1] / "data" / "infinite-draws" / f"{name}.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()]


def as_lines(rows):
    return [json.dumps(row) for row in rows]


def checker_of(rows):
    return DrawChecker(DrawCertificate(as_lines(rows)))


def position_of(first, second, hub="", unpaired="", uniformity=2):
    owned = (frozenset(read_masks(own, uniformity)) for own in (first, second))
    return DrawPosition.of(*owned, read_masks(hub, uniformity - 1), span(read_masks(unpaired, 1)))


def holds(check, *arguments):
    try:
        check(*arguments)
    except Rejected:
        return False
    return True


class Prover:
    """For graphs. `depth` counts his moves outside races, and `rounds` is the longest race."""

    def __init__(self, target, first, second, to_move="P2", board="infinite", rounds=2):
        self.head = head(target, first, second, to_move, board)
        self.start, self.rounds = position_of(first, second), rounds
        self.checker = checker_of([self.head])
        self.rules, self.races, self.positions = self.checker.rules, [], []
        self.may_race = holds(lambda: self.checker.races)
        target = self.rules.target
        self.cores = PageCounter(target, self.rules.boards, max(target.twins, key=len), less=1)

    def certificate(self, depth):
        """Its rows, or None."""
        opening = (self._answer if self.head["to_move"] == "P2" else self._hold)(self.start, depth)
        return opening and [self.head | {"races": len(self.races), "opening": opening}, *self.races, *self.positions]

    def race(self, second, hers, safe, rounds, listed):
        """Adds a race that avoids her edges and has a root in `safe`, or a fresh one. Returns how to cite it."""
        his = span(second)
        cores = self.cores.near(second, hers, rounds, listed)
        cores = [core for core in cores if any(root in safe or not root & listed for root in core.roots)]
        for core in cores:
            if not core.lack:
                roots = sorted(core.roots, key=lambda root: root not in safe)
                return self._add(0, second, (), roots[:1], roots=" ".join(map(mask_text, roots)))
        gaps = {gap for core in cores for gap in core.gaps if gap and not gap & ~his}
        for gap in sorted(gaps, key=lambda gap: (-gap.bit_count(), gap)):
            fresh = self.rules.boards.unlisted(listed, 1)[self.rules.boards.board_of(gap)]
            move = gap if gap.bit_count() == 2 else gap | fresh
            arguments = safe | set(vertices_of(move & ~listed)), rounds - 1, listed | move
            cited = [self.race(second | {move}, hers, *arguments)]
            while cited[-1] and (spoiling := frozenset.intersection(*(each.free for each, _ in cited))):
                cited.append(self.race(second | {move}, hers | {min(spoiling)}, *arguments))
            if cited[-1]:
                free = [edge for edge in {move}.union(*(each.free for each, _ in cited)) if not edge & ~his]
                roots = {root for each, _ in cited for root in each.safe if root & his}
                return self._add(rounds, second, free, roots, move=mask_text(move), next=[text for _, text in cited])
        return None

    def _add(self, rounds, second, free, safe, **keys):
        self.races.append({"rounds": rounds, "second": written(second), "free": written(free), "safe": written(safe)})
        self.races[-1] |= keys
        race = self.checker.certificate._race(dict(self.races[-1]))
        self.checker.certificate.races.append(race)
        return race, f"{len(self.races) - 1} {in_place(race.listed)}"

    def _valid(self, position, text):
        return holds(self.checker.check_answer, position, self.checker.certificate.answer(text))

    def _hold(self, position, depth):
        """With a hub, if she has a core, and then every vertex paired that can be."""
        first, second, hub, _, listed = position
        cores = self.cores.near(first, second, 0, listed)
        hub = hub or (tuple(cores[0].roots) if cores else ())
        taken = span(edge for edge in first | second for stem in hub if edge & stem)
        position = DrawPosition.of(first, second, hub, span(hub) | taken)
        if not holds(self.rules.check_calm, position):
            return None
        row = {"first": written(first), "second": written(second), "hub": written(hub)}
        row |= {"unpaired": written(vertices_of(position.unpaired)), "plans": [], "answers": {}}
        for move in self.rules.her_moves(position):
            after = self.rules.her_move(position, move)
            if not any(self._valid(after, plan) for plan in row["plans"]):
                if not (answer := self._answer(after, depth)):
                    return None
                if "position" in answer:
                    row["answers"][mask_text(move)] = answer
                else:
                    row["plans"].append(answer)
        self.positions.append(row)
        return f"position {len(self.positions) - 1} {in_place(position.listed)}"

    def _answer(self, position, depth):
        first, second, _, _, listed = position
        moves = [move for move in self.rules.boards.edges_around(0, listed) if move not in first | second]
        cores = self.cores.near(second, first, 1, listed)
        endings = [f"win {mask_text(move)}" for move in moves if any(not core.lack for core in cores)]
        for one, other in (map(mask_text, core.roots) for core in cores if not core.lack):
            endings += [f"distract {one} {other}", f"distract {other} {one}"]
        if ending := next((text for text in endings if self._valid(position, text)), None) or self._outrun(position):
            return ending
        if not depth:
            return None
        useful = {gap for core in cores for gap in core.gaps}
        for move in sorted(moves, key=lambda move: move & listed not in useful):
            if not holds(self.rules.his_move, position, move):
                continue
            after = self.rules.his_move(position, move)
            pairs = combinations(vertices_of(after.listed), 2)
            near = any(not core.lack for core in self.cores.near(after.second, first, 0, after.listed))
            block = next((sum(e) for e in pairs if near and holds(self.rules.force, position, move, sum(e))), None)
            if block and (rest := self._answer(self.rules.force(position, move, block), depth - 1)):
                return f"{mask_text(move)} {mask_text(block)} {rest}"
            if not block and (rest := self._hold(after, depth - 1)):
                return f"{mask_text(move)} {rest}"
        return None

    def _outrun(self, position):
        first, second, _, _, listed = position
        for rounds in range(1, self.rounds + 1) if self.may_race else ():
            if not self.cores.near(second, first, rounds, listed):
                continue
            safe = {vertex for vertex in vertices_of(span(second)) if self._may_end_at(position, vertex, rounds)}
            if safe and (found := self.race(second, first, safe, rounds, listed)):
                return f"race {found[1]}"
        return None

    def _may_end_at(self, position, root, rounds):
        """Asks the rule about a race that needs nothing but this root."""
        _, text = self._add(rounds, (), (), [root], move="0-1", next=[])
        valid = self._valid(position, f"race {text}")
        self.races.pop()
        self.checker.certificate.races.pop()
        return valid
