"""Exit code 1 is a verdict, and nothing else."""

import os
import resource
import subprocess
import sys
from functools import partial
from pathlib import Path

import pytest

from support.own_targets import command as in_process
from support.scripts import COMMAND, DATA

VERIFY = [*COMMAND, "verify", DATA / "bundle-1", "--jobs", "1"]
KERNEL = [sys.executable, "-P", "-m", "ramseycheck.kernel", DATA / "bundle-1"]
LIST = [*COMMAND, "list"]


def run(words, **options):
    return subprocess.run(list(map(str, words)), **{"stderr": subprocess.PIPE, "text": True, **options})


def assert_one_message(done, cause):
    assert (done.returncode, done.stderr.count("\n")) == (2, 1), done.stderr
    assert cause in done.stderr


@pytest.fixture
def no_reader():
    reading, writing = os.pipe()
    os.close(reading)
    yield writing
    os.close(writing)


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs Linux's /dev/full")
@pytest.mark.parametrize("words", [VERIFY, KERNEL, [*LIST, "--json"], [*COMMAND, "--help"]], ids=range(4))
def test_a_full_disk_for_the_output(words):
    with open("/dev/full", "w") as full:
        assert_one_message(run(words, stdout=full), "cannot write to standard output")


def test_closed_streams():
    assert_one_message(run(LIST, preexec_fn=partial(os.close, 1)), "is closed")
    assert run(LIST, stdout=subprocess.DEVNULL, preexec_fn=partial(os.close, 2)).returncode == 2


def test_too_few_file_descriptors():
    few = partial(resource.setrlimit, resource.RLIMIT_NOFILE, (6, 6))
    assert_one_message(run(VERIFY, stdout=subprocess.DEVNULL, preexec_fn=few), "Too many open files")


def test_a_reader_that_has_gone_changes_no_verdict(no_reader):
    done = run(VERIFY, stdout=no_reader)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False)


def test_the_report_is_written_though_nobody_reads_the_output(no_reader, tmp_path):
    words = [*COMMAND, "check", "book_distraction", "--jobs", 1, "--report", tmp_path / "r.html"]
    assert run(words, stdout=no_reader, stderr=no_reader).returncode == 0
    assert "Distraction Lemma" in (tmp_path / "r.html").read_text()


def test_on_a_full_disk_new_leaves_no_file(tmp_path):
    words = [*COMMAND, "new", tmp_path / "mine", "--target", "K3"]
    no_room = partial(resource.setrlimit, resource.RLIMIT_FSIZE, (0, 0))
    assert_one_message(run(words, preexec_fn=no_room), "cannot write")
    assert list(tmp_path.iterdir()) == []


def test_ctrl_c_during_start_up():
    program = (
        "import sys\n"
        "class Impatient:\n"
        "    def find_spec(name, *_):\n"
        "        if name == 'argparse':\n"
        "            raise KeyboardInterrupt\n"
        "sys.meta_path.insert(0, Impatient)\n"
        "from ramseycheck.__main__ import main\n"
        "sys.exit(main(['list']))"
    )
    done = run([sys.executable, "-P", "-c", program])
    assert (done.returncode, done.stderr) == (130, "ramseycheck: interrupted\n")


def test_a_bug_is_no_verdict(monkeypatch):
    monkeypatch.setattr("ramseycheck.commands.list.papers", lambda: 1 / 0)
    outcome = in_process("list", "--json")
    assert (outcome.code, outcome.err.count("\n")) == (2, 1)
    assert "ZeroDivisionError" in outcome.json["error"]


@pytest.mark.parametrize(
    "words",
    [
        ["solve", "--target", "K3", "--target", "C4"],
        ["lemma", "--target", "K3", "--target=C4"],
        ["position", "--target", "K3", "--first", "a-b", "--first", "b-c"],
        ["solve", "--target", "K3", "--board", "4", "--board", "5"],
    ],
)
def test_a_second_game_is_refused(words):
    outcome = in_process(*words)
    assert (outcome.code, "is given twice" in outcome.err) == (2, True)


def test_the_same_target_twice_is_one_target():
    assert in_process("position", "--target", "K3", "--target", "K3").code == 0


def test_an_interrupted_range_of_boards_claims_nothing_of_the_rest(monkeypatch):
    def interrupted(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr("ramseycheck.solving.driver.search", interrupted)
    words = ["solve", "--target", "C4", "--board", "4..9"]
    assert "The least board on which P1 wins is not known." in in_process(*words).out
    outcome = in_process(*words, "--json")
    assert (outcome.code, [each["winner"] for each in outcome.json["boards"]]) == (130, ["unknown"] * 6)
