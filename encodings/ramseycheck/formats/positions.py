"""Reading each player's edges."""

from __future__ import annotations

from ramseycheck.errors import InputError
from ramseycheck.game.position import Position, edge_text


def read_position(first: str, second: str, uniformity: int) -> Position:
    position = Position.of(first, second)
    for edge in position.claimed:
        if len(edge) != uniformity:
            raise InputError(f"the edge {edge_text(edge)} needs {uniformity} different vertices")
    return position
