"""What stands round a graph that was copied from a terminal or a web page: prompts, and lists of properties."""

import re
from dataclasses import replace
from itertools import groupby

from ramseycheck.formats.listing import Listing, Reader
from ramseycheck.formats.source import Line, Source

# Sage, Python, IPython, Mathematica, GAP, Julia, Maple, R, MATLAB, and a shell, whose $ opens no formula.
_PROMPT = re.compile(
    r" {0,8}(?:sage:|\.{3,4}:?|>{1,3}|(?:gap|julia)>|In ?\[[0-9 ]+\]:=?"
    r"|\S{1,80}@\S{1,200}\$|\$(?= [a-z.][^$]*$))(?: |$)"
)
_ANSWER = re.compile(r" {0,8}Out ?\[[0-9]+\](?://\w+)?[=:] ?")
# A graph's edges() in Sage and networkx gives each edge's label after its ends.
_EDGE_LABEL = re.compile(r"(\([^(),]{1,100},[^(),]{1,100}),[^()]{1,200}\)")
# nauty's remarks, and the lines that igraph and Julia print above the edges.
_REMARK = re.compile(r">[AZ] .*|IGRAPH .*|\+ (?:attr|(?:[0-9]+/[0-9]+ )?edges).*|[0-9]+-element .*:")
# A number, a list of vertices, or a few words such as "Graph on 4 vertices".
_ASIDE = re.compile(
    r"[0-9.]+|True|False|[(\[{][\w ,']*[)\]}]|[\w.()]+:? [\w :,]*[a-z]{3}[\w :,()]*|-?Graph[-\[<>0-9, \]]*"
)
_PROPERTY = re.compile(r"([A-Za-z][-\w ]{0,60}?|\|[VE]\|) ?[:=]\s{0,9}([^=]+)")
_SCALAR = re.compile(r"-?[0-9.]+(?:e-?[0-9]+)?|yes|no|true|false|undefined|-?infinity|comput[a-z ]+", re.IGNORECASE)
_SIZE = r"(?:number of |num )?edges|size|m|\|e\|"
_ORDER = r"(?:number of |num )?(?:vertices|nodes)|order|n|\|v\|"
_KNOWN = rf"{_SIZE}|{_ORDER}|uniformity|acyclic|bipartite|connected|density|diameter|genus|girth|planar|radius|regular"
_MARK = "#: "  # makes a line a comment, in which its counts can still be found
_VERTEX_COUNT = rf"(?im)(?:^#: (?:(?:{_ORDER}) ?[:=]|IGRAPH .*?[UD]...)|, order|graph[(<]) *([0-9]{{1,9}})\b(?!, ?\w)"
_VERTICES = r"(?im)(?:^#: (?:vertices|nodes) ?[:=] ?[\[{]?|\bV(?:\(\w+\))? ?:?= ?\\?[\[{]|[(\[][\[{])"
_VERTEX_LIST = _VERTICES + r"((?:_\{\w+\}|[\w ,.'\"\\])*+)(?:[\]}]|$)"


def printed(source: Source) -> list[Source]:
    """What the program printed at each prompt, or else what was typed. Without prompts, the whole text."""
    lines = [Line(n, _MARK + text if _REMARK.fullmatch(text) else text) for n, text in source.raw_lines]
    if "Out[" in source.text:  # Mathematica's terminal marks a broken line
        lines = [Line(number, text.removeprefix(">  ")) for number, text in lines]
    typed = {number: text[found.end() :] for number, text in lines if (found := _PROMPT.match(text))}
    # "sage: thyme basil" lists the neighbours of a herb.
    if not any(re.search(r"[(\[=]|\w\.\w|geng|showg|listg|^cat ", text) for text in typed.values()):
        typed = {}
    answers: list[list[Line]] = [[]]
    open_brackets, labelled = 0, False
    for number, text in lines:
        # Mathematica puts no prompt before the further lines of an input.
        if number in typed or (open_brackets > 0 and not _ANSWER.match(text)):
            labelled = re.search(r"^ *sage:.*\.edges\(|\.edges\(data=", text) is not None
            text = typed.setdefault(number, text)
            open_brackets += sum(map(text.count, "([{")) - sum(map(text.count, ")]}"))
            answers.append([])
            continue
        if label := _ANSWER.match(text):
            answers.append([])
            text = text[label.end() :]
        if labelled and _EDGE_LABEL.search(text):
            source.note("the edges' labels are ignored")
            text = _EDGE_LABEL.sub(r"\1)", text)
        answers[-1].append(Line(number, text))
    source.check_rows(len(answers))
    parts = [part for part in map(source.part, answers) if part.lines]
    if not typed and len(parts) < 2:
        return parts or [source]
    graphs = [part for part in parts if part.lines[1:] or not all(_ASIDE.fullmatch(t[:300]) for _, t in part.lines)]
    return graphs or [source.part([Line(*each) for each in typed.items()])]


def without_properties(source: Source) -> Source:
    """The text with lines such as "Girth: 3" made comments."""
    found = ((number, _PROPERTY.fullmatch(text.rstrip(",;\t"))) for number, text in source.lines)
    pairs = {number: (pair[1].lower(), pair[2]) for number, pair in found if pair}
    scalars = {number: key for number, (key, value) in pairs.items() if _SCALAR.fullmatch(value)}
    dropped = {number for number, (key, _) in pairs.items() if key in ("vertices", "nodes", "name", "title")}
    dropped |= {number for number, key in scalars.items() if re.fullmatch(_KNOWN, key)}
    # House of Graphs has invariants of one word among those of several.
    for _, run in groupby(enumerate(scalars), lambda each: each[1] - each[0]):
        numbers = [number for _, number in run]
        if any(" " in scalars[number] for number in numbers):
            dropped |= {number for number in numbers if len(scalars[number]) > 3}
    # A key that is used elsewhere is a vertex.
    used = {word for _, text in source.lines for word in re.findall(r"\w+", text.lower().partition(":")[2])}
    if not (dropped := {number for number in dropped if pairs[number][0] not in used}):
        return source
    source.note(f"lines that give properties of the graph are passed over, first line {min(dropped)}")
    return source.part([Line(n, _MARK + text if n in dropped else text) for n, text in source.raw_lines])


def as_declared(reader: Reader, alone: bool, source: Source) -> Listing:
    """The graph with as many vertices as the text round it declares. If it is alone, its edges are counted too."""
    listing = reader(source)
    sizes = [len(listing.edges), len({frozenset(row.cells) for row in listing.edges})]
    for number, text in source.raw_lines if alone else ():
        if (size := re.match(rf"(?i)#: (?:{_SIZE}) ?[:=]\s*(\w+)", text)) and size[1] not in map(str, sizes):
            message = f"there are {sizes[1]} edges, not as many as this line declares; correct the one or the other"
            raise source.error(message, number)
    text = source.text[:10_000] if (alone or len(source.lines) == 1) and not (listing.vertices or listing.named) else ""
    lists = re.findall(_VERTEX_LIST, text)
    orders = [*map(int, re.findall(_VERTEX_COUNT, text)), *(each.strip(" ,").count(",") + 1 for each in lists)]
    return replace(listing, order=max([listing.order, *orders]))
