"""The edges that a player lacks for a copy of the target. Edges are masks of vertices."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

from ramseycheck.kernel.game.copies import placing_order
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.solved.infinite.board import Edges, InfiniteBoards, indexed, span, vertices_of

_Steps = tuple[int, ...]
_Recipe = tuple[tuple[tuple[int, _Steps, tuple[_Steps, ...]], ...], frozenset[_Steps]]
"""For each step: the degree of the vertex that it places, its earlier twins, and the edges that it completes.

Then the gaps. An edge is given by the steps that place its vertices, less the one that completes it.
Swapping twins changes neither the kept edges nor the gaps, so twins are placed in rising order only.
"""


class Gaps:
    """Leaves `number` edges out of the target, and maps the rest into a player's edges, in every way.

    A *gap* is the image of an edge that was left out. Vertices that lie in left-out edges alone have no
    image, so a gap may be smaller than an edge: any vertices outside the copy, such as fresh ones, fill it.
    A map is dropped if one of its gaps spans two boards.
    """

    def __init__(self, target: Hypergraph, boards: InfiniteBoards, number: int) -> None:
        self._shape, self._boards, self._number = target.shape, boards, number
        self._recipes: set[_Recipe] = set()

    def of(self, owned: Edges, pairs: Mapping[int, int] | None = None) -> set[tuple[int, ...]]:
        """Returns the gaps of each such map. `pairs` gives some edges a bit, and no map may hit two with one bit."""
        found: set[tuple[int, ...]] = set()
        if len(owned) + self._number < len(self._shape):
            return found
        if not self._recipes:
            self._recipes = {self._recipe(left_out) for left_out in combinations(self._shape, self._number)}
        link, _, of_degree = indexed(owned)

        def place(recipe: _Recipe, image: list[int], used: int, spent: int) -> None:
            if len(image) == len(recipe[0]):
                gaps = [sum([image[step] for step in gap]) for gap in recipe[1]]
                if not pairs or _spend(spent, gaps, pairs) >= 0:
                    found.add(tuple(gaps))
                return
            degree, twins, completed = recipe[0][len(image)]
            places, stems = of_degree.get(degree, 0) & ~used, []
            for step in twins:
                places &= -image[step]
            for steps in completed:
                stem = 0
                for step in steps:
                    stem |= image[step]
                places &= link.get(stem, 0)
                stems.append(stem)
            for vertex in vertices_of(places):
                if (bits := _spend(spent, [stem | vertex for stem in stems], pairs) if pairs else 0) >= 0:
                    place(recipe, [*image, vertex], used | vertex, bits)

        for recipe in self._recipes:
            place(recipe, [], 0, 0)
        return {gaps for gaps in found if all(map(self._boards.together, gaps))} if self._boards.number > 1 else found

    def _recipe(self, left_out: tuple[frozenset[int], ...]) -> _Recipe:
        """Plans the search for the maps that leave out these edges."""
        kept = [edge for edge in self._shape if edge not in left_out]
        degree = Counter(vertex for edge in kept for vertex in edge)
        order: list[int] = []

        def steps(edge: frozenset[int]) -> _Steps:
            return tuple(step for step, vertex in enumerate(order) if vertex in edge)

        def are_twins(pair: set[int]) -> bool:
            return all(edge ^ pair in edges for edges in (kept, left_out) for edge in edges if len(edge & pair) == 1)

        placing = []
        for vertex in placing_order(kept, degree):
            completed = sorted(steps(edge) for edge in kept if edge.difference(order) == {vertex})
            twins = tuple(step for step, other in enumerate(order) if are_twins({vertex, other}))
            placing.append((degree[vertex], twins, tuple(completed)))
            order.append(vertex)
        return tuple(placing), frozenset(map(steps, left_out))


def _spend(spent: int, edges: list[int], pairs: Mapping[int, int]) -> int:
    """Returns the bits spent once these edges are hit too, or -1 if one is spent twice."""
    bits = [spent, *[pairs.get(edge, 0) for edge in edges]]
    return total if (total := sum(bits)) == span(bits) else -1
