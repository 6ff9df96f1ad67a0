"""`ramseycheck verify`: verifying a bundle."""

import os
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command
from ramseycheck.commands.options import Argument, FilePath, Option
from ramseycheck.jobs.pool import all_cores
from ramseycheck.jobs.workers import kernel_checks, open_workers
from ramseycheck.kernel import RELEASE
from ramseycheck.kernel.command import Exit, earned_by
from ramseycheck.kernel.errors import Rejected, Unverified
from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.kernel.proofs.transcript import lemmas_of
from ramseycheck.kernel.proofs.verdict import Result
from ramseycheck.kernel.verify import transcript, verify
from ramseycheck.script.catalogue import locate_bundle
from ramseycheck.show.document import result_document
from ramseycheck.show.strategy_outline import strategy_outline
from ramseycheck.show.terminal import describe_details, strategy_stealing
from ramseycheck.solvers.outside import OutsideChecker
from ramseycheck.storage.files import REPORT, check_writable

_MOST_HEADINGS = 60


@command(Report)
def verify_bundle(
    folder: Annotated[FilePath, Argument("a folder written by --certificates, or a stored result from `list`", "DIR")],
    *,
    checker: Annotated[FilePath | None, Option("also run this LRAT checker: cake_lpr or lrat-trim", "PATH")] = None,
    jobs: options.Jobs = None,
    memory: options.Memory = None,
    scheduler: options.Scheduler = None,
    report: Annotated[FilePath | None, Option("write a page with each claim and each solved game", "FILE.html")] = None,
) -> Response:
    """Check a bundle of certificates, with no solver and without running code from it: `ramseycheck verify`."""
    path = locate_bundle(folder) if isinstance(folder, str) else Path(folder)
    check_writable(report, REPORT, [path, checker])
    second = None if checker is None else OutsideChecker.find(os.fspath(checker))
    try:
        with open_workers(jobs, scheduler, memory) as workers:
            verified = verify(path, kernel_checks(workers, "verifying"), jobs or all_cores(), second)
    except (Rejected, Unverified) as error:
        outcome, code = ("rejected", Exit.FAILED) if isinstance(error, Rejected) else ("unverified", Exit.UNDECIDED)
        document = {"claims": [], "games": [], outcome: str(error)}
        return Response(document, code=code, remarks=(f"ramseycheck: {outcome}: {error}",))
    # It reads LRAT proofs only, and a bundle of refutations and solved games has none.
    ran = second.program if second and verified.proofs else None

    def lines() -> Iterator[str]:
        yield from transcript(verified, _details)
        if ran:
            yield f"The outside checker {ran} accepted all {verified.proofs} LRAT proofs too."
        elif second:
            yield "The outside checker did not run, as the bundle holds no DIMACS formula."
        if second and verified.counted:
            yield f"It cannot read the {verified.counted} certificates by counting, which the kernel alone checked."
        yield from strategy_stealing(verified.results)

    claims = list(map(_claim_document, verified.results))
    games = [{**game.document, "statement": game.statement} for game in verified.games]
    about = {"checker": ran, "release": RELEASE, "digest": verified.digest}
    if verified.unfinished:
        about["unfinished"] = verified.unfinished
    response = Response({"claims": claims, "games": games, **about}, lines, earned_by(verified.results))
    if report is None:
        return response
    from ramseycheck.show.report import write_bundle_report

    return response.after(partial(write_bundle_report, report, path, verified))


def _details(result: Result) -> Iterator[str]:
    """Outline the strategy, since the reader of a bundle may have no script."""
    outline = _outline(result)
    yield "The strategy, in outline:"
    yield from (f"  {text}" for text in outline[:_MOST_HEADINGS])
    if outline[_MOST_HEADINGS:]:
        yield f"  ... and {len(outline) - _MOST_HEADINGS} more, which --json gives"
    if details := list(describe_details(result)):
        yield from ("", *details)


def _claim_document(result: Result) -> dict[str, Any]:
    lemmas = [
        {"title": lemma.title, "statement": statement(lemma), "proved": proved}
        for lemma, proved in lemmas_of([result]).items()
    ]
    return result_document(result) | {"lemmas": lemmas, "outline": _outline(result)}


def _outline(result: Result) -> list[str]:
    return ["  " * each.depth + each.text for each in strategy_outline(result.claim)]
