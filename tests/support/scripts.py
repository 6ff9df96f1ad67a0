"""Running the checker on bundled, altered and inline scripts."""

import json
import subprocess
import sys
import textwrap
from pathlib import Path

from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.tasks import load_tasks
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.kernel.game.position import Position, edge_list
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.verdict import Task
from ramseycheck.script.catalogue import bundled
from ramseycheck.show.document import result_document

DATA = Path(__file__).parents[1] / "data"
COMMAND = [sys.executable, "-P", "-m", "ramseycheck"]


def rows(name):
    return [json.loads(line) for line in (DATA / name).read_text().splitlines()]


def command(*arguments, **options):
    return subprocess.run([*COMMAND, *map(str, arguments)], capture_output=True, text=True, **options)


def claim_of(proof, **parameters):
    return load_tasks([str(proof)], parameters)[0].claim


def check_all(proof, parameters=None, timeout=None, **settings):
    return Run(load_tasks([str(proof)], parameters or {}), Settings(**settings), Deadline(timeout)).check()


def check(proof, parameters=None, **settings):
    (result,) = check_all(proof, parameters, **settings)
    return result


def write_script(folder, body, name="script"):
    """The import is line 1, and the body begins on line 2."""
    path = folder / f"{name}.py"
    path.write_text("from ramseycheck import *\n" + textwrap.dedent(body).lstrip("\n"), encoding="utf-8")
    return path


def altered(folder, proof, *changes):
    """A copy of a bundled script, with each (old, new) replaced."""
    source = bundled()[proof].read_text(encoding="utf-8")
    for old, new in changes:
        assert old in source, f"{proof} no longer says {old!r}"
        source = source.replace(old, new)
    path = folder / f"altered_{proof}.py"
    path.write_text(source, encoding="utf-8")
    return path


def assert_replays(result):
    """The printed line is legal under the referee alone, and ends as its kind says."""
    shown = result_document(result)["counterexample"]
    start, size = Position.of(shown["first"], shown["second"]), shown["board"]
    referee = Referee.start(result.claim.game, start, Player.of(shown["to_move"]), size if type(size) is int else None)
    for edge in edge_list(shown["line"]):
        referee = referee.play(edge)
    if shown["kind"] == "opponent-wins":
        assert referee.winner is result.claim.player.other
    elif shown["kind"] == "no-move":
        assert not referee.over
    elif shown["kind"] == "goal-missed":
        assert referee.winner is None
    assert (shown["kind"] == "step-fails") == (result.verdict == "gap")
    return shown


def verdict_of(claim, **settings):
    (result,) = Run([Task("generated", claim)], Settings(jobs=1, **settings)).check()
    if result.counterexample:
        assert_replays(result)
    return result.verdict
