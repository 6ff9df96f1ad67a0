"""The shipped theorems about whole families. This only picks a bundle, which the kernel then verifies."""

from importlib.resources import files
from pathlib import Path

from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.solved.answer import Theorems
from ramseycheck.positions.shape import paged
from ramseycheck.solving.solution import Solution
from ramseycheck.storage.manifest import read_manifest

_FEWEST_PAGES = 4  # P1 wins with fewer, and reading the bundles takes longer than those searches


def stored_theorem(question: Solution) -> Theorems | None:
    """Returns a bundle that lists the question's game as a draw."""
    if question.position.claimed or question.to_move is not Player.FIRST or question.within is not None:
        return None
    shape = paged(question.game.target) if question.game.board.endless else None
    if shape is None or shape.centre or len(shape.pages) < _FEWEST_PAGES or not (shape.main_edge or shape.pendants):
        return None
    # It takes longer to import than many graphs take to solve.
    from ramseycheck.kernel.solved.theorems import shows_draw

    for folder in sorted(Path(str(files("ramseyproofs")), "theorems").glob("*/")):
        if any(shows_draw(each.claim, question.game) for each in read_manifest(folder).claims):
            return Theorems(folder)
    return None
