"""The search for draws, on late positions. Only the checker says what its certificates show."""

import os
import random
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pytest

import ramseycheck
from ramseycheck.families import biclique, book, complete, complete_bipartite, cycle
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.draws.checker import verify_draw
from ramseycheck.positions.legal import replay
from ramseycheck.solving.draws import limits, worker
from ramseycheck.solving.draws.compiled import settling
from ramseycheck.solving.solution import pose
from support.draw_search import HER_CORE, HIS_CORE, late_question, searched


@pytest.fixture(autouse=True)
def short_slices(monkeypatch):
    monkeypatch.setattr(worker, "_SLICE", 3000)


def extended(target, edges):
    return Hypergraph.of([*target.edges, *(edge.split("-") for edge in edges.split())])


def book_question(first="", second="", to_move=None, pages=4):
    return pose(Game(book(pages)), Position.of(first, second), to_move)


@pytest.mark.parametrize(
    ("target", "expected"),
    [
        (book(4), (4, True, 0, 0)),
        (complete_bipartite(5, 2), (5, False, 0, 0)),
        (biclique(4, 1), (4, False, 1, 0)),
        (extended(book(3), "x-q y-r y-s"), (3, True, 2, 1)),
        *((target, None) for target in (complete(4), cycle(4), book(2), book(9), book(4).lift(3), biclique(3, 5))),
        *((extended(book(4), edges), None) for edges in ("p1-q", "p1-p2", "q-r")),
    ],
)
def test_the_class_is_recognised_from_the_edges_alone(target, expected):
    chance = random.Random(0)
    names = dict(zip(target.vertices, chance.sample(range(99), len(target.vertices)), strict=True))
    edges = [[names[vertex] for vertex in chance.sample(edge, len(edge))] for edge in target.edges]
    shape = limits.accepted_shape(Hypergraph.of(chance.sample(edges, len(edges))))
    assert (shape and (len(shape.pages), shape.main_edge, len(shape.pendants), len(shape.second_pendants))) == expected


@pytest.mark.parametrize(
    "game",
    [
        Game(book(4)),
        Game(biclique(4)),
        Game(biclique(3)),
        Game(biclique(4, 1)),
        Game(extended(biclique(3), "x-q y-r")),
        Game(book(4), "infinite+infinite"),
    ],
    ids=lambda game: f"{game.target} on {game.board.notation}",
)
def test_the_checker_accepts_whatever_the_search_finds(game):
    found = [status for seed in range(25, 55) if (status := searched(late_question(game, seed))).lines]
    assert len(found) >= 3
    for status in found:
        assert verify_draw(status.lines).document["winner"] == ("not-first" if status.stopped_by else "draw")


@pytest.mark.parametrize("to_move", Player)
def test_two_cores_apart_are_a_draw_by_pairing_and_distraction(to_move):
    lines = searched(book_question(HER_CORE, HIS_CORE, to_move)).lines
    assert verify_draw(lines).document["winner"] == "draw"
    assert all(word in "".join(lines) for word in ('"hub"', "distract"))


def test_a_threat_at_the_start_is_blocked_before_the_search_begins():
    lines = searched(book_question(HER_CORE, f"{HIS_CORE} u-s", Player.FIRST)).lines
    assert verify_draw(lines).document["winner"] == "draw"


class Fault(NamedTuple):
    """An edit that makes one of the search's rules unsound, a position where that matters, and the checker's cause."""

    file: str
    right: str
    wrong: str
    position: tuple[str, str, str]
    cause: str


