"""Edges with dashes or arrows between their vertices: a-b b-c, or a -- b."""

import re
from collections.abc import Sequence

from ramseycheck.formats.headings import is_wordy, vertex_titles
from ramseycheck.formats.listing import Row
from ramseycheck.formats.source import Line, Source, shown, unquoted

_LINK = re.compile(r" ?(?:<-{1,3}>|-{1,3}>|-{2,3}|[\u2010-\u2015\u2212\u2192\u2194]) ?| - ")
_JOIN = "\x00"  # in no source's text
_WORD = re.compile(r"[^ \t,;]+")
_HEADERS = [[("source", "target")], [("from", "to")], [("src", "dst")]]
_IF_LISTS = "if each line is a vertex and its neighbours, use --read-as adjacency"


def is_dashed(line: Line) -> bool:
    chains = _chains(line)
    return bool(chains) and all(map(_is_edge, chains))


def are_dashed(source: Source, lines: Sequence[Line]) -> bool:
    """Whether these lines hold dashed edges, and not rows of names with hyphens in them."""
    dashed = [_chains(line) for line in lines if is_dashed(line)]
    if len(lines) == 1 and not dashed:
        # One line with a slip in it is still a line of edges.
        return sum(map(_is_edge, _chains(lines[0]))) >= (2 if source.name else 1)
    # Under a header, "n-1,n-2" is a row of two names.
    widths = set(map(len, dashed))
    if widths == {len(vertex_titles(re.split(r"[\s,;]+", lines[0].text)))} != {1}:
        return False
    under_titles = is_dashed(lines[-1]) and (widths == {1} or (len(dashed) == 1 and len(dashed[0]) > 4))
    return 2 * len(dashed) >= len(lines) or under_titles


def dashed_rows(source: Source, lines: Sequence[Line]) -> list[Row]:
    first = next((i for i, line in enumerate(lines) if is_dashed(line)), 0)
    if len(lines) > first + 1 and [tuple(map(str.lower, chain)) for chain in _chains(lines[first])] in _HEADERS:
        first += 1
    rows = [Row(chain, line.number) for line in lines[first:] for chain in _chains(line)]
    names = {name for row in rows for name in row.cells}
    for line in lines[:first]:
        # A title has a word that is no vertex, and so has anything in it that looks like an edge.
        foreign = [chain for chain in _chains(line) if any(is_wordy(word) and word not in names for word in chain)]
        if foreign and all(chain in foreign for chain in filter(_is_edge, _chains(line))):
            source.note(f"line {line.number}, {shown(line.text)}, is taken for a heading")
        else:
            rows[:0] = [Row(chain, line.number) for chain in _chains(line)]
    if any(len(row.cells) > 2 for row in rows) and re.search("--|->", source.text) and not source.read_as:
        source.note("a chain such as a -- b -- c is read as one edge; if it is a path, write a -- b, b -- c")
    for row in (row for row in rows if not _is_edge(row.cells)):
        advice = _IF_LISTS if lines[1:] and all(text.count("->") == 1 for _, text in lines) else ""
        raise source.error(f"{shown('-'.join(row.cells))} is no edge such as a-b", row.line, advice)
    return rows


def _chains(line: Line) -> list[tuple[str, ...]]:
    """Each word of the line, cut at its dashes. Beside a longer dash, a hyphen is part of a name."""
    joined = _LINK.sub(_JOIN, line.text.removesuffix("."))
    # In "a-b b - c" both kinds join.
    if not all(_JOIN in word for word in _WORD.findall(joined)):
        joined = joined.replace("-", _JOIN)
    # Quotes stand round each name, or round the whole edge.
    words = (word if word.count(word[0]) > 2 else unquoted(word) for word in _WORD.findall(joined))
    return [tuple(map(unquoted, word.split(_JOIN))) for word in words]


def _is_edge(chain: tuple[str, ...]) -> bool:
    return len(chain) > 1 and all(chain)
