"""One entry point for every way to give a target."""

from __future__ import annotations

import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, cast

from ramseycheck.formats.listing import Listing, target_of
from ramseycheck.formats.names import EXAMPLES, is_name, named_target
from ramseycheck.formats.source import Source, load, shown, source_of
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.text import decoded

FORMATS = (
    *("edges", "weighted", "dashes", "juxtaposed", "adjacency", "neighbours", "matrix"),
    *("graph6", "dimacs", "graphml", "dot", "gml", "hif"),
)


@dataclass(frozen=True)
class Reading:
    """A target, the format that it was read in, and whatever was assumed or left out on the way."""

    target: Hypergraph
    format: str
    notes: tuple[str, ...] = ()


class FoundTarget(NamedTuple):
    """One graph of a file, with the line on which it begins, or the reason why it is no target."""

    line: int
    reading: Reading | InputError


def read_target(
    source: object, *, lift: int | None = None, read_as: str | None = None, pick: int | None = None
) -> Hypergraph:
    return target_reading(source, lift=lift, read_as=read_as, pick=pick).target


def target_reading(
    given: object,
    *,
    lift: int | None = None,
    read_as: str | None = None,
    pick: int | None = None,
    has_options: bool = True,
) -> Reading:
    """From a name, a file, - for standard input, the text that a file might hold, a networkx graph or edges.

    `lift` adds common centres up to that uniformity, and `pick` chooses among several graphs, counting from 1.
    Without `has_options`, as for a board, no message advises --read-as or --pick.
    """
    source, graphs = _graphs(given, lift, read_as, pick, has_options)
    return source.choose(graphs)[1]()


def each_target(given: object, *, lift: int | None = None, read_as: str | None = None) -> list[FoundTarget]:
    """Every graph of what `target_reading` takes. Raises `InputError` only for a fault of the whole."""
    found = []
    for line, read in _graphs(given, lift, read_as, None)[1]:
        try:
            found.append(FoundTarget(line, read()))
        except InputError as error:
            found.append(FoundTarget(line, error))
    return found


def _graphs(
    given: object, lift: int | None, read_as: str | None, pick: int | None, has_options: bool = True
) -> tuple[Source, list[tuple[int, Callable[[], Reading]]]]:
    if read_as is not None and read_as not in FORMATS:
        raise InputError(f"unknown format {shown(read_as)}; choose from {', '.join(FORMATS)}")
    for what, number in (("the uniformity to lift to", lift), ("the graph to pick", pick)):
        if number is not None and type(number) is not int:
            raise InputError(f"{what} must be a whole number, not {number!r}")
    given = decoded(given) if isinstance(given, bytes) else given
    if isinstance(given, str) and not read_as and is_name(given):
        source = Source(given)  # a name comes before a file of that name
    elif isinstance(given, str) and given == "-":
        source = load(given)
    else:
        source = source_of(given) if isinstance(given, str | os.PathLike) else Source("")
    source.pick, source.has_options = pick, has_options
    graphs = _unread(source, given, read_as)
    common = list(source.notes)

    def reading(read: Callable[[], tuple[Hypergraph, str]]) -> Reading:
        source.notes[:] = common
        target, format = read()
        return Reading(target if lift is None else target.lift(lift), format, tuple(dict.fromkeys(source.notes)))

    return source, [(line, partial(reading, read)) for line, read in graphs]


def _unread(
    source: Source, given: object, read_as: str | None
) -> list[tuple[int, Callable[[], tuple[Hypergraph, str]]]]:
    # The readers are imported only when needed, so that a name costs nothing.
    if not isinstance(given, str | os.PathLike):
        if read_as not in (None, "edges"):
            raise InputError(f"only a file or a text can be read as {read_as}")
        if isinstance(given, Hypergraph):
            return [(1, lambda: (given, "a hypergraph"))]
        from ramseycheck.formats.objects import read_object

        return [(1, partial(_listed, source, partial(read_object, source, given, as_edges=bool(read_as))))]
    if source.lines and not read_as and all(is_name(text) for _, text in source.lines):
        return [(number, partial(_named, text)) for number, text in source.lines]
    from ramseycheck.formats.detect import entries_of

    lone = source.lines[0].text if len(source.lines) == 1 and not read_as and not source.name else ""
    if lone and _is_one_word(source, lone):
        raise InputError(
            f'{shown(lone)} is no file, no name such as {EXAMPLES}, no edges such as "0-1 1-2", and no valid graph6'
        )
    return [(line, partial(_listed, source, read, lone)) for line, read in entries_of(source, read_as)]


def _named(name: str) -> tuple[Hypergraph, str]:
    return cast(Hypergraph, named_target(name)), "a name"


def _listed(source: Source, read: Callable[[], Listing], argument: str = "") -> tuple[Hypergraph, str]:
    listing = read()
    if len(listing.edges) == 1 and re.search(r"\w\w", argument):
        source.note(f"no file has the name {shown(argument)}, so it is read as one edge")
    return target_of(listing, source), listing.format


def _is_one_word(source: Source, text: str) -> bool:
    """A mistyped name, file or code. A target with one edge is less likely, unless it has a dash."""
    from ramseycheck.formats.graph6 import is_graph6

    return re.fullmatch(r"[?-~]+|\w+(?:\([\w, ]*\)|[,0-9]*)|[^\W\d][\w ]*", text[:200]) is not None and not is_graph6(
        source
    )
