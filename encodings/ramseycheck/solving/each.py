"""Solving many games side by side: a little effort for each first, then more for those that are left."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path

from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.jobs.workers import Workers, kernel_checks, run_jobs
from ramseycheck.kernel.checks import one_by_one
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.solved.answer import Certificate, Theorems
from ramseycheck.solving.driver import Attempt, Solutions, SolveSettings, answered, solve_one
from ramseycheck.solving.finite.solve import compile_for
from ramseycheck.solving.questions import title_of, unobserved
from ramseycheck.solving.solution import Solution, Winner
from ramseycheck.storage.store import Excerpt, Store

_SHARES = (1 / 256, 1 / 16, 1.0)
"""Of the effort that one `solve` spends. Each round starts afresh, which wastes a fifteenth at most."""


class SolvingEach(Solutions):
    """Solves the questions as one job each. One that the bundle answers already is only verified."""

    def solve_all(self, workers: Workers, store: Store | None) -> None:
        waiting = list(range(len(self.questions)))
        shares = sorted({min(share, self.settings.share) for share in _SHARES})
        for round_, share in enumerate(shares, 1):
            settings = replace(self.settings, share=share, jobs=1)
            jobs = self._jobs(waiting, settings, store, resume=round_ == 1)
            for number, attempt in run_jobs(workers, jobs, waiting=partial(self._show, round_, len(shares))):
                if isinstance(attempt, Crash):
                    attempt = Attempt(replace(self.solutions[number], reason=attempt.reason))
                self._record(number, attempt, store)
            waiting = [number for number in waiting if self.solutions[number].winner is Winner.UNKNOWN]

    def _jobs(
        self, numbers: list[int], settings: SolveSettings, store: Store | None, resume: bool
    ) -> Iterator[tuple[int, Callable[[], Attempt]]]:
        for number in numbers:
            question = self.questions[number]
            earlier = store.excerpt(title_of(question), question.game) if store and resume else None
            yield number, partial(_attempt, question, settings, store.folder.absolute() if store else None, earlier)

    def _show(self, round_: int, rounds: int) -> None:
        decided = sum(each.winner is not Winner.UNKNOWN for each in self.solutions)
        progress(f"solving, round {round_} of {rounds}", decided, len(self.solutions))


def _attempt(question: Solution, settings: SolveSettings, folder: Path | None, earlier: Excerpt | None) -> Attempt:
    """Solves one question in a worker. Only the file that a draw search resumes from is written into `folder`."""
    if earlier and (known := _from_bundle(question, earlier)).winner is not Winner.UNKNOWN:
        return Attempt(replace(known, certificate=()), reused=True)
    # The search is loaded once in each worker, and not again in the children of each game.
    if not question.game.board.fixed:
        import_module("ramseycheck.solving.wins.worker")
    elif not settings.solver:
        compile_for(question)
    with Pool(1) as pool:
        # A finite search has started the pool's child. For other games, to start it would cost more than most checks.
        run = kernel_checks(pool, "checking the certificate") if question.game.board.fixed else one_by_one
        solution, certificates, _ = solve_one(question, settings, pool, folder, unobserved, run)
    return Attempt(replace(solution, certificate=()), certificates)


def _from_bundle(question: Solution, excerpt: Excerpt) -> Solution:
    """Returns the question as the stored evidence answers it. Evidence that the kernel rejects leaves it open."""
    try:
        if games := excerpt.manifest.games:
            return answered(question, question, Certificate(excerpt.files[0], games[0].sha256))
        with scratch_folder() as folder, Store(folder) as store:
            return answered(question, question, Theorems(folder)) if store.add(excerpt) else question
    except (Rejected, InputError, OSError):
        return question
