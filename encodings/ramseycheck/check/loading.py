"""Running scripts in a child process, inside the run's limits on time and memory."""

import linecache
from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.workers import NoResult, run_one
from ramseycheck.script.loader import latest_paths

Loaded = TypeVar("Loaded")

_GRACE = 2.0  # seconds; however short the time limit, an ordinary script gets to name its claims


class NotLoaded(NoResult):
    """The scripts gave no claims within the limits. The message says why."""


def load_apart(load: Callable[[], Loaded], deadline: Deadline, memory: float | None = None) -> Loaded:
    """Run `load` in a child process, and return its result. Both must be picklable."""
    deadline = deadline if deadline.left > _GRACE else Deadline(_GRACE)
    try:
        with Pool(1, memory) as pool:
            loaded, paths, texts = run_one(pool, partial(_load, load), deadline, lambda: progress("running the script"))
    except NoResult as cause:
        raise NotLoaded(f"{cause} while the script was being run, before any obligation was listed") from None
    # Reports quote a script's lines as they were when it ran.
    latest_paths.update(paths)
    linecache.cache.update(texts)
    return loaded


def _load(load: Callable[[], Loaded]) -> tuple[Loaded, dict[str, set[str]], dict[str, Any]]:
    loaded = load()
    paths = set().union(*latest_paths.values())
    return loaded, latest_paths, {path: linecache.cache[path] for path in paths if path in linecache.cache}
