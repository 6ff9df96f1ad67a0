"""The families of targets whose sizes may be left open, as by `--set t=all`."""

from collections.abc import Callable, Mapping

from ramseycheck import families
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear, never_below
from ramseycheck.script.open_values import OpenNumber, OpenPattern, opened


def book(pages: int) -> Hypergraph:
    """The main edge x-y, and pages p1, p2, ... joined to both mains."""
    if not _open(pages):
        return families.book(pages)
    return _growing(families.book, {"pages": (opened(pages), 1)})


def biclique(pages: int, pendants: int = 0) -> Hypergraph:
    """K_{2,pages} on the mains x and y, with pendants q1, q2, ... on x."""
    if not _open(pages, pendants):
        return families.biclique(pages, pendants)
    leaves = {"pendants": (opened(pendants), 0)} if _open(pendants) or pendants else {}
    return _growing(families.biclique, {"pages": (opened(pages), 1), **leaves})


def _growing(family: Callable[..., Hypergraph], sizes: Mapping[str, tuple[Linear | int, int]]) -> OpenPattern:
    """`sizes` gives, for the role of each of the family's arguments, its size and the least that is allowed."""
    for role, (size, least) in sizes.items():
        if not never_below(size, least):
            raise InputError(f"the number of {role} must be at least {least} for every value of the parameter")
    # The sample's classes have unlike sizes, and so no symmetry that others lack.
    sample = family(*range(3, 3 + len(sizes)))
    classes = tuple((dict(sample.roles)[role], size) for role, (size, _) in sizes.items())
    return OpenPattern(Growing(sample.edges, sample.roles, f"a growing {family.__name__}", classes))


def _open(*sizes: object) -> bool:
    return any(isinstance(size, OpenNumber) for size in sizes)
