"""Progress as an integer program on CP-SAT, for targets that are too large for backtracking."""

from collections import Counter
from itertools import islice, pairwise, permutations, product
from typing import Any

from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.copies import Copy, edges_of
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position, in_order
from ramseycheck.kernel.game.rules import Player

Moves = list[list[str]]


def best_copy_by_ilp(
    target: Hypergraph, position: Position, player: Player, board: Board = INFINITE
) -> tuple[int, Copy | None]:
    """The player's progress, and a copy that attains it. If every copy is blocked, (0, None).

    The program's solutions are the copies that have none of the other player's edges, each with some of the
    player's edges in it counted. It counts as many as it can.
    """
    from ortools.sat.python import cp_model

    own, other = (sorted(map(in_order, position.edges(each))) for each in (player, player.other))
    # On the infinite board, a vertex that none of the player's edges touches may as well be a new one.
    places = in_order({vertex for edge in (own if board == INFINITE else own + other) for vertex in edge})
    new = [name for names in board.others(position.touched) for name in islice(names, len(target.vertices))]
    if not board.complete:
        places, new = places + new, []
    program = _Program(cp_model.CpModel(), target, places)
    program.place_vertices(len(new))
    program.keep_to(board)
    program.avoid(other)
    program.lay_on(own, program.counted)
    program.tighten(own)

    solver: Any = cp_model.CpSolver()
    solver.parameters.num_workers = 1
    solver.parameters.catch_sigint_signal = False
    status = solver.solve(program.model)
    if status == cp_model.INFEASIBLE:
        return 0, None
    if status != cp_model.OPTIMAL:
        raise RuntimeError(f"CP-SAT answered {solver.status_name(status)}")
    placed = {v: place for (v, place), variable in program.lies.items() if solver.value(variable)}
    copy = tuple(placed[v] if v in placed else new.pop(0) for v in program.vertices)
    # The number that is reported is counted on the copy itself.
    edges = set(edges_of(target, copy))
    progress = len(edges & position.edges(player))
    if progress != round(solver.objective_value) or edges & position.edges(player.other):
        raise RuntimeError("CP-SAT's copy does not have the progress that it claims")
    return progress, copy


class _Program:
    """`lies[v, place]` puts a vertex of the target on the board; `counted[edge]` says that the player owns the edge."""

    def __init__(self, model: Any, target: Hypergraph, places: list[str]) -> None:
        self.model, self.places, self.uniformity = model, places, target.uniformity
        self.vertices = range(len(target.vertices))
        self.lies = {(v, place): model.new_bool_var("") for v in self.vertices for place in places}
        self.counted = {edge: model.new_bool_var("") for edge in target.shape}
        model.maximize(sum(self.counted.values()))

    def place_vertices(self, new: int) -> None:
        """A vertex has at most one place, and a place one vertex. The rest go on new vertices."""
        for v in self.vertices:
            self.model.add_at_most_one(self.lies[v, place] for place in self.places)
        for place in self.places:
            self.model.add_at_most_one(self.lies[v, place] for v in self.vertices)
        self.model.add(sum(self.lies.values()) >= len(self.vertices) - new)

    def avoid(self, moves: Moves) -> None:
        """No edge of the copy fills the places of one of these moves."""
        for move, edge in product(filter(set(self.places).issuperset, moves), self.counted):
            if self.uniformity == 2:
                for order in permutations(move):
                    self.model.add_bool_or([~self.lies[pair] for pair in zip(edge, order, strict=True)])
            else:
                self.model.add(sum(self.lies[pair] for pair in product(edge, move)) < self.uniformity)

    def keep_to(self, board: Board) -> None:
        """Every edge of the copy is an edge of the board."""
        if board.graph:
            edges = [list(edge) for edge in board.graph.edges if set(edge) <= set(self.places)]
            self.lay_on(edges, dict.fromkeys(self.counted, self.model.new_constant(1)))
        elif not board.complete:
            for part, edge in product(board.classes(self.places), self.counted):
                for u, v in pairwise(edge):
                    self.model.add(sum(self.lies[u, p] for p in part) == sum(self.lies[v, p] for p in part))

    def lay_on(self, moves: Moves, conditions: dict[frozenset[int], Any]) -> None:
        """An edge whose condition is true lies on one of these moves."""
        near = {place: {v for move in moves if place in move for v in move} - {place} for place in self.places}
        for edge, counted in conditions.items():
            # Its vertices have places, and each two of those share a move. In a graph, that is all.
            for v in edge:
                self.model.add_bool_or([~counted, *(self.lies[v, place] for place in self.places)])
            for (u, v), place in product(permutations(edge, 2), self.places):
                beside = (self.lies[v, other] for other in sorted(near[place]))
                self.model.add_bool_or([~counted, ~self.lies[u, place], *beside])
            if self.uniformity > 2:
                lies_on = [self.model.new_bool_var("") for _ in moves]
                self.model.add_bool_or([~counted, *lies_on])
                for (move, chosen), v in product(zip(moves, lies_on, strict=True), edge):
                    self.model.add_bool_or([~chosen, *(self.lies[v, place] for place in move)])

    def tighten(self, moves: Moves) -> None:
        """A vertex is in no more counted edges than its place is in moves. This is implied, but bounds far better."""
        degree = Counter(place for move in moves for place in move)
        for v in self.vertices:
            here = [counted for edge, counted in self.counted.items() if v in edge]
            room = sum(min(len(here), degree[place]) * self.lies[v, place] for place in self.places)
            self.model.add(sum(here) <= room)
