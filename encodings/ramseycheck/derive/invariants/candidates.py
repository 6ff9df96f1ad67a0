"""The facts that are tried as a stage's invariant, the plainest first."""

from collections.abc import Callable, Iterator
from enum import IntEnum
from itertools import combinations, product
from typing import NamedTuple

from ramseycheck.derive.invariants.frames import FrameTemplates
from ramseycheck.derive.invariants.known import Clues, Names
from ramseycheck.derive.invariants.phrases import LeafStar, Phrasebook, Phrases, stems
from ramseycheck.derive.invariants.scopes import StageScope
from ramseycheck.derive.invariants.unparse import script_line
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.tree import Sort
from ramseycheck.positions.shape import paged


class Rank(IntEnum):
    """The order of preference. A later fact is used only where no earlier one will do, and is left out first."""

    GUESS = 0
    NAMES = 1
    EDGES = 2
    COUNTS = 3
    PAGES = 4
    FINER = 5
    KNOWN = 6
    WHOLE = 7


class Candidate(NamedTuple):
    text: str
    sentence: str
    rank: Rank


UNREACHED = Candidate("False", "play never gets here", Rank.NAMES)


class Templates:
    """Makes a stage's candidates from one `example` of its start. `holds` tests a line in all the starts seen."""

    def __init__(self, scope: StageScope, clues: Clues, example: Moment, holds: Callable[[str], bool]) -> None:
        target, self._player = scope.claim.game.target, scope.claim.player
        self._scope, self._vertices = scope, scope.names(Sort.VERTEX)
        self._book = Phrasebook(scope, holds, range(max(target.size, len(example.position.first)) + 2))
        self._owned = {player: _named_edges(self._vertices, example, player) for player in Player}
        self._known_lines: dict[str, str] = {}
        for formula, names, sentence in clues.facts:
            if line := script_line(formula, {name: scope.spelling[own] for name, own in names.items()}):
                self._known_lines.setdefault(line, sentence)

        shape = paged(target)
        frames = list(clues.frames) if shape and self._player is Player.SECOND else []
        main_edge = bool(shape and shape.main_edge)
        framed = [(*frame.centre, *frame.mains) for frame in frames]
        single = [(name,) for name in self._vertices if not any(name in members for members in scope.lists.values())]
        self._units = [*scope.lists.values(), *single]
        # In a book he picks his second main by degree, so it takes hard counting to keep it apart from her frame.
        # Such facts come last. With pendants her danger comes earlier, and they are cheap.
        self._set_aside = set().union(*framed) if shape and main_edge and not shape.pendants else set()
        # Among the many leaves of a long list, it is their number that matters.
        lists = {name: listed for listed, members in scope.lists.items() if len(members) > 2 for name in members}
        self._wanted = [edge for edge in clues.claimed if lists.keys().isdisjoint(edge)] + (framed if main_edge else [])
        no_stem = set(lists).union(*framed)
        parts = (part for edge in [*clues.claimed, *self._owned[self._player]] for part in stems(edge))
        stars = dict.fromkeys((stem, lists[leaf]) for stem, leaf in parts if leaf in lists and no_stem.isdisjoint(stem))
        self._stars = [LeafStar(stem, listed, len(scope.lists[listed])) for stem, listed in stars]
        self._frames = [FrameTemplates(self._book, frame, main_edge, self._stars) for frame in frames]

    def candidates(self, up_to: Rank) -> Iterator[Candidate]:
        templates = {
            Rank.NAMES: self._names(),
            Rank.EDGES: self._edges(),
            Rank.COUNTS: self._counts(),
            Rank.PAGES: (phrase for frame in self._frames for phrase in frame.pages()),
            Rank.FINER: self._finer(),
            Rank.KNOWN: iter(self._known_lines.items()),
            Rank.WHOLE: self._whole(),
        }
        for rank, phrases in templates.items():
            if rank <= up_to:
                yield from (Candidate(text, sentence.replace("@", ""), rank) for text, sentence in phrases)

    def _names(self) -> Phrases:
        lists, spelling = self._scope.lists, self._scope.spelling
        yield from self._book.apart([unit for unit in self._units if self._set_aside.issuperset(unit)])
        yield from self._book.apart([unit for unit in self._units if not self._set_aside.issuperset(unit)])
        for one, other in combinations((spelling[name] for name in self._vertices), 2):
            yield f"{one} == {other}", f"{one} is {other}"
        for name, (listed, members) in product(self._vertices, lists.items()):
            if name not in members:
                yield f"{spelling[name]}.among({listed})", f"{spelling[name]} is one of {listed}"

    def _edges(self) -> Phrases:
        book, opponent = self._book, self._player.other
        for player in (self._player, opponent):
            yield from book.stars(self._owned[player], f"{player}.owns({{}})", f"{player} owns {{}}")
        for move in self._scope.names(Sort.EDGE):
            yield from self._move(self._scope.spelling[move])
        yield from book.stars(self._wanted, "unclaimed({})", "nobody owns {}")
        yield from book.stars(self._wanted, "~unclaimed({})", "somebody owns {}")
        for player in (opponent, self._player):
            yield from book.stars(self._wanted, f"~{player}.owns({{}})", f"{player} does not own {{}}")

    def _move(self, move: str) -> Phrases:
        book, scope, opponent = self._book, self._scope, self._player.other
        missed, held = (
            [name for name in self._vertices if book.holds(f"{sign}{move}.contains({scope.spelling[name]})")]
            for sign in ("~", "")
        )
        if missed:
            misses = f"~any_of({move}.contains(w) for w in {scope.as_list(missed)})"
            yield f"{opponent}.owns({move}) & {misses}", f"{opponent}'s edge {move} misses {book.listed(missed)}"
        yield f"{opponent}.owns({move})", f"{opponent} owns {move}"
        if held:
            yield f"{move}.contains({scope.arguments(held)})", f"{move} holds {book.listed(held)}"

    def _counts(self) -> Phrases:
        book, player = self._book, self._player
        for star in self._stars:
            sentence = f"{player} owns at least {{}} edges {book.star_words(star)}"
            yield from book.ladder(f"{book.owned_in(player, star)} >= {{}}", sentence, range(star.size, 0, -1))
        for frame in self._frames:
            yield from frame.counts()

    def _finer(self) -> Phrases:
        book = self._book
        each_vertex = [(name,) for name in self._vertices]
        yield from book.apart([] if self._set_aside else each_vertex)
        for star, player in product(self._stars, (self._player.other, self._player)):
            sentence = f"{player} owns at most {{}} edges {book.star_words(star)}"
            yield from book.ladder(f"{book.owned_in(player, star)} <= {{}}", sentence, range(star.size))
        for frame in self._frames:
            yield from frame.finer()
        if self._set_aside:
            yield from book.apart(self._units)
            yield from book.apart(each_vertex)

    def _whole(self) -> Phrases:
        book, opponent = self._book, self._player.other
        yield f"~{opponent}.threatens()", f"{opponent} has no threat"
        for player in (opponent, self._player):
            yield from book.ladder(f"{player}.count() <= {{}}", f"{player} has at most {{}} edges")
            for u in (self._scope.spelling[name] for name in self._vertices):
                yield from book.ladder(f"{player}.degree({u}) <= {{}}", f"{player} has at most {{}} edges at {u}")
        text, sentence = f"{opponent}.progress() <= {{}}", f"{opponent} has at most {{}} edges in any open copy"
        yield from book.ladder(text, sentence, range(self._scope.claim.game.target.size - 2))


def _named_edges(vertices: list[str], example: Moment, player: Player) -> list[Names]:
    """The player's edges in the example, in each way that these names can spell them."""
    named: dict[str, list[int]] = {}
    for i, name in enumerate(vertices):
        named.setdefault(example.vertex(name), []).append(i)
    spelled = (way for edge in example.position.edges(player) for way in product(*(named.get(v, ()) for v in edge)))
    return [tuple(vertices[i] for i in way) for way in sorted(map(sorted, spelled))]
