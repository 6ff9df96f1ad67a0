"""`solve` on infinite boards, where the answer is a draw or stays unknown."""

import json
import sys
from functools import partial
from pathlib import Path

import pytest

import ramseycheck
from ramseycheck.__main__ import main
from ramseycheck.kernel.game.copies import isomorphic
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.solving.draws import limits, worker
from support.draw_search import HER_CORE, HIS_CORE

BUNDLES = Path(__file__).parents[2] / "proofs/ramseyproofs/theorems"
THEOREMS = [
    ("book4_draw", "book(4)", "infinite"),
    ("k2_4_draw", "K2,4", "infinite"),
    ("book4_two_boards_draw", "book(4)", "infinite+infinite"),
]
DIGESTS = {
    "book4_draw": "a7a40874bbe46a83fc3a2f832d4ca898d3b5b10d073b09a89785f2aca87f3e1d",
    "k2_4_draw": "e98326c71c815eaab1bc76051e32fe596f67ec8fc469fb0f010200a7710aa64b",
    "book4_two_boards_draw": "4db0bb40ef6f7ace60a92f56cdae5eadd107696d1a0604c61085c2fd2d685d93",
}
forks = pytest.mark.skipif(sys.platform != "linux", reason="the child process must inherit a patch")


@pytest.mark.usefixtures("little_effort")
@pytest.mark.parametrize("jobs", [1, 2])
def test_a_draw_is_certified_and_leaves_no_checkpoint(tmp_path, jobs):
    solved = ramseycheck.solve("book(4)", HER_CORE, HIS_CORE, jobs=jobs, certificates=tmp_path)
    assert (solved["winner"], solved["reason"], solved["searches"]) == ("draw", None, [])
    assert [game["winner"] for game in ramseycheck.verify_bundle(tmp_path, jobs=1)["games"]] == ["draw"]
    assert len(list(tmp_path.iterdir())) == 2


@pytest.mark.usefixtures("little_effort")
def test_half_a_draw_is_not_called_a_draw():
    solved = ramseycheck.solve("book(4)", "a-b", HIS_CORE, to_move="second")
    assert (solved["winner"], list(solved["established"])) == ("unknown", ["P1 cannot force a win"])
    assert "no way for P1 to hold a draw" in solved["reason"]


def test_with_the_default_effort_the_second_player_wins_there_and_half_a_draw_does_not_replace_that(tmp_path, request):
    solve = partial(ramseycheck.solve, "book(4)", "a-b", HIS_CORE, to_move="second", certificates=tmp_path)
    assert solve()["winner"] == "second"
    request.getfixturevalue("little_effort")
    assert list(solve()["established"]) == ["P1 cannot force a win"]
    assert [game["winner"] for game in ramseycheck.verify_bundle(tmp_path, jobs=1)["games"]] == ["second"]


@forks
@pytest.mark.usefixtures("little_effort")
@pytest.mark.parametrize(
    "spoil",
    [lambda lines: lines[:-1], lambda lines: [lines[0].replace('"a"', '"z"'), *lines[1:]]],
    ids=["cut short", "valid, for another position"],
)
def test_a_draw_with_a_wrong_certificate_is_not_reported(monkeypatch, capsys, spoil):
    write = worker.certificate_lines
    monkeypatch.setattr(worker, "certificate_lines", lambda *arguments: spoil(write(*arguments)))
    assert main(["solve", "--target", "book(4)", "--first", HER_CORE, "--second", HIS_CORE, "--json"]) == 1
    assert json.loads(capsys.readouterr().out)["winner"] == "unknown"


@forks
@pytest.mark.usefixtures("little_effort")
def test_unknown_says_how_far_each_search_got_and_the_next_run_goes_on(tmp_path, monkeypatch):
    monkeypatch.setattr("ramseycheck.solving.wins.limits.DEFAULT_EFFORT", 10**6)  # enough to be stopped within a line
    win, draw = ramseycheck.solve("book(5)", certificates=tmp_path)["searches"]
    for search in (win, draw):
        assert "default effort" in search["stopped_by"]
        assert search["reached"].startswith("searching for")
        assert search["line"]
    monkeypatch.setattr(limits, "DEFAULT_EFFORT", 1)
    assert ramseycheck.solve("book(5)", certificates=tmp_path)["searches"][1]["positions"] == draw["positions"]


@forks
@pytest.mark.usefixtures("little_effort")
@pytest.mark.parametrize(
    ("options", "known"),
    [([], "P2 cannot win, by strategy stealing"), (["--rules", "maker-breaker"], "Maker wins every target")],
)
def test_unknown_says_what_is_known_and_what_to_try(options, known, capsys):
    assert main(["solve", "--target", "K5", *options]) == 3
    said = " ".join(capsys.readouterr().out.split())
    assert all(words in said for words in (known, "cited and not checked", "Try a longer --timeout"))
    assert "budget" not in said


@forks
@pytest.mark.usefixtures("little_effort")
def test_a_target_outside_the_class_is_said_to_be(capsys):
    assert main(["solve", "--target", "K5"]) == 3
    assert "The search for a draw did not run: the target is outside its class" in capsys.readouterr().out


@pytest.mark.slow
@pytest.mark.parametrize(("name", "target", "board"), THEOREMS)
def test_each_theorem_is_found_from_a_cold_start_with_a_certificate_that_is_accepted(tmp_path, name, target, board):
    assert ramseycheck.solve(target, board=board, certificates=tmp_path, no_stored=True)["winner"] == "draw"
    assert_shows_a_draw(ramseycheck.verify_bundle(tmp_path), target, board)


@pytest.mark.parametrize(
    ("name", "target", "board"), [THEOREMS[0], *(pytest.param(*each, marks=pytest.mark.slow) for each in THEOREMS[1:])]
)
def test_each_committed_bundle_shows_a_draw_from_the_empty_board(name, target, board):
    verified = ramseycheck.verify_bundle(BUNDLES / name)
    assert_shows_a_draw(verified, target, board)
    assert verified["digest"] == DIGESTS[name]


def assert_shows_a_draw(verified, target, board):
    (game,) = verified["games"]
    assert (game["winner"], game["board"], game["first"], game["second"]) == ("draw", board, [], [])
    assert isomorphic(Hypergraph.of(game["target"]), ramseycheck.read_target(target))
