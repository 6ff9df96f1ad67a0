"""A choice of the best candidate.

There is a best candidate just if there is any. For "better" has no cycles, and candidates are of finitely many kinds,
since no condition tells two untouched, unnamed vertices of one board apart.
"""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from typing import Any

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.tree import Choose


def best(candidates: f.Exists, key: f.Terms, rivals: tuple[str, ...]) -> f.Formula:
    """That these vertices are a candidate, and no candidate has a greater key."""
    renaming = dict(zip(candidates.names, rivals, strict=False))
    better = f.AtLeast(_renamed(key, renaming) + f.negative(key), 1)
    beaten = f.Exists(rivals, candidates.among, f.conjoin([better, _renamed(candidates.body, renaming)]))
    return f.conjoin([candidates.body, f.Not(beaten)])


def candidates_of(choice: Choose) -> f.Exists:
    """What the choice needs. Raises `InputError` if it is called ranked, and does not have the form of `best`."""
    if not choice.ranked:
        return f.Exists(choice.names, choice.among, choice.condition)
    match list(f.conjuncts(choice.condition)):
        case [*parts, f.Not(f.Exists(rivals, _, body))] if len(rivals) == len(choice.names):
            candidates = f.Exists(choice.names, choice.among, f.conjoin(parts))
            match list(f.conjuncts(body)):
                case [f.AtLeast(terms), *_]:
                    key = f.negative(terms[len(terms) // 2 :])
                    # A key that knew the rival could let every candidate be beaten.
                    alone = f.free_names(f.AtLeast(key, 0)).isdisjoint(rivals)
                    if alone and choice.condition == best(candidates, key, rivals):
                        return candidates
    raise InputError("this choice is not of the best candidate", choice.where)


def _renamed(node: Any, renaming: Mapping[str, str]) -> Any:
    """In a well-formed claim no name is bound again inside its scope, so every use is free."""
    if isinstance(node, tuple):
        return tuple(_renamed(each, renaming) for each in node)
    if is_dataclass(node) and not isinstance(node, Hypergraph | type):
        names = (field.name for field in fields(node) if field.name not in ("players", "parameter"))
        return replace(node, **{name: _renamed(getattr(node, name), renaming) for name in names})
    return renaming.get(node, node) if isinstance(node, str) else node
