"""Each command on boards that are not complete."""

import json
from itertools import permutations
from random import Random
from xml.etree import ElementTree

import networkx
import pytest

import ramseycheck as r
from ramseycheck.derive.analysis import BACKENDS
from ramseycheck.kernel.game.copies import edges_of
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player
from support.boards import edges_by_hand, random_board
from support.generated import GRAPHS

TWO = "infinite+infinite"


def test_progress_does_not_join_two_boards():
    def first(board):
        return r.analyse("P4", "a-b c@2-d@2", board=board)["first"]

    assert [(each["progress"], each["threat"]) for each in map(first, ("infinite", TWO))] == [(2, True), (1, False)]


def test_a_threat_needs_an_edge_of_the_board():
    shown = r.analyse("K3", "0-1 1-2 1-3", board="0-1 1-2 1-3 2-3")
    assert [each["missing"] for each in shown["first"]["threats"]] == [["2", "3"]]
    assert shown["board"] == [["0", "1"], ["1", "2"], ["1", "3"], ["2", "3"]]


@pytest.mark.parametrize("backend", BACKENDS)
def test_progress_on_any_board_agrees_with_brute_force(backend):
    random = Random(0)
    for _ in range(25):
        target, board = random.choice(GRAPHS), random_board(random, 2, 10)
        edges = edges_by_hand(board, 2)
        claimed = random.sample(edges, random.randint(0, len(edges)))
        position = Position(frozenset(claimed[::2]), frozenset(claimed[1::3]) - frozenset(claimed[::2]))
        copies = (set(edges_of(target, copy)) for copy in permutations(set().union(*edges), len(target.vertices)))
        best = max((len(copy & position.first) for copy in copies if copy <= set(edges) - position.second), default=0)
        assert BACKENDS[backend](target, position, Player.FIRST, board)[0] == best


@pytest.mark.parametrize("function", [r.analyse, r.solve, r.draw_picture, r.play_game])
@pytest.mark.parametrize(("board", "edge"), [("5+3", "5-6"), ("K3,3", "a1-a2")])
def test_a_position_off_the_board_is_refused(function, board, edge):
    with pytest.raises(r.InputError, match=f"{edge} is no edge of the board"):
        function(target="P3", board=board, first=edge)


@pytest.mark.parametrize(("board", "notation"), [("4+4", "4+4"), (networkx.path_graph(3), [["0", "1"], ["1", "2"]])])
def test_a_solved_game_names_its_board_and_verifies(board, notation, tmp_path):
    solved = r.solve("P3", board=board, certificates=tmp_path / "b", report=tmp_path / "r.html")
    (verified,) = r.verify_bundle(tmp_path / "b")["games"]
    assert (solved["board"], solved["winner"]) == (notation, verified["winner"])


def test_a_script_plays_on_the_other_board_and_the_game_resumes(tmp_path):
    path = tmp_path / "game.json"
    line = r.play_game("two_board_biclique_draw", moves=["a-b", "a-x@2", "c@2-x@2", f"save {path}"])["line"]
    assert line == [["a", "b"], ["x@2", "y1@2"], ["c@2", "x@2"], ["x@2", "y2@2"]]
    assert r.play_game(resume=path, moves=[])["line"] == line


def test_a_picture_shows_the_edges_of_a_graph_and_keeps_two_boards_apart():
    def drawn(**options):
        return ElementTree.fromstring(r.draw_picture(target="C4", **options)["picture"])

    assert len(drawn(board="K3,3", first="a1-b1").findall(".//*[@class='ground']")) == 9 + 1  # one is the key's
    dots = drawn(board="4+3", first="1-2 5-6").findall(".//*[@class='vertex']")
    lefts = [float(dot.get("transform").removeprefix("translate(").split()[0]) for dot in dots]
    assert (len(lefts), max(lefts[:4]) < min(lefts[4:])) == (7, True)


@pytest.mark.parametrize(("board", "off", "move"), [("4+4", "4-5", "5-6"), ("K3,3", "a1-a2", "a1-b1")])
def test_a_game_refuses_a_move_off_the_board_and_resumes(board, off, move, tmp_path):
    path = tmp_path / "game.json"
    played = r.play_game(target="C4", board=board, rules="avoidance", moves=[off, move, f"save {path}"])
    assert f"{off} is no edge of the board" in str(played)
    saved = json.loads(path.read_text())
    assert (len(saved["line"]), saved["line"][0]) == (2, move.split("-"))
    assert r.play_game(resume=path, moves=[])["line"] == saved["line"]
    assert r.draw_picture(path)["line"] == saved["line"]
