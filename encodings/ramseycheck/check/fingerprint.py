"""A hash of what an obligation means. It outlasts edits elsewhere in the script, and needs no clauses."""

import hashlib
import re
from dataclasses import fields, is_dataclass

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.proofs.counting.growing import is_family
from ramseycheck.kernel.proofs.path import Obligation

# Every other field counts, so one that is added later cannot be forgotten. No formula depends on these.
_LABELS = {"where", "option", "stage", "made", "kind", "text", "cases", "unstatable"}
_SERIAL = re.compile(r"#-?[0-9]+\Z")


class Fingerprints:
    """Gives obligations their fingerprints.

    Obligations with the same fingerprint differ only in labels, and by a one-to-one change of names.

    A script's names end in serial numbers, which an edit shifts; so they count only by where each first appears.
    """

    def __init__(self) -> None:
        self._parts: dict[int, tuple[object, str, list[str]]] = {}

    def of(self, obligation: Obligation) -> str:
        names: dict[str, int] = {}
        words: list[object] = []
        for field in fields(obligation):
            if field.name not in _LABELS:
                value = getattr(obligation, field.name)
                for _, shape, used in map(self._part, value if isinstance(value, tuple) else [value]):
                    words += field.name, shape, [names.setdefault(name, len(names)) for name in used]
        return _hash(words)

    def _part(self, node: object) -> tuple[object, str, list[str]]:
        """The hash of one event, and its names.

        Paths share their events, so each is read once. It is kept, so that no other gets its id.
        """
        if id(node) not in self._parts:
            names: dict[str, int] = {}
            self._parts[id(node)] = node, _hash(_plain(node, names)), list(names)
        return self._parts[id(node)]


def _plain(node: object, names: dict[str, int]) -> object:
    if isinstance(node, str):
        return [names.setdefault(node, len(names)), is_family(node)] if _SERIAL.search(node) else str(node)
    if isinstance(node, tuple):
        return tuple([_plain(each, names) for each in node])
    if node is None or isinstance(node, int):
        return node
    if type(node) is Hypergraph:  # a growing one has more to it
        return {"shape": list(map(sorted, node.shape))}
    if isinstance(node, Game):
        return game_data(node) | {"target": _plain(node.target, names), "name": None, "roles": None}
    if not is_dataclass(node):
        raise TypeError(f"a {type(node).__name__} has no fingerprint")
    values = [_plain(getattr(node, field.name), names) for field in fields(node) if field.name not in _LABELS]
    return {type(node).__name__: values}


def _hash(data: object) -> str:
    return hashlib.sha256(repr(data).encode()).hexdigest()
