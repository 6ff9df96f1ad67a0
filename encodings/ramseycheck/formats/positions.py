"""Reading each player's edges."""

import os
from functools import partial

from ramseycheck.formats.listing import Listing, chosen, whole
from ramseycheck.formats.objects import read_object
from ramseycheck.formats.source import Source, source_of
from ramseycheck.formats.targets import text_entries
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import BOTH

MAX_EDGES = 500


def position_reading(first: object, second: object, uniformity: int) -> tuple[Position, list[str]]:
    """The position, and what was assumed or left out. Edges are given as for a target, and there may be none."""
    sides, notes = [], []
    for player, given in zip(BOTH, (first, second), strict=True):
        try:
            listing = _listing(given, uniformity)
            if len(listing.edges) > MAX_EDGES:
                raise InputError(f"a player may have at most {MAX_EDGES} edges, and this has {len(listing.edges)}")
        except InputError as error:
            raise InputError(error.message, error.where or f"{player}'s edges") from None
        sides.append([row.cells for row in listing.edges])
        notes += [f"{player}'s edges: {note}" for note in listing.notes]
    return Position.of(*sides), notes


def _listing(given: object, uniformity: int) -> Listing:
    source = source_of(given) if isinstance(given, str | os.PathLike) else Source("")
    source.uniformity, source.has_options = uniformity, False
    if not isinstance(given, str | os.PathLike):
        return whole(source, partial(read_object, given)).read()
    if source.text.strip() in ("", "[]", "{}"):
        return Listing(
            "an edge list", [], notes=("the file is empty, so the player owns no edge",) if source.name else ()
        )
    return chosen(text_entries(source)).read()
