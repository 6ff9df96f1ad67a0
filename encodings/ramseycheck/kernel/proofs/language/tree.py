"""A claim and its strategy, as an immutable tree. The encoder and the interpreter both read it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

from ramseycheck.kernel.game.names import moves_text
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.language.formula import TRUE, Formula, lies_on

MAX_HORIZON = 64


class Sort(StrEnum):
    VERTEX = "vertex"
    EDGE = "edge"
    TIME = "time"


class Kind(StrEnum):
    """How a line breaks a claim. All but a failed step refute the strategy."""

    OPPONENT_WINS = "opponent-wins"
    GOAL_MISSED = "goal-missed"
    NO_MOVE = "no-move"
    STEP_FAILS = "step-fails"


@dataclass(frozen=True)
class Goal:
    """To win, perhaps `within` so many of one's own moves; or not to lose, perhaps only `until` the opponent
    has made so many of hers. His reply to the last of those is not covered.
    """

    win: bool
    within: int | None = None
    until: int | None = None

    @property
    def counts_moves(self) -> bool:
        return self.within is not None or self.until is not None

    def met_by(self, player: Player, winner: Player | None) -> bool:
        return winner is player or (winner is None and not self.win)

    def __str__(self) -> str:
        if self.until is not None:
            return f"has not lost by the time the opponent has made {moves_text(self.until)}"
        if self.within is not None:
            return f"wins within {moves_text(self.within)}"
        return "wins" if self.win else "does not lose"


@dataclass(frozen=True)
class Fresh:
    """Name a vertex that is in no claimed edge and has no name in scope.

    Among disjoint boards, `boards` may say for each of them when the vertex can lie on it.
    """

    name: str
    where: str
    boards: tuple[Formula, ...] = ()

    @property
    def condition(self) -> Formula:
        return lies_on(self.name, self.boards) if self.boards else TRUE


@dataclass(frozen=True)
class Choose:
    """Name distinct vertices that meet the condition. The adversary picks them."""

    names: tuple[str, ...]
    among: tuple[str, ...] | None
    condition: Formula
    where: str
    ranked: bool = False  # whether the condition is that of `ranking.best`


@dataclass(frozen=True)
class OwnMove:
    vertices: tuple[str, ...]
    where: str


@dataclass(frozen=True)
class OpponentMove:
    name: str
    where: str


@dataclass(frozen=True)
class Stamp:
    name: str
    where: str


@dataclass(frozen=True)
class Assertion:
    """A side claim, a hypothesis, or one part of an invariant."""

    formula: Formula
    text: str
    where: str


@dataclass(frozen=True)
class Case:
    """It applies if distinct vertices `names` meet the condition; the adversary picks them."""

    title: str
    names: tuple[str, ...]
    condition: Formula
    body: tuple[Step, ...]
    where: str


@dataclass(frozen=True)
class Split:
    """The adversary picks any case that applies. A body that does not jump goes on after the split."""

    cases: tuple[Case, ...]
    where: str


@dataclass(frozen=True)
class Enter:
    """Jump to a stage of this claim, by its index."""

    stage: int
    arguments: tuple[str, ...]
    where: str


@dataclass(frozen=True)
class Apply:
    """Jump to a lemma, by its index, with any of the bindings that meets its hypotheses."""

    lemma: int
    bindings: tuple[tuple[str, ...], ...]
    where: str


Step = Fresh | Choose | OwnMove | OpponentMove | Stamp | Assertion | Split | Enter | Apply


@dataclass(frozen=True)
class Stage:
    title: str
    parameters: tuple[tuple[str, Sort], ...]
    to_move: Player
    invariant: tuple[Assertion, ...]
    body: tuple[Step, ...]
    where: str

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(name for name, _ in self.parameters)


class Parameter(NamedTuple):
    """It stands for every whole number from `least` up."""

    name: str
    least: int


@dataclass(frozen=True)
class Claim:
    """The player's strategy, begun in the first stage, meets the goal.

    It starts on the empty board, or else in any position that meets the first stage's invariant and in
    which nobody has won. Lemmas are nested, so none can depend on itself.

    A claim with a `parameter` is *open*. Its tree may also hold what `counting/growing.py` defines, so only counting
    reads it.
    """

    title: str
    game: Game
    player: Player
    goal: Goal
    from_empty_board: bool
    stages: tuple[Stage, ...]
    lemmas: tuple[Claim, ...]
    source: str = ""
    parameter: Parameter | None = None

    def __hash__(self) -> int:
        """Claims are often keys, and to hash the whole tree would take as long as to read it."""
        return hash((self.title, self.goal, self.lemma_uses))

    @cached_property
    def lemma_uses(self) -> int:
        """The lemmas below it, each counted once for every way in which it rests on them."""
        return sum(1 + lemma.lemma_uses for lemma in self.lemmas)

    @property
    def where(self) -> str:
        return self.stages[0].where

    def held_out(self, made: int) -> bool:
        """Whether the opponent has had all the moves that the goal gives her, on the player's turn after `made`."""
        return self.goal.until is not None and made + (self.stages[0].to_move is not self.player) >= self.goal.until


def steps_in(body: tuple[Step, ...]) -> Iterator[Step]:
    for step in body:
        yield step
        if isinstance(step, Split):
            for case in step.cases:
                yield from steps_in(case.body)


def numbered_vertices(game: Game) -> tuple[str, ...]:
    """The names that are always in scope: a fixed board's numbers, or a graph's own names."""
    return tuple(game.board.vertices(())) if game.board.fixed else ()


def label(name: str) -> str:
    """A name as the script wrote it, without the suffix that makes it unique."""
    return name.rpartition("#")[0] or name
