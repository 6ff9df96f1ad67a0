"""The facts that are tried as a stage's invariant, the plainest first."""

from collections.abc import Callable, Iterator, Sequence
from enum import IntEnum
from itertools import combinations, combinations_with_replacement, product
from typing import NamedTuple

from ramseycheck.derive.invariants.known import Clues, HerFrame, Names
from ramseycheck.derive.invariants.phrases import LeafStar, Phrasebook, Phrases, stems
from ramseycheck.derive.invariants.scopes import StageScope
from ramseycheck.derive.invariants.unparse import script_line
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.tree import Sort
from ramseycheck.positions.shape import paged

_LIVE = "{} edges in pages that P2 has not blocked"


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


class FrameTemplates:
    """Makes the candidates about a frame of P1's, for a target that is made of pages on two mains."""

    def __init__(self, book: Phrasebook, frame: HerFrame, main_edge: bool, his_stars: Sequence[LeafStar]) -> None:
        scope = book.scope
        self._book, self._frame, self._main_edge, self._stars = book, frame, main_edge, his_stars
        self._inside = "in_frame" if main_edge else "in_pages"
        centre = scope.arguments(frame.centre) if len(frame.centre) == 1 else scope.as_list(frame.centre)
        self._k_m = f"{centre}, {scope.as_list(frame.mains)}"
        self._vertices = scope.arguments([*frame.centre, *frame.mains])

    def counts(self) -> Phrases:
        yield from self._book.ladder(f"{self._off()} <= {{}}", "P1 has at most {} edges off the frame")
        for star in self._growing_stars():
            yield from self._book.ladder(*self._lead(star), range(star.size - 1, -1, -1))

    def pages(self) -> Phrases:
        for (one, its), (other, others) in combinations_with_replacement(self._edge_states(), 2):
            if "owns" in one + other:
                page = f"any_of({one.format('e')} & {other.format('f')} for e, f in halves({self._k_m}, w))"
                yield f"~some(lambda w: {page})", f"no page of the frame has one edge {its} and one {others}"
        live, sentence = f"live_edges({self._k_m}) <= {{}}", f"P1 has at most {_LIVE}"
        yield from self._book.ladder(live, sentence)
        if self._main_edge:
            guarded = f"P1.owns({self._vertices}).implies({live})"
            yield from self._book.ladder(guarded, f"if she owns the main edge, {sentence}")

    def finer(self) -> Phrases:
        book, k_m = self._book, self._k_m
        for star in self._growing_stars():
            yield from self._overlap(star)
        if self._frame.centre:
            sentence = "P1 has at most {} edges off the frame on its centre"
            yield from book.ladder(f"{self._off(self._frame.centre)} <= {{}}", sentence)
        yield from book.ladder(f"whole_pages({k_m}) <= {{}}", "P1 has at most {} whole pages")
        yield from book.ladder(f"live_edges({k_m}) >= {{}}", f"P1 has at least {_LIVE}", book.amounts[:0:-1])
        his = f"P2.count(lambda e: ~{self._inside}(e, {k_m})) <= {{}}"
        yield from book.ladder(his, "P2 has at most {} edges off the frame")

    def _overlap(self, star: LeafStar) -> Phrases:
        """Bound how far her frame can meet a star of his."""
        book, scope = self._book, self._book.scope
        stem, centre, mains = scope.arguments(star.stem), *map(scope.as_list, (self._frame.centre, self._frame.mains))
        on_stem = f"all_of(u.among({stem}) for u in {centre}) & any_of(u.among({stem}) for u in {mains})"
        yield f"~({on_stem})", f"the frame's centre and a main are not {book.listed(star.stem)}"
        is_open = f"{self._inside}(edge({stem}, w), {self._k_m}) & distinct({stem}, w) & ~P2.owns({stem}, w)"
        sentence = f"the frame has at most {{}} edges {book.star_words(star)} that P2 lacks"
        yield from book.ladder(f"count({is_open} for w in {star.leaves}) <= {{}}", sentence, range(star.size))
        text, sentence = self._lead(star, through=star.stem)
        for u in dict.fromkeys(scope.spelling[name] for each in self._stars for name in each.stem):
            guard = f"{u}.among({self._vertices})"
            if not book.holds(f"~{guard}"):
                guarded = f"{guard}.implies({text})", f"if {u} is the frame's centre or a main, {sentence}"
                yield from book.ladder(*guarded, range(star.size - 1, 0, -1))

    def _lead(self, star: LeafStar, through: Names = ()) -> tuple[str, str]:
        """Compare his leaves with her edges off the frame. Each such move gives him a leaf, so the difference lasts."""
        book = self._book
        hers = f"P1 has edges{f' through {book.listed(through)}' if through else ''} off the frame"
        text = f"{self._off(through)} + {{}} <= {book.owned_in(Player.SECOND, star)}"
        return text, f"P2 has at least {{}} more edges {book.star_words(star)} than {hers}"

    def _off(self, through: Names = ()) -> str:
        holds = f"e.contains({self._book.scope.arguments(through)}) & " if through else ""
        return f"P1.count(lambda e: {holds}~{self._inside}(e, {self._k_m}))"

    def _growing_stars(self) -> list[LeafStar]:
        book = self._book
        return [star for star in self._stars if not book.holds(f"{book.owned_in(Player.SECOND, star)} >= {star.size}")]

    def _edge_states(self) -> list[tuple[str, str]]:
        scope = self._book.scope
        states = [("P1.owns({})", "of P1's"), ("P2.owns({})", "of P2's"), ("unclaimed({})", "unclaimed")]
        for time, player in product((scope.spelling[name] for name in scope.names(Sort.TIME)), Player):
            since = f"{player}.owns({{0}}) & ~{player}.at({time}).owns({{0}})"
            states.append((since, f"that {player} took after {time}"))
        return states
