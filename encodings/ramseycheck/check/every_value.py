"""Checking a script for every value of one parameter at once.

Counting can only prove. The least value is also checked in the ordinary way, which shows that there the
hypotheses can be met; and where counting fails, the value that it points to is checked too, to find a real line.
The script is also built at each larger value that the limits allow, and must give the claims that were counted.
"""

from __future__ import annotations

import hashlib
import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ramseycheck.check.cache import AnswerCache
from ramseycheck.check.checklist import Checklist, Entry
from ramseycheck.check.loading import NotLoaded, load_apart
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.scheduler import Job
from ramseycheck.check.selection import check_selection
from ramseycheck.check.settle import Answer, Heard, Status
from ramseycheck.check.tasks import load_scripts, load_tasks, script_tasks
from ramseycheck.counting.comparison import first_difference
from ramseycheck.counting.rules import counted_obligations
from ramseycheck.counting.symbolic import Linear
from ramseycheck.counting.tableau import possible_at
from ramseycheck.jobs.deadline import INTERRUPTED, Deadline
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.workers import NoResult, run_one
from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.path import Obligation
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict
from ramseycheck.script.loader import MAX_PARAMETER, EveryValue
from ramseycheck.solvers import arithmetic
from ramseycheck.solvers.backend import solver_version

_FARTHEST_VALUE = 3  # above the least; an ordinary check of a larger one could take hours
_FEWEST_COMPARED = 3


@dataclass(frozen=True)
class _NotRuledOut(Answer):
    value: int = 0


def count_out(obligation: Obligation, parameter: Linear, heard: Heard, seconds: float) -> Answer:
    """Runs in a child process. Z3 has most of the time, so a later turn soon gets to where the last one stopped."""
    began, end = time.perf_counter(), time.process_time() + seconds

    def solve(script: Sequence[str], assumptions: Sequence[str], unwanted: Sequence[set[int]]) -> set[int] | int:
        question = hashlib.sha256(repr((script, assumptions, unwanted)).encode()).digest()
        if question not in heard:
            if time.process_time() > end:
                raise TimeoutError
            heard[question] = arithmetic.solve(script, assumptions, unwanted)
        return heard[question]

    try:
        value = possible_at(obligation, parameter.least, solve)
    except TimeoutError:
        return Answer(Status.UNFINISHED, seconds=time.perf_counter() - began, heard=heard)
    if value is None:
        return Answer(Status.IMPOSSIBLE, seconds=time.perf_counter() - began)
    reason = f"counting does not rule this out at {parameter.parameter} = {value}"
    return _NotRuledOut(Status.UNDECIDED, reason=reason, seconds=time.perf_counter() - began, value=value)


class CountingRun(Run):
    def __init__(
        self,
        tasks: Sequence[Task],
        settings: Settings,
        parameter: Linear,
        deadline: Deadline,
        caches: Mapping[str, AnswerCache],
    ) -> None:
        super().__init__(tasks, settings, deadline, caches)
        self.backend = "z3"
        self.parameter = parameter
        self.doubtful: set[int] = set()

    def new_checklist(self, claim: Claim, horizon: int | None, cache: AnswerCache | None) -> Checklist:
        settings, owed = self.settings, counted_obligations(claim)
        return Checklist(claim, None, patience=settings.search, source=owed, only=settings.only, cache=cache)

    def work(self, job: Job) -> Callable[[], Answer]:
        return partial(count_out, job.entry.obligation, self.parameter, job.so_far.heard, job.turn.seconds)

    def record(self, checklist: Checklist, entry: Entry, answer: Answer) -> None:
        if isinstance(answer, _NotRuledOut):
            self.doubtful.add(answer.value)
            # There can be no proof now, so the rest gets only as long as it does after a step has failed.
            checklist.clock = checklist.clock or time.monotonic()
            self.setback = self.setback or f"{entry.title}: {answer.reason}; "
        super().record(checklist, entry, answer)


def compare_values(
    proofs: Sequence[str], given: Mapping[str, object], tasks: Sequence[Task], parameter: Linear
) -> int | InputError:
    """The last value at which the scripts can be built, if up to there they give the open claims of `tasks`.

    The least value is left out: it is checked by itself, and a pattern may have more symmetry there.
    """
    name, last = parameter.parameter, parameter.least
    for value in range(last + 1, MAX_PARAMETER + 1):
        try:
            built = [task for script in load_scripts(proofs, {**given, name: value}) for task in script_tasks(script)]
        except PastLimit:
            break
        except InputError as error:
            return InputError(f"for {name} = {value}: {error.message}", error.where)
        if len(built) != len(tasks):
            return InputError(f"the claims for {name} = {value} are not those for every {name}")
        for task, other in zip(tasks, built, strict=True):
            if where := first_difference(task.claim, other.claim, value):
                return InputError(
                    f"for {name} = {value} the script says something else here than with {name} left open; to be "
                    "checked for every value at once, it must treat all values alike, and all rounds of a loop",
                    where,
                )
        last = value
    if last < parameter.least + _FEWEST_COMPARED:
        return InputError(f"the script is past a limit at {name} = {last + 1}, so too few values can be compared")
    return last


