"""Why a reply was made: the record that every opponent of `play` fills, and what the board alone says of a move."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ramseycheck.kernel.game.copies import edges_of, find_copy
from ramseycheck.kernel.game.position import Edge, edge_text, in_order
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.cores import Core, many_paged, owned_core, page_begun, roots_of
from ramseycheck.positions.progress import best_copy, edges_with, placings
from ramseycheck.positions.threats import Threat
from ramseycheck.wording import listed


class Reason(StrEnum):
    """The rule of a certificate by which a move is made."""

    LISTED = "a listed position"
    HUB = "a listed position, with a hub for pairing"
    THREAT = "a threat"
    PAIRING = "pairing"
    SPARE = "a move to spare"
    RACE = "the race"
    DISTRACTION = "distraction"
    LINE = "a line of threats"
    SPRINT = "a sprint"
    WIN = "a win at once"


@dataclass(frozen=True)
class Why:
    """Sentences about the position after a reply, and what its picture marks. The picture finds the threats itself."""

    text: str
    rule: Reason | None = None
    building: frozenset[Edge] = frozenset()  # the player's edges in the copy that the text speaks of
    core: frozenset[Edge] = frozenset()
    pairs: tuple[tuple[Edge, Edge], ...] = ()


WORDS = {
    "cop(y|ies)": "A copy is a set of edges that forms the target.",
    "best copy": "A player's best copy is the one with most of that player's edges and none of the other's.",
    "fresh|[*]": "A fresh vertex is in no claimed edge, and * stands for any such vertex.",
    "safe": "A safe edge is an unclaimed one that completes no copy.",
    "threat": "A threat is an unclaimed edge that would complete a player's copy. To block it is to take it first.",
    "free move": "A free move is one that is not needed to block a threat.",
    "page|root": "A page is a vertex of the target with just two edges, which join it to the two roots.",
    "core": "A core is the target less one page, so one more page on its roots completes a copy.",
    "distract": "To distract is to join a root of one's core to one fresh vertex after another. Each move is a "
    "threat, so the opponent must block at the other root, and never has a free move again.",
    "race": "A race is a plan that gets a core in a fixed number of moves, whatever the opponent does, and then "
    "distracts. It needs an opponent who is too far behind to make a threat in that time.",
    "pair": "To pair two edges is to answer either one with the other, so that the opponent never owns both.",
    "listed position": "A listed position is one of those in the certificate, the file that holds the strategy. It has "
    "an answer to every move, and stands also for positions that are renamed, or that are no better for the opponent.",
}
"""Each word's definition, under a pattern for how the word begins. A definition uses only the words above it."""


def definitions(text: str, earlier: Iterable[str] = ()) -> list[str]:
    """Returns the definitions that this text needs, and that no earlier text did."""
    known = _needed(" ".join(earlier))
    return [meaning for meaning in _needed(text) if meaning not in known]


def _needed(text: str) -> list[str]:
    needed: list[str] = []
    for word, meaning in reversed(WORDS.items()):
        if re.search(rf"(?<!\w)({word})", " ".join([text, *needed]), re.IGNORECASE):
            needed.insert(0, meaning)
    return needed


class Side(NamedTuple):
    """A player in a sentence."""

    name: Player
    he: str
    his: str


SIDES = {Player.FIRST: Side(Player.FIRST, "she", "her"), Player.SECOND: Side(Player.SECOND, "he", "his")}


def edges_listed(edges: Iterable[Edge]) -> str:
    return listed(in_order(map(edge_text, edges)))


