"""A hash of what an obligation means. It outlasts edits elsewhere in the script, and needs no clauses."""

import hashlib
import re
from dataclasses import fields, is_dataclass
from typing import Any, NamedTuple

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.proofs.counting.growing import is_family
from ramseycheck.kernel.proofs.language.formula import negate
from ramseycheck.kernel.proofs.path import Assume, Obligation

# Every other field counts, so one that is added later cannot be forgotten. No formula depends on these.
_LABELS = {"where", "option", "stage", "made"}
_SERIAL = re.compile(r"#-?[0-9]+\Z")


class Prints(NamedTuple):
    """An obligation's fingerprint, and the *bare* one that it has without the side claims that its path assumes."""

    full: str
    bare: str
    side_claims: tuple[str, ...]  # for each, the bare fingerprint of the obligation that it holds


class _Part(NamedTuple):
    """The hash of an origin, an event or a violation, and its names in order."""

    shape: str
    names: list[str]

    @classmethod
    def of(cls, node: object, as_written: bool) -> "_Part":
        names: dict[str, int] = {}
        return cls(hashlib.sha256(repr(_plain(node, names, as_written)).encode()).hexdigest(), list(names))


class _PathHash:
    """The hash of a path that grows."""

    def __init__(self, origin: _Part) -> None:
        self._names: dict[str, int] = {}
        self._hash = hashlib.sha256(f"['origin', {_text(origin, self._names)}".encode())

    def add(self, event: _Part) -> None:
        self._hash.update(f", 'events', {_text(event, self._names)}".encode())

    def ending_in(self, violation: _Part) -> str:
        whole = self._hash.copy()
        whole.update(f", 'violation', {_text(violation, dict(self._names))}]".encode())
        return whole.hexdigest()


class Fingerprints:
    """Gives obligations their fingerprints.

    Obligations with the same fingerprint differ only in labels, and by a one-to-one change of names.

    A script's names end in serial numbers, which an edit shifts; so they count only by where each first appears.
    """

    def __init__(self) -> None:
        # Each value is kept with what is known of it, so that no other gets its id.
        self._parts: dict[tuple[int, bool, bool], tuple[object, _Part]] = {}
        self._prints: dict[int, tuple[Obligation, Prints]] = {}
        self._last: Obligation | None = None

    def of(self, obligation: Obligation) -> str:
        return self.prints(obligation).full

    def prints(self, obligation: Obligation) -> Prints:
        if id(obligation) not in self._prints:
            self._follow(obligation)
            violation = self._part(obligation.violation)
            prints = Prints(self._full.ending_in(violation), self._bare.ending_in(violation), tuple(self._side_claims))
            self._prints[id(obligation)] = obligation, prints
        return self._prints[id(obligation)][1]

    def _follow(self, obligation: Obligation) -> None:
        """Hash the obligation's path. Most go on from that of the last obligation."""
        done = len(self._last.events) if self._last and obligation.follows(self._last) else 0
        if not done:
            # Among disjoint boards, counting's facts follow the order of the vertices in each edge of a pattern.
            board = obligation.origin.game.board
            self._as_written = board.endless and not board.complete
            origin = self._part(obligation.origin)
            self._full, self._bare, self._side_claims = _PathHash(origin), _PathHash(origin), list[str]()
        self._last = obligation
        for event in obligation.events[done:]:
            self._full.add(self._part(event))
            if isinstance(event, Assume) and event.owed:
                self._side_claims.append(self._bare.ending_in(self._part(event.formula, negated=True)))
            else:
                self._bare.add(self._part(event))

    def _part(self, node: Any, negated: bool = False) -> _Part:
        """Paths share their events, so each is read once."""
        if (key := (id(node), negated, self._as_written)) not in self._parts:
            self._parts[key] = node, _Part.of(negate(node) if negated else node, self._as_written)
        return self._parts[key][1]


def _text(part: _Part, numbers: dict[str, int]) -> str:
    """The part, with each name as its number on the path. New names are numbered."""
    return f"{part.shape!r}, {[numbers.setdefault(name, len(numbers)) for name in part.names]}"


def _plain(node: object, names: dict[str, int], as_written: bool) -> object:
    if isinstance(node, str):
        return [names.setdefault(node, len(names)), is_family(node)] if _SERIAL.search(node) else str(node)
    if isinstance(node, tuple):
        return tuple([_plain(each, names, as_written) for each in node])
    if node is None or isinstance(node, int):
        return node
    if type(node) is Hypergraph:  # a growing one has more to it
        edges = [list(map(node.vertices.index, edge)) for edge in node.edges]
        return {"shape": edges if as_written else list(map(sorted, edges))}
    if isinstance(node, Game):
        return game_data(node) | {"target": _plain(node.target, names, as_written), "name": None, "roles": None}
    if not is_dataclass(node):
        raise TypeError(f"a {type(node).__name__} has no fingerprint")
    values = [getattr(node, field.name) for field in fields(node) if field.name not in _LABELS]
    return {type(node).__name__: [_plain(value, names, as_written) for value in values]}
