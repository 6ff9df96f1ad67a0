"""A finite board with its vertices and edges numbered, and every copy of a target on it.

A set of vertices is the bits of an integer.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, count, pairwise

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import find_copy, placing_order
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player

MAX_BOARD_EDGES = 500
MAX_COPIES = 2_000_000
MAX_COPY_EDGES = 20_000_000
MAX_STEPS = 2_000_000


def most_copies(target: Hypergraph) -> int:
    return min(MAX_COPIES, MAX_COPY_EDGES // len(target.edges))


class Numbering:
    """A board whose vertex i is `names[i]`, with the edges in colexicographic order. `names` must list all vertices."""

    def __init__(self, board: Board, names: Sequence[str], uniformity: int) -> None:
        if (edges := board.edge_count(uniformity) or 0) > MAX_BOARD_EDGES:
            raise Rejected(f"a board may have at most {MAX_BOARD_EDGES} edges, and this has {edges:,}")
        index = {name: i for i, name in enumerate(names)}
        self.complete, self.size = board.complete, len(names)
        self.classes = [sorted(map(index.__getitem__, twins)) for twins in board.classes(names)]
        listed = (tuple(sorted(map(index.__getitem__, edge))) for edge in board.edges(names, uniformity))
        self.edges = sorted(listed, key=_bits)
        self.number = {_bits(edge): i for i, edge in enumerate(self.edges)}

    def carried(self, edges: Iterable[Iterable[int]], image: Sequence[int] | dict[int, int]) -> list[int]:
        """The number of each edge's image, or -1 where that is no edge of the board."""
        return [self.number.get(_bits(image[vertex] for vertex in edge), -1) for edge in edges]

    def is_symmetry(self, permutation: Sequence[int]) -> bool:
        return self.complete or -1 not in self.carried(self.edges, permutation)

    def copies(self, target: Hypergraph) -> list[tuple[int, ...]]:
        """Lists the edges of each copy. A swap and a rotation generate every permutation of a class."""
        generators = [
            self.carried(self.edges, dict(enumerate(range(self.size))) | dict(zip(twins, image, strict=True)))
            for twins in self.classes
            if len(twins) > 1
            for image in ([twins[1], twins[0], *twins[2:]], [*twins[1:], twins[0]])
        ]
        found = list(dict.fromkeys(tuple(sorted(self.carried(target.shape, each))) for each in self.seeds(target)))
        seen, most = set(found), most_copies(target)
        for copy in found:
            for generator in generators:
                if (image := tuple(sorted([generator[edge] for edge in copy]))) not in seen:
                    seen.add(image)
                    found.append(image)
            if len(found) > most:
                raise Rejected(f"the board holds more than {most:,} copies of the target")
        return found

    def seeds(self, target: Hypergraph) -> Iterator[dict[int, int]]:
        """Yields maps of the target into the board, which give every copy up to swaps within the classes.

        Among the maps that differ by those swaps and by the target's symmetries, take the least, comparing
        vertex after vertex. It uses each class in rising order. And where a symmetry that fixes the earlier
        vertices takes u to v, it puts u lower than v. So only such maps are listed.
        """
        names = target.vertices
        if len(names) > self.size:
            return iter(())
        if self.complete:
            return iter([dict(enumerate(range(len(names))))])
        order, itself = placing_order(target.shape, range(len(names))), Position.of(target.edges)
        lower = [
            (u, v)
            for (step, u), (_, v) in combinations(enumerate(order), 2)
            if find_copy(target, itself, [Player.FIRST], fixed={w: names[w] for w in order[:step]} | {u: names[v]})
        ]
        return self.embeddings(target.shape, order, lower)

    def embeddings(
        self, shape: Sequence[frozenset[int]], order: list[int], lower: list[tuple[int, int]], limit: int = MAX_STEPS
    ) -> Iterator[dict[int, int]]:
        """The maps that take these edges to edges, use each class in rising order, and put each u lower than its v."""
        extending: dict[int, int] = defaultdict(int)  # for each part of an edge, the other vertices of its edges
        for edge in self.edges:
            for part in (part for size in range(len(edge)) for part in combinations(edge, size)):
                extending[_bits(part)] |= _bits(edge) ^ _bits(part)
        previous = {later: 1 << earlier for twins in self.classes for earlier, later in pairwise(twins)}
        stems = [{edge.intersection(order[:i]) for edge in shape if vertex in edge} for i, vertex in enumerate(order)]
        below = [[u for u, v in lower if v == vertex] for vertex in order]
        steps = count()

        def extend(image: dict[int, int], used: int) -> Iterator[dict[int, int]]:
            if next(steps) > limit:
                raise Rejected(f"listing the board's copies of the target takes more than {limit:,} steps")
            if (step := len(image)) == len(order):
                yield image
                return
            places = ~used
            for stem in stems[step]:
                places &= extending[_bits(image[vertex] for vertex in stem)]
            for vertex in below[step]:
                places &= -1 << image[vertex]
            while places:
                place = (places & -places).bit_length() - 1
                places ^= 1 << place
                if not previous.get(place, 0) & ~used:
                    yield from extend(image | {order[step]: place}, used | 1 << place)

        return extend({}, 0)


def _bits(vertices: Iterable[int]) -> int:
    return sum([1 << vertex for vertex in vertices])
