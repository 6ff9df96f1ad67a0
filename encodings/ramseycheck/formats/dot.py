"""Graphviz's language DOT."""

import re
from functools import cache, partial
from itertools import pairwise, product
from typing import Any

from lark import Lark, UnexpectedInput

from ramseycheck.formats.listing import DIRECTED, Entry, Listing, Row, labelled
from ramseycheck.formats.source import Source

MAX_LENGTH = 100_000

_GRAMMAR = r"""
    start: "strict"i? (GRAPH | DIGRAPH) name? body ";"?
    body: "{" ((chain | defaults | setting) ";"?)* "}"
    chain: (nodes | subgraph) (SIGN (nodes | subgraph))* attributes
    defaults: (GRAPH | NODE | EDGE) attributes
    nodes: node ("," node)*
    node: name (":" name)*
    subgraph: ("subgraph"i name?)? body
    attributes: ("[" (setting ("," | ";")?)* "]")*
    setting: name "=" name
    name: ID | NUMERAL | HTML | QUOTED ("+" QUOTED)*
    GRAPH: "graph"i
    DIGRAPH: "digraph"i
    NODE: "node"i
    EDGE: "edge"i
    SIGN: "--" | "->"
    ID: /[a-z_\x80-\U0010ffff][\w\x80-\U0010ffff]*/i
    NUMERAL: /-?(\.[0-9]+|[0-9]+(\.[0-9]*)?)(?![\w.])/
    HTML: /<([^<>]|<[^<>]*>)*>/
    QUOTED: /"([^"\\]|\\.)*"/s
    %ignore /\s+|(\/\/|#)[^\n]*|\/\*.*?\*\//s
"""
_QUOTED = r'"(?:[^"\\]|\\.)*+"?'
_START = re.compile(
    rf"(?si){_QUOTED}|(?://|#)[^\n]*|/\*.*?(?:\*/|\Z)|\b(?:strict\s+)?(?:di)?graph\b\s*+(?:{_QUOTED}|\w*+)\s*+(\{{)"
)


def dot_entries(source: Source) -> list[Entry]:
    """Cut the graphs apart at their first words, so that a fault concerns one of them."""
    starts = [found.start() for found in _START.finditer(source.text) if found[1]]
    entries, line = [], source.first_line
    for start, end in pairwise([0, *starts[1:], len(source.text)]):
        entries.append(Entry(source, line, partial(_read_graph, source.text[start:end], line)))
        line += source.text.count("\n", start, end)
    return entries


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", lexer="basic")


def _read_graph(text: str, line: int, source: Source) -> Listing:
    if len(text) > MAX_LENGTH:
        raise source.error(f"a graph in DOT may have at most {MAX_LENGTH:,} characters", line)
    try:
        kind, *_, body = _parser().parse(text).children
    except UnexpectedInput as error:
        raise source.error(f"this is not valid DOT, at column {error.column}", line + error.line - 1) from None
    if str(kind).lower() == "digraph":
        source.note(DIRECTED)
    edges: list[Row] = []
    labels: dict[str, str] = {}
    # A subgraph that is opened again keeps the nodes that it had.
    members: dict[tuple[object, ...], dict[str, None]] = {}

    def nodes_of(end: Any, path: tuple[object, ...]) -> dict[str, None]:
        if end.data == "nodes":
            return {_name(node.children[0]): None for node in end.children}
        *name, inside = end.children
        return walk(inside, (*path, _name(*name) if name else object()))

    def walk(body: Any, path: tuple[object, ...]) -> dict[str, None]:
        source.check_depth(len(path) + 1)
        nodes = members.setdefault(path, {})
        for statement in (each for each in body.children if each.data != "setting"):
            *parts, attributes = statement.children
            settings = {_name(each.children[0]): _name(each.children[1]) for each in attributes.children}
            if "invis" in settings.get("style", "") and (parts[1:] or getattr(parts[0], "type", "") == "EDGE"):
                raise source.error("an edge is invisible, so it may serve the layout only; delete it or its style")
            ends = [nodes_of(end, path) for end in parts[::2] if statement.data == "chain"]
            for tails, heads in pairwise(ends):
                source.check_rows(len(edges) + len(tails) * len(heads))
                edges.extend(Row(edge, line + parts[1].line - 1) for edge in product(tails, heads))
            label = settings.get("label") if len(ends) == 1 and parts[0].data == "nodes" else None
            for node in (node for end in ends for node in end):
                nodes[node] = None
                labels[node] = label.replace(r"\N", node) if label else labels.get(node, "")
        return nodes

    walk(body, ())
    return labelled("DOT", edges, labels)


def _name(name: Any) -> str:
    text = "".join(part[1:-1] if part[0] in '"<' else part for part in name.children)
    return re.sub(r'\\(")|\\\n|(\\\\)', r"\1\2", text)
