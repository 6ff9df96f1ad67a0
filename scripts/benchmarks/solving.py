"""How fast `solve` is on finite boards.

`seconds` is the CPU time that `solve` reports: listing the copies, the search and the principal line, but not
starting Python or loading the compiled search. Peak memory is that of the whole command.
"""

from __future__ import annotations

import csv
import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from math import comb
from pathlib import Path
from statistics import median

from benchmarks.timing import COMMAND, Row, run

VALUES = Path(__file__).parents[2] / "tests" / "data" / "values.csv"
REPEATS = 3
WORTH_TIMING = 0.2
"""Rows that take the baseline less are left out."""
WITHOUT_BASELINE = {("strong", "K2_3", "10"), ("shared-avoidance", "triangle", "12"), ("shared-avoidance", "C4", "12")}
DEPQBF_LIMIT = 120
BASELINE_RULES = {"strong": "strong", "maker-breaker": "mb", "avoidance": "avoid2", "shared-avoidance": "avoid1"}


def measure(baselines: Path | None) -> list[Row]:
    with tempfile.TemporaryDirectory() as folder:
        return [*known_values(baselines, Path(folder)), *against_depqbf(Path(folder)), *triangle_avoidance()]


def known_values(baselines: Path | None, folder: Path) -> Iterator[Row]:
    programs = baselines and build(baselines / "search" / "finite.cpp", folder)
    with VALUES.open() as file:
        cases = list(csv.DictReader(file))
    for case in cases:
        theirs = None
        if programs:
            if baseline_seconds(programs, case) <= WORTH_TIMING:
                continue
            theirs = median(baseline_seconds(programs, case) for _ in range(REPEATS))
        elif (case["rules"], case["name"], case["board"]) not in WITHOUT_BASELINE:
            continue
        game = ["--rules", case["rules"], "--target", case["target"], "--board", case["board"]]
        yield row("{rules}, {name} on K{board}".format(**case), game, case["winner"], REPEATS, "finite.cpp", theirs)


def against_depqbf(folder: Path) -> Iterator[Row]:
    game, formula = ["--target", "C4", "--board", "7", "--within", "6"], str(folder / "game.qdimacs")
    name, theirs = "DepQBF", None
    if shutil.which("depqbf"):
        run([*COMMAND, "export", *game, "-o", formula])
        _, code, theirs, *_ = run(["depqbf", formula], DEPQBF_LIMIT)
        if code == 20:
            raise RuntimeError("DepQBF says that P1 does not win")
        name += "" if code == 10 else ", stopped with no answer"
    yield row("strong, C4 on K7 within 6", game, "first", REPEATS, name, theirs)


def triangle_avoidance() -> Iterator[Row]:
    for size in ("13", "14"):
        game = ["--rules", "shared-avoidance", "--target", "K3", "--board", size]
        yield row(f"shared-avoidance, triangle on K{size}", game, "first", 1)


def row(name: str, game: list[str], winner: str, repeats: int, baseline: str = "", theirs: float | None = None) -> Row:
    seconds, megabytes = [], []
    for _ in range(repeats):
        output, _, _, peak, _ = run([*COMMAND, "solve", *game, "--json"])
        answer = json.loads(output)
        if answer["winner"] != winner:
            raise RuntimeError(f"{name}: the winner is {answer['winner']}, not {winner}")
        seconds.append(answer["seconds"])
        megabytes.append(peak)
    # The first run may have compiled the search.
    found: Row = {"name": f"solve: {name}", "seconds": median(seconds), "peak_mb": round(min(megabytes))}
    if theirs is not None:
        found |= {"baseline": baseline, "baseline_seconds": round(theirs, 3), "ratio": median(seconds) / theirs}
    return found


def build(source: Path, folder: Path) -> tuple[Path, Path] | None:
    """The baseline for boards of up to 64 edges, and for larger ones."""
    programs = folder / "narrow", folder / "wide"
    try:
        for program, flags in zip(programs, ([], ["-DWIDE"]), strict=True):
            words = ["g++", "-O3", "-march=native", *flags, str(source), "-lnauty", "-o", str(program)]
            subprocess.run(words, check=True, capture_output=True)
    except (OSError, subprocess.CalledProcessError):
        print(f"{source} is not timed: it needs g++ and Debian's libnauty2-dev", file=sys.stderr)
        return None
    return programs


def baseline_seconds(programs: tuple[Path, Path], case: dict[str, str]) -> float:
    edges = comb(int(case["board"]), case["target"].split()[0].count("-") + 1)
    output = run([str(programs[edges > 64]), BASELINE_RULES[case["rules"]], case["board"], case["target"]])[0]
    _, winner, _, seconds, _ = output.splitlines()[-1].split()
    if winner != case["winner"]:
        raise RuntimeError(f"the baseline disagrees with {case}")
    return float(seconds)
