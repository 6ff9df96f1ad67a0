"""On a full disk a result is still reported, with the failure to store it."""

import errno
import json
import os
import resource
import sys
from functools import partial
from pathlib import Path
from types import SimpleNamespace

import pytest

import ramseycheck
from ramseycheck.__main__ import main
from ramseycheck.derive.strategies.search import StrategySearch
from ramseycheck.solving.draws import limits, worker
from ramseycheck.solving.wins import limits as win_limits
from support.draw_search import HER_CORE, HIS_CORE
from support.scripts import check, command

FULL = os.strerror(errno.ENOSPC)


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Runs a command that must fail to write, and leave no file. Returns its JSON."""

    def full(_):
        raise OSError(errno.ENOSPC, FULL)

    def run(*words):
        assert main([*map(str, words), "--json"]) == 2
        out, err = capsys.readouterr()
        assert FULL in err.splitlines()[-1]
        assert FULL in json.loads(out)["error"]
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]
        return json.loads(out)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    monkeypatch.setattr(win_limits, "DEFAULT_EFFORT", 10**5)
    return run


@pytest.mark.parametrize(
    ("question", "winner"),
    [
        (["--target", "book(4)", "--first", HER_CORE, "--second", HIS_CORE], "draw"),
        (["--target", "K3"], "first"),
        (["--target", "K3", "--board", 4], "draw"),
    ],
)
@pytest.mark.parametrize("options", [["--report", "r.html"], ["--each"]])
def test_a_solved_game(run, question, winner, options):
    document = run("solve", *question, *options, "--certificates", "b", "--table", "t.csv")
    (solved,) = document.get("results", [document])
    assert (solved["winner"], document["certificates"]["written"]) == (winner, 0)
    assert "there is no certificate" in solved["reason"]
    assert "t.csv" in document["error"]


@pytest.mark.parametrize("option", [("--certificates", "b"), ("--report", "r.html")])
def test_a_checked_proof(run, option):
    document = run("check", "book_distraction", "--jobs", 1, *option)
    assert ([claim["verdict"] for claim in document["claims"]], "certificates" in document) == (["proved"], False)


def test_a_position_and_a_picture(run):
    assert run("position", "--target", "K3", "--first", "a-b a-c", "--report", "r.html")["first"]["threat"]
    drawn = run("draw", "--target", "K3", "-o", "p.tex")
    assert (drawn["path"], drawn["picture"]) == (None, ramseycheck.draw_picture(target="K3", format="tikz")["picture"])


def test_a_script_that_was_found_is_printed(run, monkeypatch, capsys):
    def found(search, *_):
        search.script, search.result = "the = 'script'\n", check("book_distraction", jobs=1)

    inference = SimpleNamespace(script="the = 'script'\n", invariants=[], guesses=[], failure=None)
    monkeypatch.setattr(StrategySearch, "run", found)
    monkeypatch.setattr("ramseycheck.commands.infer.infer", lambda *_: inference)
    for words, verdict in (("prove mine --target K3", "proved"), ("infer triangle_win -o mine", "undecided")):
        document = run(*words.split())
        assert (document["path"], document["script"], document["verdict"]) == (None, inference.script, verdict)
        assert main(words.split()) == 2
        assert f"\n{inference.script}" in capsys.readouterr().out


@pytest.mark.usefixtures("run")
def test_the_api_returns_the_result_and_warns():
    with pytest.warns(UserWarning, match=FULL):
        solved = ramseycheck.solve("K3", board=5, table="t.md")
    assert (solved["winner"], solved.exit_code, FULL in solved["error"]) == ("first", 2, True)


@pytest.mark.skipif(sys.platform != "linux", reason="the child process must inherit a patch")
@pytest.mark.usefixtures("run")
def test_a_search_that_cannot_be_resumed_says_so(monkeypatch):
    monkeypatch.setattr(limits, "DEFAULT_EFFORT", 1000)
    monkeypatch.setattr(worker, "_SLICE", 3000)
    assert f"could not be saved ({FULL})" in ramseycheck.solve("book(5)", certificates="b")["reason"]
    assert not list(Path("b").iterdir())


def test_solving_needs_no_room_for_temporary_files(tmp_path):
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
    words = ["solve", "--target", "-", "--each", "--board", 5, "--certificates", tmp_path, "--json"]
    done = command(*words, input="Bw\n", preexec_fn=no_room)
    assert (done.returncode, json.loads(done.stdout)["results"][0]["winner"]) == (2, "first")
