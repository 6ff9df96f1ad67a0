"""Lists with a name or a graph6 code on each line, perhaps among other columns."""

import re
from collections import Counter
from functools import partial
from itertools import takewhile

from ramseycheck.formats.graph6 import is_code, read_code
from ramseycheck.formats.listing import AS_EDGES, Entry, Listing, Reader, whole
from ramseycheck.formats.names import EXAMPLES, NEAR_NAME, is_name, read_named
from ramseycheck.formats.source import Line, Source, shown, unquoted

_SAMPLE = 200
# The comma of K2,3 and the spaces of K6 - K4 separate no cells.
_CELL = re.compile(r'"[^"]*"|(?:[Kk][0-9]+,[0-9]+| [-+] |\([^()]{1,20}\)|\{[0-9,]+\}|[^\s,;])+')
_VERTEX = re.compile("[a-z][0-9]+(?:-.*)?|.")
_EDGE_SIGN = re.compile(r"^(?:[\w.]*[\[{]|\$|\([^)]*$|\W*[-~]\W*$)")
_TITLE = re.compile(r"(?i)\b(?:names?|graphs?|targets?|codes?|graph6|g6|sparse6)\b")


def catalogue_entries(source: Source, read_other: Reader) -> list[Entry]:
    """An entry for each line, if names and codes outnumber the lines that may be edges. `read_other` reads those."""
    lines = [Line(number, bare) for number, text in source.lines if (bare := text.strip(" \t,;"))]
    commas = any("," in _CELL.sub("", text) and not re.search("[\t;]", text) for _, text in lines[:_SAMPLE])
    lines = _below_heading(source, lines)
    sample = [text for _, text in lines[:_SAMPLE]]
    alone, tabled = sum(map(_is_graph, sample)), [_graph_cells(text) for text in sample if not _is_graph(text)]
    column, count = next(iter(Counter(i for cells in tabled for i in cells).most_common(1)), (0, 0))
    # With --each, a line that is too long or too short for an edge is a graph of its own, or a slip.
    others = [text for text in sample if not source.several or len(re.findall(r"\w+", text)) in (2, 3)]
    edge_lines = sum(not _is_graph(text) and not _graph_cells(text) for text in others)
    in_brackets = bool(sample) and re.fullmatch(r"(?:\w+ ?= ?)?[(\[{]+", sample[0]) is not None
    if not source.read_as and (
        in_brackets or not alone + count or edge_lines > alone + (count if source.several else 0)
    ):
        return []
    if not (source.read_as or source.several or alone):
        matrix = re.search(r"(?:\W[01]){3}", sample[-1])
        if matrix or len({cells.get(column) for cells in tabled if len(cells) == 1} - {None}) < len(tabled):
            return []
        message = "each row may be an edge, or a graph's name or code beside other columns"
        raise source.error(message, lines[0].number, f"{AS_EDGES}, or for graphs --each or --pick N")
    return [Entry(source, line.number, partial(_read_line, line, column, commas, read_other)) for line in lines]


def _below_heading(source: Source, lines: list[Line]) -> list[Line]:
    """Return the lines below the last title, such as "graph6,name", that comes before any graph or edge."""
    above = takewhile(lambda line: not (_graph_cells(line.text) or re.search(r"\w-\w|\[", line.text)), lines[:-1][:10])
    if top := max((i for i, line in enumerate(above, 1) if _TITLE.search(line.text)), default=0):
        source.note(f"line {lines[top - 1].number}, {shown(lines[top - 1].text)}, is taken for a heading")
    return [line for line in lines[top:] if line.text != "sep="]


def _is_graph(text: str) -> bool:
    return is_name(unquoted(text)) or is_code(text)


def _graph_cells(text: str) -> dict[int, str]:
    """The names and codes by their columns. In a table, p3 and a code of one character are more likely vertices."""
    cells = _CELL.findall(re.sub(r"(?<=[0-9])\||\|(?=[0-9])", " ", text[:1000]))
    graphs = {i: cell for i, cell in enumerate(cells) if not _VERTEX.fullmatch(unquoted(cell)) and _is_graph(cell)}
    edges = any(_EDGE_SIGN.search(cell) for i, cell in enumerate(cells) if i not in graphs)
    return {} if edges else graphs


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
        return read_named(source, Line(number, unquoted(text)))
    if source.read_as == "graph6" or is_code(text) or re.fullmatch("[?-~]+", text):
        return read_code(text, number, source)
    other = None if NEAR_NAME.fullmatch(unquoted(text)) else whole(source.part([line]), read_other).attempt()
    if other is None or (len(other.edges) == 1 and "-" not in text):
        raise source.error(f"{shown(text)} is no name such as {EXAMPLES}, no valid graph6, and no edges", number)
    return other
