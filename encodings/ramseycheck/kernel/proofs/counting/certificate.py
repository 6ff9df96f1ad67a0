"""The certificate of one obligation by counting.

A *leaf* refutes a few facts, for one way in which their constants coincide. So it is a clause about which options are
taken and which constants are one vertex. An LRAT proof shows that the leaves leave no case.
"""

from __future__ import annotations

import json
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.bundle.packed import Packed, read_packed
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.counting.arithmetic import MAX_WORK, Multiples, System
from ramseycheck.kernel.proofs.counting.facts import Cases
from ramseycheck.kernel.proofs.counting.translation import Translation
from ramseycheck.kernel.proofs.lrat import check_lrat
from ramseycheck.kernel.proofs.path import Obligation

SUFFIX = ".counts"
MAX_VERTICES = 20
MAX_CONSTANTS = 100
MAX_LEAVES = 50_000
MAX_TOTAL_WORK = 50_000_000

Numbers = tuple[int, ...]


class Leaf(NamedTuple):
    """The `context` is translated but not assumed, and makes the census finer. Any context and stems are sound."""

    facts: Numbers
    context: Numbers
    vertices: int
    places: Numbers  # of the constants of both, in order; the other vertices are any others
    stems: tuple[tuple[Player, Numbers], ...]
    fine: bool = False


def system_of(cases: Cases, leaf: Leaf) -> tuple[System, list[int]]:
    """The leaf's system, and the literal of each of its facts."""
    asked, vertices = leaf.facts + leaf.context, range(leaf.vertices)
    if leaf.vertices not in range(MAX_VERTICES + 1) or not all(0 <= number < len(cases.facts) for number in asked):
        raise Rejected("a leaf has too many vertices, or a fact that the obligation does not have")
    constants, mentioned = cases.constants(asked), [*leaf.places, *(v for _, stem in leaf.stems for v in stem)]
    if len(constants) != len(leaf.places) or not all(vertex in vertices for vertex in mentioned):
        raise Rejected("a leaf does not give its constants their places")
    stems = [(player, frozenset(stem)) for player, stem in leaf.stems]
    translation = Translation(cases, leaf.vertices, dict(zip(constants, leaf.places, strict=True)), stems, leaf.fine)
    literals = [translation.fact(cases.facts[number]) for number in asked]
    return translation.close(), literals[: len(leaf.facts)]


def cover_clauses(cases: Cases, leaves: list[Leaf]) -> list[tuple[int, ...]]:
    """The laws of the options and of equality; and then for each leaf, that its case does not arise."""
    constants = cases.constants(number for leaf in leaves for number in leaf.facts)
    if len(constants) > MAX_CONSTANTS:
        raise Rejected(f"the leaves of one obligation may have at most {MAX_CONSTANTS} constants")
    same = {pair: number for number, pair in enumerate(combinations(constants, 2), cases.numbers + 1)}
    clauses = [(-taken, *options) if taken else tuple(options) for taken, options in cases.splits]
    for a, b, c in combinations(constants, 3):
        x, y, z = same[a, b], same[b, c], same[a, c]
        clauses += (-x, -y, z), (-x, y, -z), (x, -y, -z)
    for leaf in leaves:
        places = dict(zip(cases.constants(leaf.facts + leaf.context), leaf.places, strict=True))
        pairs = combinations(cases.constants(leaf.facts), 2)
        options = dict.fromkeys(-cases.facts[number].option for number in leaf.facts if cases.facts[number].option)
        clauses.append((*options, *(-same[a, b] if places[a] == places[b] else same[a, b] for a, b in pairs)))
    return clauses


@dataclass(frozen=True)
class Counts:
    """A file with a line of JSON for each leaf and its contradiction, and a last one with the proof of the cover."""

    file: Packed

    @classmethod
    def read(cls, folder: Path, name: str) -> Counts:
        return cls(read_packed(folder, name + SUFFIX))

    def check(self, obligation: Obligation, sha256: str | None = None) -> None:
        """Raises `Rejected` unless this refutes the obligation, and the file has the hash if one is given."""
        if sha256 not in (None, self.file.sha256()):
            raise Rejected(f"{self.file.name} does not match its hash in the manifest")
        try:
            self._check(Cases(obligation))
        except InputError as error:
            raise Rejected(f"{self.file.name}: {error}") from None
        except (ValueError, RecursionError):
            raise Rejected(f"{self.file.name} has a line that is not JSON") from None

    def _check(self, cases: Cases) -> None:
        leaves: list[Leaf] = []
        work = 0.0
        for line in self.file.lines():
            data = json.loads(line)
            if isinstance(data, dict) and "cover" in data:
                return check_lrat(cover_clauses(cases, leaves), member(data, "cover", str).encode().splitlines())
            if len(leaves) == MAX_LEAVES or work > MAX_TOTAL_WORK:
                raise Rejected(
                    f"an obligation may have at most {MAX_LEAVES:,} leaves, of {MAX_TOTAL_WORK:,} steps in all"
                )
            leaves.append(Leaf(*member(data, "leaf", _LEAF)))
            atoms, lemmas, proof = member(data, "contradiction", _CONTRADICTION)
            system, facts = system_of(cases, leaves[-1])
            for atom in atoms:
                system.atom(dict(atom))
            clauses = system.clauses(facts) + [system.lemma(*lemma) for lemma in lemmas]
            check_lrat(clauses, proof.encode().splitlines())
            work += MAX_WORK - system.work_left
        raise Rejected(f"{self.file.name} ends before it shows that its leaves cover every case")


_LEAF = tuple[Numbers, Numbers, int, Numbers, tuple[tuple[Player, Numbers], ...], bool]
# Further atoms, lemmas as `System.lemma` takes them, and an LRAT proof from the clauses and then the lemmas.
_CONTRADICTION = tuple[tuple[Multiples, ...], tuple[tuple[Multiples, Multiples], ...], str]
