"""What stands round a graph that was copied from a terminal or a web page: prompts, and lists of properties."""

import re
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
_SIZE = re.compile(r"(?:number of |num )?edges|size|m|\|e\|")
_ANY_VALUE = re.compile(r"(?:[Vv]ertices|[Nn]odes|Name|Title) ?[:=]")
_KNOWN = re.compile(
    rf"{_SIZE.pattern}|vertices|nodes|order|n|\|v\||uniformity"
    "|acyclic|bipartite|connected|density|diameter|genus|girth|planar|radius|regular"
)


def printed(source: Source) -> list[Source]:
    """What the program printed at each prompt, or else what was typed. Without prompts, the whole text."""
    lines = [line._replace(text="") if _REMARK.fullmatch(line.text) else line for line in source.raw_lines]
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
    parts = [source.part(answer) for answer in answers if any(text.strip() for _, text in answer)]
    if not typed and len(parts) < 2:
        return parts or [source]
    graphs = [part for part in parts if part.lines[1:] or not all(_ASIDE.fullmatch(t[:300]) for _, t in part.lines)]
    return graphs or [source.part([Line(*each) for each in typed.items()])]


def without_properties(source: Source) -> tuple[Source, Line | None]:
    """The text without lines such as "Girth: 3", and the number of edges if one of them declares it."""
    pairs = {
        number: (found[1].lower(), found[2])
        for number, text in source.lines
        if (found := _PROPERTY.fullmatch(text.rstrip(",;\t")))
    }
    scalars = {number: key for number, (key, value) in pairs.items() if _SCALAR.fullmatch(value)}
    dropped = {number for number, text in source.lines if number in pairs and _ANY_VALUE.match(text)}
    dropped |= {number for number, key in scalars.items() if _KNOWN.fullmatch(key)}
    # House of Graphs has invariants of one word among those of several.
    for _, run in groupby(enumerate(scalars), lambda each: each[1] - each[0]):
        numbers = [number for _, number in run]
        if any(" " in scalars[number] for number in numbers):
            dropped |= {number for number in numbers if len(scalars[number]) > 3}
    # A key that is used elsewhere is a vertex.
    used = {word for _, text in source.lines for word in re.findall(r"\w+", text.lower().partition(":")[2])}
    dropped = {number for number in dropped if pairs[number][0] not in used}
    if not dropped:
        return source, None
    source.note(f"lines that give properties of the graph are passed over, first line {min(dropped)}")
    sizes = [Line(number, pairs[number][1]) for number in sorted(dropped) if _SIZE.fullmatch(pairs[number][0])]
    return source.part([line for line in source.raw_lines if line.number not in dropped]), next(iter(sizes), None)


def of_declared_size(reader: Reader, size: Line, source: Source) -> Listing:
    listing = reader(source)
    distinct = len({frozenset(row.cells) for row in listing.edges})
    if size.text not in (str(distinct), str(len(listing.edges))):
        message = f"there are {distinct} edges, not as many as this line declares; correct the one or the other"
        raise source.error(message, size.number)
    return listing
