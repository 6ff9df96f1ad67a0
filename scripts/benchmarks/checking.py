"""How fast `check` and `verify` are. Each command must exit with 0, so a time is never that of a failure."""

from __future__ import annotations

import shutil
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.timing import COMMAND, Measured, Row, run

TESTS = Path(__file__).parents[2] / "tests"


def succeeded(words: Sequence[str], folder: Path | None = None) -> Measured:
    done = run(words, folder=folder)
    if done.code:
        raise RuntimeError(f"{' '.join(words)} exited with {done.code}:\n{done.output}")
    return done


def command(line: str, *more: str) -> Measured:
    return succeeded([*COMMAND, *line.split(), *more])


def row(name: str, ours: Measured, baseline: str = "", theirs: Measured | None = None) -> Row:
    """`seconds` and the ratio are by the clock."""
    found: Row = {"name": name, "seconds": ours.wall_seconds, "cpu_seconds": ours.cpu_seconds, "peak_mb": ours.peak_mb}
    if theirs:
        found |= {"baseline": baseline, "baseline_seconds": theirs.wall_seconds}
        found["ratio"] = ours.wall_seconds / theirs.wall_seconds
    return found


def each(*lines: str) -> Iterator[Row]:
    return (row(line, command(line)) for line in lines)


def start_up(_: Path | None) -> Iterator[Row]:
    for line in ("--help", "list", "target K4", "target 0-1,1-2", "target C~"):
        yield row(line, sorted((command(line) for _ in range(5)), key=lambda done: done.wall_seconds)[2])


def certified(line: str, plain: Measured | None = None) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        certifying = row(f"{line} --certificates", command(line, "--certificates", folder), line, plain)
        yield certifying | {"size_mb": sum(path.stat().st_size for path in Path(folder).iterdir()) / 1e6}
        yield row("verify", command("verify", folder), line, plain)


def papers(_: Path | None) -> Iterator[Row]:
    yield row("check", plain := command("check"))
    yield from certified("check", plain)
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "report.html")
        reporting = row("check --report", command("check --report", str(page)), "check", plain)
        yield reporting | {"size_mb": page.stat().st_size / 1e6}


def against_baselines(baselines: Path | None) -> Iterator[Row]:
    for proof, folder, arguments in (("book_draw", "book", []), ("biclique_draw --set t=5", "biclique", ["5"])):
        theirs = None
        if baselines:
            # They write logs beside themselves.
            with tempfile.TemporaryDirectory() as scratch:
                copy = Path(shutil.copytree(baselines / folder, Path(scratch, folder)))
                theirs = succeeded([sys.executable, "theorem.py", *arguments], copy)
        one = command(f"check {proof} --jobs 1")
        yield row(f"check {proof} --jobs 1", one, f"{folder}/theorem.py", theirs)
        yield row(f"check {proof} --jobs 2", command(f"check {proof} --jobs 2"), "--jobs 1", one)


def growth(_: Path | None) -> Iterator[Row]:
    yield from each(*(f"check biclique_draw --set t={t}" for t in (3, 4, 6, 7)))
    yield from each(
        *(f"check book_draw --horizon {horizon}" for horizon in (8, 12)), "check biclique_draw --horizon 10"
    )
    yield from each(*(f"check mirror_avoidance --set n={n}" for n in range(6, 17, 2)))


def deepest(_: Path | None) -> Iterator[Row]:
    return each("check book_draw --horizon 16")


def beyond(_: Path | None) -> Iterator[Row]:
    yield from certified("check book_draw_simplified")
    for pages, uniformity in ((4, 3), (5, 3), (6, 3), (4, 4), (5, 4)):
        yield from certified(f"check large_book_draw --set pages={pages} --set uniformity={uniformity}")
    for proof in ("two_board_biclique_draw", "two_board_biclique_draw --set t=4", "five_uniform_draw"):
        yield from certified(f"check {proof}")


def families(_: Path | None) -> Iterator[Row]:
    for proof in ("one_board_biclique_draw", "two_board_family_draw"):
        yield from certified(f"check {proof} --set t=all")
    yield from certified("check one_board_book_draw --set pages=all")
    for t in (10, 13):
        yield from certified(f"check one_board_biclique_draw --set t={t}")


def cross_check(_: Path | None) -> Iterator[Row]:
    return each("check --cross-check")


def elsewhere(_: Path | None) -> Iterator[Row]:
    """A cluster and an installation are right or wrong, so their tests are run."""
    for name in ("jobs/test_cluster.py", "test_installation.py"):
        yield row(name, succeeded([sys.executable, "-m", "pytest", "-q", "-m", "", str(TESTS / name)], TESTS.parent))
