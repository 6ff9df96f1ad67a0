"""A bounded game as a prenex circuit, in the cleansed form of QCIR-G14. Its only variables are the moves' bits."""

from collections.abc import Iterator
from itertools import count

from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.solving.qbf.bounded import BoundedGame, comment


def qcir(bounded: BoundedGame) -> Iterator[str]:
    """Yield the lines of a formula that is true exactly if the attacker wins in time."""
    numbers = count(1)
    moves = [[next(numbers) for _ in range(max(1, bounded.code_length))] for _ in bounded.movers]
    gates = _Gates(numbers)
    output = _attacker_wins(bounded, moves, gates)
    yield f"#QCIR-G14 {next(numbers) - 1}"
    yield from (f"# {comment(line)}" for line in bounded.description())
    for number, (mover, bits) in enumerate(zip(bounded.movers, moves, strict=True), 1):
        yield f"# move {number}, by {mover}: bits {' '.join(map(str, bits))}"
    for mover, bits in zip(bounded.movers, moves, strict=True):
        yield f"{'exists' if mover is bounded.attacker else 'forall'}({', '.join(map(str, bits))})"
    yield f"output({output})"
    yield from gates.lines


class _Gates:
    def __init__(self, numbers: Iterator[int]) -> None:
        self.numbers = numbers
        self.lines: list[str] = []
        self.false = self._add("or", [])

    def gate(self, kind: str, inputs: list[int]) -> int:
        # Qute answers wrongly on a gate that has both x and -x, so a constant that decides a gate stands alone.
        deciding = self.false if kind == "and" else -self.false
        return self._add(kind, [deciding] if deciding in inputs else inputs)

    def _add(self, kind: str, inputs: list[int]) -> int:
        number = next(self.numbers)
        self.lines.append(f"{number} = {kind}({', '.join(map(str, inputs))})")
        return number


def _attacker_wins(bounded: BoundedGame, moves: list[list[int]], gates: _Gates) -> int:
    gate, position, copies = gates.gate, bounded.question.position, bounded.copies()
    # A player's row holds the edges that count towards that player's copies.
    rows = {
        player: [
            -gates.false if edge in position.edges(*bounded.rules.builders(player)) else gates.false
            for edge in bounded.board.named
        ]
        for player in BOTH
    }
    claimed = dict.fromkeys(bounded.unclaimed, gates.false)
    endings = []
    for mover, bits in zip(bounded.movers, moves, strict=True):
        code = bits[: bounded.code_length]
        chosen = {edge: gate("and", bounded.code(place, code)) for place, edge in enumerate(bounded.unclaimed)}
        foul = gate("or", [gate("and", [chosen[edge], claimed[edge]]) for edge in chosen])
        claimed = {edge: gate("or", [chosen[edge], claimed[edge]]) for edge in chosen}
        for player in BOTH:
            if mover in bounded.rules.builders(player):
                for edge in chosen:
                    rows[player][edge] = gate("or", [chosen[edge], rows[player][edge]])
        candidates = copies if bounded.rules.builders(mover) else []
        complete = gate("or", [gate("and", [rows[mover][edge] for edge in copy]) for copy in candidates])
        endings.append((mover is bounded.attacker, foul, complete))
    # From the last move back: a foul loses, a copy ends the game, and otherwise the later moves decide.
    wins = gates.false
    for attacking, foul, complete in reversed(endings):
        wins = gate("or", [complete, wins]) if attacking != bounded.rules.avoiding else gate("and", [-complete, wins])
        wins = gate("and", [-foul, wins]) if attacking else gate("or", [foul, wins])
    return wins
