"""P1 and P2, and what a script can say about their edges."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.kernel.proofs.counting.growing import Linear, never_below
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.script.context import called, current_game, unique
from ramseycheck.script.logic import unclaimed
from ramseycheck.script.open_values import OpenNumber, opened
from ramseycheck.script.patterns import CopyCondition, Role, Within, edge_placings, find_edge, placings
from ramseycheck.script.settling import presumes
from ramseycheck.script.slips import needs_brackets
from ramseycheck.script.values import (
    Condition,
    Count,
    Edge,
    Quantity,
    Time,
    Vertices,
    Where,
    all_of,
    edge,
    formula_of,
    time_name,
    which_board,
)

Number = TypeVar("Number", bound=int | Count)
EdgePredicate = Callable[[Edge], Condition | bool]


@dataclass(frozen=True)
class Side:
    """One player's edges, or both players', now or at a time stamp, on every board or on one."""

    players: tuple[Player, ...]
    time: f.Time = None
    within: Within = ()

    def at(self, time: Time) -> Side:
        """The edges as they were at this time stamp."""
        return replace(self, time=time_name(time))

    def on(self, board: Where) -> Side:
        """Only the edges and copies on one of the disjoint boards: that of this number, vertex or move."""
        if self.within:
            raise InputError("these edges are on one board already")
        return replace(self, within=which_board(board))

    def owns(self, *vertices: Vertices | Edge) -> Condition:
        """Owns the edge on these vertices."""
        term = edge(*vertices).term
        return Condition(self._here(term, f.Owns(self.players, term, self.time)))

    @needs_brackets
    def count(self, predicate: EdgePredicate | None = None) -> Count:
        """How many of the edges satisfy the predicate; with none, how many there are."""
        name = unique("e")
        body = f.TRUE if predicate is None else formula_of(called(predicate, Edge(name)))
        return Count(((1, f.EdgeCount(name, self.players, self._here(name, body), self.time)),))

    @needs_brackets
    def degree(self, *vertices: Vertices) -> Count:
        """How many of the edges hold all of these vertices."""
        return self.count(lambda each: each.contains(*vertices))

    def every_edge(self, predicate: EdgePredicate) -> Condition:
        """All the edges satisfy the predicate."""
        return self.count(lambda each: ~all_of([called(predicate, each)])) <= 0

    def has(self, pattern: Hypergraph, /, **roles: Role) -> CopyCondition:
        """Owns a copy of the pattern, with these vertices in these roles."""
        pattern = opened(pattern)
        ways = placings(pattern, roles)
        return CopyCondition(self._template(pattern, pattern.size), ways, self.within)

    @needs_brackets
    def progress(self, pattern: Hypergraph | None = None, /, **roles: Role) -> Progress:
        """The most edges owned in a copy that has none of the other player's; by default, of the target."""
        given = presumes("progress", "target") if pattern is None else f.TRUE
        pattern = current_game()[0].target if pattern is None else opened(pattern)
        ways = placings(pattern, roles)
        return Progress(lambda *least: CopyCondition(self._template(pattern, *least), ways, self.within, given))

    @needs_brackets
    def threatens(self, missing: str | None = None, **roles: Role) -> CopyCondition:
        """Lacks at most one edge of a copy of the target, which is unclaimed; `missing` says which, as in "x-y"."""
        target = current_game()[0].target
        template, given = self._template(target, target.size - 1), presumes("threatens", "target")
        # Marking an edge spoils the target's symmetries, so every reading of the roles counts.
        ways = placings(target, roles, symmetric=missing is None)
        return CopyCondition(template, ways, self.within, given, () if missing is None else find_edge(target, missing))

    def completes(self, *vertices: Vertices | Edge) -> Condition:
        """This edge is unclaimed, and would complete a copy of the target."""
        target, term = current_game()[0].target, edge(*vertices).term
        if isinstance(term, str):
            raise InputError("give the edge by its vertices")
        template, given = self._template(target, target.size - 1), presumes("completes", "target")
        copy = CopyCondition(template, edge_placings(target, term), self.within, given)
        return Condition(f.unclaimed(term, self.time)) & copy

    def _here(self, edge: f.EdgeTerm, formula: f.Formula) -> f.Formula:
        names = [edge] if isinstance(edge, str) else edge[:1]
        return f.conjoin([*(f.lies_on(name, self.within) for name in names), formula]) if self.within else formula

    def _template(self, pattern: Hypergraph, least: int, more: f.Terms = ()) -> f.HasCopy:
        return f.HasCopy(pattern, (None,) * len(pattern.vertices), self.players, least, self.time, more)

    def __repr__(self) -> str:
        return " or ".join(self.players)


P1 = Side((Player.FIRST,))
P2 = Side((Player.SECOND,))
EITHER = Side(BOTH)


def safe(*vertices: Vertices | Edge) -> Condition:
    """This edge is unclaimed, and the player can take it without completing a copy."""
    game, player = current_game()
    builders, named = game.rules.builders(player), edge(*vertices)
    harmless = ~Side(builders).completes(named) if builders else True
    return Condition(presumes("safe", "rules", "player")) & unclaimed(named) & harmless


class Progress(Quantity):
    """A player's progress. Compare it with a whole number, or with a count."""

    def __init__(self, reaches: Callable[..., CopyCondition]) -> None:
        self._reaches = reaches

    def __ge__(self, edges: int | Count) -> Condition:
        if isinstance(edges, Count):
            return (edges <= 0) | self._reaches(edges.constant, edges.terms)
        if not isinstance(least := opened(edges), Linear):
            return self._reaches(edges) if _whole(edges) > 0 else Condition(f.TRUE)
        if not never_below(least, 1):
            raise InputError("progress can be compared only with a number that is positive for every value")
        return self._reaches(opened(edges))

    def __gt__(self, edges: int | Count) -> Condition:
        return self >= _whole(edges) + 1

    def __repr__(self) -> str:
        return "a player's progress"


def _whole(edges: Number) -> Number:
    if not isinstance(edges, int | OpenNumber | Count):
        raise InputError(f"progress can be compared only with a whole number or a count, not with {edges!r}")
    return edges