FAULTS = {
    "a race takes a round too many": Fault(
        "settling.py",
        "most = p.need[HER] - 2",
        "most = p.need[HER] - 1",
        ("0-1 0-2 0-3 0-8 2-3 3-8", "1-4 1-8 2-4 2-6 4-7 5-6 5-8 6-7 6-8", "P2"),
        "within 2 rounds",
    ),
    "no vertex is risky": Fault(
        "settling.py",
        "if rounds >= p.core[HER]:",
        "if False:",
        ("0-4 0-7 1-4 2-4 2-7 3-4 3-7", "0-6 4-6 4-7 4-8 6-7 6-8", "P2"),
        "is risky",
    ),
    "her star is harmless": Fault(
        "settling.py",
        " and _harmless_star(s, p, board, y, x)",
        "",
        ("0-2 0-3 0-4 1-6 2-3 2-4 3-4 3-8 4-8", "0-6 1-4 1-7 4-5 4-7 4-9 6-10 7-11 7-9", "P2"),
        "has a threat",
    ),
    "unlisted vertices give her no pair edges": Fault(
        "frames.py",
        "ENDLESS * (p.hub >> x & 1), ENDLESS * (p.hub >> y & 1)",
        "0, 0",
        (f"{HER_CORE} a-b", "x-u x-p x-q x-r u-p u-q u-r a-c b-c", "P1"),
        "has a threat",
    ),
}


def certificate_for(first, second, to_move):
    return searched(book_question(first, second, Player(to_move))).lines


@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_the_search_is_sound_where_one_rule_matters(fault):
    assert Path(settling.__file__).with_name(fault.file).read_text().count(fault.right) == 1
    assert not (lines := certificate_for(*fault.position)) or verify_draw(lines)


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS.values(), ids=FAULTS)
def test_a_certificate_from_a_copy_of_the_search_with_one_unsound_rule_is_rejected(fault, tmp_path):
    package = Path(ramseycheck.__file__).parent
    copy = shutil.copytree(package, tmp_path / package.name, ignore=shutil.ignore_patterns("__pycache__"))
    file = copy / Path(settling.__file__).relative_to(package).with_name(fault.file)
    file.write_text(file.read_text().replace(fault.right, fault.wrong))
    here = Path(__file__)
    program = f"import {here.stem} as t; t.worker._SLICE = 3000; print(*t.certificate_for{fault.position}, sep='\\n')"
    paths = os.pathsep.join(map(str, [tmp_path, here.parent, here.parents[1]]))
    output = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"PYTHONPATH": paths}, text=True)
    with pytest.raises(Rejected, match=fault.cause):
        verify_draw(output.splitlines())


def test_no_draw_is_found_where_p1_wins_and_the_line_that_stopped_it_is_legal():
    question = book_question("x-y x-a y-a x-b", "c-d d-e c-e", pages=3)
    status = searched(question, effort=None)
    assert status.lines is None
    assert "no way for P2 to hold a draw" in status.stopped_by
    assert replay(question.game, status.line, question.position, question.to_move).line == status.line != ()


def test_the_table_is_limited(monkeypatch):
    monkeypatch.setattr(limits, "MOST_REMEMBERED", 100)
    assert "was full" in searched(book_question(), effort=None).stopped_by


def test_a_resumed_search_is_the_same_as_an_unbroken_one(tmp_path):
    broken, unbroken = tmp_path / "broken", tmp_path / "unbroken"
    early = searched(book_question(), 10_000, broken)
    assert "default effort" in early.stopped_by
    assert searched(book_question(), 1, broken).solution.positions == early.solution.positions
    resumed, whole = searched(book_question(), 30_000, broken), searched(book_question(), 30_000, unbroken)
    assert (resumed.stage, resumed.line) == (whole.stage, whole.line)
    with np.load(broken) as one, np.load(unbroken) as other:
        assert all(np.array_equal(one[name], other[name]) for name in other)


@pytest.mark.parametrize("kept", [0, 3, 5000])
def test_a_damaged_checkpoint_starts_the_search_afresh(tmp_path, kept):
    file = tmp_path / "state"
    searched(book_question(), 5000, file)
    file.write_bytes(file.read_bytes()[:kept])
    assert searched(book_question(), 1, file).solution.positions == searched(book_question(), 1).solution.positions
