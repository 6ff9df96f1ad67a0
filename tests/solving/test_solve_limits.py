"""`solve` on infinite boards keeps to its limits and options, and takes all that the limits allow."""

import sys

import pytest

import ramseycheck
from ramseycheck import InputError
from ramseycheck.solving.draws import limits

forks = pytest.mark.skipif(sys.platform != "linux", reason="the child process must inherit a patch")


def core(mains, pages):
    return [(main, page) for main in mains for page in pages]


@forks
@pytest.mark.usefixtures("little_effort")
@pytest.mark.parametrize("each", [False, True])
def test_eight_pages_go_to_the_draw_search_alone(each):
    solved = ramseycheck.solve("K2,8", each=each)
    win, draw = (solved["results"][0] if each else solved)["searches"]
    assert ("at most 15 edges" in win["stopped_by"], win["positions"], draw["positions"] > 0) == (True, 0, True)


def test_a_draw_with_eight_pages_is_certified():
    assert ramseycheck.solve("K2,8", core("xy", "abcdefg"), core("uv", "mnopqrs"), jobs=1)["winner"] == "draw"


@pytest.mark.parametrize(
    ("target", "options", "cause"),
    [
        ("C16", {}, "at most 15 edges"),
        ("K2,9", {}, "at most 15 edges"),
        ("K2,8", {"within": 20}, "at most 15 edges"),
        ("K2,8", {"rules": "maker-breaker"}, "at most 15 edges"),
        (" ".join(f"a{i}-b{i}-c{i}" for i in range(11)), {}, "at most 30 vertices"),
        ("K3", {"first": [("a", str(i)) for i in range(65)]}, "at most 64 edges"),
        ("K3", {"first": [(f"a{i}", f"b{i}") for i in range(28)]}, "at most 55 vertices"),
    ],
)
def test_what_no_search_takes_is_refused(target, options, cause):
    with pytest.raises(InputError, match=cause):
        ramseycheck.solve(target, **options)


@forks
@pytest.mark.usefixtures("little_effort")
def test_each_goes_on_with_a_draw_search(tmp_path, monkeypatch):
    def positions():
        return ramseycheck.solve("K2,8", each=True, certificates=tmp_path)["results"][0]["searches"][1]["positions"]

    first = positions()
    monkeypatch.setattr(limits, "DEFAULT_EFFORT", -1)
    assert positions() == first > 0


@forks
def test_memory_stops_the_search(monkeypatch):
    monkeypatch.setattr("ramseycheck.jobs.pool.MIN_MEMORY", 0)
    solved = ramseycheck.solve("K2,8", memory=0.001)
    assert (solved["winner"], solved["reason"]) == ("unknown", "the search needs more than --memory 0.001")


@pytest.mark.parametrize(
    ("function", "options", "option"),
    [
        (ramseycheck.solve, {"target": "K3", "board": 4, "backend": "qbf", "memory": 1}, "--memory"),
        (ramseycheck.draw_picture, {"proof": "triangle_win", "pick": 1}, "--pick"),
        (ramseycheck.draw_picture, {"proof": "triangle_win", "read_as": "graph6"}, "--read-as"),
        (ramseycheck.play_game, {"proof": "triangle_win", "pick": 1, "moves": []}, "--pick"),
        (ramseycheck.play_game, {"resume": "game.json", "read_as": "graph6", "moves": []}, "--read-as"),
        (ramseycheck.export_formulas, {"proof": "mirror_avoidance", "rules": "strong", "output": "f"}, "--rules"),
        (ramseycheck.export_formulas, {"proof": "triangle_win", "board": "infinite", "output": "f"}, "--board"),
    ],
)
def test_an_option_that_would_be_ignored_is_refused(function, options, option, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=f"{option} does not"):
        function(**options)
