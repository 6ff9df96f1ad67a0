"""Solving many games side by side: a little effort for each first, then more for those that are left."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib import import_module
from pathlib import Path

from ramseycheck.jobs.deadline import INTERRUPTED
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.jobs.workers import Workers, run_jobs
from ramseycheck.kernel.bundle.data import read_game
from ramseycheck.kernel.checks import one_by_one
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.solved.kinds import check_game
from ramseycheck.solving.driver import SolveSettings, Solving, keep, title_of
from ramseycheck.solving.finite.solve import compile_for
from ramseycheck.solving.solution import Solution, Winner
from ramseycheck.storage.store import Excerpt, Store

_SHARES = (1 / 256, 1 / 16, 1.0)
"""Of the effort that one `solve` spends. Each round starts afresh, which wastes a fifteenth at most."""


@dataclass(frozen=True)
class _Attempt:
    solution: Solution
    certificates: Excerpt | None = None
    reused: bool = False


class SolvingEach:
    """Like `Solving`, for questions that are many. One that the bundle answers already is only verified."""

    def __init__(self, questions: Sequence[Solution], settings: SolveSettings) -> None:
        self.questions, self.settings = questions, settings
        self.solutions = [replace(question, reason=INTERRUPTED) for question in questions]
        self.certified = self.reused = 0

    def solve_all(self, workers: Workers, store: Store | None) -> None:
        waiting = list(range(len(self.questions)))
        shares = sorted({min(share, self.settings.share) for share in _SHARES})
        for round_, share in enumerate(shares, 1):
            settings = replace(self.settings, share=share, jobs=1)
            jobs = self._jobs(waiting, settings, store, resume=round_ == 1)
            for number, attempt in run_jobs(workers, jobs, waiting=partial(self._show, round_, len(shares))):
                self._record(number, attempt, store)
            waiting = [number for number in waiting if self.solutions[number].winner is Winner.UNKNOWN]

    def _jobs(
        self, numbers: list[int], settings: SolveSettings, store: Store | None, resume: bool
    ) -> Iterator[tuple[int, Callable[[], _Attempt]]]:
        for number in numbers:
            question = self.questions[number]
            earlier = store.excerpt(title_of(question), question.game) if store and resume else None
            yield number, partial(_attempt, question, settings, store.folder.absolute() if store else None, earlier)

    def _record(self, number: int, attempt: _Attempt | Crash, store: Store | None) -> None:
        if isinstance(attempt, Crash):
            self.solutions[number] = replace(self.solutions[number], reason=attempt.reason)
            return
        self.solutions[number] = attempt.solution
        self.reused += attempt.reused
        if store and attempt.certificates:
            self.solutions[number], kept = keep(store, attempt.solution, attempt.certificates)
            self.certified += kept

    def _show(self, round_: int, rounds: int) -> None:
        decided = sum(each.winner is not Winner.UNKNOWN for each in self.solutions)
        progress(f"solving, round {round_} of {rounds}", decided, len(self.solutions))


def _attempt(question: Solution, settings: SolveSettings, folder: Path | None, earlier: Excerpt | None) -> _Attempt:
    """A job. Its certificates travel with it, and only the file that a draw search resumes from goes into `folder`."""
    if earlier and (known := _stored_answer(question, earlier)):
        return _Attempt(known, reused=True)
    # The search is loaded once in each worker, and not again in the child that it starts for each game.
    if not question.game.board.fixed:
        import_module("ramseycheck.solving.wins.worker")
    elif not settings.solver:
        compile_for(question)
    solving = Solving([question], settings)
    with Pool(1) as pool:
        certificates = solving.solve_one(0, pool, folder)
    return _Attempt(replace(solving.solutions[0], certificate=()), certificates)


def _stored_answer(question: Solution, excerpt: Excerpt) -> Solution | None:
    """None unless the kernel accepts the certificates, and they are about this very question."""
    from ramseycheck.solving.lifted import verified_draw

    try:
        if not excerpt.manifest.games:
            with scratch_folder() as folder, Store(folder) as store:
                return verified_draw(question, folder, one_by_one) if store.add(excerpt) else None
        shown = check_game(excerpt.files[0], excerpt.manifest.games[0].sha256).document
        game = read_game(json.loads(next(excerpt.files[0].lines()))["game"])
    except (Rejected, InputError, OSError):
        return None
    asked = (question.game, question.position, question.to_move)
    if (game, Position.of(shown["first"], shown["second"]), shown["to_move"]) != asked:
        return None
    winner, moves, within = shown["winner"], shown.get("moves"), question.within
    if winner == Winner.NONE_WITHIN:
        answers = shown["within"] == within
    else:
        answers = winner in tuple(Winner) and (
            within is None or (winner == Winner.FIRST and moves is not None and moves <= within)
        )
    return replace(question, winner=Winner(winner), moves=moves) if answers else None
