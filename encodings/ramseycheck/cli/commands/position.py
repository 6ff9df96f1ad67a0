"""ramseycheck position"""

from __future__ import annotations

import argparse
import sys

from ramseycheck.cli.common import Exit, print_json
from ramseycheck.cli.options import add_board, add_position, add_target, position_from, target_from

NAME = "position"
HELP = "show each player's progress and threats, and whether a distraction lemma applies"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    add_position(parser)
    add_board(parser)
    parser.add_argument(
        "--backend",
        choices=("backtracking", "cp-sat"),
        help="how to find progress (default: backtracking, joined by CP-SAT if it is slow)",
    )
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for the analysis (default: no limit)")
    parser.add_argument("--report", metavar="FILE.html", help="also write a page with a picture")


def run(options: argparse.Namespace) -> Exit:
    from ramseycheck.derive.analysis import Undecided, analyse
    from ramseycheck.show.analysis import analysis_document, describe_analysis

    target = target_from(options)
    position = position_from(options, target)
    if options.report is not None:
        from ramseycheck.show import report

        report.check_destination(options.report)
    try:
        analysis = analyse(target, position, options.board, options.backend, options.timeout)
    except Undecided as cause:
        print(f"ramseycheck: undecided: {cause}", file=sys.stderr)
        if options.json:
            print_json({"first": None, "second": None, "undecided": str(cause)})
        return Exit.UNDECIDED
    if options.report is not None:
        report.write_position_report(options.report, target, position, analysis.size)
    if options.json:
        print_json(analysis_document(analysis))
    else:
        print(*describe_analysis(analysis), sep="\n")
    return Exit.DONE
