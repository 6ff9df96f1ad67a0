"""ramseycheck new"""

from __future__ import annotations

import argparse

from ramseycheck.cli.common import Exit, print_json
from ramseycheck.cli.options import add_target, target_from

NAME = "new"
HELP = "write a proof script to start from"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("name", metavar="NAME", help="the script is written to NAME.py, which must not exist")
    add_target(parser)


def run(options: argparse.Namespace) -> Exit:
    from ramseycheck.derive.scaffold import check_command, write_script

    path = write_script(options.name, target_from(options))
    if options.json:
        print_json({"path": str(path)})
    else:
        print(f"Wrote {path}. Its strategy is a first attempt; to see where it fails, run\n  {check_command(path)}")
    return Exit.DONE
