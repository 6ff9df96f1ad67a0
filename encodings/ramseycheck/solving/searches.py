"""Which searches take a question. Each returns evidence, and none names a winner."""

import gc
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from math import inf
from pathlib import Path

from ramseycheck.jobs.pool import Pool
from ramseycheck.kernel.bundle.data import digest
from ramseycheck.kernel.errors import PastLimit
from ramseycheck.kernel.game.rules import Game, Player, Rules
from ramseycheck.positions.shape import Paged
from ramseycheck.solvers.qbf import QbfSolver
from ramseycheck.solving.draws import limits as draw_limits
from ramseycheck.solving.finite import solve as finite
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.qbf.bounded import BoundedGame
from ramseycheck.solving.qbf.solve import solve_qbf
from ramseycheck.solving.side_by_side import Search, run_searches
from ramseycheck.solving.solution import Observer, Solution, title_of
from ramseycheck.solving.start import Start
from ramseycheck.solving.status import SearchLog
from ramseycheck.solving.stored import stored_evidence, stored_name
from ramseycheck.solving.wins import limits as win_limits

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
    use_stored: bool = True

    def check(self, question: Solution) -> None:
        """Refuses a question that is past the limits of every search."""
        if self.solver:
            BoundedGame(question, Player.FIRST, question.within)
        elif question.game.board.fixed:
            NumberedBoard(question.game, question.position)
        elif excuse := win_search(question, None, 1).excuse:
            draws = _draw_searches(question, None, None, Path)
            if not any(each.work for each in draws) and not (self.use_stored and stored_name(question)):
                raise PastLimit(excuse)


def search(
    question: Solution, settings: SolveSettings, pool: Pool, folder: Path | None, scratch: Scratch, observe: Observer
) -> Solution:
    """Returns the question with the evidence that was found, or with the reason why there is none.

    `folder` is the bundle that wants a certificate, if any.
    """
    timeout, whole = settings.timeout, settings.share >= 1
    if question.game.board.fixed:
        timeout = timeout if whole else min(timeout or inf, settings.share * _FINITE_SECONDS)
        if settings.solver:
            return solve_qbf(question, settings.solver, timeout, observe)
        work = partial(finite.search, memory=settings.memory, certify=bool(folder))
        return run_searches(pool, question, [Search("the value", work)], timeout, observe)
    if settings.use_stored and (name := stored_name(question)):
        return replace(question, evidence=(stored_evidence(name),), stored=name)
    searches = [win_search(question, timeout, settings.share)]
    if whole:
        searches += _draw_searches(question, timeout, folder, scratch)
    with Pool(len(searches)) if whole else nullcontext(pool) as one_each:
        found = run_searches(one_each, question, searches, timeout, observe, settings.jobs, settings.memory)
    return found if found.evidence else replace(found, established=_cited(question))


def compile_for(question: Solution) -> None:
    """Compiles the first search that takes the question, or loads it from disk."""
    if question.game.board.fixed:
        finite.compile_for(question)
    else:
        import_module("ramseycheck.solving.wins.worker").compile_search()


def _cited(question: Solution) -> tuple[str, ...]:
    """Returns what is known of a game on infinite boards without a search."""
    if question.game.rules is Rules.MAKER_BREAKER:
        return ("Maker wins every target in the end, by Ramsey's theorem, which is cited and not checked",)
    if question.position.claimed:
        return ()
    return (f"{question.to_move.other} cannot win, by strategy stealing, which is cited and not checked",)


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
        from ramseycheck.solving.lifted import seek_strategy

        if not why_no_schema(game.target):
            return [Search("a drawing strategy", partial(seek_strategy, scratch=scratch()))]
    return [_draw_search(question, timeout, checkpoint(folder, question) if folder else None)]


def _draw_search(question: Solution, timeout: float | None, file: Path | None) -> Search:
    if (target := draw_limits.accepted_shape(question.game.target)) is None:
        return Search("a draw", None, f"the target is outside its class, the {draw_limits.CLASS}")
    if len(question.game.board.parts) > draw_limits.MOST_BOARDS:
        return Search("a draw", None, f"it takes at most {draw_limits.MOST_BOARDS} boards")
    if len(question.position.touched) > draw_limits.MOST_START_VERTICES:
        return Search("a draw", None, f"it takes positions with at most {draw_limits.MOST_START_VERTICES} vertices")
    effort = None if timeout else draw_limits.DEFAULT_EFFORT
    return Search("a draw", partial(_seek_draw, target=target, effort=effort, file=file))


def win_search(question: Solution, timeout: float | None, share: float) -> Search:
    """Returns the search. Its effort is this share of the default, or unlimited if it has all of it and a timeout."""
    effort = None if timeout and share >= 1 else int(share * win_limits.DEFAULT_EFFORT)
    start = Start(question.game, question.position, question.to_move)
    try:
        win_limits.check_start(start)
    except PastLimit as error:
        return Search("a win", None, error.message)
    return Search("a win", partial(_seek_win, start=start, effort=effort))


def _seek_win(log: SearchLog, start: Start, effort: int | None) -> None:
    # The collector would walk millions of nodes again and again. It runs only to free an earlier search in this child.
    if gc.isenabled():
        gc.disable()
        gc.freeze()
    gc.collect()
    log.update(stage="loading the search")
    from ramseycheck.solving.wins.worker import search_for_win

    search_for_win(log, start, effort)


def _seek_draw(log: SearchLog, target: Paged, effort: int | None, file: Path | None) -> None:
    log.update(stage="compiling or loading the draw search")
    from ramseycheck.solving.draws.worker import search_for_draw

    search_for_draw(log, target, effort, file)
