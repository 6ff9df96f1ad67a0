"""Certified strategies on a real board, under the referee; and the commands that use them."""

import json
from pathlib import Path

import pytest

import ramseycheck
from ramseycheck.families import book
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.rules import Player
from ramseycheck.script.catalogue import stored
from ramseycheck.show.opening import main_line, opening_tree
from ramseycheck.solving.following.bundle import bundle_strategy, strategy_in
from ramseycheck.solving.following.why import Reason
from support.bundles import save_game
from support.draw_plays import hostile_game
from support.draw_prover import as_lines, head, stored_draw

WINS = Path(__file__).parents[1] / "data" / "infinite-wins"


def stored_win(name):
    return (WINS / f"{name}.jsonl").read_text().splitlines()


def played(strategy, *moves):
    game = strategy.begin()
    for move in moves:
        game = strategy.after(game, frozenset(move.split("-")))
    return game


@pytest.mark.parametrize(
    ("name", "rules"),
    [("race", {Reason.DISTRACTION}), ("pairing", {Reason.PAIRING}), ("threats", {Reason.PAIRING})],
)
def test_she_never_wins_a_held_position(name, rules):
    strategy, used = strategy_in(as_lines(stored_draw(name))), set()
    for seed in range(8):
        game = hostile_game(strategy, seed, 14)
        assert game.referee.winner is not Player.FIRST, game.referee.line
        used.update(game.reasons)
    assert used >= rules


def test_a_race_is_run_to_its_end():
    strategy = strategy_in(as_lines(stored_draw("race")))
    game = played(strategy, "a-b")
    while not game.referee.over and len(game.reasons) < 4:
        game = strategy.after(game, strategy.branches(game)[0][0])
    assert game.reasons[:2] == (Reason.LISTED, Reason.RACE)
    assert game.reasons[-1] in (Reason.DISTRACTION, Reason.WIN)


def test_a_long_run_of_threats_on_the_hub_gains_her_nothing():
    strategy = strategy_in(as_lines(stored_draw("pairing")))
    game = played(strategy, *(f"v{6 + i % 2}-p{i}" for i in range(25)), "p0-p2")
    assert game.reasons[:25] == (Reason.PAIRING,) * 25
    assert not game.referee.over


def test_a_move_with_which_she_was_credited_leaves_him_one_to_spare():
    core = "0-1 0-2 1-2 0-3 1-3 0-4 1-4"
    start = head(book(4), "", core, "P1", opening="position 0 0,1,2,3,4")
    strategy = strategy_in(as_lines([start, {"first": "2-3", "second": core, "plans": ["distract 0 1"]}]))
    assert played(strategy, "v2-v3", "a-b").reasons == (Reason.SPARE, Reason.DISTRACTION)


def test_a_missing_answer_is_named():
    strategy = strategy_in(as_lines([head(book(4), to_move="P1", opening="position 0 -"), {}]))
    with pytest.raises(InputError, match=r"faulty here.*no answer"):
        played(strategy, "a-b")


@pytest.mark.parametrize("name", ["triangle", "square", "path", "pentagon"])
def test_a_win_is_won_within_its_bound(name):
    strategy = strategy_in(stored_win(name))
    bound = strategy.start.head["moves"]
    for game in [main_line(strategy), *(hostile_game(strategy, seed, bound) for seed in range(6))]:
        assert game.referee.winner is Player.FIRST
        assert len(game.reasons) <= bound


@pytest.mark.parametrize(
    "lines", [as_lines(stored_draw("pairing")), as_lines(stored_draw("race")), stored_win("square")]
)
def test_a_rule_ends_every_branch_of_the_tree(lines):
    branches = list(opening_tree(strategy_in(lines)).walk())
    for branch in branches:
        assert bool(branch.end and branch.end.ending) != bool(branch.children)
        assert all(child.game.referee.line[: child.made] == branch.game.referee.line for child in branch.children)
    assert len(branches) > 2


def test_the_branches_are_spent_evenly(monkeypatch):
    monkeypatch.setattr("ramseycheck.show.opening.MAX_BRANCHES", 14)
    (first,) = opening_tree(bundle_strategy(stored()["book4_draw"], None)[0]).children
    assert [(len(branch.children), branch.kinds > 2) for branch in first.children] == [(2, True)] * 4
    assert all(len(branch.tries) >= branch.kinds for branch in first.children)


@pytest.fixture
def bundle(tmp_path):
    save_game(tmp_path / "bundle", "late", as_lines(stored_draw("pairing")))
    return tmp_path / "bundle"


def test_play_save_resume_and_draw(bundle, tmp_path):
    saved = tmp_path / "game.json"
    first = ramseycheck.play_game(bundle, moves=["v6-a", "v1-v2", "undo", "v7-b", f"save {saved}"])
    assert "pairing" in str(first)
    assert json.loads(saved.read_text())["line"] == [["a", "v6"], ["a", "v7"], ["b", "v7"], ["b", "v6"]]
    assert len(ramseycheck.play_game(resume=saved, moves=["v6-c"])["line"]) == 6
    assert len(ramseycheck.draw_picture(saved)["line"]) == 4
    moved = bundle.rename(tmp_path / "moved")
    with pytest.raises(InputError, match="name it too"):
        ramseycheck.play_game(resume=saved, moves=[])
    assert len(ramseycheck.play_game(moved, resume=saved, moves=[])["line"]) == 4


def test_a_bundle_with_several_games(bundle):
    save_game(bundle, "square", stored_win("square"))
    with pytest.raises(InputError, match=r"several games; --claim N picks one of: \(1\) late; \(2\) square"):
        ramseycheck.play_game(bundle, moves=[])
    assert ramseycheck.play_game(bundle, claim=2, moves=[])["you"] == "second"
    assert len(ramseycheck.draw_picture(bundle, claim=2)["line"]) == 11
    for number, side, cause in [(1, "second", "for P2 only"), (2, "first", "for P1 only"), (3, None, "no game 3")]:
        with pytest.raises(InputError, match=cause):
            ramseycheck.play_game(bundle, claim=number, as_=side, moves=[])


def test_a_changed_certificate_is_not_played(bundle):
    (file,) = bundle.glob("game-*")
    file.unlink()
    file.with_suffix("").write_text("\n".join(as_lines(stored_draw("race"))))
    with pytest.raises(InputError, match=r"damaged: .* does not match its hash"):
        ramseycheck.play_game(bundle, moves=[])


def test_the_report_of_a_bundle(bundle, tmp_path):
    rows = stored_draw("race")
    rows[0]["vertices"][0] = "<b>"
    save_game(bundle, "late", as_lines(rows))
    ramseycheck.verify_bundle(bundle, report=tmp_path / "page.html", jobs=1)
    page = (tmp_path / "page.html").read_text()
    assert "ends by the race" in page
    assert "&lt;b&gt;" in page
    assert "<b>-" not in page
