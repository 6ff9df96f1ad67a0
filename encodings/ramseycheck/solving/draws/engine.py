"""The compiled search as a Python object."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from enum import IntEnum
from functools import reduce
from math import comb
from operator import add
from typing import Any, cast

import numba
import numpy as np

from ramseycheck.kernel.solved.infinite.board import Edges, vertices_of
from ramseycheck.solving.compiled.network import randomise
from ramseycheck.solving.draws.compiled import entries, moves, state
from ramseycheck.solving.draws.compiled.state import HER, HIM, POSITION, STATE, VERTICES
from ramseycheck.solving.draws.pages import PagedTarget

_CHANCE = 0.22
"""That a player will get a free edge, for the potential."""
_CORE_WEIGHT = 0.3
_NUMBERS = np.arange(VERTICES)

ends_of: Callable[[int], tuple[int, int, int]] = cast(Any, moves.ends_of).py_func


class Loosened(IntEnum):
    """A rule that the search applies wrongly, so that tests can show the checker to reject the result."""

    NOTHING = int(state.EXACT)
    ROUNDS = int(state.LOOSE_ROUNDS)
    """A race may take a round too many."""
    RISK = int(state.LOOSE_RISK)
    """No vertex is risky."""
    DISTRACTION = int(state.LOOSE_DISTRACTION)
    """Her star is harmless."""
    PAIRING = int(state.LOOSE_PAIRING)
    """Unlisted vertices give her no pair edges."""


class DrawEngine:
    def __init__(self, target: PagedTarget, loosened: Loosened = Loosened.NOTHING) -> None:
        self.memory = np.zeros(1, STATE)
        # Views, since numba copies a record that is passed by itself, and numpy is slow to find a field.
        self.field: dict[str, Any] = {name: self.memory[name][0, ...] for name in STATE.names or ()}
        self.stack = self.field["stack"]
        self.set(
            pages=target.pages,
            main_edge=target.main_edge,
            pendants=target.pendants,
            edges=target.edges,
            races=target.races,
            risky_degree=target.risky_degree,
            loosened=loosened,
            longest=min(4 * target.edges + 8, state.PLIES - 1),
        )
        for main_edge, full, halves in np.ndindex(self.field["potential"].shape):
            self.field["potential"][main_edge, full, halves] = _potential(target.pages, main_edge, full, halves)
        randomise(self.field["weights"])

    def set(self, **values: object) -> None:
        for name, value in values.items():
            self.field[name][...] = value

    def counted(self, name: str) -> int:
        return int(self.field[name])

    def compile(self) -> None:
        """Or load the search, which `attempt` would otherwise do."""
        cast(Any, entries.attempt).compile((numba.typeof(self.memory), numba.int64))

    def attempt(self, position: Any, budget: int, pause_at: int) -> int:
        self.stack[0] = position
        self.set(pause_at=pause_at)
        return int(entries.attempt(self.memory, budget))

    def hardest_line(self) -> list[int]:
        """After an attempt: each player's move that succeeded, or else the first that was tried."""
        line: list[int] = self.stack["line"][1, : self.stack["played"][1]].tolist()
        return line

    def answers(self, position: Any, every_move: bool) -> Any:
        """Valid until the next call."""
        self.stack[0] = position
        return self.field["answers"][: entries.answer(self.memory, every_move)]

    def fastest_race(self, position: Any, most: int) -> tuple[int, int]:
        self.stack[0] = position
        return entries.fastest_race(self.memory, most)

    def order(self, position: Any) -> list[int]:
        """The vertices, in their canonical order."""
        self.stack[0] = position
        entries.label(self.memory)
        order: list[int] = self.stack["name"][1, : self.stack["size"][1]].tolist()
        return order


def position_of(hers: Iterable[int], his: Iterable[int], boards: Sequence[int], turn: int = HIM, risky: int = 0) -> Any:
    """`boards` has the set of listed vertices on each."""
    link = [[0] * VERTICES, [0] * VERTICES]
    for player, edges in ((HER, hers), (HIM, his)):
        own = link[player]
        for edge in edges:
            a, b = vertices_of(edge)
            own[a.bit_length() - 1] |= b
            own[b.bit_length() - 1] |= a
    position = np.zeros((), POSITION)
    position["link"], position["turn"], position["risky"], position["boards"] = link, turn, risky, len(boards)
    position["on_board"][: len(boards)] = boards
    position["size"] = sum(boards).bit_length()
    return as_start(position)


def as_start(position: Any) -> Any:
    """A copy from which lines begin: each vertex is named by its number."""
    start = position.copy()
    start["name"], start["named"], start["played"] = _NUMBERS, start["size"], 0
    return start


def edges_of(position: Any, player: int) -> Edges:
    links = enumerate(position["link"][player].tolist())
    return frozenset([1 << a | b for a, link in links for b in vertices_of(link & (1 << a) - 1)])


def _potential(pages: int, main_edge: int, full: int, halves: int) -> float:
    """The expected number of copies, and at a discount of cores, that a player gets on a frame."""
    terms = (
        weight * comb(full, i) * comb(min(halves, 7), j) * _CHANCE ** (2 * (wanted - i) - j)
        for wanted, weight in ((pages, 1.0), (pages - 1, _CORE_WEIGHT))
        for i in range(wanted + 1)
        for j in range(wanted - i + 1)
    )
    # `sum` rounds differently from Python 3.12 on, which would change the proof.
    return reduce(add, terms) * _CHANCE ** (1 - main_edge)
