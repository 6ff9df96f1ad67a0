"""The race: he builds a core before she can prepare for his distraction at both of its roots.

docs/reference/draw-rules.md defines each word here, and proves the rule.
"""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.solved.draws.format import Citation, DrawCertificate, Race
from ramseycheck.kernel.solved.draws.pages import NearCopies, PageCounter
from ramseycheck.kernel.solved.draws.position import DrawPosition, DrawRules
from ramseycheck.kernel.solved.infinite.board import Edges, mask_text, renamed, span


def risky_degree(target: Hypergraph) -> int:
    """Returns d - D, the edges that she must own at a stem for it to be risky. Rejects if no race is sound."""
    degree = Counter(chain(*target.shape))
    pages = {vertex for vertex in degree if degree[vertex] == 2}
    if min(degree.values()) != 2 or any(len(edge & pages) > 1 for edge in target.shape):
        raise Rejected("a race needs a target of least degree 2, in which no edge has two vertices of degree 2")
    at_roots, elsewhere = list[int](), [0]
    for page in pages:
        stems = Counter(edge - {vertex} for edge in target.shape if page not in edge for vertex in edge)
        at_roots += [stems.pop(edge - {page}, 0) for edge in target.shape if page in edge]
        elsewhere += stems.values()
    return min(at_roots) - max(elsewhere)


class RaceRule:
    def __init__(self, certificate: DrawCertificate, rules: DrawRules) -> None:
        target, self._boards = rules.target, rules.boards
        self._certificate, self._rules, self._risky_degree = certificate, rules, risky_degree(target)
        pages = [twins for twins in target.twins if sum(twins[0] in edge for edge in target.shape) == 2]
        cores = [PageCounter(target, self._boards, each, less=1) for each in pages]
        # The plans of one position ask the same questions.
        self._copies = lru_cache(maxsize=16)(PageCounter(target, self._boards, max(pages, key=len), less=0).near)
        self._cores = lru_cache(maxsize=16)(lambda *asked: [core for each in cores for core in each.near(*asked)])

    def check_race(self, race: Race) -> None:
        """Checks that, given the races cited, he gets a core with a root that is not risky, within the rounds."""
        if race.rounds == 0:
            self._rules.check_core(race.second, race.roots, race.listed)
            if race.roots[0] not in race.safe:
                raise Rejected("the first root is not safe")
            return
        owned, zones = race.second | {race.move}, list[Edges]()
        needed, roots = {race.move}, set[int]()
        for cited in race.next:
            after, second, free, safe = self._placed(cited)
            if not 0 <= after.rounds < race.rounds or not second <= owned:
                raise Rejected(f"race {cited.number} needs more rounds or edges than the defender has")
            zones.append(free)
            needed |= free - owned
            roots |= safe
        # He picks the vertices that this race does not list, so they are fresh.
        if unknown := [mask for mask in (needed - race.free) | (roots - race.safe) if not mask & ~race.listed]:
            raise Rejected(f"{mask_text(min(unknown))} is not known to be free or safe")
        if not zones or frozenset.intersection(*zones):
            raise Rejected("one move of the attacker's stops every race that is cited")

    def check_applies(self, position: DrawPosition, cited: Citation) -> None:
        """Checks that he can run the cited race from this position, in which he is to move."""
        self._spoilers(position, cited, [])

    def spoilers(self, position: DrawPosition, cited: Citation, moves: list[int]) -> list[int]:
        """Returns those of her `moves` that may spoil the race. After each of the others, it applies."""
        try:
            return self._spoilers(position, cited, moves)
        except Rejected:
            return moves

    def _spoilers(self, position: DrawPosition, cited: Citation, moves: list[int]) -> list[int]:
        """Checks that the race applies now, and returns the moves after which it may not.

        A move changes what a copy or core lacks only if it is one of the edges lacked, and then by one.
        """
        race, second, free, safe = self._placed(cited)
        if position.hub or not self._boards.together(span(cited.places)):
            raise Rejected("a race needs one board, and no hub")
        if not second <= position.second or not free.isdisjoint(position.first):
            raise Rejected(f"race {cited.number} needs an edge that the defender cannot have")
        listed = position.listed | span(cited.places)
        copies = self._copies(position.first, position.second, race.rounds + 2, listed)
        if any(each.lack <= race.rounds + 1 for each in copies):
            raise Rejected(f"the attacker may have a threat within {race.rounds} rounds")
        gaps, spoiling = set[int]().union(*(each.gaps for each in copies)), set(free)
        for root, degree, core in self._roots(position, listed, safe, race.rounds + 1, self._risky_degree - 1):
            if degree >= self._risky_degree and core.lack <= race.rounds:
                raise Rejected(f"the root {mask_text(root)} is risky")
            near = [move for move in moves if core.lack <= race.rounds or move & listed in core.gaps]
            spoiling.update(move for move in near if degree >= self._risky_degree or move & root == root)
        return [move for move in moves if move in spoiling or move & listed in gaps]

    def _roots(
        self, position: DrawPosition, listed: int, safe: frozenset[int], limit: int, least: int
    ) -> Iterator[tuple[int, int, NearCopies]]:
        """Yields the roots that he relies on, with `least` edges of hers and a core of hers within the limit.

        If d <= D even a fresh stem can be risky, so he relies on them all.
        """

        def degree(stem: int) -> int:
            return sum(edge & stem == stem for edge in position.first)

        if self._risky_degree <= 0 or (safe := frozenset(stem for stem in safe if degree(stem) >= least)):
            for core in self._cores(position.first, position.second, limit, listed):
                yield from (
                    (root, degree(root), core) for root in core.roots if root in safe or self._risky_degree <= 0
                )

    def _placed(self, cited: Citation) -> tuple[Race, Edges, Edges, frozenset[int]]:
        race = self._certificate.race(cited.number)
        image = cited.image(race.listed)
        return race, renamed(race.second, image), renamed(race.free, image), renamed(race.safe, image)
