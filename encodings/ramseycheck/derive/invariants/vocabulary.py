"""Functions that inferred invariants use. Those that a script needs are copied into it, so they use public names only.

A frame is a centre k and two mains m.
"""

from ramseycheck.script.logic import count, unclaimed
from ramseycheck.script.players import P1, P2
from ramseycheck.script.values import Condition, Count, Edge, Vertex, any_of, edge


def in_frame(e: Edge, k: Vertex | list[Vertex], m: list[Vertex]) -> Condition:
    """The edge lies in some book with centre k and mains m."""
    return e.contains(k, m[0]) | e.contains(k, m[1])


def in_pages(e: Edge, k: Vertex | list[Vertex], m: list[Vertex]) -> Condition:
    """The edge lies in some biclique with centre k and mains m."""
    return e.contains(k) & e.contains(m[0]).iff(~e.contains(m[1]))


def leaves(stem: list[Vertex], v: list[Vertex]) -> Count:
    """How many vertices of v make an edge of P2's with the stem."""
    return count(P2.owns(stem, w) for w in v)


def halves(k: Vertex | list[Vertex], m: list[Vertex], w: Vertex) -> list[tuple[Edge, Edge]]:
    """The two edges of the page w, in both orders."""
    return [(edge(k, one, w), edge(k, other, w)) for one, other in (m, m[::-1])]


def whole_pages(k: Vertex | list[Vertex], m: list[Vertex]) -> Count:
    """How many of the frame's pages are P1's."""
    return count(lambda w: P1.owns(k, m[0], w) & P1.owns(k, m[1], w))


def live_edges(k: Vertex | list[Vertex], m: list[Vertex]) -> Count:
    """P1's edges in the frame's pages that P2 has not blocked."""
    return 2 * whole_pages(k, m) + count(lambda w: any_of(P1.owns(e) & unclaimed(f) for e, f in halves(k, m, w)))


HELPERS = {helper.__name__: helper for helper in (in_frame, in_pages, leaves, halves, whole_pages, live_edges)}
