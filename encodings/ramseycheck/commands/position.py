"""`ramseycheck position`: analysing a position."""

from functools import partial
from typing import Annotated

from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command, notebook_cell
from ramseycheck.commands.arguments import game_from, position_from
from ramseycheck.commands.options import FilePath, Option
from ramseycheck.derive import analysis
from ramseycheck.jobs.workers import NoResult
from ramseycheck.kernel.command import Exit
from ramseycheck.show.analysis import analysis_document, describe_analysis
from ramseycheck.show.pictures.scene import Scene, searched
from ramseycheck.storage.files import REPORT, check_writable


def _report_in_time(response: Response) -> Report:
    if response.code is Exit.UNDECIDED:
        raise TimeoutError(response.document["undecided"])
    return Report(response)


@command(_report_in_time)
def analyse(
    target: options.Target,
    first: options.First = (),
    second: options.Second = (),
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    board: options.Board = "infinite",
    backend: Annotated[
        str | None,
        Option(
            "how to find progress (default: backtracking, joined by CP-SAT if it is slow)",
            choices=("backtracking", "cp-sat"),
        ),
    ] = None,
    timeout: Annotated[float | None, Option("seconds for the analysis (default: no limit)", "S")] = None,
    report: Annotated[FilePath | None, Option("also write a page with a picture", "FILE.html")] = None,
) -> Response:
    """Each player's progress and threats, and whether a distraction lemma applies: `ramseycheck position`."""
    check_writable(report, REPORT, [target, board, first, second])
    game = game_from(target, lift, read_as, pick, board)
    position = position_from(first, second, game.target)
    try:
        found = analysis.analyse(game.target, position, game.board, backend, timeout)
    except NoResult as cause:
        document = {"first": None, "second": None, "undecided": str(cause)}
        return Response(document, code=Exit.UNDECIDED, remarks=(f"ramseycheck: undecided: {cause}",))
    scene = partial(searched, Scene(game.target, position, game.board))
    response = Response(
        analysis_document(found), partial(describe_analysis, found), html=lambda: notebook_cell(scene=scene())
    )
    if report is None:
        return response
    from ramseycheck.show.report import write_position_report

    return response.after(lambda: write_position_report(report, scene()))
