"""Why a choice has no candidate: the rule that applies, what it asks for, and what is wrong with each near miss."""

import textwrap
from collections.abc import Iterator
from itertools import islice, permutations

from ramseycheck.kernel.game.rules import BOTH, Game
from ramseycheck.kernel.proofs.conditions import ConditionWords
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.tree import Choose, label
from ramseycheck.show.explain.facts import Facts, Observation, Point, has_edges, joined
from ramseycheck.show.explain.idioms import (
    Mapped,
    alternatives,
    is_copy,
    reads_position,
    requirements,
    simplified,
    through,
)
from ramseycheck.wording import counted

_FEW_CANDIDATES = 60
_MOST_MISSES = 8
_LONGEST_PHRASE = 240


class FailedChoice:
    def __init__(self, step: Choose, moment: Moment, game: Game, facts: Facts) -> None:
        self.step, self.moment, self.game, self.facts = step, moment, game, facts

    def points(self) -> Iterator[Point]:
        step, moment = self.step, self.moment
        if lacking := self.facts.no_copy(f.Exists(step.names, step.among, step.condition), moment):
            yield Point("It asks for a copy, and there is none:", lacking)
            return
        asked: list[f.Formula] = []
        for part in requirements(step.condition):
            rules = list(map(requirements, alternatives(part)))
            guards = [[each for each in rule if self._settled(each)] for rule in rules]
            live = [number for number, guard in enumerate(guards) if all(map(moment.holds, guard))]
            if not live:
                yield Point("Whatever is chosen, its condition is false:", self._against(guards))
                return
            if len(rules) > 1 and len(live) == 1:
                because = self.facts.of(f.All(tuple(guards[live[0]])), moment) or self._against(guards)
                yield Point(f"Of its {len(rules)} rules only rule {live[0] + 1} applies, since:", because)
            asked += [each for each in (rules[live[0]] if len(live) == 1 else [part]) if not self._settled(each)]
        distinct = [f.Not(f.Equal(*pair)) for pair in permutations(step.names, 2)]
        asked = [each for each in simplified([*asked, *distinct]) if each not in distinct and not self._ranks(each)]
        yield self._request(asked)
        yield self._misses(asked)

    def _settled(self, node: f.Formula) -> bool:
        """Whether it reads the same for every candidate."""
        return f.free_names(node).isdisjoint(self.step.names)

    def _against(self, guards: list[list[f.Formula]]) -> list[Observation]:
        false = (whole for guard in guards if not self.moment.holds(whole := f.All(tuple(guard))))
        return [joined(self.facts.of(guard, self.moment)) for guard in islice(false, _MOST_MISSES)]

    def _ranks(self, node: f.Formula) -> bool:
        """Whether it is what `least=` adds, that no other candidate is better. That never leaves a choice empty."""
        others = node.body.names if isinstance(node, f.Not) and isinstance(node.body, f.Exists) else ()
        return list(map(label, others)) == list(map(label, self.step.names))

    def _request(self, asked: list[f.Formula]) -> Point:
        step, words = self.step, _RequestWords(self, asked)
        among = "" if step.among is None else f" among {words.names(step.among) or 'no vertices'}"
        phrases = [Observation(textwrap.shorten(words.of(each), _LONGEST_PHRASE, placeholder=" ...")) for each in asked]
        wanted = f"It asks for {'distinct ' if len(step.names) > 1 else ''}{words.names(step.names)}{among}"
        return Point(f"{wanted} such that:" if asked else f"{wanted}.", phrases)

    def _misses(self, asked: list[f.Formula]) -> Point:
        """Say why each candidate fails, if they are few, and otherwise why some fail that miss one requirement."""
        meant = self._solutions([each for each in asked if is_copy(each) or not reads_position(each)], _FEW_CANDIDATES)
        whole = 0 < len(meant) < _FEW_CANDIDATES
        if not whole:
            fewer = ([each for each in asked if each is not part] for part in asked if not is_copy(part))
            meant = [vertices for parts in fewer for vertices in self._solutions(parts, _MOST_MISSES)]
        misses: dict[object, tuple[int, Observation]] = {}
        for vertices in meant:
            moment = self.moment.naming(dict(zip(self.step.names, vertices, strict=True)))
            faults = [joined(self.facts.of(each, moment)) for each in asked if not moment.holds(each)]
            miss = joined(dict.fromkeys(faults), f"{self.facts.values(self.step.names, vertices)}: ")
            misses.setdefault((frozenset(vertices), *faults), (len(faults), miss))
        nearest = [miss for _, miss in sorted(misses.values(), key=lambda each: each[0])]
        if not nearest:
            return Point("No vertices come close to that.", [])
        whole &= len(nearest) <= _MOST_MISSES
        return Point("Each candidate fails:" if whole else "Some near misses:", nearest[:_MOST_MISSES])

    def _solutions(self, parts: list[f.Formula], most: int) -> list[tuple[str, ...]]:
        return list(islice(self.moment.solutions(f.Exists(self.step.names, self.step.among, f.conjoin(parts))), most))


class _RequestWords(ConditionWords):
    """The kernel's words, with the line's names for what is known, and shorter ones for the script's idioms."""

    def __init__(self, choice: FailedChoice, asked: list[f.Formula]) -> None:
        super().__init__(choice.game)
        self.choice, self.asked = choice, asked

    def name(self, name: str, free_in_pattern: bool = False) -> str:
        facts, value = self.choice.facts, None if free_in_pattern else self.choice.moment.scope.get(name)
        if isinstance(value, frozenset):
            return facts.move(value)
        return facts.name(value) if isinstance(value, str) else label(name)

    def of(self, node: f.Formula, sign: bool = True) -> str:
        if mapped := Mapped.of(node):
            image = "itself" if mapped.image == mapped.source else self.edge(mapped.image)
            return f"{mapped} {'takes' if sign else 'does not take'} {self.edge(mapped.source)} to {image}"
        if isinstance(node, f.Owns) and len(node.players) > 1 and not node.time:
            return f"{self.edge(node.edge)} is {'claimed' if sign else 'unclaimed'}"
        if isinstance(node, f.HasCopy) and (edge := self._completing(node)):
            whose = f" for {node.players[0]}" if len(node.players) == 1 else ""
            return f"{self.edge(edge)} would {'complete a' if sign else 'complete no'} copy of the target{whose}"
        match node:
            case f.AtLeast(((1, f.EdgeCount() as term),), bound) if (vertices := through(term)) is not None:
                how_many = f"at least {counted(bound, 'edge')}" if sign else f"at most {counted(bound - 1, 'edge')}"
                return has_edges(term, how_many, list(map(self.name, vertices)))
        return super().of(node, sign)

    def _completing(self, node: f.HasCopy) -> tuple[str, ...] | None:
        """The unclaimed edge, if the copy is the target's, holds it, and lacks nothing else."""
        placed = {vertex: name for vertex, name in zip(node.pattern.vertices, node.places, strict=True) if name}
        nearly = node.pattern == self.choice.game.target and node.least == node.pattern.size - 1 and not node.time
        if not nearly or node.more or set(placed) not in map(set, node.pattern.edges):
            return None
        return next((edge for edge in permutations(placed.values()) if f.Not(f.Owns(BOTH, edge)) in self.asked), None)
