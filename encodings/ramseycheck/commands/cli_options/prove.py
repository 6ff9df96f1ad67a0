"""ramseycheck prove"""

import argparse

from ramseycheck.commands.options import add_jobs, add_target

NAME = "prove"
HELP = "find a drawing strategy for a lifted target, and write it as a script that `check` proves"
OPERATION = "prove:prove_draw"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the script is written to NAME.py, which must not exist")
    add_target(parser)
    parser.add_argument("--certificates", metavar="DIR", help="also write a bundle that `verify` accepts")
    add_jobs(parser)
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for the whole run (default: no limit)")
