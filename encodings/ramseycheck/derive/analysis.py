"""How each player stands in a position: progress, threats, and the distraction lemmas."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from importlib.util import find_spec
from itertools import islice
from typing import Any

from ramseycheck.derive import words
from ramseycheck.derive.recipe import Distraction, recipe, unused_names
from ramseycheck.jobs.deadline import TIME_RAN_OUT, Deadline
from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.workers import NoResult, run_jobs, run_one
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.copies import Copy, edges_of, find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.positions.ilp import best_copy_by_ilp
from ramseycheck.positions.legal import check_position
from ramseycheck.positions.progress import best_copy
from ramseycheck.positions.threats import Threat, threats
from ramseycheck.solvers.cpsat import require_ortools
from ramseycheck.wording import edges_text

BACKENDS = {"backtracking": best_copy, "cp-sat": best_copy_by_ilp}
MAX_THREATS = 100
_HEAD_START = 2.0  # seconds that backtracking has to itself

Best = Mapping[Player, tuple[int, Copy | None]]


@dataclass(frozen=True)
class LemmaStatus:
    """A lemma under one binding of its parameters, supposing that it is the player's turn.

    `failed` is the hypothesis that is false, and `copy` holds the opponent's edges that make it so.
    `binding` is empty if the player does not hold what the lemma needs.
    """

    lemma: str
    applies: bool
    sentence: str
    binding: Mapping[str, str] = field(default_factory=dict)
    failed: str | None = None
    copy: tuple[Edge, ...] = ()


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


def lemma_status(
    target: Hypergraph, position: Position, player: Player, progress: Mapping[Player, int]
) -> list[LemmaStatus]:
    """For each lemma, one binding that applies, or else why each binding fails. No solver is involved.

    This is about the strong game on the infinite board. Each player's `progress` saves searches that can be slow.
    """
    lemmas, whole = recipe(target).lemmas, len(target.edges)
    if whole in progress.values():
        return [_fails(lemma, {}, "nobody has won", "the game is over") for lemma in lemmas]
    if progress[player] < whole - 2:
        return [_not_held(lemma, player) for lemma in lemmas]
    threat = _threat(target, position, player.other) if progress[player.other] == whole - 1 else []
    return [status for lemma in lemmas for status in _statuses(lemma, position, player, threat)]


def _statuses(lemma: Distraction, position: Position, player: Player, threat: list[Edge]) -> list[LemmaStatus]:
    # A parameter that is in none of his edges is put on a new vertex.
    spare = unused_names("new", len(lemma.holds.isolated), position.touched)
    bindings = lemma.holds.bindings(position.edges(player), spare)
    no_threat, *no_patterns = words.hypotheses(lemma, player)
    failures: dict[frozenset[str], LemmaStatus] = {}  # by where she must block
    for binding in islice(bindings, 1 if threat else None):
        if threat:
            return [_fails(lemma, binding, no_threat, f'"{no_threat}" is false', threat)]
        block = frozenset(binding[vertex] for vertex in lemma.block)
        if block in failures:
            continue
        for pattern, text in zip(lemma.forbidden, no_patterns, strict=True):
            if copy := pattern.copy_in(position.edges(player.other), binding):
                failures[block] = _fails(lemma, binding, text, f'"{text}" is false', copy)
                break
        else:
            return [_applies(lemma, binding, player, position)]
    return list(failures.values()) or [_not_held(lemma, player)]


def _not_held(lemma: Distraction, player: Player) -> LemmaStatus:
    return _fails(lemma, {}, words.holding(lemma, player), f"{player} owns no {words.shape(lemma.holds)}")


def _threat(target: Hypergraph, position: Position, player: Player) -> list[Edge]:
    copy = find_copy(target, position, [player], len(target.edges) - 1)
    return [edge for edge in edges_of(target, copy) if edge in position.claimed] if copy else []


def _applies(lemma: Distraction, binding: Mapping[str, str], player: Player, position: Position) -> LemmaStatus:
    fresh = lemma.fresh if lemma.fresh not in position.touched else unused_names("a", 1, position.touched)[0]
    attack = edges_text([[*(binding[vertex] for vertex in lemma.attack), fresh]])
    sentence = (
        f"{lemma.title} applies{_with(binding)}: if it is {player}'s turn, {player} does not lose, "
        f"by taking {attack} for a fresh {fresh} again and again."
    )
    return LemmaStatus(lemma.title, True, sentence, binding)


def _fails(
    lemma: Distraction, binding: Mapping[str, str], hypothesis: str, why: str, copy: Sequence[Edge] = ()
) -> LemmaStatus:
    edges = tuple(sorted(copy, key=in_order))
    shown = f"; see {edges_text(map(in_order, edges))}" if edges else ""
    sentence = f"{lemma.title} does not apply{_with(binding)}: {why}{shown}."
    return LemmaStatus(lemma.title, False, sentence, binding, hypothesis, edges)


def _with(binding: Mapping[str, str]) -> str:
    return f" with {', '.join(f'{name} = {vertex}' for name, vertex in binding.items())}" if binding else ""
