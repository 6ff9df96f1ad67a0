"""Reports: one HTML page that needs no other file and no network."""

from collections.abc import Sequence
from pathlib import Path

from ramseycheck.check.every_value import EveryValueCheck
from ramseycheck.check.runner import Run
from ramseycheck.kernel.proofs.verdict import Result, Task
from ramseycheck.kernel.verify import Verified
from ramseycheck.show.case_tree import outlines
from ramseycheck.show.markup import render
from ramseycheck.show.opening import ShownOpening
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.solving.following.bundle import bundle_folder, stored_lines, strategy_in
from ramseycheck.solving.solution import Solution
from ramseycheck.storage.files import Kind, PathLike, matching, write_whole
from ramseycheck.storage.manifest import read_manifest

_PAGE = r"<!DOCTYPE html>\n(?>(?s:.*?)</main>\n)<footer>Written by ramseycheck (?>(?s:.*?)</html>)\s*"
REPORT = Kind("a report", (".html", ".htm"), matching(_PAGE))


def write_check_report(path: PathLike, run: Run | EveryValueCheck, results: Sequence[Result]) -> None:
    """Write the page of a check. If the run was interrupted, its unsettled obligations are shown as open."""
    checklists = [run.checklists_for(Task(result.proof, result.claim, horizon=result.horizon)) for result in results]
    checked = [(result, outlines(result, each)) for result, each in zip(results, checklists, strict=True)]
    write_whole(path, render("check.html", checked=checked, results=results), REPORT)


def write_position_report(path: PathLike, scene: Scene) -> None:
    write_whole(path, render("position.html", scene=scene), REPORT)


def write_solve_report(path: PathLike, solutions: Sequence[Solution]) -> None:
    openings = [_opening(solution.certificate) for solution in solutions]
    write_whole(path, render("solve.html", solutions=solutions, openings=openings), REPORT)


def write_bundle_report(path: PathLike, folder: Path, verified: Verified) -> None:
    folder = bundle_folder(folder)
    openings = [_opening(stored_lines(folder, game)) for game in read_manifest(folder).games]
    games = list(zip(verified.games, openings, strict=True))
    write_whole(path, render("bundle.html", verified=verified, games=games), REPORT)


def _opening(certificate: Sequence[str]) -> ShownOpening | None:
    strategy = strategy_in(certificate) if certificate else None
    return ShownOpening(strategy) if strategy else None
