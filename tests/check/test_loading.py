"""A script runs inside the limits on time and memory."""

import json
import signal
import sys

import pytest

from ramseycheck import check_proof, draw_picture
from support.processes import solving_children, started
from support.scripts import COMMAND, command, write_script

ENDLESS = {
    "at the top": "while True:\n    pass",
    "that catches everything": "while True:\n    try:\n        10**10**10\n    except BaseException:\n        pass",
    "in a strategy": '@theorem("t", Game(path(3)), P1, WINS)\ndef t(play):\n    while True:\n        pass',
}


@pytest.fixture(autouse=True)
def _little_grace(monkeypatch):
    monkeypatch.setattr("ramseycheck.check.loading._GRACE", 0.2)


@pytest.mark.parametrize("loop", ENDLESS)
def test_an_endless_script_is_undecided(loop, tmp_path):
    report = check_proof(write_script(tmp_path, ENDLESS[loop]), timeout=0.2)
    (claim,) = report["claims"]
    assert (report.exit_code, claim["proof"], claim["verdict"]) == (3, "script", "undecided")
    assert "the time ran out while the script was being run" in claim["notes"][0]


def test_it_has_the_keys_of_any_claim(tmp_path):
    (endless,) = check_proof(write_script(tmp_path, ENDLESS["at the top"]), timeout=0.2)["claims"]
    assert endless.keys() == check_proof("book_distraction", jobs=1)["claims"][0].keys()


def test_draw_gives_up_on_it_too(tmp_path):
    assert draw_picture(write_script(tmp_path, ENDLESS["at the top"]), timeout=0.2).exit_code == 3


def test_a_script_cannot_choose_the_exit_code(tmp_path):
    done = command("check", write_script(tmp_path, "import os\nos._exit(0)"), "--json")
    assert (done.returncode, json.loads(done.stdout)["claims"][0]["verdict"]) == (3, "undecided")


@pytest.mark.skipif(sys.platform != "linux", reason="--memory works on Linux only")
def test_a_greedy_script_is_undecided(tmp_path):
    done = command("check", write_script(tmp_path, "hoard = bytearray(2**31)"), "--memory", 0.5)
    assert done.returncode == 3, done.stderr
    assert "the memory ran out while the script was being run" in done.stdout


def test_ctrl_c_while_a_script_runs_leaves_it_undecided(tmp_path):
    with started([*COMMAND, "check", write_script(tmp_path, ENDLESS["at the top"]), "--json"]) as run:
        solving_children(run.pid)
        run.send_signal(signal.SIGINT)
        document = json.loads(run.communicate(timeout=120)[0])
    assert (run.returncode, document["interrupted"], document["claims"][0]["verdict"]) == (130, True, "undecided")
