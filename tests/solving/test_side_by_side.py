"""Searches side by side, with stand-ins for the real ones."""

import multiprocessing
import threading
from dataclasses import replace
from functools import partial

import psutil
import pytest

from ramseycheck.families import book
from ramseycheck.jobs.pool import Pool
from ramseycheck.kernel.game.rules import Game
from ramseycheck.solving.side_by_side import Search, run_searches
from ramseycheck.solving.solution import pose, unobserved
from support.solving import lines_of

QUESTION = pose(Game(book(4)), None, None)


def run(works, jobs, timeout=None, observe=unobserved, memory=None):
    searches = [Search(f"answer {i}", work, "" if work else "it cannot") for i, work in enumerate(works)]
    with Pool(len(searches)) as pool:
        return run_searches(pool, QUESTION, searches, timeout, observe, jobs, memory)


def endless(log):
    """Has spent an hour already, so that it has had its head start."""
    log.update(stage="searching", timed=True, solution=replace(QUESTION, seconds=3600))
    threading.Event().wait()


def finds(log):
    log.offer_certificate(["found"])


def fails(log):
    log.update(stage="looking", stopped_by="it gave up")


def crashes(log):
    raise MemoryError


def hoards(log):
    """Reports as it grows, so that the parent measures it on the way."""
    with log.searching():
        held = []
        while len(held) < 1000:
            held.append(b"x" * (1 << 20))
            log.send()
        threading.Event().wait()


def leaves(file, log):
    file.touch()


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_first_evidence_stops_the_others_and_names_no_winner(jobs):
    found = run([endless, finds], jobs)
    assert (lines_of(found), found.winner) == (["found"], "unknown")
    assert not multiprocessing.active_children()


def test_an_easy_question_starts_no_second_search(tmp_path):
    assert lines_of(run([finds, partial(leaves, tmp_path / "ran")], 2)) == ["found"]
    assert not (tmp_path / "ran").exists()


def test_with_one_job_one_of_two_searches_stands_still():
    def observe(*_):
        if [child.status() for child in psutil.Process().children()].count(psutil.STATUS_STOPPED) == 1:
            raise RuntimeError("one stands still")

    with pytest.raises(RuntimeError, match="one stands still"):
        run([endless, endless], 1, 60, observe)


def test_past_the_memory_the_largest_search_stops_and_the_others_go_on():
    def observe(_, so_far):
        if "--memory 0.1" in so_far.searches[1].stopped_by:
            raise RuntimeError(so_far.searches[0].stopped_by)

    with pytest.raises(RuntimeError, match="interrupted"):
        run([endless, hoards], 2, 60, observe, 0.1)


def test_unknown_says_what_stopped_each_search():
    found = run([fails, crashes, None], 3)
    assert (found.winner, found.evidence, found.reason) == ("unknown", (), "it gave up; the memory ran out")
    assert [each.reached for each in found.searches] == ["looking", "preparing the search", ""]
    assert found.searches[2].stopped_by == "it cannot"


def test_the_time_limit_stops_a_search():
    assert run([endless], 1, timeout=1e-9).reason == "the time ran out"
