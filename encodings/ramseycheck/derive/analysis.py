"""How each player stands in a position: progress, threats, and the distraction lemmas."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import Any

from ramseycheck.derive.applicability import LemmaStatus, lemma_status
from ramseycheck.derive.recipe import recipe
from ramseycheck.jobs.deadline import TIME_RAN_OUT, Deadline
from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.workers import NoResult, run_jobs, run_one
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.copies import Copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.positions.ilp import best_copy_by_ilp
from ramseycheck.positions.legal import check_position
from ramseycheck.positions.progress import best_copy
from ramseycheck.positions.threats import Threat, threats
from ramseycheck.solvers.cpsat import require_ortools

BACKENDS = {"backtracking": best_copy, "cp-sat": best_copy_by_ilp}
MAX_THREATS = 100
_HEAD_START = 2.0  # seconds that backtracking has to itself

Best = Mapping[Player, tuple[int, Copy | None]]


@dataclass(frozen=True)
class Standing:
    """How one player stands. `copy` attains the progress, unless all are blocked. After a win, nobody threatens."""

    progress: int
    copy: Copy | None
    won: bool
    threats: tuple[Threat, ...]
    more_threats: bool
    lemmas: tuple[LemmaStatus, ...]
    backend: str


@dataclass(frozen=True)
class Analysis:
    """How both players stand. `no_lemma` says why no lemma was tried, if none was."""

    target: Hypergraph
    position: Position
    board: Board
    standings: Mapping[Player, Standing]
    no_lemma: str | None


def analyse(
    target: Hypergraph, position: Position, board: Board, backend: str | None = None, timeout: float | None = None
) -> Analysis:
    """Find how each player stands. Raises `NoResult` if no answer comes within the limits.

    With no back end named, CP-SAT joins in where backtracking is slow, and the first answer is taken.
    """
    check_position(position, board)
    if backend is not None and backend not in BACKENDS:
        raise InputError(f"unknown back end {backend!r}; choose from {', '.join(BACKENDS)}")
    if backend == "cp-sat":
        require_ortools()
    names = [backend] if backend else [name for name in BACKENDS if name != "cp-sat" or find_spec("ortools")]
    deadline = Deadline(timeout)
    best, used = {}, {}
    # Neither search can be stopped from inside, so they run where they can be killed.
    with Pool(len(names)) as pool:
        for player in BOTH:
            jobs = {name: partial(BACKENDS[name], target, position, player, board) for name in names}
            used[player], best[player] = _race(pool, jobs, deadline)
        return run_one(pool, partial(_complete, target, position, board, best, used), deadline)


def _race(pool: Pool, jobs: Mapping[str, Callable[[], Any]], deadline: Deadline) -> tuple[str, Any]:
    """The name and result of the first job to end. Each has a head start on the next."""

    def staggered() -> Iterator[tuple[str, Callable[[], Any]] | None]:
        for job in jobs.items():
            yield job
            head_start = Deadline(_HEAD_START)
            while pool.running and not head_start.passed:
                yield None

    reason = TIME_RAN_OUT
    for name, result in run_jobs(pool, staggered(), deadline):
        if not isinstance(result, Crash):
            return name, result
        reason = result.reason
    raise NoResult(reason)


def _complete(target: Hypergraph, position: Position, board: Board, best: Best, used: Mapping[Player, str]) -> Analysis:
    progress, whole = {player: best[player][0] for player in BOTH}, len(target.edges)
    no_lemma = _why_no_lemma(target, board)
    standings = {}
    for player in BOTH:
        threatens = progress[player] == whole - 1 and whole not in progress.values()
        found = tuple(islice(threats(target, position, [player], board), MAX_THREATS + 1)) if threatens else ()
        lemmas = () if no_lemma else tuple(lemma_status(target, position, player, progress))
        won, more = progress[player] == whole, len(found) > MAX_THREATS
        standings[player] = Standing(*best[player], won, found[:MAX_THREATS], more, lemmas, used[player])
    return Analysis(target, position, board, standings, no_lemma)


def _why_no_lemma(target: Hypergraph, board: Board) -> str | None:
    if board.order is not None:
        return "distraction needs the infinite board's fresh vertices"
    if board != INFINITE:
        return "the lemmas are derived for one infinite board"
    return recipe(target).reason or None
