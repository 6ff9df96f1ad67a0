"""What nauty's showg and listg print: lists, edges or matrices, with lines broken anywhere."""

import re
from collections import deque
from functools import partial
from itertools import combinations, pairwise, product

from ramseycheck.formats.adjacency import adjacency_listing
from ramseycheck.formats.listing import Entry, Listing, Reader, Row
from ramseycheck.formats.source import Line, Source

_TITLE = re.compile(r"Graph [0-9]+, order ([0-9]{1,9})\.|n=([0-9]{1,9}) \$=[0-9]+ g")
_DREADNAUT = re.compile(r"!Graph [0-9]+\.|\$\$")
_COUNTS = re.compile(r"[0-9]{1,9} ([0-9]{1,9})(?: 1)?")
_PAIRS = re.compile(r"(?m)^[0-9]+ [0-9]+(?:  [0-9]+ [0-9]+)+ ?$")


def nauty_entries(source: Source) -> list[Entry]:
    """Empty if the text is something else. With -q there are no titles, and then only the layout tells."""
    lines = deque(Line(n, " ".join(text.split())) for n, text in source.lines if not _DREADNAUT.fullmatch(text))
    titled = any(_TITLE.fullmatch(text) for _, text in lines)
    if not lines or not all(re.fullmatch("[0-9 :;]+", text) or _TITLE.fullmatch(text) for _, text in lines):
        return []
    spaced = _PAIRS.search(source.text) is not None
    if spaced and not titled and _PAIRS.match(source.text.lstrip()):
        ends = [word for _, text in lines for word in text.split()]
        return [Entry(source, lines[0].number, partial(_edges, ends, 0))] if _are_in_order(ends) else []
    entries, whole = [], True
    while lines:
        number, text = lines.popleft()
        title = _TITLE.fullmatch(text)
        if title and lines and _is_edge_count(lines[0].text, title[1]):
            title, text = None, lines.popleft().text
        read = _graph(lines, (title[1] or title[2]) if title else text)
        if read is None:
            whole = False
            read = partial(_cut_short, number)
            while lines and not _TITLE.fullmatch(lines[0].text):
                lines.popleft()
        entries.append(Entry(source, number, read))
    if not whole:
        # A title alone may also stand over a list that was typed by hand.
        counted = any(_is_edge_count(b.text, t[1]) for a, b in pairwise(source.lines) if (t := _TITLE.match(a.text)))
        return entries if spaced or counted or (titled and (len(entries) > 1 or ";" in source.text)) else []
    # One pair on each line is an ordinary list of edges, unless there are several graphs.
    plain = all(len(text.split()) == 2 for _, text in source.lines)
    several = 3 < 3 * len(entries) < len(source.lines)
    return entries if titled or several or (not plain and len(entries) < len(source.lines)) else []


def _is_edge_count(text: str, order: str | None) -> bool:
    return _COUNTS.fullmatch(text) is not None and text.split()[0] == order


def _graph(lines: deque[Line], head: str) -> Reader | None:
    """Takes the lines of one graph. `head` gives its number of vertices, and for a list of edges their number too."""

    def take(count: int, pattern: str) -> list[str] | None:
        found: list[str] = []
        while len(found) < count and lines and not _TITLE.fullmatch(lines[0].text):
            found += re.findall(pattern, lines.popleft().text)
        return found if len(found) == count else None

    if counts := _COUNTS.fullmatch(head):
        ends = take(2 * int(counts[1]), "[0-9]+")
        fits = ends is not None and len(set(ends)) <= int(head.split()[0]) and _are_in_order(ends)
        return partial(_edges, ends or [], int(head.split()[0])) if fits else None
    if not re.fullmatch("[0-9]{1,4}", head) or not lines:
        return None
    order = int(head)
    if ":" in lines[0].text:
        text, ended = "", 0
        while lines and ended < order and not _TITLE.fullmatch(lines[0].text):
            ended += lines[0].text.count(";")
            text += f" {lines.popleft().text}"
        if ended != order or not re.fullmatch("(?: [0-9]+ :[0-9 ]*;)+", text):
            return None
        rows = [Row(tuple(re.findall("[0-9]+", each))) for each in text.split(";")[:-1]]
        return partial(adjacency_listing, rows)
    # With -t, a matrix has only the entries above its diagonal.
    full = len(lines[0].text.replace(" ", "")) == order
    entries = take(order * order if full else order * (order - 1) // 2, "[^ ]")
    if entries is None or not set(entries) <= {"0", "1"}:
        return None
    names = [str(i + 1) for i in range(order)]
    pairs = product(names, names) if full else combinations(names, 2)
    ones = [pair for pair, entry in zip(pairs, entries, strict=True) if entry == "1"]
    if full and ({(v, u) for u, v in ones if u != v} != set(ones)):
        return None
    return lambda _: Listing("an adjacency matrix", list(map(Row, ones)), names, mutual=True)


def _are_in_order(ends: list[str]) -> bool:
    numbers = [int(end[:9]) for end in ends if end.isdigit()]
    pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
    return 2 * len(pairs) == len(ends) and all(u <= v for u, v in pairs) and all(a < b for a, b in pairwise(pairs))


def _edges(ends: list[str], order: int, source: Source) -> Listing:
    return Listing("an edge list", [Row(pair) for pair in zip(ends[::2], ends[1::2], strict=True)], order=order)


def _cut_short(line: int, source: Source) -> Listing:
    raise source.error("this graph is not whole, or not as nauty's showg prints an undirected one; copy it again", line)
