"""Edges in brackets, as Python, Sage, Mathematica and LaTeX write them."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from ramseycheck.formats.listing import Row
from ramseycheck.formats.source import Line, Source, shown, unquoted

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_TOKEN = re.compile(
    r"""(?:(?<![\w.])([\w.]{1,60})(?=[(\[]|<[0-9]))?"""
    r"""([()\[\]{}]|"[^"]*"|'[^']*'(?!\w)|\w{1,40}=|(?:<-{1,3}>|->|[^\s,;()\[\]{}<>])+|[<>])"""
)
_OPENS = re.compile(
    r"(?i)(?:[^=]{1,40}= ?|edges ?: ?)?(?:(?:graph )?[(\[{<](?!\w{1,40}>-|-)"
    r"|[\w.]{1,40}[(\[<](?:[0-9]+ ?[,|] ?){0,2}[(\[{])"
)
# Calls that take the edges as they are. Any other may make another graph of them, as a complement does.
_CONSTRUCTOR = re.compile(
    r"(?i)|(?:\w+\.)*(?:(?:multi|di|hyper|simple)?graph|(?:out)?edge(?:data)?view|(?:add_|from_)?edge(?:s|s_from|list)"
    r"|array|matrix|tensor|list|tuple|sorted|incidencestructure|of)"
)
_OPTION = re.compile(r"[a-z_]+=.*|[A-Z][a-z]+[A-Z]\w+(?:->.*)?")
# How Python prints a set, and numpy a number.
_WRAPPER = re.compile(r"\b(?:frozenset|set)(?=\()|\b(?:np|numpy)\.\w{1,10}\(([^()]{1,100})\)")


class _Node(NamedTuple):
    """A word, or a pair of brackets with the name before it."""

    line: int
    word: str
    closer: str = ""
    inside: Sequence["_Node"] = ()

    @property
    def holds_edges(self) -> bool:
        return any(each.closer or "->" in each.word for each in self.inside)


def is_bracketed(lines: Sequence[Line]) -> bool:
    opening = [line for line in lines if _OPENS.match(line.text.lstrip())]
    # A heading such as [edges] over plain rows does not count, but the rows of one long list do.
    return bool(opening) and (2 * len(opening) >= len(lines) or lines[-1].text.rstrip(" \t;,.$")[-1:] in ")]}")


def without_lone_brackets(lines: list[Line]) -> list[Line]:
    """Drop a single pair of brackets round everything, as in MATLAB's [0 1; 1 2]."""
    whole = re.fullmatch(r"(?:\w{1,40} ?= ?)?[(\[{]([^()\[\]{}]*)[)\]}] ?[;.]?", "\n".join(text for _, text in lines))
    inside = zip(lines, whole[1].split("\n"), strict=True) if whole else ()
    return [Line(line.number, text) for line, text in inside if text.strip()] if whole else lines


def bracketed_rows(source: Source, lines: Sequence[Line]) -> list[Row]:
    """A row for each innermost pair of brackets. A title or a name may stand before them, and a stop after."""
    nodes = [node for node in _parse(source, lines) if node.closer or node.word not in (".", "and")]
    first = next((i for i, node in enumerate(nodes) if node.closer), 0)
    if nodes and nodes[0].line < nodes[first].line:
        source.note(f"the text before line {nodes[first].line} is taken for a title")
    return _rows(source, nodes[first:], "")


def _rows(source: Source, nodes: Sequence[_Node], call: str) -> list[Row]:
    if call:
        # Magma and Maple give the number of vertices first. Mathematica may put its options in a list of their own.
        nodes = [node for node in nodes if node.closer or not re.fullmatch("[0-9|]+", node.word)]
        nodes = [*nodes[:1], *takewhile(lambda node: not _OPTION.fullmatch((node.inside or [node])[0].word), nodes[1:])]
    for node in nodes:
        if not node.closer:
            raise source.error(f"{shown(node.word)} stands outside the brackets of any edge", node.line)
        if not _CONSTRUCTOR.fullmatch(node.word):
            opener = "([{<"[")]}>".index(node.closer)]
            raise source.error(f"{shown(node.word + opener)} is not worked out; give the edges alone", node.line)
    # The edges may come after a list of the vertices.
    if nodes and nodes[-1].holds_edges and (len(nodes) == 1 or _are_vertices_and_edges(nodes)):
        if any(each.closer for each in nodes[-1].inside):
            return _rows(source, nodes[-1].inside, nodes[-1].word)
        nodes = nodes[-1:]
    if len(nodes) == 2 and call.lower() == "graph" and nodes[1].closer == "]":
        raise source.error("the two lists may give the ends of each edge; list the edges as pairs", nodes[0].line)
    edges = [node.inside[0] if len(node.inside) == 1 and node.inside[0].closer else node for node in nodes]
    for edge in (edge for edge in edges if any(each.closer for each in edge.inside)):
        message = "an edge holds further brackets; give one graph only, and put a name with brackets in quotes"
        raise source.error(message, edge.line)
    return [Row(tuple(unquoted(each.word) for each in edge.inside), edge.line) for edge in edges]


def _are_vertices_and_edges(nodes: Sequence[_Node]) -> bool:
    ends = {end.word for edge in nodes[-1].inside for end in edge.inside}
    return len(nodes) == 2 and not nodes[0].holds_edges and ends <= {vertex.word for vertex in nodes[0].inside}


def _parse(source: Source, lines: Sequence[Line]) -> list[_Node]:
    stack: list[list[_Node]] = [[]]
    for number, text in lines:
        for call, token in _TOKEN.findall(_WRAPPER.sub(r"\1", text)):
            if token in _CLOSERS:
                source.check_depth(len(stack), number)
                stack.append([])
                stack[-2].append(_Node(number, call, _CLOSERS[token], stack[-1]))
            elif token not in _CLOSERS.values():
                stack[-1].append(_Node(number, token))
            elif len(stack) > 1 and stack[-2][-1].closer == token:
                stack.pop()
            else:
                raise source.error(f"the bracket {shown(token)} closes nothing", number)
    if len(stack) > 1:
        raise source.error(f"a bracket is not closed by {shown(stack[-2][-1].closer)}", stack[-2][-1].line)
    return stack[0]
