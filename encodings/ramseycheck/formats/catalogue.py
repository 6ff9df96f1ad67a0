"""Lists with a name or a graph6 code on each line, perhaps among other columns."""

import re
from collections import Counter
from functools import partial

from ramseycheck.formats.graph6 import is_code, read_code
from ramseycheck.formats.listing import AS_EDGES, Entry, Listing, Reader
from ramseycheck.formats.names import EXAMPLES, NEAR_NAME, is_name, read_name
from ramseycheck.formats.source import Line, Source, shown, unquoted
from ramseycheck.kernel.errors import InputError

_SAMPLE = 200
# The comma of K2,3 and the spaces of K6 - K4 separate no cells.
_CELL = re.compile(r'"[^"]*"|(?:[Kk][0-9]+,[0-9]+| [-+] |\([^()]{1,20}\)|\{[0-9,]+\}|[^\s,;])+')
_TITLE = re.compile(r"(?i)\b(?:names?|graphs?|targets?|codes?|graph6|g6|sparse6)\b")


def catalogue_entries(source: Source, read_other: Reader) -> list[Entry]:
    """An entry for each line, if names and codes outnumber the lines that may be edges. `read_other` reads those."""
    lines = [Line(number, bare) for number, text in source.lines if (bare := text.strip(" \t,;"))]
    commas = any("," in _CELL.sub("", text) and not re.search("[\t;]", text) for _, text in lines[:_SAMPLE])
    while len(lines) > 1 and _TITLE.search(lines[0].text) and not _graph_cells(lines[0].text) and len(source.notes) < 9:
        source.note(f"line {lines[0].number}, {shown(lines.pop(0).text)}, is taken for a heading")
    sample = [text for _, text in lines[:_SAMPLE]]
    alone, tabled = sum(map(_is_graph, sample)), [_graph_cells(text) for text in sample if not _is_graph(text)]
    column, count = next(iter(Counter(i for cells in tabled for i in cells).most_common(1)), (0, 0))
    # With --each, a line that is too long or too short for an edge is a graph of its own, or a slip.
    others = [text for text in sample if not source.several or len(re.findall(r"\w+", text)) in (2, 3)]
    rivals = sum(not _is_graph(text) and not _graph_cells(text) for text in others)
    if not source.read_as and (not alone + count or rivals > alone + (count if source.several else 0)):
        return []
    if not (source.read_as or source.several or alone):
        if source.uniformity or len({cells.get(column) for cells in tabled}) < len(tabled):
            return []
        message = "each row may be an edge, or a graph's name or code beside other columns"
        raise source.error(message, lines[0].number, f"{AS_EDGES}, or for graphs --each or --pick N")
    return [Entry(source, line.number, partial(_read_line, line, column, commas, read_other)) for line in lines]


def _is_graph(text: str) -> bool:
    return is_name(unquoted(text)) or is_code(text)


def _graph_cells(text: str) -> dict[int, str]:
    """The names and codes by their columns. In a table, p3 and a code of one character are more likely vertices."""
    cells = enumerate(_CELL.findall(text[:1000]))
    return {i: cell for i, cell in cells if not re.fullmatch("[a-z][0-9]+|.", cell) and _is_graph(cell)}


def _read_line(line: Line, column: int, commas: bool, read_other: Reader, source: Source) -> Listing:
    number, text = line
    if not _is_graph(text) and column in (cells := _graph_cells(text)):
        text = cells[column]
        if sum(is_name(unquoted(cell)) == is_name(unquoted(text)) for cell in cells.values()) > 1:
            raise source.error("this line holds several graphs; put each on a line of its own", number)
        source.note("the other columns are ignored")
    if commas and re.fullmatch(r'[^"]*[Kk][0-9]+,[0-9]+', text):
        raise source.error(f"the comma in {shown(text)} may end the name, or be part of it; put it in quotes", number)
    if is_name(unquoted(text)) and source.read_as != "graph6":
        try:
            return read_name(unquoted(text))
        except InputError as error:
            advice = "if it is an edge, use --read-as dashes" if "-" in text else ""
            raise source.error(error.message, number, advice) from None
    if source.read_as == "graph6" or is_code(text) or re.fullmatch("[?-~]+", text):
        return read_code(text, number, source)
    if NEAR_NAME.fullmatch(unquoted(text)) or re.fullmatch(r"\W*\w*\W*", text) or re.match(r"[?-~]+\s+\w+$", text):
        raise source.error(f"{shown(text)} is no name such as {EXAMPLES}, and no valid graph6", number)
    return read_other(source.part([line]))
