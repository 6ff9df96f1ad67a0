"""ramseycheck lemma"""

from __future__ import annotations

import argparse

from ramseycheck.cli.common import Exit, print_json
from ramseycheck.cli.options import add_target, target_from

NAME = "lemma"
HELP = "derive a target's distraction lemmas and their corollary, and check them"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_target(parser)
    parser.add_argument("--jobs", type=int, metavar="N", help="jobs at a time (default: all cores)")
    parser.add_argument("--timeout", type=float, default=300, metavar="S", help="seconds for the whole run (300)")


def run(options: argparse.Namespace) -> Exit:
    from ramseycheck.derive.proving import Derivation
    from ramseycheck.show.derivation import derivation_document, describe_derivation
    from ramseycheck.show.terminal import progress_bar

    derivation = Derivation(target_from(options), options.jobs, options.timeout)

    def show(**more: object) -> None:
        if options.json:
            print_json(derivation_document(derivation) | more)
        else:
            print(*describe_derivation(derivation), sep="\n")

    try:
        with progress_bar() as progress:
            derivation.check(progress)
    except KeyboardInterrupt:
        show(interrupted=True)
        raise
    show()
    if not set(derivation.verdicts) <= {"proved", "undecided"}:
        return Exit.FAILED
    return Exit.DONE if all(each.exact for each in derivation.corollaries.values()) else Exit.UNDECIDED
