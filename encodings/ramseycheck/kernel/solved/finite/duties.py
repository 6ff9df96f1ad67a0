"""What a strategy on a finite board owes: which of the opponent's moves need a reply, and which replies are legal.

`own` is the strategy's player, and `other` the opponent. A set of edges, or of copies, is the bits of an integer.
These rules are part of the certificate format, so a change to one takes a new format.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, reduce
from itertools import chain, pairwise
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


class Scope(NamedTuple):
    """What may still matter in shared avoidance: copies, and edges, each as its bit and the copies through it."""

    live: int
    safe: Sequence[tuple[int, int]]
    claimed: Sequence[tuple[int, int]]


class Ownership(NamedTuple):
    """Each player's edges, and for each j the copies that the other has not blocked and that lack j edges."""

    own: int
    other: int
    own_copies: Sequence[int]
    other_copies: Sequence[int]
    scope: Scope | None = None


Essence = tuple[int, int, int]
"""Two sets of edges and a bit. Positions whose essences agree up to a symmetry of the board end alike."""


class Copies:
    """The edges of a board on the vertices 0, 1, ..., and the copies of the target `through` each."""

    def __init__(self, target: Hypergraph, board: Numbering) -> None:
        self.board, self.size, self.copy_size = board, board.size, len(target.edges)
        self.edges, self.number, self._uniformity = board.edges, board.number, target.uniformity
        self.names = ["-".join(map(str, edge)) for edge in self.edges]
        found = board.copies(target)
        through = [bytearray(len(found) // 8 + 1) for _ in self.edges]
        for i, copy in enumerate(found):
            for edge in copy:
                through[edge][i // 8] |= 1 << i % 8
        self.through = [int.from_bytes(bits, "little") for bits in through]
        self.all = (1 << len(found)) - 1
        self.apart = [self.all ^ each for each in self.through]
        self.spans, self._bit = list(self.number), {span: 1 << edge for span, edge in self.number.items()}

    def ends(self, edges: int) -> bytes:
        """Returns the vertices of one edge after another."""
        found = list[int]()
        while edges:
            edge = edges.bit_length() - 1
            edges ^= 1 << edge
            found += self.edges[edge]
        return bytes(found)

    def carried(self, ends: bytes, places: Sequence[int]) -> int:
        """Returns the edges that those become when vertex v goes to `places[v]`, which is a bit."""
        bit, vertices = self._bit, iter(ends)
        if self._uniformity == 2:  # the same, and faster
            return sum([bit[places[vertex] | places[next(vertices)]] for vertex in vertices])
        edges = zip(*[vertices] * self._uniformity, strict=True)
        return sum([bit[sum([places[vertex] for vertex in edge])] for edge in edges])


class Duties:
    """What a strategy owes under any rules. Every method may assume that nobody has completed a copy yet."""

    def __init__(self, copies: Copies, rules: Rules, goal: Aim, claimed: int, to_move: Player) -> None:
        """At the start, `claimed` edges are taken and `to_move` is to move."""
        self.copies, self.rules, self.goal, self.through = copies, rules, goal, copies.through
        self._claimed, self._attacker_starts = claimed, to_move is goal.attacker
        self.one_colour = rules is Rules.SHARED_AVOIDANCE

    def state(self, own: list[int], other: list[int]) -> Ownership:
        if len({*own, *other}) < len(own) + len(other):
            raise Rejected("an edge is already claimed")
        if self.one_colour:
            own_copies = other_copies = self._copies(self.goal.player, own + other, [])
        else:
            own_copies = self._copies(self.goal.player, own, other)
            other_copies = self._copies(self.goal.player.other, other, own)
        return Ownership(sum([1 << edge for edge in own]), sum([1 << edge for edge in other]), own_copies, other_copies)

    def _copies(self, player: Player, built: list[int], blocked: list[int]) -> Sequence[int]:
        unblocked = self.copies.all if self.rules.builders(player) else 0
        for edge in blocked:
            unblocked &= self.copies.apart[edge]
        return reduce(self._building, built, [0] * self.copies.copy_size + [unblocked])

    def _building(self, copies: Sequence[int], edge: int) -> list[int]:
        through, apart = self.through[edge], self.copies.apart[edge]
        return [same & apart | more & through for same, more in pairwise([*copies, 0])]

    def after(self, state: Ownership, edge: int, own_move: bool) -> Ownership:
        own, other, own_copies, other_copies, scope = state
        if (own | other) >> edge & 1:
            raise Rejected(f"{self.copies.names[edge]} is already claimed")
        built, blocked = (own_copies, other_copies) if own_move else (other_copies, own_copies)
        built = self._building(built, edge)
        blocked = built if self.one_colour else [each & self.copies.apart[edge] for each in blocked]
        if own_move:
            return Ownership(own | 1 << edge, other, built, blocked, scope)
        return Ownership(own, other | 1 << edge, blocked, built, scope)

    def reply(self, state: Ownership, edge: int) -> Ownership:
        if self.goal.wins and not self.moves_left(state, own_turn=True):
            raise Rejected(f"{self.goal.player} has no move left to win with")
        state = self.after(state, edge, own_move=True)
        if self.rules.avoiding and state.own_copies[0]:
            raise Rejected(f"the reply {self.copies.names[edge]} completes a copy")
        return state

    def challenges(self, state: Ownership, twins: Iterable[int] = ()) -> list[int]:
        """Returns the opponent's moves that need a reply. Raises `Rejected` if no replies would do.

        Each of `twins` is two vertices whose swap keeps the essence. A move that it takes to an earlier one ends alike.
        """
        spans = self.copies.spans
        moves = self.opponent_moves(state)
        later = {spans[edge] ^ both for both in twins for edge in moves if spans[edge] & both == both & -both}
        return self.insecure(state, [edge for edge in moves if spans[edge] not in later])

    def insecure(self, state: Ownership, moves: list[int]) -> list[int]:
        return [edge for edge in moves if not self.secure(self.after(state, edge, own_move=False))]

    def opponent_moves(self, state: Ownership) -> list[int]:
        raise NotImplementedError

    def secure(self, state: Ownership) -> bool:
        """Returns whether the player, who is to move, meets the goal with no more instructions."""
        raise NotImplementedError

    def essence(self, state: Ownership) -> Essence:
        if self.one_colour:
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

    def insecure(self, state: Ownership, moves: list[int]) -> list[int]:
        # Only a move that blocks all his threats can keep him from completing a copy, and he has a move left for it.
        threats = state.own_copies[1]
        moves = [edge for edge in moves if not threats & self.copies.apart[edge]]
        return moves if self.goal.wins else super().insecure(state, moves)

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
    Every copy on the edges of live copies is live, so those edges and the parity of the spare ones are the essence.
    """

    def state(self, own: list[int], other: list[int]) -> Ownership:
        """Also notes what matters now. An unsafe edge stays unsafe, so nothing else matters after more moves."""
        state = super().state(own, other)
        live, safe, in_live = self._sort(state)
        sides = ([each for each in self._whole.safe if each[0] & edges] for edges in (safe, in_live & ~safe))
        return state._replace(scope=Scope(live, *sides))

    def opponent_moves(self, state: Ownership) -> list[int]:
        _, safe, in_live = self._sort(state)
        spare = safe & ~in_live
        moves = safe & in_live | (spare & -spare if spare.bit_count() % 2 else 0)
        return [bit.bit_length() - 1 for bit, _ in (state.scope or self._whole).safe if bit & moves]

    def insecure(self, state: Ownership, moves: list[int]) -> list[int]:
        return moves

    def essence(self, state: Ownership) -> Essence:
        _, safe, in_live = self._sort(state)
        return in_live & ~safe, in_live & safe, (safe & ~in_live).bit_count() % 2

    @cached_property
    def _whole(self) -> Scope:
        return Scope(self.copies.all, [(1 << edge, through) for edge, through in enumerate(self.through)], ())

    def _sort(self, state: Ownership) -> tuple[int, int, int]:
        """Returns the live copies, the safe edges, and the edges of live copies."""
        live, edges, claimed = state.scope or self._whole
        owned, one_short, safe = state.own | state.other, state.other_copies[1], 0
        for bit, through in edges:
            if bit & owned:
                continue
            if through & one_short:
                live &= ~through
            else:
                safe |= bit
        return live, safe, sum([bit for bit, through in chain(edges, claimed) if through & live])


def duties_for(copies: Copies, rules: Rules, goal: Aim, claimed: int, to_move: Player) -> Duties:
    impartial = rules is Rules.SHARED_AVOIDANCE and goal.wins and goal.within is None and copies.all
    return (Impartial if impartial else Avoiding if rules.avoiding else Building)(copies, rules, goal, claimed, to_move)


def _potential_below(copies: Sequence[int], moves: int, halves: int) -> bool:
    """Returns whether the sum of 2^-j, over the copies that lack j <= `moves` edges, is below so many halves."""
    return 2 * sum(each.bit_count() << moves - j for j, each in enumerate(copies[: moves + 1])) < halves << moves
