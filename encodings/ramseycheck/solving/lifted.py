"""The search for a draw of a lifted target. It is the search of `prove`, and its evidence is a theorem."""

from dataclasses import replace
from pathlib import Path

from ramseycheck.derive.strategies.search import StrategySearch
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.listener import Listener, listening
from ramseycheck.kernel.solved.answer import Theorems
from ramseycheck.solving.status import SearchLog
from ramseycheck.storage.store import Store


class _StageListener(Listener):
    def __init__(self, log: SearchLog) -> None:
        self._log = log

    def progress(self, doing: str, done: int | None, total: int | None) -> None:
        self._log.status = replace(self._log.status, stage=f"{doing}, {done} of {total} done" if total else doing)


def seek_strategy(log: SearchLog, scratch: Path) -> None:
    """Searches, and leaves the bundle of the theorem in `scratch`."""
    search = StrategySearch(log.status.solution.game.target, "race_or_defend.py")
    with log.searching(), listening(_StageListener(log)), Store(scratch) as store:
        search.run(Deadline(), 1, store)
    if store.failure:
        log.update(stopped_by=f"a strategy cannot be verified without room for it: {store.failure}")
    elif search.result:
        log.offer(Theorems(scratch))
    else:
        log.update(stopped_by=search.reason)
