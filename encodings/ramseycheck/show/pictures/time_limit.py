"""A time limit on the search for copies, so that a position on which it would never end still gets a picture."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.workers import NoResult, run_one
from ramseycheck.show.pictures.scene import Scene

SECONDS = 20.0

Found = TypeVar("Found")


def search_or_give_up(search: Callable[[], Found], instead: Found, seconds: float = SECONDS) -> Found:
    try:
        with Pool(1) as pool:
            return run_one(pool, search, Deadline(seconds))
    except NoResult:
        return instead


def searched(scene: Scene, seconds: float = SECONDS) -> Scene:
    """The scene with its searches done, or else one that does without them."""
    return search_or_give_up(partial(_search, scene), scene.unsearched, seconds)


def _search(scene: Scene) -> Scene:
    # The scene caches both, and carries them back.
    _ = scene.marks, scene.progress
    return scene
