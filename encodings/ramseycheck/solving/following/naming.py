"""Between a certificate's numbers and the vertices of a real board."""

from __future__ import annotations

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace

from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.solved.infinite.board import InfiniteBoards, vertices_of


@dataclass(frozen=True)
class Naming:
    """The real vertex of each number. A number gets it only when a move uses it, so that it is fresh then."""

    board: Board
    boards: InfiniteBoards
    names: Mapping[int, str]
    only: int | None = None  # the real board of every number, in a race

    def real(self, mask: int, touched: Collection[str]) -> tuple[Edge, Naming]:
        """Returns the real edge. A number without a vertex gets one outside `touched`."""
        names, parts = dict(self.names), self._parts()
        for vertex in vertices_of(mask):
            if vertex not in names:
                part = parts[self.boards.board_of(vertex)] if self.only is None else self.only
                names[vertex] = next(self.board.others({*touched, *names.values()})[part])
        return frozenset(map(names.__getitem__, vertices_of(mask))), replace(self, names=names)

    def numbered(self, edge: Edge, listed: int) -> tuple[int, Naming]:
        """Returns the edge as a mask. A vertex without a number gets the lowest of its board outside `listed`."""
        numbers, parts = {name: vertex for vertex, name in self.names.items()}, self._parts()
        for name in in_order(edge.difference(numbers)):
            numbers[name] = self.boards.unlisted(listed, 1)[parts.index(self.board.part_of(name))]
            listed |= numbers[name]
        return sum(map(numbers.__getitem__, edge)), replace(self, names={v: name for name, v in numbers.items()})

    def cited(self, image: Mapping[int, int]) -> Naming:
        """Returns the naming for an entry whose vertex v lies at `image[v]`."""
        return replace(self, names={v: self.names[place] for v, place in image.items() if place in self.names})

    def _parts(self) -> list[int]:
        """The real board of each of the certificate's. Those with no vertex yet are alike."""
        known = {self.boards.board_of(vertex): self.board.part_of(name) for vertex, name in self.names.items()}
        left = (part for part in range(self.boards.number) if part not in known.values())
        return [known[board] if board in known else next(left) for board in range(self.boards.number)]
