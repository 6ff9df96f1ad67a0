"""Solving a game on a finite board exactly."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Pool, check_limits
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.questions import Observer, decide, pose, unobserved
from ramseycheck.solving.solution import Solution, Winner
from ramseycheck.solving.status import SearchLog, watch

if TYPE_CHECKING:
    from ramseycheck.solving.finite.engine import Engine

DEFAULT_MEMORY = 2.0
"""Gigabytes for the table."""


def solve_finite(
    game: Game,
    position: Position | None = None,
    *,
    to_move: Player | None = None,
    within: int | None = None,
    timeout: float | None = None,
    memory: float = DEFAULT_MEMORY,
    certify: bool = False,
    observe: Observer = unobserved,
    pool: Pool | None = None,
) -> tuple[Solution, list[str] | None]:
    """The game's value, and if asked the lines of its certificate, which are not yet checked.

    If a limit is reached, `reason` says which, also when the winner is known and only the certificate is missing.
    A `pool` of one saves starting a process for each of several games.
    """
    question = pose(game, position, to_move, within)
    check_limits(None, memory)
    NumberedBoard(game, question.position)
    work = partial(search, memory=memory, certify=certify)
    with Pool(1) as own_pool:
        status = watch(pool or own_pool, question, work, timeout, observe)
    solution = status.solution
    if solution.winner is Winner.UNKNOWN:
        return replace(solution, reason=status.stopped_by), None
    if certify and status.lines is None:
        return replace(solution, reason=f"there is no certificate, since {status.stopped_by}"), None
    return solution, status.lines


def best_move(game: Game, position: Position, to_move: Player) -> Edge:
    """A fastest win if there is one, else a move that does not lose, else one that puts off the loss."""
    if Referee.start(game, position, to_move).over:
        raise InputError("no edge is left")
    NumberedBoard(game, position)
    with Pool(1) as pool:
        status = watch(
            pool, pose(game, position, to_move), _choose, None, lambda *_: progress("the solver is thinking")
        )
    if not status.solution.line:
        raise InputError(f"the solver found no move: {status.stopped_by}")
    return status.solution.line[0]


def search(log: SearchLog, memory: float = DEFAULT_MEMORY, certify: bool = False) -> None:
    """Answer the log's question, in this process and with no time limit."""
    from ramseycheck.solving.finite.certificate import MAX_LINES, TooLong, certificate
    from ramseycheck.solving.finite.principal import principal_line

    compile_for(log.status.solution)
    with log.searching():
        solution, engine = _find_value(log, memory)
        log.update(solution=replace(solution, line=principal_line(solution, engine)))
    if certify:
        log.update(stage="writing the certificate")
        try:
            log.update(lines=certificate(solution, engine))
        except TooLong:
            log.update(stopped_by=f"it would have more than {MAX_LINES:,} lines")


def compile_for(question: Solution) -> None:
    """Compile the search that this question needs, or load it from disk."""
    from ramseycheck.solving.finite.engine import Engine

    edge = Hypergraph.of("a-b")
    for board in [2] if question.game.board.complete else [2, edge]:
        engine = Engine(NumberedBoard(Game(edge, board, question.game.rules), Position()), 0)
        engine.wins(engine.contest(Position(), Player.FIRST, Player.FIRST, question.within))


def _find_value(log: SearchLog, memory: float) -> tuple[Solution, Engine]:
    from ramseycheck.solving.finite.engine import Engine

    question = log.status.solution
    engine = Engine(NumberedBoard(question.game, question.position), int(memory * 2**30))
    log.visited = lambda: engine.visited

    def wins(player: Player, moves: int | None) -> bool:
        return engine.wins(engine.contest(question.position, question.to_move, player, moves))

    for solution in decide(question, wins):
        log.update(solution=solution)
    return log.status.solution, engine


def _choose(log: SearchLog) -> None:
    from ramseycheck.solving.finite.principal import first_move

    solution, engine = _find_value(log, DEFAULT_MEMORY)
    log.update(solution=replace(solution, line=(first_move(solution, engine),)))
