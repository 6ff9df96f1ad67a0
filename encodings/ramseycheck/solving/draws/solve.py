"""The search for a draw, as one of the searches that run side by side."""

from __future__ import annotations

from functools import partial
from pathlib import Path

from ramseycheck.positions.shape import Paged
from ramseycheck.solving.draws import limits
from ramseycheck.solving.side_by_side import Search
from ramseycheck.solving.solution import Solution
from ramseycheck.solving.status import SearchLog

_SEEKS = "a draw"
_CLASS = (
    f"graphs with {limits.LEAST_PAGES} to {limits.MOST_PAGES} pages on two mains, "
    f"perhaps with the main edge and up to {limits.MOST_PENDANTS} pendants on each main"
)


def draw_search(question: Solution, timeout: float | None, checkpoint: Path | None) -> Search:
    """Returns the search, which is for the strong game on infinite boards."""
    target = limits.accepted_shape(question.game.target)
    if target is None:
        return Search(_SEEKS, None, f"the target is outside its class, the {_CLASS}")
    if len(question.game.board.parts) > limits.MOST_BOARDS:
        return Search(_SEEKS, None, f"it takes at most {limits.MOST_BOARDS} boards")
    if len(question.position.touched) > limits.MOST_START_VERTICES:
        return Search(_SEEKS, None, f"it takes positions with at most {limits.MOST_START_VERTICES} vertices")
    effort = None if timeout else limits.DEFAULT_EFFORT
    return Search(_SEEKS, partial(_search, target=target, effort=effort, checkpoint=checkpoint))


def _search(log: SearchLog, target: Paged, effort: int | None, checkpoint: Path | None) -> None:
    log.update(stage="compiling or loading the draw search")
    from ramseycheck.solving.draws.worker import search_for_draw

    search_for_draw(log, target, effort, checkpoint)
