"""Rows and names that are more likely a slip than part of the graph. They are refused unless the format is settled."""

import re
from collections import Counter
from collections.abc import Sequence

from ramseycheck.formats.columns import shape
from ramseycheck.formats.headings import CAPTION, IF_EDGE, NUMBER, OTHER_COLUMN, VERTEX_COLUMN, is_wordy
from ramseycheck.formats.listing import AS_EDGES, Row, some
from ramseycheck.formats.names import NEAR_NAME
from ramseycheck.formats.source import CELL_ERROR, Source, shown

_MISSING = re.compile(rf"NaN|nan|NA|[Nn]/[Aa]|None|null|NULL|{CELL_ERROR}")
_NO_VERTEX = re.compile(r"\b\w{1,3}-+\w{1,3}\b|[)\]}] ?, ?[(\[{]|^[0-9]*\.[0-9]*[1-9]$")


def check_rows(source: Source, rows: Sequence[Row]) -> None:
    """Refuse a row that may be a caption or a header, and note a lesser doubt."""
    first, uses = rows[0], Counter(word for row in rows for word in row.words)
    wordy = [row for row in rows if any(map(is_wordy, row.words))]
    for row in wordy if 2 * len(wordy) < len(rows) or len(rows) == 1 else ():
        if any(map(CAPTION.fullmatch, row.words)) or all(map(VERTEX_COLUMN.fullmatch, row.words)):
            cause = f"{row} looks like a caption; put # before this line"
            raise source.error(cause if rows[1:] else f"there are no edges under the header {row}", row.line, IF_EDGE)
    if rows[1:] and (doubt := _doubt(first, rows, uses)):
        raise source.error(f"{first} {doubt}", first.line, IF_EDGE)
    odd = [row for row in (first, rows[-1]) if all(uses[word] == 1 and not word.isdigit() for word in row.words)]
    for row in dict.fromkeys(odd + (wordy if len(wordy) == 1 else [])) if rows[1:] or source.name else ():
        source.note(f"line {row.line}, {row}, is read as an edge; if it is a caption, put # before it")


def _doubt(first: Row, rows: Sequence[Row], uses: Counter[str]) -> str:
    if all(row.cells[:1] == ("e",) and all(map(str.isdigit, row.cells[1:])) for row in rows):
        return "may be DIMACS without its line `p edge VERTICES EDGES`; add that"
    if all(0 < sum(bool(_NO_VERTEX.search(word)) for word in row.words) < len(row.words) for row in rows):
        return "has a cell that looks like edges or a weight, as each row has; give the edges alone"
    # A header touches no other row, stands above edges that do touch, and has names unlike theirs.
    apart = not any(uses[word] > 1 or NUMBER.fullmatch(word) for word in first.words) and max(uses.values()) > 1
    shapes = {shape(word) for row in rows[1:] for word in row.words}
    usual = " ".join(first.words).lower() in "i j k, p q r s t u v w x y z"
    unlike = all((is_wordy(word) and word.isalpha()) or shape(word) not in shapes for word in first.words)
    if apart and len(first.words) == len(rows[1].words) and (usual or unlike):
        return "may be a header; if so, put # before it or call the vertices' columns source and target"
    titled = len(first.words) > 2 and uses[first.words[-1]] == 1 and OTHER_COLUMN.fullmatch(first.words[-1])
    return "may be a header; if so, put # before it" if titled else ""


def with_hidden_rows(source: Source, rows: list[Row]) -> list[Row]:
    """The rows, and comments that may be edges whose first vertex is named like #1. A struck-out edge is none."""
    names, widths = {name for row in rows for name in row.cells}, {len(row.cells) for row in rows}
    shapes, found = set(map(shape, names)), []
    for number, text in source.raw_lines:
        if re.match(r"[#%]\w", text) and not re.match(CELL_ERROR, text):
            first, *others = cells = tuple(filter(None, re.split(r"[\s,;|-]+", text)))
            # In a spreadsheet's row, # seldom begins a comment.
            unlike = "," in text or (shape(first[1:]) not in shapes and not is_wordy(first))
            touches = any(other in names or other[0] == first[0] for other in others)
            if len(cells) in widths and (first in names or (first[1:] not in names and unlike and touches)):
                found.append(Row(cells, number))
    if found and not source.read_as:
        message = f"{found[0]} may be an edge; put its first name in quotes, or a space after a comment's mark"
        raise source.error(message, found[0].line, IF_EDGE)
    return rows + found


def check_names(source: Source, rows: Sequence[Row], sure: bool) -> None:
    """Refuse or note punctuation in a name, which is often a separator or a comment that was not understood."""
    lines = {name: row.line for row in reversed(rows) for name in row.cells}
    for name, line in lines.items():
        if not sure and _MISSING.fullmatch(name):
            raise source.error(f"{shown(name)} marks a missing value", line, f"if it is a name, {AS_EDGES}")
        if name and name.isascii() and not re.search(r"[\w*]", name):
            raise source.error(f"{shown(name)} is neither a name nor a separator; join vertices as in a-b", line)
        if name.count('"') % 2 or sum(map(name.count, "([{")) != sum(map(name.count, ")]}")):
            raise source.error(f"a bracket or quote in {shown(name)} is not matched; no formula is worked out", line)
    names = list(lines)
    if not sure and len(rows) == 1 < len(names) and all(re.fullmatch(r"\w+[^-\w.' ]+\w+", name) for name in names):
        raise source.error(f"{rows[0]} may be several edges; if so, join their vertices with dashes", None, IF_EDGE)
    if not (sure or source.uniformity) and len(rows) == 1 and all(map(NEAR_NAME.fullmatch, names)):
        raise source.error(f"{rows[0]} may be several graphs; give each a line, for --each or --pick N", None, IF_EDGE)
    if not sure and (odd := [name for name in names if re.search(r"[#%,;:|]|\S-|\d \d|\.$", name)]):
        source.note(f"each of these is read as one vertex: {some(odd)}")
    for name in (name for name in names if name.isdigit() and name[0] == "0" and name.lstrip("0") in lines):
        source.note(f"{shown(name.lstrip('0'))} and {shown(name)} are read as different vertices")
