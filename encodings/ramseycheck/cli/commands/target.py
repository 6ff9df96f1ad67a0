"""ramseycheck target"""

from __future__ import annotations

import argparse

from ramseycheck.cli.common import Exit, print_json
from ramseycheck.cli.options import TARGET_HELP, add_reading, reading_from

NAME = "target"
HELP = "show how a target is read"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("target", metavar="T", help=TARGET_HELP)
    add_reading(parser)


def run(options: argparse.Namespace) -> Exit:
    from ramseycheck.show.reading import describe_reading, reading_document

    reading = reading_from(options)
    if options.json:
        print_json(reading_document(reading))
    else:
        print(*describe_reading(reading), sep="\n")
    return Exit.DONE
