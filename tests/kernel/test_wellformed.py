"""A bundle can hold any tree, not only those that a script builds. Each rule of form has a tree that breaks it."""

from dataclasses import replace
from functools import reduce

import pytest

from ramseycheck import Game, InputError, path
from ramseycheck.kernel.errors import PastLimit
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.limits import MAX_DEPTH, MAX_LEMMAS, MAX_PATH
from ramseycheck.kernel.proofs.language.tree import Claim, Goal, Sort, Stage
from ramseycheck.kernel.proofs.language.wellformed import check_claim, endless_stage

FIRST, SECOND = BOTH
GAME = Game(path(3), 4)
MOVE, REPLY = tree.OwnMove(("a", "b"), ""), tree.OpponentMove("e", "")
VERTICES = (("a", Sort.VERTEX), ("b", Sort.VERTEX))
AB = ("a", "b")


def stage(*body, parameters=VERTICES, to_move=FIRST, invariant=()):
    return Stage("", parameters, to_move, invariant, body, "")


def claim(*body, more=(), goal=None, **changes):
    return replace(Claim("", GAME, FIRST, goal or Goal(True), False, (stage(*body), *more), ()), **changes)


def saying(formula):
    return claim(MOVE, REPLY, tree.Stamp("T", ""), tree.Assertion(formula, "", ""))


def split(*bodies, names=(), condition=f.TRUE):
    return tree.Split(tuple(tree.Case("", names, condition, body, "") for body in bodies), "")


def applying(lemma, index=0, bindings=(AB,), **changes):
    return claim(tree.Apply(index, bindings, ""), lemmas=(lemma,), **changes)


def enter(index, arguments=AB):
    return tree.Enter(index, arguments, "")


STRANGER = f.Equal("a", "z")
BROKEN = [
    (claim(stages=()), "no strategy"),
    (claim(from_empty_board=True, more=[stage(parameters=())]), "empty board"),
    (claim(from_empty_board=True, stages=(stage(parameters=(), to_move=SECOND),)), "empty board"),
    (claim(stages=(stage(parameters=(("T", Sort.TIME),)),)), "must be vertices"),
    (claim(goal=Goal(True, 0)), "at least 1"),
    (claim(goal=Goal(False, 1)), "in a claim to win"),
    (claim(goal=Goal(False, None, 0)), "at least 1"),
    (claim(goal=Goal(True, None, 1)), "not to lose"),
    (claim(goal=Goal(False), game=Game(path(3), rules="maker-breaker")), "Maker loses"),
    (claim(enter(0)), "without a move"),
    (claim(enter(1), more=[stage(enter(0))]), "without a move"),
    (claim(split((MOVE, REPLY), ()), enter(0)), "without a move"),
    (claim(split((), (MOVE, REPLY)), enter(0)), "without a move"),
    (claim(MOVE, REPLY, enter(0), MOVE), "never reached"),
    (claim(split((enter(1),)), MOVE, more=[stage()]), "never reached"),
    (claim(enter(1)), "no such stage"),
    (claim(enter(-1)), "no such stage"),
    (claim(REPLY), "must alternate"),
    (claim(split((MOVE,), ()), REPLY), "must alternate"),
    (claim(split((), (MOVE,)), REPLY), "must alternate"),
    (claim(more=[stage(REPLY)]), "must alternate"),
    (claim(MOVE, enter(0)), "it is P2's turn"),
    (claim(enter(1, ("a",)), more=[stage()]), "takes 2 arguments"),
    (claim(enter(1, ("a", "a", "b")), more=[stage()]), "takes 2 arguments"),
    (claim(MOVE, REPLY, enter(0, ("a", "e"))), "where a vertex is needed"),
    *((claim(tree.Fresh(name, "")), "is taken") for name in ("a", "1", "#last", "")),
    (claim(tree.Choose(("u", "u"), None, f.TRUE, "")), "is taken"),
    (claim(split((), names=("a",))), "is taken"),
    (claim(split((), condition=STRANGER)), "not in scope"),
    (claim(split((), names=("z",)), tree.OwnMove(("a", "z"), "")), "not in scope"),
    (claim(tree.Choose(("u",), ("u",), f.TRUE, "")), "not in scope"),
    (claim(stages=(stage(invariant=(tree.Assertion(STRANGER, "", ""),)),)), "not in scope"),
    (claim(tree.OwnMove(("a",), "")), "has 2 vertices"),
    (claim(tree.OwnMove(("a", "b", "a"), "")), "has 2 vertices"),
    (applying(claim(), 1), "no such lemma"),
    (applying(claim(), -1), "no such lemma"),
    (applying(claim(stages=())), "no such lemma"),
    (applying(claim(game=Game(path(3), 5))), "is about"),
    (applying(claim(game=Game(path(3), 4, "avoidance"))), "is about"),
    (applying(claim(game=Game(path(4), 4))), "is about"),
    (applying(claim(player=SECOND)), "a strategy for P2"),
    (applying(claim(from_empty_board=True)), "cannot be applied"),
    (applying(claim(goal=Goal(False, None, 1)), goal=Goal(False, None, 1)), "only for some moves"),
    (applying(claim(goal=Goal(False))), "but the goal is"),
    (applying(claim(), goal=Goal(True, 3)), "but the goal is"),
    (applying(claim(stages=(stage(to_move=SECOND), stage()))), "begins with P2 to move"),
    (applying(claim(), bindings=()), "no binding"),
    (applying(claim(), bindings=(AB, ("a", "z"))), "not in scope"),
    (applying(applying(claim(REPLY))), "must alternate"),
    *(
        (saying(formula), "not in scope")
        for formula in [
            f.Equal("z", "a"),
            f.Incident("z", "e"),
            f.Incident("a", "z"),
            f.SameEdge("z", "e"),
            f.SameEdge("e", ("a", "z")),
            f.Owns(BOTH, "z"),
            f.Owns(BOTH, "e", "z"),
            f.Not(STRANGER),
            f.All((f.TRUE, STRANGER)),
            f.Exists(("u",), None, STRANGER),
            f.HasCopy(path(2), (None, "z"), BOTH, 1),
            f.HasCopy(path(2), AB, BOTH, 1, "z"),
            f.AtLeast(((1, f.VertexCount("u", STRANGER)),), 1),
            f.AtLeast(((1, f.EdgeCount("u", BOTH, STRANGER)),), 1),
            f.AtLeast(((1, f.EdgeCount("u", BOTH, f.TRUE, "z")),), 1),
        ]
    ),
    (saying(f.Owns(BOTH, "T")), "edge is needed"),
    (saying(f.Owns((), "e")), "one player or both"),
    (saying(f.Owns((FIRST, FIRST), "e")), "one player or both"),
    (saying(f.HasCopy(path(2).lift(3), (None,) * 3, BOTH, 1)), "not 2-uniform"),
    (replace(claim(tree.Assertion(f.has_copy(path(2), BOTH), "", "")), game=Game(path(2).lift(3))), "not 3-uniform"),
    *((saying(f.HasCopy(path(2), (None,) * places, BOTH, 1)), "to place") for places in (1, 3)),
    *((saying(f.AtLeast(((weight, f.TRUE),), 1)), "multiplied only") for weight in (0, 101, -101)),
]


