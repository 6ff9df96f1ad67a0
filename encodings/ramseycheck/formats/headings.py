"""Titles and header rows above a list of edges."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence

from ramseycheck.formats.listing import Row
from ramseycheck.formats.source import Source

MAX_HEADINGS = 10

NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,3})?")
VERTEX_COLUMN = re.compile(
    r"(?:source|target|from|to|src|dst|tail|head|start|end|endpoint|first|second|third|node|vertex|col|column)"
    r"(?:[ _.-]?(?:node|vertex|id|name|[a-z]|[0-9]))?",
    re.IGNORECASE,
)
OTHER_COLUMN = re.compile(
    r"|weights?|wt|value|cost|length|distance|capacity|label|type|kind|colou?r|notes?|remarks?|comments?|description|date"
    r"|edge(?:[ _]?(?:id|name))?|id|key|index|no\.?|#|unnamed: [0-9]+",
    re.IGNORECASE,
)
ENDS = [("source", "target"), ("from", "to"), ("src", "dst")]
_LABEL = re.compile(r"e(?:dge)?_?[0-9]+", re.IGNORECASE)
_CAPTION = re.compile(r"(?:graph|hypergraph|edges|vertices|nodes|figure|table|total|sum|count|title):?", re.IGNORECASE)


def split_headings(rows: Sequence[Row], source: Source, sure: bool) -> tuple[Row | None, list[Row]]:
    """The last heading, and the rows of edges. If `sure`, a row that could be an edge is one."""
    tops = range(1, min(len(rows), MAX_HEADINGS + 1))
    bodies = {top: _Body([row for row in rows[top:] if row.cells != rows[top - 1].cells]) for top in tops}

    def ends_with_header(top: int) -> bool:
        body = bodies[top]
        return body.has_header(rows[top - 1], sure) and all(body.has_title(row, sure, True) for row in rows[: top - 1])

    titled = (top for top in reversed(tops) if all(bodies[top].has_title(row, sure) for row in rows[:top]))
    top = next(filter(ends_with_header, tops), 0) or next(titled, 0)
    for row in rows[:top]:
        guess = len(row.words) == bodies[top].width and not bodies[top].has_header(row, sure=True) and not sure
        advice = "; if it is an edge, use --read-as edges" * guess
        source.notes.append(f"line {row.line}, {row}, is taken for a heading{advice}")
    return (rows[top - 1], bodies[top].rows) if top else (None, list(rows))


def without_counts(rows: list[Row], source: Source) -> list[Row]:
    """Without a first row that gives the numbers of vertices and edges."""
    if len(rows) < 2 or not all(re.fullmatch("[0-9]{1,9}", word) for word in rows[0].words):
        return rows
    first, *rest = rows
    numbers = [int(word) for word in first.words]
    names = {word for row in rest for word in row.words}
    if len(numbers) == 1:
        counts = numbers[0] in (len(names), len(rest)) and len(rest[-1].words) > 1
    else:
        counts = numbers == [len(names), len(rest)]
    if (
        counts
        and len(numbers) == len(rest[0].words) == 2
        and numbers[1] < numbers[0]
        and names.issuperset(first.words[1:])
    ):
        raise source.error(
            f"{first} may be an edge, or the numbers of vertices and edges; use --read-as edges, or put # before it",
            first.line,
        )
    if not counts:
        return rows
    source.notes.append(f"line {first.line}, {first}, is taken for counts; if it is an edge, use --read-as edges")
    return rest


def query_odd_rows(rows: Sequence[Row], source: Source) -> None:
    """Speak up about an edge that may have been meant as a caption."""
    wordy = [row for row in rows if any(map(is_wordy, row.words))]
    if 2 * len(wordy) < len(rows):
        for row in wordy:
            if _CAPTION.fullmatch(row.words[0]) or all(map(VERTEX_COLUMN.fullmatch, row.words)):
                raise source.error(
                    f"{row} looks like a caption; keep one graph and put # before this line, or use --read-as edges",
                    row.line,
                )
    uses = Counter(word for row in rows for word in row.words)
    for row in rows[:1]:
        if len(rows) == 1 and all(VERTEX_COLUMN.fullmatch(word) and word.isalpha() for word in row.words):
            raise source.error(f"there are no edges under the header {row}", row.line)
        if len(row.words) > 2 and uses[last := row.words[-1]] == 1 and OTHER_COLUMN.fullmatch(last):
            raise source.error(
                f"{row} may be a header; call the vertices' columns source and target, or use --read-as edges", row.line
            )
    if len(rows) > 1 and all(row.cells[:1] == ("e",) and all(map(str.isdigit, row.cells[1:])) for row in rows):
        raise source.error(
            "this may be DIMACS without its line `p edge VERTICES EDGES`; add that, or use --read-as edges"
        )
    if all(len(row.cells) > 2 and uses[row.cells[0]] == 1 and _LABEL.fullmatch(row.cells[0]) for row in rows):
        source.notes += ["the first column is read as vertices; if it labels the edges, give it the header id"] * bool(
            rows
        )
    odd = [row for row in [*rows[:1], *rows[-1:]] if all(uses[word] == 1 and not word.isdigit() for word in row.words)]
    if len(wordy) == 1 and len(rows) > 2:
        odd += wordy
    if len({row.line for row in rows}) == len(rows) > 1:
        for row in dict.fromkeys(odd):
            source.notes.append(f"line {row.line}, {row}, is read as an edge; if it is a caption, put # before it")


def is_wordy(word: str) -> bool:
    return re.search(r"[^\W\d_]{3}", word) is not None


class _Body:
    """The rows below a possible heading."""

    def __init__(self, rows: list[Row]) -> None:
        self.rows = rows
        self.names = {word for row in rows for word in row.words}
        self.width = Counter(len(row.words) for row in rows).most_common(1)[0][0] if rows else 0
        self.numeric = all(map(NUMBER.fullmatch, self.names))
        self.wordy = 2 * sum(any(map(is_wordy, row.words)) for row in rows) >= len(rows)

    def has_header(self, row: Row, sure: bool) -> bool:
        if self.width < 2 or len(row.words) < 2:
            return False
        # pandas and R leave the corner above their row numbers empty.
        if not row.cells[0] and all(each.cells[0] for each in self.rows) and len(row.cells) == self.width:
            return True
        if not self.names.isdisjoint(row.words):
            return False
        if sum(bool(VERTEX_COLUMN.fullmatch(word)) or word.lower() == "edge" for word in row.words) >= 2:
            return 2 * sum(bool(VERTEX_COLUMN.fullmatch(name)) for name in self.names) < len(self.names)
        if len(row.words) > 2 and any(OTHER_COLUMN.fullmatch(word) for word in row.words):
            return len(row.cells) >= self.width and len(row.cells) in {len(each.cells) for each in self.rows}
        if sure:
            return False
        by_r = row.words[:2] == ("V1", "V2") and not any(re.fullmatch("V[0-9]+", name) for name in self.names)
        letters = self.numeric and not any(map(NUMBER.fullmatch, row.words))
        return len(row.words) in (self.width, self.width - 1) and (by_r or letters)

    def has_title(self, row: Row, sure: bool, above_header: bool = False) -> bool:
        if self.width < 2:
            return False
        outside = [word for word in row.words if word not in self.names]
        if len(row.words) == 1:
            # An edge with its separator missing or mistyped is no title.
            word = row.words[0]
            slip = self.names.issuperset(word) or self.names.issuperset(re.split(r"\W+", word))
            return bool(outside) and not slip and any(map(str.isalpha, word)) and not NUMBER.fullmatch(word)
        if not any(map(is_wordy, outside)):
            return False
        if above_header:
            return True
        if len(row.words) != self.width:
            return not self.wordy or 2 * len(outside) > len(row.words)
        caption = row.words[0] in outside and _CAPTION.fullmatch(row.words[0]) is not None
        words_only = not any(map(str.isdigit, "".join(row.words)))
        return not sure and not self.wordy and (caption or (len(outside) == len(row.words) and words_only))
