"""Certifying, verifying and storing solved games, in CPU time against the second release."""

from __future__ import annotations

import json
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.checking import row, succeeded
from benchmarks.release import ROOT, SECOND_RELEASE, both_trees, both_versions, compared
from benchmarks.timing import COMMAND, Measured, Row

_ADDING = """
import time
from ramseycheck.{package}.store import Excerpt, Store
began = time.process_time()
with Store({bundle!r}) as store:
    for name in map(str, range({number})):
        store.{call}
print((time.process_time() - began) / {number})
"""

_REPEATING = """
import os, ramseycheck
def cpu(): return sum(os.times()[:4])
for _ in range(3): ramseycheck.solve("C4", board=6)
began = cpu()
for _ in range(20): ramseycheck.solve("C4", board=6)
print((cpu() - began) / 20)
"""


def measure(_: Path | None) -> Iterator[Row]:
    with both_versions(SECOND_RELEASE) as (now, then):
        line = f"verify {next(ROOT.glob('proofs/**/k2_4_draw'))}"
        yield compared("verify k2_4_draw", now(line), then(line))
        line = "solve --target K3 --board 12 --rules shared-avoidance --certificates"
        for version, bundle in (now, "new"), (then, "old"):
            version(f"{line.replace('12', '5')} {bundle}")  # compiles the search
        yield compared(f"{line} DIR", now(f"{line} new"), then(f"{line} old"))
    with both_trees(SECOND_RELEASE) as (ours, theirs):
        yield compared("each further solve()", _reported(ours, _REPEATING), _reported(theirs, _REPEATING))


def triangles(_: Path | None) -> Iterator[Row]:
    """The largest boards of shared triangle avoidance. The table takes up to 16 GB."""
    for size in 16, 15:
        line = f"solve --target K3 --board {size} --rules shared-avoidance --memory 17 --jobs 1"
        solved = succeeded([*COMMAND, *line.split(), "--json"])
        if json.loads(solved.output)["winner"] != "first":
            raise RuntimeError(f"{line} disagrees with the published value")
        yield row(line, solved)


def storing(_: Path | None) -> Iterator[Row]:
    """The time for one game, with its share of opening and closing the bundle."""
    with both_trees(SECOND_RELEASE) as (now, then):
        for size in 0, 10_000:
            ours = _adding(now, size, 2000, "storage", "add(Excerpt.of_game(name, [name]))")
            theirs = _adding(then, size, 50, "prove", "keep_game(name, [name])")
            yield compared(f"adding a game to a bundle of {size:,}", ours, theirs)


def _adding(tree: Path, size: int, number: int, package: str, call: str) -> Measured:
    with tempfile.TemporaryDirectory() as bundle:
        games = [{"name": f"old {i}", "file": f"game-{i:024x}.jsonl", "sha256": f"{i:064x}"} for i in range(size)]
        manifest = {"format": "ramseycheck-bundle", "version": 1, "claims": [], "evidence": [], "statements": {}}
        Path(bundle, "manifest.json").write_text(json.dumps(manifest | {"games": games}))
        for game in games:
            Path(bundle, f"{game['file']}.gz").touch()
        return _reported(tree, _ADDING.format(package=package, bundle=bundle, number=number, call=call))


def _reported(tree: Path, program: str) -> Measured:
    """The time is the one that the program prints."""
    sources = f"PYTHONPATH={tree / 'encodings'}:{tree / 'proofs'}"
    measured = succeeded(["env", sources, sys.executable, "-P", "-c", program])
    return measured._replace(cpu_seconds=float(measured.output), wall_seconds=float(measured.output))
