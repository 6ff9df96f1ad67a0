"""One name for each vertex of a line, for its moves, its text and its picture alike."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from itertools import count, pairwise

from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.proofs.language import interpreter, tree
from ramseycheck.kernel.proofs.language.interpreter import State
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim, label
from ramseycheck.kernel.proofs.language.wellformed import check_claim
from ramseycheck.kernel.proofs.obligations import with_lemmas

FRESH = "*"
_DECISIONS_AHEAD = 12


class LineNames:
    """The script's names where the argument first fails, or in the case that the line reaches.

    A vertex of a copy, H.x in the script, is x'. One that the script never names is o1, o2 and so on.
    """

    def __init__(self, line: Line) -> None:
        board, state = line.claim.game.board, line.state
        played = [*sorted(map(in_order, line.start.position.claimed)), *map(in_order, state.referee.line)]
        arguments = [in_order(each) for each in line.start.arguments if isinstance(each, frozenset)]
        listed = [*played, *arguments, [vertex for _, vertex in state.names]]
        vertices = list(dict.fromkeys(vertex for each in listed for vertex in each))
        self._numbered = check_claim(line.claim) or (board.fixed and not board.complete)
        names, origins = ({}, {}) if self._numbered else _from_script(line, vertices)
        self._names = {vertex: board.named(name, board.part_of(vertex)) for vertex, name in names.items()}
        self._origins = {self._names[vertex]: text for vertex, text in origins.items() if text != names[vertex]}

    def notes(self, shown: Collection[str]) -> Iterator[str]:
        """What a key says of those names that are not the script's own."""
        groups = defaultdict(list)
        for name in in_order(self._origins.keys() & set(shown)):
            origin = self._origins[name]
            groups[origin.rpartition(".")[0] or _stem(origin), "." in origin].append(name)
        for (stem, dotted), names in groups.items():
            listed = f"{names[0]}, ..., {names[-1]}" if len(names) > 3 and not dotted else ", ".join(names)
            if dotted:
                yield f"{listed}: in the copy {stem} of the script"
            elif stem:
                origins = ", ".join(dict.fromkeys(map(self._origins.__getitem__, names)))
                yield f"{listed}: called {origins} in the script"
            else:
                yield f"{listed}: not named in the script"

    def vertex(self, vertex: str) -> str:
        return vertex if self._numbered else self._names.get(vertex, FRESH)

    def edge(self, edge: Iterable[str]) -> list[str]:
        return in_order(map(self.vertex, edge))

    def edges(self, edges: Iterable[Edge]) -> list[list[str]]:
        return list(map(self.edge, edges))

    def position(self, position: Position) -> tuple[list[list[str]], list[list[str]]]:
        return sorted(self.edges(position.first)), sorted(self.edges(position.second))


def shown_label(name: str) -> str:
    """The name as a line shows it: H.x is x'."""
    return primed(label(name))


def primed(text: str) -> str:
    return re.sub(r"\w+\.(\w+)", r"\1'", text)


def _from_script(line: Line, vertices: list[str]) -> tuple[dict[str, str], dict[str, str]]:
    """Each vertex's name, and the script's word that it comes from."""
    if line.state.failures:
        given, scope = line.state.names, line.state.failures[0].state.scope
        focus = {pair for pair in given if scope.get(pair[0]) == pair[1]}
    else:
        given, own = _played_on(line.state).names, _local_names(line.claim.stages[line.start.stage])
        focus = {pair for pair in given if pair[0] in own}
    unwritten = set(_unwritten(line.claim))
    pairs = [pair for pair in dict.fromkeys(given) if pair[0] not in unwritten and pair[1] in vertices]
    first = {vertex: shown_label(name) for name, vertex in reversed(pairs)}
    first = {vertex: first[vertex] for vertex in vertices if vertex in first}
    numbered = _in_series(first, {shown_label(name) for name, _ in pairs})

    def worth(pair: tuple[str, str]) -> tuple[bool, bool, bool]:
        text = label(pair[0])
        return pair in focus, "." not in text, len(_stem(text)) == 1

    names: dict[str, str] = {}
    origins = dict.fromkeys(vertices, "") | {vertex: label(name) for name, vertex in reversed(pairs)}
    # Of names that are worth as much, the latest comes first.
    for name, vertex in sorted(pairs, key=worth)[::-1]:
        text = numbered.get((shown_label(name), vertex), shown_label(name))
        if vertex not in names and text not in names.values():
            names[vertex], origins[vertex] = text, label(name)
    _finish_relabelling(names, first)
    for vertex in vertices:
        if vertex not in names:
            spare = (first[vertex] + "'" * i for i in count(1)) if vertex in first else _series("o")
            names[vertex] = next(text for text in spare if text not in names.values())
    return names, origins


def _in_series(first: dict[str, str], taken: Collection[str]) -> dict[tuple[str, str], str]:
    """Number a name that a loop gives to one new vertex after another, as a1, a2 and so on."""
    repeated = [text for text, times in Counter(first.values()).items() if times > 1 and text[-1:].isalpha()]
    series = {text: (each for each in _series(text) if each not in taken) for text in repeated}
    return {(text, vertex): next(series[text]) for vertex, text in first.items() if text in series}


def _finish_relabelling(names: dict[str, str], first: dict[str, str]) -> None:
    """Rename the rest of a series: if some of u1, ..., u5 have become v4 and v5, the others become v1, v2 and v3."""
    families = defaultdict(list)
    for vertex, text in first.items():
        if text[-1:].isdigit():
            families[_stem(text)].append(vertex)
    for stem, family in families.items():
        now = {vertex: names.get(vertex, first[vertex]) for vertex in family}
        stems = Counter(_stem(text) for text in now.values() if text[-1:].isdigit() and _stem(text) != stem)
        for new, times in stems.most_common(1):
            for vertex in family:
                if times > 1 and now[vertex] == first[vertex]:
                    names[vertex] = next(text for text in _series(new) if text not in names.values())


def _played_on(state: State) -> State:
    """Play on, with the opponent out of the way, since a case may go on to name vertices that it already shows."""
    state = replace(state, checking=False)
    for _ in range(_DECISIONS_AHEAD):
        if state.over or isinstance(state.steps[0], tree.Split | tree.Apply):
            break
        options = interpreter.options(state)
        after = interpreter.decide(state, list(options)[-1] if state.opponent_to_decide else next(options))
        if {name for name, _ in after.names[len(state.names) :]} & {name for name, _ in state.names}:
            break
        state = after
    return state


def _local_names(stage: tree.Stage) -> set[str]:
    """The parameters, and the names that the steps give to vertices."""
    names = set(stage.names)
    for step in tree.steps_in(stage.body):
        if isinstance(step, tree.Fresh):
            names.add(step.name)
        elif isinstance(step, tree.Choose):
            names.update(step.names)
        elif isinstance(step, tree.Split):
            names.update(name for case in step.cases for name in case.names)
    return names


def _unwritten(claim: Claim) -> Iterator[str]:
    """The names that `block` and `claim_any` give to one move's vertices, and that nothing uses again."""
    for stage in (stage for each in with_lemmas(claim) for stage in each.stages):
        for step, following in pairwise(tree.steps_in(stage.body)):
            if isinstance(step, tree.Choose) and isinstance(following, tree.OwnMove) and step.where == following.where:
                yield from step.names


def _stem(text: str) -> str:
    return re.sub(r"[0-9]*'*\Z", "", text)


def _series(stem: str) -> Iterator[str]:
    return (f"{stem}{number}" for number in count(1))