@pytest.mark.parametrize(("broken", "cause"), BROKEN)
def test_a_tree_that_breaks_a_rule_is_refused(broken, cause):
    with pytest.raises(InputError, match=cause):
        check_claim(broken)


@pytest.mark.parametrize(
    "sound",
    [
        claim(MOVE, REPLY, enter(0), goal=Goal(True, 1)),
        claim(goal=Goal(False, None, 1), game=Game(path(3), rules="maker-breaker")),
        claim(goal=Goal(False), game=Game(path(3), rules="maker-breaker"), player=SECOND),
        claim(split((enter(1),), (MOVE, REPLY)), MOVE, more=[stage()]),
        applying(claim(goal=Goal(True, 1)), goal=Goal(False)),
        applying(claim(goal=Goal(False)), goal=Goal(False)),
        saying(f.AtLeast(((100, f.TRUE), (-1, f.TRUE)), 1)),
    ],
)
def test_a_tree_that_keeps_the_rules_is_accepted(sound):
    assert check_claim(sound) is False


def nested(wrap, innermost, depth):
    return reduce(lambda inner, level: wrap(inner, f"v{level}"), range(depth), innermost)


ATOM = f.Equal("a", "b")
SIZED = {
    "junctions": (MAX_DEPTH, lambda n: saying(nested(lambda inner, _: f.Not(f.All((inner,))), ATOM, n))),
    "negations": (MAX_DEPTH, lambda n: saying(nested(lambda inner, _: f.Not(inner), ATOM, n + 1))),
    "quantifiers": (MAX_DEPTH, lambda n: saying(nested(lambda inner, v: f.Exists((v,), None, inner), ATOM, n))),
    "sums": (MAX_DEPTH, lambda n: saying(nested(lambda inner, _: f.AtLeast(((1, inner),), 1), ATOM, n))),
    "cases": (
        MAX_DEPTH,
        lambda n: claim(split((), condition=ATOM), nested(lambda inner, _: split((inner,)), MOVE, n)),
    ),
    "lemmas": (MAX_DEPTH, lambda n: nested(lambda inner, _: applying(inner), claim(), n)),
    "uses of lemmas": (MAX_LEMMAS, lambda n: claim(lemmas=(claim(),) * n)),
    "a path": (
        MAX_PATH,
        lambda n: claim(split((MOVE, REPLY), ()), *(tree.Fresh(f"v{i}", "") for i in range(n - 2))),
    ),
}


@pytest.mark.parametrize("what", SIZED)
def test_each_limit_is_exact(what):
    limit, make = SIZED[what]
    check_claim(make(limit))
    with pytest.raises(PastLimit):
        check_claim(make(limit + 1))


NUMBERED = claim(tree.OwnMove(("1", "a"), ""))


@pytest.mark.parametrize("numbered", [NUMBERED, applying(NUMBERED), applying(applying(NUMBERED))])
def test_a_numbered_vertex_is_noticed_in_a_lemma_too(numbered):
    assert check_claim(numbered) is True


def test_a_stage_is_endless_if_play_can_come_back_to_it():
    looping = stage(MOVE, REPLY, split((enter(1),), ()))
    assert endless_stage(claim(enter(1), more=[looping])) == looping
    assert endless_stage(claim(enter(1), more=[stage()])) is None
