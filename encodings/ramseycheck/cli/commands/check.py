"""ramseycheck check"""

from __future__ import annotations

import argparse
import sys
from contextlib import redirect_stdout

from ramseycheck.cli.common import Exit, add_settings, read_settings, report

NAME = "check"
HELP = "check proof scripts; with none named, the papers' results"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("proofs", nargs="*", metavar="PROOF", help="a bundled name, or a script's path")
    add_settings(parser)
    parser.add_argument("--horizon", type=int, metavar="H", help="ignore invariants, and unroll H opponent moves")
    parser.add_argument("--jobs", type=int, metavar="N", help="solver processes (default: all cores)")
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for the whole run (default: no limit)")
    parser.add_argument(
        "--search", type=float, default=30, metavar="S", help="seconds for each attempt to turn a gap into a loss (30)"
    )
    parser.add_argument("--backend", choices=("sat", "cp-sat"), default="sat", help="CaDiCaL (default) or OR-Tools")
    parser.add_argument("--cross-check", action="store_true", help="run both back ends, and fail if they differ")


def run(options: argparse.Namespace) -> Exit:
    from ramseycheck.check.runner import Run, Settings
    from ramseycheck.check.tasks import load_tasks
    from ramseycheck.show.terminal import progress_bar

    settings = Settings(
        options.horizon, options.jobs, options.timeout, options.search, options.backend, options.cross_check
    )
    # What a script prints must not mix with the results.
    with redirect_stdout(sys.stderr):
        tasks = load_tasks(options.proofs, read_settings(options.set))
    checking = Run(tasks, settings)
    try:
        with progress_bar() as checking.progress:
            results = checking.check()
    except KeyboardInterrupt:
        report(checking.results(), options.json, interrupted=True)
        raise
    return report(results, options.json)
