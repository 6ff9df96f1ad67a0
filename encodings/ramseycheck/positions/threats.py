"""A player's threats, each with the edge that it lacks."""

from collections.abc import Iterator, Sequence
from itertools import combinations, combinations_with_replacement, islice
from typing import NamedTuple

from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.pattern import Pattern, up_to_twins


class Threat(NamedTuple):
    """The player owns `copy`, and would complete it with `missing`, which is unclaimed."""

    missing: Edge
    copy: tuple[Edge, ...]


def threats(
    target: Hypergraph, position: Position, builders: Sequence[Player], board: Board = INFINITE
) -> Iterator[Threat]:
    """Yields one threat for each missing edge. Of untouched vertices that are alike, the first few stand for all."""
    owned, seen = position.edges(*builders), set(position.claimed)
    untouched = [list(islice(names, target.uniformity)) for names in board.others(position.touched)]
    for lacking in up_to_twins(target, target.edges, ordered=False) if len(owned) + 1 >= len(target.edges) else ():
        rest = tuple(edge for edge in target.edges if edge != lacking)
        whole = Pattern(rest, lacking)
        # A vertex that is only in the missing edge, such as a pendant's end, may lie anywhere off the copy.
        loose = whole.isolated
        for binding in Pattern(rest, tuple(v for v in lacking if v not in loose)).bindings(owned, ()):
            for ends in _ends(len(loose), untouched, in_order(position.touched.difference(binding.values()))):
                places = binding | dict(zip(loose, ends, strict=True))
                missing = frozenset(places.values())
                if (
                    missing not in seen
                    and board.is_edge(missing)
                    and (copy := whole.copy_in(owned, places)) is not None
                ):
                    seen.add(missing)
                    yield Threat(missing, tuple(copy))


def _ends(number: int, untouched: list[list[str]], touched: list[str]) -> Iterator[tuple[str, ...]]:
    """The sets of so many vertices, those with the most untouched ones first."""
    for new in reversed(range(number + 1)):
        for classes in combinations_with_replacement(range(len(untouched)), new):
            fresh = [name for i, names in enumerate(untouched) for name in names[: classes.count(i)]]
            if len(fresh) == new:
                yield from ((*fresh, *old) for old in combinations(touched, number - new))
