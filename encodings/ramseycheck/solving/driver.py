"""Answering questions about games one after another: which search runs, and what is checked and stored."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from math import inf
from pathlib import Path
from typing import Any

from ramseycheck.jobs.deadline import INTERRUPTED
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.jobs.workers import kernel_checks
from ramseycheck.kernel.bundle.data import digest
from ramseycheck.kernel.errors import InputError, PastLimit, Rejected, Unverified
from ramseycheck.kernel.game.position import edge_text
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.solved.draws.format import FORMAT, KIND
from ramseycheck.kernel.solved.infinite.start import InfiniteStart
from ramseycheck.kernel.solved.kinds import check_game
from ramseycheck.kernel.solved.wins.format import read_start
from ramseycheck.solvers.qbf import QbfSolver
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.finite.solve import DEFAULT_MEMORY, solve_finite
from ramseycheck.solving.qbf.bounded import BoundedGame
from ramseycheck.solving.qbf.solve import solve_qbf
from ramseycheck.solving.questions import Observer
from ramseycheck.solving.searches import has_rival, rivals_of_win, seeks_strategy
from ramseycheck.solving.solution import Solution, Winner
from ramseycheck.solving.wins import solve_infinite
from ramseycheck.solving.wins.start import NumberedStart
from ramseycheck.storage.manifest import read_manifest
from ramseycheck.storage.store import Excerpt, Store

_FINITE_SECONDS = 256  # a finite board has no default effort, so a share is one of these


@dataclass(frozen=True)
class SolveSettings:
    solver: QbfSolver | None = None
    timeout: float | None = None
    jobs: int | None = None
    memory: float | None = None
    share: float = 1.0
    """Of the usual effort. With less than all of it, only a win is sought on infinite boards."""

    def check(self, question: Solution) -> None:
        """Refuse a question that is past the limits of its search."""
        if self.solver:
            BoundedGame(question, Player.FIRST, question.within)
        elif question.game.board.fixed:
            NumberedBoard(question.game, question.position)
        else:
            try:
                NumberedStart(question.game, question.position, question.to_move)
            except PastLimit:
                if not has_rival(question):
                    raise


class Solving:
    """There is a solution for every question from the start, so an interruption loses none and settles none."""

    def __init__(self, questions: Sequence[Solution], settings: SolveSettings) -> None:
        self.questions, self.settings = questions, settings
        self.solutions = [replace(question, reason=INTERRUPTED) for question in questions]
        self.certified = self.reused = 0

    def solve_all(self, pool: Pool, store: Store | None) -> None:
        for number in range(len(self.questions)):
            certificates = self.solve_one(number, pool, store.folder if store else None)
            if store and certificates:
                self.solutions[number], kept = keep(store, self.solutions[number], certificates)
                self.certified += kept

    def solve_one(self, number: int, pool: Pool, folder: Path | None) -> Excerpt | None:
        """Sets one solution, and returns its checked certificates if they are wanted for the bundle in `folder`."""
        question, observe, certificates = self.questions[number], partial(self._observe, number), None
        with ExitStack() as stack:
            # No other search needs room on a disk.
            scratch = stack.enter_context(scratch_folder()) if seeks_strategy(question) else None
            solution, lines = self._answer(question, pool, folder, observe, scratch)
            if scratch and lines == []:
                observe("checking the certificates", solution)
                solution, certificates = _checked_strategy(solution, scratch, pool)
        if lines and not question.game.board.fixed:
            _compare_start(solution, lines[0])
        if lines and (folder or solution.winner == "unknown"):
            observe("checking the certificate", solution)
            solution, certificates = _checked(solution, lines, pool)
        if lines and solution.winner != "unknown" and not question.game.board.fixed:
            solution = replace(solution, certificate=tuple(lines))
        self.solutions[number] = solution
        return certificates if folder else None

    def _answer(
        self, question: Solution, pool: Pool, folder: Path | None, observe: Observer, scratch: Path | None
    ) -> tuple[Solution, list[str] | None]:
        settings, game, position = self.settings, question.game, question.position
        timeout, whole = settings.timeout, settings.share == 1
        if game.board.fixed and not whole:
            timeout = min(timeout or inf, settings.share * _FINITE_SECONDS)
        if settings.solver:
            return solve_qbf(question, settings.solver, timeout, observe), None
        asked: dict[str, Any] = {"to_move": question.to_move, "within": question.within, "timeout": timeout}
        if not game.board.fixed:
            checkpoint = _checkpoint(folder, question) if folder else None
            asked |= (
                {"rivals": rivals_of_win(question, timeout, checkpoint, scratch)}
                if whole
                else {"share": settings.share}
            )
            return solve_infinite(game, position, **asked, observe=observe, jobs=settings.jobs, memory=settings.memory)
        memory = settings.memory or DEFAULT_MEMORY
        return solve_finite(game, position, **asked, memory=memory, certify=bool(folder), observe=observe, pool=pool)

    def _observe(self, number: int, stage: str, so_far: Solution) -> None:
        self.solutions[number] = replace(so_far, reason=INTERRUPTED)
        visited = f", {so_far.positions:,} positions" if so_far.positions else ""
        progress("; ".join([f"{so_far.game.board}: {stage}{visited}", *so_far.established]))


def keep(store: Store, solution: Solution, certificates: Excerpt) -> tuple[Solution, bool]:
    """Stores a solution's certificates. Returns the solution, which stands in any case, and whether they are stored."""
    if not store.add(certificates):
        return replace(solution, reason=f"there is no certificate: {store.failure}"), False
    if solution.winner is not Winner.UNKNOWN:
        with suppress(OSError):
            _checkpoint(store.folder, solution).unlink()
    return solution, True


