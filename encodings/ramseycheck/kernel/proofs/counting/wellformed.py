"""The rules that an open claim must obey, beside those of every claim. A stored one has met no script's words."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, is_dataclass, replace

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.proofs.counting.growing import Linear, is_family, outline
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Claim, Sort, label
from ramseycheck.kernel.proofs.language.wellformed import check_claim, check_lemma_uses


def check_open_claim(claim: Claim) -> None:
    """Raise `InputError` at the first broken rule. Its lemmas are checked by themselves."""
    check_lemma_uses(claim)
    check_claim(outline(claim))
    game, parameter = claim.game, claim.parameter
    if not game.board.endless or game.rules.avoiding or claim.goal.counts_moves:
        raise InputError(
            "to check every value at once takes infinite boards, rules under which a copy wins, "
            "and a goal with no bound on the moves",
            claim.where,
        )
    if parameter is None or parameter.least < 0:
        raise InputError("the values of an open parameter must begin at 0 or above", claim.where)
    # The statement prints these side by side, and none may pass for a number or for another.
    if not re.fullmatch("[A-Za-z][A-Za-z0-9_]*", parameter.name) or parameter.name in game.target.vertices:
        raise InputError(
            "an open parameter needs a name of Latin letters that no vertex of the target has", claim.where
        )
    if any((lemma.game, lemma.parameter) != (game, parameter) for lemma in claim.lemmas):
        raise InputError("for every value at once, a lemma's target must be written as the claim's is", claim.where)
    _single(claim.stages[0].names, claim.where)
    for stage in claim.stages:
        for node in _nodes((game.target, stage)):
            if isinstance(node, Linear) and (node.parameter, node.least) != parameter:
                raise InputError("a claim can leave only one parameter open, with one least value", stage.where)
            _check_families(node, claim, stage.where)


def _nodes(node: object) -> Iterator[object]:
    waiting = [node]
    while waiting:
        if isinstance(node := waiting.pop(), tuple):
            waiting += node
        elif is_dataclass(node) and type(node) is not Hypergraph:
            yield node
            waiting += (getattr(node, field.name) for field in fields(node))


def _check_families(node: object, claim: Claim, where: str) -> None:
    """Only a loop and a stage's parameter can name a family; and only `among`, `Equal` and an entry can use one."""
    match node:
        case tree.Enter(index, arguments):
            if [*map(is_family, claim.stages[index].names)] != [*map(is_family, arguments)]:
                raise InputError("a stage must get a family just where it takes one", node.where)
        case tree.Apply(_, bindings):
            _single((name for binding in bindings for name in binding), node.where)
        case tree.Stage(_, parameters):
            _single((name for name, sort in parameters if sort is not Sort.VERTEX), where)
        case tree.Choose(names) | tree.Case(_, names) | tree.OwnMove(names) | f.Exists(names):
            _single(names, where)
        case tree.Fresh(name) | tree.Stamp(name) | tree.OpponentMove(name) | f.VertexCount(name) | f.EdgeCount(name):
            _single([name], where)
        case f.Equal(one, other) if is_family(one):
            _single([other], where)
        case f.HasCopy():
            _single(f.free_names(replace(node, more=())), where)
        case f.Incident() | f.SameEdge() | f.IsEdge() | f.OnBoard() | f.Owns():
            _single(f.free_names(node), where)


def _single(names: Iterable[str], where: str) -> None:
    if family := next(filter(is_family, names), None):
        raise InputError(f"{label(family)} is a whole family of vertices; choose one among them first", where)
