"""Solving a game on a finite board exactly."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Pool
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.answer import SearchValue
from ramseycheck.kernel.solved.statement import Value
from ramseycheck.solving.finite.board import NumberedBoard
from ramseycheck.solving.side_by_side import Search, run_searches
from ramseycheck.solving.solution import Solution, decide, pose
from ramseycheck.solving.status import SearchLog

if TYPE_CHECKING:
    from ramseycheck.solving.finite.engine import Engine

DEFAULT_MEMORY = 2.0
"""Gigabytes for the table."""


def best_move(game: Game, position: Position, to_move: Player) -> tuple[Edge, Value]:
    """Returns a move, and the position's value. The move wins fastest, or else does not lose, or else loses last."""
    from ramseycheck.solving.compiled.compiler import only_loading

    if Referee.start(game, position, to_move).over:
        raise InputError("no edge is left")
    question, choosing = pose(game, position, to_move), Search("a move", _choose)
    with only_loading():  # once for all the moves of a game
        compile_for(question)
    with Pool(1) as pool:
        found = run_searches(pool, question, [choosing], None, lambda *_: progress("the solver is thinking"))
    if not found.line:
        raise InputError(f"the solver found no move: {found.reason}")
    (evidence,) = found.evidence
    assert isinstance(evidence, SearchValue)
    return found.line[0], evidence.value


def search(log: SearchLog, memory: float | None = None, certify: bool = False) -> None:
    """Offers the game's value, and then a certificate if one is asked for. It has no time limit of its own."""
    from ramseycheck.solving.compiled.compiler import prepare
    from ramseycheck.solving.finite.certificate import MAX_LINES, TooLong, certificate
    from ramseycheck.solving.finite.compiled.building import narrow
    from ramseycheck.solving.finite.principal import principal_line

    compile_for(log.status.solution)
    if certify and not log.status.solution.game.rules.avoiding:
        prepare(narrow)
    with log.searching():
        value, engine = _find_value(log, memory or DEFAULT_MEMORY)
        log.update(solution=replace(log.status.solution, line=principal_line(value, engine)))
    if certify:
        log.update(stage="writing the certificate")
        try:
            log.offer_certificate(certificate(value, engine))
        except TooLong:
            log.update(stopped_by=f"it would have more than {MAX_LINES:,} lines")


def compile_for(question: Solution) -> None:
    """Compiles the search that this question needs, or loads it from disk."""
    from ramseycheck.solving.finite.engine import Engine, is_for_triangles

    target = Hypergraph.of("a-b b-c a-c" if is_for_triangles(question.game) else "a-b")
    for board in [len(target.vertices)] if question.game.board.complete else [2, target]:
        engine = Engine(NumberedBoard(Game(target, board, question.game.rules), Position()), 0)
        engine.wins(engine.contest(Position(), Player.FIRST, Player.FIRST, question.within))


def _find_value(log: SearchLog, memory: float) -> tuple[Value, Engine]:
    from ramseycheck.solving.finite.engine import Engine

    question = log.status.solution
    engine = Engine(NumberedBoard(question.game, question.position), int(memory * 2**30))
    log.visited = lambda: engine.visited

    def wins(player: Player, moves: int | None) -> bool:
        return engine.wins(engine.contest(question.position, question.to_move, player, moves))

    for solution in decide(question, wins):
        log.update(solution=solution)
    (found,) = log.status.solution.evidence
    assert isinstance(found, SearchValue)
    return found.value, engine


def _choose(log: SearchLog) -> None:
    from ramseycheck.solving.finite.principal import first_move

    value, engine = _find_value(log, DEFAULT_MEMORY)
    log.update(solution=replace(log.status.solution, line=(first_move(value, engine),)))
