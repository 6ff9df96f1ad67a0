"""ramseycheck new"""

import argparse

from ramseycheck.commands.options import add_target

NAME = "new"
HELP = "write a proof script to start from"
OPERATION = "new:new_script"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the script is written to NAME.py, which must not exist")
    add_target(parser)
    parser.add_argument(
        "--player",
        type=lambda text: {"P1": "first", "P2": "second"}.get(text.upper(), text),
        choices=("first", "second"),
        help="whose strategy it is: first (P1) to win, or second (P2, the default) to draw",
    )
