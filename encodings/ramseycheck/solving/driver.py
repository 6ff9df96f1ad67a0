"""Answering questions, in turn or side by side: search, put the evidence to the kernel, and store it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, nullcontext, suppress
from dataclasses import replace
from functools import cache, partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from ramseycheck.jobs.deadline import INTERRUPTED
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.jobs.workers import Workers, kernel_checks, run_jobs
from ramseycheck.kernel.bundle.manifest import StoredGame
from ramseycheck.kernel.checks import RunChecks, one_by_one
from ramseycheck.kernel.errors import InputError, Rejected, Unverified
from ramseycheck.kernel.solved.answer import Certificate, Evidence, SearchValue, Theorems, answer
from ramseycheck.solving.searches import SolveSettings as SolveSettings
from ramseycheck.solving.searches import checkpoint, compile_for, search
from ramseycheck.solving.solution import Observer, Solution, Winner, title_of, unobserved
from ramseycheck.storage.manifest import Manifest, read_manifest
from ramseycheck.storage.store import Excerpt, Store

_BY_A_THEOREM = (
    "P2 does not lose by the strategy of a proof script, whose certificates the kernel has accepted",
    "P1 does not lose by strategy stealing, which is cited and not checked",
)

_SHARES = (1 / 256, 1 / 32)
"""Of the effort that one `solve` spends, for the rounds before the last. Each round starts afresh."""

_earlier_runs = count()


class Attempt(NamedTuple):
    """A solution, with the certificates to store, or with the mark that the bundle has them already."""

    solution: Solution
    certificates: Excerpt | None = None
    reused: bool = False


class Solutions:
    """A solution for every question. Each is there from the start, so an interruption loses none and settles none."""

    def __init__(self, questions: Sequence[Solution], settings: SolveSettings) -> None:
        self.questions, self.settings = questions, settings
        self.solutions = [replace(question, reason=INTERRUPTED) for question in questions]
        self.certified = self.reused = 0

    def _record(self, number: int, attempt: Attempt, store: Store | None) -> None:
        """Keeps the solution, which stands even if its certificates cannot be stored."""
        self.solutions[number] = solution = attempt.solution
        self.reused += attempt.reused
        if not (store and attempt.certificates):
            return
        if solution.winner is Winner.UNKNOWN and store.holds_game(title_of(solution)):
            return  # half a draw must not replace a winner's certificate
        if not store.add(attempt.certificates):
            self.solutions[number] = replace(solution, reason=f"there is no certificate: {store.failure}")
            return
        self.certified += 1
        if solution.winner is not Winner.UNKNOWN:
            with suppress(OSError):
                checkpoint(store.folder, solution).unlink()


class Solving(Solutions):
    """Solves the questions in turn, each with all the jobs."""

    def solve_all(self, pool: Pool, store: Store | None) -> None:
        folder, run = store.folder if store else None, kernel_checks(pool, "checking the certificate")
        # A program that asks again is likely to go on. Its children then inherit the search, and need not load it.
        if next(_earlier_runs) and not self.settings.solver:
            from ramseycheck.solving.compiled.compiler import only_loading

            with only_loading():
                compile_for(self.questions[0])
        for number, question in enumerate(self.questions):
            attempt = solve_one(question, self.settings, pool, folder, partial(self._observe, number), run)
            self._record(number, attempt, store)

    def _observe(self, number: int, stage: str, so_far: Solution) -> None:
        for evidence in so_far.evidence:
            so_far = answered(self.questions[number], so_far, evidence)
        self.solutions[number] = replace(so_far, reason=INTERRUPTED)
        visited = f", {so_far.positions:,} positions" if so_far.positions else ""
        progress("; ".join([f"{so_far.game.board}: {stage}{visited}", *so_far.established]))


def solve_one(
    question: Solution, settings: SolveSettings, pool: Pool, folder: Path | None, observe: Observer, run: RunChecks
) -> Attempt:
    """Searches, and checks what is found. The certificates are returned if the bundle in `folder` wants them."""
    certificates = None
    with ExitStack() as stack:
        found = search(question, settings, pool, folder, lambda: stack.enter_context(scratch_folder()), observe)
        solution = replace(found, evidence=(), line=())  # a principal line means nothing without a winner
        for evidence in found.evidence:
            if not isinstance(evidence, SearchValue):
                observe("checking the certificate", solution)
            try:
                solution = answered(question, replace(solution, line=found.line), evidence, run, pool.size)
                certificates = _excerpt(question, evidence) if folder else None
            except (InputError, MemoryError, Unverified) as error:
                cause = str(error) or "the memory ran out"
                return Attempt(replace(solution, reason=f"there is no certificate: {cause}"))
    if folder and found.evidence and not certificates:
        solution = replace(solution, reason=f"there is no certificate, since {solution.reason}")
    return Attempt(solution, certificates)


def answered(
    question: Solution, so_far: Solution, evidence: Evidence, run: RunChecks = one_by_one, parts: int = 1
) -> Solution:
    """Returns `so_far` with the kernel's answer to the question. Raises `Rejected` if the evidence gives none."""
    winner, moves, rests_on = answer(question, evidence, run, parts)
    if winner is Winner.NOT_FIRST:
        return replace(so_far, established=("P1 cannot force a win",))
    solution = replace(so_far, winner=winner, moves=moves, rests_on=rests_on, evidence=())
    if solution.stored:
        solution = replace(solution, established=(f"the stored result {solution.stored} was verified, with no search",))
    if isinstance(evidence, Certificate) and not question.game.board.fixed:
        return replace(solution, certificate=tuple(line.decode(errors="replace") for line in evidence.file.lines()))
    by_a_theorem = _BY_A_THEOREM if isinstance(evidence, Theorems) else ()
    return replace(solution, established=(*solution.established, *by_a_theorem))


