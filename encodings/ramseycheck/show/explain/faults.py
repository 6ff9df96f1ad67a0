"""A step that fails, with the reasons."""

import re
from collections.abc import Callable, Iterator, Sequence

from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.evaluate import Moment, Value
from ramseycheck.kernel.proofs.language.interpreter import Failure
from ramseycheck.kernel.proofs.language.tree import Kind, label
from ramseycheck.kernel.proofs.path import Obligation
from ramseycheck.show.explain.choices import FailedChoice
from ramseycheck.show.explain.facts import Facts, Observation, Point, joined
from ramseycheck.show.source_lines import source_line

_MOST_BINDINGS = 4


class Fault:
    """A failure, with `name` for the vertices."""

    def __init__(self, failure: Failure, name: Callable[[str], str]) -> None:
        self.failure, self.step, self.state = failure, failure.step, failure.state
        self.moment, self.facts = failure.state.moment, Facts(failure.state.referee, name)

    @property
    def headline(self) -> str:
        text = self.failure.text
        if isinstance(self.step, tree.OwnMove):
            return text.replace("edge", f"edge {self.facts.text(map(self.moment.vertex, self.step.vertices))}", 1)
        if isinstance(self.step, tree.Choose):
            return f"{text} for {', '.join(map(label, self.step.names))}"
        return text

    @property
    def when(self) -> str:
        return f"after move {self.failure.moves}" if self.failure.moves else "at the start"

    @property
    def cases(self) -> list[str]:
        return list(dict.fromkeys(self.state.cases))

    def points(self) -> list[Point]:
        return [point for point in self._points() if point.facts or not point.heading.endswith(":")]

    def _points(self) -> Iterator[Point]:
        step, moment, following = self.step, self.moment, self.state.following
        match step:
            case tree.Choose():
                yield from FailedChoice(step, moment, following.game, self.facts).points()
            case tree.Split(cases):
                applying = ((case.title, f.Exists(case.names, None, case.condition)) for case in cases)
                yield Point("Each case fails:", [joined(self.facts.of(c, moment), f"{t}: ") for t, c in applying])
            case tree.OwnMove(vertices):
                yield Point("In fact:", [self.facts.ownership(vertices, moment)])
            case tree.Assertion(formula):
                yield Point("In fact:", self.facts.of(formula, moment))
            case tree.Enter(index):
                stage = following.stages[index]
                yield Point("The stage's arguments:", self._meanings(stage.names))
                yield Point("In fact:", self.facts.of(f.All(tuple(part.formula for part in stage.invariant)), moment))
            case tree.Apply(index, bindings):
                stage = following.lemmas[index].stages[0]
                for inside in self._bound(stage, bindings[:_MOST_BINDINGS]):
                    given = ", ".join(self.facts.name(inside.vertex(name)) for name in stage.names)
                    given = f", with {given} as the lemma's {', '.join(map(label, stage.names))}" if given else ""
                    for part in (part for part in stage.invariant if not inside.holds(part.formula)):
                        yield Point(f"Against {part.text!r}{given}:", self.facts.of(part.formula, inside))
            case None if self.failure.kind is Kind.GOAL_MISSED and not following.game.rules.avoiding:
                yield Point("In fact:", self.facts.of(f.has_copy(following.game.target, (following.player,)), moment))

    def aliases(self) -> list[Observation]:
        """What the names stand for that the author's words use here, unless they are the line's own."""
        words = set(re.findall(r"\w+", f"{self.failure.text} {source_line(self.failure.where)}"))
        used = {name for node in self._conditions() for name in f.free_names(node)}
        latest = {label(name): name for name in sorted(self.moment.scope, key=used.__contains__)}
        names = [
            name
            for text, name in latest.items()
            if name in used and (text in words or not isinstance(self.moment.scope[name], str))
        ]
        return self._meanings(names)

    def _meanings(self, names: Sequence[str]) -> list[Observation]:
        texts = (
            (name, meaning(name, self.moment.scope[name], self.state.start.position, self.facts)) for name in names
        )
        return [Observation(text) for name, text in texts if text != label(name)]

    def breaks(self, obligation: Obligation) -> bool:
        """Whether the line shows this obligation to be false, though no solver may have been asked."""
        cases, own = self.state.cases, obligation.cases[bool(obligation.origin.stage) :]
        if (obligation.where, obligation.kind) != (self.failure.where, self.failure.kind):
            return False
        if own and own != cases[-len(own) :]:
            return False
        moments = [self.moment]
        if isinstance(self.step, tree.Apply):
            moments += self._bound(self.state.following.lemmas[self.step.lemma].stages[0], self.step.bindings[:1])
        names = f.free_names(obligation.violation)
        return any(names <= moment.scope.keys() and moment.holds(obligation.violation) for moment in moments)

    def _conditions(self) -> list[f.Formula]:
        match self.step:
            case tree.Assertion(formula):
                return [formula]
            case tree.Choose(names, among, condition):
                return [f.Exists(names, among, condition)]
            case tree.Split(cases):
                return [f.Exists(case.names, None, case.condition) for case in cases]
            case tree.OwnMove(vertices):
                return [f.IsEdge(vertices)]
        return []

    def _bound(self, stage: tree.Stage, bindings: tuple[tuple[str, ...], ...]) -> Iterator[Moment]:
        for binding in bindings:
            yield self.moment.naming(
                {new: self.moment.scope[old] for new, old in zip(stage.names, binding, strict=True)}
            )


def meaning(name: str, value: Value, start: Position, facts: Facts) -> str:
    """What a name of the script stands for. A vertex that bears the name needs no more than that."""
    if isinstance(value, str):
        own = facts.name(value).partition("@")[0] == label(name)
        return label(name) if own else f"{label(name)} is {facts.name(value)}"
    if not isinstance(value, Position):
        return f"{label(name)} is the edge {facts.move(value)}"
    if value.claimed >= start.claimed:
        moves = len(value.claimed - start.claimed)
        return f"{label(name)} is the position {f'after move {moves}' if moves else 'at the start'}"
    return f"{label(name)} is an earlier position: the start without {facts.texts(start.claimed - value.claimed)}"
