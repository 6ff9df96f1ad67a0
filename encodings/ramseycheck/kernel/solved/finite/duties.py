"""What a strategy on a finite board owes: which of the opponent's moves need a reply, and which replies are legal.

`own` is the strategy's player, and `other` the opponent. A set of edges, or of copies, is the bits of an integer.
These rules are part of the certificate format, so a change to one takes a new format.
"""

from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import NamedTuple

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.solved.finite.numbering import Numbering


class Aim(NamedTuple):
    """What a strategy is for: to win, or else to keep the opponent from winning. `within` limits the winner's moves."""

    player: Player
    wins: bool
    within: int | None = None

    @property
    def attacker(self) -> Player:
        return self.player if self.wins else self.player.other

    def __str__(self) -> str:
        text = f"{self.player} wins" if self.wins else f"{self.player} stops {self.attacker}"
        return text if self.within is None else f"{text} within {self.within}"


class Ownership(NamedTuple):
    """Each player's edges, and for each j the copies that the other has not blocked and that lack j edges."""

    own: int
    other: int
    own_copies: Sequence[int]
    other_copies: Sequence[int]


Essence = tuple[int, int, int]
"""Two sets of edges and a bit. Positions whose essences agree up to a symmetry of the board end alike."""


class Copies:
    """The edges of a board on the vertices 0, 1, ..., and the copies of the target `through` each."""

    def __init__(self, target: Hypergraph, board: Numbering) -> None:
        self.board, self.size, self.copy_size = board, board.size, len(target.edges)
        self.edges, self.number = board.edges, board.number
        self.names = ["-".join(map(str, edge)) for edge in self.edges]
        found = board.copies(target)
        through = [bytearray(len(found) // 8 + 1) for _ in self.edges]
        for i, copy in enumerate(found):
            for edge in copy:
                through[edge][i // 8] |= 1 << i % 8
        self.through = [int.from_bytes(bits, "little") for bits in through]
        self.all = (1 << len(found)) - 1

    def relabelled(self, edges: int, permutation: Sequence[int]) -> int:
        bit = [1 << vertex for vertex in permutation].__getitem__
        image = 0
        while edges:
            edge = edges.bit_length() - 1
            edges ^= 1 << edge
            image |= 1 << self.number[sum(map(bit, self.edges[edge]))]
        return image


class Duties:
    """What a strategy owes under any rules. Every method may assume that nobody has completed a copy yet."""

    def __init__(self, copies: Copies, rules: Rules, goal: Aim, claimed: int, to_move: Player) -> None:
        """At the start, `claimed` edges are taken and `to_move` is to move."""
        self.copies, self.rules, self.goal, self.through = copies, rules, goal, copies.through
        self._claimed, self._attacker_starts = claimed, to_move is goal.attacker

    def state(self, own: Iterable[int], other: Iterable[int]) -> Ownership:
        builds = [bool(self.rules.builders(player)) for player in (self.goal.player, self.goal.player.other)]
        state = Ownership(0, 0, *([0] * self.copies.copy_size + [self.copies.all * each] for each in builds))
        for own_move, edges in ((True, own), (False, other)):
            for edge in edges:
                state = self.after(state, edge, own_move)
        return state

    def after(self, state: Ownership, edge: int, own_move: bool) -> Ownership:
        if (state.own | state.other) >> edge & 1:
            raise Rejected(f"{self.copies.names[edge]} is already claimed")
        own, other = (state.own_copies, state.other_copies) if own_move else (state.other_copies, state.own_copies)
        through = self.through[edge]
        apart = self.copies.all ^ through
        own = [same & apart | more & through for same, more in zip(own, [*own[1:], 0], strict=True)]
        other = own if self.rules is Rules.SHARED_AVOIDANCE else [each & apart for each in other]
        if own_move:
            return Ownership(state.own | 1 << edge, state.other, own, other)
        return Ownership(state.own, state.other | 1 << edge, other, own)

    def reply(self, state: Ownership, edge: int) -> Ownership:
        if self.goal.wins and not self.moves_left(state, own_turn=True):
            raise Rejected(f"{self.goal.player} has no move left to win with")
        state = self.after(state, edge, own_move=True)
        if self.rules.avoiding and state.own_copies[0]:
            raise Rejected(f"the reply {self.copies.names[edge]} completes a copy")
        return state

    def challenges(self, state: Ownership) -> list[int]:
        """Returns the opponent's moves that need a reply. Raises `Rejected` if no replies would do."""
        moves = self.opponent_moves(state)
        return [edge for edge in moves if not self.secure(self.after(state, edge, own_move=False))]

    def opponent_moves(self, state: Ownership) -> list[int]:
        raise NotImplementedError

    def secure(self, state: Ownership) -> bool:
        """Returns whether the player, who is to move, meets the goal with no more instructions."""
        raise NotImplementedError

    def essence(self, state: Ownership) -> Essence:
        if self.rules is Rules.SHARED_AVOIDANCE:
            return state.own | state.other, 0, 0
        return state.own, state.other, 0

    def moves_left(self, state: Ownership, own_turn: bool) -> int:
        """Returns how many more moves the attacker has, before the limit or a full board."""
        claimed = (state.own | state.other).bit_count()
        room = (len(self.through) - claimed + (own_turn == self.goal.wins)) // 2
        if self.goal.within is None:
            return room
        return max(0, min(room, self.goal.within - (claimed - self._claimed + self._attacker_starts) // 2))

    def unclaimed(self, state: Ownership) -> list[int]:
        claimed = state.own | state.other
        return [edge for edge in range(len(self.through)) if not claimed >> edge & 1]


class Building(Duties):
    """The strong and Maker-Breaker games."""

    def opponent_moves(self, state: Ownership) -> list[int]:
        moves, wins = self.moves_left(state, own_turn=False), self.goal.wins
        # Erdos and Selfridge: if the opponent's potential is below a half, the player can block every copy.
        if not wins and _potential_below(state.other_copies, moves, halves=1):
            return []
        # Only a copy that can be finished by the attacker's last move matters.
        own_live = reduce(or_, state.own_copies[: moves + wins], 0)
        if wins and not own_live:
            raise Rejected(f"{self.goal.player} can no longer complete a copy in time")
        if state.other_copies[1]:
            raise Rejected(f"{self.goal.player.other} can complete a copy")
        # If the opponent takes an edge in no live copy, the player goes on as if it were one of these.
        live = own_live | reduce(or_, state.other_copies[: moves + 1])
        return [edge for edge in self.unclaimed(state) if self.through[edge] & live]

    def secure(self, state: Ownership) -> bool:
        moves = self.moves_left(state, own_turn=True)
        if self.goal.wins:
            return bool(moves and state.own_copies[1])
        return bool(state.own_copies[1]) or _potential_below(state.other_copies, moves, halves=2)


class Avoiding(Duties):
    """Avoidance, in two colours or one. A move that completes a copy loses, and needs no reply."""

    def opponent_moves(self, state: Ownership) -> list[int]:
        unclaimed = self.unclaimed(state)
        if self.goal.wins and not unclaimed:
            raise Rejected("the board is full, which is a draw")
        if not self.goal.wins and not (self.moves_left(state, own_turn=False) and any(state.own_copies)):
            return []
        return [edge for edge in unclaimed if not self.through[edge] & state.other_copies[1]]

    def secure(self, state: Ownership) -> bool:
        full = (state.own | state.other).bit_count() == len(self.through)
        return not self.goal.wins and (full or not any(state.own_copies))


class Impartial(Avoiding):
    """A win at shared avoidance in any number of moves, on a board that holds a copy and so never fills.

    A copy with an unsafe edge makes no other edge unsafe, and the rest are live. A safe edge in no live copy
    stays safe and changes nothing: it is spare. Two spare edges cancel, as the player answers one with the other.
    """

    def opponent_moves(self, state: Ownership) -> list[int]:
        _, contested, spare = self._sort(state)
        return contested + spare[: len(spare) % 2]

    def essence(self, state: Ownership) -> Essence:
        live, contested, spare = self._sort(state)
        in_live = sum(1 << edge for edge, through in enumerate(self.through) if through & live)
        return (state.own | state.other) & in_live, sum(1 << edge for edge in contested), len(spare) % 2

    def _sort(self, state: Ownership) -> tuple[int, list[int], list[int]]:
        """Returns the live copies, the safe edges in them, and the spare edges."""
        live, safe, through, one_short = self.copies.all, [], self.through, state.other_copies[1]
        for edge in self.unclaimed(state):
            if through[edge] & one_short:
                live &= ~through[edge]
            else:
                safe.append(edge)
        return live, [e for e in safe if through[e] & live], [e for e in safe if not through[e] & live]


def duties_for(copies: Copies, rules: Rules, goal: Aim, claimed: int, to_move: Player) -> Duties:
    impartial = rules is Rules.SHARED_AVOIDANCE and goal.wins and goal.within is None and copies.all
    return (Impartial if impartial else Avoiding if rules.avoiding else Building)(copies, rules, goal, claimed, to_move)


def _potential_below(copies: Sequence[int], moves: int, halves: int) -> bool:
    """Returns whether the sum of 2^-j, over the copies that lack j <= `moves` edges, is below so many halves."""
    return 2 * sum(each.bit_count() << moves - j for j, each in enumerate(copies[: moves + 1])) < halves << moves
