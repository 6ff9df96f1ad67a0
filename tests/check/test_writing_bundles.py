"""`check --certificates`: the same bytes every time, and no work or file lost."""

import json
import os
import resource
import subprocess

import pytest

from ramseycheck.__main__ import main
from ramseycheck.check.certifying import CertifyingRun
from ramseycheck.check.runner import Settings
from ramseycheck.check.scheduler import Job
from ramseycheck.check.tasks import load_tasks
from ramseycheck.solvers import cadical
from ramseycheck.storage.store import Store
from support.processes import wait_for
from support.scripts import COMMAND, altered, command, write_script

TWO_SPELLINGS = """
def spelled(edges):
    pattern = Hypergraph.of(edges)

    @lemma(edges, Game(complete(4).lift(3), "infinite+infinite"), P2, holds_out(1), to_move=P1)
    def proof(play, a: Vertex, b: Vertex, c: Vertex, d: Vertex):
        play.given((P1.count() <= P2.count()) & (P2.count() <= 4), "only counting can state this")
        play.given(P1.progress(pattern, a=a, b=b, c=c, d=d) <= 1)
        play.check(P1.progress(pattern, a=a, b=b, c=c, d=d) <= 2)
        play.opponent_moves()

    return proof

one, other = spelled("c-a-b c-b-d c-a-d"), spelled("c-a-b d-b-c a-d-c")
"""


def certify(folder, *arguments, code=0, **options):
    done = command("check", *arguments, "--certificates", folder, "--json", **options)
    assert done.returncode == code, done.stderr
    return json.loads(done.stdout)


def verdicts(folder):
    return [(c["proof"], c["verdict"]) for c in json.loads(command("verify", folder, "--json").stdout)["claims"]]


def contents(folder, pattern="*"):
    return {path.name: path.read_bytes() for path in folder.glob(pattern)}


@pytest.mark.parametrize(
    "proofs",
    [["book_corollary", "biclique_distraction", "triangle_win"], pytest.param([], marks=pytest.mark.slow)],
    ids=["some", "all"],
)
def test_formulas_do_not_depend_on_the_hash_seed_the_jobs_or_the_folder(proofs, tmp_path):
    for number in (1, 2):
        (here := tmp_path / str(number)).mkdir()
        environment = {**os.environ, "PYTHONHASHSEED": str(number)}
        certify("bundle", *proofs[:: 1 if number == 1 else -1], "--jobs", number, cwd=here, env=environment)
    assert contents(tmp_path / "1/bundle", "*.gz") == contents(tmp_path / "2/bundle", "*.gz") != {}


def test_only_changed_obligations_are_solved_again(tmp_path):
    def run(*changes):
        return certify(tmp_path / "b", altered(tmp_path, "triangle_win", *changes), "--set", "n=6")["certificates"]

    first = run()
    files = contents(tmp_path / "b").keys()
    assert run(("n = parameter", "\n\n# A comment moves every line.\nn = parameter"))["solved"] == 0
    changed = run(('play.check(P2.owns(v2, m), "P2 must block")', 'play.check(P2.owns(v2, m) & (m != v1), "more")'))
    assert 0 < changed["solved"] < first["solved"] / 2
    assert verdicts(tmp_path / "b") == [("altered_triangle_win", "proved")]
    run()
    assert contents(tmp_path / "b").keys() == files


def test_a_damaged_certificate_is_not_reused(tmp_path):
    certify(tmp_path, "book_distraction")
    max(tmp_path.glob("*.lrat.gz"), key=os.path.getsize).write_bytes(b"")
    assert certify(tmp_path, "book_distraction")["certificates"]["solved"] == 1
    assert verdicts(tmp_path) == [("book_distraction", "proved")]


def test_a_stored_proof_is_kept_if_its_check_outlasts_the_first_turn(tmp_path):
    assert main(["check", "book_distraction", "--jobs", "1", "--certificates", str(tmp_path)]) == 0
    with Store(tmp_path) as store:
        run = CertifyingRun(load_tasks(["book_distraction"], {}), Settings(), store)
        (checklist,) = run.all_checklists()
        answer = run.work(Job(checklist, checklist.owed()[0], turns=1))()
    assert answer.certified.files == ()


def test_a_pattern_that_is_spelled_in_two_ways_gets_counts_that_verify_for_each(tmp_path):
    script, bundle = str(write_script(tmp_path, TWO_SPELLINGS)), str(tmp_path / "bundle")
    assert main(["check", script, "--jobs", "1", "--certificates", bundle]) == 0
    assert main(["verify", bundle, "--jobs", "1"]) == 0


def test_a_killed_run_keeps_earlier_work_and_resumes(tmp_path):
    certify(tmp_path, "book_distraction")
    before = len(contents(tmp_path, "*.cnf.gz"))
    with subprocess.Popen([*COMMAND, "check", "four_cycle_win", "--jobs", "1", "--certificates", tmp_path]) as run:
        wait_for(lambda: len(list(tmp_path.glob("*.cnf.gz"))) >= before + 5)
        run.kill()
    assert verdicts(tmp_path) == [("book_distraction", "proved")]
    assert certify(tmp_path, "four_cycle_win")["certificates"]["reused"] >= 5
    assert verdicts(tmp_path) == [("book_distraction", "proved"), ("four_cycle_win", "proved")]


def test_a_full_disk_keeps_earlier_work(tmp_path):
    certify(tmp_path, "book_distraction")
    before = contents(tmp_path)

    def small_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (len(before["manifest.json"]),) * 2)

    assert "cannot write in" in certify(tmp_path, "four_cycle_win", code=2, preexec_fn=small_disk)["error"]
    assert contents(tmp_path).items() >= before.items()
    assert not list(tmp_path.glob(".*"))
    certify(tmp_path, "four_cycle_win")
    assert len(verdicts(tmp_path)) == 2


def test_a_time_out_does_not_replace_a_proof(tmp_path):
    certify(tmp_path, "book_corollary")
    certify(tmp_path, "book_corollary", "--timeout", "0.000001", code=3)
    assert verdicts(tmp_path) == [("book_corollary", "proved")]


def test_files_that_are_not_ours_are_never_touched(tmp_path):
    theirs = {"notes.txt": b"a", "mine.cnf": b"b", f"{'0' * 24}.cnf.gz": b"c", "manifest.json.bak": b"d"}
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    certify(tmp_path, "book_distraction", "mirror_avoidance", "--set", "n=8")
    assert contents(tmp_path).items() >= theirs.items()
    (tmp_path / "manifest.json").write_text('{"name": "my web app"}')
    before = contents(tmp_path)
    assert "choose another folder" in certify(tmp_path, "book_distraction", code=2)["error"]
    assert contents(tmp_path) == before


def test_two_runs_cannot_write_one_bundle(tmp_path):
    with Store(tmp_path):
        assert "another run" in certify(tmp_path, "book_distraction", code=2)["error"]


def test_nothing_is_saved_as_proved_on_the_solvers_word(tmp_path, monkeypatch):
    monkeypatch.setattr(cadical, "standard_lrat", lambda _, inputs: iter([b"%d 0 1 0\n" % (inputs + 1)]))
    assert main(["check", "book_distraction", "--certificates", str(tmp_path)]) == 3
    assert verdicts(tmp_path) == [("book_distraction", "undecided")]
    assert contents(tmp_path).keys() == {"manifest.json"}
