"""Checking claims: feeding their obligations to the pool."""

from __future__ import annotations

import math
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from ramseycheck.check.settle import Answer, Status, settle
from ramseycheck.check.sweep import Entry, Sweep
from ramseycheck.check.verdict import Task, conclude, needed
from ramseycheck.errors import InputError
from ramseycheck.language.result import Result
from ramseycheck.language.tree import Claim
from ramseycheck.solvers.backend import BACKENDS
from ramseycheck.solvers.cpsat import require_ortools
from ramseycheck.solvers.pool import Crash, Pool

MAX_HORIZON = 64

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many jobs have ended, and how many are known."""

Job = tuple[Sweep, Entry]


@dataclass(frozen=True)
class Settings:
    horizon: int | None = None
    jobs: int | None = None
    timeout: float | None = None  # seconds for the whole run
    search: float = 30.0  # seconds for each of the two attempts to turn a gap into a loss
    backend: str = "sat"
    cross_check: bool = False

    def __post_init__(self) -> None:
        if self.horizon is not None and not 1 <= self.horizon <= MAX_HORIZON:
            raise InputError(f"the horizon must be from 1 to {MAX_HORIZON} moves, not {self.horizon}")
        if self.timeout is not None and not 0 < self.timeout < math.inf:
            raise InputError(f"the time limit must be a positive number of seconds, not {self.timeout}")
        if not 0 <= self.search < math.inf:
            raise InputError(f"the time to search for a loss must be 0 seconds or more, not {self.search}")
        if self.backend not in BACKENDS:
            raise InputError(f"unknown back end {self.backend!r}; choose from {', '.join(BACKENDS)}")
        if self.backend == "cp-sat" or self.cross_check:
            require_ortools()


class Run:
    """One check of some claims. After an interruption, `results` still tells what was settled."""

    def __init__(self, tasks: Sequence[Task], settings: Settings, progress: Progress | None = None) -> None:
        self.tasks = tasks
        self.settings = settings
        self.progress = progress or (lambda *_: None)
        self.deadline = time.monotonic() + (settings.timeout or math.inf)
        self.backend = "sat" if settings.cross_check else settings.backend
        self.sweeps: dict[Claim, Sweep] = {}
        self.searches: dict[Claim, Sweep] = {}
        for task in tasks:
            for claim in needed(task.claim, settings.horizon):
                if claim not in self.sweeps:
                    self.sweeps[claim] = Sweep(claim, settings.horizon)
                    self.sweeps[claim].patience = settings.search

    def check(self) -> list[Result]:
        with Pool(self.settings.jobs) as pool:
            self._sweep(pool, list(self.sweeps.values()), "checking")
            for task in self.tasks:
                self._search(pool, task.claim)
            if self.settings.cross_check:
                self._second_opinion(pool)
        return self.results()

    def results(self) -> list[Result]:
        horizon, crossed = self.settings.horizon, self.settings.cross_check
        return [
            conclude(task, horizon, self.sweeps_of(task.claim), self.searches.get(task.claim), crossed)
            for task in self.tasks
        ]

    def sweeps_of(self, claim: Claim) -> list[Sweep]:
        return [self.sweeps[each] for each in needed(claim, self.settings.horizon)]

    def job(self, sweep: Sweep, entry: Entry) -> Callable[[], Answer]:
        return partial(settle, sweep.claim, entry.obligation, self.backend)

    def _sweep(self, pool: Pool, sweeps: list[Sweep], doing: str) -> None:
        jobs = ((sweep, entry) for sweep in sweeps for entry in sweep.open_entries())

        def report() -> None:
            entries = [(sweep, entry) for sweep in sweeps for entry in sweep.entries]
            self.progress(doing, sum(not sweep.matters(entry) for sweep, entry in entries), len(entries))

        for (sweep, entry), answer in self._drive(pool, jobs, self.job, Sweep.matters, report):
            sweep.record(entry, answer)

    def _search(self, pool: Pool, claim: Claim) -> None:
        """Unroll from the claim's start, past any step that fails, until a line loses."""
        sweeps, horizon = self.sweeps_of(claim), self.settings.horizon
        if sweeps[-1].refutation or claim in self.searches or not any(sweep.lines for sweep in sweeps):
            return
        if self.settings.search:
            search = self.searches[claim] = Sweep(claim, horizon or MAX_HORIZON, losses_only=True)
            if horizon is None:
                search.patience, search.clock = self.settings.search, time.monotonic()
            self._sweep(pool, [search], "looking for a loss")

    def _second_opinion(self, pool: Pool) -> None:
        """CP-SAT gets each obligation that CaDiCaL was given, with the instances that were found for it."""
        jobs = [(sweep, entry) for sweep in self.sweeps.values() for entry in sweep.owed() if entry.answer]

        def job(sweep: Sweep, entry: Entry) -> Callable[[], Answer]:
            return partial(
                settle, sweep.claim, entry.obligation, "cp-sat", entry.answer.instances if entry.answer else ()
            )

        def report() -> None:
            self.progress("cross-checking", sum(entry.second is not None for _, entry in jobs), len(jobs))

        for (sweep, entry), answer in self._drive(pool, jobs, job, lambda *_: True, report):
            entry.second = answer
            sweep.note(entry, answer)

    def _drive(
        self,
        pool: Pool,
        jobs: Iterable[Job],
        make: Callable[[Sweep, Entry], Callable[[], Answer]],
        matters: Callable[[Sweep, Entry], bool],
        report: Callable[[], None],
    ) -> Iterator[tuple[Job, Answer]]:
        """Keep the pool full until the jobs or the time run out, and drop jobs that no longer matter."""
        waiting, reported = iter(jobs), 0.0
        while True:
            left = self.deadline - time.monotonic()
            for job in pool.running:
                if left <= 0 or not matters(*job):
                    pool.cancel(job)
            while left > 0 and pool.has_room and (job := next(waiting, None)):
                pool.submit(job, make(*job))
            if not pool.running:
                return
            if time.monotonic() > reported + 0.2:
                report()
                reported = time.monotonic()
            for job, result in pool.collect(min(left, 0.25)):
                yield job, Answer(Status.UNDECIDED, reason=result.reason) if isinstance(result, Crash) else result
