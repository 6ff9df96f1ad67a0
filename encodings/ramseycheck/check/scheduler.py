"""Which obligation is worked on next, and for how long.

Every obligation gets a short turn before any gets a long one, so a slow one hides no other. A turn goes on from what
the last one found.
"""

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, field

from ramseycheck.check.checklist import Checklist, Entry
from ramseycheck.check.settle import Answer, Status, Turn

FIRST_TURN = 3.0  # seconds of CPU
GROWTH = 8
_OTHER_WAY = 2  # the turn in which the solver gets other settings
_OVERRUN = 10  # a job that takes so many times its turn by the clock is not looking at its own


@dataclass(eq=False)
class Job:
    """The work on one obligation: its turns so far, the unfinished answer of the last, and the turn at hand."""

    checklist: Checklist
    entry: Entry
    turns: int = 0
    so_far: Answer = field(default_factory=lambda: Answer(Status.UNFINISHED))
    turn: Turn = field(default_factory=Turn)
    began: float = 0.0

    @property
    def wanted(self) -> bool:
        return self.checklist.matters(self.entry)


class Scheduler:
    def __init__(self, entries: Iterable[tuple[Checklist, Entry]]) -> None:
        self._fresh = iter(entries)
        self._all_begun = False
        self._waiting: list[Job] = []
        self.running: list[Job] = []

    @property
    def unsettled(self) -> int:
        """How many obligations have been begun, and have no answer yet."""
        return sum(job.wanted for job in (*self.running, *self._waiting))

    def next_job(self, workers: int) -> Job | None:
        job = self._fresh_job() or self._waiting_job()
        if job:
            # A turn ends only to give way to another obligation. A cluster queues more than it runs.
            alone = self._all_begun and len(self.running) + len(self._waiting) < workers
            # CaDiCaL can take a hundred times as long from one start as from another, so it gets a third in any case.
            seconds = math.inf if alone and job.turns > _OTHER_WAY else FIRST_TURN * GROWTH**job.turns
            job.turn, job.began = Turn(seconds, job.turns == _OTHER_WAY), time.monotonic()
            self.running.append(job)
        return job

    def _fresh_job(self) -> Job | None:
        pair = next(self._fresh, None)
        self._all_begun = pair is None
        return pair and Job(*pair)

    def _waiting_job(self) -> Job | None:
        self._waiting = [job for job in self._waiting if job.wanted]
        job = min(self._waiting, key=lambda job: job.turns, default=None)
        if job:
            self._waiting.remove(job)
        return job

    def matters(self, job: Job) -> bool:
        """Whether a running job may go on. If not, the caller kills it."""
        overdue = time.monotonic() > job.began + _OVERRUN * job.turn.seconds
        if overdue and (not self._all_begun or any(each.turns <= job.turns for each in self._waiting)):
            self._queue(job)
        elif job.wanted:
            return True
        self.stop(job)
        return False

    def stop(self, job: Job, seconds: float | None = None) -> None:
        """Count the time of a job, whether or not it gave an answer."""
        self.running.remove(job)
        job.entry.seconds += time.monotonic() - job.began if seconds is None else seconds

    def settles(self, job: Job, answer: Answer) -> bool:
        """End the job's turn. Returns whether this is the obligation's answer; if it is unfinished, it waits again."""
        self.stop(job, answer.seconds or None)
        if answer.status is Status.UNFINISHED:
            job.so_far = answer
            self._queue(job)
        return job.wanted and answer.status is not Status.UNFINISHED

    def _queue(self, job: Job) -> None:
        job.turns += 1
        self._waiting.append(job)
