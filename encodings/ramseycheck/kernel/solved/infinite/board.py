"""Positions on infinite boards, as the certificates of wins and draws have them.

Vertices are numbers, and a set of vertices is a mask. A *stem* is an edge less one vertex.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from itertools import combinations, count, islice
from math import comb
from operator import or_

from ramseycheck.kernel.errors import Rejected

MAX_MOVES = 10**6

Edges = frozenset[int]


@lru_cache(maxsize=1 << 16)
def vertices_of(mask: int) -> tuple[int, ...]:
    return tuple(1 << i for i in range(mask.bit_length()) if mask >> i & 1)


def span(masks: Iterable[int]) -> int:
    return reduce(or_, masks, 0)


def renamed(masks: Iterable[int], image: Mapping[int, int]) -> Edges:
    rename = image.__getitem__
    return frozenset([sum(map(rename, vertices_of(mask))) for mask in masks])


@lru_cache(maxsize=1 << 10)
def indexed(edges: Edges) -> tuple[dict[int, int], dict[int, int], dict[int, int]]:
    """Returns the vertices that complete each stem, each vertex's degree, and the vertices of at least each degree."""
    link: dict[int, int] = {}
    degree: dict[int, int] = {}
    of_degree: dict[int, int] = {}
    for edge in edges:
        for vertex in vertices_of(edge):
            link[edge ^ vertex] = link.get(edge ^ vertex, 0) | vertex
            degree[vertex] = reached = degree.get(vertex, 0) + 1
            of_degree[reached] = of_degree.get(reached, 0) | vertex
    return link, degree, of_degree


def mask_text(mask: int) -> str:
    return "-".join(str(vertex.bit_length() - 1) for vertex in vertices_of(mask))


@dataclass(frozen=True)
class InfiniteBoards:
    """`number` disjoint, infinite, complete boards. Vertex v lies on board v mod `number`."""

    number: int
    uniformity: int

    def board_of(self, mask: int) -> int:
        """Returns the board of the highest vertex."""
        return (mask.bit_length() - 1) % self.number

    def beside(self, mask: int, among: int) -> int:
        """Returns the vertices of `among` that share a board with all of `mask`."""
        if self.number == 1 or not mask:
            return among
        board = _board(self.board_of(mask), self.number, (mask | among).bit_length())
        return 0 if mask & ~board else among & board

    def together(self, mask: int) -> bool:
        return self.beside(mask, mask) == mask

    def unlisted(self, listed: int, many: int) -> tuple[int, ...]:
        """Returns for each board its lowest `many` vertices outside `listed`."""
        return _unlisted(listed, many, self.number)

    def keeps_boards(self, image: Mapping[int, int]) -> bool:
        """Whether two vertices share a board just when their images do."""
        if self.number == 1:
            return True
        pairs = {(self.board_of(vertex), self.board_of(place)) for vertex, place in image.items()}
        return len(pairs) == len({one for one, _ in pairs}) == len({other for _, other in pairs})

    def edges_around(self, part: int, listed: int) -> Iterator[int]:
        """Yields the edges that hold `part`, and whose unlisted vertices are the lowest of their board.

        Unlisted vertices of one board can be swapped, so with `part` empty these stand for all edges.
        """
        for many in range(self.uniformity + 1):
            for board, lowest in enumerate(self.unlisted(listed, many)):
                held = part | lowest
                others = vertices_of(listed & _board(board, self.number, listed.bit_length()) & ~part)
                if held & ~listed != lowest or not self.together(held | 1 << board):
                    continue
                if (wanted := self.uniformity - held.bit_count()) >= 0:
                    if comb(len(others), wanted) > MAX_MOVES:
                        raise Rejected(f"there are more than {MAX_MOVES} replies to check")
                    yield from (held + sum(rest) for rest in combinations(others, wanted))


@lru_cache(maxsize=1 << 10)
def _board(board: int, number: int, size: int) -> int:
    return sum(1 << vertex for vertex in range(board, size, number))


@lru_cache(maxsize=1 << 12)
def _unlisted(listed: int, many: int, number: int) -> tuple[int, ...]:
    return tuple(
        sum(islice((1 << vertex for vertex in count(board, number) if not listed >> vertex & 1), many))
        for board in range(number)
    )
