"""How many edges she lacks of the target and of its cores, for the race.

`Gaps` lists every copy, and in a race she is so far behind that there are too many. So pages are counted.
"""

from collections import Counter
from typing import NamedTuple

from ramseycheck.kernel.game.copies import placing_order
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.solved.infinite.board import Edges, InfiniteBoards, indexed, span, vertices_of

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
        self.boards, self.order, self.pages = boards, len(target.vertices), len(pages) - less
        edges = [edge for edge in target.shape if edge.isdisjoint(pages[self.pages :])]
        degree = Counter(vertex for edge in edges for vertex in edge)
        placed: list[int] = []

        def steps(edge: frozenset[int]) -> _Steps:
            return tuple(step for step, vertex in enumerate(placed) if vertex in edge)

        self.placings = []
        for vertex in placing_order(edges, set(range(self.order)).difference(pages)):
            begun = sum(vertex in edge and edge.isdisjoint(placed) for edge in edges)
            twins = steps(next(frozenset(members) for members in target.twins if vertex in members))
            completed = tuple(steps(edge) for edge in edges if edge.difference(placed) == {vertex})
            self.placings.append(_Placing(degree[vertex], begun, twins, completed))
            placed.append(vertex)
        self.roots = [steps(edge) for edge in target.shape if pages[0] in edge]

    def near(self, owned: Edges, barred: Edges, limit: int, listed: int) -> list[NearCopies]:
        """Returns the copies that have no edge of `barred`, and at most `limit` edges outside `owned`.

        `listed` must hold the vertices of all these edges.
        """
        search = _Search(self, owned, barred, limit, listed)
        search.place([], 0, [], 0)
        return search.found


class _Search:
    """One call of `near`. `image` has the places so far, `used` is their set, and `lacks` the edges not owned."""

    def __init__(self, counter: PageCounter, owned: Edges, barred: Edges, limit: int, listed: int) -> None:
        self.counter, self.owned, self.limit, self.listed = counter, owned, limit, listed
        self.link, self.degree, self.of_degree = indexed(owned)
        self.blocked = indexed(barred)[0]
        self.spares = counter.boards.unlisted(listed, counter.order)
        self.window = listed | sum(self.spares)
        self.found: list[NearCopies] = []

    def place(self, image: list[int], used: int, lacks: list[int], short: int) -> None:
        """Places the next vertex in every way. `short` is a second lower bound on the edges lacked, from degrees."""
        if len(image) == len(self.counter.placings):
            self._count_pages(image, used, lacks)
            return
        wanted, begun, twins, completed = self.counter.placings[len(image)]
        stems = [sum([image[step] for step in stem]) for stem in completed]
        places = self._places(used, max(wanted, begun + short) - self.limit, stems, len(lacks) == self.limit)
        for step in twins:
            places &= -image[step]
        for vertex in vertices_of(places):
            more = lacks + [stem | vertex for stem in stems if stem | vertex not in self.owned]
            if len(more) <= self.limit:
                self.place([*image, vertex], used | vertex, more, short + max(0, begun - self.degree.get(vertex, 0)))

    def _places(self, used: int, degree: int, stems: list[int], must_own: bool) -> int:
        """Returns the places of at least this degree whose edges to the stems are not barred, and owned if need be."""
        places = self.listed & ~used
        for spare in self.spares:
            places |= (left := spare & ~used) & -left
        if degree > 0:
            places &= self.of_degree.get(degree, 0)
        for stem in stems:
            places &= self.link.get(stem, 0) if must_own else self.counter.boards.beside(stem, self.window)
            places &= ~self.blocked.get(stem, 0)
        return places

    def _count_pages(self, image: list[int], used: int, lacks: list[int]) -> None:
        """Adds the best pages to the placed vertices, and records the copies if they are within the limit."""
        link, pages, listed = self.link, self.counter.pages, self.listed
        roots = [sum([image[step] for step in root]) for root in self.counter.roots]
        if not (places := self.counter.boards.beside(span(roots), self.window & ~used)):
            return
        at_least = [places] + [0] * len(roots)  # the places with so many of a page's edges owned
        for root in roots:
            places &= ~self.blocked.get(root, 0)
            for many in range(len(roots), 0, -1):
                at_least[many] |= at_least[many - 1] & link.get(root, 0)
        short = [max(0, pages - (each & places).bit_count()) for each in at_least[1:]]
        if (lack := len(lacks) + sum(short)) > self.limit:
            return
        gaps = {edge & listed for edge in lacks}
        # The worst of the best pages owns short.count(0) edges, and a page nearly as good can replace it.
        places &= at_least[max(0, short.count(0) - (self.limit - lack))] if pages else 0
        for root in roots:
            gaps.update([(root | page) & listed for page in vertices_of(places & ~link.get(root, 0))])
        self.found.append(NearCopies(lack, gaps, roots))
