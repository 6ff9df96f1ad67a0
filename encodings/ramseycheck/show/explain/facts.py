"""Why a condition is true or false in a position: who owns the edge, the real count, the real progress."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from math import inf
from typing import NamedTuple, assert_never

from ramseycheck.kernel.game.copies import edges_of
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.positions.progress import fullest_copy
from ramseycheck.show.explain.idioms import Mapped, is_copy, reads_position, requirements, through
from ramseycheck.show.explain.names import shown_label
from ramseycheck.wording import counted, listed

_MOST_FACTS = 6


class Observation(NamedTuple):
    text: str
    edges: frozenset[Edge] = frozenset()  # those that it is about, for the picture


class Point(NamedTuple):
    """A sentence, or the heading of some facts."""

    heading: str
    facts: list[Observation]


def joined(facts: Iterable[Observation], before: str = "") -> Observation:
    parts = list(facts)
    edges = frozenset[Edge]().union(*(fact.edges for fact in parts))
    return Observation(before + "; ".join(fact.text for fact in parts), edges)


class Facts:
    """Puts facts about the positions of one game into words, with `name` for its vertices."""

    def __init__(self, referee: Referee, name: Callable[[str], str]) -> None:
        self.target, self.name = referee.target, name
        self._moves = {edge: number for number, edge in enumerate(referee.line, 1)}

    def of(self, node: f.Formula, moment: Moment) -> list[Observation]:
        """The first few facts that give the condition its value."""
        facts = list(dict.fromkeys(islice(self._of(node, moment), 4 * _MOST_FACTS)))
        return [*facts[:_MOST_FACTS], Observation("and so on")] if len(facts) > _MOST_FACTS else facts

    def text(self, edge: Iterable[str]) -> str:
        return "-".join(in_order(map(self.name, edge)))

    def texts(self, edges: Iterable[Edge]) -> str:
        return " ".join(sorted(map(self.text, edges))) or "nothing"

    def move(self, edge: Edge) -> str:
        return self.text(edge) + (f" (move {self._moves[edge]})" if edge in self._moves else "")

    def values(self, names: Sequence[str], vertices: Sequence[str]) -> str:
        return ", ".join(
            f"{shown_label(name)} = {self.name(vertex)}" for name, vertex in zip(names, vertices, strict=True)
        )

    def ownership(self, term: f.EdgeTerm, moment: Moment, time: f.Time = None) -> Observation:
        edge = moment.edge(term)
        if not isinstance(term, str) and len(edge) < len(term):
            return Observation(f"{self.text(map(moment.vertex, term))} repeats a vertex")
        for player in BOTH:
            if edge in moment.at(time).edges(player):
                return Observation(f"{player} owns {self.move(edge)}{_at(time)}", frozenset([edge]))
        state = f"unclaimed{_at(time)}" if moment.board.is_edge(edge) else "no edge of the board"
        return Observation(f"{self.text(edge)} is {state}", frozenset([edge]))

    def _of(self, node: f.Formula, moment: Moment) -> Iterator[Observation]:
        verb = "is" if (value := moment.holds(node)) else "is not"
        match node:
            case f.Not(body):
                yield from self._of(body, moment)
            case f.All() if mapped := Mapped.of(node):
                yield self._mapped(mapped, moment)
            case f.All():
                yield from self._junction(requirements(node), value, moment)
            case f.Equal(one, other):
                here, there = self.name(moment.vertex(one)), self.name(moment.vertex(other))
                names = f"{shown_label(one)} and {shown_label(other)}"
                yield Observation(f"{names} are both {here}" if value else f"{here} is not {there}")
            case f.Incident(vertex, edge):
                yield Observation(f"{self.name(moment.vertex(vertex))} {verb} in {self.move(moment.edge(edge))}")
            case f.SameEdge(one, other):
                here, there = self.move(moment.edge(one)), self.move(moment.edge(other))
                yield Observation(f"both edges are {here}" if value else f"{here} is not {there}")
            case f.IsEdge(vertices):
                yield Observation(f"{self.text(map(moment.vertex, vertices))} {verb} an edge of the board")
            case f.OnBoard(name, part):
                place = moment.scope[name]
                shown = self.name(place) if isinstance(place, str) else self.move(moment.edge(name))
                yield Observation(f"{shown} {verb} on board {part + 1}")
            case f.Owns(_, edge, time):
                yield self.ownership(edge, moment, time)
            case f.Exists():
                yield from self._quantified(node, moment)
            case f.HasCopy():
                yield self._copy(node, moment)
            case f.AtLeast():
                yield from self._sum(node, value, moment)
            case _:
                assert_never(node)

    def _junction(self, parts: list[f.Formula], value: bool, moment: Moment) -> Iterator[Observation]:
        """Explain a conjunction by one false part, or by its true parts, preferring those about the position."""
        if not value:
            yield from self._of(next(part for part in parts if not moment.holds(part)), moment)
            return
        for part in list(filter(reads_position, parts)) or parts:
            yield from self._of(part, moment)

    def _mapped(self, mapped: Mapped, moment: Moment) -> Observation:
        source, wanted = moment.edge(mapped.source), moment.edge(mapped.image)
        image = frozenset(mapped.images.get(vertex, vertex) for vertex in source)
        said = f"{mapped} takes {self.move(source)} to {'itself' if image == source else self.text(image)}"
        return Observation(said if wanted in (image, source) else f"{said}, not to {self.text(wanted)}")

    def _quantified(self, node: f.Exists, moment: Moment) -> Iterator[Observation]:
        if (vertices := next(moment.solutions(node), None)) is not None:
            facts = self.of(node.body, moment.naming(dict(zip(node.names, vertices, strict=True))))
            yield joined(facts, f"with {self.values(node.names, vertices)}{', ' if facts else ''}" if vertices else "")
        elif lacking := self.no_copy(node, moment):
            yield from lacking
        elif node.names:
            yield Observation(f"no choice of {', '.join(map(shown_label, node.names))} will do")
        else:
            yield from self._of(node.body, moment)

    def no_copy(self, node: f.Exists, moment: Moment) -> list[Observation]:
        """Explain that there is no copy, if the vertices must lie in one and there is none wherever they lie."""
        outer = replace(moment, scope={name: each for name, each in moment.scope.items() if name not in node.names})
        copies = (part for part in requirements(node.body) if is_copy(part) and not outer.holds(part))
        return next((self.of(part, outer) for part in copies), [])

    def _copy(self, node: f.HasCopy, moment: Moment) -> Observation:
        position, pattern = moment.at(node.time), node.pattern
        fixed = {i: moment.vertex(name) for i, name in enumerate(node.places) if name and name in moment.scope}
        most, copy = fullest_copy(pattern, position, node.players, moment.board, fixed)
        edges = frozenset(edges_of(pattern, copy) if copy else ())
        owned, lacking = edges & position.claimed, edges - position.claimed
        owner, when = _owner(node.players), _at(node.time)
        places = listed([_in_role(pattern, pattern.vertices[i], self.name(vertex)) for i, vertex in fixed.items()])
        what = "the target" if pattern == self.target else str(pattern)
        what = f"copy of {what} with {places}" if places else f"copy of {what}"
        if copy is None:
            return Observation(f"no {what} is open to {owner}{when}")
        if not lacking:
            return Observation(f"{owner} {_has(node.players)} a {what}{when}: {self.texts(owned)}", owned)
        short = f", short of {least:g}" if most < (least := moment.least(node)) else ""
        last = f"{self.texts(lacking)} would complete a copy" if len(lacking) == 1 else ""
        if last and lacking == {frozenset(fixed.values())}:
            return Observation(
                f"{last} with {' and '.join(map(self.move, sorted(owned, key=self.text)))}{when}", lacking
            )
        if pattern == self.target and not fixed and len(node.players) == 1:
            said = f"{owner}'s progress{when} is {most}{short}"
        else:
            said = f"the best {what} has {counted(most, 'edge')} of {owner}{when}{short}"
        said += f": {self.texts(owned)}" if owned else ""
        return Observation(f"{said}; {last}", edges) if last else Observation(said, owned)

    def _sum(self, node: f.AtLeast, value: bool, moment: Moment) -> Iterator[Observation]:
        terms = [(weight, term, moment.count(term)) for weight, term in node.terms if weight]
        counts = [term for _, term, _ in terms if isinstance(term, f.VertexCount | f.EdgeCount)]
        left = sum(weight * number for weight, _, number in terms if weight > 0)
        right = node.bound - sum(weight * number for weight, _, number in terms if weight < 0)
        if len(terms) > 1 or not counts or terms[0][0] != 1:
            compared = f"more than {_number(right - 1)}" if value else f"less than {_number(right)}"
            yield Observation(f"the count is {_number(left)}, which is {compared}")
        yield from (self._counted(term, moment) for term in counts)
        for weight, term, number in terms:
            # The conditions that tip the sum this way.
            if not isinstance(term, f.VertexCount | f.EdgeCount) and (bool(number) == value) == (weight > 0):
                yield from self._of(term, moment)

    def _counted(self, term: f.VertexCount | f.EdgeCount, moment: Moment) -> Observation:
        def counts(value: str | Edge) -> bool:
            return moment.naming({term.name: value}).holds(term.body)

        if isinstance(term, f.VertexCount):
            names = ", ".join(in_order(set(map(self.name, filter(counts, moment.representatives())))))
            said = f"the number of such vertices is {_number(moment.count(term))}"
            return Observation(f"{said}: {names}" if names else said)
        edges, vertices = frozenset(filter(counts, moment.at(term.time).edges(*term.players))), through(term)
        said = has_edges(term, counted(len(edges), "edge"), [self.name(moment.vertex(each)) for each in vertices or ()])
        which = " on which the condition turns" if vertices is None else ""
        return Observation(f"{said}{which}{f': {self.texts(edges)}' if edges else ''}", edges)


def has_edges(term: f.EdgeCount, how_many: str, vertices: Sequence[str]) -> str:
    where = f" through {listed(vertices)}" if vertices else ""
    return f"{_owner(term.players)} {_has(term.players)} {how_many}{where}{_at(term.time)}"


def _in_role(pattern: Hypergraph, vertex: str, name: str) -> str:
    role = next((role for role, members in pattern.roles if vertex in members), None)
    return f"{role.removesuffix('s')} {name}" if role else f"{name} as its {vertex}"


def _owner(players: Sequence[Player]) -> str:
    return players[0] if len(players) == 1 else "the players"


def _has(players: Sequence[Player]) -> str:
    return "has" if len(players) == 1 else "have"


def _at(time: f.Time) -> str:
    return f" at {shown_label(time)}" if time else ""


def _number(number: float) -> str:
    return "infinite" if number == inf else str(int(number))
