"""ramseycheck check"""

import argparse

from ramseycheck.commands.options import add_settings, add_workers

NAME = "check"
HELP = "check proof scripts; with none named, the papers' results"
OPERATION = "check:check_proof"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proof", nargs="*", metavar="PROOF", help="a bundled name, a script's path, or a bundle")
    add_settings(parser)
    parser.add_argument("--horizon", type=int, metavar="H", help="ignore invariants, and unroll H opponent moves")
    parser.add_argument("--certificates", metavar="DIR", help="write a bundle that `verify` can check")
    parser.add_argument("--report", metavar="FILE.html", help="write a page of verdicts and drawings")
    parser.add_argument("--only", metavar="TEXT", help="check the cases, stages and lemmas with TEXT in their title")
    parser.add_argument("--no-cache", action="store_true", help="neither read nor write remembered answers")
    add_workers(parser)
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for the whole run (default: no limit)")
    parser.add_argument(
        "--search", type=float, metavar="S", help="seconds for each attempt to turn a gap into a loss (30)"
    )
    parser.add_argument("--backend", choices=("sat", "cp-sat"), help="CaDiCaL (default) or OR-Tools")
    parser.add_argument("--cross-check", action="store_true", help="run both back ends, and fail if they differ")
