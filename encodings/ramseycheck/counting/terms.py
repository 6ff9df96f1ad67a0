"""Terms of SMT-LIB as nested tuples, with constants folded as they are built."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

PARAMETER = "parameter"

Stem = frozenset[int]
"""Named vertices, one short of an edge."""


Subject = Stem | str | int
"""A stem, a family, or the layer of a move."""


class Trait(NamedTuple):
    """True of a vertex whose edge with the stem is in one of these layers, or that is in the family or move."""

    subject: Subject
    layers: frozenset[int] = frozenset()


Term = Any
"""A bool, an int, a variable's name, a `Trait`, or a tuple of an operator and its arguments."""


def conjunction(parts: Iterable[Term]) -> Term:
    kept = []
    for part in parts:
        if part is False:
            return False
        if part is not True:
            kept.append(part)
    return ("and", *kept) if len(kept) > 1 else kept[0] if kept else True


def negation(term: Term) -> Term:
    if isinstance(term, bool):
        return not term
    return term[1] if type(term) is tuple and term[0] == "not" else ("not", term)


def disjunction(parts: Iterable[Term]) -> Term:
    return negation(conjunction(map(negation, parts)))


def total(parts: Iterable[Term]) -> Term:
    listed = list(parts)
    number = sum(part for part in listed if isinstance(part, int))
    kept = [part for part in listed if not isinstance(part, int)] + [number] * bool(number)
    return ("+", *kept) if len(kept) > 1 else kept[0] if kept else 0


def times(factor: int, term: Term) -> Term:
    return factor * term if isinstance(term, int) else term if factor == 1 else ("*", factor, term)


def provided(condition: Term, amount: Term = 1) -> Term:
    if isinstance(condition, bool) or amount == 0:
        return amount if condition else 0
    return ("ite", condition, amount, 0)


def several(conditions: list[Term], number: int) -> Term:
    """At least this many of a few conditions hold. It has no sum, so traits fold away."""
    return disjunction(map(conjunction, combinations(conditions, max(0, number))))


def traits(term: Term) -> Iterator[Trait]:
    if isinstance(term, Trait):
        yield term
    elif isinstance(term, tuple):
        for part in term[1:]:
            yield from traits(part)


def given(term: Term, held: frozenset[Trait]) -> Term:
    """The condition for a vertex with just these traits."""
    if isinstance(term, Trait):
        return term in held
    if not isinstance(term, tuple) or term[0] not in ("and", "not"):
        return term
    parts = (given(part, held) for part in term[1:])
    return conjunction(parts) if term[0] == "and" else negation(*parts)


def text(term: Term) -> str:
    if isinstance(term, str):
        return term
    if isinstance(term, tuple):
        return f"({' '.join(map(text, term))})"
    if isinstance(term, bool):
        return str(term).lower()
    return f"(- {-term})" if term < 0 else f"{term:d}"
