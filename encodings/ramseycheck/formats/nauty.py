"""What nauty's showg and listg print: lists, edges or matrices, with lines broken anywhere."""

import re
from collections import deque
from functools import partial
from itertools import combinations, pairwise, product

from ramseycheck.formats.listing import Entry, Listing, Reader, Row, adjacency_listing
from ramseycheck.formats.source import Line, Source

_TITLE = re.compile(r"Graph [0-9]+, order ([0-9]{1,9})\.|n=([0-9]{1,9}) \$=[0-9]+ g")
_DREADNAUT = re.compile(r"!Graph [0-9]+\.|\$\$")
_COUNTS = re.compile(r"([0-9]{1,9}) ([0-9]{1,9})(?: 1)?")
_PAIRS = re.compile(r"(?m)^[0-9]+ [0-9]+(?:  [0-9]+ [0-9]+)+ ?$")


def nauty_entries(source: Source) -> list[Entry]:
    """Return the graphs that nauty printed, if it did. With -q there are no titles, and only the layout tells."""
    lines = deque(Line(n, " ".join(text.split())) for n, text in source.lines if not _DREADNAUT.fullmatch(text))
    if not lines or not all(re.fullmatch("[0-9 :;]+", text) or _TITLE.fullmatch(text) for _, text in lines):
        return []
    titled = any(_TITLE.fullmatch(text) for _, text in lines)
    if not titled and _PAIRS.match(source.text.lstrip()):
        read = _edges(" ".join(text for _, text in lines).split(), 0)
        return [Entry(source, lines[0].number, read)] if read else []
    graphs = []
    while lines:
        graphs.append((lines[0].number, _graph(lines)))
    entries = [Entry(source, number, read or partial(_cut_short, number)) for number, read in graphs]
    if not all(read for _, read in graphs):
        # A title alone may also stand over a list that was typed by hand.
        counted = re.search(r"order ([0-9]+)\.\n\1 [0-9]", source.text) or _PAIRS.search(source.text)
        return entries if counted or (titled and (entries[1:] or ";" in source.text)) else []
    # One pair on each line is an ordinary list of edges, unless there are several graphs.
    plain = all(len(text.split()) == 2 for _, text in source.lines)
    several = 3 < 3 * len(entries) < len(source.lines)
    return entries if titled or several or (not plain and len(entries) < len(source.lines)) else []


def _graph(lines: deque[Line]) -> Reader | None:
    """Take one graph's lines. Its head gives the number of vertices, and for a list of edges their number too."""
    head = lines.popleft().text
    if title := _TITLE.fullmatch(head):
        counted = lines and _COUNTS.fullmatch(lines[0].text) and lines[0].text.split()[0] == title[1]
        head = lines.popleft().text if counted else title[1] or title[2]
    read: Reader | None = None
    if counts := _COUNTS.fullmatch(head):
        text, whole = _take(lines, 2 * int(counts[2]), "[0-9]+")
        read = _edges(text.split(), int(counts[1])) if whole and len(set(text.split())) <= int(counts[1]) else None
    elif re.fullmatch("[0-9]{1,4}", head) and lines and ":" in lines[0].text:
        text, whole = _take(lines, int(head), ";")
        rows = [Row(tuple(re.findall("[0-9]+", each))) for each in text.split(";")[:-1]]
        read = partial(adjacency_listing, rows) if whole and re.fullmatch("(?: ?[0-9]+ :[0-9 ]*;)+", text) else None
    elif re.fullmatch("[0-9]{1,2}", head) and lines:
        read = _matrix(lines, int(head))
    if read is None:
        _take(lines, float("inf"), ";")
    return read


def _take(lines: deque[Line], count: float, pattern: str) -> tuple[str, bool]:
    """Take lines until the pattern has come so often, or a title. Return their text, and whether the count is met."""
    taken, found = [], 0
    while found < count and lines and not _TITLE.fullmatch(lines[0].text):
        taken.append(lines.popleft().text)
        found += len(re.findall(pattern, taken[-1]))
    return " ".join(taken), found == count


def _matrix(lines: deque[Line], order: int) -> Reader | None:
    """Take a matrix's lines. With -t, it has only the entries above its diagonal."""
    names = [str(i + 1) for i in range(order)]
    full = len(lines[0].text.replace(" ", "")) == order
    pairs = list(product(names, names) if full else combinations(names, 2))
    text, whole = _take(lines, len(pairs), "[01]")
    ones = [pair for pair, entry in zip(pairs, text.replace(" ", ""), strict=False) if entry == "1"]
    if whole and set(text) <= set("01 ") and (not full or {(v, u) for u, v in ones if u != v} == set(ones)):
        return lambda _: Listing("an adjacency matrix", list(map(Row, ones)), names, mutual=True)
    return None


def _edges(ends: list[str], order: int) -> Reader | None:
    """Return a reader of these edges, or None unless they are pairs of numbers in nauty's order."""
    pairs = [(int(u[:9]), int(v[:9])) for u, v in zip(ends[::2], ends[1::2], strict=False) if (u + v).isdigit()]
    if 2 * len(pairs) < len(ends) or any(u > v for u, v in pairs) or any(a >= b for a, b in pairwise(pairs)):
        return None
    return lambda _: Listing("an edge list", [Row((str(u), str(v))) for u, v in pairs], order=order)


def _cut_short(line: int, source: Source) -> Listing:
    raise source.error("this graph is not whole, or not as nauty's showg prints an undirected one; copy it again", line)
