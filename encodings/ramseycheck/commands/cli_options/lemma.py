"""ramseycheck lemma"""

import argparse

from ramseycheck.commands.options import add_jobs, add_target

NAME = "lemma"
HELP = "derive a target's distraction lemmas and their corollary, and check them"
OPERATION = "lemma:derive_lemmas"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    add_jobs(parser)
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for the whole run (300)")
