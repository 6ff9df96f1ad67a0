"""The one interface through which work is run, on this machine or on a cluster."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar

from ramseycheck.jobs.deadline import TIME_RAN_OUT, Deadline
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Crash, News, Pool
from ramseycheck.kernel.checks import RunChecks
from ramseycheck.kernel.errors import Unverified

if TYPE_CHECKING:
    from ramseycheck.jobs.cluster import Cluster

Workers: TypeAlias = "Pool | Cluster"
Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

_LOOK = 0.2  # seconds between two looks at the clock


class NoResult(Exception):
    """A job ran out of time or died. The message says which."""


def open_workers(jobs: int | None, scheduler: str | None, memory: float | None) -> AbstractContextManager[Workers]:
    """Returns a pool, or the cluster of a scheduler. `memory` is in gigabytes, for each job."""
    if scheduler is None:
        return Pool(jobs, memory)
    from ramseycheck.jobs.cluster import Cluster

    return Cluster(scheduler, jobs, memory)


def run_jobs(
    workers: Workers,
    jobs: Iterable[tuple[Key, Callable[[], Value]] | None],
    deadline: Deadline | None = None,
    matters: Callable[[Key], bool] = lambda _: True,
    waiting: Callable[[], None] = lambda: None,
    hear: Callable[[Key, Any], None] = lambda *_: None,
) -> Iterator[tuple[Key, Value | Crash]]:
    """Keeps the workers busy until the jobs or the time run out, and yields each result as it comes.

    The next job is asked for only when there is room for it; None means that there is none for now. A job that
    no longer `matters` is killed, and so is whatever runs when the caller stops asking. `waiting` is called
    several times a second, and `hear` with whatever a job on this machine says through `tell`.
    """
    deadline, left = deadline or Deadline(), iter(jobs)
    try:
        while not deadline.passed:
            for key in workers.running:
                if not matters(key):
                    workers.cancel(key)
            while workers.has_room and not deadline.passed and (job := next(left, None)):
                workers.submit(*job)
            if not workers.running:
                return
            waiting()
            for key, result in workers.collect(min(deadline.left, _LOOK)):
                if isinstance(result, News):
                    hear(key, result.content)
                else:
                    yield key, result
    finally:
        for key in workers.running:
            workers.cancel(key)


def run_in_order(
    workers: Workers, jobs: Iterable[Callable[[], Value]], doing: str, total: int | None = None
) -> Iterator[Value | Crash]:
    """Runs the jobs side by side, and yields each one's result in turn."""
    ended: dict[int, Value | Crash] = {}
    given = 0

    def report() -> None:
        progress(doing, given + len(ended), total)

    for number, result in run_jobs(workers, enumerate(jobs), waiting=report):
        ended[number] = result
        while given in ended:
            yield ended.pop(given)
            given += 1


def run_one(
    pool: Pool,
    job: Callable[[], Value],
    deadline: Deadline | None = None,
    waiting: Callable[[], None] = lambda: None,
    hear: Callable[[Any], None] = lambda _: None,
) -> Value:
    """Runs one job in a child that is killed at the deadline. Raises `NoResult` if it gives none."""
    for _, result in run_jobs(pool, [(0, job)], deadline, waiting=waiting, hear=lambda _, news: hear(news)):
        if isinstance(result, Crash):
            raise NoResult(result.reason)
        return result
    raise NoResult(TIME_RAN_OUT)


def kernel_checks(workers: Workers, doing: str) -> RunChecks:
    """Returns a way to run the kernel's checks on these workers."""
    return lambda jobs, total: (
        Unverified(each.reason) if isinstance(each, Crash) else each
        for each in run_in_order(workers, jobs, doing, total)
    )
