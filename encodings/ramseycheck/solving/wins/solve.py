"""The search for a win, as one of the searches that run side by side."""

from __future__ import annotations

import gc
from functools import partial

from ramseycheck.kernel.errors import PastLimit
from ramseycheck.solving.side_by_side import Search
from ramseycheck.solving.solution import Solution
from ramseycheck.solving.status import SearchLog
from ramseycheck.solving.wins import limits
from ramseycheck.solving.wins.start import NumberedStart


def win_search(question: Solution, timeout: float | None, share: float) -> Search:
    """Returns the search. Its effort is this share of the default, or unlimited if it has all of it and a timeout."""
    effort = None if timeout and share == 1 else int(share * limits.DEFAULT_EFFORT)
    try:
        start = NumberedStart(question.game, question.position, question.to_move)
    except PastLimit as error:
        return Search("a win", None, error.message)
    return Search("a win", partial(_search, start=start, effort=effort))


def _search(log: SearchLog, start: NumberedStart, effort: int | None) -> None:
    # The search makes no cycles, and the collector would walk its millions of nodes again and again.
    gc.disable()
    log.update(stage="compiling or loading the search")
    from ramseycheck.solving.wins.worker import search_for_win

    search_for_win(log, start, effort)
