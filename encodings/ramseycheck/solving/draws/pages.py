"""The class of targets that the draw search knows: pages on two mains."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass
from itertools import combinations

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.solving.draws.limits import LEAST_PAGES, MOST_PAGES, MOST_PENDANTS


@dataclass(frozen=True)
class PagedTarget:
    pages: int
    main_edge: bool
    pendants: tuple[int, int]
    """On each main, the greater first."""

    @classmethod
    def of(cls, target: Hypergraph) -> PagedTarget | None:
        """None if the target is outside the class."""
        if target.uniformity != 2:
            return None
        edges = set(target.shape)
        degree = Counter(vertex for edge in edges for vertex in edge)
        for x, y in combinations([vertex for vertex in degree if degree[vertex] >= LEAST_PAGES], 2):
            if all(edge & {x, y} for edge in edges):
                main_edge = frozenset((x, y)) in edges
                pages = sum({frozenset((x, page)), frozenset((y, page))} <= edges for page in degree)
                fewer, more = sorted(degree[main] - pages - main_edge for main in (x, y))
                if LEAST_PAGES <= pages <= MOST_PAGES and more <= MOST_PENDANTS:
                    return cls(pages, main_edge, (more, fewer))
        return None

    @property
    def edges(self) -> int:
        return 2 * self.pages + self.main_edge + sum(self.pendants)

    @property
    def races(self) -> bool:
        """Whether the checker's race rule holds for it."""
        return not any(self.pendants)

    @property
    def risky_degree(self) -> int:
        """A root has this many more edges in a core than any other vertex."""
        return self.pages - 1 + self.main_edge - 2
