"""From settled obligations to a verdict. Nothing else in `check` says `proved`."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ramseycheck.check.settle import Status
from ramseycheck.check.sweep import MAX_OBLIGATIONS, Sweep
from ramseycheck.encode.obligations import needed
from ramseycheck.encode.path import Reach
from ramseycheck.errors import InputError
from ramseycheck.language.result import CrossCheck, Result, Verdict
from ramseycheck.language.tree import Claim


@dataclass(frozen=True)
class Task:
    """A claim to check, and what its script expects."""

    proof: str
    claim: Claim
    expected: Verdict = Verdict.PROVED
    horizon: int | None = None


def conclude(task: Task, sweeps: Sequence[Sweep], search: Sweep | None, crossed: bool) -> Result:
    """`sweeps` are those of `needed`, in its order. `search` is the attempt to turn a gap into a loss."""
    claim, horizon, own = task.claim, task.horizon, sweeps[-1]
    if [(sweep.claim, sweep.horizon, sweep.losses_only) for sweep in sweeps] != [
        (each, horizon, False) for each in needed(claim, horizon)
    ]:
        raise ValueError("these are not the claim's obligations")
    for sweep in sweeps:
        for check, impossible in sweep.unreached(Reach.HYPOTHESES).items():
            if impossible:
                message = f"no position in which nobody has won meets the hypotheses of {check.text!r}"
                raise InputError(message, check.where)
    line = own.refutation or (search and search.refutation)
    notes: list[str] = []
    if line:
        verdict = Verdict.REFUTED
    elif lines := [each for sweep in reversed(sweeps) for each in sweep.lines]:
        verdict, line = Verdict.GAP, max(lines, key=lambda each: each.claim == claim and each.from_own_start)
    elif notes := [reason for sweep in sweeps for reason in _unsettled(sweep)]:
        verdict = Verdict.UNDECIDED
    else:
        ends = all(own.unreached(Reach.HORIZON).values()) and (Reach.HORIZON,) not in own.reached
        verdict = Verdict.PROVED if ends else Verdict.BOUNDED
        notes = [
            check.unreached_note(dead) for sweep in sweeps for check, dead in sweep.unreached(Reach.BRANCH).items()
        ]
    return Result(
        task.proof,
        claim,
        verdict,
        task.expected,
        horizon,
        sum(len(sweep.owed()) for sweep in sweeps),
        sum(sweep.seconds for sweep in sweeps) + (search.seconds if search else 0),
        line or None,
        tuple(notes),
        _cross_check([*sweeps, search] if search else sweeps) if crossed else None,
    )


def _unsettled(sweep: Sweep) -> list[str]:
    """Why the sweep is no proof; nothing if it is one."""
    open_entries = [entry for entry in sweep.owed() if entry.status is not Status.IMPOSSIBLE]
    vacuity = sweep.unreached(Reach.HYPOTHESES)
    open_entries += [entry for entry in sweep.entries if any(entry.obligation is check for check in vacuity)]
    reasons = [
        f"{entry.obligation.where}: {entry.obligation.text}: {entry.answer.reason}"
        for entry in open_entries
        if entry.answer
    ]
    if waiting := len(open_entries) - len(reasons):
        reasons.append(f"time ran out with {waiting} obligations of {sweep.claim.title!r} open")
    elif not sweep.all_listed:
        reasons.append(f"not all obligations of {sweep.claim.title!r} were listed; the limit is {MAX_OBLIGATIONS}")
    return reasons


def _cross_check(sweeps: Sequence[Sweep]) -> CrossCheck:
    agreed, differed, first_only, second_only = 0, [], 0, 0
    for entry in (entry for sweep in sweeps for entry in sweep.owed()):
        first, second = entry.status, entry.second.status if entry.second else Status.UNDECIDED
        if Status.UNDECIDED in (first, second):
            first_only += first is not Status.UNDECIDED
            second_only += second is not Status.UNDECIDED
        elif first is second:
            agreed += 1
        else:
            differed.append(f"{entry.obligation.where}: {entry.obligation.text}")
    return CrossCheck(agreed, tuple(differed), first_only, second_only)
