"""How each node of a claim's tree is stored: as a list of its kind, and then these fields in this order.

The kinds and the orders are the bundle format. A class or a field may be renamed, but what is stored must stay.
"""

from __future__ import annotations

from typing import NamedTuple

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.language import formula as f
from ramseycheck.kernel.language import tree


class StoredForm(NamedTuple):
    """Fields that a node gains later are `optional`. They come last, and are left out while they have their
    defaults, so that older claims keep their hashes.
    """

    kind: str
    required: tuple[str, ...]
    optional: tuple[str, ...] = ()


FORMS: dict[type, StoredForm] = {
    Hypergraph: StoredForm("Hypergraph", ("edges", "roles", "name")),
    f.Equal: StoredForm("Equal", ("one", "other")),
    f.Incident: StoredForm("Incident", ("vertex", "edge")),
    f.SameEdge: StoredForm("SameEdge", ("one", "other")),
    f.IsEdge: StoredForm("IsEdge", ("vertices",)),
    f.OnBoard: StoredForm("OnBoard", ("name", "part")),
    f.Owns: StoredForm("Owns", ("players", "edge", "time")),
    f.Not: StoredForm("Not", ("body",)),
    f.All: StoredForm("All", ("parts",)),
    f.Exists: StoredForm("Exists", ("names", "among", "body")),
    f.HasCopy: StoredForm("HasCopy", ("pattern", "places", "players", "least", "time")),
    f.VertexCount: StoredForm("VertexCount", ("name", "body")),
    f.EdgeCount: StoredForm("EdgeCount", ("name", "players", "body", "time")),
    f.AtLeast: StoredForm("AtLeast", ("terms", "bound")),
    tree.Goal: StoredForm("Goal", ("win", "within", "until")),
    tree.Fresh: StoredForm("Fresh", ("name", "where"), ("boards",)),
    tree.Choose: StoredForm("Choose", ("names", "among", "condition", "where")),
    tree.OwnMove: StoredForm("OwnMove", ("vertices", "where")),
    tree.OpponentMove: StoredForm("OpponentMove", ("name", "where")),
    tree.Stamp: StoredForm("Stamp", ("name", "where")),
    tree.Assertion: StoredForm("Assertion", ("formula", "text", "where")),
    tree.Case: StoredForm("Case", ("title", "names", "condition", "body", "where")),
    tree.Split: StoredForm("Split", ("cases", "where")),
    tree.Enter: StoredForm("Enter", ("stage", "arguments", "where")),
    tree.Apply: StoredForm("Apply", ("lemma", "bindings", "where")),
    tree.Stage: StoredForm("Stage", ("title", "parameters", "to_move", "invariant", "body", "where")),
}
