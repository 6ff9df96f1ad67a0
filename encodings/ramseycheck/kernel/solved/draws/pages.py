"""How many edges she lacks of the target and of its cores, for the race.

`Gaps` lists every copy, and in a race she is so far behind that there are too many. So pages are counted.
"""

from __future__ import annotations

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.solved.infinite.board import Edges, InfiniteBoards, span, vertices_of

_Steps = tuple[int, ...]
"""Some vertices of the target, by the steps that place them."""


class NearCopies(NamedTuple):
    """The copies within the limit that differ only in their pages."""

    lack: int  # the fewest edges that one of them lacks
    gaps: set[int]  # each edge that one of them lacks, less its unlisted vertices
    roots: list[int]  # the stems that each page is joined to


class _Placing(NamedTuple):
    """One step of the search, which places one vertex."""

    degree: int
    begun: int  # its edges that hold no earlier vertex
    twins: _Steps  # the earlier ones
    completed: tuple[_Steps, ...]  # the stems of its edges that hold no later vertex


class PageCounter:
    """Places the target's vertices one by one, but for its *pages*, which are counted instead.

    The pages are twins with no edge in common. They compete only for places, so the best places are best.
    With `less` = 1 a page is left out, and the copies found are those of a core.

    A renaming of twins, or of one board's unlisted vertices, changes nothing that is reported. Among the
    renamings of a copy take the one that is least, step by step. It has twins in rising order and takes
    unlisted vertices lowest first, so only such copies are searched.
    """

    def __init__(self, target: Hypergraph, boards: InfiniteBoards, pages: tuple[int, ...], less: int) -> None:
        self._boards, self._order, self._pages = boards, len(target.vertices), len(pages) - less
        edges = [edge for edge in target.shape if edge.isdisjoint(pages[self._pages :])]
        degree = Counter(vertex for edge in edges for vertex in edge)
        placed: list[int] = []

        def steps(edge: frozenset[int]) -> _Steps:
            return tuple(step for step, vertex in enumerate(placed) if vertex in edge)

        self._placings = []
        while waiting := set(range(self._order)).difference(placed, pages):
            # Any order is correct. One that completes edges early is fast.
            vertex = max(waiting, key=lambda v: (sum(len(steps(edge)) for edge in edges if v in edge), degree[v]))
            begun = sum(vertex in edge and edge.isdisjoint(placed) for edge in edges)
            twins = steps(next(frozenset(members) for members in target.twins if vertex in members))
            completed = tuple(steps(edge) for edge in edges if edge.difference(placed) == {vertex})
            self._placings.append(_Placing(degree[vertex], begun, twins, completed))
            placed.append(vertex)
        self._roots = [steps(edge) for edge in target.shape if pages[0] in edge]

    def near(self, owned: Edges, barred: Edges, limit: int, listed: int) -> list[NearCopies]:
        """The copies that have no edge of `barred`, and at most `limit` edges outside `owned`.

        `listed` must hold the vertices of all these edges.
        """
        boards, placings, found = self._boards, self._placings, list[NearCopies]()
        link, degree, of_degree = _indexed(owned)
        blocked = _indexed(barred)[0]
        spares = boards.unlisted(listed, self._order)
        window = listed | sum(spares)

        def place(image: list[int], used: int, lacks: list[int], short: int) -> None:
            """`short` is a second lower bound on the edges lacked, from degrees alone."""
            if len(image) == len(placings):
                count_pages(image, used, lacks)
                return
            wanted, begun, twins, completed = placings[len(image)]
            places = listed & ~used
            for spare in spares:
                places |= (left := spare & ~used) & -left
            if (least := max(wanted, begun + short) - limit) > 0:
                places &= of_degree.get(least, 0)
            for step in twins:
                places &= -image[step]
            stems = [sum([image[step] for step in stem]) for stem in completed]
            for stem in stems:
                places &= link.get(stem, 0) if len(lacks) == limit else boards.beside(stem, window)
                places &= ~blocked.get(stem, 0)
            for vertex in vertices_of(places):
                more = lacks + [stem | vertex for stem in stems if stem | vertex not in owned]
                if len(more) <= limit:
                    place([*image, vertex], used | vertex, more, short + max(0, begun - degree.get(vertex, 0)))

        def count_pages(image: list[int], used: int, lacks: list[int]) -> None:
            roots = [sum([image[step] for step in root]) for root in self._roots]
            if not (places := boards.beside(span(roots), window & ~used)):
                return
            at_least = [places] + [0] * len(roots)  # the places with so many of a page's edges owned
            for root in roots:
                places &= ~blocked.get(root, 0)
                for many in range(len(roots), 0, -1):
                    at_least[many] |= at_least[many - 1] & link.get(root, 0)
            short = [max(0, self._pages - (each & places).bit_count()) for each in at_least[1:]]
            if (lack := len(lacks) + sum(short)) > limit:
                return
            gaps = {edge & listed for edge in lacks}
            # The worst of the best pages owns short.count(0) edges, and a page nearly as good can replace it.
            places &= at_least[max(0, short.count(0) - (limit - lack))] if self._pages else 0
            for root in roots:
                gaps.update([(root | page) & listed for page in vertices_of(places & ~link.get(root, 0))])
            found.append(NearCopies(lack, gaps, roots))

        place([], 0, [], 0)
        return found


@lru_cache(maxsize=1 << 10)
def _indexed(edges: Edges) -> tuple[dict[int, int], dict[int, int], dict[int, int]]:
    """The vertices that complete each stem, each vertex's degree, and the vertices of at least each degree."""
    link: dict[int, int] = {}
    degree: dict[int, int] = {}
    of_degree: dict[int, int] = {}
    for edge in edges:
        for vertex in vertices_of(edge):
            link[edge ^ vertex] = link.get(edge ^ vertex, 0) | vertex
            degree[vertex] = reached = degree.get(vertex, 0) + 1
            of_degree[reached] = of_degree.get(reached, 0) | vertex
    return link, degree, of_degree
