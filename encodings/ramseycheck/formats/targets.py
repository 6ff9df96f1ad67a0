"""One entry point for every way to give a target."""

from __future__ import annotations

from ramseycheck.errors import InputError
from ramseycheck.formats.names import EXAMPLES, named_target
from ramseycheck.game.hypergraph import Hypergraph


def read_target(source: object, *, lift: int | None = None) -> Hypergraph:
    """From a name, edges or graph6. `lift` adds common centres up to that uniformity."""
    target = source if isinstance(source, Hypergraph) else _from_text(str(source))
    return target if lift is None else target.lift(lift)


def _from_text(text: str) -> Hypergraph:
    if named := named_target(text):
        return named
    if "-" in text:
        return Hypergraph.of(text)
    import networkx

    try:
        return Hypergraph.of(networkx.from_graph6_bytes(text.encode()).edges)
    except (ValueError, IndexError, networkx.NetworkXError):
        raise InputError(f"{text!r} is not graph6, edges, or a name such as {EXAMPLES}") from None
