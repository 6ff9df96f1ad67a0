"""From lines of text to rows of cells, whatever separates them."""

import csv
import re
from collections.abc import Sequence
from typing import Literal, NamedTuple

from ramseycheck.formats.brackets import bracketed_rows, is_bracketed, without_lone_brackets
from ramseycheck.formats.dashes import are_dashed, dashed_rows, is_dashed
from ramseycheck.formats.listing import Row
from ramseycheck.formats.notation import plain_lines
from ramseycheck.formats.source import Line, Source, shown, unquoted

RULE = re.compile(r"[-=_+|:,;\s\"]*|sep=.")
_WORD = re.compile(r""""[^"]*"|'[^']*'(?!\w)|[^\s,;|]+""")
_NUMBERS = re.compile(r"[0-9]+(?:[ ,]+[0-9]+)+")
_QUOTES = str.maketrans("\u201c\u201d\u2018\u2019", "\"\"''")
_BULLET = re.compile(r"(?:[-\u2022]|[0-9]{1,5}[.)])\s(?=.*[^0-9.\s])|[-\u2022]\s|[0-9]{1,5}[.)]\s(?=[^.]*$)")
# networkx writes an edge's attributes after it, as a dictionary.
_ATTRIBUTES = re.compile(r"""(?<=[^\s,;{}=:\[(])[\s,;]{1,3}\{(?:['"][^'"{}]{0,100}['"] ?:[^{}]*)?\}""")
_HEAD = re.compile(r"""\s?("[^"]*"|'[^']*'|[^\s:,;]+)\s?:(?!=)(.*)""")
# As Python prints a dictionary of lists: {0: [1, 2], 1: [2]}.
_ENTRY = re.compile(r"""("[^"]*"|'[^']*'|[^\s:,{}]{1,100}) ?: ?([\[({][^:\[({]*?[\])}])""")


class Table(NamedTuple):
    """Rows, and how they were written. In `lists` a colon follows each head; `words` are as in E = {ab, bc}."""

    rows: list[Row]
    layout: Literal["rows", "tuples", "sets", "dashes", "lists", "words"] = "rows"


def words_of(text: str) -> tuple[str, ...]:
    return tuple(map(unquoted, _WORD.findall(text)))


def table_of(source: Source) -> Table:
    """The rows of the text. Unless the format is settled, the text decides whether a-b is an edge or a name."""
    if source.read_as != "dashes" and _has_colons(source.lines):
        return Table(_lists(source), "lists")
    if source.read_as == "adjacency":
        return Table([_list(*line) for line in source.lines], "lists")
    given = _content(source)
    if not (lines := without_lone_brackets(given)):
        return Table([])
    dashes = source.read_as in (None, "dashes")
    if is_bracketed(lines):
        rows = bracketed_rows(source, lines)
        # The innermost brackets may also hold a whole list of dashed edges.
        inside = [Line(row.line or 0, " ".join(row.cells)) for row in rows]
        if dashes and all(map(is_dashed, inside)):
            return Table(dashed_rows(source, inside), "dashes")
        return Table(rows, "tuples" if any(re.search(r"[(\[] ?[^(\[{\\ ]", text) for _, text in lines) else "sets")
    if source.read_as == "dashes" or (dashes and are_dashed(source, lines)):
        return Table(dashed_rows(source, lines), "dashes")
    rows = _separated(source, lines)
    if source.read_as in ("edges", "weighted") and lines is given:
        return Table(rows)
    table = _unpacked(rows)
    in_set = lines is not given and given[0].text.startswith("E = {") and table.layout == "rows"
    return Table(table.rows, "words") if in_set and not source.read_as else table


def _content(source: Source) -> list[Line]:
    lines = [Line(number, _ATTRIBUTES.sub("", text.translate(_QUOTES))) for number, text in plain_lines(source)]
    lines = [line for line in lines if not RULE.fullmatch(line.text)]
    if any(_ATTRIBUTES.search(text.replace("{}", "")) for _, text in source.lines):
        source.note("the edges' attributes are ignored")
    if 2 * sum(bool(_BULLET.match(text)) for _, text in lines) > len(lines):
        return [Line(number, text.split(None, 1)[-1] if _BULLET.match(text) else text) for number, text in lines]
    return lines


