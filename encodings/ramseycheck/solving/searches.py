"""The searches that run beside the search for a win on infinite boards."""

from __future__ import annotations

from pathlib import Path

from ramseycheck.kernel.game.rules import Rules
from ramseycheck.solving.draws.solve import draw_search
from ramseycheck.solving.side_by_side import Rival
from ramseycheck.solving.solution import Solution


def seeks_strategy(question: Solution) -> bool:
    """Returns whether the search of `prove` takes this question. It needs a scratch folder."""
    if question.game.target.uniformity <= 2 or question.game.board.fixed:
        return False
    # It takes longer to import than many graphs take to solve.
    from ramseycheck.solving.lifted import has_schema

    return has_schema(question)


def has_rival(question: Solution) -> bool:
    """Returns whether some search other than that for a win takes this question."""
    return seeks_strategy(question) or any(rival.work for rival in rivals_of_win(question, None, None, None))


def rivals_of_win(
    question: Solution, timeout: float | None, checkpoint: Path | None, scratch: Path | None
) -> list[Rival]:
    """`scratch` is given just if `seeks_strategy`."""
    if question.game.rules is not Rules.STRONG or question.within is not None:
        return []
    if scratch:
        from ramseycheck.solving.lifted import strategy_search

        return [strategy_search(scratch)]
    return [draw_search(question, timeout, checkpoint)]
