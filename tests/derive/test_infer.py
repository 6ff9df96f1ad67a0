"""`infer`: what it finds, what it does with guesses, and how it treats the user's file."""

from __future__ import annotations

import ast
from pathlib import Path
from random import Random

import pytest

from ramseycheck.derive.invariants.scopes import stage_scopes
from ramseycheck.derive.invariants.unparse import script_line
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.proofs.language.interpreter import Start
from ramseycheck.kernel.proofs.language.tree import Sort
from ramseycheck.script.catalogue import bundled
from ramseycheck.script.loader import load
from support.own_targets import command
from support.scripts import check

TRIANGLE = '''\
"""P1 builds a triangle, in two parts."""

from ramseycheck import P1, P2, Game, complete, stage, theorem, wins_within  # all that I need


@theorem("P1 builds a triangle", Game(complete(3)), P1, wins_within(4))
def triangle(play):
    a, b = play.fresh("a"), play.fresh("b")
    play.claim(a, b)
    e = play.opponent_moves()
    centre, end = play.choose(lambda centre, end: ~e.contains(end), among=(a, b))
    play.enter(star, centre, end)


# The second part.
@stage("the star", to_move=P1)
def star(play, centre, end):
    """She adds two leaves."""
    # The first leaf threatens.
    p = play.fresh("p")
    play.claim(centre,   p)
    play.opponent_moves()
    play.claim(centre, play.fresh("q"))
    play.opponent_moves()
'''
FIRST_STEP = "    # The first leaf"

# No template speaks of such a pattern.
PATTERN = """\
from ramseycheck import *

@lemma("a path closes", Game(cycle(5)), P1, wins_within(1), to_move=P2)
def closes(play, a):
    play.given(P1.has(Hypergraph.of("a-b b-c c-d d-e d-f"), a=a), "a fork")
    play.given(P2.count() <= 0)
    play.enter(wait, a)

@stage("waiting", to_move=P2)
def wait(play, root):
    play.opponent_moves()
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def infer(source, *options):
    Path("mine.py").write_bytes(source if isinstance(source, bytes) else source.encode())
    return command("infer", "mine.py", "-o", "out.py", "--jobs", "1", *options)


def invariant_lines(source):
    statements = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Expr))
    return [range(node.lineno, node.end_lineno + 1) for node in statements if ".invariant(" in ast.unparse(node)]


def without(source, spans):
    return "".join(line for i, line in enumerate(source.splitlines(True), 1) if not any(i in span for span in spans))


def only_adds_lines(before, after):
    rest = iter(after.splitlines())
    return all(line in rest for line in before.splitlines())


def test_the_script_is_proved_and_only_gains_lines():
    outcome = infer(TRIANGLE, "--json")
    assert (outcome.code, outcome.json["verdict"], outcome.json["path"]) == (0, "proved", "out.py")
    written = Path("out.py").read_text()
    assert only_adds_lines(TRIANGLE, written)
    assert Path("mine.py").read_text() == TRIANGLE
    assert "# The second part.\n@stage" in written
    assert f'{FIRST_STEP} threatens.\n    p = play.fresh("p")' in written
    assert len(outcome.json["invariants"]) == len(invariant_lines(written)) > 0
    assert all(each["condition"] in written and each["sentence"] in written for each in outcome.json["invariants"])


def test_each_invariant_is_needed():
    infer(TRIANGLE)
    written = Path("out.py").read_text()
    for span in invariant_lines(written):
        Path("less.py").write_text(without(written, [span]))
        assert check("less.py", jobs=1, search=0).verdict == "gap"


def test_a_guess_is_kept_only_if_it_holds():
    guesses = """\
    play.invariant(~P2.owns(centre, end), "true")
    play.invariant(
        P2.degree(centre) <= 0,
    )  # I hope
    for u in (end, centre):
        play.invariant(P2.degree(u) <= 0)
