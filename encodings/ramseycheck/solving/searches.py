"""Which searches take a question. Each returns evidence, and none names a winner."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from pathlib import Path

from ramseycheck.jobs.pool import Pool
from ramseycheck.kernel.bundle.data import digest
from ramseycheck.kernel.errors import PastLimit
from ramseycheck.kernel.game.rules import Game, Player, Rules
from ramseycheck.solvers.qbf import QbfSolver
from ramseycheck.solving.draws.solve import draw_search
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.finite.solve import finite_search
from ramseycheck.solving.qbf.bounded import BoundedGame
from ramseycheck.solving.qbf.solve import solve_qbf
from ramseycheck.solving.questions import Observer, title_of
from ramseycheck.solving.side_by_side import Search, run_searches
from ramseycheck.solving.solution import Solution
from ramseycheck.solving.wins.solve import win_search

_FINITE_SECONDS = 256  # a finite board has no default effort, so a share is one of these

Scratch = Callable[[], Path]
"""Makes a temporary folder. Most searches need none, and work even on a full disk."""


@dataclass(frozen=True)
class SolveSettings:
    solver: QbfSolver | None = None
    timeout: float | None = None
    """Seconds, which cover neither compiling nor checking. Without it, infinite boards get a default effort."""
    jobs: int | None = None
    memory: float | None = None
    share: float = 1.0
    """Of the usual effort. With less than all of it, only a win is sought on infinite boards."""

    def check(self, question: Solution) -> None:
        """Refuses a question that is past the limits of every search."""
        if self.solver:
            BoundedGame(question, Player.FIRST, question.within)
        elif question.game.board.fixed:
            NumberedBoard(question.game, question.position)
        elif excuse := win_search(question, None, 1).excuse:
            draws = _draw_searches(question, None, None, Path)
            if not any(each.work for each in draws):
                raise PastLimit(excuse)


def search(
    question: Solution, settings: SolveSettings, pool: Pool, folder: Path | None, scratch: Scratch, observe: Observer
) -> Solution:
    """Returns the question with the evidence that was found, or with the reason why there is none.

    `folder` is the bundle that wants a certificate, if any.
    """
    timeout, whole = settings.timeout, settings.share == 1
    if question.game.board.fixed:
        timeout = timeout if whole else min(timeout or inf, settings.share * _FINITE_SECONDS)
        if settings.solver:
            return solve_qbf(question, settings.solver, timeout, observe)
        return run_searches(pool, question, [finite_search(settings.memory, bool(folder))], timeout, observe)
    searches = [win_search(question, timeout, settings.share)]
    if whole:
        searches += _draw_searches(question, timeout, folder, scratch)
    with Pool(len(searches)) as one_each:
        return run_searches(one_each, question, searches, timeout, observe, settings.jobs, settings.memory)


def checkpoint(folder: Path, question: Solution) -> Path:
    """Returns the file in which an unfinished search for this question keeps its state."""
    return folder.absolute() / f".ramseycheck-search-{digest(title_of(question))[:24]}"


def _draw_searches(question: Solution, timeout: float | None, folder: Path | None, scratch: Scratch) -> list[Search]:
    game = question.game
    if game.rules is not Rules.STRONG or question.within is not None:
        return []
    # A theorem speaks of the empty board alone.
    from_empty_board = not question.position.claimed and question.to_move is Player.FIRST
    if game.target.uniformity > 2 and game == Game(game.target) and from_empty_board:
        # It takes longer to import than many graphs take to solve.
        from ramseycheck.derive.strategies.schema import why_no_schema
        from ramseycheck.solving.lifted import strategy_search

        if not why_no_schema(game.target):
            return [strategy_search(scratch())]
    return [draw_search(question, timeout, checkpoint(folder, question) if folder else None)]