def _load_open(proofs: Sequence[str], given: Mapping[str, object]) -> tuple[Linear, list[Task]]:
    (name, *more), scripts = [key for key in given if isinstance(given[key], EveryValue)], load_scripts(proofs, given)
    opened = {script.left_open for script in scripts}
    parameter = opened.pop()
    if more or opened or parameter is None:
        raise InputError(f"to check every {name} at once, leave only {name} open, and name only scripts that share it")
    return parameter, [task for script in scripts for task in script_tasks(script)]


class EveryValueCheck:
    """`given` sets one parameter to `EveryValue`. As with a `Run`, `results` can be read after an interruption."""

    def __init__(
        self,
        proofs: Sequence[str],
        given: Mapping[str, object],
        settings: Settings,
        deadline: Deadline | None = None,
        caches: Callable[[str], Mapping[str, AnswerCache]] = lambda _: {},
    ) -> None:
        """`caches` gives those of a solver."""
        self.proofs, self.given, self.settings, self.deadline = proofs, given, settings, deadline or Deadline()
        parameter, tasks = load_apart(partial(_load_open, proofs, given), self.deadline, settings.memory)
        self.name, self.least = parameter.parameter, parameter.least
        if settings.horizon or settings.backend != "sat" or settings.cross_check:
            raise InputError(f"a check of every {self.name} at once has no horizon and no second back end")
        check_selection([task.claim for task in tasks], settings.only)
        self._counting = CountingRun(tasks, settings, parameter, self.deadline, caches(arithmetic.version()))
        self._caches = caches(solver_version(settings.backend))
        self._ordinary = [self._run_at(self.least)]  # and then at the values that counting points to
        self._compared: int | str = INTERRUPTED  # the last value, or why there is none

    def check(self) -> list[Result]:
        if any(map(self._stands, self._ordinary[0].check())) and self._compare():
            self._counting.check()
            for value in sorted(self._counting.doubtful):
                if self.least < value <= self.least + _FARTHEST_VALUE:
                    with suppress(NotLoaded):
                        self._ordinary.append(self._run_at(value))
                        self._ordinary[-1].check()
        return self.results()

    def results(self, interrupted: bool = False) -> list[Result]:
        runs = [self._counting, *self._ordinary]
        return [self._joined(*each) for each in zip(*(run.results(interrupted) for run in runs), strict=True)]

    def all_checklists(self) -> list[Checklist]:
        return [checklist for run in [*self._ordinary, self._counting] for checklist in run.all_checklists()]

    def _run_at(self, value: int) -> Run:
        load = partial(load_tasks, self.proofs, {**self.given, self.name: value})
        tasks = load_apart(load, self.deadline, self.settings.memory)
        if len(tasks) != len(self._counting.tasks):
            raise InputError(f"the claims for {self.name} = {value} are not those for every {self.name}")
        return Run(tasks, self.settings, self.deadline, self._caches)

    def _stands(self, least: Result) -> bool:
        """Whether it is worth counting. With --only, the best that the least value can be is undecided."""
        partly = self.settings.only is not None and least.verdict is Verdict.UNDECIDED
        return partly or least.verdict is Verdict.PROVED

    def _compare(self) -> bool:
        """Raises `InputError` if the script treats some value unlike the others."""
        job = partial(compare_values, self.proofs, self.given, self._counting.tasks, self._counting.parameter)
        try:
            with Pool(1, self.settings.memory) as pool:
                last = run_one(pool, job, self.deadline)
        except NoResult as error:
            self._compared = str(error)
            return False
        if isinstance(last, InputError):
            raise last
        self._compared = last
        return True

    def _joined(self, counted: Result, least: Result, *others: Result) -> Result:
        """A proof takes all three: the least value, the comparison, and counting."""
        if failed := next((each for each in (least, *others) if each.counterexample), None):
            return failed
        if not self._stands(least):
            return least
        if isinstance(self._compared, str):
            unknown = f"the script was not compared at larger values of {self.name}: {self._compared}"
            return replace(least, verdict=Verdict.UNDECIDED, notes=(unknown,))
        if counted.verdict is not Verdict.PROVED:
            return counted
        trust = (
            f"this verdict trusts the solver, {arithmetic.version()}, for every {self.name} >= {self.least}; "
            f"the script gives the same claim when {self.name} is set to any number up to {self._compared}"
        )
        return replace(counted, notes=(trust,)) if least.verdict is Verdict.PROVED else least
