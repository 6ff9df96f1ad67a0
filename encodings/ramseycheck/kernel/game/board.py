"""Boards: disjoint complete boards, each finite or infinite, or any finite hypergraph."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, count, islice
from math import comb, inf

from ramseycheck.kernel.errors import IllegalPlay, InputError
from ramseycheck.kernel.game.hypergraph import MAX_VERTICES, Hypergraph
from ramseycheck.kernel.game.names import edge_text, in_order, spelled

MAX_BOARD = 32
MAX_PARTS = 16


@dataclass(frozen=True, init=False)
class Board:
    """Disjoint complete boards with `parts` vertices (None: infinitely many), or else the edges of `graph`.

    `or_more` stands for every finite complete board from this one up.

    A vertex of a complete board may have any name. Among several boards the name says where it lies: x@2
    on the second, and a plain x on the first, except that the numbers 1, 2, ... run through all the boards
    if all are finite.
    """

    parts: tuple[int | None, ...]
    or_more: bool
    graph: Hypergraph | None

    def __init__(self, *sizes: int | None, or_more: bool = False, graph: Hypergraph | None = None) -> None:
        parts = sizes or (() if graph else (None,))
        if (graph and (parts or or_more)) or (or_more and len(parts) > 1):
            raise InputError("only one complete board can stand for every larger one, and a graph is a board by itself")
        for size in parts:
            if (size is not None or or_more) and (type(size) is not int or not 2 <= size <= MAX_BOARD):
                raise InputError(f"a finite board needs 2 to {MAX_BOARD} vertices, not {size!r}")
        if len(parts) > MAX_PARTS:
            raise InputError(f"there may be at most {MAX_PARTS} disjoint boards, not {len(parts)}")
        if (finite := sum(filter(None, parts))) > MAX_VERTICES:
            raise InputError(f"the finite boards may have at most {MAX_VERTICES} vertices together, not {finite}")
        object.__setattr__(self, "parts", parts)
        object.__setattr__(self, "or_more", or_more)
        object.__setattr__(self, "graph", graph)

    @classmethod
    def of(cls, given: object) -> Board:
        """Makes a board from a number of vertices, "infinite", a sum of those such as "5+3", or a hypergraph."""
        if isinstance(given, Board | Hypergraph):
            return given if isinstance(given, Board) else cls(graph=given)
        if isinstance(given, int):
            return cls(given)
        if isinstance(given, str) and re.fullmatch(r"((infinite|[0-9]{1,9})\+)*(infinite|[0-9]{1,9})", given):
            return cls(*(None if word == "infinite" else int(word) for word in given.split("+")))
        raise InputError(f"a board is a number of vertices, 'infinite', a sum such as '5+3', or a graph, not {given!r}")

    def instance(self, size: int | None = None) -> Board:
        """The one board of this many vertices among those that `or_more` stands for; by default the least."""
        if not self.or_more and size in (None, self.order):
            return self
        least = self.order or 0
        if not self.or_more or (size is not None and size < least):
            raise IllegalPlay(f"the game is on {self}, not on {size}")
        board = Board(least)
        # A line of play may need more vertices than a user can ask for.
        object.__setattr__(board, "parts", (size or least,))
        return board

    @property
    def complete(self) -> bool:
        """Whether this is one complete board."""
        return len(self.parts) == 1

    @property
    def order(self) -> int | None:
        """The number of vertices, or None if it is infinite."""
        if self.graph:
            return len(self.graph.vertices)
        return None if None in self.parts else sum(filter(None, self.parts))

    @property
    def size(self) -> int | None:
        """The order of a complete board. Code that knows no other board asks for this, and so refuses the rest."""
        if not self.complete:
            raise InputError(f"this needs one complete board, not {self}")
        return self.parts[0]

    @property
    def fixed(self) -> bool:
        return None not in self.parts and not self.or_more

    @property
    def endless(self) -> bool:
        """Whether it is one infinite board, or several."""
        return set(self.parts) == {None}

    def edge_count(self, uniformity: int) -> int | None:
        if self.graph:
            return len(self.graph.edges)
        return None if None in self.parts else sum(comb(size or 0, uniformity) for size in self.parts)

    def part_of(self, vertex: str) -> int:
        """The board on which a vertex lies, counted from 0. Its name may give a board that does not exist."""
        if len(self.parts) < 2:
            return 0
        if marked := re.search(r"@([0-9]{1,9})\Z", vertex):
            return int(marked[1]) - 1
        return self._numbered_parts.get(vertex, 0)

    def named(self, name: str, part: int) -> str:
        """The name, marked if need be so that it lies on this board."""
        return name if self.part_of(name) == part else f"{name}@{part + 1}"

    def is_edge(self, vertices: Collection[str]) -> bool:
        """Returns whether these form an edge. They must be as many different vertices of the board as an edge has."""
        if self.graph:
            return frozenset(vertices) in self.graph_edges
        return self.complete or len(set(map(self.part_of, vertices))) == 1

    def classes(self, vertices: Collection[str]) -> list[list[str]]:
        """Sorts these vertices into classes. To swap two of a class is a symmetry of the board."""
        if self.graph:
            names = self.graph.vertices
            return [[names[i] for i in twins if names[i] in vertices] for twins in self.graph.twins]
        return [[vertex for vertex in vertices if self.part_of(vertex) == part] for part in range(len(self.parts))]

    def others(self, known: Collection[str]) -> list[Iterator[str]]:
        """Names for the vertices that are not known, class by class."""
        if self.graph:
            return list(map(iter, self.classes(set(self.graph.vertices).difference(known))))
        return [
            islice(self._unused(part, known), None if room == inf else max(0, int(room)))
            for part, room in enumerate(self.room(known))
        ]

    def room(self, known: Collection[str]) -> list[float]:
        """How many vertices each class of `others` has."""
        if self.graph:
            return [len(list(names)) for names in self.others(known)]
        used = {0: len(known)} if self.complete else Counter(map(self.part_of, known))
        return [(size or inf) - used[part] for part, size in enumerate(self.parts)]

    def vertices(self, known: Collection[str]) -> list[str]:
        """The known vertices, and all others that lie on a finite board; one board after another."""
        finite = (names for names, room in zip(self.others(known), self.room(known), strict=True) if room < inf)
        return sorted(in_order([*known, *(name for names in finite for name in names)]), key=self.part_of)

    def edges(self, known: Collection[str], uniformity: int) -> Iterator[tuple[str, ...]]:
        """Every edge, up to swapping vertices that are not known."""
        if self.graph:
            yield from self.graph.edges
            return
        for old, others in zip(self.classes(sorted(known)), self.others(known), strict=True):
            new = tuple(islice(others, uniformity))
            for taken in range(len(new) + 1):
                yield from (some + new[:taken] for some in combinations(old, uniformity - taken))

    def check(self, edges: Iterable[Collection[str]], known: Iterable[str] = ()) -> None:
        """Raises `IllegalPlay`, with the reason, unless the board has these edges and the known vertices too."""
        if self.parts == (None,):
            return
        seen = set(known)
        self._check_vertices(seen, seen, "")
        for edge in edges:
            seen.update(edge)
            self._check_vertices(edge, seen, f"with {edge_text(edge)} ")
            if not self.is_edge(edge):
                where = (f"{vertex} lies on board {self.part_of(vertex) + 1}" for vertex in in_order(edge))
                reason = "" if self.graph else f": {', '.join(where)}"
                raise IllegalPlay(f"{edge_text(edge)} is no edge of the board{reason}")

    @property
    def notation(self) -> int | str | list[list[str]]:
        """The board for output: the number of vertices, "infinite", a sum such as "5+3", or a graph's edges."""
        if self.graph:
            return list(map(list, self.graph.edges))
        return (self.complete and self.order) or "+".join(str(size or "infinite") for size in self.parts)

    @cached_property
    def graph_edges(self) -> frozenset[frozenset[str]]:
        return frozenset(map(frozenset, self.graph.edges if self.graph else ()))

    def __str__(self) -> str:
        """Names the board. A bundle stores no name for a graph, since nothing could check it, so it gives the edges."""
        if self.graph:
            return f"the board {self.graph.name or spelled(self.graph.edges)}"
        if not self.complete:
            return f"the disjoint complete boards {self.notation}"
        if self.order is None:
            return "the infinite board"
        return f"{self.order} or more vertices" if self.or_more else f"{self.order} vertices"

    @cached_property
    def _numbered_parts(self) -> dict[str, int]:
        parts = (part for part, size in enumerate(self.parts) for _ in range(size or 0))
        return {str(number): part for number, part in enumerate(parts, 1) if self.fixed}

    def _unused(self, part: int, known: Collection[str]) -> Iterator[str]:
        first = 1 + sum(filter(None, self.parts[:part])) * self.fixed
        names = map(str, count(first))
        return (name for name in ((self.named(n, part) for n in names) if part else names) if name not in known)

    def _check_vertices(self, new: Collection[str], every: Collection[str], context: str) -> None:
        for vertex in sorted(new) if not self.complete else ():
            if self.graph and vertex not in self.graph.vertices:
                raise IllegalPlay(f"the board has no vertex {vertex}; it has {', '.join(self.graph.vertices)}")
            if not self.graph and not 0 <= self.part_of(vertex) < len(self.parts):
                raise IllegalPlay(f"{vertex} lies on no board: they are numbered from 1 to {len(self.parts)}")
        for part, room in enumerate(self.room(every) if self.parts else ()):
            if room < 0:
                where = "" if self.complete else f" on board {part + 1}"
                raise IllegalPlay(f"{context}there are more than {self.parts[part]} vertices{where}")


INFINITE = Board()
