"""Targets by name, in the field's notation: K4, K2,3, book(4), K6-K4, K4-e, 2K3, K3+C4, K4^(3)."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache
from math import comb

from ramseycheck.families import biclique, book, complete, complete_bipartite, cycle, path, wheel
from ramseycheck.formats.listing import Listing, Row
from ramseycheck.formats.source import Line, Source
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph, check_size

EXAMPLES = "K4, C5, P4, K2,3, K4-e, 2K3 or book(4)"

_FAMILIES: dict[str, Callable[..., Hypergraph]] = {
    "k": lambda *sizes: complete_bipartite(*sizes) if sizes[1:] else complete(*sizes),
    "c": cycle,
    "p": path,
    "w": wheel,
    "book": book,
    "biclique": biclique,
}
_SUBSCRIPTS = {0x2080 + digit: str(digit) for digit in range(10)}
# How papers and shells have a name, and how the grammar has it. A family's brackets may be left out.
_SPELLINGS = [
    (r"[\u2010-\u2015\u2212\u2216]|\\setminus|\\(?= ?[kcpwe(0-9])", "-"),
    (r"[\u222a\u2294]|\\(?:sq)?cup", "+"),
    (r"(?<=[-+(,{^]) +| +(?=[-+(),}^])|^\$ *| *\$$", ""),
    (r"\^(?:-|\{-\})", "-e"),
    (r"\^\{?(?:\(([0-9]+)\)|([0-9]+))\}?", r"^\1\2"),
    (r"(?<=[a-z])(\^[0-9]+)?_?(?:[({]([0-9,]+)[)}]|([0-9,]+))", r"\2\3\1"),
    (r"k2,([0-9]+)\(([0-9]+)\)", r"biclique\1,\2"),
]
_NUMBER = "[0-9]{1,9}"
_GRAPH = rf"(?:(?:k|biclique){_NUMBER},|[kcpw]|book|biclique){_NUMBER}(?:\^{_NUMBER})?"
_COPIES = rf"(?:[1-9][0-9]{{0,8}})?{_GRAPH}"
_TERM = re.compile(rf"({_COPIES})(?:-(e|{_COPIES}|\({_COPIES}(?:\+{_COPIES})*\)))?")
# c4-c5 and p1-p2 name no graph, so they are edges.
_NAME = re.compile(rf"(?![cpw][0-9]+-[cpw]){_TERM.pattern}(?:\+{_TERM.pattern})*")
# With a slip in it, as in K4-f, a name must not pass for an edge.
NEAR_NAME = re.compile(r"[0-9]*[KCPW]_?[0-9][0-9,]*(?: ?[-+^] ?[^\s,;]*)?|[A-Z][\w,]+ ?- ?(?:e|[0-9]*[KCP][0-9]+)")


def is_name(text: str) -> bool:
    """Whether the text is written as a name, even as that of no graph, such as C2."""
    return len(text) < 200 and _NAME.fullmatch(_spelling(text)) is not None


def named_target(text: str) -> Hypergraph | None:
    """The target with this name, or None if the text is no name."""
    return read_name(text).named if is_name(text) else None


def read_named(source: Source, line: Line | None = None) -> Listing:
    """Read the name on this line, or on the text's only line."""
    number, text = line or source.lines[0]
    try:
        return read_name(text)
    except InputError as error:
        advice = "if it is an edge, use --read-as dashes" if "-" in text else ""
        raise source.error(error.message, number, advice) from None


@lru_cache
def read_name(text: str) -> Listing:
    terms = _TERM.findall(_spelling(text))
    if re.fullmatch(_GRAPH, _spelling(text)):
        graph = _family(terms[0][0])
        return Listing("a name", list(map(Row, graph.edges)), named=graph)
    union = _union([part for graph, less in terms for part in ([_less(graph, less)] if less else _copies(graph))])
    name = re.sub("(?<![a-z])[kcpw]", lambda found: found[0].upper(), _spelling(text))
    name = re.sub(r"(?<=[\^ke])[0-9,]+", r"(\g<0>)", name)
    return replace(union, named=Hypergraph.of([row.cells for row in union.edges], name=name))


def _spelling(text: str) -> str:
    text = text.strip().lower().translate(_SUBSCRIPTS)
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text


def _family(name: str) -> Hypergraph:
    name, _, uniformity = name.partition("^")
    family = name.rstrip("0123456789,")
    sizes = [int(size) for size in name.removeprefix(family).split(",")]
    if not uniformity:
        return _FAMILIES[family](*sizes)
    if family != "k" or sizes[1:]:
        raise InputError(f"papers differ on ^({uniformity}) here; for common centres, use --lift {uniformity}")
    return complete(sizes[0], int(uniformity))


def _copies(term: str) -> list[Listing]:
    name = term.lstrip("0123456789")
    count = int(term.removesuffix(name) or 1)
    check_size(count, 0)
    if name in ("k1", "p1"):
        return [Listing("a name", [], ["1"])] * count
    graph = _family(name)
    return [Listing("a name", list(map(Row, graph.edges)), graph.vertices)] * count


def _union(parts: list[Listing]) -> Listing:
    """The disjoint union. As on disjoint boards, the second graph's vertex x is x@2."""
    edges, vertices = list[Row](), list[str]()
    for number, part in enumerate(parts, 1):
        suffix = f"@{number}" if number > 1 else ""
        edges += [Row(tuple(vertex + suffix for vertex in row.cells)) for row in part.edges]
        vertices += [vertex + suffix for vertex in part.vertices]
    return Listing("a name", edges, vertices)


def _less(name: str, less: str) -> Listing:
    """The graph less an edge or a subgraph's edges, where it does not matter which. They go from its last vertices."""
    graph, *others = _copies(name)
    size = len(graph.edges[0].cells) if graph.edges else 0
    is_complete = len(graph.edges) == comb(len(graph.vertices), size)
    if others or not (is_complete or (less == "e" and name[0] in "kc")):
        raise InputError(f"it matters which edges are taken from {name.capitalize()}; list those that are left")
    if less == "e":
        return replace(graph, edges=graph.edges[:-1])
    taken = _union([part for term in less.strip("()").split("+") for part in _copies(term)])
    if len(taken.vertices) > len(graph.vertices) or {len(row.cells) for row in taken.edges} != {size}:
        raise InputError(f"{name.capitalize()} has no edges that form {less.upper()}")
    place = dict(zip(reversed(taken.vertices), reversed(graph.vertices), strict=False))
    gone = {frozenset(place[vertex] for vertex in row.cells) for row in taken.edges}
    return replace(graph, edges=[row for row in graph.edges if frozenset(row.cells) not in gone])
