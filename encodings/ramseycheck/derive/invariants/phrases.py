"""The forms that candidates take: a bound, a star of edges, a group of distinct vertices."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

from ramseycheck.derive.invariants.known import Names
from ramseycheck.derive.invariants.scopes import StageScope
from ramseycheck.kernel.game.rules import Player
from ramseycheck.wording import listed

Phrases = Iterator[tuple[str, str]]
"""Lines of script, each with its sentence."""


class LeafStar(NamedTuple):
    """The edges that hold the stem and one vertex of a list."""

    stem: Names
    leaves: str
    size: int


@dataclass(frozen=True)
class Phrasebook:
    """Writes each form of candidate, as strongly as it `holds` so far."""

    scope: StageScope
    holds: Callable[[str], bool]
    amounts: range  # the bounds that are tried for a number of edges

    def ladder(self, text: str, sentence: str, bounds: Iterable[int] | None = None) -> Phrases:
        """Give the line with the first bound that holds."""
        for bound in self.amounts if bounds is None else bounds:
            if self.holds(text.format(bound)):
                singular = re.sub(r"\b1 ((?:more |whole )?(?:edge|page))s\b", r"1 \1", sentence.format(bound))
                yield text.format(bound), singular.replace("at most 0", "no")
                return

    def stars(self, edges: Iterable[Names], text: str, sentence: str) -> Phrases:
        """Say the same of each of these edges: one fact for each star, the largest first."""
        scope = self.scope
        left = [edge for edge in edges if self.holds(text.format(scope.arguments(edge)))]
        while left:
            [(stem, _)] = Counter(stem for edge in left for stem, _ in stems(edge)).most_common(1)
            leaves = [leaf for edge in left for its, leaf in stems(edge) if its == stem]
            if len(leaves) == 1:
                edge = [*stem, *leaves]
                yield text.format(scope.arguments(edge)), sentence.format(f"the edge {'-'.join(scope.spell(edge))}")
            else:
                star = LeafStar(stem, scope.as_list(leaves), len(leaves))
                each = text.format(f"{scope.arguments(stem)}, w")
                yield f"all_of({each} for w in {star.leaves})", sentence.format(self.star_words(star))
            left = [edge for edge in left if not set(stem) <= set(edge)]

    def apart(self, units: Sequence[Names]) -> Phrases:
        """Large groups of units whose vertices all differ, which between them hold each pair of units that does."""

        def members(group: Iterable[Names]) -> list[str]:
            return sorted({*chain(*group)}, key=self.scope.stage.names.index)

        def text(group: Iterable[Names]) -> str:
            return f"distinct({self.scope.arguments(members(group))})"

        groups: list[list[Names]] = []
        for one, other in combinations_with_replacement(units, 2):
            if not any(one in group and other in group for group in groups) and self.holds(text([one, other])):
                groups.append(group := [one, other])
                for unit in units:
                    if all(self.holds(text([unit, member])) for member in group):
                        group.append(unit)
                yield text(group), f"the vertices {self.listed(members(group))} all differ"

    def owned_in(self, player: Player, star: LeafStar) -> str:
        if player is Player.SECOND:
            return f"leaves({self.scope.as_list(star.stem)}, {star.leaves})"
        return f"count({player}.owns({self.scope.arguments(star.stem)}, w) for w in {star.leaves})"

    def star_words(self, star: LeafStar) -> str:
        return f"{'-'.join(self.scope.spell(star.stem))}-w for w in {star.leaves}"

    def listed(self, names: Iterable[str]) -> str:
        return listed(self.scope.spell(names))


def stems(edge: Names) -> Iterator[tuple[Names, str]]:
    """Each way to read the edge as a stem and a leaf."""
    return ((edge[:i] + edge[i + 1 :], edge[i]) for i in reversed(range(len(edge))))
