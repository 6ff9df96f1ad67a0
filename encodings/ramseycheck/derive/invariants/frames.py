"""Candidates about a frame of P1's, for a target that is made of pages on two mains."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product

from ramseycheck.derive.invariants.known import HerFrame, Names
from ramseycheck.derive.invariants.phrases import LeafStar, Phrasebook, Phrases
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language.tree import Sort

_LIVE = "{} edges in pages that P2 has not blocked"


class FrameTemplates:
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
