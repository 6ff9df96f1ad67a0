"""A derived lemma and its corollary as ordinary claims, written in the script language."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import lru_cache
from itertools import count

from ramseycheck.derive import words
from ramseycheck.derive.recipe import Distraction, readings, recipe
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.positions.pattern import Pattern
from ramseycheck.script.claims import DOES_NOT_LOSE, ScriptClaim, ScriptStage
from ramseycheck.script.logic import distinct, exists, new_vertices
from ramseycheck.script.play import Play
from ramseycheck.script.players import P1
from ramseycheck.script.values import Condition, Vertex, all_of, any_of
from ramseycheck.wording import counted

MAX_BOUND = 99

Places = Mapping[str, Vertex]


def numbered_lemma(target: Hypergraph, number: int) -> Distraction:
    found = recipe(target)
    if not found.lemmas:
        raise InputError(f"no distraction lemma is derived for {target}: {found.reason}")
    if not 1 <= number <= len(found.lemmas):
        raise InputError(f"the distraction lemmas of {target} are numbered 1 to {len(found.lemmas)}, not {number!r}")
    return found.lemmas[number - 1]


def safe_bound(lemma: Distraction) -> int:
    """Return a number of edges with which P1 cannot spoil the lemma: fewer than any forbidden pattern has."""
    return min([MAX_BOUND, *(len(pattern.edges) - 1 for pattern in lemma.forbidden)])


# Cached, so that a lemma which is applied in several places is checked once.
@lru_cache(maxsize=256)
def lemma_claim(lemma: Distraction) -> ScriptClaim:
    def strategy(play: Play, places: Places) -> None:
        no_threat, *no_patterns = words.hypotheses(lemma)
        play.given(_owns(Player.SECOND, lemma.holds, places), words.holding(lemma))
        play.given(~P1.threatens(), no_threat)
        for pattern, text in zip(lemma.forbidden, no_patterns, strict=True):
            play.given(~_owns(Player.FIRST, pattern, places), text)

        fresh = play.fresh(lemma.fresh)
        play.claim([places[vertex] for vertex in lemma.attack], fresh)
        play.opponent_moves()
        play.check(P1.owns([places[vertex] for vertex in lemma.block], fresh), "P1 must block")
        play.again()

    return _declare(lemma.title, lemma, strategy)


@lru_cache(maxsize=256)
def corollary_claim(lemma: Distraction, edges: int | None) -> ScriptClaim:
    """Return the claim that P2 can distract if P1 has no threat and at most this many edges (None: any number)."""
    if edges is not None and not 0 <= edges <= MAX_BOUND:
        raise InputError(f"a corollary's number of edges must be from 0 to {MAX_BOUND}, or None, not {edges!r}")

    def strategy(play: Play, places: Places) -> None:
        play.given(_owns(Player.SECOND, lemma.holds, places), words.holding(lemma))
        if edges is not None:
            play.given(P1.count() <= edges, f"P1 has at most {counted(edges, 'edge')}")
        play.given(~P1.threatens(), "P1 has no threat")

        ways = readings(lemma)
        if more := list(dict.fromkeys(v for _, binding in ways for v in binding.values() if v not in places)):
            given = places

            def in_his_copy(*vertices: Vertex) -> Condition:
                named = {**given, **dict(zip(more, vertices, strict=True))}
                return _owns(Player.SECOND, Pattern(lemma.holds.edges, tuple(named)), named)

            places = {**given, **dict(zip(more, play.choose(in_his_copy, names=more), strict=True))}
        options: dict[Distraction, list[Places]] = {}
        for other, binding in ways:
            options.setdefault(other, []).append({name: places[vertex] for name, vertex in binding.items()})
        _apply_one(play, options)

    few = "any number of edges" if edges is None else f"at most {counted(edges, 'edge')}"
    return _declare(f"Distraction against {few}", lemma, strategy)


def _apply_one(play: Play, options: Mapping[Distraction, list[Places]]) -> None:
    """Apply the first lemma that she has not spoilt. The last is applied in any event, so that a loss shows."""

    def apply(lemma: Distraction) -> None:
        first, *others = ([places[name] for name in lemma.parameters] for places in options[lemma])
        play.apply(lemma_claim(lemma), first, alternatives=others)

    *earlier, last = options
    for lemma in earlier:
        unspoilt = (all_of(~_owns(Player.FIRST, each, places) for each in lemma.forbidden) for places in options[lemma])
        with play.rule(lemma.title, any_of(unspoilt)):
            apply(lemma)
    if earlier:
        with play.otherwise(last.title):
            apply(last)
    else:
        apply(last)


def _owns(player: Player, pattern: Pattern, places: Places) -> Condition:
    # `Side.has` would read a vertex called "centre" or "mains" as a role, so the formula is built here.
    def copy(named: Places) -> Condition:
        names = tuple(named[vertex].name if vertex in named else None for vertex in pattern.vertices)
        return Condition(f.HasCopy(pattern.graph, names, (player,), len(pattern.edges)))

    roots = {root: places[root] for root in pattern.roots}
    if not pattern.isolated:
        return copy(roots)
    if not pattern.edges:
        return distinct(roots.values())
    # To keep the copy clear of a root, all its vertices need names.
    free = [vertex for vertex in pattern.vertices if vertex not in roots]
    named = dict(zip(free, new_vertices(free), strict=True))
    body = copy(roots | named) & distinct(roots.values(), named.values())
    return Condition(exists(list(named.values()), None, body)) if free else body


def _declare(title: str, lemma: Distraction, strategy: Callable[[Play, Places], None]) -> ScriptClaim:
    def with_places(play: Play, *vertices: Vertex) -> None:
        strategy(play, dict(zip(lemma.parameters, vertices, strict=True)))

    first = ScriptStage(title, Player.SECOND, with_places, title)
    source = "derived from the target"
    return _Derived(first, Game(lemma.target), Player.SECOND, DOES_NOT_LOSE, lemma.parameters, source, "proved")


class _Derived(ScriptClaim):
    """A claim with no script behind it. Its steps are numbered, where a script's have a file and a line."""

    _numbered: tree.Claim | None = None

    def build(self) -> tree.Claim:
        if self._numbered is None:
            claim = super().build()
            [stage] = claim.stages
            places = (f"{claim.title}, step {number}" for number in count(1))

            def number(steps: tuple[tree.Step, ...]) -> tuple[tree.Step, ...]:
                steps = tuple(replace(step, where=next(places)) for step in steps)
                return tuple(
                    replace(step, cases=tuple(replace(c, where=next(places), body=number(c.body)) for c in step.cases))
                    if isinstance(step, tree.Split)
                    else step
                    for step in steps
                )

            invariant = tuple(replace(part, where=claim.title) for part in stage.invariant)
            self._numbered = replace(claim, stages=(replace(stage, invariant=invariant, body=number(stage.body)),))
        return self._numbered