def _excerpt(question: Solution, evidence: Evidence) -> Excerpt | None:
    """Returns the evidence as part of a bundle, if it has files."""
    if isinstance(evidence, Certificate):
        game = StoredGame(title_of(question), Path(evidence.file.name).stem, evidence.sha256)
        return Excerpt(Manifest(games=[game]), (evidence.file,))
    return Excerpt.of(evidence.folder, read_manifest(evidence.folder)) if isinstance(evidence, Theorems) else None


class SolvingEach(Solutions):
    """Solves the questions as one job each: with a little effort first, then with more for those that are left.

    One that the bundle answers already is only verified.
    """

    def solve_all(self, workers: Workers, store: Store | None) -> None:
        waiting = list(range(len(self.questions)))
        shares = [*(share for share in _SHARES if share < self.settings.share), self.settings.share]
        for round_, share in enumerate(shares, 1):
            settings = replace(self.settings, share=share, jobs=1)
            jobs = self._jobs(waiting, settings, store, resume=round_ == 1)
            for number, attempt in run_jobs(workers, jobs, waiting=partial(self._show, round_, len(shares))):
                if isinstance(attempt, Crash):
                    attempt = Attempt(replace(self.solutions[number], reason=attempt.reason))
                self._record(number, attempt, store)
            waiting = [number for number in waiting if self.solutions[number].winner is Winner.UNKNOWN]

    def _jobs(
        self, numbers: list[int], settings: SolveSettings, store: Store | None, resume: bool
    ) -> Iterator[tuple[int, Callable[[], Attempt]]]:
        for number in numbers:
            question = self.questions[number]
            earlier = store.excerpt(title_of(question), question.game) if store and resume else None
            yield number, partial(_attempt, question, settings, store.folder.absolute() if store else None, earlier)

    def _show(self, round_: int, rounds: int) -> None:
        decided = sum(each.winner is not Winner.UNKNOWN for each in self.solutions)
        progress(f"solving, round {round_} of {rounds}", decided, len(self.solutions))


def _attempt(question: Solution, settings: SolveSettings, folder: Path | None, earlier: Excerpt | None) -> Attempt:
    """Solves one question in a worker. Only the file that a draw search resumes from is written into `folder`."""
    if earlier and (known := _from_bundle(question, earlier)).winner is not Winner.UNKNOWN:
        return Attempt(replace(known, certificate=()), reused=True)
    # The search is loaded once in each worker, and not again in the children of each game.
    if not settings.solver:
        compile_for(question)
    with nullcontext(_warm_pool()) if settings.share == _SHARES[0] else Pool(1) as pool:
        # A finite search has started the pool's child. For other games, to start it would cost more than most checks.
        run = kernel_checks(pool, "checking the certificate") if question.game.board.fixed else one_by_one
        solution, certificates, _ = solve_one(question, settings, pool, folder, unobserved, run)
    return Attempt(replace(solution, certificate=()), certificates)


@cache
def _warm_pool() -> Pool:
    """Returns the child that takes each game's first round in this worker. To start one costs more than most games."""
    return Pool(1)


def _from_bundle(question: Solution, excerpt: Excerpt) -> Solution:
    """Returns the question as the stored evidence answers it. Evidence that the kernel rejects leaves it open."""
    try:
        if games := excerpt.manifest.games:
            return answered(question, question, Certificate(excerpt.files[0], games[0].sha256))
        with scratch_folder() as folder, Store(folder) as store:
            return answered(question, question, Theorems(folder)) if store.add(excerpt) else question
    except (Rejected, InputError, OSError):
        return question
