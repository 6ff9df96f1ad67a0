"""The usual families of graphs, with the roles that papers give their vertices."""

from itertools import combinations, pairwise, product
from math import comb

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph, check_size


def book(pages: int) -> Hypergraph:
    """The main edge x-y, and pages p1, p2, ... joined to both mains."""
    names = _names("p", pages, 1, "a book's number of pages")
    edges = [("x", "y"), *((main, page) for page in names for main in "xy")]
    return Hypergraph.of(edges, {"mains": ("x", "y"), "pages": names}, f"book({pages})")


def biclique(pages: int, pendants: int = 0) -> Hypergraph:
    """K_{2,pages} on the mains x and y, with pendants q1, q2, ... on x."""
    names = _names("p", pages, 1, "a biclique's number of pages")
    leaves = _names("q", pendants, 0, "a biclique's number of pendants")
    edges = [*((main, page) for page in names for main in "xy"), *(("x", leaf) for leaf in leaves)]
    roles = {"mains": ("x", "y"), "pages": names, "pendants": leaves}
    return Hypergraph.of(edges, roles, f"biclique({pages},{pendants})")


def complete(vertices: int, uniformity: int = 2) -> Hypergraph:
    """Every set of `uniformity` vertices is an edge."""
    check_size(0, 0, uniformity)
    names = _names("", vertices, uniformity, "a complete graph's number of vertices")
    check_size(vertices, comb(vertices, uniformity))
    name = f"K{vertices}" if uniformity == 2 else f"K{vertices}^({uniformity})"
    return Hypergraph.of(combinations(names, uniformity), name=name)


def complete_bipartite(left: int, right: int) -> Hypergraph:
    sides = {
        "left": _names("a", left, 1, "the size of a side"),
        "right": _names("b", right, 1, "the size of a side"),
    }
    return Hypergraph.of(product(*sides.values()), sides, f"K{left},{right}")


def cycle(vertices: int) -> Hypergraph:
    names = _names("", vertices, 3, "a cycle's number of vertices")
    return Hypergraph.of(pairwise([*names, names[0]]), name=f"C{vertices}")


def path(vertices: int) -> Hypergraph:
    return Hypergraph.of(pairwise(_names("", vertices, 2, "a path's number of vertices")), name=f"P{vertices}")


def wheel(spokes: int) -> Hypergraph:
    """A cycle on 1, 2, ..., and the hub 0 joined to all of it."""
    rim = _names("", spokes, 3, "a wheel's number of spokes")
    edges = [*pairwise([*rim, rim[0]]), *(("0", vertex) for vertex in rim)]
    return Hypergraph.of(edges, {"hub": ("0",), "rim": rim}, f"W{spokes}")


def _names(prefix: str, number: int, least: int, what: str) -> tuple[str, ...]:
    if not isinstance(number, int) or number < least:
        raise InputError(f"{what} must be a whole number, at least {least}, not {number!r}")
    check_size(number, 0)
    return tuple(f"{prefix}{i}" for i in range(1, number + 1))
