"""Reading claims and lines. A node of a claim's tree is stored as a list: its kind, then its fields in this order.

The kinds and the orders are the bundle format. A class or a field may be renamed, but what is stored must stay.
"""

from collections.abc import Callable
from typing import get_type_hints

from ramseycheck.kernel.bundle.data import StoredForm, member, read_game
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear, Repeat
from ramseycheck.kernel.proofs.counting.wellformed import check_open_claim
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.interpreter import Decision, Start
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim, Goal, Parameter, Stage
from ramseycheck.kernel.proofs.language.wellformed import check_claim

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
    f.HasCopy: StoredForm("HasCopy", ("pattern", "places", "players", "least", "time"), ("more",)),
    f.VertexCount: StoredForm("VertexCount", ("name", "body")),
    f.EdgeCount: StoredForm("EdgeCount", ("name", "players", "body", "time")),
    f.AtLeast: StoredForm("AtLeast", ("terms", "bound")),
    tree.Goal: StoredForm("Goal", ("win", "within", "until")),
    tree.Fresh: StoredForm("Fresh", ("name", "where"), ("boards",)),
    tree.Choose: StoredForm("Choose", ("names", "among", "condition", "where"), ("ranked",)),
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
OPEN_FORMS: dict[type, StoredForm] = {
    Linear: StoredForm("Linear", ("parameter", "least", "slope", "offset")),
    Growing: StoredForm("Growing", ("edges", "roles", "name", "classes")),
    Repeat: StoredForm("Repeat", ("times", "family", "naming", "move", "reply", "where")),
}
_OPEN_FIELDS: dict[type, dict[str, object]] = {
    f.AtLeast: {"bound": int | Linear},
    f.HasCopy: {"least": int | Linear, "pattern": Hypergraph | Growing},
    tree.Case: {"body": tuple[tree.Step | Repeat, ...]},
    tree.Stage: {"body": tuple[tree.Step | Repeat, ...]},
}

READABLE = {node: (form, get_type_hints(node)) for node, form in FORMS.items()}
_READABLE_IF_OPEN = {
    node: (form, get_type_hints(node) | _OPEN_FIELDS.get(node, {})) for node, form in (FORMS | OPEN_FORMS).items()
}


def read_claim(data: object, lemma: Callable[[str], Claim]) -> Claim:
    """Read a claim, and check that it is well-formed. Only one that names its parameter can have open nodes."""
    opened = isinstance(data, dict) and "parameter" in data
    game, forms = member(data, "game", dict), _READABLE_IF_OPEN if opened else READABLE
    claim = Claim(
        member(data, "title", str),
        read_game(game, member(game, "target", Hypergraph | Growing, forms) if opened else None),
        member(data, "player", Player),
        member(data, "goal", Goal, forms),
        member(data, "from_empty_board", bool),
        member(data, "stages", tuple[Stage, ...], forms),
        tuple(map(lemma, member(data, "lemmas", tuple[str, ...]))),
        member(data, "source", str),
        Parameter(*member(data, "parameter", tuple[str, int])) if opened else None,
    )
    (check_open_claim if opened else check_claim)(claim)
    return claim


def read_line(data: object, claim: Claim) -> Line:
    arguments = tuple(map(_read_argument, member(data, "arguments", list)))
    size, stage, made = member(data, "board", int | None), member(data, "stage", int), member(data, "made", int)
    decisions = member(data, "decisions", tuple[tuple[tuple[str, ...], int], ...])
    start = Start(_read_position(data), arguments, size, stage, made)
    return Line(claim, start, tuple(Decision(*each) for each in decisions))


def _read_position(data: object) -> Position:
    first, second = (member(data, key, tuple[tuple[str, ...], ...]) for key in ("first", "second"))
    try:
        return Position.of(first, second)
    except InputError as error:
        raise Rejected(str(error)) from None


def _read_argument(data: object) -> str | Edge | Position:
    if isinstance(data, dict):
        return _read_position(data)
    value = member({"argument": data}, "argument", str | tuple[str, ...])
    return value if isinstance(value, str) else frozenset(value)
