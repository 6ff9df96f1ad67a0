"""What objects show in a notebook. There is no script or style sheet, so it survives saving and sharing."""

from __future__ import annotations

from collections.abc import Sequence

from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.proofs.verdict import Result
from ramseycheck.show.markup import render
from ramseycheck.show.pictures.figure import Figure
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.show.pictures.svg import figure_svg
from ramseycheck.show.pictures.time_limit import searched
from ramseycheck.solving.solution import Solution


def target_svg(target: Hypergraph) -> str:
    return figure_svg(Figure.of(Scene.of_target(target)))


def position_svg(target: Hypergraph, position: Position, board: Board = INFINITE) -> str:
    return figure_svg(Figure.of(searched(Scene(target, position, board))))


def position_html(target: Hypergraph, position: Position, board: Board = INFINITE) -> str:
    """The picture, with each player's progress and threats."""
    return render("cell.html", scene=searched(Scene(target, position, board)))


def result_html(result: Result) -> str:
    return results_html([result])


def results_html(results: Sequence[Result]) -> str:
    """The verdicts, and the end of each counterexample."""
    return render("cell.html", results=results)


def solution_html(solution: Solution) -> str:
    """The value of the game, and the end of its principal line."""
    return render("cell.html", solution=solution)
