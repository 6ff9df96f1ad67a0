"""What stands above the rows of a table: titles, a header, and counts of vertices and edges."""

import re
from collections import Counter
from collections.abc import Sequence

from ramseycheck.formats.listing import AS_EDGES, Row
from ramseycheck.formats.source import Source

MAX_HEADINGS = 10
IF_EDGE = f"if it is an edge, {AS_EDGES}"

NUMBER = re.compile(r"[-+]?(?:[0-9]{1,30}(?:\.[0-9]{0,30})?|\.[0-9]{1,30})(?:[eE][-+]?[0-9]{1,3})?")
VERTEX_COLUMN = re.compile(
    r"(?i)(?:source|target|from|to|src|dst|tail|head|start|end|endpoint|first|second|third|node|vertex|col|column"
    r"|centre|center|apex)(?:[ _.-]?(?:node|vertex|id|name|[a-z]|[0-9]))?"
)
OTHER_COLUMN = re.compile(
    r"(?i)|weights?|wt|value|cost|length|distance|capacity|time|label|type|kind|colou?r|notes?|remarks?|comments?|date"
    r"|description|score|strength|edge(?:[ _]?(?:id|name|#))?|id|key|index|row|n[or]\.?|#|unnamed: [0-9]+"
)
CAPTION = re.compile(r"(?i)(?:graph|hypergraph|edges|vertices|nodes|figure|table|total|sum|count|title):?")
_COUNTS = re.compile(r"[0-9]{1,9}(?: [0-9]{1,9}){0,2}")


def split_headings(source: Source, rows: list[Row]) -> tuple[Row | None, list[Row], list[Row]]:
    """The header, the rows of counts that cannot be edges, and the rest. Titles are left out."""
    width = Counter(len(row.words) for row in reversed(rows)).most_common(1)[0][0]
    header, counts, sure = None, [], source.read_as == "edges"
    for _ in range(MAX_HEADINGS if width > 1 else 0):
        first, rest = rows[0], [row for row in rows if row.cells != rows[0].cells]
        if not rest and not first.cells[0]:
            raise source.error(f"there are no edges under the header {first}", first.line)
        if not rest:
            break
        if not header and _is_header(first, rest, width, sure):
            header = first
        elif _COUNTS.fullmatch(" ".join(first.words)) and (len(first.words) != width or len(set(first.words)) == 1):
            counts.append(first)
            rows = rows[1:]
            continue
        elif header or not _is_title(first, rest, width, sure):
            break
        source.note(f"line {first.line}, {first}, is taken for a heading", IF_EDGE if len(first.words) == width else "")
        rows = rest
    return header or _commented_header(source, rows), counts, rows


def _is_header(row: Row, rest: Sequence[Row], width: int, sure: bool) -> bool:
    names = {word for each in rest for word in each.words}
    # pandas and R leave the corner above their row numbers empty.
    corner = row.cells[0] == "#" or (not row.cells[0] and width > 2 and all(each.cells[0] for each in rest))
    if corner and len(row.cells) == width:
        return True
    if len(row.words) < 2 or not names.isdisjoint(row.words):
        return False
    if sum(bool(VERTEX_COLUMN.fullmatch(word)) or word.lower() == "edge" for word in row.words) >= 2:
        return 2 * sum(bool(VERTEX_COLUMN.fullmatch(name)) for name in names) < len(names)
    titled = len(row.words) > 2 or any(map(VERTEX_COLUMN.fullmatch, row.words))
    if titled and any(map(OTHER_COLUMN.fullmatch, row.words)):
        return {len(each.cells) for each in rest} == {len(row.cells)} or bool(vertex_titles(row.words))
    by_r = row.words[:2] == ("V1", "V2") and not any(re.fullmatch("V[0-9]+", name) for name in names)
    above_numbers = all(map(NUMBER.fullmatch, names)) and not any(map(NUMBER.fullmatch, row.words))
    # Above w, x, y and z, or above edges that do not meet, u and v may be vertices like the rest.
    letters = bool(vertex_titles(row.words)) and len(names) < width * len(rest) and not names <= set("wxyz")
    return not sure and len(row.words) in (width, width - 1) and (by_r or above_numbers or letters)


