"""From the command's words to an operation, and from its response to the terminal."""

from __future__ import annotations

import argparse
import importlib
import json
import pkgutil
import sys
from collections.abc import Sequence
from contextlib import nullcontext, redirect_stdout
from typing import TYPE_CHECKING, NoReturn

from ramseycheck import __version__
from ramseycheck.commands import cli_options as commands
from ramseycheck.jobs.listener import listening
from ramseycheck.kernel.command import Exit, output, remark, run_command, say_why
from ramseycheck.kernel.errors import InputError
from ramseycheck.show.progress import TerminalListener
from ramseycheck.show.text import as_text

if TYPE_CHECKING:
    from ramseycheck.commands.response import Response


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise InputError(f"{message}; see `{self.prog} --help`")

    def exit(self, status: int = 0, message: str | None = None) -> NoReturn:
        output("")  # the help may not have reached its reader
        super().exit(status, message)


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(prog="ramseycheck", description="Check strategies for Ramsey games.", allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"ramseycheck {__version__}")
    parsers = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for found in pkgutil.iter_modules(commands.__path__):
        module = importlib.import_module(f"{commands.__name__}.{found.name}")
        # An option that is not given is not passed on, so each default stands once, in the operation.
        command = parsers.add_parser(
            module.NAME,
            help=module.HELP,
            description=module.HELP,
            allow_abbrev=False,
            argument_default=argparse.SUPPRESS,
        )
        module.add_arguments(command)
        command.add_argument("--json", action="store_true", help="print one JSON document")
        command.set_defaults(operation=module.OPERATION)
    return parser


def dispatch(arguments: Sequence[str]) -> int:
    def refused(error: InputError) -> None:
        if "--json" in arguments:
            _print_json({"error": error.message, "where": error.where or None})

    return int(run_command(lambda: _run(arguments), refused))


def _run(arguments: Sequence[str]) -> Exit:
    options = vars(build_parser().parse_args(arguments))
    as_json, operation = (
        options.pop("json", False),
        pkgutil.resolve_name(f"ramseycheck.commands.{options.pop('operation')}"),
    )
    # What a script prints must not mix with the results. A game is talk, unless JSON is asked for.
    talks = operation.__name__ == "play_game" and not as_json
    with listening(TerminalListener()), nullcontext() if talks else redirect_stdout(sys.stderr):
        response: Response = operation(**options)
    for line in response.remarks:
        remark(line)
    interrupted = response.code is Exit.INTERRUPTED
    if as_json:
        _print_json({**response.document, **({"interrupted": True} if interrupted else {})})
    else:
        output(as_text(response.text(), sys.stdout.isatty()))
    if response.error:
        say_why(str(response.error), response.code)
    if interrupted:
        raise KeyboardInterrupt
    return response.code


def _print_json(document: object) -> None:
    output(f"{json.dumps(document)}\n")
