"""ramseycheck solve"""

import argparse

from ramseycheck.commands.options import BOARD_HELP, Once, add_jobs, add_position, add_rules, add_target, add_turn

NAME = "solve"
HELP = "find who wins a game, and in how many moves"
OPERATION = "solve:solve"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    parser.add_argument("--board", action=Once, metavar="B", help=f"{BOARD_HELP}; or a range such as 4..10")
    add_rules(parser)
    add_position(parser)
    add_turn(parser)
    parser.add_argument("--within", type=int, metavar="M", help="ask only whether P1 wins in M more of her moves")
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for each game (default: no limit)")
    add_jobs(parser)
    parser.add_argument(
        "--memory", type=float, metavar="GB", help="memory for each game's search (default: 2 on a finite board)"
    )
    parser.add_argument("--certificates", metavar="DIR", help="write a bundle that `verify` can check")
    parser.add_argument("--report", metavar="FILE.html", help="write a page with pictures")
    parser.add_argument("--table", metavar="FILE", help="also write the results as .csv, .md or .tex")
    parser.add_argument(
        "--each", action="store_true", help="solve every graph in the target's file, or in - for a pipe"
    )
    parser.add_argument("--scheduler", metavar="ADDRESS", help="with --each, run the jobs on this Dask cluster")
    parser.add_argument("--backend", choices=("search", "qbf"), help="the search (default), or a QBF solver")
    parser.add_argument("--qbf-solver", metavar="COMMAND", help="a solver that reads QDIMACS (default: depqbf)")
