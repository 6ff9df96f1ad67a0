"""What the draw search accepts, and when it gives up."""

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.positions.shape import Paged, paged

LEAST_PAGES, MOST_PAGES = 3, 8
MOST_PENDANTS = 4
"""On each main."""
CLASS = (
    f"graphs with {LEAST_PAGES} to {MOST_PAGES} pages on two mains, "
    f"perhaps with the main edge and up to {MOST_PENDANTS} pendants on each main"
)
MOST_BOARDS = 4
MOST_START_VERTICES = 24

DEFAULT_EFFORT = 60_000_000
"""Positions after which a search with no time limit ends."""
MOST_BUDGET = 60
MOST_REMEMBERED = 32_000_000
"""Rows of the table, of 24 bytes each."""


def accepted_shape(target: Hypergraph) -> Paged | None:
    """Return the target's parts, or None if it is outside the class that the search knows."""
    shape = paged(target, pendants_on_both=True) if target.uniformity == 2 else None
    if shape and LEAST_PAGES <= len(shape.pages) <= MOST_PAGES and len(shape.pendants) <= MOST_PENDANTS:
        return shape
    return None
