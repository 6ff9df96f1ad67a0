"""Laying out a graph that fits no usual shape, by simulated annealing on a grid, one vertex at a time."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import sqrt

import numpy as np
from numpy.typing import NDArray

from ramseycheck.show.pictures.labels import RADIUS, vertex_width

Points = NDArray[np.complex128]

_SPACING = 38.0
_TEMPERATURES = (*np.geomspace(1.5, 0.08, 14), 0, 0, 0)
# What each fault costs, in crossings.
_CROSSING_IN_COPY = 4.0
_GRAZE = 6.0
_OVERLAP = 50.0
_LENGTH = 1 / 40_000  # for each square pixel


def untangle(
    pairs: Sequence[tuple[str, str]], copy: Collection[tuple[str, str]], starts: Iterable[Mapping[str, complex]]
) -> dict[str, complex]:
    """The best drawing reached from any of the starts. The edges of `copy` cross each other least."""
    names = list(dict.fromkeys(vertex for pair in pairs for vertex in pair))
    costs = _Costs(names, pairs, copy)
    reach = int(1.3 * sqrt(len(names))) + 1
    steps = range(-reach, reach + 1)
    grid = _SPACING * np.array([complex(x + y % 2 / 2, y * sqrt(3) / 2) for x in steps for y in steps])

    random = np.random.default_rng(0)

    def anneal(start: Mapping[str, complex]) -> tuple[float, Points]:
        places = np.array([start[name] for name in names], np.complex128)
        for temperature in _TEMPERATURES:
            total = 0.0
            for vertex in range(len(names)):
                choices = np.concatenate([places[vertex : vertex + 1], grid])
                cost = costs.at(vertex, choices, places).round(6)
                best = (cost - temperature * random.gumbel(size=len(cost))).argmin()
                places[vertex], total = choices[best], total + cost[best]
        return total, places

    _, best = min(map(anneal, starts), key=lambda found: found[0])
    return dict(zip(names, map(complex, best), strict=True))


class _Costs:
    def __init__(self, names: list[str], pairs: Sequence[tuple[str, str]], copy: Collection[tuple[str, str]]) -> None:
        self.ends = np.array([[names.index(vertex) for vertex in pair] for pair in pairs])
        self.in_copy = np.array([pair in copy for pair in pairs])
        self.radii = np.array([vertex_width(name) / 2 for name in names])

    def at(self, vertex: int, choices: Points, places: Points) -> NDArray[np.float64]:
        """The cost of the faults that involve this vertex, for each choice of its place."""
        own = (self.ends == vertex).any(axis=1)
        others = np.arange(len(places)) != vertex
        here, (one, other) = choices[:, None], places[self.ends[~own]].T
        room = self.radii[vertex] + self.radii[others] + 3.5 * RADIUS
        cost: NDArray[np.float64] = _OVERLAP * (abs(here - places[others]) < room).sum(axis=1)
        cost += _GRAZE * (_distance(here, one, other) < self.radii[vertex] + RADIUS).sum(axis=1)
        for ends, in_copy in zip(self.ends[own], self.in_copy[own], strict=True):
            neighbour = ends.sum() - vertex
            end, rest = places[neighbour], others & (np.arange(len(places)) != neighbour)
            crossed = _separates(here, end, one, other) & _separates(one, other, here, end)
            cost += (crossed * np.where(self.in_copy[~own] & in_copy, _CROSSING_IN_COPY, 1)).sum(axis=1)
            cost += _GRAZE * (_distance(places[rest], here, end) < self.radii[rest] + RADIUS).sum(axis=1)
            cost += _LENGTH * abs(choices - end) ** 2
        return cost


def _distance(point: Points, one: Points, other: Points) -> NDArray[np.float64]:
    """Return the distance to the segment from one to the other."""
    along = other - one
    fraction = ((point - one) * along.conj()).real / (abs(along) ** 2 + 1e-9)
    distance: NDArray[np.float64] = np.abs(point - one - fraction.clip(0, 1) * along)
    return distance


def _separates(one: Points, other: Points, first: Points, second: Points) -> NDArray[np.bool_]:
    """Whether the line through one and the other has the first and the second on different sides."""
    turned = (other - one).conj()
    return ((first - one) * turned).imag * ((second - one) * turned).imag < -1e-6
