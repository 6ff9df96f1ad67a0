"""Running the search in a child process, which can be killed even while it compiles."""

from __future__ import annotations

import gc
from collections.abc import Sequence
from functools import partial

from ramseycheck.kernel.errors import PastLimit
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.solving.questions import Observer, pose, unobserved
from ramseycheck.solving.side_by_side import Rival, compete
from ramseycheck.solving.solution import Solution
from ramseycheck.solving.status import SearchLog
from ramseycheck.solving.wins import limits
from ramseycheck.solving.wins.start import NumberedStart


def solve_infinite(
    game: Game,
    position: Position | None = None,
    *,
    within: int | None = None,
    timeout: float | None = None,
    observe: Observer = unobserved,
    to_move: Player | None = None,
    rivals: Sequence[Rival] = (),
    jobs: int | None = None,
    memory: float | None = None,
    share: float = 1.0,
) -> tuple[Solution, list[str] | None]:
    """A win for P1 with the lines of its checked certificate; or what a rival found; or `unknown` and None.

    `timeout` covers the search, but neither compiling nor checking; without it the effort is limited instead.
    A smaller `share` of the default effort limits it in any case.
    """
    question = pose(game, position, to_move, within)
    effort = None if timeout and share == 1 else int(share * limits.DEFAULT_EFFORT)
    try:
        start = NumberedStart(game, question.position, question.to_move)
        win = Rival("a win", partial(_search, start=start, effort=effort))
    except PastLimit as error:
        win = Rival("a win", None, error.message)
    return compete(question, [win, *rivals], jobs, timeout, observe, memory)


def _search(log: SearchLog, start: NumberedStart, effort: int | None) -> None:
    # The search makes no cycles, and the collector would walk its millions of nodes again and again.
    gc.disable()
    log.update(stage="compiling or loading the search")
    from ramseycheck.solving.wins.worker import search_for_win

    search_for_win(log, start, effort)
