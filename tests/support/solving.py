"""Solving finite games in the tests' own process, and the known values."""

import csv
from pathlib import Path

from ramseycheck.formats.targets import read_target
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import replay
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.finite.checker import verify_strategy
from ramseycheck.solving.finite.solve import search
from ramseycheck.solving.questions import pose
from ramseycheck.solving.status import SearchLog

with (Path(__file__).parents[1] / "data" / "values.csv").open() as file:
    VALUES = list(csv.DictReader(file))


def ask(target, board, rules="strong", within=None, first="", second="", to_move=None):
    return pose(Game(read_target(target), int(board), rules), Position.of(first, second), to_move, within)


def solved(question, certify=False, **options):
    """The solution and the certificate's lines. The principal line and the certificate are checked."""
    log = SearchLog(question)
    search(log, certify=certify, **options)
    solution, lines = log.status.solution, log.status.lines
    _check_line(solution)
    if certify:
        shown = verify_strategy(lines).document
        assert (shown["winner"], shown["moves"]) == (solution.winner, solution.moves)
    return solution, lines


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
