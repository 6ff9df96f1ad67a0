"""Checking with certificates: an obligation counts only once our LRAT checker has accepted its proof."""

import contextlib
import hashlib
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from ramseycheck.check.cache import AnswerCache, Urgency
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
from ramseycheck.kernel.proofs.counting.certificate import Counts
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.lrat import check_lrat
from ramseycheck.kernel.proofs.path import Obligation, Reach
from ramseycheck.kernel.proofs.stored import Evidence, StoredClaim, StoredObligation
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict
from ramseycheck.solvers import cadical
from ramseycheck.storage.store import Store


class CertifyingRun(Run):
    def __init__(
        self,
        tasks: Sequence[Task],
        settings: Settings,
        store: Store,
        deadline: Deadline | None = None,
        cache: AnswerCache | None = None,
    ) -> None:
        """The cache is asked only for receipts and witnesses."""
        if settings.backend != "sat" and not settings.cross_check:
            raise InputError("CP-SAT gives no certificates; use the sat back end, with --cross-check if you like")
        super().__init__(tasks, settings, deadline)
        self.store, self.cache = store, cache
        self.solved = self.reused = 0
        self._fingerprints = cache.fingerprints if cache else Fingerprints()
        self._stored: dict[str, Certified] = {}
        for checklist in [*self.checklists.values(), *self.inductions]:
            for entry in checklist.owed():
                entry.urgency = Urgency.LEFT_OPEN if store.holds(self._name(entry)) else Urgency.CHANGED

    def _name(self, entry: Entry) -> str:
        """The name of the obligation's files. What is found under it must still be accepted."""
        return self._fingerprints.of(entry.obligation)[:24]

    def work(self, job: Job) -> Callable[[], Answer]:
        if job.checklist.losses_only:
            return super().work(job)
        name, claim, obligation = self._name(job.entry), job.checklist.claim, job.entry.obligation
        solve = self.with_counting(job, name, partial(certify, claim, obligation, name, job.so_far.instances))
        # In every turn: the last may have ended during the check, and a new proof would replace one that is listed.
        earlier = self.store.earlier(name)
        if claim.parameter and isinstance(earlier, Refutation):
            earlier = None
        if self.cache and not claim.parameter:
            if line := self.cache.witness(claim, obligation):
                return partial(Answer, Status.FOUND, line=line)
            if isinstance(earlier, Refutation) and (known := _accepted(self.cache, obligation, name, earlier)):
                return partial(Answer, Status.IMPOSSIBLE, certified=known)
        return partial(_reuse, obligation, name, earlier, solve) if earlier else solve

    def record(self, checklist: Checklist, entry: Entry, answer: Answer) -> None:
        if self.cache:
            self.cache.keep(entry.obligation, answer)
        if certified := answer.certified:
            # Obligations that mean the same share their files, and the first proof stays.
            if certified.files and certified.name not in self._stored:
                self.store.save_files(certified.name, certified.files)
            self.solved += bool(certified.files)
            self.reused += not certified.files
            answer = replace(answer, certified=self._stored.setdefault(certified.name, certified._replace(files=())))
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
            certified = answer.certified
            stored = replace(stored, name=certified.name, sha256=certified.sha256, counted=certified.counted)
        yield stored


def certify(claim: Claim, obligation: Obligation, name: str, instances: Sequence[Instance], turn: Turn) -> Answer:
    """Solve one obligation as `settle` does, and have its proof checked."""
    began = time.perf_counter()
    with contextlib.closing(cadical.TracedCadical(turn.thorough(claim))) as solver:
        attempt = Attempt.of(claim, obligation, solver, instances, turn)
        answer = attempt.answer()
        if answer.status is Status.IMPOSSIBLE:
            answer = _checked(attempt.encoding, name, solver.proof())
    return replace(answer, seconds=time.perf_counter() - began)


def _reuse(obligation: Obligation, name: str, earlier: Refutation | Counts, solve: Callable[[], Answer]) -> Answer:
    """An earlier run's certificate if it passes, and otherwise what `solve` finds."""
    began = time.perf_counter()
    try:
        if isinstance(earlier, Counts):
            earlier.check(obligation)
            answer = Answer(Status.IMPOSSIBLE, certified=Certified(name, earlier.file.sha256(), counted=True))
        else:
            instances = tuple(earlier.check(obligation).instances)
            certified = _with_receipt(name, earlier.formula.sha256(), earlier.proof)
            answer = Answer(Status.IMPOSSIBLE, instances, certified=certified)
    except Rejected:
        return solve()
    return replace(answer, seconds=time.perf_counter() - began)


def _checked(encoding: Encoding, name: str, lines: Iterable[bytes]) -> Answer:
    try:
        proof = Packed.of(f"{name}.lrat", lines)
        check_lrat(encoding.circuit.clauses, proof.lines())
    except (Rejected, ValueError, KeyError) as error:
        reason = f"the solver's proof was not accepted (is the disk for temporary files full?): {error}"
        return Answer(Status.UNDECIDED, reason=reason)
    text = formula_text(encoding)
    certified = _with_receipt(name, hashlib.sha256(text).hexdigest(), proof)
    files = proof, Packed.of(f"{name}.cnf", [text])
    return Answer(Status.IMPOSSIBLE, tuple(encoding.instances), certified=certified._replace(files=files))


def _with_receipt(name: str, formula_sha256: str, proof: Packed) -> Certified:
    """The proof counts by its bytes and its suffix, since to unpack it would take long."""
    receipt = f"{formula_sha256} {proof.name} {hashlib.sha256(proof.data).hexdigest()}"
    return Certified(name, formula_sha256, receipt=receipt)


def _accepted(cache: AnswerCache, obligation: Obligation, name: str, earlier: Refutation) -> Certified | None:
    """The stored proof, if the cache has a receipt for it."""
    with contextlib.suppress(Rejected):
        certified = _with_receipt(name, earlier.formula.sha256(), earlier.proof)
        if cache.accepted(obligation, certified.receipt):
            return certified
    return None
