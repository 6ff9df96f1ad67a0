"""ramseycheck target"""

import argparse

from ramseycheck.commands.options import TARGET_HELP, add_reading

NAME = "target"
HELP = "show how a target is read"
OPERATION = "target:show_target"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="T", help=TARGET_HELP)
    add_reading(parser)
