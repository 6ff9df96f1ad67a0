"""One entry point for every way to give a target."""

import os
import re
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from ramseycheck.formats.graph6 import is_code
from ramseycheck.formats.listing import Entry, chosen, composed, some, whole
from ramseycheck.formats.names import EXAMPLES, NEAR_NAME, is_name, read_named
from ramseycheck.formats.objects import listed_targets, read_object
from ramseycheck.formats.source import Source, shown, source_of, text_source
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph

FORMATS = (
    *("edges", "weighted", "numbered", "dashes", "juxtaposed", "adjacency", "neighbours", "matrix"),
    *("graph6", "dimacs", "graphml", "dot", "gml", "tgf", "hif", "lines", "blocks"),
)
NAMED = "name:"  # before a word, it says that no file is meant
# A mistyped name, file or code. A target with one edge is less likely, unless it has a dash and no name beside it.
_ONE_WORD = re.compile(rf"[?-~]+|\w+(?:\([\w, ]*\)|[,0-9]*)|[^\W\d][\w ]*|{NEAR_NAME.pattern}")


@dataclass(frozen=True)
class Reading:
    """A target, the format that it was read in, and whatever was assumed or left out on the way."""

    target: Hypergraph
    format: str
    notes: tuple[str, ...] = ()
    isolated: int = 0  # the number of vertices that were left out for being in no edge


class FoundTarget(NamedTuple):
    """One graph of a file with its line, or of a list with its place; or the reason why it is no target."""

    line: int
    reading: Reading | InputError


def target_reading(
    given: object,
    *,
    lift: int | None = None,
    read_as: str | None = None,
    pick: int | None = None,
    has_options: bool = True,
) -> Reading:
    """Read a name, a file, - for standard input, the text that a file might hold, a networkx graph or edges.

    `pick` counts from 1. Without `has_options`, as for a board, no message advises --read-as or --pick.
    """
    _check_format(read_as)
    return _reading(chosen(_entries(given, read_as, pick is not None, has_options), pick), lift)


def each_target(given: object, *, lift: int | None = None, read_as: str | None = None) -> list[FoundTarget]:
    """Every graph of a text, or of an iterable of targets. Raises `InputError` only for a fault of the whole."""
    _check_format(read_as)
    given, many = listed_targets(given)
    if many:
        readers = [(i, partial(target_reading, each, lift=lift, read_as=read_as)) for i, each in enumerate(many, 1)]
    else:
        readers = [(entry.line, partial(_reading, entry, lift)) for entry in _entries(given, read_as, True, True)]
    found = []
    for line, read in readers:
        try:
            found.append(FoundTarget(line, read()))
        except InputError as error:
            found.append(FoundTarget(line, error))
    return found


def _check_format(read_as: str | None) -> None:
    if read_as is not None and read_as not in FORMATS:
        raise InputError(f"unknown format {shown(read_as)}; choose from {', '.join(FORMATS)}")


def _entries(given: object, read_as: str | None, several: bool, has_options: bool) -> list[Entry]:
    if not isinstance(given, str | bytes | os.PathLike):
        if read_as not in (None, "edges", "weighted"):
            raise InputError(f"only a file or a text can be read as {read_as}")
        return [whole(Source("", read_as=read_as, has_options=has_options), partial(read_object, given))]
    source = _source(given, read_as)
    source.read_as, source.several, source.has_options = read_as, several, has_options
    word = source.lines[0].text if len(source.lines) == 1 and not (read_as or source.name) else ""
    if _ONE_WORD.fullmatch(word[:200]) and not is_name(word) and not is_code(word):
        message = f"{shown(word)} is no file, no name such as {EXAMPLES}, no edges as in 0-1 1-2, and no valid graph6"
        raise source.error(message, None, "if it is one edge, use --read-as dashes" if "-" in word else "")
    if re.fullmatch(r"\w\w+-\w+|\w-\w\w+", word) and not is_name(word):
        source.note(f"no file has the name {shown(word)}, so it is read as one edge")
    return [whole(source, read_named)] if is_name(word) and source.text == word else text_entries(source)


def _source(given: str | bytes | os.PathLike[str], read_as: str | None) -> Source:
    """Return the text that is meant. A graph's name or code is refused if a file of that name holds anything else."""
    if not isinstance(given, str):
        return source_of(given)
    word = given.removeprefix(NAMED)
    named, coded = not read_as and is_name(word), read_as in (None, "graph6") and is_code(word)
    if (named or coded) and os.path.isfile(given) and not _holds_its_name(given):
        raise also_a_file(given, "the name of a graph" if named else "a graph6 code")
    return text_source(word) if named or (coded and word != given) else source_of(given)


def _holds_its_name(name: str) -> bool:
    """Whether the file of this name holds the very graph that the name gives, with the same vertices."""
    try:
        readings = [target_reading(each) for each in (f"./{name}", NAMED + name)]
    except InputError:
        return False
    return len({(frozenset(map(frozenset, each.target.edges)), each.isolated) for each in readings}) == 1


def also_a_file(word: str, meaning: str) -> InputError:
    """Return the refusal of a word that has this meaning, and is a file's name too."""
    ways = f"write {shown(NAMED + word)} for the one, or {shown(f'./{word}')} for the file"
    return InputError(f"it is both {meaning} and a file in this folder; {ways}", word)


def text_entries(source: Source) -> list[Entry]:
    """Return the graphs in a text. The readers are imported only now, so that a name is read at once."""
    from ramseycheck.formats.detect import entries_of

    return entries_of(source)


def _reading(entry: Entry, lift: int | None) -> Reading:
    listing = entry.read()
    if not listing.edges:
        raise entry.source.error("there are no edges, and a target needs at least one")
    try:
        target = listing.named or Hypergraph(tuple(row.cells for row in listing.edges))
    except InputError as error:
        raise entry.source.error(error.message) from None
    names = [name for name in dict.fromkeys(map(composed, listing.vertices)) if name not in target.vertices]
    isolated = max(len(names), listing.order - len(target.vertices))
    left_out = [f"vertices in no edge are left out: {some(names) or f'{isolated} in all'}"] if isolated else []
    return Reading(target if lift is None else target.lift(lift), listing.format, (*listing.notes, *left_out), isolated)
