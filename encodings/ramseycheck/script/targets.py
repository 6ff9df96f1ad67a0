"""The families of targets whose sizes may be left open, as by `--set t=all`."""

from __future__ import annotations

from ramseycheck import families
from ramseycheck.counting.symbolic import Growing
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.script.open_values import OpenNumber, OpenPattern, opened


def book(pages: int) -> Hypergraph:
    """The main edge x-y, and pages p1, p2, ... joined to both mains."""
    if not _open(pages):
        return families.book(pages)
    return OpenPattern(Growing.grown(families.book, {"pages": (opened(pages), 1)}))


def biclique(pages: int, pendants: int = 0) -> Hypergraph:
    """K_{2,pages} on the mains x and y, with pendants q1, q2, ... on x."""
    if not _open(pages, pendants):
        return families.biclique(pages, pendants)
    leaves = {"pendants": (opened(pendants), 0)} if _open(pendants) or pendants else {}
    return OpenPattern(Growing.grown(families.biclique, {"pages": (opened(pages), 1), **leaves}))


def _open(*sizes: object) -> bool:
    return any(isinstance(size, OpenNumber) for size in sizes)
