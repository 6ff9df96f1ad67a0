"""Finding copies of a pattern in a position."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import chain, combinations, islice
from math import prod

from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.rules import Player

Copy = tuple[str, ...]
"""Where each vertex of a pattern lies, in the order of `Hypergraph.vertices`."""

_MAX_TAIL_STATES = 512
_LONG = 6  # vertices that are placed by backtracking


def find_copy(
    pattern: Hypergraph,
    position: Position,
    players: Sequence[Player],
    least: int | None = None,
    fixed: Mapping[int, str] | None = None,
    board: Board = INFINITE,
) -> Copy | None:
    """Returns a copy in which `players` own at least `least` edges (default: all) and nobody else owns any.

    `fixed` places some of the pattern's vertices, by index. Every edge of a copy is an edge of the board.
    """
    least = len(pattern.edges) if least is None else least
    placed = dict(fixed or {})
    owned = position.edges(*players)
    if least > min(len(owned), len(pattern.edges)) or len(set(placed.values())) < len(placed):
        return None
    if (board.order or len(pattern.vertices)) < len(pattern.vertices):
        return None
    # While an edge may still be lacking, the search tries every vertex at every step. It is far quicker to see that
    # there is no copy by saying which edge that is, and following the others.
    if least == len(pattern.edges) - 1 and not placed and len(_plan(pattern, frozenset(), frozenset()).head) >= _LONG:
        searches = (_Search(pattern, owned, position, {}, board, edge) for edge in _unlike_edges(pattern))
        if not any(search.start(least) for search in searches):
            return None
    return _Search(pattern, owned, position, placed, board).start(least)


def edges_of(pattern: Hypergraph, copy: Copy) -> list[Edge]:
    return [frozenset(copy[i] for i in edge) for edge in pattern.shape]


def winning_edge(
    target: Hypergraph, position: Position, players: Sequence[Player], board: Board = INFINITE
) -> Edge | None:
    """Returns an unclaimed edge that completes a copy for these players, who own none yet."""
    copy = find_copy(target, position, players, len(target.edges) - 1, board=board)
    if copy is None:
        return None
    return next((edge for edge in edges_of(target, copy) if edge not in position.claimed), None)


def isomorphic(one: Hypergraph, other: Hypergraph) -> bool:
    if len({(each.uniformity, len(each.vertices), len(each.edges)) for each in (one, other)}) > 1:
        return False
    return one == other or find_copy(one, Position.of(other.edges), [Player.FIRST]) is not None


def placing_order(edges: Sequence[frozenset[int]], vertices: Iterable[int], fixed: Collection[int] = ()) -> list[int]:
    """Orders the vertices for a search. Any order is correct, and one that completes edges early is fast."""
    edges_at = {vertex: [edge for edge in edges if vertex in edge] for vertex in sorted(vertices)}
    order: list[int] = []
    while edges_at:
        placed = {*fixed, *order}
        order.append(max(edges_at, key=lambda v: (sum(len(edge & placed) for edge in edges_at[v]), len(edges_at[v]))))
        del edges_at[order[-1]]
    return order


@lru_cache(maxsize=256)
def _unlike_edges(pattern: Hypergraph) -> list[frozenset[int]]:
    """Some edges of the pattern, such that a symmetry takes one of them to any other."""
    itself, kept = Position.of(pattern.edges), list[frozenset[int]]()
    for edge, names in zip(pattern.shape, pattern.edges, strict=True):
        moved = (dict(zip(sorted(other), order, strict=True)) for other in kept for order in (names, names[::-1]))
        if not any(find_copy(pattern, itself, [Player.FIRST], fixed=fixed) for fixed in moved):
            kept.append(edge)
    return kept


@lru_cache(maxsize=256)
def _links(edges: frozenset[Edge]) -> dict[Edge, list[Edge]]:
    """For each part of an edge, the ways to complete it."""
    links = defaultdict(list)
    for edge in edges:
        for size in range(len(edge)):
            for part in combinations(edge, size):
                links[frozenset(part)].append(edge.difference(part))
    return dict(links)


class _Plan:
    """The order of a search. The head is placed by backtracking; no edge joins two tail vertices.

    The `uncounted` edge is left out, and its vertices are in the head and have no twins.
    """

    def __init__(self, pattern: Hypergraph, fixed: frozenset[int], uncounted: frozenset[int]) -> None:
        shape = [edge for edge in pattern.shape if edge != uncounted]
        degree = Counter(vertex for edge in pattern.shape for vertex in edge)
        classes = [free for twins in pattern.twins if (free := [v for v in twins if v not in fixed | uncounted])]
        self.tail: list[list[int]] = []
        for members in sorted(classes, key=lambda members: degree[members[0]]):
            tail = [*self.tail, members]
            inside = set(chain(*tail))
            states = prod(len(each) + 1 for each in tail)
            if len(members) > 1 and states <= _MAX_TAIL_STATES and all(len(e & inside) < 2 for e in shape):
                self.tail = tail
        self.head = placing_order(shape, set(degree) - fixed - set(chain(*self.tail)), fixed)
        self.earlier_twin = {
            vertex: other
            for i, vertex in enumerate(self.head)
            for other in self.head[:i]
            if any(vertex in members and other in members for members in classes)
        }
        # For each depth: the edges just completed, and the open edges grouped by their placed part.
        self.completed: list[list[frozenset[int]]] = []
        self.open: list[Counter[frozenset[int]]] = []
        for depth in range(len(self.head) + 1):
            done = fixed.union(self.head[:depth])
            self.completed.append([e for e in shape if e <= done and (not depth or self.head[depth - 1] in e)])
            self.open.append(Counter(e & done for e in shape if not e <= done))


_plan = lru_cache(maxsize=256)(_Plan)


class _Search:
    """One search for a copy, by backtracking. `needed` counts the owned edges that the copy still lacks.

    The pattern's `uncounted` edge, if it has one, need only be free of other owners.
    """

    def __init__(
        self,
        pattern: Hypergraph,
        owned: frozenset[Edge],
        position: Position,
        placed: dict[int, str],
        board: Board,
        uncounted: frozenset[int] = frozenset(),
    ) -> None:
        self.shape, self.uncounted = pattern.shape, uncounted
        self.plan = _plan(pattern, frozenset(placed), uncounted)
        self.owned = owned
        self.claimed = position.claimed
        self.links = _links(owned)
        self.placed = placed
        self.board = board
        self.components = pattern.components
        self.known = position.touched.union(placed.values())
        self.scarce = {v for v in self.known if board.graph or board.parts[board.part_of(v)]}
        self.new = [list(islice(others, len(pattern.vertices))) for others in board.others(self.known)]

    def start(self, needed: int) -> Copy | None:
        return self.find(needed) if all(self._fits(*pair) for pair in self.placed.items()) else None

    def find(self, needed: int, depth: int = 0) -> Copy | None:
        placed, plan = self.placed, self.plan
        for edge in plan.completed[depth]:
            image = self._image(edge)
            if image in self.owned:
                needed -= 1
            elif image in self.claimed:
                return None
        used = set(placed.values())
        hope = sum(
            min(edges, sum(map(used.isdisjoint, self.links.get(self._image(part), ()))))
            for part, edges in plan.open[depth].items()
        )
        if hope < needed:
            return None
        if depth == len(plan.head):
            blocked = (image := self._image(self.uncounted)) in self.claimed and image not in self.owned
            return None if blocked else self._place_tail(needed, used)
        vertex = plan.head[depth]
        # If no more edges may be lacking, each that this vertex completes must be owned.
        stems = map(self._image, plan.completed[depth + 1]) if needed == plan.open[depth].total() else ()
        forced = [{v for rest in self.links.get(stem, ()) for v in rest} for stem in stems]
        for candidate in self._candidates(vertex, used, forced):
            if not self._fits(vertex, candidate):
                continue
            placed[vertex] = candidate
            if found := self.find(needed, depth + 1):
                return found
            del placed[vertex]
        return None

    def _image(self, part: frozenset[int]) -> Edge:
        return frozenset([self.placed[i] for i in part if i in self.placed])

    def _fits(self, vertex: int, place: str) -> bool:
        """Whether the pattern's edges can still be edges of the board, with the vertex in this place."""
        board = self.board
        if board.complete:
            return True
        if board.graph:
            parts = (self._image(edge) | {place} for edge in self.shape if vertex in edge)
            return all(part in board.graph_edges or part in _links(board.graph_edges) for part in parts)
        return board.is_edge(self._image(next(each for each in self.components if vertex in each)) | {place})

    def _unused(self, used: set[str], number: int) -> list[str]:
        """So many new vertices of each class, within which they are all alike."""
        return [vertex for new in self.new for vertex in islice((v for v in new if v not in used), number)]

    def _useful(self, vertex: int, used: set[str]) -> list[str]:
        """Lists the known places worth trying. On an infinite board, one that brings no owned edge is as a new one."""
        if len(self.scarce) == len(self.known):
            return sorted(self.known - used)
        parts = {self._image(edge) for edge in self.shape if vertex in edge}
        return sorted(
            {v for part in parts for rest in self.links.get(part, ()) for v in rest}.union(self.scarce) - used
        )

    def _candidates(self, vertex: int, used: set[str], forced: list[set[str]]) -> Iterator[str]:
        """Yields the places for a vertex, which must lie in each of the `forced` sets."""
        twin = self.plan.earlier_twin.get(vertex)
        # Twins go in order: known vertices by name, then new ones.
        if twin is None or self.placed[twin] in self.known:
            known = sorted(set.intersection(*forced) - used) if forced else self._useful(vertex, used)
            yield from (v for v in known if twin is None or v > self.placed[twin])
        if not forced:
            yield from self._unused(used, 1)

    def _place_tail(self, needed: int, used: set[str]) -> Copy | None:
        """Completes the copy. Tail vertices compete only for places, so a table by the counts placed is exact."""
        tail = self.plan.tail
        stems = [[self._image(e) for e in self.shape if members[0] in e] for members in tail]
        places = sorted({v for members in tail for v in self._useful(members[0], used)})
        places += self._unused(used, sum(map(len, tail)))
        best: dict[tuple[int, ...], tuple[int, dict[int, str]]] = {(0,) * len(tail): (0, {})}
        for place in places:
            before = list(best.items())
            for i, members in enumerate(tail):
                taken = self.claimed.intersection(stem | {place} for stem in stems[i])
                if not taken <= self.owned or not self._fits(members[0], place):
                    continue
                for state, (total, where) in before:
                    after = (*state[:i], state[i] + 1, *state[i + 1 :])
                    if state[i] < len(members) and (after not in best or best[after][0] < total + len(taken)):
                        best[after] = (total + len(taken), where | {members[state[i]]: place})
        full = best.get(tuple(map(len, tail)))
        if full is None or full[0] < needed:
            return None
        whole = self.placed | full[1]
        return tuple(whole[i] for i in range(len(whole)))
