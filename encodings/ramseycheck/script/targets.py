"""The families of targets whose sizes may be left open, as by `--set t=all`."""

from __future__ import annotations

from typing import Any

from ramseycheck.counting.symbolic import Growing, Linear
from ramseycheck.game import families
from ramseycheck.game.hypergraph import Hypergraph


def book(pages: int) -> Hypergraph:
    """The main edge x-y, and pages p1, p2, ... joined to both mains."""
    return Growing.grown(families.book, {"pages": (pages, 1)}) if _open(pages) else families.book(pages)


def biclique(pages: int, pendants: int = 0) -> Hypergraph:
    """K_{2,pages} on the mains x and y, with pendants q1, q2, ... on x."""
    if not _open(pages, pendants):
        return families.biclique(pages, pendants)
    leaves = {"pendants": (pendants, 0)} if _open(pendants) or pendants else {}
    return Growing.grown(families.biclique, {"pages": (pages, 1), **leaves})


def _open(*sizes: Any) -> bool:
    return any(isinstance(size, Linear) for size in sizes)
