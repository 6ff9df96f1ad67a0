"""Checking a script for every value of one parameter at once.

Counting proves the script's open claim. Beside that, the script is built at each value that the limits allow, and must
give that claim. Counting can only prove, so where it fails, single values are checked in the ordinary way.
"""

import copy
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from ramseycheck.check.checklist import Checklist
from ramseycheck.check.conclusion import CrossCheck, CrossChecked
from ramseycheck.check.loading import NotLoaded, load_apart
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.settle import Status
from ramseycheck.check.tasks import load_scripts, load_tasks, script_tasks
from ramseycheck.counting.comparison import first_difference
from ramseycheck.jobs.deadline import INTERRUPTED, Deadline
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.workers import NoResult, run_one
from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.proofs.language.tree import Claim, Kind, Parameter
from ramseycheck.kernel.proofs.path import Reach
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict
from ramseycheck.script.loader import MAX_PARAMETER, EveryValue

_FARTHEST_VALUE = 3  # above the least; an ordinary check of a larger one could take hours
_FEWEST_COMPARED = 3

NewRun = Callable[[Sequence[Task], Settings], Run]


class _Compared(NamedTuple):
    """The script gives the open claims up to the `last` value. At the least, a pattern may have more symmetry."""

    last: int
    least_too: bool


def compare_values(
    proofs: Sequence[str], given: Mapping[str, object], tasks: Sequence[Task], parameter: Parameter
) -> _Compared:
    """Build the scripts at each value until one is past a limit. Raises `InputError` unless they give `tasks`."""
    name, least = parameter

    def difference(value: int) -> InputError | None:
        try:
            built = [task for script in load_scripts(proofs, {**given, name: value}) for task in script_tasks(script)]
        except PastLimit:
            raise
        except InputError as error:
            raise InputError(f"for {name} = {value}: {error.message}", error.where) from None
        if len(built) != len(tasks):
            raise InputError(f"the claims for {name} = {value} are not those for every {name}")
        places = (first_difference(task.claim, other.claim, value) for task, other in zip(tasks, built, strict=True))
        message = (
            f"for {name} = {value} the script says something else here than with {name} left open; to be "
            "checked for every value at once, it must treat all values alike, and all rounds of a loop"
        )
        return next((InputError(message, where) for where in places if where), None)

    last, least_too = least, difference(least) is None
    with suppress(PastLimit):
        for value in range(least + 1, MAX_PARAMETER + 1):
            if error := difference(value):
                raise error
            last = value
    if last < least + _FEWEST_COMPARED:
        raise InputError(f"the script is past a limit at {name} = {last + 1}, so too few values can be compared")
    return _Compared(last, least_too)


def load_open(proofs: Sequence[str], given: Mapping[str, object]) -> tuple[Parameter, list[Task]]:
    """The parameter that `given` leaves open, and the scripts' open claims."""
    (name, *more), scripts = [key for key in given if isinstance(given[key], EveryValue)], load_scripts(proofs, given)
    opened = {script.left_open for script in scripts}
    parameter = opened.pop()
    if more or opened or parameter is None:
        raise InputError(f"to check every {name} at once, leave only {name} open, and name only scripts that share it")

    def with_parameter(claim: Claim) -> Claim:
        return replace(claim, lemmas=tuple(map(with_parameter, claim.lemmas)), parameter=parameter)

    tasks = [task for script in scripts for task in script_tasks(script)]
    return parameter, [replace(task, claim=with_parameter(task.claim)) for task in tasks]


