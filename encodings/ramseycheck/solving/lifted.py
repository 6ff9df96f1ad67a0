"""`solve` for a lifted target: the search of `prove`, as a rival of the search for a win."""

from __future__ import annotations

from dataclasses import replace
from functools import partial
from pathlib import Path

from ramseycheck.derive.strategies.schema import why_no_schema
from ramseycheck.derive.strategies.search import StrategySearch
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.listener import Listener, listening
from ramseycheck.kernel.checks import RunChecks
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.language.tree import Goal
from ramseycheck.kernel.proofs.verdict import Verdict
from ramseycheck.kernel.verify import verify
from ramseycheck.solving.side_by_side import Rival
from ramseycheck.solving.solution import Solution, Winner
from ramseycheck.solving.status import SearchLog
from ramseycheck.storage.store import Store

_ESTABLISHED = (
    "P2 does not lose by a strategy such as `ramseycheck prove` writes, whose certificates the kernel has accepted",
    "P1 does not lose by strategy stealing, which is cited and not checked",
)


def has_schema(question: Solution) -> bool:
    """Returns whether the strategy that `prove` tries would settle this very question."""
    return _settled_by_a_theorem(question) and not why_no_schema(question.game.target)


def strategy_search(scratch: Path) -> Rival:
    """Returns the search, which leaves its bundle in `scratch`."""
    return Rival("a drawing strategy", partial(_search, scratch=scratch))


def _settled_by_a_theorem(question: Solution) -> bool:
    """A theorem speaks of the empty board alone, and only the strong game lets P1 steal its strategy."""
    asked = (question.game, question.position, question.to_move, question.within)
    return asked == (Game(question.game.target), Position(), Player.FIRST, None)


class _StageListener(Listener):
    def __init__(self, log: SearchLog) -> None:
        self._log = log

    def progress(self, doing: str, done: int | None, total: int | None) -> None:
        self._log.status = replace(self._log.status, stage=doing + f", {done} of {total} done" * bool(total))


def _search(log: SearchLog, scratch: Path) -> None:
    search = StrategySearch(log.status.solution.game.target, "race_or_defend.py")
    with log.searching(), listening(_StageListener(log)), Store(scratch) as store:
        search.run(Deadline(), 1, store)
    if store.failure:
        log.update(stopped_by=f"a strategy cannot be verified without room for it: {store.failure}")
    elif search.result:
        log.update(lines=[])
    else:
        log.update(stopped_by=search.reason)


def verified_draw(question: Solution, scratch: Path, run: RunChecks) -> Solution:
    """Raises `Rejected` unless the kernel finds that the bundle proves that P2 does not lose this game."""
    if not _settled_by_a_theorem(question):
        raise Rejected("that P2 does not lose from the empty board would not make this a draw")
    shown = [
        (result.verdict, claim.game, claim.player, claim.goal, claim.from_empty_board)
        for result in verify(scratch, run).results
        for claim in [result.claim]
    ]
    if shown != [(Verdict.PROVED, question.game, Player.SECOND, Goal(win=False), True)]:
        raise Rejected("the bundle does not prove that P2 does not lose this game")
    return replace(question, winner=Winner.DRAW, established=_ESTABLISHED, reason="", searches=())