def _checked(solution: Solution, lines: list[str], pool: Pool) -> tuple[Solution, Excerpt | None]:
    """A certificate that comes with no winner is a draw's, and only the checker says what it shows."""
    try:
        certificate = Excerpt.of_game(title_of(solution), lines)
        if solution.winner is Winner.FIRST and not solution.game.board.fixed:
            # The search names this winner only once the kernel has accepted these lines.
            return solution, certificate
        shown = check_game(certificate.files[0], None, kernel_checks(pool, "checking the certificate"), pool.size)
    except (InputError, MemoryError, Unverified) as error:
        return replace(solution, reason=f"there is no certificate: {str(error) or 'the memory ran out'}"), None
    if solution.winner is not Winner.UNKNOWN:
        return solution, certificate
    if shown.document["winner"] != Winner.DRAW:
        return replace(solution, established=("P1 cannot force a win",)), certificate
    return replace(solution, winner=Winner.DRAW), certificate


def _checked_strategy(solution: Solution, bundle: Path, pool: Pool) -> tuple[Solution, Excerpt | None]:
    from ramseycheck.solving.lifted import verified_draw

    try:
        solution = verified_draw(solution, bundle, kernel_checks(pool, "checking the certificates"))
    except (InputError, Unverified) as error:
        return replace(solution, reason=f"there is no certificate: {error}"), None
    return solution, Excerpt.of(bundle, read_manifest(bundle))


def _compare_start(solution: Solution, head: str) -> None:
    """A certificate for infinite boards must be about the question that was asked."""
    won = solution.winner is Winner.FIRST
    start = read_start(head) if won else InfiniteStart.read(head, KIND, FORMAT, (solution.game.rules,))
    if (start.game, start.position, start.to_move) != (solution.game, solution.position, solution.to_move):
        raise Rejected("it is about another game or position")


def _checkpoint(folder: Path, question: Solution) -> Path:
    """Where an unfinished search for this question keeps its state."""
    return folder.absolute() / f".ramseycheck-search-{digest(title_of(question))[:24]}"


def title_of(solution: Solution) -> str:
    """A certificate replaces only one for the same question, so the title states all of it."""
    game, position = solution.game, solution.position
    sides = (game.target.edges, position.first, position.second)
    target, first, second = (" ".join(sorted(map(edge_text, edges))) or "nothing" for edges in sides)
    start = f", P1 owning {first} and P2 {second}" if position.claimed else ""
    limit = "" if solution.within is None else f", within {solution.within}"
    return f"{game.rules}, {target} on {game.board}{start}, {solution.to_move} to move{limit}"
