"""ramseycheck list"""

from __future__ import annotations

import argparse

from ramseycheck.cli.common import Exit, print_json

NAME = "list"
HELP = "name the bundled proofs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(options: argparse.Namespace) -> Exit:
    from ramseycheck.script.loader import bundled, load, papers, summary

    proofs = [(name, summary(path), load(path).parameters, path) for name, path in bundled().items()]
    if options.json:
        listed = [
            {"name": name, "result": text, "parameters": given, "path": str(path), "default": path in papers()}
            for name, text, given, path in proofs
        ]
        print_json({"proofs": listed})
        return Exit.DONE
    from ramseycheck.show.terminal import print_table

    rows = [
        (name, text, " ".join(key if value is None else f"{key}={value}" for key, value in given.items()))
        for name, text, given, _ in proofs
    ]
    print_table(("proof", "result", "parameters"), rows)
    print(f"\nThe scripts are in {proofs[0][3].parent}. Those in its folder `beyond` are checked only when named.")
    return Exit.DONE
