"""Solving a game on a finite board with a QBF solver, one formula for each number of moves."""

import os
from dataclasses import replace

from ramseycheck.jobs.deadline import TIME_RAN_OUT, Deadline
from ramseycheck.kernel.game.rules import Player
from ramseycheck.solvers.qbf import NoAnswer, QbfSolver
from ramseycheck.solving.qbf.bounded import BoundedGame
from ramseycheck.solving.qbf.qdimacs import qdimacs
from ramseycheck.solving.solution import Observer, Solution, decide, unobserved


def solve_qbf(
    question: Solution, solver: QbfSolver, timeout: float | None = None, observe: Observer = unobserved
) -> Solution:
    BoundedGame(question, Player.FIRST, question.within)
    deadline, began = Deadline(timeout), _cpu_seconds()
    steps = [question]

    def wins(player: Player, moves: int | None) -> bool:
        def waiting() -> None:
            if deadline.passed:
                raise NoAnswer(TIME_RAN_OUT)
            observe(f"asking whether {player} wins" + ("" if moves is None else f" within {moves}"), steps[-1])

        return solver.decide(qdimacs(BoundedGame(question, player, moves)), waiting)

    try:
        for step in decide(question, wins):
            steps.append(step)
    except NoAnswer as error:
        steps.append(replace(steps[-1], reason=str(error)))
    except MemoryError:
        steps.append(replace(steps[-1], reason="the memory ran out"))
    return replace(steps[-1], seconds=_cpu_seconds() - began)


def _cpu_seconds() -> float:
    """Ours and the solver's."""
    return sum(os.times()[:4])
