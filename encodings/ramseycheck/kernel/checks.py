"""Checks as jobs, which whoever calls the kernel may run side by side."""

import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from ramseycheck.kernel.errors import Rejected, Unverified

Shown = TypeVar("Shown")


@dataclass(frozen=True)
class Accepted(Generic[Shown]):
    """A check ran to its end. It has returned what it `shows`."""

    shows: Shown
    seconds: float


Outcome = Accepted[Any] | Rejected | Unverified

RunChecks = Callable[[Iterable[Callable[[], Outcome]], int], Iterable[Outcome]]
"""Runs so many jobs, and gives their outcomes in order. One that gives none is `Unverified`."""


def one_by_one(jobs: Iterable[Callable[[], Outcome]], _: int) -> Iterator[Outcome]:
    return (job() for job in jobs)


def accept_all(run: RunChecks, titles: list[str], checks: Iterable[Callable[[], Shown]]) -> list[Accepted[Shown]]:
    """Run checks that must all be accepted.

    There is one picklable check for each title. Raises, with the title, at the first that is not accepted.
    """
    accepted = []
    jobs = (partial(_attempt, check) for check in checks)
    for title, outcome in zip(titles, run(jobs, len(titles)), strict=True):
        if not isinstance(outcome, Accepted):
            raise (Rejected if isinstance(outcome, Rejected) else Unverified)(f"{title}: {outcome}")
        accepted.append(outcome)
    return accepted


def _attempt(check: Callable[[], object]) -> Outcome:
    began = time.perf_counter()
    try:
        return Accepted(check(), time.perf_counter() - began)
    except (Rejected, Unverified) as error:
        return error
