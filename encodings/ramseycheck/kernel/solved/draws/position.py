"""Positions with a pairing, and the rules on them: moves, covering, and distraction.

She attacks and he defends. docs/reference/draw-rules.md defines each word here, and proves each rule.
"""

from __future__ import annotations

from collections.abc import Mapping
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.solved.infinite.board import Edges, InfiniteBoards, mask_text, renamed, span, vertices_of
from ramseycheck.kernel.solved.infinite.gaps import Gaps


class DrawPosition(NamedTuple):
    """A position. With a hub (X, Y), each vertex v of its board outside `unpaired` has *pair edges* X+v and Y+v."""

    first: Edges  # hers
    second: Edges  # his
    hub: tuple[int, ...]
    unpaired: int
    listed: int

    @classmethod
    def of(cls, first: Edges, second: Edges, hub: tuple[int, ...] = (), unpaired: int = 0) -> DrawPosition:
        return cls(first, second, hub, unpaired, span(first | second) | unpaired)

    def mate(self, edge: int) -> int:
        """Returns the other edge of its pair, or 0 if it is no pair edge."""
        for stem in self.hub:
            if edge & stem == stem and not (vertex := edge ^ stem) & self.unpaired:
                return sum(self.hub) - stem | vertex
        return 0

    def is_free(self, edge: int) -> bool:
        return edge not in self.first and edge not in self.second and not self.mate(edge)


