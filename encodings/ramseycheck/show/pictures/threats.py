"""Threats as a picture shows them."""

from collections.abc import Collection, Sequence
from itertools import count, islice

from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.threats import threats


def completing_edges(
    target: Hypergraph, position: Position, builders: Sequence[Player], board: Board, shown: Collection[str], limit: int
) -> tuple[set[Edge], bool]:
    """The edges that complete a copy for the builders, up to `limit`, and whether these are all.

    A fresh vertex of an infinite board is a star, and an edge with one stands for all edges through its other
    vertices. On a finite board it is each of the `shown` vertices that is like it. An edge with two fresh
    vertices ends the list, as there are too many to draw.
    """
    touched, found, starred = position.touched, set[Edge](), set[Edge]()

    def stand_ins(vertex: str, number: int) -> list[str]:
        part = board.part_of(vertex)
        if board.graph or board.parts[part] is not None:
            alike = next(each for each in board.classes([vertex, *shown]) if vertex in each)
            return [name for name in shown if name in alike and name not in touched]
        stars = (board.named("*" * i, part) for i in count(1))
        return list(islice((name for name in stars if name not in shown), number))

    def covered(edge: Edge) -> bool:
        return edge <= touched and any(stem < edge for stem in starred)

    whole = True
    for missing, _ in threats(target, position, builders, board):
        stem, fresh = missing & touched, missing - touched
        if covered(missing):
            continue
        if len(found) >= limit or len(fresh) > 1:
            whole = False
            if len(fresh) > 1:
                found.add(missing if board.graph else stem.union(stand_ins(min(fresh), len(fresh))[: len(fresh)]))
            break
        edges = [stem | {name} for name in stand_ins(min(fresh), 1)] if fresh else [missing]
        found.update(edges)
        if not all(edge.issubset(shown) for edge in edges):
            starred.add(stem)
    return {edge for edge in found if not covered(edge)}, whole
