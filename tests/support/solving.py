"""Solving games, finite ones in the tests' own process, and the known values."""

import csv
from pathlib import Path

from ramseycheck import read_target
from ramseycheck.jobs.pool import Pool
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.answer import Certificate
from ramseycheck.positions.legal import replay
from ramseycheck.solving.driver import answered
from ramseycheck.solving.finite.solve import search
from ramseycheck.solving.searches import win_search
from ramseycheck.solving.side_by_side import run_searches
from ramseycheck.solving.solution import pose, unobserved
from ramseycheck.solving.status import SearchLog

with (Path(__file__).parents[1] / "data" / "values.csv").open() as file:
    VALUES = list(csv.DictReader(file))


def ask(target, board, rules="strong", within=None, first="", second="", to_move=None):
    return pose(Game(read_target(target), int(board), rules), Position.of(first, second), to_move, within)


def solved(question, certify=False, **options):
    """The solution and the certificate's lines. The principal line and the certificate are checked."""
    log = SearchLog(question)
    search(log, certify=certify, **options)
    solution, lines = concluded(question, log.status.solution)
    _check_line(solution)
    if certify:
        value = log.status.solution.evidence[0].value
        assert (solution.winner, solution.moves, solution.rests_on) == (value.winner, value.moves, "certificate")
    return solution, lines


def lines_of(found):
    """The lines of the certificate that a search has found, or None. They have not been checked."""
    files = [each.file for each in found.evidence if isinstance(each, Certificate)]
    return [line.decode() for line in files[0].lines()] if files else None


def concluded(question, found):
    """The solution that the kernel makes of a search's evidence, and the certificate's lines."""
    return answered(question, found, found.evidence[-1]) if found.evidence else found, lines_of(found)


def solve_infinite(game, position=None, within=None, timeout=None, observe=unobserved, to_move=None):
    """The same for the search for a win, alone."""
    question = pose(game, position, to_move, within)
    with Pool(1) as pool:
        return concluded(question, run_searches(pool, question, [win_search(question, timeout, 1)], timeout, observe))


def _check_line(solution):
    winner = {"first": Player.FIRST, "second": Player.SECOND}.get(solution.winner)
    if winner is None or winner is solution.game.rules.full_board_winner:
        assert solution.line == ()
        return
    end = replay(solution.game, solution.line, solution.position, solution.to_move)
    assert end.over
    assert end.winner is winner
    if solution.moves is not None:
        assert len(end.position.edges(winner) - solution.position.edges(winner)) == solution.moves
