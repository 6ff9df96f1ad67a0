"""The options that several commands share."""

from __future__ import annotations

import argparse
import re
from typing import Any

from ramseycheck.formats.targets import FORMATS
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.rules import Rules

BOARD_HELP = "a number of vertices, infinite (the default), a sum such as 5+3, or a graph, given as a target is"
TARGET_HELP = 'a name such as K4, K6-K4 or book(4), edges such as "0-1 1-2", graph6, or a file'


def add_target(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument("--target", action=Once, required=required, metavar="T", help=TARGET_HELP)
    add_reading(parser)


def add_reading(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--lift", type=int, metavar="K", help="add common centres up to uniformity K")
    parser.add_argument(
        "--read-as", choices=FORMATS, metavar="FORMAT", help=f"how to read the target: {', '.join(FORMATS)}"
    )
    parser.add_argument("--pick", type=int, metavar="N", help="which graph of a file that holds several, from 1")


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--first", action=Once, metavar="E", help='P1\'s edges, such as "a-b b-c", or a file of them')
    parser.add_argument("--second", action=Once, metavar="E", help="P2's edges")


def add_turn(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--to-move",
        choices=("first", "second"),
        help="who moves next (default: second if P1 owns more edges, else first)",
    )


def add_board(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--board", action=Once, metavar="B", help=BOARD_HELP)


def add_rules(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", choices=[rules.value for rules in Rules], help="who wins (default: strong)")


def add_settings(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--set", action=_Setting, dest="parameters", metavar="NAME=VALUE", help="set a script's parameter"
    )


def add_jobs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--jobs", type=int, metavar="N", help="jobs at a time (default: all cores)")


def add_workers(parser: argparse.ArgumentParser) -> None:
    add_jobs(parser)
    parser.add_argument("--memory", type=float, metavar="GB", help="memory for each job (default: no limit)")
    parser.add_argument("--scheduler", metavar="ADDRESS", help="run the jobs on this Dask cluster")


class Once(argparse.Action):
    """For an option that says which game is meant. A second value would drop the first in silence."""

    def __call__(self, _: Any, options: argparse.Namespace, value: Any, flag: str | None = None) -> None:
        if (earlier := vars(options).setdefault(self.dest, value)) != value:
            raise InputError(f"{flag} is given twice, as {earlier!r} and as {value!r}; give it once")


class _Setting(argparse.Action):
    def __call__(self, _: Any, options: argparse.Namespace, assignment: Any, flag: str | None = None) -> None:
        name, equals, value = map(str.strip, assignment.partition("="))
        if not (name and equals):
            raise InputError(f"--set takes NAME=VALUE, not {assignment!r}")
        vars(options).setdefault(self.dest, {})[name] = (
            int(value) if re.fullmatch(r"[+-]?[0-9]{1,30}", value) else value
        )


def _board(text: str) -> int | str:
    """A number, or the text for the operation to read."""
    try:
        return int(text)
    except ValueError:
        return "infinite" if text.strip().lower() == "infinite" else text
