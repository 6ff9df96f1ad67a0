"""A bounded game in prenex conjunctive normal form.

The attacker says before each move whether play goes on, and the position in which it stops must be a win.
The defender's choice of a claimed edge is a pass where copies win, since a pass never helps there.
Where copies lose it is a foul, and the attacker wins.
"""

from collections.abc import Iterator
from itertools import groupby

from ramseycheck.kernel.game.rules import BOTH, Player, Rules
from ramseycheck.kernel.proofs.clauses.circuit import FALSE, TRUE, Circuit
from ramseycheck.solving.qbf.bounded import BoundedGame, comment


def qdimacs(bounded: BoundedGame) -> Iterator[str]:
    """Yield the lines of a formula that is true exactly if the attacker wins in time."""
    formula = _Formula(bounded)
    clauses = formula.circuit.clauses
    used = {abs(literal) for clause in clauses for literal in clause}
    yield from (f"c {comment(line)}" for line in bounded.description())
    yield from (f"c variable {number}: {comment(name)}" for number, name in formula.names.items() if number in used)
    yield f"p cnf {formula.circuit.variables} {len(clauses)}"
    for universal, block in groupby(sorted(used), key=formula.universal.__contains__):
        yield f"{'a' if universal else 'e'} {' '.join(map(str, block))} 0"
    yield from (f"{' '.join(map(str, clause))} 0" for clause in clauses)


class _Formula:
    """The clauses of a bounded game. Its variables are quantified in the order of their numbers."""

    def __init__(self, bounded: BoundedGame) -> None:
        self.bounded, self.circuit = bounded, Circuit()
        self.clause = self.circuit.clause
        self.names = {TRUE: "true"}
        self.universal: set[int] = set()
        self.shared = bounded.rules is Rules.SHARED_AVOIDANCE
        self.copies = bounded.copies()
        position = bounded.question.position
        self.owns = {
            player: [
                TRUE if edge in (position.claimed if self.shared else position.edges(player)) else FALSE
                for edge in bounded.board.named
            ]
            for player in BOTH
        }
        self.fouls: list[int] = []
        played = TRUE
        for number, mover in enumerate(bounded.movers, 1):
            earlier, played = played, self.variable(f"move {number} is played")
            self.clause(-played, earlier)
            self.move(number, mover, played)
        self.attacker_has_won()

    def variable(self, name: str) -> int:
        number = self.circuit.variable()
        self.names[number] = name
        return number

    def move(self, number: int, mover: Player, played: int) -> None:
        bounded, attacking, avoiding = self.bounded, mover is self.bounded.attacker, self.bounded.rules.avoiding
        bits = [self.variable(f"bit {i} of move {number}, by {mover}") for i in range(bounded.code_length)]
        if number == 1 and bounded.board.complete and not bounded.question.position.claimed:
            # All first moves are alike.
            for bit in bits:
                self.clause(-bit)
        elif not attacking:
            self.universal.update(bits)
        foul = self.variable(f"move {number} chooses a claimed edge") if avoiding and not attacking else FALSE
        self.fouls.append(foul)
        self.clause(-foul, played)
        before, after = self.owns[mover], self.owns[mover].copy()
        for place, edge in enumerate(bounded.unclaimed):
            owner = "someone" if self.shared else mover
            old, other = before[edge], FALSE if self.shared else self.owns[mover.other][edge]
            new = after[edge] = self.variable(f"{owner} owns {bounded.edge_name(edge)} after move {number}")
            chosen = [played, *bounded.code(place, bits)]
            not_chosen = [-literal for literal in chosen]
            self.clause(-old, new)
            # A player gains only the chosen edge. Where copies win, the attacker gives the defender no more anyway.
            if attacking or avoiding:
                self.clause(-new, -other)
                for literal in chosen:
                    self.clause(-new, old, literal)
            # The defender gets the chosen edge, unless it is the attacker's; and only a claimed edge makes a foul.
            if not attacking:
                self.clause(*not_chosen, other, new)
                self.clause(-foul, *not_chosen, old, other)
            # The attacker may not pass where that could help.
            elif avoiding:
                self.clause(*not_chosen, new)
                self.clause(*not_chosen, -old)
        self.owns |= dict.fromkeys(BOTH if self.shared else [mover], after)
        if self.shared and attacking:
            self.forbid_copies(mover, played)

    def attacker_has_won(self) -> None:
        rules, attacker = self.bounded.rules, self.bounded.attacker
        builder = attacker.other if rules.avoiding else attacker
        complete = []
        for copy in self.copies:
            edges = " ".join(map(self.bounded.edge_name, copy))
            complete.append(self.variable(f"{builder} has completed {edges}"))
            for edge in copy:
                self.clause(-complete[-1], self.owns[builder][edge])
        self.clause(*complete, *self.fouls)
        if rules in (Rules.STRONG, Rules.AVOIDANCE):
            self.forbid_copies(builder.other, TRUE)

    def forbid_copies(self, player: Player, condition: int) -> None:
        for copy in self.copies:
            self.clause(-condition, *(-self.owns[player][edge] for edge in copy))
