"""A lemma's hypotheses as a condition of another claim."""

from collections.abc import Collection, Sequence
from dataclasses import fields, replace
from typing import Any

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.tree import Claim, label
from ramseycheck.script.context import unique
from ramseycheck.script.settling import Part, Presumes
from ramseycheck.script.values import Condition, all_of


def hypotheses_of(lemma: Claim, arguments: Sequence[str], presumed: Collection[Part]) -> Condition:
    """They need the lemma's board, and the other parts of its game that they have `presumed`."""
    stage = lemma.stages[0]
    if lemma.from_empty_board:
        raise InputError(f"{lemma.title!r} starts on the empty board, so it has no hypotheses")
    if len(arguments) != len(stage.names):
        raise InputError(f"{lemma.title!r} takes {len(stage.names)} arguments, not {len(arguments)}")
    names = dict(zip(stage.names, arguments, strict=True))

    def renamed(node: Any) -> Any:
        """Each claim numbers its names afresh, so the lemma's bound names need new ones. A board's own stay."""
        if type(node) is str and node not in names:
            names[node] = unique(label(node)) if "#" in node else node
        if isinstance(node, tuple):
            return tuple(map(renamed, node))
        if isinstance(node, f.Summand):
            return replace(node, **{field.name: renamed(getattr(node, field.name)) for field in fields(node)})
        return names[node] if type(node) is str else node

    parts: tuple[Part, ...] = ("board", *(part for part in presumed if part != "player"))
    same_game: Any = Presumes(repr(lemma.title), parts, lemma.game, lemma.player)
    return all_of(map(Condition, [same_game, *(renamed(part.formula) for part in stage.invariant)]))
