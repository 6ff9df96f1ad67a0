"""ramseycheck list"""

from __future__ import annotations

import argparse

from ramseycheck.cli.common import Exit, print_json

NAME = "list"
HELP = "name the bundled proofs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass


def run(options: argparse.Namespace) -> Exit:
    # No script is run and no table library is loaded, so that this answers at once.
    from ramseycheck.script.catalogue import bundled, describe, papers

    proofs, default = [(name, *describe(path), path) for name, path in bundled().items()], papers()
    if options.json:
        listed = [
            {"name": name, "result": text, "parameters": given, "path": str(path), "default": path in default}
            for name, text, given, path in proofs
        ]
        print_json({"proofs": listed})
        return Exit.DONE
    for name, text, given, path in proofs:
        parameters = ", ".join(key if value is None else f"{key}={value}" for key, value in given.items())
        print(
            name + f" ({parameters})" * bool(given) + ", only when named" * (path not in default), f"  {text}", sep="\n"
        )
    print(f"\nThe scripts are in {default[0].parent}")
    return Exit.DONE
