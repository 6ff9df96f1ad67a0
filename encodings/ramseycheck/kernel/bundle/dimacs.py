"""Formulas in DIMACS CNF."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import chain
from operator import itemgetter

from ramseycheck.kernel.errors import Rejected


def write_dimacs(variables: int, clauses: Sequence[Sequence[int]], comments: Iterable[str] = ()) -> bytes:
    """No literal may be past `variables`."""
    head = "".join(f"c {line}\n" for comment in comments for line in comment.splitlines())
    # Spelling each literal once is far faster than formatting each clause. A negative one counts from the end.
    words = ["0\n", *(f"{literal} " for literal in chain(range(1, variables + 1), range(-variables, 0)))]
    literals: list[int] = []
    for clause in clauses:
        literals += clause
        literals.append(0)
    body = "".join(itemgetter(*literals)(words)) if literals else ""
    return f"{head}p cnf {variables} {len(clauses)}\n{body}".encode()


def read_dimacs(lines: Iterable[bytes]) -> list[list[int]]:
    """Raises `Rejected` unless the clauses agree with the header."""
    header: list[int] = []
    clauses: list[list[int]] = [[]]
    for number, line in enumerate(lines, 1):
        words = line.split()
        if not words or words[0].startswith(b"c"):
            continue
        if not header and (words[:2] != [b"p", b"cnf"] or len(words) != 4):
            raise Rejected(f"line {number} of the formula should be the header, 'p cnf VARIABLES CLAUSES'")
        try:
            numbers = list(map(int, words if header else words[2:]))
        except ValueError:
            raise Rejected(f"line {number} of the formula is corrupt") from None
        if not header:
            header = numbers
            continue
        for literal in numbers:
            if abs(literal) > header[0]:
                raise Rejected(f"line {number} of the formula has a variable past the header's {header[0]}")
            if literal:
                clauses[-1].append(literal)
            else:
                clauses.append([])
    if not header or clauses.pop():
        raise Rejected("the formula is cut short")
    if len(clauses) != header[1]:
        raise Rejected(f"wrong clause count: the formula's header says {header[1]}, and it has {len(clauses)}")
    return clauses
