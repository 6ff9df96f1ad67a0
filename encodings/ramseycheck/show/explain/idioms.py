"""The script's words, recognised again in the formulas that they became."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import Self

from ramseycheck.kernel.proofs.language import formula as f


@dataclass(frozen=True)
class Mapped:
    """What `VertexMap.maps` says."""

    source: f.EdgeTerm
    image: f.EdgeTerm
    images: dict[str, str]

    @classmethod
    def of(cls, node: f.Formula) -> Self | None:
        halves = list(map(_implication, node.parts)) if isinstance(node, f.All) else []
        pairs = list(filter(None, halves[::2]))
        if len(pairs) < 2 or len(pairs) * 2 != len(halves) or [pair[::-1] for pair in pairs] != halves[1::2]:
            return None
        images, edges = {a.vertex: b.vertex for a, b in pairs}, {(a.edge, b.edge) for a, b in pairs}
        return cls(*edges.pop(), images) if len(edges) == 1 and set(images) == set(images.values()) else None

    def __str__(self) -> str:
        """The map, written in cycles."""
        left, cycles = dict(self.images), []
        while left:
            cycle = [next(iter(left))]
            while (vertex := left.pop(cycle[-1])) != cycle[0]:
                cycle.append(vertex)
            if len(cycle) > 1:
                cycles.append(f"({' '.join(cycle)})")
        return f"the map {''.join(cycles)}" if cycles else "the identity"


def _implication(node: f.Formula) -> tuple[f.Incident, f.Incident] | None:
    match node:
        case f.Not(f.All((f.Incident() as given, f.Not(f.Incident() as then)))):
            return given, then
    return None


def requirements(node: f.Formula) -> list[f.Formula]:
    """The conjuncts, each once. Those of one vertex map stay together."""
    found: list[f.Formula] = []
    for _, run in groupby(f.conjuncts(node), lambda part: {atom.edge for atom in _implication(part) or ()}):
        whole = f.All(tuple(run))
        found += [whole] if Mapped.of(whole) else whole.parts
    return list(dict.fromkeys(found))


def alternatives(node: f.Formula) -> list[f.Formula]:
    """The disjuncts."""
    return list(map(f.negate, requirements(f.negate(node))))


def simplified(parts: Iterable[f.Formula]) -> list[f.Formula]:
    """The same requirements, without alternatives that another of them excludes."""
    listed = list(parts)
    left = ([each for each in alternatives(part) if f.negate(each) not in listed] for part in listed)
    return requirements(f.conjoin(each[0] if len(each) == 1 else f.disjoin(each) for each in left))


def through(term: f.EdgeCount) -> list[str] | None:
    """The vertices of a degree; none for a count of all edges, and None for any other count."""
    parts = requirements(term.body)
    vertices = [each.vertex for each in parts if isinstance(each, f.Incident) and each.edge == term.name]
    return vertices if len(vertices) == len(parts) else None


def is_copy(node: f.Formula) -> bool:
    """Whether it says that there is a copy, in one of the ways to read its roles."""
    return all(isinstance(each, f.HasCopy) and not each.more for each in alternatives(node))


def reads_position(node: f.Summand) -> bool:
    """Whether the formula depends on who owns what, and does not only say which vertices are meant."""
    match node:
        case f.Not(body) | f.Exists(_, _, body) | f.VertexCount(_, body):
            return reads_position(body)
        case f.All(parts):
            return any(map(reads_position, parts))
        case f.AtLeast(terms, _):
            return any(reads_position(term) for _, term in terms)
    return isinstance(node, f.Owns | f.HasCopy | f.EdgeCount)
