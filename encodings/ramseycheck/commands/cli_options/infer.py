"""ramseycheck infer"""

import argparse

from ramseycheck.commands.options import add_jobs, add_settings

NAME = "infer"
HELP = "find invariants for a script's stages, write them into a copy, and check it"
OPERATION = "infer:infer_invariants"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", metavar="SCRIPT", help="a script; the invariants that it has are taken as guesses")
    parser.add_argument("-o", "--output", required=True, metavar="OUT.py", help="the copy, which must not exist")
    add_settings(parser)
    add_jobs(parser)
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for the whole run (default: no limit)")
