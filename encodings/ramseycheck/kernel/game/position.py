"""Who owns which edges."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.names import edge_text as edge_text
from ramseycheck.kernel.game.names import in_order as in_order
from ramseycheck.kernel.game.rules import Player

Edge = frozenset[str]


@dataclass(frozen=True)
class Position:
    first: frozenset[Edge] = frozenset()
    second: frozenset[Edge] = frozenset()

    def __post_init__(self) -> None:
        if shared := self.first & self.second:
            raise InputError(f"both players own {min(map(edge_text, shared))}")

    @classmethod
    def of(cls, first: str | Iterable[Iterable[str]] = (), second: str | Iterable[Iterable[str]] = ()) -> Position:
        return cls(frozenset(edge_list(first)), frozenset(edge_list(second)))

    def edges(self, *players: Player) -> frozenset[Edge]:
        """The edges that any of these players owns."""
        if Player.FIRST not in players:
            return self.second if players else frozenset()
        return self.claimed if Player.SECOND in players else self.first

    @cached_property
    def claimed(self) -> frozenset[Edge]:
        return self.first | self.second

    @cached_property
    def touched(self) -> frozenset[str]:
        return frozenset(vertex for edge in self.claimed for vertex in edge)

    def after(self, player: Player, edge: Edge) -> Position:
        if player is Player.FIRST:
            return Position(self.first | {edge}, self.second)
        return Position(self.first, self.second | {edge})


def edge_list(edges: str | Iterable[Iterable[str]]) -> list[Edge]:
    """Reads edges from text such as "a-b b-c", or from lists of vertices."""
    listed = [edge.split("-") for edge in edges.split()] if isinstance(edges, str) else edges
    return [frozenset(edge) for edge in listed]
