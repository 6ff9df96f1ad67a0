"""What a script itself says about its stages: the ways into them, what they owe, and clues to their invariants."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import astuple, dataclass, field, replace
from itertools import product
from typing import NamedTuple

from ramseycheck.derive.invariants.scopes import StageScope
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Assertion, Claim
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.kernel.proofs.path import Assume, Jump, Obligation, Pick, Reach
from ramseycheck.positions.shape import paged

_MARK = "\0entry "

Names = tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Duty:
    """An obligation that assumes no invariant. If it `enters` a stage, its path ends there, and it owes nothing yet."""

    obligation: Obligation
    enters: int | None = None

    @property
    def origin(self) -> int:
        return self.obligation.origin.stage


def with_invariants(claim: Claim, invariants: dict[int, tuple[Assertion, ...]]) -> Claim:
    stages = (replace(stage, invariant=invariants.get(i, stage.invariant)) for i, stage in enumerate(claim.stages))
    return replace(claim, stages=tuple(stages))


def duties(claim: Claim, stages: Collection[int]) -> list[Duty]:
    """Take the claim's obligations apart: the ways into these stages, and all else that they owe."""
    # An invariant that is true, but not plainly so, leaves one obligation at each entry.
    marked = with_invariants(claim, {i: (Assertion(f.Not(f.FALSE), f"{_MARK}{i}", ""),) for i in stages})
    found = []
    for obligation in obligations(marked):
        if obligation.unstatable:
            raise InputError(
                f"invariants are found only where a SAT solver can state each step: {obligation.unstatable}"
            )
        _, mark, index = obligation.text.rpartition(_MARK)
        if mark:
            found.append(Duty(replace(obligation, violation=f.TRUE), int(index)))
        elif obligation.origin.stage in stages and not isinstance(obligation.kind, Reach):
            found.append(Duty(obligation))
    return found


@dataclass(frozen=True)
class HerFrame:
    """The centre and the mains of a copy that a case has found among P1's edges."""

    centre: Names
    mains: Names


class KnownFact(NamedTuple):
    """A formula that the script states. `names` gives the stage's parameter for each of its names that has one."""

    formula: f.Formula
    names: Mapping[str, str]
    sentence: str


@dataclass
class Clues:
    facts: list[KnownFact] = field(default_factory=list)
    frames: dict[HerFrame, None] = field(default_factory=dict)
    claimed: list[Names] = field(default_factory=list)  # the edges on its arguments that the stage may claim


def clues(scopes: Mapping[int, StageScope], duties: Sequence[Duty]) -> dict[int, Clues]:
    """Collect what is said of each stage's arguments: at its entries, in its steps, and in the lemmas it applies."""
    found = {index: Clues(list(_hypotheses(scope)), claimed=_claimed(scope)) for index, scope in scopes.items()}
    # A stage's entries are listed before the paths that leave it, so what is known is handed on in one pass.
    for duty in duties:
        if duty.enters is None:
            continue
        jump = next(event for event in reversed(duty.obligation.events) if isinstance(event, Jump))
        scope, own = scopes[duty.enters], found[duty.enters]
        passed = {old: new for old, new in zip(jump.arguments, jump.names, strict=True) if new in scope.spelling}
        before = found.get(duty.origin, Clues())
        events = duty.obligation.events
        said = [e.formula if isinstance(e, Assume) else e.condition for e in events if isinstance(e, Assume | Pick)]
        sentence = f"this is known on coming from {(duty.obligation.cases or ('the opening',))[-1]!r}"
        own.facts += [KnownFact(part, passed, sentence) for formula in said for part in f.conjuncts(formula)]
        if duty.origin != duty.enters:
            own.facts += [fact._replace(names=_then(fact.names, passed)) for fact in before.facts]
        for frame in [*before.frames, *(frame for formula in said for frame in _frames(formula))]:
            if passed.keys() >= {*frame.centre, *frame.mains}:
                centre, mains = (sorted(map(passed.__getitem__, part), key=jump.names.index) for part in astuple(frame))
                own.frames[HerFrame(tuple(centre), tuple(mains))] = None
    return found


def _then(first: Mapping[str, str], second: Mapping[str, str]) -> dict[str, str]:
    return {name: second[middle] for name, middle in first.items() if middle in second}


def _frames(node: f.Formula) -> Iterator[HerFrame]:
    match node:
        case f.Not(body) | f.Exists(_, _, body):
            yield from _frames(body)
        case f.All(parts):
            for part in parts:
                yield from _frames(part)
        case f.HasCopy(pattern, places, (Player.FIRST,)) if shape := paged(pattern):
            place = dict(zip(pattern.vertices, places, strict=True))
            yield HerFrame(*(tuple(place[vertex] or "" for vertex in part) for part in (shape.centre, shape.mains)))


def _hypotheses(scope: StageScope) -> Iterator[KnownFact]:
    """List what the stage will have to show, since that is worth trying as an invariant."""
    own = {name: name for name in scope.spelling}
    for step in tree.steps_in(scope.stage.body):
        if isinstance(step, tree.Assertion):
            yield from (KnownFact(part, own, step.text) for part in f.conjuncts(step.formula))
        elif isinstance(step, tree.Apply):
            first = scope.claim.lemmas[step.lemma].stages[0]
            for binding, part in product(step.bindings, first.invariant):
                names = _then(dict(zip(first.names, binding, strict=True)), own)
                yield KnownFact(part.formula, names, f"as {first.title!r} needs: {part.text}")


def _claimed(scope: StageScope) -> list[Names]:
    values: dict[str, Names] = {name: (name,) for name in scope.spelling}
    edges: list[Names] = []
    for step in tree.steps_in(scope.stage.body):
        if isinstance(step, tree.Choose) and step.among is not None:
            values |= dict.fromkeys(step.names, tuple(value for name in step.among for value in values.get(name, ())))
        elif isinstance(step, tree.OwnMove):
            edges += product(*(values.get(name, ()) for name in step.vertices))
    order = scope.stage.names.index
    return list(dict.fromkeys(tuple(sorted(edge, key=order)) for edge in edges if len(set(edge)) == len(edge)))
