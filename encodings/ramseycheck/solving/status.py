"""Running a search in a child process, so that it can be watched, and killed at any moment.

The search never has to stop by itself, so no half-finished work can pass for an answer.
"""

from __future__ import annotations

import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from threading import stack_size
from typing import Any

from ramseycheck.jobs.deadline import TIME_RAN_OUT, Deadline
from ramseycheck.jobs.pool import Crash, Pool, tell
from ramseycheck.jobs.workers import run_jobs
from ramseycheck.kernel.game.position import Edge
from ramseycheck.solving.questions import Observer
from ramseycheck.solving.solution import Solution

_BETWEEN_NEWS = 0.2  # seconds


@dataclass(frozen=True)
class SearchStatus:
    """What a search has so far. The time limit counts from when it is first `timed`, and stops it only then."""

    solution: Solution
    stage: str = "preparing the search"
    timed: bool = False
    lines: list[str] | None = None
    """Those of a certificate."""
    stopped_by: str = ""
    found: bool = False
    """It has its answer, and is only making the certificate."""
    line: tuple[Edge, ...] = ()
    """The line that it is working on."""
    unsaved: str = ""
    """Why the file that it would resume from could not be written."""


class SearchLog:
    """Where a search keeps its status, which the parent is told several times a second."""

    def __init__(self, question: Solution) -> None:
        self.status = SearchStatus(question)
        self.visited: Callable[[], int] = lambda: 0
        self._began: float | None = None

    @contextmanager
    def searching(self) -> Iterator[None]:
        """The solution's cost is what is spent in here."""
        self._began = time.process_time()
        self.update(stage="searching", timed=True)
        try:
            yield
        finally:
            self.status, self._began = self.with_cost(), None

    def with_cost(self) -> SearchStatus:
        began, status = self._began, self.status
        if began is None:
            return status
        cost = replace(status.solution, positions=self.visited(), seconds=time.process_time() - began)
        return replace(status, solution=cost)

    def update(self, **changes: Any) -> None:
        """Change some fields of the status."""
        self.status = replace(self.status, **changes)
        self.send()

    def send(self) -> None:
        tell(replace(self.with_cost(), lines=None))


Work = Callable[[SearchLog], None]


def watch(pool: Pool, question: Solution, work: Work, timeout: float | None, observe: Observer) -> SearchStatus:
    """The last status. `work` must be picklable."""
    status, deadline = SearchStatus(question), Deadline(timeout, started=False)

    def hear(_: object, news: SearchStatus) -> None:
        nonlocal status
        status = news
        if status.timed:
            deadline.start()
        observe(status.stage, status.solution)

    job = partial(logged, question, work)
    for _, last in run_jobs(pool, [(0, job)], matters=lambda _: not (status.timed and deadline.passed), hear=hear):
        return replace(status, stopped_by=last.reason) if isinstance(last, Crash) else last
    return replace(status, stopped_by=TIME_RAN_OUT)


def logged(question: Solution, work: Work) -> SearchStatus:
    """A job. The work has a thread of its own, since compiled code cannot stop to send news."""
    log = SearchLog(question)
    # The searches recurse once for each edge, and some systems give threads small stacks.
    stack_size(64 << 20)
    with ThreadPoolExecutor(1) as thread:
        working = thread.submit(work, log)
        while wait([working], _BETWEEN_NEWS).not_done:
            log.send()
    log.send()
    working.result()
    return log.status
