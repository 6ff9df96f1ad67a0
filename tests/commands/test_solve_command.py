"""The commands `solve`, on finite boards, and `export`."""

import gzip
import json
import os
import re
import shutil
import signal
import subprocess

import psutil
import pytest
from pysat.formula import CNF
from pysat.solvers import Solver

from ramseycheck.__main__ import main
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.solving.finite.solve import compile_for
from support.processes import solving_children, started, wait_for
from support.scripts import COMMAND, command
from support.solving import ask


@pytest.fixture(scope="module", autouse=True)
def _compiled():
    """Child processes inherit the compiled search."""
    compile_for(ask("K3", 3))


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(words, *more, code=0):
        assert main([*words.split(), *map(str, more)]) == code
        printed = capsys.readouterr()
        return json.loads(printed.out) if "--json" in words else printed.out + printed.err

    return run


@pytest.fixture
def sleeper(tmp_path):
    """A QBF solver that starts a program of its own, and never answers."""
    path = tmp_path / "sleeper"
    path.write_text(
        f"#!/bin/sh\nsleep 600 &\necho $! > '{tmp_path}/draft'\nmv '{tmp_path}/draft' '{tmp_path}/pid'\nwait\n"
    )
    path.chmod(0o755)
    return path


def gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_one_board(run):
    document = run("solve --json --target C4 --board 6")
    assert (document["winner"], document["moves"], len(document["line"])) == ("first", 6, 11)
    assert "C4 on 6 vertices: P1 wins in 6 moves" in run("solve --target C4 --board 6")
    assert run("solve --json --target C4 --board 6 --within 5")["winner"] == "none-within"


def test_a_range_gives_a_table_and_the_least_board(run):
    document = run("solve --json --target C4 --board 4..7")
    assert [(each["board"], each["winner"]) for each in document["boards"]] == list(
        {4: "draw", 5: "draw", 6: "first", 7: "first"}.items()
    )
    assert document["least_board"] == 6
    assert "on which P1 wins has 6 vertices" in run("solve --target C4 --board 4..7")
    assert run("solve --json --target C4 --board 4..5")["least_board"] is None


def test_a_position_and_whose_turn_it_is(run):
    position = ("--first", "a-b c-d", "--second", "x-y x-z")
    document = run("solve --json --target K3 --board 7 --to-move second", *position)
    assert (document["winner"], document["moves"], document["line"]) == ("second", 1, [["y", "z"]])
    assert run("solve --json --target K3 --board 7", *position)["to_move"] == "first"
    assert run("solve --json --target K3 --board 7 --first a-b")["to_move"] == "second"


def test_certificates_add_up_in_a_bundle_that_verify_checks(run, tmp_path):
    run("solve --target K3 --board 4..5 --certificates bundle")
    run("solve --target K3 --board 5 --within 3 --certificates bundle")
    run("solve --target K3 --board 5 --certificates bundle")
    games = run("verify bundle --json")["games"]
    assert [(each["winner"], each["moves"]) for each in games] == [("draw", None), ("first", 4), ("none-within", None)]
    path = max((tmp_path / "bundle").glob("game-*"), key=lambda path: path.stat().st_size)
    lines = gzip.decompress(path.read_bytes()).splitlines(keepends=True)
    del lines[next(i for i, line in enumerate(lines) if line[:1].isdigit())]
    path.write_bytes(gzip.compress(b"".join(lines)))
    assert re.search("the reply to .* is missing", run("verify bundle", code=1))


def test_a_report(run, tmp_path):
    run("solve --target K3 --board 4..5 --report values.html")
    assert "P1 wins in 4 moves" in (tmp_path / "values.html").read_text()


