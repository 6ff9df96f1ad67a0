"""Running the searches for one question, each in a child process. The first to end with evidence stops the others."""

import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial

from ramseycheck.jobs.deadline import INTERRUPTED, TIME_RAN_OUT, Deadline
from ramseycheck.jobs.pool import Crash, Pool, all_cores
from ramseycheck.jobs.workers import run_jobs
from ramseycheck.solving.solution import Observer, SearchOutcome, Solution
from ramseycheck.solving.status import SearchStatus, Work, logged

_HEAD_START = 4.0
"""CPU seconds in which the first search runs alone, so that an easy question pays nothing for the others."""
_TURN = 1.0
"""Seconds for which searches run, when there are too few jobs for all."""


@dataclass(frozen=True)
class Search:
    seeks: str
    """Such as "a win"."""
    work: Work | None
    """It must be picklable. None if the search cannot take the question."""
    excuse: str = ""


def run_searches(
    pool: Pool,
    question: Solution,
    searches: Sequence[Search],
    timeout: float | None,
    observe: Observer,
    jobs: int | None = None,
    memory: float | None = None,
) -> Solution:
    """Returns the question with the first evidence that is found, or else with how far each search got.

    The pool needs room for all searches, of which `jobs` run at a time. Together they may grow by `memory` gigabytes.
    Past that, the one that has grown most is stopped.
    """
    progress = _Progress(question, searches, timeout, observe)

    def take_turns() -> None:
        if memory:
            progress.limit_memory(pool, memory)
        running = pool.running
        first = int(time.monotonic() / _TURN) % len(running)
        chosen = [seeks for seeks in running if progress.statuses[seeks].found]
        chosen = chosen or (running[first:] + running[:first])[: jobs or all_cores()]
        pool.hold(set(running).difference(chosen))

    for seeks, last in run_jobs(pool, progress.jobs(), None, progress.matters, take_turns, progress.hear):
        if isinstance(last, Crash):
            last = replace(progress.statuses[seeks], stopped_by=last.reason)
        if last.solution.evidence:
            return replace(last.solution, reason=last.stopped_by)
        progress.statuses[seeks] = last
    return progress.so_far(TIME_RAN_OUT)


class _Progress:
    """How far each search has got, and whether it may go on."""

    def __init__(
        self, question: Solution, searches: Sequence[Search], timeout: float | None, observe: Observer
    ) -> None:
        self._question, self._searches, self._observe = question, searches, observe
        self._first = next((search.seeks for search in searches if search.work), "")
        self._first_memory: dict[str, float] = {}
        self._too_large: dict[str, str] = {}
        self._deadlines = {self._first: Deadline(timeout, started=False)}
        self.statuses: dict[str, SearchStatus] = {}
        """Of those that have begun."""

    def jobs(self) -> Iterator[tuple[str, Callable[[], SearchStatus]] | None]:
        deadline = self._deadlines[self._first]
        for search in self._searches:
            if search.work is None:
                continue
            while self.statuses and self._has_head_start(self.statuses[self._first], deadline):
                yield None
            if not (left := deadline.left):
                return
            # The clock stands still for a search while it is compiled.
            self._deadlines.setdefault(search.seeks, Deadline(left, started=False))
            self.statuses[search.seeks] = SearchStatus(self._question)
            yield search.seeks, partial(logged, self._question, search.work)

    def matters(self, seeks: str) -> bool:
        status = self.statuses[seeks]
        return not (status.timed and (self._deadlines[seeks].passed or seeks in self._too_large))

    def limit_memory(self, pool: Pool, gigabytes: float) -> None:
        """Stops the largest search if all have grown too much. Python and the compiled code do not count."""
        taken = {seeks: pool.memory_of(seeks) for seeks in pool.running if self.statuses[seeks].timed}
        grown = {seeks: now - self._first_memory.setdefault(seeks, now) for seeks, now in taken.items()}
        if sum(grown.values()) > gigabytes:
            self._too_large[max(grown, key=grown.__getitem__)] = f"the search needs more than --memory {gigabytes:g}"

    def hear(self, seeks: str, status: SearchStatus) -> None:
        self.statuses[seeks] = status
        if status.timed:
            self._deadlines[seeks].start()
        stages = [each.stage for key, each in self.statuses.items() if not each.stopped_by and self.matters(key)]
        stages = [status.stage] if status.found else stages
        self._observe("; ".join(stages) or status.stage, self.so_far(INTERRUPTED))

    def so_far(self, otherwise: str) -> Solution:
        """Returns what is known now. `otherwise` is what has stopped the searches that did not stop by themselves."""
        if self._question.game.board.fixed:
            # There is one search, and what it has established stands.
            status = self.statuses[self._first]
            return replace(status.solution, reason=status.stopped_by or otherwise)
        outcomes = tuple(self._outcome(search, otherwise) for search in self._searches)
        return replace(
            self._question,
            reason="; ".join(dict.fromkeys(each.stopped_by for each in outcomes if each.reached)),
            positions=sum(each.positions for each in outcomes),
            seconds=sum(each.seconds for each in outcomes),
            searches=outcomes,
        )

    def _outcome(self, search: Search, otherwise: str) -> SearchOutcome:
        if search.seeks not in self.statuses:
            return SearchOutcome(search.seeks, search.excuse or otherwise)
        status = self.statuses[search.seeks]
        so_far = status.solution
        stopped_by = status.stopped_by or self._too_large.get(search.seeks, otherwise)
        if status.unsaved:
            stopped_by += f", and the search's state could not be saved ({status.unsaved})"
        return SearchOutcome(search.seeks, stopped_by, status.stage, so_far.positions, so_far.seconds, status.line)

    @staticmethod
    def _has_head_start(status: SearchStatus, deadline: Deadline) -> bool:
        if status.stopped_by:
            return False
        hurried = deadline.seconds is not None and deadline.left < 0.75 * deadline.seconds
        return status.found or (status.solution.seconds < _HEAD_START and not hurried)
