"""Reading a model of an encoding as a concrete play."""

from collections.abc import Sequence
from itertools import count

from ramseycheck.check.watching import WatchedEncoding
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.kernel.proofs.clauses.grounding import Meaning, Snapshot, View
from ramseycheck.kernel.proofs.clauses.window import FreeEdge, WindowEdge
from ramseycheck.kernel.proofs.language.evaluate import Moment, Value
from ramseycheck.kernel.proofs.language.interpreter import Decision, Start


class Projection:
    """The least play that fits the model: anonymous vertices are all different, and no other edge is claimed."""

    def __init__(self, encoding: WatchedEncoding, model: Sequence[bool]) -> None:
        """Read the model, in which `model[v]` is the value of variable v."""
        self.encoding = encoding
        self.model = model
        window = encoding.window
        board, numbers = window.board, count(1)

        def new_vertex(thing: int | FreeEdge) -> str:
            """A name for a new vertex.

            On a finite board the vertices have the names that the interpreter gives the untouched ones.
            """
            if isinstance(thing, int) and thing < len(window.board_names) and not board.complete:
                return window.board_names[thing]
            part = next(part for part in count() if self.true(window.lies_on(thing, part)))
            return board.named(f"{'t' if board.order is None else ''}{next(numbers)}", part)

        self.vertices: list[str] = []
        for term in range(len(window)):
            earlier = next((other for other in range(term) if self.true(window.equal(term, other))), None)
            self.vertices.append(new_vertex(term) if earlier is None else self.vertices[earlier])
        self.free_edges: list[Edge] = []
        for edge in window.free_edges:
            twin = next((self.free_edges[i] for i, same in enumerate(edge.same) if self.true(same)), None)
            inside = {vertex for vertex, holds in zip(self.vertices, edge.holds, strict=True) if self.true(holds)}
            missing = range(window.uniformity - len(inside))
            self.free_edges.append(twin or frozenset(inside).union(new_vertex(edge) for _ in missing))
        self.size = board.order and len(set(self.vertices).union(*self.free_edges))
        self.board = board.instance(self.size)
        self._start_edges = list(window.start_edges.items())
        self._positions: dict[Snapshot, Position] = {}

    @property
    def has_proper_edges(self) -> bool:
        """Whether the free edges have k vertices each, and differ. After a loose close they need not."""
        edges = self.free_edges
        return len(set(edges)) == len(edges) and all(len(edge) == self.encoding.window.uniformity for edge in edges)

    def intransitive_edges(self) -> list[int]:
        """The free edges that the model calls the same as some earlier ones, but not just as those of one class."""
        edges = self.free_edges
        return [
            edge.index
            for edge in self.encoding.window.free_edges[: len(edges)]
            if any(self.true(same) != (edges[i] is edges[edge.index]) for i, same in enumerate(edge.same))
        ]

    def true(self, literal: int) -> bool:
        value = abs(literal) < len(self.model) and self.model[abs(literal)]
        return value == (literal > 0)

    def edge(self, edge: WindowEdge) -> Edge:
        if isinstance(edge, FreeEdge):
            return self.free_edges[edge.index]
        return frozenset(self.vertices[term] for term in edge)

    def position(self, when: Snapshot) -> Position:
        if when not in self._positions:
            edges = {player: set[Edge]() for player in BOTH}
            for edge, owned in self._start_edges if when.layer is not None else ():
                for (layer, player), literal in owned.items():
                    if layer == when.layer and self.true(literal):
                        edges[player].add(self.edge(edge))
            for player, move in self.encoding.grounder.moves[: when.moves]:
                edges[player].add(self.edge(move))
            self._positions[when] = Position(*map(frozenset, edges.values()))
        return self._positions[when]

    def value(self, meaning: Meaning) -> Value:
        if isinstance(meaning, int):
            return self.vertices[meaning]
        return self.position(meaning) if isinstance(meaning, Snapshot) else self.edge(meaning)

    def moment(self, view: View) -> Moment:
        scope = {name: self.value(meaning) for name, meaning in view.scope.items()}
        return Moment(self.position(view.now), scope, self.board)

    def start(self) -> Start:
        origin = self.encoding.obligation.origin
        position = self.position(Snapshot(0 if origin.arbitrary else None, 0))
        return Start(position, tuple(map(self.value, self.encoding.arguments)), self.size, origin.stage, origin.made)

    def decisions(self) -> list[Decision]:
        return [
            Decision(
                tuple(sorted(self.edge(what)) if isinstance(what, FreeEdge) else (self.vertices[t] for t in what)),
                option,
            )
            for what, option in self.encoding.decisions
        ]
