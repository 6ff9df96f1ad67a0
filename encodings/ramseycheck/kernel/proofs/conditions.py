"""Conditions in plain words, which mean exactly what is checked. Names may stand for one vertex unless they are
called distinct.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from typing import assert_never

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.names import spelled_name
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.tree import label, numbered_vertices


class ConditionWords:
    def __init__(self, game: Game, reserved: Iterable[str] = ()) -> None:
        self._complete = game.board.complete
        self._shown: dict[object, str] = {name: name for name in numbered_vertices(game)}
        self._taken = {*self._shown.values(), *reserved}
        self.subtracts_vertices = False  # whether some sum so far has had counts of vertices with both signs
        self._uses: Counter[str] = Counter()

    def name(self, name: str, free_in_pattern: bool = False) -> str:
        """The name as it is printed.

        Different names never look alike, and none can pass for a vertex of the board or for a number.
        """
        key = (name,) if free_in_pattern else name
        if key not in self._shown:
            text = stem = re.sub(r"\A(?![A-Za-z])", "v", re.sub(r"[^A-Za-z0-9]", "_", label(name)))[:20]
            while text in self._taken:
                self._uses[stem] += 1
                text = f"{stem}_{self._uses[stem] + 1}"
            self._shown[key] = text
            self._taken.add(text)
        return spelled_name(self._shown[key])

    def names(self, names: Iterable[str]) -> str:
        return ", ".join(map(self.name, names))

    def edge(self, edge: f.EdgeTerm) -> str:
        return self.name(edge) if isinstance(edge, str) else "-".join(map(self.name, edge))

    def of(self, node: f.Formula, sign: bool = True) -> str:
        verb, junction = ("is", " and ") if sign else ("is not", " or ")
        match node:
            case f.Not(body):
                return self.of(body, not sign)
            case f.All(parts):
                return junction.join(f"({self.of(part, sign)})" for part in parts) or f"0 = {int(not sign)}"
            case f.Equal(one, other) | f.SameEdge(one, other):
                same = f"{self.edge(one)} {verb} {self.edge(other)}"
                if isinstance(one, str) or isinstance(other, str):
                    return same
                return f"({self.names(one)} are {'' if sign else 'not all '}distinct){junction}({same})"
            case f.Incident(vertex, edge):
                return f"{self.name(vertex)} {verb} in {self.edge(edge)}"
            case f.IsEdge(vertices):
                return f"{self.edge(vertices)} {verb} an edge of the board"
            case f.OnBoard(name, part):
                return f"{self.name(name)} {verb} on board {part + 1}"
            case f.Owns(players, edge, time):
                return f"{self.edge(edge)} {verb} {self._owned(players, time)}"
            case f.Exists(names, among, body):
                if not names:
                    return self.of(body, sign)
                which = f"{'some' if sign else 'all'} {'distinct ' if names[1:] else ''}{self.names(names)}"
                scope = "" if among is None else f" among {self.names(among) or 'no vertices'}"
                return f"for {which}{scope}: {self.of(body, sign)}"
            case f.HasCopy():
                return self._copy(node, sign)
            case f.AtLeast(terms, bound):
                total = self._sum(terms)
                return f"{total} is at least {bound}" if sign else f"{total} is at most {bound - 1}"
            case _:
                assert_never(node)

    def _owned(self, players: tuple[Player, ...], time: f.Time) -> str:
        return (
            f"owned by {'either player' if len(players) > 1 else players[0]}{f' at {self.name(time)}' if time else ''}"
        )

    def _copy(self, node: f.HasCopy, sign: bool) -> str:
        pattern, owned = node.pattern, self._owned(node.players, node.time)
        places, sizes = dict(zip(pattern.vertices, node.places, strict=True)), class_sizes(pattern)
        shown = {v: self.name(places[v] or v, not places[v]) for v in [*fixed_vertices(pattern), *sizes]}
        edges = pattern_words(pattern, shown.__getitem__)
        parts = [f"{', '.join(f'each {name}' if v in sizes else name for v, name in shown.items())} are distinct"]
        if node.least == pattern.size and not node.more:
            parts.append(f"all of {edges} are {owned}")
        else:
            parts += [] if self._complete else [f"all of {edges} are edges of the board"]
            least = f"({node.least} + {self._sum(node.more)})" if node.more else node.least
            parts.append(f"at least {least} of {edges} are {owned}")
            if len(node.players) == 1:
                parts.append(f"none of {edges} are {self._owned((node.players[0].other,), node.time)}")
        body = " and ".join(f"({part})" for part in parts)
        if free := [
            f"{sizes[v]} vertices {name}" if v in sizes else name for v, name in shown.items() if not places[v]
        ]:
            return f"there are {'' if sign else 'no '}{', '.join(free)} such that ({body})"
        return body if sign else f"it is false that ({body})"

    def _sum(self, terms: f.Terms) -> str:
        self.subtracts_vertices |= len({weight > 0 for weight, term in terms if isinstance(term, f.VertexCount)}) > 1
        parts = (f"{'' if weight == 1 else f'{weight} * '}[{self.summand(term)}]" for weight, term in terms)
        return " + ".join(parts) or "0"

    def summand(self, term: f.Summand) -> str:
        if isinstance(term, f.VertexCount):
            return f"the number of vertices {self.name(term.name)} such that {self.of(term.body)}"
        if not isinstance(term, f.EdgeCount):
            return f"1 if {self.of(term)}, else 0"
        text = f"the number of edges {self._owned(term.players, term.time)}"
        if term.body != f.TRUE:
            text += f", each called {self.name(term.name)}, such that {self.of(term.body)}"
        return text


def class_sizes(pattern: Hypergraph) -> dict[str, int | Linear]:
    """For each class of a growing pattern, one member that stands for all, and their number."""
    return {members[0]: size for members, size in pattern.classes} if isinstance(pattern, Growing) else {}


def fixed_vertices(pattern: Hypergraph) -> list[str]:
    twins = {vertex for members, _ in pattern.classes for vertex in members} if isinstance(pattern, Growing) else ()
    return [vertex for vertex in pattern.vertices if vertex not in twins]


def pattern_words(pattern: Hypergraph, name: Callable[[str], str]) -> str:
    """The edges. A class of a growing pattern has those of one member, and never those of its sample."""

    def spell(edges: Iterable[tuple[str, ...]]) -> str:
        return " ".join("-".join(map(name, edge)) for edge in edges)

    fixed = set(fixed_vertices(pattern))
    parts = [spell(filter(fixed.issuperset, pattern.edges))]
    parts += [f"{spell(e for e in pattern.edges if v in e)} for each {name(v)}" for v in class_sizes(pattern)]
    return f"[{'; '.join(filter(None, parts))}]" if parts[1:] else parts[0]
