"""Deriving distraction lemmas from the target alone. Nothing here is trusted: the checker proves each lemma.

Take a vertex w of degree 2, with edges S+w and S'+w. A player who holds the rest of the target takes S'+a for
a fresh a, and his opponent must block at S+a. Her blocks make a star on S, so she gets a threat only if she
owns the rest of one already. Those rests are the forbidden patterns.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import count, islice, permutations

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.positions.pattern import Pattern, edge_set, up_to_twins, without

MAX_VERTICES = 32
MAX_EDGES = 40
MAX_UNIFORMITY = 6
MAX_CANDIDATES = 100


@dataclass(frozen=True)
class Distraction:
    """A lemma: he `holds` the target less a vertex, takes `attack` + `fresh`, and she must take `block` + `fresh`."""

    target: Hypergraph
    title: str
    holds: Pattern
    attack: tuple[str, ...]
    block: tuple[str, ...]
    fresh: str
    forbidden: tuple[Pattern, ...]

    @property
    def parameters(self) -> tuple[str, ...]:
        """The vertices in both his move and her block, then those in her block, then those in his move."""
        return self.holds.roots

    @property
    def edges_in_play(self) -> int:
        """The fewest edges that P1 has, in play from the empty board, when it is P2's turn and he holds enough."""
        return len(self.holds.edges) + 1


@dataclass(frozen=True)
class Recipe:
    """A target's lemmas, or the reason why there are none. `too_large` says that none was looked for."""

    lemmas: tuple[Distraction, ...] = ()
    reason: str = ""
    too_large: bool = False


@lru_cache(maxsize=64)
def recipe(target: Hypergraph) -> Recipe:
    degrees = Counter(vertex for edge in target.edges for vertex in edge)
    if 2 not in degrees.values():
        return Recipe(reason=_no_vertex_of_degree_two(min(degrees.values())))
    if len(target.vertices) > MAX_VERTICES or len(target.edges) > MAX_EDGES or target.uniformity > MAX_UNIFORMITY:
        limits = f"{MAX_VERTICES} vertices, {MAX_EDGES} edges and uniformity {MAX_UNIFORMITY}"
        return Recipe(reason=f"lemmas are derived only for targets with at most {limits}", too_large=True)
    candidates = list(islice(_rests(target), MAX_CANDIDATES + 1))
    if not all(pattern.edges for pattern in candidates):
        return Recipe(reason="the forced blocks form a star, and a star by itself is a threat for this target")
    if len(candidates) > MAX_CANDIDATES:
        reason = f"lemmas are derived only for targets with at most {MAX_CANDIDATES} patterns that might be forbidden"
        return Recipe(reason=reason, too_large=True)
    forbidden = _minimal(candidates)
    ways = _ways_to_distract(target, [vertex for vertex in target.vertices if degrees[vertex] == 2])
    titles = ["Distraction lemma"] if len(ways) == 1 else [f"Distraction lemma {i + 1}" for i in range(len(ways))]
    return Recipe(tuple(_lemma(target, title, *way, forbidden) for title, way in zip(titles, ways, strict=True)))


def _no_vertex_of_degree_two(least: int) -> str:
    if least == 1:
        return (
            "the target has no vertex of degree 2; a player who lacks only a vertex of degree 1 has no need to "
            "distract, since one move wins"
        )
    return (
        f"the target has no vertex of degree 2; each is in at least {least} edges, so one edge to a fresh vertex "
        "threatens nothing"
    )


def _rests(target: Hypergraph) -> Iterator[Pattern]:
    """For each threat and each star of leaves in it, the threat less the star, rooted at its stem in any order.

    Her blocks can supply all of the leaves, and what is left then is part of what fewer leaves would leave.
    """
    for missing in up_to_twins(target, target.edges, ordered=False):
        threat = tuple(edge for edge in target.edges if edge != missing)
        degrees = Counter(vertex for edge in threat for vertex in edge)
        stars: dict[frozenset[str], list[str]] = defaultdict(list)
        for edge in threat:
            for leaf in (vertex for vertex in edge if degrees[vertex] == 1):
                stars[frozenset(edge) - {leaf}].append(leaf)
        for stem, leaves in stars.items():
            orders = tuple(permutations(vertex for vertex in target.vertices if vertex in stem))
            rest = without(threat, leaves)
            for roots in up_to_twins(Hypergraph(rest), orders, ordered=True) if rest else orders[:1]:
                yield Pattern(rest, roots)


def _minimal(patterns: list[Pattern]) -> list[Pattern]:
    kept: list[Pattern] = []
    for pattern in sorted(patterns, key=lambda each: len(each.edges)):
        if not any(other.is_part_of(pattern) for other in kept):
            kept.append(pattern)
    return kept


Way = tuple[str, tuple[str, ...], tuple[str, ...]]
"""A vertex of degree 2, and what is left of its edges without it: hers to block, and his to take."""


def _ways_to_distract(target: Hypergraph, vertices: list[str]) -> list[Way]:
    """Return one way to distract of each kind, up to the target's automorphisms."""
    [mark] = unused_names("mark", 1, target.vertices)
    kinds: list[tuple[Pattern, Way]] = []
    for vertex in vertices:
        stems = [tuple(v for v in edge if v != vertex) for edge in target.edges if vertex in edge]
        for block, attack in permutations(stems):
            # An extra edge tells the block's stem from the attack's.
            marked = Pattern((*target.edges, (*block, mark)), (vertex, mark))
            if not any(other.is_part_of(marked) for other, _ in kinds):
                kinds.append((marked, (vertex, block, attack)))
    return [way for _, way in kinds]


def _lemma(
    target: Hypergraph, title: str, gone: str, block: tuple[str, ...], attack: tuple[str, ...], forbidden: list[Pattern]
) -> Distraction:
    parameters = tuple(dict.fromkeys([*(vertex for vertex in block if vertex in attack), *block, *attack]))
    holds = Pattern(without(target.edges, [gone]), parameters)
    fresh = "a" if "a" not in target.vertices else unused_names("a", 1, target.vertices)[0]
    patterns = []
    for pattern in forbidden:
        free = [vertex for vertex in pattern.vertices if vertex not in pattern.roots]
        names = [*block, *unused_names("u", len(free), target.vertices)]
        patterns.append(pattern.renamed(dict(zip([*pattern.roots, *free], names, strict=True))))
    return Distraction(target, title, holds, attack, block, fresh, tuple(patterns))


def unused_names(stem: str, number: int, taken: Collection[str]) -> list[str]:
    return list(islice((name for i in count(1) if (name := f"{stem}{i}") not in taken), number))


def readings(lemma: Distraction) -> list[tuple[Distraction, dict[str, str]]]:
    """The ways to distract with what this lemma's player holds: a lemma, and its parameters among his vertices.

    The hypotheses on her depend only on where she must block, so there is one reading for each such place.
    """
    held, own = edge_set(lemma.holds.edges), lemma.parameters
    found = [(lemma, dict(zip(own, own, strict=True)))]
    for other in recipe(lemma.target).lemmas:
        if len(other.holds.isolated) == len(lemma.holds.isolated):
            found += [(other, binding) for binding in other.holds.bindings(held, lemma.holds.isolated)]
    first: dict[frozenset[str], tuple[Distraction, dict[str, str]]] = {}
    for other, binding in sorted(found, key=lambda reading: len(set(reading[1].values()).difference(own))):
        first.setdefault(frozenset(binding[vertex] for vertex in other.block), (other, binding))
    return list(first.values())
