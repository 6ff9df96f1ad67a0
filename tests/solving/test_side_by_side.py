"""Searches side by side, with stand-ins for the real ones."""

import multiprocessing
import sys
import time
from dataclasses import replace
from functools import partial

import pytest

from ramseycheck.families import book
from ramseycheck.kernel.game.rules import Game
from ramseycheck.solving import side_by_side
from ramseycheck.solving.questions import pose, unobserved
from ramseycheck.solving.side_by_side import Rival, compete

QUESTION = pose(Game(book(4)), None, None)


def endless(log):
    with log.searching():
        while True:
            time.sleep(0.01)


def finds(log):
    log.status = replace(log.status, lines=["found"])


def fails(log):
    log.update(stage="looking", stopped_by="it gave up")


def crashes(log):
    raise MemoryError


def hoards(log):
    with log.searching():
        held = []
        while len(held) < 500:
            held.append(b"x" * (1 << 20))
            time.sleep(0.005)


def marks(file, mark, log):
    for _ in range(100):
        with file.open("a") as stream:
            stream.write(mark)
        time.sleep(0.01)
    fails(log)


@pytest.fixture
def no_head_start(monkeypatch):
    monkeypatch.setattr(side_by_side, "_HEAD_START", 0)


@pytest.mark.parametrize("jobs", [1, 2])
@pytest.mark.usefixtures("no_head_start")
def test_the_first_answer_stops_the_others(jobs):
    _, lines = compete(QUESTION, [Rival("a win", endless), Rival("a draw", finds)], jobs, None, unobserved)
    assert lines == ["found"]
    assert not multiprocessing.active_children()


def test_an_easy_question_starts_no_second_search(tmp_path):
    second = Rival("a draw", partial(marks, tmp_path / "ran", "b"))
    assert compete(QUESTION, [Rival("a win", finds), second], 2, None, unobserved)[1] == ["found"]
    assert not (tmp_path / "ran").exists()


@pytest.mark.skipif(sys.platform == "win32", reason="a process cannot be made to stand still")
@pytest.mark.usefixtures("no_head_start")
def test_with_one_job_the_searches_take_turns(tmp_path):
    file = tmp_path / "marks"
    compete(QUESTION, [Rival(mark, partial(marks, file, mark)) for mark in "ab"], 1, None, unobserved)
    written = file.read_text()
    assert (written.count("a"), written.count("b")) == (100, 100)
    assert written.count("ab") < 20


@pytest.mark.usefixtures("no_head_start")
def test_past_the_memory_the_largest_search_stops_and_the_others_go_on():
    def observe(_, so_far):
        if "--memory 0.1" in so_far.searches[1].stopped_by:
            raise RuntimeError(so_far.searches[0].stopped_by)

    with pytest.raises(RuntimeError, match="interrupted"):
        compete(QUESTION, [Rival("a", endless), Rival("b", hoards)], 2, 60, observe, 0.1)


def test_unknown_says_what_stopped_each_search():
    works = [Rival("a", endless), Rival("b", fails), Rival("c", crashes), Rival("d", None, "it cannot")]
    solution, lines = compete(QUESTION, works, 4, 3, unobserved)
    assert (solution.winner, lines) == ("unknown", None)
    assert solution.reason == "the time ran out; it gave up; the memory ran out"
    assert [(each.seeks, each.reached) for each in solution.searches[::3]] == [("a", "searching"), ("d", "")]
    assert solution.searches[3].stopped_by == "it cannot"