class DrawRules:
    """The rules on positions. Each `check_` method, and each move, raises `Rejected` unless its rule holds."""

    def __init__(self, target: Hypergraph, boards: InfiniteBoards) -> None:
        self.target, self.boards = target, boards
        whole, self._one_short, self._two_short = (Gaps(target, boards, number) for number in range(3))
        self._holds_copy = lru_cache(maxsize=1 << 14)(lambda edges: bool(whole.of(edges)))
        self._edges = lru_cache(maxsize=8)(lambda listed: list(boards.edges_around(0, listed)))

    def check_form(self, position: DrawPosition) -> None:
        if position.first & position.second:
            raise Rejected("both players own an edge")
        if (hub := position.hub) and not (_two_stems(hub, position.unpaired) and self.boards.together(span(hub))):
            raise Rejected("a hub must be two different stems on one board, and unpaired")
        for edge in position.first | position.second:
            if not self.boards.together(edge) or position.mate(edge):
                raise Rejected(f"{mask_text(edge)} is a pair edge, or on no board")

    def check_calm(self, position: DrawPosition) -> None:
        """Checks that her next move cannot complete a copy."""
        if self._open_copies(position, self._one_short):
            raise Rejected("the attacker has a threat or a copy")

    def _open_copies(self, position: DrawPosition, short: Gaps) -> list[tuple[int, ...]]:
        """Returns the gaps of the open copies. An unlisted vertex has at most one kept edge, so a few stand for all."""
        first, second, hub, unpaired, listed = position
        mates = {}
        if hub:
            window = listed | sum(self.boards.unlisted(listed, short.leaves))
            for vertex in vertices_of(self.boards.beside(hub[0], window & ~unpaired)):
                mates[hub[0] | vertex], mates[hub[1] | vertex] = hub[1] | vertex, hub[0] | vertex
        return list(filter(second.isdisjoint, short.of(first.union(mates), mates)))

    def her_moves(self, position: DrawPosition) -> list[int]:
        claimed = position.first | position.second
        moves = [edge for edge in self._edges(position.listed) if edge not in claimed]
        return list(filter(position.is_free, moves)) if position.hub else moves

    def her_move(self, position: DrawPosition, edge: int) -> DrawPosition:
        self._check_free(position, edge)
        first, second, hub, unpaired, listed = position
        return DrawPosition(first | {edge}, second, hub, unpaired, listed | edge)

    def his_move(self, position: DrawPosition, edge: int) -> DrawPosition:
        """Plays his move. He picks unlisted vertices that are really fresh, so they need no pairing."""
        first, second, hub, unpaired, listed = position
        if hub:
            position = position._replace(unpaired=(unpaired := unpaired | edge & ~listed))
        self._check_free(position, edge)
        return DrawPosition(first, second | {edge}, hub, unpaired, listed | edge)

    def check_wins(self, position: DrawPosition, edge: int) -> None:
        if not self._holds_copy(self.his_move(position, edge).second):
            raise Rejected(f"{mask_text(edge)} completes no copy for the defender")

    def force(self, position: DrawPosition, threat: int, block: int) -> DrawPosition:
        position = self.his_move(position, threat)
        self.check_calm(position)
        self.check_wins(position, block)
        return self.her_move(position, block)

    def check_covers(self, cover: DrawPosition, image: Mapping[int, int], position: DrawPosition) -> None:
        """Checks that, once placed, `cover` gives her no less and him no more, and keeps every pair."""
        if not self.boards.keeps_boards(image):
            raise Rejected("the placement mixes the boards")
        if not position.first <= renamed(cover.first, image):
            raise Rejected("the position cited leaves out an edge of the attacker's")
        if not renamed(cover.second, image) <= position.second:
            raise Rejected("the position cited has an edge that the defender does not own")
        if position.hub:
            (unpaired,) = renamed([cover.unpaired], image)
            if span(cover.hub) & ~cover.unpaired or renamed(cover.hub, image) != set(position.hub):
                raise Rejected("the position cited has another hub")
            if unpaired & ~position.unpaired:
                raise Rejected("the position cited unpairs a vertex")

    def check_distraction(self, position: DrawPosition, roots: tuple[int, ...]) -> None:
        """Checks that she gains no threat if he takes A+a for one fresh vertex a after another, and she B+a."""
        self.check_calm(self._distracted(position, roots))

    def spoilers(self, position: DrawPosition, roots: tuple[int, ...], moves: list[int]) -> list[int]:
        """Returns those of her `moves` that may spoil the distraction. After each of the others, it holds.

        If it holds now, a move that spoils it is one of two edges that a copy lacks, and misses his fresh vertices.
        """
        try:
            self.check_distraction(position, roots)
        except Rejected:
            return moves
        later = self._distracted(position, roots)
        gaps = set(chain(*self._open_copies(later, self._two_short)))
        parts = {gap & position.listed for gap in gaps if not gap & later.listed & ~position.listed}
        return [move for move in moves if any(move & part == part for part in parts)]

    def _distracted(self, position: DrawPosition, roots: tuple[int, ...]) -> DrawPosition:
        """Returns the position after enough rounds: she has one edge at each fresh vertex, so it can only be a leaf."""
        first, second, hub, unpaired, listed = position
        self.check_core(second, roots, listed)
        if not self.boards.together(span(roots)):
            raise Rejected("the roots are not on one board")
        fresh = self.boards.unlisted(listed, self._one_short.leaves)[self.boards.board_of(roots[0])]
        his, hers = ([root | vertex for vertex in vertices_of(fresh)] for root in roots)
        return DrawPosition(first.union(hers), second.union(his), hub, unpaired | fresh if hub else 0, listed | fresh)

    def check_core(self, edges: Edges, roots: tuple[int, ...], listed: int) -> None:
        """Checks that a new page on the roots completes a copy."""
        page = 1 << listed.bit_length()
        if not _two_stems(roots, listed) or not self._holds_copy(edges.union(root | page for root in roots)):
            raise Rejected(f"the defender has no core with the roots {' and '.join(map(mask_text, roots))}")

    def _check_free(self, position: DrawPosition, edge: int) -> None:
        if not position.is_free(edge) or not self.boards.together(edge):
            raise Rejected(f"{mask_text(edge)} is no free edge")


def _two_stems(stems: tuple[int, ...], among: int) -> bool:
    return len(stems) == len(set(stems)) == 2 and not span(stems) & ~among
