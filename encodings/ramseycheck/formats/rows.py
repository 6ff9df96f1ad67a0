"""From lines of text to rows of cells, whatever separates them."""

from __future__ import annotations

import csv
import re
from collections.abc import Sequence

from ramseycheck.formats.brackets import bracketed_rows, is_bracketed, unquoted, without_lone_brackets
from ramseycheck.formats.listing import Row, check_rows
from ramseycheck.formats.source import Line, Source, shown

_WORD = re.compile(r""""[^"]*"|'[^']*'(?!\w)|[^\s,;|]+""")
_LINK = re.compile(r" ?(?:<-{1,3}>|-{1,3}>|-{2,3}|[\u2010-\u2015\u2212\u2192\u2194]) ?| - ")
_JOIN = "\x1f"  # in no source's text
_NUMBERS = re.compile(r"[0-9]+(?:[ ,]+[0-9]+)+")
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_RULE = re.compile(r"[-=_+|:,;\s\"]*|sep=.")
_BULLET = re.compile(r"(?:[-\u2022]|[0-9]{1,5}[.)])\s(?=.*[^0-9.\s])|[-\u2022]\s|[0-9]{1,5}[.)]\s(?=[^.]*$)")
# networkx writes an edge's attributes after it, as a dictionary.
_ATTRIBUTES = re.compile(r"""(?<=[^\s,;{}=:\[(])[\s,;]{1,3}\{(?:['"][^'"{}]{0,100}['"] ?:[^{}]*)?\}""")


def words_of(text: str) -> tuple[str, ...]:
    return tuple(map(unquoted, _WORD.findall(text)))


def rows_of(source: Source, dashes: bool | None = None) -> list[Row]:
    """`dashes` says whether a-b is an edge or a name; by default the text decides."""
    lines = without_lone_brackets(_content(source))
    if not lines:
        return []
    if is_bracketed(lines):
        rows = bracketed_rows(source, lines)
        # The innermost brackets may also hold a whole list of dashed edges.
        inside = [Line(row.line or 0, " ".join(row.cells)) for row in rows]
        return _dashed_rows(source, inside) if dashes is not False and all(map(_is_dashed, inside)) else rows
    if dashes or (dashes is None and _all_dashed(source, lines)):
        return _dashed_rows(source, lines)
    rows = _table_rows(source, lines)
    return rows if dashes is False else _unpacked(rows)


def _content(source: Source) -> list[Line]:
    check_rows(len(source.lines), source)
    lines = []
    for number, text in source.lines:
        plain = _ATTRIBUTES.sub("", text.translate(_QUOTES))
        if not _RULE.fullmatch(plain):
            lines.append(Line(number, plain))
    if any(_ATTRIBUTES.search(text.replace("{}", "")) for _, text in source.lines):
        source.notes.append("the edges' attributes are ignored")
    if 2 * sum(bool(_BULLET.match(text)) for _, text in lines) > len(lines):
        return [Line(number, text.split(None, 1)[-1] if _BULLET.match(text) else text) for number, text in lines]
    return lines


def _chains(line: Line) -> list[list[str]]:
    """Each word of the line, cut at its dashes. Beside a longer dash, a hyphen is part of a name."""
    text = line.text.removesuffix(".")
    joined = _LINK.sub(_JOIN, text)
    # In "a-b b - c" both kinds join.
    if not all(_JOIN in word for word in re.findall(r"[^ \t,;]+", joined)):
        joined = joined.replace("-", _JOIN)
    return [word.strip("\"'" if word[0] in "\"'" else "").split(_JOIN) for word in re.findall(r"[^ \t,;]+", joined)]


def _is_dashed(line: Line) -> bool:
    chains = _chains(line)
    return bool(chains) and all(len(chain) > 1 and all(chain) for chain in chains)


def _all_dashed(source: Source, lines: Sequence[Line]) -> bool:
    dashed = [_chains(line) for line in lines if _is_dashed(line)]
    if len(lines) == 1 and not dashed:
        # One line with a slip in it is still a line of edges.
        return sum(len(chain) > 1 and all(chain) for chain in _chains(lines[0])) >= (2 if source.name else 1)
    if not dashed or (2 * len(dashed) < len(lines) and not _is_dashed(lines[-1])):
        return False
    # In "n-1 n-2" over "n-1 n-3" the words come again, as vertices do and edges do not.
    words = [tuple(chain) for chains in dashed for chain in chains]
    table = len(dashed) > 1 and len({len(chains) for chains in dashed}) == 1 and len(dashed[0]) > 1
    if table and len(set(words)) < len(words):
        return False
    return (
        2 * len(dashed) >= len(lines) or all(len(chains) == 1 for chains in dashed) or len(dashed) == 1 < len(words) - 3
    )


def _dashed_rows(source: Source, lines: Sequence[Line]) -> list[Row]:
    rows = []
    first = next((i for i, line in enumerate(lines) if _is_dashed(line)), 0)
    for i, line in enumerate(lines):
        chains = _chains(line)
        if i < first and all(len(chain) == 1 for chain in chains):
            # A title, or an edge without dashes.
            rows.append(Row(words_of(line.text), line.number))
            continue
        for chain in chains:
            if len(chain) < 2 or not all(chain):
                raise source.error(f"{shown('-'.join(chain))} is no edge such as a-b", line.number)
            rows.append(Row(tuple(map(unquoted, chain)), line.number))
        check_rows(len(rows), source)
    return rows


def _table_rows(source: Source, lines: Sequence[Line]) -> list[Row]:
    bare = [re.sub(r'"[^"]*"', "q", text) for _, text in lines]
    counts = {mark: sum(mark in text.strip().rstrip(mark) for text in bare) for mark in "\t;,|"}
    mark = max(counts, key=lambda each: counts[each])
    rows = []
    for (number, text), plain in zip(lines, bare, strict=True):
        if 2 * counts[mark] < len(lines) or mark not in plain:
            cells = words_of(text)
        elif mark == "," and re.fullmatch(r"[^\s,]+(?:,[^\s,]+)+(?: [^\s,]+(?:,[^\s,]+)+)+", plain) and _alike(plain):
            cells = tuple(text.split())
        else:
            try:
                cells = tuple(map(unquoted, next(csv.reader([text], delimiter=mark, skipinitialspace=True))))
            except csv.Error as error:
                raise source.error(f"this row cannot be read: {error}", number) from None
        # A row may end in a semicolon.
        rows.append(Row((*cells[:-1], *(cell.rstrip(";,") for cell in cells[-1:])), number))
    return [row for row in rows if row.words]


def _alike(text: str) -> bool:
    """Whether this is like "0,1 1,2", and not like "0,New York,1"."""
    return not re.search(r"[^\W\d]{3}", text) and len({word.count(",") for word in text.split()}) == 1


def _unpacked(rows: list[Row]) -> list[Row]:
    """Each cell is an edge in "0 1, 1 2, 2 0", and in a spreadsheet's single column."""
    cells = [cell for row in rows for cell in row.words]
    if all(len(row.words) == 1 for row in rows):
        return [Row(words_of(row.words[0]), row.line) for row in rows]
    lone = len(rows) == 1 and all(len(words_of(cell)) > 1 for cell in cells)
    numbers = all(map(_NUMBERS.fullmatch, cells)) and len(set(cells)) == len(cells)
    return [Row(words_of(cell), row.line) for row in rows for cell in row.words] if lone or numbers else rows
