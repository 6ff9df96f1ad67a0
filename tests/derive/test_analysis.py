"""`position`: progress by two methods, threats, and where the lemmas apply."""

from __future__ import annotations

import json
from itertools import combinations
from random import Random

import networkx
import pytest

from ramseycheck import Hypergraph, InputError, book, read_target
from ramseycheck.derive import analysis
from ramseycheck.kernel.game.board import INFINITE, Board
from ramseycheck.kernel.game.copies import edges_of, find_copy, isomorphic
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.positions.ilp import best_copy_by_ilp
from ramseycheck.positions.threats import threats
from support.own_targets import DATA, command, edges

KNOWN = [json.loads(line) for line in (DATA / "positions.jsonl").read_text().splitlines()]
SMALL = [
    "K3",
    "K4",
    "P4",
    "C4",
    "book(2)",
    "biclique(2,1)",
    "0-1 1-2 3-4",
    "K1,3",
    "1-2-3 3-4-5 5-6-1",
    "1-2-3 1-2-4 2-3-4",
]
BOOK = ("--target", "book(4)", "--lift", "3")
HIS = "c-x-y c-x-1 c-y-1 c-x-2 c-y-2 c-x-3 c-y-3"


def random_position(random: Random, vertices: int, uniformity: int, most: int) -> Position:
    moves = random.sample(list(combinations("abcdefghijkl"[:vertices], uniformity)), most)
    hers = random.randint(most // 2, most)
    return Position.of(moves[:hers], moves[hers:])


def assert_attains(target, position, player, progress, copy, size=None):
    if copy is None:
        assert (progress, size is None) == (0, False)
        return
    placed = set(edges_of(target, copy))
    assert len(set(copy)) == len(copy)
    assert size is None or len(position.touched.union(copy)) <= size
    assert len(placed & position.edges(player)) == progress
    assert not placed & position.edges(player.other)


@pytest.mark.parametrize("rows", [KNOWN[::8], pytest.param(KNOWN, marks=pytest.mark.slow)], ids=["some", "all"])
def test_the_ilp_gives_the_known_progress(rows):
    for row in rows:
        target, position = Hypergraph.of(row["target"]), Position.of(row["first"], row["second"])
        for player, side in zip(BOTH, ("first", "second"), strict=True):
            progress, copy = best_copy_by_ilp(target, position, player)
            assert progress == row[f"{side}_progress"], row
            assert_attains(target, position, player, progress, copy)


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("games", [6, pytest.param(100, marks=pytest.mark.slow)])
def test_the_ilp_and_backtracking_agree(name, games):
    target, random = read_target(name), Random(name)
    for _ in range(games):
        position, size = random_position(random, 6, target.uniformity, 13), random.choice([None, 6, 7])
        for player in BOTH:
            found = [search(target, position, player, Board(size)) for search in analysis.BACKENDS.values()]
            assert len({(progress, copy is None) for progress, copy in found}) == 1
            for progress, copy in found:
                assert_attains(target, position, player, progress, copy, size)


def test_the_command_gives_the_known_progress():
    for row in KNOWN[::3]:
        shown = command("position", *(f"--{key}={row[key]}" for key in ("target", "first", "second")), "--json").json
        target = Hypergraph.of(row["target"])
        for side, other in (("first", "second"), ("second", "first")):
            standing, copy = shown[side], edges(shown[side]["copy"])
            assert standing["progress"] == row[f"{side}_progress"] == len(copy & edges(row[side]))
            assert isomorphic(Hypergraph.of(copy), target)
            assert edges(standing["lacks"]) == copy - edges(row[side]) - edges(row[other])
            assert standing["won"] == (standing["progress"] == len(target.edges))


@pytest.mark.parametrize("name", SMALL)
def test_the_threats_are_the_edges_that_win(name):
    target, random, seen = read_target(name), Random(name), 0
    while seen < 8:
        position = random_position(random, 6, target.uniformity, len(target.edges) + random.randint(0, 3))
        size = random.choice([None, 6, 7])
        if find_copy(target, position, [Player.FIRST]):
            continue
        new = [vertex for vertex, _ in zip(Board(size).others(position.touched)[0], target.edges[0], strict=False)]
        board = [frozenset(edge) for edge in combinations([*position.touched, *new], target.uniformity)]
        # Untouched vertices are alike, and the first ones stand for the rest.
        board = [edge for edge in board if edge - position.touched == set(new[: len(edge - position.touched)])]
        unclaimed = set(board) - position.claimed
        winning = {edge for edge in unclaimed if find_copy(target, position.after(Player.FIRST, edge), [Player.FIRST])}
        found = list(threats(target, position, [Player.FIRST], Board(size)))
        assert sorted(map(sorted, (threat.missing for threat in found))) == sorted(map(sorted, winning))
        for threat in found:
            assert position.first.issuperset(threat.copy)
            assert isomorphic(Hypergraph.of([*threat.copy, threat.missing]), target)
        seen += bool(found)


def test_a_blocked_copy_is_no_threat():
    open_, blocked = (
        command("position", "--target=K3", "--first=a-b b-c", f"--second={e}", "--json") for e in ("", "a-c")
    )
    assert open_.json["first"]["threats"] == [{"missing": ["a", "c"], "copy": [["a", "b"], ["b", "c"]]}]
    assert (open_.json["first"]["threat"], blocked.json["first"]["threat"]) == (True, False)


def test_a_missing_pendant_is_a_threat_at_a_fresh_vertex():
    shown = command("position", "--target", "biclique(2,1)", "--first", "a-b b-c c-d d-a").out
    assert "P1 owns 4 edges, has progress 4, and has a threat." in shown
    assert "Threat: any of 1-a 1-b 1-c 1-d completes a-b a-d b-c c-d" in shown
    assert "Here 1 is any fresh vertex." in shown


def test_a_long_list_of_threats_is_cut():
    second = " ".join(f"x-{i}" for i in range(20))
    shown = command("position", "--target", "0-1 2-3", "--first", "a-b", "--second", second, "--json").json["first"]
    assert (len(shown["threats"]), shown["more_threats"]) == (analysis.MAX_THREATS, True)


def book_on(centre, main, other="m"):
    return f"{centre}-{main}-{other} " + " ".join(f"{centre}-{v}-{page}" for v in (main, other) for page in "stu")


def his_lemmas(first, second=HIS):
    return command("position", *BOOK, "--first", first, "--second", second, "--json").json["second"]["lemmas"]


def test_the_lemma_applies_the_other_way_round():
    [status] = his_lemmas(book_on("c", "x"))
    assert (status["applies"], status["binding"]) == (True, {"c": "c", "x": "y", "y": "x"})


def test_each_failed_hypothesis_is_shown_with_its_copy():
    hers = {"x": book_on("c", "x"), "y": book_on("y", "c", "n").replace("s", "o").replace("t", "p").replace("u", "q")}
    failures = {status["binding"]["x"]: status for status in his_lemmas(" ".join(hers.values()))}
    assert {main: status["failed"][:5] for main, status in failures.items()} == {"x": "(ii) ", "y": "(iii)"}
    assert {main: edges(status["copy"]) for main, status in failures.items()} == {m: edges(hers[m]) for m in hers}
    assert not any(status["applies"] for status in failures.values())


def test_her_threat_spoils_the_lemma():
    hers = book_on("k", "l") + " k-l-v"
    [status] = his_lemmas(hers)
    assert (status["applies"], status["failed"], edges(status["copy"])) == (False, "(i) P1 has no threat", edges(hers))


def test_he_must_hold_his_book_and_the_game_must_be_on():
    [short], [over] = his_lemmas("", HIS[:-6]), his_lemmas("", f"{HIS} c-x-4 c-y-4")
    assert (short["applies"], short["text"]) == (False, "Distraction lemma does not apply: P2 owns no book(3).")
    assert (over["applies"], over["failed"]) == (False, "nobody has won")


def test_where_no_lemma_is_tried():
    assert "no vertex of degree 2" in command("position", "--target", "K4", "--json").json["no_lemma"]
    assert "infinite board" in command("position", *BOOK, "--board", "9", "--json").json["no_lemma"]


def test_a_finite_board_may_have_no_room():
    shown = command("position", "--target", "K3", "--first", "a-b", "--second", "b-c", "--board", "3", "--json").json
    assert (shown["first"]["progress"], shown["first"]["copy"]) == (0, None)
    with pytest.raises(InputError, match="has 4 vertices, and the board only 3"):
        analysis.analyse(book(1), Position.of("a-b c-d"), Board(3))


def stuck(*_):
    while True:
        pass


def test_cp_sat_takes_over_where_backtracking_is_stuck(monkeypatch):
    monkeypatch.setitem(analysis.BACKENDS, "backtracking", stuck)
    monkeypatch.setattr(analysis, "_HEAD_START", 0.01)
    shown = command("position", "--target", "C4", "--first", "a-b b-c c-d", "--json").json["first"]
    assert (shown["backend"], shown["progress"], shown["threats"][0]["missing"]) == ("cp-sat", 3, ["a", "d"])


def test_the_time_runs_out(monkeypatch):
    monkeypatch.setitem(analysis.BACKENDS, "backtracking", stuck)
    outcome = command("position", "--target", "C4", "--backend", "backtracking", "--timeout", "0.1", "--json")
    assert (outcome.code, outcome.json["undecided"]) == (3, "the time ran out")


@pytest.mark.slow
def test_a_large_target_on_cp_sat():
    target = read_target(networkx.grid_2d_graph(4, 4))
    noise = Random(1).sample(list(combinations(map(str, range(30)), 2)), 30)
    name = {vertex: str(i) for i, vertex in enumerate(target.vertices)}
    planted = [frozenset(name[vertex] for vertex in edge) for edge in target.edges]
    position = Position(frozenset(planted[1:]) | edges(noise) - {planted[0]})
    standing = analysis.analyse(target, position, INFINITE, backend="cp-sat").standings[Player.FIRST]
    assert standing.progress == 23
    assert planted[0] in [threat.missing for threat in standing.threats]


def test_report(tmp_path):
    assert command("position", *BOOK, "--second", HIS, "--report", tmp_path / "p.html").code == 0
    assert "<svg" in (tmp_path / "p.html").read_text()
    refused = command("position", *BOOK, "--report", tmp_path / "proof.py")
    assert (refused.code, refused.out, (tmp_path / "proof.py").exists()) == (2, "", False)
