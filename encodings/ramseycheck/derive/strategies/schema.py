"""The race-or-defend strategy, as a script with no invariants yet.

P2 takes a star on a hub, and then pages on a second main. If a frame of P1's would win the race, he turns to block
there, and takes a page whenever she moves elsewhere. One page short of the target, he distracts her for ever.
"""

import inspect
from dataclasses import dataclass, replace
from importlib.resources import files
from math import ceil

from jinja2 import Environment, StrictUndefined

from ramseycheck.derive import source
from ramseycheck.derive.invariants.vocabulary import HELPERS
from ramseycheck.derive.recipe import recipe
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.positions.shape import Paged, common_vertices, paged

_SUMMARY = """\
He takes a star, and then pages on a second main. If a frame of hers, which is a centre with two mains, would win the
race, he turns to block there. One page short of the target, he distracts her for ever."""
_SHAPES = "a lifted book or biclique K2,n with three pages or more, and perhaps pendants on one main"
_CENTRES = {
    "main": "a centre that is no main of hers",
    "degree": "a centre of least degree",
    "any": "any centre",
}


@dataclass(frozen=True)
class Plan:
    """The length of the opening, and the tie-break for his centre."""

    opening: int
    centre: str

    def __str__(self) -> str:
        return f"{self.opening} opening edges and {_CENTRES[self.centre]}"


def why_no_schema(target: Hypergraph) -> str | None:
    shape = paged(target)
    if target.uniformity == 2:
        cause = "it is a graph, and not lifted"
    elif len(common_vertices(target)) < target.uniformity - 2:
        cause = "it is no lifted graph, as its edges have too few vertices in common"
    elif shape is None:
        cause = "its graph is not made of pages on two mains"
    elif len(shape.pages) < 3:
        cause = "it has only two pages"
    elif not recipe(target).lemmas:
        cause = recipe(target).reason
    else:
        return None
    return f"the target is outside the shapes that the strategy knows ({_SHAPES}): {cause}"


def plans(target: Hypergraph) -> list[Plan]:
    """Return the plans, the likeliest first. With fewer opening edges, she could take all that his pages need."""
    shape = _shape(target)
    least = 2 * len(shape.pages) - 3
    avoids_mains = shape.uniformity == 3 and not shape.main_edge
    centres = ["main", "degree", "any"] if avoids_mains else ["degree", "any"]
    return [Plan(opening, centre) for centre in centres for opening in (least, least + 1)]


def draw_script(target: Hypergraph, plan: Plan, notes: list[str]) -> str:
    """Write the drawing strategy as a script, with `notes` as comments at its top."""
    shape = _shape(target)
    pages, centres = len(shape.pages), range(1, shape.uniformity - 1)
    # The pendants that his opening does not give him cost him moves.
    lacking = max(0, target.size - pages - plan.opening)
    numbers = {
        shape.mains.index(main): i
        for i, lemma in enumerate(recipe(target).lemmas, 1)
        for main in set(lemma.block) & set(shape.mains)
    }
    smaller = replace(shape, pages=shape.pages[1:], pendants=()).family()
    title = f"{shape} lifted to uniformity {shape.uniformity}"
    environment = Environment(undefined=StrictUndefined, trim_blocks=True, keep_trailing_newline=True)
    template = environment.from_string(files(__package__).joinpath("race_or_defend.py.jinja").read_text("utf-8"))
    code = template.render(
        shape=shape,
        plan=plan,
        title=title,
        target="\n".join(_target_lines(target, shape)),
        single=shape.uniformity == 3,
        helpers={name: inspect.getsource(helper).rstrip() for name, helper in HELPERS.items()},
        hub_names=source.literal([*(f"c{i}" for i in centres), "x"]),
        frame_names=source.literal([*(f"k{i}" for i in centres), "m1", "m2"]),
        lacking=lacking,
        # To spoil a centre she must cover all of his leaves but one, and she has one move for each leaf.
        spoilable=(shape.uniformity - 1) * ceil((plan.opening - 1) / 2) <= plan.opening,
        smaller=smaller and smaller[0],
        block_at_x=numbers.get(0),
        block_at_y=numbers.get(1),
    )
    heading = f'"""P2 draws the strong game for {title}.\n\n{_SUMMARY}\n"""'
    return "\n\n".join([heading, "\n".join(source.comment(*notes)), source.import_statement(code), code])


def _shape(target: Hypergraph) -> Paged:
    shape = paged(target)
    assert shape is not None
    return shape


def _target_lines(target: Hypergraph, shape: Paged) -> list[str]:
    family = shape.family()
    if family and family[1] == target:
        return [f"TARGET = {family[0]}"]
    return source.hypergraph_lines("TARGET", target.edges, {"centre": shape.centre, "mains": shape.mains})
