"""Analysing a position."""

from __future__ import annotations

from functools import partial

from ramseycheck.commands.arguments import FilePath, board_from, operation, position_from, target_from
from ramseycheck.commands.response import Response
from ramseycheck.kernel.command import Exit
from ramseycheck.storage.files import check_writable


@operation
def analyse(
    target: object,
    first: object = (),
    second: object = (),
    *,
    lift: int | None = None,
    read_as: str | None = None,
    pick: int | None = None,
    board: object = "infinite",
    backend: str | None = None,
    timeout: float | None = None,
    report: FilePath | None = None,
) -> Response:
    """Each player's progress and threats, and whether a distraction lemma applies: `ramseycheck position`."""
    from ramseycheck.derive import analysis
    from ramseycheck.jobs.workers import NoResult
    from ramseycheck.show import notebook
    from ramseycheck.show import report as pages
    from ramseycheck.show.analysis import analysis_document, describe_analysis

    check_writable(report, pages.REPORT, [target, board, first, second])
    graph = target_from(target, lift, read_as, pick, played_on := board_from(board))
    position = position_from(first, second, graph)
    try:
        found = analysis.analyse(graph, position, played_on, backend, timeout)
    except NoResult as cause:
        document = {"first": None, "second": None, "undecided": str(cause)}
        return Response(document, code=Exit.UNDECIDED, remarks=(f"ramseycheck: undecided: {cause}",))
    response = Response(
        analysis_document(found),
        lambda: describe_analysis(found),
        html=lambda: notebook.position_html(graph, position, found.board),
    )
    if report is None:
        return response
    return response.after(partial(pages.write_position_report, report, graph, position, found.board))