class Move:
    """A move that is about to be made, and what it does."""

    def __init__(self, referee: Referee, edge: Edge) -> None:
        self.before, self.edge, self.after = referee, edge, referee.play(edge)
        self.me, self.you = SIDES[referee.to_move], SIDES[referee.to_move.other]

    def why(self, rule: Reason | None = None, plan: str = "") -> Why:
        """Says what the move does, as the referee sees it. `plan` adds what only the strategy knows."""
        after, me = self.after, self.me
        if after.copy:
            ending = f"a copy, so {me.name} loses" if after.rules.avoiding else f"{me.name}'s copy"
            return Why(f"This completes {ending}.", rule)
        if after.over:
            return Why("This fills the board.", rule)
        if after.rules.avoiding:
            return Why(f"This edge is safe for {me.name}. {plan}".strip(), rule)
        text = " ".join(filter(None, [*self._blocking(), *self._attacking(), plan]))
        if self.core:
            return Why(text, rule, core=self.core.edges)
        return Why(text, rule, frozenset(self.threat.copy) if self.threat else self._building[0])

    @cached_property
    def threat(self) -> Threat | None:
        return _threat(self.after, self.me.name)

    @cached_property
    def second_threat(self) -> Threat | None:
        """A threat that is left once the first is blocked."""
        return self.threat and _threat(self.after.play(self.threat.missing), self.me.name)

    @cached_property
    def core(self) -> Core | None:
        """The core to which the move adds half a page, or else, if it makes no threat, any core that the mover owns."""
        if self.threat:
            return page_begun(self.after.target, self.threat, self.edge)
        return owned_core(self.after, self.me.name) if self.after.rules.builders(self.me.name) else None

    def shown(self, edge: Edge) -> str:
        """Writes an edge, with a star for each fresh vertex of an infinite board."""
        after = self.after
        fresh = () if after.board.fixed else edge - after.position.touched
        return "-".join([*in_order(edge.difference(fresh)), *"*" * len(fresh)])

    def _blocking(self) -> Iterator[str]:
        me, you, before = self.me, self.you, self.before
        if before.rules.builders(you.name) and find_copy(
            before.target, before.position.after(you.name, self.edge), [you.name]
        ):
            yield f"{me.name} blocks {you.name}'s threat."
        if left := _threat(self.after, you.name):
            yield f"{you.name} can still complete a copy, with {self.shown(left.missing)}."

    def _attacking(self) -> Iterator[str]:
        me, you, after, size = self.me, self.you, self.after, self.after.target.size
        if not after.rules.builders(me.name):
            denied = self.before.position.after(you.name, self.edge)
            edges = edges_with(after.target, denied, you.name, self.edge, after.board)
            yield f"With this edge {you.name} would have had {len(edges)} of the {size} edges of a copy."
        elif self.threat:
            yield from self._threatening(self.threat)
        elif self.core:
            yield f"{me.name} owns a core on {edges_listed(self.core.roots)}."
        elif not (edges := self._building[0]):
            yield f"{me.name} can complete no copy with this edge."
        else:
            roots = f" on the roots {edges_listed(self._building[1])}" if self._building[1] else ""
            verb = "now has" if self.edge in edges else "still has"
            yield f"{me.name} {verb} {len(edges)} of the {size} edges of a copy{roots}."

    def _threatening(self, threat: Threat) -> Iterator[str]:
        me, you, missing = self.me, self.you, self.shown(threat.missing)
        owning = f"owns a core on {edges_listed(self.core.roots)}, and so " if self.core else ""
        if self.second_threat:
            both = listed(list(dict.fromkeys([missing, self.shown(self.second_threat.missing)])))
            yield f"{me.name} {owning}threatens {both}, and {you.name} cannot block every threat."
        elif _threat(self.after, you.name):
            yield f"{me.name} {owning}threatens {missing}."
        else:
            yield f"{me.name} {owning}threatens {missing}, which {you.name} must block."
            if after_block := _threat(self.after.play(threat.missing), you.name):
                yield f"That block will threaten {self.shown(after_block.missing)}."
            elif self.after.rules.builders(you.name):
                yield f"That block threatens nothing{self._cause}."

    @property
    def _cause(self) -> str:
        """Why a harmless block at a fresh page is harmless, as in the proof of Lemma 7 in draw-rules.md."""
        me, you, shape = self.me, self.you, many_paged(self.after.target)
        if not self.core or not shape or shape.pendants or self.after.board.graph:
            return ""
        own, other = self.core.roots
        if self.edge - own <= self.before.position.touched:
            return ""
        lack = f"{me.he} has the other half" if owned_core(self.after, you.name, other) else f"{you.he} owns none"
        return f": it is at best half a page for a core with the root {edge_text(other)}, and {lack}"

    @cached_property
    def _building(self) -> tuple[frozenset[Edge], tuple[Edge, ...]]:
        """The mover's edges in the copy under way, and its roots once those edges show them."""
        target, position, board, player = self.after.target, self.after.position, self.after.board, self.me.name
        if not self.after.rules.builders(player):
            return frozenset(), ()
        if not many_paged(target):
            return edges_with(target, position, player, self.edge, board), ()
        owned, copy = best_copy(target, position, player, board)
        # Of the best copies, one with the move says most.
        for fixed in placings(target, self.edge):
            copy = find_copy(target, position, [player], owned, fixed, board) or copy
        if copy is None:
            return frozenset(), ()
        edges, roots = position.edges(player).intersection(edges_of(target, copy)), roots_of(target, copy)
        return edges, roots if owned > 2 and all(root <= position.touched for root in roots) else ()


def _threat(referee: Referee, player: Player) -> Threat | None:
    target, owned = referee.target, referee.position.edges(player)
    if referee.over or not referee.rules.builders(player):
        return None
    if not (copy := find_copy(target, referee.position, [player], target.size - 1, board=referee.board)):
        return None
    (missing,) = set(edges_of(target, copy)) - owned
    return Threat(missing, tuple(owned.intersection(edges_of(target, copy))))
