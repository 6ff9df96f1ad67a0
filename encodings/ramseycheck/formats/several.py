"""Where one graph ends and the next begins, in the formats that have no mark for it."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial

from ramseycheck.formats.headings import CAPTION, is_wordy, vertex_titles
from ramseycheck.formats.listing import Entry, Listing, Reader, whole
from ramseycheck.formats.rows import RULE, words_of
from ramseycheck.formats.source import Line, Source, shown

# One edge, as ((0, 0), (0, 1)) or [0, 1, {}], is no list of edges.
_LIST = re.compile(r"(?:\w+ ?:?= ?)?(?:[\w.]+[(\[][0-9,]*)?[\[{]\s*+(?:[(\[{]|\S{1,40} ?(?::|<?->))")
_JOINED = re.compile(r"[^\w\s,;|.'\"]")


def by_lines(source: Source) -> list[Source]:
    """A part for each line, with the lines on which it goes on after a comma or an open bracket."""
    parts: list[list[Line]] = []
    depth, goes_on = 0, False
    for line in source.lines:
        inside = depth > 0 and (goes_on or re.search(r"[)\]}]", line.text))
        if not (depth > 0 and goes_on if _LIST.match(line.text) else inside or goes_on):
            parts.append([])
            depth = 0
        parts[-1].append(line)
        depth += sum(map(line.text.count, "([{")) - sum(map(line.text.count, ")]}"))
        # A comma after every line is an empty column.
        goes_on = line.text[-1] in "([{\\=" or (line.text[-1] == "," and source.lines[-1].text[-1] != ",")
    return list(map(source.part, parts))


def by_blocks(source: Source) -> list[Source]:
    """A part for each run of lines. A blank line, a comment or a rule ends one; a caption or a header begins one."""
    parts: list[list[Line]] = []
    for line in source.lines:
        if words := () if RULE.fullmatch(line.text) and "|" not in line.text else words_of(line.text) or ("",):
            heading = CAPTION.fullmatch(words[0]) or (line.text == source.lines[0].text and vertex_titles(words))
            if not parts or parts[-1][-1].number + 1 < line.number or heading:
                parts.append([])
            parts[-1].append(line)
    return list(map(source.part, parts))


CUTS = {"lines": by_lines, "blocks": by_blocks}


def graphs_of(source: Source, reader: Reader) -> list[Entry]:
    """The text as one graph, or as one for each line or block. Nothing is joined or cut apart on a guess."""
    one = whole(source, reader)
    lines, blocks = ([whole(part, partial(read_part, reader)) for part in cut(source)] for cut in CUTS.values())
    listed = not vertex_titles(words_of(source.lines[0].text)) and any(map(_is_line_of_edges, lines))
    if listed and 2 * sum(bool(_LIST.match(entry.source.text)) for entry in lines) >= max(3, len(lines)):
        return lines
    # One block that is a graph may stand under a title, and blocks of one edge each are rows with gaps between.
    graphs = list(filter(None, map(Entry.attempt, blocks))) if blocks[1:] else []
    cuts = {"blocks": blocks} if any(each.edges[1:] for each in graphs) and (graphs[1:] or not one.attempt()) else {}
    if listed and len(lines) > (len(blocks) if cuts else 1):
        cuts["lines"] = lines
    if source.several and len(cuts) > 1:
        message = "a graph may end with its line, or at the next gap between lines"
        raise source.error(message, None, "use --read-as lines or --read-as blocks")
    for name, entries in cuts.items():
        _check_cut(source, name, entries, one)
        if source.several:
            return entries
    return [one]


def _check_cut(source: Source, name: str, entries: list[Entry], one: Entry) -> None:
    """Refuse or note lines or blocks that look like one graph where several are expected, or the other way round."""
    graphs = list(filter(None, map(Entry.attempt, entries)))
    # One graph would give each edge once, and each vertex one list or one row of a matrix.
    overlap = _meet({*each.vertices, *(row.cells for row in each.edges)} for each in graphs)
    linked = not overlap and _meet({vertex for row in each.edges for vertex in row.cells} for each in graphs)
    if source.several:
        if linked and one.attempt():
            advice = f"if they are several, use --read-as {name}, and otherwise leave out --each and --pick"
            raise source.error(f"these {name} share vertices but no edge, so they may be one graph", None, advice)
    elif overlap and not source.read_as:
        advice = "choose one with --pick N, or if they are one, name its format, as in --read-as edges"
        raise source.error(f"this holds {len(entries)} graphs, as its {name} overlap", None, advice)
    elif graphs[1:] and not linked:
        source.note(f"the {name} are read as one graph", "if each is a graph, use --each or --pick N")


def read_part(reader: Reader, source: Source) -> Listing:
    """One graph among several, where a lone row with letters is more likely a caption or a slip than an edge."""
    listing = reader(source)
    words = any(map(str.isalpha, source.text)) and not _JOINED.search(source.text)
    if words and len(source.lines) == len(listing.edges) == 1:
        raise source.error(f"{shown(source.text)} may be a caption; put # before it, or write an edge as a-b")
    return listing


def _is_line_of_edges(entry: Entry) -> bool:
    """Whether it has several edges, and is neither "New York,Los Angeles" nor one vertex with its neighbours."""
    text = entry.source.text
    possible = re.search(r"\w\W+\w+\W+\w", text) and (_JOINED.search(text) or not is_wordy(text))
    listing = entry.attempt() if possible or entry.source.read_as else None
    return listing is not None and len(listing.edges) > 1 and len(listing.vertices) != 1


def _meet(sets: Iterable[set[object]]) -> bool:
    return max(Counter(item for each in sets for item in each).values(), default=0) > 1
