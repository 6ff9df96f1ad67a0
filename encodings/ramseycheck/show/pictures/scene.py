"""What a picture shows: a position, the moves that follow it, and each edge's mark at each step."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from itertools import accumulate, count, groupby, islice
from operator import itemgetter
from typing import NamedTuple, Self, TypeVar

from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.workers import NoResult, run_one
from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.copies import edges_of, find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.rules import BOTH, Player, Rules
from ramseycheck.positions.progress import progress
from ramseycheck.positions.threats import threats
from ramseycheck.solving.following.why import Why

# Each costs a search, and two threats already win.
MAX_THREATS = 24
MAX_UNSAFE = 500

LEAST_RING = 8
"""A ring to play on begins with so many vertices, so that they stay put during the opening."""

_SECONDS = 20.0
"""For the search for copies, so that a position on which it would never end still gets a picture."""

Found = TypeVar("Found")


class Mark(NamedTuple):
    """An edge as it is drawn during some steps. Step n is the position after n moves."""

    edge: Edge
    player: Player | None  # None for a target's edge, and for an edge that is unsafe for both
    claimed: bool  # if not, it would complete a copy
    steps: range

    @property
    def move(self) -> int:
        """The number of the move that claimed it, or 0."""
        return self.steps.start if self.claimed else 0


@dataclass(frozen=True)
class Scene:
    target: Hypergraph
    start: Position
    board: Board = INFINITE
    rules: Rules = Rules.STRONG
    moves: tuple[Edge, ...] = ()
    to_move: Player = Player.FIRST
    sources: tuple[str, ...] = ()  # for each move, the script's line, if the strategy made it
    bare: bool = False  # the target alone, with no players
    searching: bool = True  # whether to look for threats and copies
    named: frozenset[str] = frozenset()  # vertices of a finite board that have a name, touched or not
    fault: int | None = None  # the step at which an argument first fails
    blamed: frozenset[Edge] = frozenset()  # the edges that the reason for that names
    naming: tuple[str, ...] = ()  # for the key: where the names come from
    whys: Mapping[int, Why] = field(default_factory=dict, compare=False)  # by the number of the move
    since: int = 0  # the first step at which threats are looked for
    offered: tuple[str, ...] = ()  # the vertices to click on, which are drawn whether touched or not

    @classmethod
    def of_target(cls, target: Hypergraph) -> Self:
        return cls(target, Position.of(target.edges), bare=True, searching=False)

    @property
    def final(self) -> Self:
        """The scene for a picture of its last step alone, in which no earlier threat or reason takes up room."""
        return replace(self, since=self.last, whys={move: why for move, why in self.whys.items() if move == self.last})

    def offering(self, fresh: int) -> Self:
        """Offers all vertices of a finite board. On an infinite one, those touched and at least so many fresh ones."""
        board, offered = self.board, list(self.vertices)
        for part, others in enumerate(board.others(self.vertices) if board.parts else ()):
            offered += islice(others, max(fresh, LEAST_RING - len(board.classes(self.vertices)[part])))
        return replace(self, offered=tuple(sorted(in_order(offered), key=board.part_of)))

    @property
    def unsearched(self) -> Self:
        return replace(self, searching=False)

    @property
    def last(self) -> int:
        return len(self.moves)

    def mover(self, move: int) -> Player:
        return self.to_move if move % 2 else self.to_move.other

    @cached_property
    def positions(self) -> list[Position]:
        numbered = enumerate(self.moves, 1)
        return list(accumulate(numbered, lambda at, move: at.after(self.mover(move[0]), move[1]), initial=self.start))

    @cached_property
    def vertices(self) -> list[str]:
        """A finite board's vertices; on the infinite board, those that are ever touched."""
        return self.board.vertices(self.positions[-1].touched.union(self.named if self.board.order else ()))

    @cached_property
    def copy(self) -> frozenset[Edge]:
        """The edges of the copies that are complete at the last step."""
        copies = [find_copy(self.target, self.positions[-1], team) for team in self._teams]
        return frozenset(edge for copy in copies if copy for edge in edges_of(self.target, copy))

    @cached_property
    def progress(self) -> dict[Player, int]:
        """Each player's progress at the start."""
        return {player: progress(self.target, self.start, player, self.board) for player in BOTH if self.searching}

    @cached_property
    def marks(self) -> list[Mark]:
        end = self.last + 1
        marks = [
            Mark(edge, None if self.bare else player, True, range(end))
            for player in BOTH
            for edge in sorted(self.start.edges(player), key=in_order)
        ]
        marks += [Mark(edge, self.mover(i), True, range(i, end)) for i, edge in enumerate(self.moves, 1)]
        for team in self._teams:
            marks += _runs([edges for edges, _ in self._threats[team]], team[0] if len(team) == 1 else None)
        return marks

    @cached_property
    def bands(self) -> list[tuple[str, Mark]]:
        """The bands that lie under edges, each with its kind. Those of a reason stay until the next reply."""
        steps = range(self.last + 1)
        whys = [self.whys.get(step) or self.whys.get(step - 1) or Why("") for step in steps]
        kinds: dict[str, Sequence[Collection[Edge]]] = {
            "building": [why.building for why in whys],
            "core": [why.core for why in whys],
            "pair": [{edge for pair in why.pairs for edge in pair} for why in whys],
            "blamed": [self.blamed if step == self.fault else () for step in steps],
            "copy": [self.copy if step == self.last else () for step in steps],
        }
        return [(kind, mark) for kind, edges in kinds.items() for mark in _runs(edges, None)]

    def completing(self, player: Player, step: int) -> set[Edge]:
        """The edges with which the player would complete a copy, at a step before the game ends."""
        team = self.rules.builders(player)
        return self._threats[team][step][0] if team else set()

    @property
    def footnotes(self) -> list[str]:
        notes = [] if self.searching or self.bare else ["the search for threats and copies was given up"]
        paired = [mark for kind, mark in self.bands if kind == "pair"]
        if not all(mark.edge.issubset(self.vertices) for mark in [*self.marks, *paired]):
            notes.append("* is any fresh vertex")
        if not self.board.fixed and any(map(self.board.part_of, self.vertices)):
            notes.append("x@2 is on board 2")
        if not all(whole for steps in self._threats.values() for _, whole in steps):
            notes.append(f"not all {'unsafe edges' if self.rules.avoiding else 'threats'} are shown")
        return notes

    @property
    def _teams(self) -> list[tuple[Player, ...]]:
        return list(dict.fromkeys(filter(None, map(self.rules.builders, BOTH)))) if self.searching else []

    @cached_property
    def _threats(self) -> dict[tuple[Player, ...], list[tuple[set[Edge], bool]]]:
        """The completing edges of each side that builds, at each step before the game ends."""
        limit = MAX_UNSAFE if self.rules.avoiding else MAX_THREATS
        positions = self.positions[:-1] if self.copy else self.positions
        return {
            team: [
                _completing_edges(self.target, each, team, self.board, self.vertices, limit)
                if step >= self.since
                else (set(), True)
                for step, each in enumerate(positions)
            ]
            for team in self._teams
        }

    def role(self, player: Player | None, claimed: bool) -> str:
        """What marks of this kind are called."""
        if claimed:
            return player or "target"
        if self.rules.avoiding:
            return f"unsafe for {player}" if player else "unsafe"
        return f"{player} threatens"

    def by_role(self, marks: list[Mark]) -> dict[str, list[Mark]]:
        """The marks in groups, the claimed edges first."""
        groups: dict[str, list[Mark]] = {}
        for mark in sorted(marks, key=lambda mark: (not mark.claimed, mark.player or "")):
            groups.setdefault(str(self.role(mark.player, mark.claimed)), []).append(mark)
        return groups


def _runs(edges_at: Sequence[Collection[Edge]], player: Player | None) -> Iterator[Mark]:
    """Yields a mark for each run of steps at which an edge is among the given ones."""
    for edge in sorted(set().union(*edges_at), key=in_order):
        for present, run in groupby(enumerate(edge in edges for edges in edges_at), itemgetter(1)):
            if present:
                steps = [step for step, _ in run]
                yield Mark(edge, player, False, range(steps[0], steps[-1] + 1))


def _completing_edges(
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


def search_or_give_up(search: Callable[[], Found], instead: Found) -> Found:
    try:
        with Pool(1) as pool:
            return run_one(pool, search, Deadline(_SECONDS))
    except NoResult:
        return instead


def searched(scene: Scene) -> Scene:
    """The scene with its searches done, or else one that does without them."""
    return search_or_give_up(partial(_search, scene), scene.unsearched)


def _search(scene: Scene) -> Scene:
    # The scene caches both, and carries them back.
    _ = scene.marks, scene.progress
    return scene
