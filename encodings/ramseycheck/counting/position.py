"""From counts that get through to a line of play. The counts may fit no position, so the line must be replayed."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, count

from ramseycheck.counting.linear import Prover
from ramseycheck.counting.search import Survivor
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.kernel.proofs.counting.arithmetic import ONE, Sum, total
from ramseycheck.kernel.proofs.counting.census import Block, Census, Subject
from ramseycheck.kernel.proofs.counting.facts import Cases, Constant, Move
from ramseycheck.kernel.proofs.counting.rules import Rounds
from ramseycheck.kernel.proofs.counting.translation import Translation, board_family
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.evaluate import Value
from ramseycheck.kernel.proofs.language.interpreter import Decision, Start
from ramseycheck.kernel.proofs.path import Event, Obligation, Pick

_MANY = (12, 9, 6, 4)

_Traits = dict[Block, tuple[int, ...]]
"""For each stem with which an unnamed vertex has a trait, the layers in which their edge may lie."""


class _Story(Cases):
    """It notes what the stage's arguments and the adversary's decisions stand for."""

    def __init__(self, obligation: Obligation) -> None:
        self.arguments: list[object] | None = None
        self.decisions: list[tuple[list[object], int]] = []
        self.first_move = 0
        super().__init__(obligation)

    def _follow(self, event: Event | Rounds, player: Player) -> None:
        if self.arguments is None:
            self.arguments, self.first_move = list(self._scope.values()), len(self.owners)
        super()._follow(event, player)
        if isinstance(event, Pick):
            self.decisions.append(([self._scope[name] for name in event.names], event.option))
        elif isinstance(event, tree.OpponentMove):
            self.decisions.append(([self._scope[event.name]], 0))


def plays_of(obligation: Obligation, survivor: Survivor) -> Iterator[tuple[Start, tuple[Decision, ...]]]:
    """Starts and decisions that meet the survivor's facts as counts."""
    story, whole = _Story(obligation), survivor.translation
    translation = Translation(story, len(whole.census.vertices), whole.places, whole.stems, fine=True)
    literals, census = [translation.fact(story.facts[number]) for number in survivor.facts], translation.census
    sizes = {(layer, b): census.edges(frozenset([layer]), [b]) for layer in census.layers for b in census.blocks}
    # Counts say nothing of an unnamed vertex's degree. So her edges among those are tried few and many, apart and not.
    origin, away = obligation.origin, [frozenset[int]()]
    earliest = frozenset([i for i in range(story.first_move) if story.owners[i] is not origin.player][-1:])
    none_away = translation.system.atom(total([(-1, census.edges(census.layers, away))]))
    many_away = [translation.system.atom({**census.edges(earliest, away), ONE: -number}) for number in _MANY]
    prover = Prover(translation.close(), survivor.prover.tick)
    for more in ([], [none_away], *([each] for each in many_away)):
        if prover.core([*literals, *more]) is None:
            play = _Play(story, translation, prover, sizes, origin.game.board, spread=bool(more))
            arguments = tuple(map(play.value, story.arguments or ()))
            start = Start(play.position(range(story.first_move)), arguments, None, origin.stage, origin.made)
            yield start, tuple(Decision(play.vertices(meanings), option) for meanings, option in story.decisions)


class _Play:
    """Edges with the counts of a solution. Vertices coincide only where the counts say so."""

    def __init__(
        self,
        story: _Story,
        translation: Translation,
        prover: Prover,
        sizes: Mapping[tuple[int, Block], Sum],
        board: Board,
        spread: bool,
    ) -> None:
        self.story, self.board, self.numbers, census = story, board, count(1), translation.census
        on = {key: prover.value({unknown: 1}) for key, unknown in census.members.items()}
        last = story.boards - 1
        parts = (next((i for i in range(last) if on.get((board_family(i), v))), last) for v in census.vertices)
        self.named = list(map(self._new_vertex, parts))
        self.constants = {constant: self.named[place] for constant, place in translation.places.items()}
        self.edges: dict[int, list[Edge]] = defaultdict(list)  # of each layer
        left: dict[Block, list[int]] = defaultdict(list)  # the layer of each edge that is not yet placed
        for (layer, block), size in sizes.items():
            left[block] += [layer] * prover.value(size)
        for traits in _unnamed(census, prover):
            vertex = self._beside(min(traits, key=sorted))
            for stem, layers in traits.items():
                if (layer := next((each for each in left[stem] if each in layers), -1)) >= 0:
                    left[stem].remove(layer)
                    self._add(layer, stem, [vertex])
        for block in sorted(left, key=len, reverse=True):
            for layer in left[block]:
                others = [self._beside(block) for _ in range(story.uniformity - len(block))]
                self._add(layer, block, (spread and not block and self._least_used(story.owners[layer])) or others)

    def _least_used(self, player: Player) -> list[str] | None:
        """An unclaimed edge on unnamed vertices at which the player has few edges, if there is one."""
        position, size = self.position(range(len(self.story.owners))), self.story.uniformity
        degrees = Counter(vertex for edge in position.edges(player) for vertex in edge)
        vertices = sorted(position.touched.difference(self.named), key=lambda vertex: (degrees[vertex], vertex))
        edges = (list(each) for each in combinations(vertices, size) if self.board.is_edge(each))
        return next((each for each in edges if frozenset(each) not in position.claimed), None)

    def _new_vertex(self, part: int = 0) -> str:
        return self.board.named(str(next(self.numbers)), part)

    def _beside(self, block: Block) -> str:
        return self._new_vertex(self.board.part_of(self.named[min(block)]) if block else 0)

    def _add(self, layer: int, block: Block, others: list[str]) -> None:
        self.edges[layer].append(frozenset([*others, *(self.named[each] for each in block)]))

    def position(self, layers: Collection[int]) -> Position:
        owned = ((edge for i in layers if self.story.owners[i] is player for edge in self.edges[i]) for player in BOTH)
        return Position(*map(frozenset, owned))

    def value(self, meaning: object) -> Value:
        """What no fact mentions is new."""
        if isinstance(meaning, Constant):
            return self.constants.setdefault(meaning.number, self._new_vertex())
        if isinstance(meaning, frozenset):
            return self.position(meaning)
        if isinstance(meaning, Move) and self.edges[meaning.layer]:
            return self.edges[meaning.layer][0]
        return frozenset(self._new_vertex() for _ in range(self.story.uniformity))

    def vertices(self, meanings: list[object]) -> tuple[str, ...]:
        values = map(self.value, meanings)
        return tuple(v for each in values for v in (sorted(each) if isinstance(each, frozenset) else [str(each)]))


def _unnamed(census: Census, prover: Prover) -> list[_Traits]:
    """The unnamed vertices that have an edge with a stem. Each table gives more traits to those of the earlier ones."""
    vertices: list[_Traits] = []
    seen: set[Subject] = set()
    for subjects, table in census.unnamed.items():
        waiting = list(vertices)
        for cell, size in table.items():
            traits = {subject: layers for subject, held, layers in cell if held and isinstance(subject, frozenset)}
            known = {subject: traits[subject] for subject in traits.keys() & seen}
            for _ in range(prover.value(size) if traits else 0):
                fits = (i for i, each in enumerate(waiting) if {s: each[s] for s in each.keys() & subjects} == known)
                if known and (i := next(fits, None)) is not None:
                    waiting.pop(i).update(traits)
                else:
                    vertices.append(dict(traits))
        seen |= subjects
    return vertices
