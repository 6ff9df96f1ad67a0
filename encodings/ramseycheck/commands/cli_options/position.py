"""ramseycheck position"""

import argparse

from ramseycheck.commands.options import add_board, add_position, add_target

NAME = "position"
HELP = "show each player's progress and threats, and whether a distraction lemma applies"
OPERATION = "position:analyse"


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
