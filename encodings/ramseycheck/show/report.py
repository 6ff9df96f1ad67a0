"""Reports: one HTML page that needs no other file and no network."""

from collections.abc import Sequence
from pathlib import Path

from ramseycheck.check.certifying import CertifyingRun
from ramseycheck.check.every_value import EveryValueCheck
from ramseycheck.check.runner import Run
from ramseycheck.kernel.proofs.verdict import Result, Task
from ramseycheck.kernel.verify import Verified
from ramseycheck.script.catalogue import stored
from ramseycheck.show.case_tree import outlines
from ramseycheck.show.markup import render
from ramseycheck.show.opening import ShownOpening
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.show.titles import page_title
from ramseycheck.solving.following.bundle import bundle_folder, stored_lines, strategy_in
from ramseycheck.solving.solution import Solution
from ramseycheck.storage.files import REPORT, PathLike, write_whole
from ramseycheck.storage.manifest import read_manifest


def write_check_report(path: PathLike, run: Run | EveryValueCheck, results: Sequence[Result]) -> None:
    """Write the page of a check. If the run was interrupted, its unsettled obligations are shown as open."""
    checklists = [run.checklists_for(Task(result.proof, result.claim, horizon=result.horizon)) for result in results]
    checked = [(result, outlines(result, each)) for result, each in zip(results, checklists, strict=True)]
    certified = isinstance(run, EveryValueCheck | CertifyingRun)
    page = render("check.html", title=page_title(results, []), checked=checked, results=results, certified=certified)
    write_whole(path, page, REPORT)


def write_position_report(path: PathLike, scene: Scene) -> None:
    write_whole(path, render("position.html", scene=scene), REPORT)


def write_solve_report(path: PathLike, solutions: Sequence[Solution]) -> None:
    openings = [_opening(solution.certificate, [solution.stored or "DIR"]) for solution in solutions]
    page = render("solve.html", title=page_title([], solutions), solutions=solutions, openings=openings)
    write_whole(path, page, REPORT)


def write_bundle_report(path: PathLike, folder: Path, verified: Verified) -> None:
    folder, results = bundle_folder(folder).resolve(), verified.results
    name = folder.name if folder in map(Path.resolve, stored().values()) else f"./{folder.name}"
    alone, games = len(results) + len(verified.games) == 1, []
    for number, (solved, game) in enumerate(zip(verified.games, read_manifest(folder).games, strict=True), 1):
        bundle = [name] if alone else [name, "--claim", str(len(results) + number)]
        games.append((solved, _opening(stored_lines(folder, game), bundle)))
    title = page_title(results, [solved.value for solved in verified.games])
    write_whole(path, render("bundle.html", title=title, verified=verified, games=games), REPORT)


def _opening(certificate: Sequence[str], bundle: Sequence[str]) -> ShownOpening | None:
    strategy = strategy_in(certificate) if certificate else None
    return ShownOpening(strategy, bundle) if strategy else None