def _is_title(row: Row, rest: Sequence[Row], width: int, sure: bool) -> bool:
    names = {word for each in rest for word in each.words}
    outside = [word for word in row.words if word not in names]
    if len(row.words) == 1:
        # An edge with its separator missing or mistyped is no title.
        slip = names.issuperset(row.words[0]) or names.issuperset(re.split(r"\W+", row.words[0]))
        return not slip and any(map(str.isalpha, row.words[0]))
    if not any(map(is_wordy, outside)):
        return False
    wordy = 2 * sum(any(map(is_wordy, each.words)) for each in rest[1:]) >= max(1, len(rest) - 1)
    if len(row.words) != width or (rest[1:] and _is_header(rest[0], rest[1:], width, sure=True)):
        return not wordy or 2 * len(outside) > len(row.words)
    words_only = len(outside) == len(row.words) and not any(map(str.isdigit, "".join(row.words)))
    caption = any(CAPTION.fullmatch(word) for cell in outside for word in cell.split())
    return not sure and ((words_only and not wordy) or (caption and row.words[0] in outside))


def _commented_header(source: Source, rows: Sequence[Row]) -> Row | None:
    """The header in a comment just above the rows, such as "# source target weight"."""
    comment = dict(source.raw_lines).get((rows[0].line or 0) - 1, "")
    cells, width = tuple(re.findall(r"[^\s,;|#%]+", comment)), len(rows[0].cells)
    fits = len(cells) == width or (len(cells) == width - 1 and len(rows) > 1 and counts_rows(rows))
    return Row(cells, rows[0].line) if comment.startswith(("#", "%")) and fits and vertex_titles(cells) else None


def declared_order(source: Source, counts: Row, edges: Sequence[Row]) -> int:
    """The number of vertices by a row of counts, which must fit the edges. hMETIS gives the number of edges first."""
    numbers, used = list(map(int, " ".join(counts.words).split())), len({name for row in edges for name in row.cells})
    source.note(f"line {counts.line}, {counts}, is taken for counts")
    if len(numbers) == 1 and numbers[0] in (used, *_sizes(edges)):
        return used
    for order, size in (numbers[:2], numbers[1::-1]) if numbers[1:] else ():
        if size in _sizes(edges) and order >= used and numbers[2:] in ([], [len(edges[0].cells)]):
            return order
    message = f"{counts} is no edge like the others, and if it gives counts, {used} vertices and {len(edges)} edges"
    advice = "if each row is a vertex and its neighbours, use --read-as adjacency" if numbers[2:] else ""
    raise source.error(f"{message} follow; complete the list, or put # before this line", counts.line, advice)


def begins_with_counts(source: Source, rows: Sequence[Row]) -> bool:
    """Whether a first row that has the form of an edge is surely counts. If it may be either, it is refused."""
    if len(rows) < 2 or len(rows[0].words) < 2 or not _COUNTS.fullmatch(" ".join(rows[0].words)):
        return False
    (order, size, *more), sizes = map(int, " ".join(rows[0].words).split()), _sizes(rows[1:])
    names = {name for row in rows[1:] for name in row.cells}
    numbers = [int(name) for name in names if _COUNTS.fullmatch(name) and name.isdigit()]
    roomy = size in sizes and order >= max([len(names), *numbers])
    exact = roomy and order == len(names)
    reverse = size == len(names) >= max(numbers, default=0) and order in sizes
    if not more and ((exact and (size > order or not numbers)) or (reverse and source.name.lower().endswith(".hgr"))):
        return True
    # With vertices in no edge, or a list that was cut short, only one of the two numbers fits.
    apart = names.isdisjoint(rows[0].words) and (not numbers or (order in (len(names), *sizes) and size > 2))
    if (exact or reverse) if more == [3] else not more and (roomy or reverse or apart):
        message = f"{rows[0]} may be an edge, or the numbers of vertices and edges; if those, put # before it"
        raise source.error(message, rows[0].line, IF_EDGE)
    return False


def _sizes(edges: Sequence[Row]) -> tuple[int, int]:
    """The number of edges, where one that is listed in both directions counts twice, and where it counts once."""
    return len(edges), len({frozenset(row.cells) for row in edges})


def counts_rows(rows: Sequence[Row]) -> bool:
    """Whether the first column numbers the rows."""
    return any(all(row.cells[0] == str(i) for i, row in enumerate(rows, first)) for first in (0, 1))


def vertex_titles(titles: Sequence[str]) -> list[int]:
    """The columns whose titles say that they hold vertices, if at least two do."""
    letters = {title.lower() for title in titles if len(title) == 1 and title.isalpha()}
    pair = letters if letters in ({"u", "v"}, {"i", "j"}) else set()
    columns = [i for i, title in enumerate(titles) if title.lower() in pair or VERTEX_COLUMN.fullmatch(title)]
    return columns if len(columns) > 1 else []


def is_wordy(word: str) -> bool:
    return re.search(r"[^\W\d_]{3}", word) is not None
