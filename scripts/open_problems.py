"""Writes docs/reference/open-problems.md: .venv/bin/python scripts/open_problems.py [--certificates DIR]"""

from __future__ import annotations

import argparse
import sys
from pathlib import Path
from typing import NamedTuple

from ramseycheck import read_target
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.kernel.game.rules import Game
from ramseycheck.solving.driver import SolveSettings, Solving
from ramseycheck.solving.solution import Solution, Winner
from ramseycheck.storage.store import Store

PAGE = Path(__file__).parents[1] / "docs" / "reference" / "open-problems.md"


class Column(NamedTuple):
    """A cycle, on every board that holds it up to `largest`. Certificates stop at `certified`."""

    length: int
    largest: int
    certified: int


COLUMNS = {
    "strong": [Column(3, 12, 12), Column(4, 12, 12), Column(5, 12, 12), Column(6, 12, 10), Column(7, 12, 9)],
    "shared-avoidance": [Column(3, 14, 12), Column(4, 14, 12), Column(5, 12, 11)],
    "avoidance": [Column(3, 8, 8), Column(4, 8, 8)],
}

INTRODUCTION = """\
# Values for the report's open problems

The report on Ramsey's Game leaves open longer cycles, avoidance on odd boards and of other graphs, and avoidance
with a colour for each player. These are the values on the complete graph with n vertices, from the empty board.
They say nothing of larger boards. A cell is empty where the cycle does not fit, or the value is not computed.

Each value without a star had its certificate written and checked when this page was made. A value with a star
rests on the [search](../guide/solving.md) alone. To certify one value yourself:

```sh
ramseycheck solve --target C5 --board 6 --certificates bundle
ramseycheck verify bundle
```

`.venv/bin/python scripts/open_problems.py` computes this page again, in about 7 minutes of CPU time. With
`--certificates DIR` it also keeps the certificates.
"""

SECTIONS = {
    "strong": """\
## The strong game

The first to own a cycle wins. The number is the least number of her own moves in which P1 can force that.
""",
    "shared-avoidance": """\
## Shared avoidance

Both players use one colour, and whoever completes the cycle loses. The report says that P2 wins the triangle game
when n is a multiple of 4, and P1 on the other even boards. That is false for n = 12.
""",
    "avoidance": """\
## Avoidance in two colours

The first to own a cycle loses, and a full board is a draw. C3 on six vertices is the game of Sim.
""",
}


def cell(rules: str, column: Column, size: int, bundle: Path | None = None) -> str:
    if not column.length <= size <= column.largest:
        return ""
    game, certify = Game(read_target(f"C{column.length}"), size, rules), size <= column.certified
    solving = Solving([Solution(game)], SolveSettings())
    with Pool(1) as pool, scratch_folder() as scratch, Store(bundle or scratch) as store:
        solving.solve_all(pool, store if certify else None)
    (solution,) = solving.solutions
    if solution.reason:
        sys.exit(f"{game}: {solution.reason}")
    print(f"{game}: {value(solution)}, {solution.seconds:.2f} s", file=sys.stderr, flush=True)
    return value(solution) + (r" \*" if solution.rests_on == "search" else "")


def value(solution: Solution) -> str:
    name = {Winner.FIRST: "P1", Winner.SECOND: "P2", Winner.DRAW: "draw"}[solution.winner]
    return name if solution.moves is None else f"{name} in {solution.moves}"


def table(rules: str, bundle: Path | None) -> str:
    columns = COLUMNS[rules]
    sizes = range(3, max(column.largest for column in columns) + 1)
    rows = [
        ["n", *(f"C{column.length}" for column in columns)],
        ["--:", *("---" for _ in columns)],
        *([str(size), *(cell(rules, column, size, bundle) for column in columns)] for size in sizes),
    ]
    return "".join(f"| {' | '.join(row)} |\n" for row in rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--certificates", type=Path, metavar="DIR", help="keep the certificates in this bundle")
    bundle = parser.parse_args().certificates
    parts = [part for rules, words in SECTIONS.items() for part in (words, table(rules, bundle))]
    PAGE.write_text("\n".join([INTRODUCTION, *parts]), "utf-8")


if __name__ == "__main__":
    main()
