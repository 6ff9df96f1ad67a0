"""Trying one form of the strategy after another, until the checker proves one."""

from dataclasses import dataclass, field, replace

from ramseycheck.check.certifying import CertifyingRun
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.tasks import load_tasks
from ramseycheck.derive.invariants.inference import infer
from ramseycheck.derive.source import SCRIPT
from ramseycheck.derive.strategies.schema import Plan, draw_script, plans, why_no_schema
from ramseycheck.jobs.deadline import TIME_RAN_OUT, Deadline
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.jobs.workers import NoResult
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.verdict import Result, Verdict
from ramseycheck.storage.files import write_whole
from ramseycheck.storage.store import Store

_NOTES = ["Written by `ramseycheck prove`, which found the strategy and inferred its invariants."]
_MOVES_AFTER_OPENING = 5
_UNROLLING_SECONDS = 15


@dataclass
class StrategySearch:
    """A search among the plans. `result` is the proof of `script`, and `failures` says what stopped the others."""

    target: Hypergraph
    name: str  # the script's file name, by which the result cites its lines
    script: str = ""
    result: Result | None = None
    failures: dict[Plan, str] = field(default_factory=dict)
    reason: str | None = None

    def run(self, deadline: Deadline, jobs: int | None, store: Store | None = None) -> None:
        self.reason = why_no_schema(self.target)
        if self.reason:
            return
        for plan in plans(self.target):
            try:
                failure = self._attempt(plan, deadline, Settings(jobs=jobs, search=0), store)
            except NoResult as cause:
                failure = str(cause)
            if failure is None:
                return
            self.failures[plan] = failure
            if deadline.passed:
                self.reason = TIME_RAN_OUT
                return
        self.reason = f"none of the {len(self.failures)} forms of the race-or-defend strategy could be proved"

    def _attempt(self, plan: Plan, deadline: Deadline, settings: Settings, store: Store | None) -> str | None:
        """Why this form is not proved, or None if it is."""
        with scratch_folder() as folder:
            draft = folder / self.name
            write_whole(draft, draw_script(self.target, plan, _NOTES), SCRIPT)
            # Once a form has failed the next may well lose, and unrolling shows that sooner than inference does.
            if self.failures:
                unrolled = replace(settings, horizon=plan.opening + _MOVES_AFTER_OPENING)
                [result] = Run(load_tasks([str(draft)], {}), unrolled, deadline.within(_UNROLLING_SECONDS)).check()
                if result.counterexample:
                    return _failure(result)
            inference = infer(draft, {}, deadline, f"inferring invariants for {plan}", stop_at_failure=True)
            if inference.failure:
                return inference.failure
            draft.unlink()
            write_whole(draft, inference.script, SCRIPT)
            tasks = load_tasks([str(draft)], {})
        run = CertifyingRun(tasks, settings, store, deadline) if store else Run(tasks, settings, deadline)
        [result] = run.check()
        if result.verdict is not Verdict.PROVED:
            return _failure(result)
        if isinstance(run, CertifyingRun):
            run.save([result])
        self.script, self.result = inference.script, result
        return None


def _failure(result: Result) -> str:
    line = result.counterexample
    if line is None or line.failure is None:
        return f"the check is {result.verdict}"
    return f"the verdict is {result.verdict} ({line.failure.text}, after {len(line.moves)} moves)"
