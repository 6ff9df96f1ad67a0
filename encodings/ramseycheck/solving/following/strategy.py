"""What the strategies of wins and draws have in common."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any, Generic, Self, TypeVar

from ramseycheck.kernel.errors import IllegalPlay, InputError, Rejected
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import winning_edge
from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.solved.infinite.board import InfiniteBoards, vertices_of
from ramseycheck.kernel.solved.infinite.start import InfiniteStart
from ramseycheck.solving.following.why import Move, Reason, Why

Memory = TypeVar("Memory")
_ENDINGS = (Reason.RACE, Reason.DISTRACTION, Reason.LINE, Reason.SPRINT, Reason.WIN)


@dataclass(frozen=True)
class Naming:
    """The real vertex of each number in a certificate. It gets one only when a move uses it, to be fresh then."""

    board: Board
    boards: InfiniteBoards
    names: Mapping[int, str]
    only: int | None = None  # the real board of every number, in a race

    def real(self, mask: int, touched: Collection[str]) -> tuple[Edge, Self]:
        """Returns the real edge. A number without a vertex gets one outside `touched`."""
        names, parts = dict(self.names), self._parts()
        for vertex in vertices_of(mask):
            if vertex not in names:
                part = parts[self.boards.board_of(vertex)] if self.only is None else self.only
                names[vertex] = next(self.board.others({*touched, *names.values()})[part])
        return frozenset(map(names.__getitem__, vertices_of(mask))), replace(self, names=names)

    def filled(self, part: Edge, touched: Collection[str]) -> Edge:
        """Returns an edge that holds these vertices, and otherwise ones that are neither touched nor numbered."""
        fresh = self.board.others({*touched, *self.names.values()})[min(map(self.board.part_of, part), default=0)]
        return part.union(islice(fresh, self.boards.uniformity - len(part)))

    def numbered(self, edge: Edge, listed: int) -> tuple[int, Self]:
        """Returns the edge as a mask. A vertex without a number gets the lowest of its board outside `listed`."""
        numbers, parts = {name: vertex for vertex, name in self.names.items()}, self._parts()
        for name in in_order(edge.difference(numbers)):
            numbers[name] = self.boards.unlisted(listed, 1)[parts.index(self.board.part_of(name))]
            listed |= numbers[name]
        return sum(map(numbers.__getitem__, edge)), replace(self, names={v: name for name, v in numbers.items()})

    def cited(self, image: Mapping[int, int]) -> Self:
        """Returns the naming for an entry whose vertex v lies at `image[v]`."""
        return replace(self, names={v: self.names[place] for v, place in image.items() if place in self.names})

    def _parts(self) -> list[int]:
        """The real board of each of the certificate's. Those with no vertex yet are alike."""
        known = {self.boards.board_of(vertex): self.board.part_of(name) for vertex, name in self.names.items()}
        left = (part for part in range(self.boards.number) if part not in known.values())
        return [known[board] if board in known else next(left) for board in range(self.boards.number)]


@dataclass(frozen=True)
class Followed:
    """A game in which one player has followed a certificate, and in which the opponent is to move, if anyone is."""

    referee: Referee
    whys: tuple[Why, ...]  # for each of the player's moves
    memory: Any

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return tuple(why.rule for why in self.whys if why.rule)

    @property
    def ending(self) -> Reason | None:
        """The rule that has settled all further play, so that no listed position follows, if one has."""
        return next((reason for reason in self.reasons if reason in _ENDINGS), None)


@contextmanager
def faults_named() -> Iterator[None]:
    """Reports a fault in the certificate as bad input, since a bundle is followed without being verified first."""
    try:
        yield
    except (Rejected, IllegalPlay, RecursionError) as error:
        raise InputError(f"the certificate is faulty here, as `verify` will confirm: {error}") from None


class CertifiedStrategy(ABC, Generic[Memory]):
    """The player wins at once if that is possible, and otherwise moves as the certificate says."""

    def __init__(self, start: InfiniteStart, player: Player) -> None:
        self.start, self.player = start, player
        self.referee = Referee.start(start.game, start.position, start.to_move)
        self._depths: dict[int, int] = {}
        self._naming = Naming(start.game.board, start.boards, start.names)

    def begin(self) -> Followed:
        return self._go_on(self.referee, (), None)

    def after(self, game: Followed, move: Edge) -> Followed:
        """The opponent's move, and the reply. Raises `IllegalPlay` if the referee does not allow the move."""
        return self._go_on(game.referee.play(move), game.whys, game.memory)

    def branches(self, game: Followed) -> list[list[Edge]]:
        """The opponent's moves that matter, in classes that are answered alike. Those that last longest come first."""
        if block := self.winning_move(game.referee):
            return [[block]]
        classes: dict[tuple[int, object], list[Edge]] = {}
        with faults_named():
            for move, cited, rule in self._moves(game.referee, game.memory):
                if move not in game.referee.position.claimed:
                    classes.setdefault((0, rule) if cited is None else (self._depth(cited), cited), []).append(move)
        return [classes[kind] for kind in sorted(classes, key=lambda kind: -kind[0])] or [[self._spare(game.referee)]]

    @abstractmethod
    def _moves(self, referee: Referee, memory: Memory) -> Iterator[tuple[Edge, int | None, object]]:
        """Yields the opponent's moves, each with the listed position that its answer cites, or else with its rule."""

    @abstractmethod
    def _wait(self) -> Memory:
        """Returns what to remember at the start, if the opponent is to move."""

    @abstractmethod
    def _reply(self, referee: Referee, memory: Memory | None) -> tuple[Edge, Why, Memory]:
        """Returns the player's move, why it is made, and what to remember. `memory` is None at the start."""

    @abstractmethod
    def _cited(self, number: int) -> Iterable[int]:
        """The listed positions to which this one leads."""

    def _depth(self, number: int) -> int:
        """The most listed positions that a play passes through, from this one on."""
        if number not in self._depths:
            self._depths[number] = 1  # a faulty certificate may go round in a circle
            self._depths[number] = 1 + max(map(self._depth, self._cited(number)), default=0)
        return self._depths[number]

    def winning_move(self, referee: Referee) -> Edge | None:
        return winning_edge(referee.target, referee.position, [self.player], referee.board)

    def _spare(self, referee: Referee) -> Edge:
        return self._naming.filled(frozenset(), referee.position.touched)

    def _go_on(self, referee: Referee, whys: tuple[Why, ...], memory: Memory | None) -> Followed:
        with faults_named():
            if referee.over or referee.to_move is not self.player:
                return Followed(referee, whys, memory or self._wait())
            if edge := self.winning_move(referee):
                return Followed(referee.play(edge), (*whys, Move(referee, edge).why(Reason.WIN)), None)
            edge, why, memory = self._reply(referee, memory)
            return Followed(referee.play(edge), (*whys, why), memory)
