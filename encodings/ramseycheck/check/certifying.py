"""Checking with certificates: an obligation counts only once our LRAT checker has accepted its proof."""

from __future__ import annotations

import contextlib
import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ramseycheck.check.cache import Urgency
from ramseycheck.check.checklist import Checklist, Entry
from ramseycheck.check.fingerprint import Fingerprints
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.scheduler import Job
from ramseycheck.check.settle import Answer, Attempt, Certified, Status, Turn
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.proofs.clauses.encoding import ENCODER, Encoding, Instance
from ramseycheck.kernel.proofs.clauses.refutation import Refutation, formula_text
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.lrat import check_lrat
from ramseycheck.kernel.proofs.path import Obligation, Reach
from ramseycheck.kernel.proofs.stored import Evidence, StoredClaim, StoredObligation
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict
from ramseycheck.solvers import cadical
from ramseycheck.storage.store import Store


class CertifyingRun(Run):
    def __init__(
        self, tasks: Sequence[Task], settings: Settings, store: Store, deadline: Deadline | None = None
    ) -> None:
        if settings.backend != "sat" and not settings.cross_check:
            raise InputError("CP-SAT gives no certificates; use the sat back end, with --cross-check if you like")
        super().__init__(tasks, settings, deadline)
        self.store = store
        self.solved = self.reused = 0
        self._fingerprints = Fingerprints()
        self._hashes: dict[str, str] = {}  # of the formula in each file
        for checklist in [*self.checklists.values(), *self.inductions]:
            for entry in checklist.owed():
                entry.urgency = Urgency.LEFT_OPEN if store.holds(self._name(entry)) else Urgency.CHANGED

    def _name(self, entry: Entry) -> str:
        """The name of the obligation's files. What is found under it is still checked."""
        return self._fingerprints.of(entry.obligation)[:24]

    def work(self, job: Job) -> Callable[[], Answer]:
        if job.checklist.losses_only:
            return super().work(job)
        name, instances = self._name(job.entry), job.so_far.instances
        earlier = None if instances else self.store.refutation(name)
        return partial(certify, job.checklist.claim, job.entry.obligation, name, earlier, instances, job.turn)

    def record(self, checklist: Checklist, entry: Entry, answer: Answer) -> None:
        if certified := answer.certified:
            # Obligations that mean the same share a file, and the first proof stays.
            if certified.refutation and certified.name not in self._hashes:
                self.store.save_refutation(certified.name, certified.refutation)
            sha256 = self._hashes.setdefault(certified.name, certified.sha256)
            self.solved += certified.refutation is not None
            self.reused += certified.refutation is None
            answer = replace(answer, certified=Certified(certified.name, sha256))
        super().record(checklist, entry, answer)

    def save(self, results: Sequence[Result]) -> None:
        """Write the manifest, which is what makes these files a bundle."""
        evidence = {
            (checklist.claim, checklist.horizon): Evidence(
                ENCODER, cadical.version(), tuple(_stored(checklist)), checklist.on_fixed_board
            )
            for task, result in zip(self.tasks, results, strict=True)
            if result.verdict in (Verdict.PROVED, Verdict.BOUNDED)
            for checklist in self.checklists_for(task)
        }
        claims = [StoredClaim(r.proof, r.claim, r.horizon, r.verdict, r.expected, r.counterexample) for r in results]
        self.store.save_claims(claims, evidence, tidy=all(result.as_expected for result in results))


def _stored(checklist: Checklist) -> Iterator[StoredObligation]:
    witnessed = set()
    for entry in checklist.entries:
        obligation, answer = entry.obligation, entry.answer
        stored = StoredObligation(obligation.where, obligation.text)
        if isinstance(obligation.kind, Reach) and obligation.place in checklist.ledger.reached:
            if answer and answer.line and obligation.place not in witnessed:
                witnessed.add(obligation.place)
                stored = replace(stored, witness=answer.line)
        elif answer and answer.certified:
            stored = replace(stored, name=answer.certified.name, sha256=answer.certified.sha256)
        yield stored


def certify(
    claim: Claim,
    obligation: Obligation,
    name: str,
    earlier: Refutation | None,
    instances: Sequence[Instance],
    turn: Turn,
) -> Answer:
    """Like `settle`, in a child process. An earlier run's certificate is used if it passes."""
    began = time.perf_counter()
    answer = (earlier and _reuse(obligation, name, earlier)) or _solve(claim, obligation, name, instances, turn)
    return replace(answer, seconds=time.perf_counter() - began)


def _reuse(obligation: Obligation, name: str, earlier: Refutation) -> Answer | None:
    try:
        encoding = earlier.check(obligation)
    except Rejected:
        return None
    return Answer(Status.IMPOSSIBLE, tuple(encoding.instances), certified=Certified(name, earlier.formula.sha256()))


def _solve(claim: Claim, obligation: Obligation, name: str, instances: Sequence[Instance], turn: Turn) -> Answer:
    with contextlib.closing(cadical.TracedCadical(turn.thorough(claim))) as solver:
        attempt = Attempt(claim, obligation, solver, instances, turn)
        answer = attempt.answer()
        return _checked(attempt.encoding, name, solver.proof()) if answer.status is Status.IMPOSSIBLE else answer


def _checked(encoding: Encoding, name: str, lines: Iterable[bytes]) -> Answer:
    try:
        proof = Packed.of(f"{name}.lrat", lines)
        check_lrat(encoding.circuit.clauses, proof.lines())
    except (Rejected, ValueError, KeyError) as error:
        reason = f"the solver's proof was not accepted (is the disk for temporary files full?): {error}"
        return Answer(Status.UNDECIDED, reason=reason)
    text = formula_text(encoding)
    certified = Certified(name, hashlib.sha256(text).hexdigest(), Refutation(Packed.of(f"{name}.cnf", [text]), proof))
    return Answer(Status.IMPOSSIBLE, tuple(encoding.instances), certified=certified)
