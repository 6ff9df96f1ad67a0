"""One x-board of a scene, laid out once for all its steps so that no vertex moves."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

from ramseycheck.game.position import in_order
from ramseycheck.show.pictures import layout
from ramseycheck.show.pictures.centres import Centre
from ramseycheck.show.pictures.labels import text_width
from ramseycheck.show.pictures.scene import Mark, Scene

TITLE_HEIGHT = 26.0


class Dot(NamedTuple):
    name: str
    place: complex
    steps: range


class Stroke(NamedTuple):
    mark: Mark
    one: Dot
    other: Dot
    control: complex | None  # of a quadratic curve; None for a straight edge
    badge: complex  # where its move's number goes


@dataclass(frozen=True)
class Board:
    """Everything lies between 0 and `size`, below a title unless the target is a graph."""

    centre: Centre
    dots: list[Dot]
    strokes: list[Stroke]  # from the bottom up
    size: complex


def lay_out(scene: Scene, centre: Centre) -> Board:
    ends = {mark: _ends(mark, centre) for mark in scene.marks if centre <= mark.edge}
    pairs = list(dict.fromkeys(ends.values()))
    whole = scene.size is not None and not centre
    # A finite graph board keeps its vertices in order, since strategies such as the mirror use that.
    places = (
        layout.ring(scene.vertices, min(140, 30 + 10 * len(scene.vertices)))
        if whole
        else layout.arrange(pairs)
        if pairs
        else {}
    )
    controls = {pair: None if whole else layout.control_point(pair, places) for pair in pairs}
    badges = {pair: _badge(pair, controls[pair], places) for pair in pairs}
    corner, size = layout.bounds(places, badges.values())
    width = max(size.real, text_width("-".join(centre) + "-board") + 16)
    shift = complex((width - size.real) / 2, TITLE_HEIGHT if centre else 0) - corner

    seen = {vertex: [range(scene.last + 1)] if whole else [] for vertex in places}
    for mark, pair in ends.items():
        for vertex in pair:
            seen[vertex].append(mark.steps)
    dots = {
        vertex: Dot(vertex, places[vertex] + shift, range(min(r.start for r in runs), max(r.stop for r in runs)))
        for vertex, runs in seen.items()
    }
    strokes = [
        Stroke(mark, dots[pair[0]], dots[pair[1]], None if bend is None else bend + shift, badges[pair] + shift)
        for mark, pair in ends.items()
        for bend in [controls[pair]]
    ]
    # P1's single line goes on top, so that it shows in the gap of P2's double one when both threaten an edge.
    strokes.sort(key=lambda stroke: (stroke.mark.claimed, stroke.mark.player == "P1"))
    return Board(centre, list(dots.values()), strokes, complex(width, size.imag + (TITLE_HEIGHT if centre else 0)))


def _ends(mark: Mark, centre: Centre) -> layout.Pair:
    one, other = in_order(mark.edge - centre)
    return one, other


def _badge(pair: layout.Pair, control: complex | None, places: layout.Places) -> complex:
    one, other = places[pair[0]], places[pair[1]]
    if control is None:
        # Long edges tend to cross at their middles, where a number would belong to either.
        return one + (other - one) * (0.5 if abs(other - one) < 130 else 0.36)
    return layout.on_curve(one, control, other, 0.5)