class EveryValueCheck:
    """A check in which `given` sets one parameter to `EveryValue`. As in a `Run`, `results` outlasts an interruption.

    With `pictures`, a line is found to each case at the least value.
    """

    def __init__(
        self,
        proofs: Sequence[str],
        given: Mapping[str, object],
        settings: Settings,
        deadline: Deadline,
        counting_run: NewRun,
        ordinary_run: NewRun,
        pictures: bool = False,
    ) -> None:
        self.proofs, self.given, self.deadline = proofs, given, deadline
        self._cross_check, self.settings = settings.cross_check, replace(settings, cross_check=False)
        self.parameter, tasks = load_apart(partial(load_open, proofs, given), deadline, settings.memory)
        self.counting, self._ordinary_run, self._pictures = counting_run(tasks, self.settings), ordinary_run, pictures
        self._witnesses = self._run_at(self.parameter.least, kinds=(Reach.HYPOTHESES,))
        self._ordinary: list[Run] = []  # of single values, the least first
        self._second: Run | None = None  # CaDiCaL's opinion, at the least value
        self._compared: _Compared | str = INTERRUPTED  # or why the values were not compared

    def check(self) -> list[Result]:
        least = self.parameter.least
        self._compare()
        if isinstance(self._compared, str) or (not self._compared.least_too and self._fails_at(least)):
            return self.results()
        self._witnesses.check()
        self.counting.check()
        answers = (entry.answer for each in self.counting.all_checklists() for entry in each.entries if entry.answer)
        doubtful = {answer.value or least for answer in answers if not answer.settled}
        with suppress(NotLoaded):
            for value in sorted(doubtful | {least}) if doubtful else ():
                if value <= least + _FARTHEST_VALUE and (value > least or not self._ordinary) and self._fails_at(value):
                    return self.results()
            if self._cross_check:
                self._second = self._run_at(least, solver_alone=True, kinds=tuple(Kind))
                self._second.check()
            if self._pictures:
                self._witnesses = self._run_at(least, kinds=(Reach.HYPOTHESES, Reach.BRANCH))
                self._witnesses.check()
        return self.results()

    def results(self, interrupted: bool = False) -> list[Result]:
        runs = [self.counting, self._witnesses, *self._ordinary]
        every = zip(self._witnesses.tasks, *(run.results(interrupted) for run in runs), strict=True)
        results = [self._joined(task, counted, singles) for task, counted, _, *singles in every]
        return (
            results if self._second is None else list(map(partial(_crossed, self._second), results, self._second.tasks))
        )

    def all_checklists(self) -> list[Checklist]:
        return [checklist for run in [*self._ordinary, self.counting] for checklist in run.all_checklists()]

    def checklists_for(self, task: Task) -> list[Checklist]:
        """Those of a result's claim. An open claim's have the lines that reach its cases at the least value."""
        for run in self._ordinary:
            if (task.claim, None) in run.checklists:
                return run.checklists_for(task)
        number = [each.claim for each in self.counting.tasks].index(task.claim)
        shown = list(map(copy.copy, self.counting.checklists_for(task)))
        for counted, least in zip(shown, self._witnesses.checklists_for(self._witnesses.tasks[number]), strict=False):
            counted.entries = [*(each for each in least.entries if each.selected), *counted.entries]
        return shown

    def _run_at(self, value: int, **settings: Any) -> Run:
        name = self.parameter.name
        load = partial(load_tasks, self.proofs, {**self.given, name: value})
        tasks = load_apart(load, self.deadline, self.settings.memory)
        if len(tasks) != len(self.counting.tasks):
            raise InputError(f"the claims for {name} = {value} are not those for every {name}")
        return self._ordinary_run(tasks, replace(self.settings, **settings))

    def _fails_at(self, value: int) -> bool:
        """Check one value in the ordinary way. Returns whether every claim fails there."""
        self._ordinary.append(self._run_at(value))
        return all(result.counterexample for result in self._ordinary[-1].check())

    def _compare(self) -> None:
        job = partial(compare_values, self.proofs, self.given, self.counting.tasks, self.parameter)
        try:
            with Pool(1, self.settings.memory) as pool:
                self._compared = run_one(pool, job, self.deadline, lambda: progress("comparing single values"))
        except NoResult as error:
            self._compared = str(error)

    def _joined(self, least_task: Task, counted: Result, singles: list[Result]) -> Result:
        """A proof takes counting, the comparison, and a position that meets each lemma's hypotheses."""
        name, least = self.parameter
        if failed := next((each for each in singles if each.counterexample), None):
            return failed
        if isinstance(self._compared, str):
            doubt = f"the script was not compared at single values of {name}: {self._compared}"
        elif counted.verdict is not Verdict.PROVED:
            return counted
        elif any(each.ledger.unreached(Reach.HYPOTHESES) for each in self._witnesses.checklists_for(least_task)):
            doubt = f"no position was found that meets the hypotheses at {name} = {least}"
        elif not self._compared.least_too and singles[0].verdict is not Verdict.PROVED:
            doubt = f"the script says something else at {name} = {least}, and that is undecided"
        else:
            same = f"the script gives this same claim when {name} is set to any number up to {self._compared.last}"
            return replace(counted, notes=(f"counting shows it for every {name} >= {least}; {same}",))
        return replace(counted, verdict=Verdict.UNDECIDED, notes=(doubt,))


def _crossed(second: Run, result: Result, task: Task) -> CrossChecked:
    """A line that CaDiCaL finds against a counted claim shows a bug, and the claim is then not called proved."""
    checklists = second.checklists_for(task) if result.verdict is Verdict.PROVED else []
    entries = [entry for checklist in checklists for entry in checklist.owed()]
    differed = tuple(entry.title for entry in entries if entry.status is Status.FOUND)
    confirmed = sum(entry.status is Status.IMPOSSIBLE for entry in entries)
    fields = vars(replace(result, verdict=Verdict.UNDECIDED) if differed else result)
    return CrossChecked(**fields, cross_check=CrossCheck(0, differed, 0, 0, len(entries), confirmed))
