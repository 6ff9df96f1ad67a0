"""Edges in brackets, as Python, Sage, Mathematica and LaTeX write them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from ramseycheck.formats.listing import Row
from ramseycheck.formats.source import Line, Source, shown, unquoted

_CLOSERS = {"(": ")", "[": "]", "{": "}", "<": ">"}
_TOKEN = re.compile(
    r"""(?:(?<![\w.])([\w.]{1,60})(?=[(\[]|<[0-9]))?"""
    r"""([()\[\]{}]|"[^"]*"|'[^']*'(?!\w)|\w{1,40}=|(?:<-{1,3}>|->|[^\s,;()\[\]{}<>])+|[<>])"""
)
_OPENS = re.compile(
    r"(?:[^=]{1,40}= ?|edges ?: ?)?(?:(?:graph )?[(\[{<](?!\w{1,40}>-|-)"
    r"|[\w.]{1,40}[(\[<](?:[0-9]+ ?[,|] ?){0,2}[(\[{])",
    re.IGNORECASE,
)
# Calls that take the edges as they are. Any other may make another graph of them, as a complement does.
_CONSTRUCTOR = re.compile(
    r"(?:\w+\.)*(?:(?:multi|di|hyper|simple)?graph|(?:out)?edge(?:data)?view|(?:add_|from_)?edge(?:s|s_from|list)"
    r"|array|matrix|tensor|list|tuple|sorted|incidencestructure|of)",
    re.IGNORECASE,
)
_OPTION = re.compile(r"[a-z_]+=.*|[A-Z][a-z]+[A-Z]\w+(?:->.*)?")
# How Python prints a set, and numpy a number.
_WRAPPER = re.compile(r"\b(?:frozenset|set)(?=\()|\b(?:np|numpy)\.\w{1,10}\(([^()]{1,100})\)")


@dataclass
class _Group:
    line: int
    closer: str = ""
    call: str = ""
    words: list[Row] = field(default_factory=list)
    groups: list["_Group"] = field(default_factory=list)
    has_options: bool = False

    @property
    def holds_edges(self) -> bool:
        return bool(self.groups) or any("->" in word.cells[0] for word in self.words)


def is_bracketed(lines: Sequence[Line]) -> bool:
    opening = [line for line in lines if _OPENS.match(line.text.lstrip())]
    # A heading such as [edges] over plain rows does not count, but the rows of one long list do.
    return bool(opening) and (2 * len(opening) >= len(lines) or lines[-1].text.rstrip(" \t;,.$")[-1:] in ")]}")


def without_lone_brackets(lines: list[Line]) -> list[Line]:
    """One pair round everything, as in MATLAB's [0 1; 1 2], says nothing."""
    whole = re.fullmatch(r"(?:\w{1,40} ?= ?)?[(\[{]([^()\[\]{}]*)[)\]}] ?[;.]?", "\n".join(text for _, text in lines))
    if whole is None:
        return lines
    return [Line(line.number, text) for line, text in zip(lines, whole[1].split("\n"), strict=True) if text.strip()]


def bracketed_rows(source: Source, lines: Sequence[Line]) -> list[Row]:
    """A row for each innermost pair of brackets."""
    group = _parse(source, lines)
    if not group.groups:
        raise source.error("no edge in brackets is found")
    first_line = group.groups[0].line
    if title := [word for word in group.words if (word.line or 0) < first_line]:
        source.note(f"the text before line {first_line} is taken for a title")
    # Only a name, as in "E = [...]", or a full stop may stand beside the outermost brackets.
    stray = [word for word in group.words[len(title) :] if word.cells not in ((".",), ("and",))]
    if len(group.groups) == 1:
        stray = [word for word in stray if word.line != first_line]
    while not stray and (inner := _edge_argument(source, group)):
        group = inner
        # Magma and Maple give the number of vertices first.
        stray = [word for word in group.words if not (group.call and re.fullmatch("[0-9|]+", word.cells[0]))]
        if not group.groups:
            return [Row(tuple(word.cells[0] for word in group.words), group.line)]
    if stray:
        raise source.error(f"{stray[0]} stands outside the brackets of any edge", stray[0].line)
    edges = [each.groups[0] if len(each.groups) == 1 and not each.words else each for each in group.groups]
    if deep := next((each for each in edges if each.groups), None):
        raise source.error(
            "an edge holds further brackets; give one graph only, and put a name with brackets in quotes", deep.line
        )
    return [Row(tuple(word.cells[0] for word in each.words), each.line) for each in edges]


def _edge_argument(source: Source, group: _Group) -> _Group | None:
    """The brackets inside that hold all the edges, as in Graph(vertices, edges); none if these are the last such."""
    *before, last = group.groups
    if not last.holds_edges or len(before) > 1 or any(each.holds_edges for each in before):
        if len(before) == 1 and group.call.lower() == "graph" and last.closer == "]" and not last.groups:
            raise source.error("the two lists may give the ends of each edge; list the edges as pairs", group.line)
        return None
    for vertices in before:
        ends = {word.cells for each in last.groups for word in each.words}
        if not (group.call or len(last.groups) > 1) or not ends <= {word.cells for word in vertices.words}:
            return None
    return last


def _parse(source: Source, lines: Sequence[Line]) -> _Group:
    stack, opened = [_Group(0)], 0
    for number, text in lines:
        for call, token in _TOKEN.findall(_WRAPPER.sub(r"\1", text)):
            group = stack[-1]
            if token in _CLOSERS:
                source.check_depth(len(stack), number)
                source.check_rows(opened := opened + 1)
                stack.append(_Group(number, _CLOSERS[token], call, has_options=group.has_options))
                if group.has_options:
                    continue
                if call and not _CONSTRUCTOR.fullmatch(call):
                    raise source.error(f"{shown(call + token)} is not worked out; give the list of edges alone", number)
                group.groups.append(stack[-1])
            elif token in _CLOSERS.values():
                if stack.pop().closer != token:
                    raise source.error(f"the bracket {shown(token)} closes nothing", number)
            elif group.call and group.groups and _OPTION.fullmatch(token):
                group.has_options = True
            elif _OPTION.fullmatch(token) and stack[-2:][0].call == "Graph" and len(stack[-2].groups) == 3:
                # Mathematica may put the options in a list of their own.
                stack[-2].groups.pop()
                stack[-2].has_options = group.has_options = True
            elif not group.has_options:
                group.words.append(Row((unquoted(token),), number))
    if len(stack) > 1:
        raise source.error(f"a bracket is not closed by {shown(stack[-1].closer)}", stack[-1].line)
    return stack[0]
