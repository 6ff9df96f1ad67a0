"""The public names, and the functions that stand for the commands."""

from __future__ import annotations

import doctest
import inspect
import pickle
import pydoc
import re
import subprocess
import sys

import networkx
import numpy
import pytest

import ramseycheck
from ramseycheck import Game, InputError, analyse, check_proof, derive_lemmas, read_target, solve
from ramseycheck.__main__ import main
from ramseycheck.commands.cli import COMMANDS
from ramseycheck.commands.options import flag_of
from ramseycheck.kernel.game.copies import isomorphic
from support.own_targets import DATA, ROOT, command


def test_the_examples_in_the_manual():
    failed, tried = doctest.testfile(
        str(ROOT / "docs" / "reference" / "api.md"), module_relative=False, encoding="utf-8"
    )
    assert (failed, tried > 10) == (0, True)


def test_the_public_names_load_and_no_others():
    assert dir(ramseycheck) == sorted([*ramseycheck.__all__, "__version__"])
    assert [name for name in ramseycheck.__all__ if type(getattr(ramseycheck, name)) is type(sys)] == []
    assert not hasattr(ramseycheck, "no_such_name")


def test_each_function_is_in_the_manual():
    manual = (ROOT / "docs" / "reference" / "api.md").read_text("utf-8")
    homes = {name: getattr(getattr(ramseycheck, name), "__module__", "") for name in ramseycheck.__all__}
    functions = [name for name, home in homes.items() if home.startswith("ramseycheck.commands")]
    assert len(functions) > len(COMMANDS)
    assert [name for name in functions if f"`{name}" not in manual] == []


@pytest.mark.parametrize("arguments", [["target", "K4"], ["target", str(DATA / "targets" / "plain.txt")]])
def test_reading_a_plain_target_loads_nothing_heavy(arguments):
    program = "import sys; from ramseycheck.__main__ import main; main(sys.argv[1:]); print(*sys.modules)"
    done = subprocess.run([sys.executable, "-P", "-c", program, *arguments], capture_output=True, text=True, check=True)
    assert "uniformity 2" in done.stdout
    assert {"networkx", "rich", "pysat", "ortools", "numba", "ramseycheck.script"}.isdisjoint(done.stdout.split())


def test_a_report_is_what_the_command_prints():
    arguments = ("position", "--target", "C4", "--first", "a-b b-c c-d", "--second", "a-c", "--board", "5")
    report = analyse("C4", [("a", "b"), ("b", "c"), ("c", "d")], "a-c", board=5)
    assert report == command(*arguments, "--json").json
    assert f"{report}\n" == command(*arguments).out
    assert derive_lemmas("K4") == command("lemma", "--target", "K4", "--json").json


def test_positions_and_results_draw_themselves():
    assert "<svg" in analyse("K3", "a-b a-c", "b-d")._repr_html_()
    refuted = check_proof("book_corollary", {"edges": 11}, jobs=1)
    assert "<svg" in refuted._repr_html_()
    assert "P1 wins" in str(refuted)


def test_keys_are_attributes_at_every_depth_and_a_report_is_still_a_dictionary():
    report = analyse("K3", "a-b a-c", "b-d")
    for each in (report, pickle.loads(pickle.dumps(report))):
        assert (each.first.progress, each.first.threats[0].missing, each.exit_code) == (2, ["b", "c"], 0)
        assert each.first.copy() == dict(report["first"])
    assert "progress" in dir(report.first)
    with pytest.raises(AttributeError, match=r"no 'winer'; it has .*first"):
        _ = report.winer


@pytest.mark.parametrize(
    "name", [*(name for name, _ in COMMANDS.values() if name != "show_target"), "read_target", "Game"]
)
def test_help_explains_each_parameter(name):
    function = getattr(ramseycheck, name)
    shown = pydoc.render_doc(function, renderer=pydoc.plaintext)
    for parameter in inspect.signature(function).parameters:
        assert re.search(rf"^[ |]+{parameter}( = .*)?\n[ |]+\S+ \S+", shown, re.MULTILINE), parameter
    assert not re.search(r"Annotated|Response| --[a-z]", shown)


@pytest.mark.parametrize(
    "given", ["C4", "a-b b-c c-d d-a", "Cl", networkx.cycle_graph(4), [(1, 2), (2, 3), (3, 4), (4, 1)]]
)
def test_a_game_takes_whatever_target_does(given):
    assert Game(given, 5) == Game(read_target(given), 5)
    assert isomorphic(Game(given).target, ramseycheck.cycle(4))


def test_a_game_keeps_roles_and_says_what_was_assumed_or_cannot_fit():
    assert dict(Game("book(3)").target.roles)["mains"] == ("x", "y")
    with pytest.warns(UserWarning, match="taken for a heading") as caught:
        Game(DATA / "targets" / "accents.csv")
    assert caught[0].filename == __file__
    with pytest.raises(InputError, match="no copy fits on a board of 3"):
        Game(networkx.Graph({1: [2], 3: [], 4: []}), 3)


def test_a_target_draws_itself_whichever_word_made_it():
    program = "from ramseycheck import book; print(book(2).lift(3)._repr_svg_())"
    done = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.startswith("<svg")
    assert read_target("K4")._repr_svg_() == ramseycheck.draw_picture(target="K4").picture


