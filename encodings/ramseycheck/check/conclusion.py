"""From a run's checklists to a result: the kernel's verdict, with the time taken and the reasons for what is open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ramseycheck.check.checklist import MAX_OBLIGATIONS, SLOW, Checklist
from ramseycheck.check.settle import Status
from ramseycheck.jobs.deadline import INTERRUPTED
from ramseycheck.kernel.command import Exit, earned_by
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.path import Reach
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict, judge


@dataclass(frozen=True)
class CrossCheck:
    """How many obligations both back ends settled alike, on which they differ, and how many only one settled."""

    agreed: int
    differed: tuple[str, ...]
    only_sat: int
    only_cp_sat: int
    counted: int = 0  # the other obligations, which counting ruled out
    confirmed: int = 0  # and of those, how many CaDiCaL did too


@dataclass(frozen=True, kw_only=True)
class CrossChecked(Result):
    cross_check: CrossCheck


def exit_code(results: Sequence[Result]) -> Exit:
    """What the verdicts earn, unless the back ends disagree, or only one of them has an answer."""
    code, checks = earned_by(results), [each.cross_check for each in results if isinstance(each, CrossChecked)]
    if code is Exit.FAILED or any(check.differed for check in checks):
        return Exit.FAILED
    return Exit.UNDECIDED if any(check.only_sat or check.only_cp_sat for check in checks) else code


def conclude(
    task: Task, checklists: Sequence[Checklist], search: Checklist | None, crossed: bool, interrupted: bool
) -> Result:
    """The task's result. The claim's own checklist comes last. `search` is the attempt to turn a gap into a loss."""
    ledgers = [checklist.ledger for checklist in checklists]
    for ledger in ledgers:
        for number, impossible in ledger.unreached(Reach.HYPOTHESES).items():
            if impossible:
                check = ledger.listed[number]
                message = f"no position in which nobody has won meets the hypotheses of {check.text!r}"
                raise InputError(message, check.where)
    everything = [*reversed(checklists), *filter(None, [search])]
    result = judge(task, ledgers, [line for checklist in everything for line in checklist.lines])
    if result.verdict is Verdict.UNDECIDED:
        notes = [reason for checklist in checklists for reason in _unsettled(checklist, interrupted)]
        chosen = sum(len(checklist.chosen()) for checklist in checklists)
        if 0 < chosen < result.obligations and all(checklist.holds for checklist in checklists):
            notes.insert(0, f"all that --only chose holds: {chosen} of {result.obligations} obligations")
        result = replace(result, notes=tuple(notes))
    result = replace(result, seconds=sum(checklist.seconds for checklist in everything))
    return CrossChecked(**vars(result), cross_check=_cross_check(everything)) if crossed else result


def _unsettled(checklist: Checklist, interrupted: bool) -> list[str]:
    """Why the checklist is no proof."""
    ended = INTERRUPTED if interrupted else "the check stopped early" if checklist.stopped else "time ran out"
    missing, title = [checklist.entries[number] for number in checklist.ledger.missing()], checklist.claim.title
    reasons = [f"{entry.title}: {entry.answer.reason}" for entry in missing if entry.answer]
    waiting = [entry for entry in missing if entry.selected and not entry.answer]
    reasons += [f"{entry.title}: no answer after {entry.seconds:.0f} s" for entry in waiting if entry.seconds >= SLOW]
    if left_out := sum(not entry.selected for entry in missing):
        reasons.append(f"--only left out {left_out} of the obligations of {title!r}")
    if waiting:
        reasons.append(f"{ended} with {len(waiting)} obligations of {title!r} open")
    elif len(checklist.entries) >= MAX_OBLIGATIONS:
        reasons.append(f"not all obligations of {title!r} were listed; the limit is {MAX_OBLIGATIONS}")
    elif not checklist.ledger.all_listed:
        reasons.append(f"{ended} before all obligations of {title!r} were listed")
    return [*reasons, checklist.remark] if reasons and checklist.remark else reasons


def _cross_check(checklists: Sequence[Checklist]) -> CrossCheck:
    agreed, differed, first_only, second_only = 0, [], 0, 0
    counted = confirmed = 0
    for entry in (entry for checklist in checklists for entry in checklist.owed()):
        first, second = entry.status, entry.second.status if entry.second else Status.UNDECIDED
        if entry.counted and not (first is Status.IMPOSSIBLE and second is Status.FOUND):
            counted += first is Status.IMPOSSIBLE
            confirmed += first is second is Status.IMPOSSIBLE
        elif Status.UNDECIDED in (first, second):
            first_only += first is not Status.UNDECIDED
            second_only += second is not Status.UNDECIDED
        elif first is second:
            agreed += 1
        else:
            differed.append(f"{entry.obligation.where}: {entry.obligation.text}")
    return CrossCheck(agreed, tuple(differed), first_only, second_only, counted, confirmed)