def test_a_time_out_exits_with_3_and_the_next_board_is_solved(run):
    document = run("solve --json --target K4 --board 12..13 --timeout 0.3 --certificates bundle", code=3)
    assert [(each["winner"], each["reason"]) for each in document["boards"]] == [("unknown", "the time ran out")] * 2
    assert (document["least_board"], document["certificates"]["written"]) == (None, 0)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve --target K3 --board 7..5", "smaller number first"),
        ("solve --target K3 --board 4-7", "a range such as"),
        ("solve --target K3 --board 4..999999999", "2 to 32"),
        ("solve --target K3 --lift 3 --board 4..16", "at most 500 edges"),
        ("solve --target C12 --board 20", "copies of this target"),
        ("solve --target K3 --board 5 --within -1", "number of moves"),
        ("solve --target K3 --board 5 --timeout nan", "time limit"),
        ("solve --target K3 --board 5 --memory 0", "memory"),
        ("solve --target K3 --board 3 --first a-b --second c-d", "more than 3 vertices"),
        ("solve --target K2 --board 3 --first a-b", "already over"),
        ("solve --target K3 --board 5 --report page.py", "must end in"),
        ("solve --target K3 --backend qbf", "one finite board"),
        ("solve --target K3 --board 5 --backend qbf --certificates bundle", "no certificates"),
        ("solve --target K3 --board 5 --backend qbf --qbf-solver no-such-solver", "apt-get install depqbf"),
        ("export -o out", "name a proof"),
        ("export --target K3 -o out", "finite board"),
        ("export --target K3 --board 5 --format dimacs -o out", "qdimacs or qcir"),
        ("export --target K3 --board 5 --horizon 2 -o out", "--horizon does not apply"),
        ("export --target K3 --board 5 -o missing/out", "no folder"),
        ("export --target C7 --board 13 -o out", "in a formula"),
        ("export book_corollary --board 5 -o out", "--board does not apply"),
        ("export book_corollary --horizon -1 -o out", "horizon"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_written(run, tmp_path, words, cause):
    message = run(words, code=2)
    assert cause in message
    assert message.count("\n") == 1
    assert not any(tmp_path.iterdir())


def test_export_replaces_only_formulas(run, tmp_path):
    assert run("export --json --target K3 --board 5 --within 4 -o game")["path"] == "game"
    run("export --target K3 --board 5 --within 3 --format qcir -o game")
    assert (tmp_path / "game").read_text().startswith("#QCIR-G14")
    (tmp_path / "proof.py").write_text("mine")
    assert "left as it is" in run("export --target K3 --board 5 -o proof.py", code=2)
    assert "left as it is" in run("export book_corollary -o .", code=2)
    assert (tmp_path / "proof.py").read_text() == "mine"


@pytest.mark.skipif(not shutil.which("depqbf"), reason="install DepQBF: apt-get install depqbf")
def test_depqbf_reads_the_exported_game_and_serves_as_a_back_end(run):
    for within, code in ((3, 20), (4, 10)):
        run(f"export --target K3 --board 5 --within {within} --format qdimacs -o game")
        assert subprocess.run(["depqbf", "game"], capture_output=True).returncode == code
    boards = run("solve --json --target K3 --board 4..5 --backend qbf")["boards"]
    assert [(each["winner"], each["moves"]) for each in boards] == [("draw", None), ("first", 4)]


@pytest.mark.parametrize(("n", "holds"), [(5, True), (4, False)])
def test_a_proof_s_obligations_are_satisfiable_just_where_it_fails(run, tmp_path, n, holds):
    listed = run(f"export triangle_win --set n={n} --json -o formulas")["obligations"]
    assert sorted(path.name for path in (tmp_path / "formulas").iterdir()) == [each["file"] for each in listed]
    assert all(each["unsatisfiable"] for each in listed) == holds
    comments = []
    for each in listed:
        formula = CNF(from_file=tmp_path / "formulas" / each["file"])
        comments += formula.comments
        with Solver(name="glucose4", bootstrap_with=formula) as solver:
            assert solver.solve() != each["unsatisfiable"]
    assert any(re.fullmatch(r"c variable \d+: e0 holds t\d+", line) for line in comments)


def test_a_qbf_solver_is_stopped_at_the_time_limit_with_all_it_started(run, sleeper, monkeypatch):
    monkeypatch.setattr(Deadline, "passed", property(lambda _: sleeper.with_name("pid").exists()))
    document = run("solve --json --target K3 --board 5 --timeout 600 --qbf-solver", sleeper, code=3)
    assert (document["winner"], document["reason"]) == ("unknown", "the time ran out")
    wait_for(lambda: gone(int(sleeper.with_name("pid").read_text())))


@pytest.mark.parametrize("backend", ["search", "qbf"])
def test_ctrl_c_leaves_no_child_and_keeps_what_is_known(sleeper, backend):
    options = ["--qbf-solver", sleeper] if backend == "qbf" else []
    words = [*COMMAND, "solve", "--json", "--target", "K4", "--board", "12", *options]
    with started(words) as process:
        wait_for(lambda: backend == "search" or sleeper.with_name("pid").exists())
        children = solving_children(process.pid)
        process.send_signal(signal.SIGINT)
        document = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, document["winner"], document["interrupted"]) == (130, "unknown", True)
    wait_for(lambda: all(gone(child.pid) for child in children))


def test_a_search_that_is_killed_is_unknown():
    words = [*COMMAND, "solve", "--json", "--target", "K4", "--board", "12"]
    with started(words) as process:
        solving_children(process.pid)[0].kill()
        document = json.loads(process.communicate(timeout=120)[0])
    assert (process.returncode, document["winner"]) == (3, "unknown")
    assert "ended with code -9" in document["reason"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "winner"), [("strong", "first"), ("avoidance", "second"), ("shared-avoidance", "first")]
)
def test_the_search_works_freshly_compiled_and_loaded_from_disk(tmp_path, rules, winner):
    words = ["solve", "--json", "--target", "K3", "--board", 6, "--rules", rules]
    for _ in range(2):
        done = command(*words, env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)})
        assert json.loads(done.stdout)["winner"] == winner
        assert len(list(tmp_path.rglob("*.nbc"))) == 1
