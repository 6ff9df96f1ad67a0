"""A finite board with its edges numbered, and the copies of the target on it."""

from collections.abc import Iterable
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import combinations, islice
from math import comb, perm, prod

import numpy as np
from numpy.typing import NDArray

from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import find_copy, placing_order
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.finite.numbering import Numbering, most_copies

MAX_SYMMETRIES = 256
_SYMMETRY_STEPS = 20_000


class NumberedBoard(Numbering):
    """A finite board on which the vertices of each class have consecutive numbers. One past the limits is refused."""

    def __init__(self, game: Game, position: Position) -> None:
        board, self.game = game.board, game
        if not board.fixed:
            raise InputError(f"this needs one finite board, not {board}")
        Referee.start(game, position)
        self.names = [name for twins in board.classes(board.vertices(position.touched)) for name in twins]
        try:
            super().__init__(board, self.names, game.target.uniformity)
            self.copy_count = self._least_copy_count()
            if not self.complete:
                self.copy_count = len(self.copy_rows)
        except Rejected as error:
            raise InputError(str(error)) from None
        self.named = [frozenset(self.names[vertex] for vertex in edge) for edge in self.edges]
        self._by_name = {edge: i for i, edge in enumerate(self.named)}

    def numbers(self, edges: Iterable[Edge]) -> list[int]:
        return sorted(self._by_name[edge] for edge in edges)

    @cached_property
    def binomials(self) -> NDArray[np.int32]:
        """The table of C(v, i). On a complete board, the edge v1 < v2 < ... has the number C(v1, 1) + C(v2, 2) + ..."""
        return np.array([[comb(v, i) for i in range(len(self.edges[0]) + 1)] for v in range(self.size)], np.int32)

    @cached_property
    def copy_rows(self) -> NDArray[np.uint16]:
        """A row of edge numbers for each copy."""
        target = self.game.target
        if not (self.complete and self.copy_count):
            return np.array(self.copies(target), np.uint16).reshape(-1, len(target.edges))
        order, uniformity = len(target.vertices), target.uniformity
        # The first edges are those on the first vertices. Carry the copies there to every set of as many.
        first_edges = np.array(self.edges[: comb(order, uniformity)])
        places = np.array(list(combinations(range(self.size), order)), np.uint8)
        carried = self.binomials[places[:, first_edges], np.arange(1, uniformity + 1)].sum(axis=2).astype(np.uint16)
        on_first = Numbering(Board(order), self.names[:order], uniformity).copies(target)
        return np.reshape(carried[:, np.array(on_first, np.intp)], (self.copy_count, len(target.edges)))

    @cached_property
    def symmetries(self) -> list[list[int]]:
        """Symmetries that move whole classes and keep the order within each. Any of them may be left out."""
        found = [list(range(self.size))]
        if self.complete:
            return found
        shape = list(map(frozenset, self.edges))
        first = {vertex: twins[0] for twins in self.classes for vertex in twins}
        with suppress(Rejected):
            order = placing_order(shape, frozenset().union(*shape))
            for image in islice(self.embeddings(shape, order, [], _SYMMETRY_STEPS), MAX_SYMMETRIES):
                moved = [first[image.get(vertex, vertex)] + vertex - first[vertex] for vertex in range(self.size)]
                if moved not in found and sorted(moved) == found[0] and self.is_symmetry(moved):
                    found.append(moved)
        return found[:MAX_SYMMETRIES]

    def _least_copy_count(self) -> int:
        """Return a lower bound on the copies, exact on a complete board. Refuse too many before any is listed."""
        target = self.game.target
        maps = (
            prod(perm(len(twins), len(set(seed.values()).intersection(twins))) for twins in self.classes)
            for seed in islice(self.seeds(target), 100)
        )
        count = max(maps, default=0)
        count = count and count // _automorphisms(target)
        if count > (most := most_copies(target)):
            number = f"{count:,}" if self.complete else f"{count:,} or more"
            raise InputError(f"a board may hold at most {most:,} copies of this target, and this holds {number}")
        return count


@lru_cache(maxsize=16)
def _automorphisms(target: Hypergraph) -> int:
    """Count the target's symmetries, from the places to which each vertex can go while the earlier ones stay."""
    itself, names, total = Position.of(target.edges), target.vertices, 1
    for i in range(len(names)):
        earlier = dict(enumerate(names[:i]))
        total *= 1 + sum(
            find_copy(target, itself, [Player.FIRST], fixed=earlier | {i: name}) is not None for name in names[i + 1 :]
        )
    return total