def test_solve():
    report = solve("K3", "a-b a-c", "x-y x-z")
    assert (report["winner"], report["moves"]) == ("first", 1)
    assert "P1 wins" in str(report)
    assert "P1 wins" in report._repr_html_()


@pytest.mark.slow
def test_solve_on_a_finite_board():
    assert [solve("K3", board=size)["winner"] for size in (4, 5)] == ["draw", "first"]
    assert solve("K3", board=5, within=3)["winner"] == "none-within"
    assert solve("K3", board=6, rules="avoidance")["winner"] == "second"


def test_an_assumption_is_a_warning_at_the_users_line():
    with pytest.warns(UserWarning, match="taken for a heading") as caught:
        assert len(read_target(DATA / "targets" / "accents.csv").edges) == 9
    assert caught[0].filename == __file__


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: read_target("K4", lift="3"), "whole number"),
        (lambda: ramseycheck.distraction_corollary("C4", True), "edges must be a whole number"),
        (lambda: read_target("K4", read_as="pdf"), "unknown format"),
        (lambda: analyse("K3", board="large"), "a board is"),
        (lambda: analyse("K3", backend="sat"), "unknown back end"),
        (lambda: analyse("K3", timeout=0), "positive"),
        (lambda: check_proof(print), "is needed here"),
        (lambda: check_proof(ramseycheck.distraction_lemma("C4"), {"n": 1}), "only a script"),
        (lambda: solve("K3", rules="weak"), "unknown rules"),
        (lambda: check_proof("book_draw", horizon=2.5), "horizon must be a whole number, not 2.5"),
        (lambda: check_proof("book_draw", jobs="2"), "jobs must be a whole number, not '2'"),
        (lambda: check_proof("book_draw", jobs=True), "jobs must be a whole number"),
        (lambda: check_proof("book_draw", [("t", 3)]), "parameters must be a dictionary"),
        (lambda: check_proof("book_draw", {3: 3}), "name must be text"),
        (lambda: solve("K3", timeout="1"), "timeout must be a number"),
        (lambda: solve("K3", to_move="P3"), "'first' or 'second'"),
        (lambda: solve("K3", backend="sat"), "backend must be 'search' or 'qbf'"),
        (lambda: ramseycheck.verify_bundle(3), "folder must be text or a path"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


def test_every_function_takes_numpys_numbers():
    one = numpy.int64(1)
    assert read_target("K4", lift=3 * one, pick=one) == read_target("K4", lift=3)
    assert ramseycheck.distraction_corollary("C4", one, one) is ramseycheck.distraction_corollary("C4", 1)


def test_the_time_runs_out():
    with pytest.raises(TimeoutError):
        analyse("K3", timeout=1e-9)


@pytest.mark.parametrize("name", sorted(COMMANDS.keys() - {"target"}))
def test_the_api_and_the_command_have_the_same_options(name, capsys):
    with pytest.raises(SystemExit):
        main([name, "--help"])
    usage = capsys.readouterr().out
    parameters = inspect.signature(getattr(ramseycheck, COMMANDS[name][0])).parameters
    flags = {each: "--set" if each == "parameters" else flag_of(each) for each in parameters}
    assert {each for each, flag in flags.items() if flag not in usage} <= {"proof", "name", "script", "folder"}


def test_certificates_are_written_and_verified_with_nothing_printed(tmp_path, capfd):
    written = check_proof("book_distraction", certificates=tmp_path, jobs=1)
    verified = ramseycheck.verify_bundle(tmp_path, jobs=1)
    assert written["certificates"]["solved"] > 0
    assert (verified.exit_code, verified["claims"][0]["verdict"]) == (0, "proved")
    assert capfd.readouterr() == ("", "")


def test_who_moves_can_be_said():
    assert [solve("K3", "a-b a-c", to_move=side)["moves"] == 1 for side in ("first", "second")] == [True, False]


def test_every_value_can_be_checked():
    (claim,) = check_proof("biclique_distraction", {"t": "all"}, jobs=1)["claims"]
    assert (claim["verdict"], "for every t >= 3" in claim["notes"][0]) == ("proved", True)


def test_a_game_can_be_played_from_a_list():
    game = ramseycheck.play_game("mirror_avoidance", {"n": 8}, moves=["1-2", "1-3", "1-6", "1-7", "4-8"])
    assert (game["over"], len(game["failures"])) == (True, 1)
    assert "You have beaten the strategy" in str(game)


def test_pictures_formulas_and_the_list(tmp_path):
    assert ramseycheck.draw_picture(target="K4")["picture"].count("<svg") == 1
    ramseycheck.export_formulas(target="K3", board=4, output=tmp_path / "k3.qcir")
    assert (tmp_path / "k3.qcir").read_text().startswith("#QCIR")
    assert ramseycheck.list_proofs() == command("list", "--json").json


@pytest.mark.parametrize(("word", "loaded"), [("--help", set()), ("list", {"list"})])
def test_only_the_command_that_is_named_is_imported(word, loaded):
    program = (
        "import atexit, sys; atexit.register(lambda: print(*sys.modules))\n"
        "from ramseycheck.__main__ import main; main(sys.argv[1:])"
    )
    done = subprocess.run([sys.executable, "-P", "-c", program, word], capture_output=True, text=True, check=True)
    modules = done.stdout.split()
    assert {name for name in COMMANDS if f"ramseycheck.commands.{name}" in modules} == loaded
    assert {"lazy_loader", "multiprocessing", "lark"}.isdisjoint(modules)
