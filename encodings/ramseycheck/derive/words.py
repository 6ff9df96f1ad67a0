"""A derived lemma in words."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Sequence

from ramseycheck.derive.recipe import Distraction
from ramseycheck.families import biclique, book
from ramseycheck.kernel.game.copies import find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.pattern import Pattern

_NUMERALS = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def numeral(number: int) -> str:
    """The label of a hypothesis, such as (iii)."""
    text = ""
    for value, letters in _NUMERALS:
        times, number = divmod(number, value)
        text += letters * times
    return f"({text})"


def listed(words: Sequence[str]) -> str:
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def quoted(name: str) -> str:
    """A name with a space or a dash in it would run into its neighbours."""
    return f'"{name}"' if re.search(r"[\s,-]", name) else name


def edges_text(edges: Iterable[Iterable[str]]) -> str:
    return " ".join("-".join(map(quoted, edge)) for edge in edges)


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"


def describe(pattern: Pattern) -> str:
    """A noun phrase without its article, such as "book(3) with centre c and main x"."""
    if family := _as_family(pattern):
        return " with ".join(family)
    placed = [quoted(root) for root in pattern.roots if root in pattern.vertices]
    where = [f"with {listed(placed)} in place"] if placed else []
    where += [f"avoiding {listed(list(map(quoted, pattern.isolated)))}"] if pattern.isolated else []
    return f"copy of {edges_text(pattern.edges)} {', '.join(where)}"


def shape(pattern: Pattern) -> str:
    """The same, wherever its roots lie."""
    family = _as_family(pattern)
    return family[0] if family else f"copy of {edges_text(pattern.edges)}"


def holding(lemma: Distraction, player: Player = Player.SECOND) -> str:
    if not lemma.holds.edges:
        return f"{listed(lemma.parameters)} are distinct vertices"
    return f"{player} owns a {describe(lemma.holds)}"


def hypotheses(lemma: Distraction, player: Player = Player.SECOND) -> list[str]:
    """What the opponent must not have: a threat, and then each forbidden pattern."""
    things = ["has no threat", *(f"owns no {describe(pattern)}" for pattern in lemma.forbidden)]
    return [f"{numeral(number)} {player.other} {thing}" for number, thing in enumerate(things, 1)]


def statement(lemma: Distraction) -> list[str]:
    """The lemma, line by line."""
    attack, block = (edges_text([(*stem, lemma.fresh)]) for stem in (lemma.attack, lemma.block))
    return [
        f"Suppose that it is P2's turn, {holding(lemma)}, and",
        *(f"  {text}" for text in hypotheses(lemma)),
        f"Then P2 does not lose: again and again he takes {attack} for a fresh {lemma.fresh}, "
        f"and P1 must take {block}.",
    ]


def corollary_statement(lemma: Distraction, edges: int | None) -> list[str]:
    few = "" if edges is None else f" and at most {counted(edges, 'edge')}"
    return [
        f"Suppose that it is P2's turn, {holding(lemma)},",
        f"and P1 has no threat{few}. Then P2 does not lose.",
    ]


def _as_family(pattern: Pattern) -> tuple[str, str] | None:
    """The pattern's name as a book or a biclique, and its roots' roles, if those say all that there is to say."""
    if pattern.isolated:
        return None
    for family, graph in _families(pattern.graph):
        # In K2,2 any vertex can be called a main, so try that first.
        tries = [*({graph.vertices.index("x"): root} for root in pattern.roots), {}]
        copies = (find_copy(graph, Position.of(pattern.edges), [Player.FIRST], fixed=fixed) for fixed in tries)
        copy = next(filter(None, copies), None)
        if copy is None:
            continue
        place = dict(zip(graph.vertices, copy, strict=True))
        parts = []
        for role, noun in (("centre", "centre"), ("mains", "main"), ("pages", "page"), ("pendants", "pendant")):
            members = {place[vertex] for vertex in dict(graph.roles).get(role, ())}
            if roots := [quoted(root) for root in pattern.roots if root in members]:
                parts.append(f"{noun}{'s' * (len(roots) > 1)} {listed(roots)}")
        text = listed(parts)
        if dict(graph.roles).get("pendants") and {place["x"], place["y"]} & set(pattern.roots):
            text += f" (pendants on {place['x'] if place['x'] in pattern.roots else 'the other main'})"
        return family, text
    return None


def _families(graph: Hypergraph) -> Iterator[tuple[str, Hypergraph]]:
    """The book and the biclique with as many vertices and edges, where they have two pages or more."""
    vertices, edges = len(graph.vertices) - (graph.uniformity - 2), len(graph.edges)
    if vertices >= 4 and edges == 2 * vertices - 3:
        yield f"book({vertices - 2})", book(vertices - 2).lift(graph.uniformity)
    pages = edges - vertices + 2
    pendants = edges - 2 * pages
    if pages >= 2 and pendants >= 0:
        name = f"biclique({pages},{pendants})" if pendants else f"K2,{pages}"
        yield name, biclique(pages, pendants).lift(graph.uniformity)