"""
    outcome = infer(TRIANGLE.replace(FIRST_STEP, guesses + FIRST_STEP), "--json")
    assert (outcome.code, outcome.json["verdict"]) == (0, "proved")
    kept = {guess["where"]: guess["kept"] for guess in outcome.json["guesses"]}
    assert kept == {"mine.py:19": True, "mine.py:20": False, "mine.py:24": False}
    assert '"true")\n    # I hope\n    for u in (end, centre):\n        pass\n' in Path("out.py").read_text()


def test_inferring_again_changes_nothing():
    infer(TRIANGLE)
    again = command("infer", "out.py", "-o", "again.py", "--jobs", "1", "--json")
    assert (again.code, again.json["invariants"]) == (0, [])
    assert Path("again.py").read_text() == Path("out.py").read_text()


def test_a_pattern_that_is_known_at_the_entry_is_a_candidate():
    outcome = infer(PATTERN, "--json")
    assert outcome.json["verdict"] == "proved"
    assert any("P1.has(Hypergraph.of(" in each["condition"] for each in outcome.json["invariants"])


def test_the_position_that_gets_through_is_shown():
    outcome = infer(TRIANGLE.replace("~e.contains(end)", "True"))
    assert outcome.code == 3
    assert "the invariants are not enough" in outcome.out
    assert "1. P1  " in outcome.out
    assert check("out.py", jobs=1, search=0).verdict != "proved"


def test_constants_get_their_own_invariants():
    source = TRIANGLE.replace("centre, end)\n\n", "centre, end, 1)\n\n").replace("end):\n", "end, leaves):\n")
    source = source[: source.index("    play.claim(centre, play.fresh")]
    source += "    if leaves == 1:\n        play.enter(star, centre, end, 2)\n"
    infer(source)
    assert "    if leaves == 1:\n        play.invariant(" in Path("out.py").read_text()


def test_her_own_names_are_not_disturbed():
    source = TRIANGLE.replace("def star(play, centre, end)", "def star(play, w, distinct)")
    source = source.replace("(centre,   p)", "(w, p)").replace("(centre, play", "(w, play") + "\nall_of = count = 3\n"
    assert infer(source, "--json").json["verdict"] == "proved"


@pytest.mark.parametrize(
    "saved",
    [
        TRIANGLE.replace("\n", "\r\n").encode("utf-8-sig"),
        TRIANGLE.replace("    ", "\t").rstrip().encode(),
        f"# coding: latin-1\n# é\n{TRIANGLE}".encode("latin-1"),
    ],
)
def test_files_as_editors_save_them(saved):
    assert infer(saved).code == 0
    written = Path("out.py").read_bytes()
    assert written.count(b"\r\n") == written.count(b"\n") * (b"\r" in saved)
    assert ("é" in written.decode()) == (b"\xe9" in saved)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("mine.py", "-o", "mine.py"), "exists already"),
        (("mine.py", "-o", "no/out.py"), "no folder"),
        (("absent.py", "-o", "out.py"), "neither a bundled proof nor a script"),
        (("mine.py", "-o", "out.py", "--set", "n=3"), "no parameter 'n'"),
        (("biclique_draw", "-o", "out.py", "--set", "t=all"), "one value at a time"),
    ],
)
def test_bad_input_leaves_her_files_alone(arguments, cause):
    Path("mine.py").write_text(TRIANGLE)
    outcome = command("infer", *arguments)
    assert (outcome.code, cause in outcome.err) == (2, True)
    assert {file.name: file.read_text() for file in Path().iterdir()} == {"mine.py": TRIANGLE}


def test_an_interrupted_check_is_not_blamed_on_the_time(monkeypatch):
    def interrupted(_):
        raise KeyboardInterrupt

    monkeypatch.setattr("ramseycheck.check.runner.Run.check", interrupted)
    outcome = infer(TRIANGLE)
    assert (outcome.code, "interrupted" in outcome.out, "time ran out" in outcome.out) == (130, True, False)


def test_out_of_time_nothing_is_written():
    outcome = command("infer", "book_draw", "-o", "out.py", "--timeout", "0.2", "--json")
    assert (outcome.code, outcome.json["verdict"], outcome.json["path"]) == (3, "undecided", None)
    assert not Path("out.py").exists()


@pytest.mark.parametrize("proof", ["book_draw", "biclique_draw"])
def test_a_formula_means_the_same_as_its_line_of_script(proof):
    random, seen = Random(1), set()
    for scope in stage_scopes(load(bundled()[proof]).claims[0]).values():
        for part in scope.stage.invariant:
            again = scope.formula(script_line(part.formula, scope.spelling))
            for _ in range(25):
                edges = list({frozenset(random.sample("abcde", 3)): None for _ in range(random.randrange(6))})
                then, now = (Position(frozenset(some[::2]), frozenset(some[1::2])) for some in (edges[:2], edges))
                values = [then if sort is Sort.TIME else random.choice("abcde") for _, sort in scope.stage.parameters]
                moment = scope.moment(Start(now, tuple(values)))
                assert moment.holds(again) == moment.holds(part.formula)
                seen.add(moment.holds(again))
    assert seen == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("proof", ["book_draw", "biclique_draw"])
def test_the_papers_proofs_are_restored(proof):
    source = bundled()[proof].read_text(encoding="utf-8")
    bare = without(source, invariant_lines(source))
    assert infer(bare, "--json").json["verdict"] == "proved"
    assert only_adds_lines(bare, Path("out.py").read_text(encoding="utf-8"))
    assert all(len(stage.invariant) <= 15 for stage in load(Path("out.py")).claims[0].build().stages)
