"""ramseycheck export"""

import argparse

from ramseycheck.commands.options import add_board, add_position, add_rules, add_settings, add_target, add_turn

NAME = "export"
HELP = "write a game as a QBF, or a proof's obligations as DIMACS"
OPERATION = "export:export_formulas"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proof", nargs="?", metavar="PROOF", help="a bundled name or a script's path; or give --target")
    parser.add_argument("-o", "--output", required=True, help="the file, or for a proof a new folder")
    parser.add_argument(
        "--format",
        choices=("qdimacs", "qcir", "dimacs"),
        help="default: dimacs for a proof, qcir for FILE.qcir, else qdimacs",
    )
    add_target(parser, required=False)
    add_board(parser)
    add_rules(parser)
    add_position(parser)
    add_turn(parser)
    parser.add_argument("--within", type=int, metavar="M", help="true if P1 wins in M more moves (default: in any)")
    add_settings(parser)
    parser.add_argument("--horizon", type=int, metavar="H", help="ignore invariants, and unroll H opponent moves")