def _separated(source: Source, lines: Sequence[Line]) -> list[Row]:
    bare = [re.sub(r'"[^"]*"', "q", text) for _, text in lines]
    counts = {mark: sum(mark in text.strip().rstrip(mark) for text in bare) for mark in "\t;,|"}
    mark = max(counts, key=lambda each: counts[each])
    rows = []
    for (number, text), plain in zip(lines, bare, strict=True):
        if 2 * counts[mark] < len(lines) or mark not in plain:
            cells = words_of(text)
        elif mark == "," and _are_pairs_with_commas(plain):
            cells = tuple(text.split())
        else:
            try:
                cells = tuple(map(unquoted, next(csv.reader([text], delimiter=mark, skipinitialspace=True))))
            except csv.Error as error:
                raise source.error(f"this row cannot be read: {error}", number) from None
        # A row may end in a semicolon.
        rows.append(Row((*cells[:-1], *(cell.rstrip(";,") for cell in cells[-1:])), number))
    return [row for row in rows if row.words]


def _are_pairs_with_commas(text: str) -> bool:
    """Whether this is like "0,1 1,2", and not like "0,New York,1"."""
    alike = len({word.count(",") for word in text.split()}) == 1 and not re.search(r"[^\W\d]{3}", text)
    return alike and re.fullmatch(r"[^\s,]+(?:,[^\s,]+)+(?: [^\s,]+(?:,[^\s,]+)+)+", text) is not None


def _unpacked(rows: list[Row]) -> Table:
    """Make a row of each cell where that is an edge, as in "0 1, 1 2, 2 0" or a spreadsheet's single column."""
    cells = [cell for row in rows for cell in row.words]
    if len(cells) == len(rows):
        return Table([Row(words_of(row.words[0]), row.line) for row in rows])
    if all(map(_NUMBERS.fullmatch, cells)) or (len(rows) == 1 and all(words_of(cell)[1:] for cell in cells)):
        return Table([Row(words_of(cell), row.line) for row in rows for cell in row.words], "tuples")
    return Table(rows)


def _has_colons(lines: Sequence[Line]) -> bool:
    if lines and re.match(r"(?:\w{1,40} ?= ?)?(?:[\w.]{1,40}\()?\{", lines[0].text):
        return _ENTRY.search(" ".join(text for _, text in lines[:3])[:1000]) is not None
    headed = sum(bool(_HEAD.match(text)) for _, text in lines)
    return 2 * headed > len(lines) and not (len(lines) == 1 and re.search(r"(?i)[-(\[{]|^edges ?:", lines[0].text))


def _lists(source: Source) -> list[Row]:
    lines = source.lines
    if "{" in lines[0].text.partition(":")[0]:
        text = re.sub(r"\s+", " ", " ".join(text for _, text in lines)).partition("{")[2]
        if not re.fullmatch(r"[ ,]*\}[ );,]*", _ENTRY.sub("", text)):
            raise source.error("a dictionary must give a list of neighbours for each vertex, as in {0: [1, 2], 1: [2]}")
        return [_list(lines[0].number, " ".join(entry)) for entry in _ENTRY.findall(text)]
    rows: list[Row] = []
    for number, text in lines:
        if head := _HEAD.match(text):
            if re.search(r"=|\w\(|\w-\w.*\w-\w", head[2]) and source.read_as != "adjacency":
                raise source.error("this line holds no list of neighbours; give the graph alone", number)
            rows.append(_list(number, " ".join(head.groups())))
        elif rows and lines[-1].text.endswith(";") and re.fullmatch("[0-9 ]+;?", text):
            rows[-1] = Row(rows[-1].cells + words_of(text), rows[-1].line)  # nauty breaks long lines
        elif rows:
            raise source.error("this line has no colon after its vertex, as the others have", number)
        else:
            source.note(f"line {number}, {shown(text)}, is taken for a heading")
    return rows


def _list(number: int, text: str) -> Row:
    # nauty ends a list with a semicolon, and the last with a stop.
    text = re.sub(r"""("[^"]*"|'[^']*')|[()\[\]{}]|\.$|->""", r"\1 ", text)
    return Row(tuple(filter(None, words_of(text))), number)
