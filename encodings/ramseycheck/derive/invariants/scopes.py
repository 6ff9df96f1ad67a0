"""A stage as its author sees it: the function, and the names by which it can speak of its arguments.

A candidate is a line of script, with `@` before each of the author's names, so that these are never confused with
the words of the language.
"""

import copy
from collections.abc import Iterable, Iterator, Sequence
from contextvars import Context, copy_context
from dataclasses import dataclass, field
from typing import Self, cast

from ramseycheck.derive.invariants.vocabulary import HELPERS
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.interpreter import Start
from ramseycheck.kernel.proofs.language.tree import Claim, Sort, Stage
from ramseycheck.script import logic, players, targets, values
from ramseycheck.script.claims import Builder, ScriptClaim, ScriptStage
from ramseycheck.script.context import parameter_names, script_errors, writing
from ramseycheck.script.settling import settled
from ramseycheck.script.values import Edge, Time, Vertex, formula_of

WORDS: dict[str, object] = {
    **{name: getattr(logic, name) for name in ("count", "distinct", "every", "some", "unclaimed")},
    **{name: getattr(players, name) for name in ("EITHER", "P1", "P2")},
    **{name: getattr(targets, name) for name in ("biclique", "book")},
    **{name: getattr(values, name) for name in ("Condition", "Count", "Edge", "Vertex", "all_of", "any_of", "edge")},
    "Hypergraph": Hypergraph,
}
"""The public names that candidates and their helpers use."""


@dataclass
class StageScope:
    """One stage of the tree. A stage function makes one for each value of its constants and each length of a list."""

    claim: Claim
    index: int
    declared: ScriptStage
    context: Context  # in which the claim was written down, so that new names go on from its own
    spelling: dict[str, str] = field(default_factory=dict)  # for each name in the tree, such as "@m[0]"
    lists: dict[str, tuple[str, ...]] = field(default_factory=dict)  # the lists of vertices, by their spelling
    constants: dict[str, object] = field(default_factory=dict)  # such as {"phase": 2, "len(m)": 2}
    _values: dict[str, object] = field(default_factory=dict)

    @property
    def stage(self) -> Stage:
        return self.claim.stages[self.index]

    def names(self, sort: Sort) -> list[str]:
        return [name for name, its in self.stage.parameters if its is sort and name in self.spelling]

    def moment(self, start: Start) -> Moment:
        scope = dict(zip(self.stage.names, start.arguments, strict=True))
        return Moment(start.position, scope, self.claim.game.board.instance(start.size))

    def spell(self, names: Iterable[str], star: str = "") -> list[str]:
        """These vertices, with a whole list by its own name."""
        left, words = list(names), []
        while left:
            whole = (text for text, members in self.lists.items() if left[0] in members and set(members) <= set(left))
            text = next(whole, None)
            words.append(star + text if text else self.spelling[left[0]])
            left = [name for name in left if name not in self.lists.get(text or "", left[:1])]
        return words

    def arguments(self, names: Iterable[str]) -> str:
        return ", ".join(self.spell(names))

    def as_list(self, names: Iterable[str]) -> str:
        words = self.spell(names, "*")
        return words[0][1:] if len(words) == 1 and words[0][0] == "*" else f"[{', '.join(words)}]"

    def formula(self, text: str) -> f.Formula:
        """What the line says, when the script runs it."""
        namespace = {**WORDS, **HELPERS, **self._values}
        condition = self.context.run(eval, text.replace("@", "argument_"), namespace)
        return self.context.run(settled, formula_of(condition))

    def bind(self, arguments: Sequence[object]) -> Self:
        names = iter(self.stage.names)
        for label, argument in zip(parameter_names(self.declared.strategy)[1:], arguments, strict=True):
            self._values[f"argument_{label}"] = self._own(argument, label, names)
        return self

    def _own(self, argument: object, text: str, names: Iterator[str]) -> object:
        """The argument as the stage's function gets it."""
        match argument:
            case Vertex() | Time() | Edge(str()):
                name = next(names)
                self.spelling[name] = f"@{text}"
                return type(argument)(name)
            case Edge(vertices):
                # The script has no names for the vertices of such an edge.
                return Edge(tuple(next(names) for _ in vertices))
            case list() | tuple():
                self.constants[f"len({text})"] = len(argument)
                members = [self._own(each, f"{text}[{i}]", names) for i, each in enumerate(argument)]
                if members and all(isinstance(each, Vertex) for each in members):
                    self.lists[f"@{text}"] = tuple(cast(Vertex, each).name for each in members)
                return members
        self.constants[text] = argument
        return argument


class _Recorder(Builder):
    def __init__(self, declaration: ScriptClaim) -> None:
        super().__init__(declaration)
        self.calls: dict[int, tuple[ScriptStage, Sequence[object]]] = {}

    def stage(self, stage: object, arguments: Sequence[object]) -> tuple[int, tuple[str, ...]]:
        index, names = super().stage(stage, arguments)
        self.calls.setdefault(index, (cast(ScriptStage, stage), copy.deepcopy(arguments)))
        return index, names


def stage_scopes(declaration: ScriptClaim) -> dict[int, StageScope]:
    """Each stage of the claim but its first, by index."""
    declaration.build()
    recorder = _Recorder(declaration)
    with writing(declaration.game, declaration.player), script_errors(declaration.first.where):
        claim, context = recorder.claim(), copy_context()
    calls = sorted(recorder.calls.items())
    return {index: StageScope(claim, index, stage, context).bind(arguments) for index, (stage, arguments) in calls}
