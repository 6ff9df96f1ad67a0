"""What the search on the infinite board accepts, and when it gives up."""

MAX_TARGET_EDGES = 15
MAX_TARGET_VERTICES = 30
MAX_START_EDGES = 64

VERTICES = 62
"""An edge is a mask of vertices in one signed machine word."""

MAX_PLIES = 192

DEFAULT_EFFORT = 5_000_000_000
"""Steps of work after which a search with no time limit ends."""

MAX_REMEMBERED = 16_000_000
"""The most positions and answers that are kept, which bounds the memory."""


def most_moves(target_edges: int) -> int:
    """Return the length of the longest win that is sought. P2 can often threaten for ever, and such lines must end."""
    return 2 * target_edges + 12


def most_vertices(target_vertices: int, uniformity: int, boards: int) -> int:
    """Return how many vertices a position may use. Each board needs room for a move by each and a fresh copy."""
    return (VERTICES // boards - target_vertices - 2 * uniformity) * boards
