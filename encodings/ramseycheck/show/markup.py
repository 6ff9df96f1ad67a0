"""Filling the HTML templates. Everything is escaped but the SVG, which has been already."""

from __future__ import annotations

import re
from dataclasses import replace
from functools import cache
from itertools import chain, count
from typing import TYPE_CHECKING

from markupsafe import Markup

from ramseycheck.kernel import RELEASE
from ramseycheck.kernel.command import plain
from ramseycheck.kernel.game.position import edge_text
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.statement import MEANINGS, RULES, statement, statement_of
from ramseycheck.kernel.proofs.transcript import LEMMA_STANDING, lemmas_of
from ramseycheck.positions.cores import many_paged
from ramseycheck.show import solutions
from ramseycheck.show.case_tree import Part, invariant_words
from ramseycheck.show.commentary import remarks
from ramseycheck.show.explain.names import LineNames
from ramseycheck.show.explain.story import arguments, line_scene, story_of
from ramseycheck.show.pictures import svg
from ramseycheck.show.pictures.board import lay_out
from ramseycheck.show.pictures.centres import Centre, best_centres, candidates
from ramseycheck.show.pictures.figure import BAND_NAMES, Figure, key_notes
from ramseycheck.show.pictures.labels import spell, symbol
from ramseycheck.show.pictures.scene import Mark, Scene
from ramseycheck.show.source_lines import source_excerpt, source_line
from ramseycheck.show.strategy_outline import Place, strategy_outline
from ramseycheck.show.terminal import describe_cross_check, strategy_stealing
from ramseycheck.show.titles import game_name, game_title, target_name
from ramseycheck.solving.following.why import SIDES
from ramseycheck.solving.solution import Solution

if TYPE_CHECKING:
    from jinja2 import Environment

MAX_CENTRES = 48
_CENTRES_TO_UNTANGLE = 3


def render(template: str, **values: object) -> str:
    return _environment().get_template(template).render(values, anchor=_Anchors())


class _Anchors:
    """Gives out a page's ids. They come from titles, so that a link outlasts an edit to the script."""

    def __init__(self) -> None:
        self._taken: set[str] = set()
        self._given: dict[tuple[str, str, str], str] = {}

    def of(self, within: str, place: Place | Part | Claim) -> str:
        """Returns the one id of a case, stage or lemma, for links that may come before it."""
        if (key := (within, place.title, place.where)) not in self._given:
            self._given[key] = self(within, place.title)
        return self._given[key]

    def __call__(self, *titles: str) -> str:
        stem = "-".join(re.findall("[a-z0-9]+", " ".join(titles).lower())) or "part"
        free = next(each for each in chain([stem], (f"{stem}_{i}" for i in count(2))) if each not in self._taken)
        self._taken.add(free)
        return free


def _ordinal(number: int) -> str:
    return f"{number}{'th' if number % 100 in (11, 12, 13) else {1: 'st', 2: 'nd', 3: 'rd'}.get(number % 10, 'th')}"


class _Viewer:
    """The boards that a page offers for a scene. The first `shown` are the best."""

    def __init__(self, scene: Scene, untangled: bool) -> None:
        """A tree has too many scenes for each to be `untangled`, or to offer many boards."""
        best = best_centres(scene)
        self.scene, self.shown, self.untangled = scene, len(best), untangled
        self.centres = list(dict.fromkeys([*best, *candidates(scene)]))[:MAX_CENTRES] if untangled else best

    def drawing(self, centre: Centre, step: int) -> Markup:
        board = lay_out(self.scene, centre, search=self.untangled and centre in self.centres[:_CENTRES_TO_UNTANGLE])
        return Markup(svg.board_svg(self.scene, board, step, live=True))

    def boards_with(self, mark: Mark) -> list[int]:
        return [i for i, centre in enumerate(self.centres) if centre <= mark.edge]


def _solution_scene(solution: Solution) -> Scene:
    game = solution.game
    return Scene(game.target, solution.position, game.board, game.rules, solution.line, solution.to_move)


def _still(scene: Scene) -> Markup:
    return Markup(svg.figure_svg(Figure.of(scene)))


def _panel(scene: Scene, centre: Centre = frozenset(), added: bool = False) -> Markup:
    """Draw one board at the last step, with no key or search for a layout; or only what is `added` after `since`."""
    board = lay_out(scene, centre, search=False)
    if added:
        board = replace(board, dots=[], strokes=[each for each in board.strokes if each.mark.move > scene.since])
    return Markup(svg.board_svg(scene, board, scene.last, live=False))


def _vertex_kinds(scene: Scene) -> dict[str, str]:
    """Returns for each offered vertex a word that it shares with just those that are alike."""
    touched = scene.positions[-1].touched
    return {name: f"={name}" if name in touched else str(scene.board.part_of(name)) for name in scene.offered}


@cache
def _environment() -> Environment:
    from jinja2 import Environment, PackageLoader, StrictUndefined

    environment = Environment(
        loader=PackageLoader("ramseycheck.show"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=lambda value: plain(value) if type(value) is str else value,
    )
    environment.filters |= {"edge": edge_text, "spell": spell, "symbol": symbol, "ordinal": _ordinal}
    environment.filters |= {"source": source_line, "excerpt": source_excerpt}
    environment.globals |= {
        "player": Player.of,
        "release": RELEASE,
        "statement": statement,
        "statement_of": statement_of,
        "rule_words": RULES,
        "meanings": MEANINGS,
        "lemmas_of": lemmas_of,
        "lemma_standing": LEMMA_STANDING,
        "cross_check": describe_cross_check,
        "stealing": strategy_stealing,
        "solution_value": solutions.value,
        "start_words": solutions.start_words,
        "strategy_outline": strategy_outline,
        "describe_search": solutions.describe_search,
        "advice": solutions.advice,
        "story_of": story_of,
        "line_names": LineNames,
        "line_scene": line_scene,
        "arguments": arguments,
        "remarks": remarks,
        "key_notes": key_notes,
        "band_names": BAND_NAMES,
        "swatch": lambda kind: Markup(svg.swatch(kind)),
        "target_scene": Scene.of_target,
        "solution_scene": _solution_scene,
        "viewer": _Viewer,
        "still": _still,
        "panel": _panel,
        "vertex_kinds": _vertex_kinds,
        "sides": SIDES,
        "many_paged": many_paged,
        "game_name": game_name,
        "game_title": game_title,
        "invariant_words": invariant_words,
        "target_name": target_name,
        "sample": lambda mark: Markup(svg.sample(mark.player, mark.claimed)),
    }
    return environment
