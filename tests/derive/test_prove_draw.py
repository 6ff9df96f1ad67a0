"""`prove`: which targets it knows, what it writes, and that it finds nothing where P1 wins."""

from __future__ import annotations

from pathlib import Path

import pytest

from ramseycheck import Game, Hypergraph, biclique, book, read_target
from ramseycheck.derive.strategies.schema import draw_script, plans
from ramseycheck.kernel.game.position import Position
from ramseycheck.positions.shape import paged
from ramseycheck.script.loader import load
from ramseycheck.solving.searches import _draw_searches
from ramseycheck.solving.solution import Solution
from support.own_targets import command

BOOK_WITH_PENDANT = " ".join(["x-y x-q", *(f"x-{page} y-{page}" for page in range(5))])
NINE = [
    ("book(4)", 3),
    ("book(4)", 4),
    ("book(5)", 3),
    ("biclique(4,1)", 3),
    ("K2,4", 3),
    ("K2,4", 4),
    ("K2,5", 3),
    ("biclique(5,1)", 3),
    (BOOK_WITH_PENDANT, 3),
]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def disguised(target):
    """The same target, with hostile names, and its edges and their vertices in another order."""
    hostile = ["centre", "mains", '"""', "a\nraise SystemExit", "{{ 7*7 }}", "x-y", "\\", "é", "y", "x", "@", "#"]
    names = dict(zip(target.vertices, hostile, strict=False))
    edges = [sorted(names[vertex] for vertex in edge) for edge in reversed(target.edges)]
    return Hypergraph.of(edges, name='"""\nraise SystemExit'), names


@pytest.mark.parametrize(
    ("graph", "name"), [(book(4), "book(4)"), (biclique(5), "K2,5"), (biclique(4, 2), "biclique(4,2)")]
)
@pytest.mark.parametrize("uniformity", [3, 4])
def test_the_shape_is_read_from_the_edges_and_names_stay_text(graph, name, uniformity):
    target, names = disguised(graph.lift(uniformity))
    shape = paged(target)
    assert (str(shape), set(shape.mains)) == (name, {names["x"], names["y"]})
    assert not shape.pendants or shape.mains[0] == names["x"]
    for plan in plans(target):
        Path("mine.py").write_text(draw_script(target, plan, []), encoding="utf-8")
        assert load(Path("mine.py")).claims[0].build().game.target.edges == target.edges


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["book(4)"], "not lifted"),
        (["K4", "--lift", 3], "not made of pages on two mains"),
        (["x-a y-a x-b y-b x-c y-c x-p y-q", "--lift", 3], "not made of pages on two mains"),
        (["1-2-3 3-4-5 5-6-1"], "no lifted graph"),
        (["C4", "--lift", 3], "only two pages"),
    ],
)
def test_other_shapes_are_named_as_such(arguments, cause):
    outcome = command("prove", "mine", "--json", "--target", *arguments)
    assert (outcome.code, outcome.json["verdict"], outcome.json["path"]) == (3, "undecided", None)
    assert "outside the shapes" in outcome.json["reason"]
    assert cause in outcome.json["reason"]
    assert not list(Path().iterdir())


def test_a_file_that_exists_is_refused_before_the_search():
    Path("mine.py").write_text("my work")
    outcome = command("prove", "mine", "--target", "book(6)", "--lift", 3)
    assert (outcome.code, "exists already" in outcome.err, Path("mine.py").read_text()) == (2, True, "my work")


def test_out_of_time_nothing_is_written():
    outcome = command("prove", "mine", "--target", "book(6)", "--lift", 3, "--timeout", 0.3, "--json")
    assert (outcome.code, outcome.json["reason"], list(Path().iterdir())) == (3, "the time ran out", [])


@pytest.mark.slow
@pytest.mark.parametrize("target", ["book(3)", "K2,3"])
def test_no_draw_is_found_where_the_first_player_wins(target):
    outcome = command("prove", "mine", "--target", target, "--lift", 3, "--json")
    assert (outcome.code, outcome.json["verdict"], list(Path().iterdir())) == (3, "undecided", [])
    assert len(outcome.json["failures"]) == len(plans(read_target(target, lift=3)))


@pytest.mark.slow
@pytest.mark.parametrize(("target", "uniformity"), NINE)
def test_the_draw_is_found_and_certified(target, uniformity):
    outcome = command("prove", "mine", "--target", target, "--lift", uniformity, "--certificates", "bundle", "--json")
    assert (outcome.code, outcome.json["verdict"], outcome.json["path"]) == (0, "proved", "mine.py")
    claim = load(Path("mine.py")).claims[0].build()
    assert claim.game.target == read_target(target, lift=uniformity)
    assert all(len(stage.invariant) <= 15 for stage in claim.stages)
    assert command("verify", "bundle").code == 0
    assert command("check", "mine.py", "--certificates", "bundle").code == 0


@pytest.mark.parametrize(
    ("game", "first", "is_asked"),
    [
        (Game(book(4).lift(3)), "", True),
        (Game(book(4).lift(3)), "a-b-c", False),
        (Game(book(4).lift(3), "infinite+infinite"), "", False),
        (Game(book(4).lift(3), rules="maker-breaker"), "", False),
        (Game(book(4)), "", False),
    ],
)
def test_solve_asks_for_the_strategy_only_where_it_answers_the_question(game, first, is_asked):
    searches = _draw_searches(Solution(game, Position.of(first)), None, None, Path)
    assert ("a drawing strategy" in [each.seeks for each in searches]) == is_asked


@pytest.mark.slow
@pytest.mark.parametrize(("target", "winner"), [("book(4)", "draw"), ("K2,3", "first")])
def test_solve_answers_for_a_lifted_target_with_a_bundle(target, winner):
    outcome = command("solve", "--target", target, "--lift", 3, "--certificates", "bundle", "--json")
    assert (outcome.code, outcome.json["winner"]) == (0, winner)
    assert command("verify", "bundle").code == 0
