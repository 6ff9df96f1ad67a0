"""Roles that bind a set of vertices, and the condition that a lemma applies."""

from itertools import permutations
from random import Random

import pytest

from ramseycheck import P1, Game, InputError, Vertex, among, any_of, biclique
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.script.context import writing
from ramseycheck.script.settling import settled
from support.generated import random_position
from support.scripts import check, write_script

PATTERN = biclique(2, 1)


@pytest.mark.parametrize(("role", "size", "given"), [("mains", 2, 2), ("mains", 2, 3), ("pages", 2, 3), ("main", 1, 2)])
def test_a_set_in_a_role_means_some_order_of_some_of_its_vertices(role, size, given):
    random, seen = Random(given), set()
    vertices = [Vertex(name) for name in "uvw"[:given]]
    with writing(Game(PATTERN), Player.FIRST):
        at_once = P1.progress(**{role: among(vertices)}) >= 3
        by_hand = any_of(P1.progress(**{role: order}) >= 3 for order in permutations(vertices, size))
        at_once, by_hand = settled(at_once.formula), settled(by_hand.formula)
    for _ in range(60):
        moment = Moment(random_position(random, 2, 6), {name: random.choice("123456") for name in "uvw"})
        seen.add(expected := moment.holds(by_hand))
        assert moment.holds(at_once) == expected
    assert seen == {True, False}


def test_a_negated_set_asks_for_a_copy_whose_role_leaves_it():
    with writing(Game(PATTERN), Player.FIRST):
        leaves = P1.has(biclique(2), x=Vertex("u"), pages=~among(Vertex("v"), Vertex("w"))).formula
    scope, square = {"u": "x", "v": "p", "w": "q"}, "x-p x-q y-p y-q"
    assert [Moment(Position.of(edges), scope).holds(leaves) for edges in (square, f"{square} x-r y-r")] == [False, True]


def test_a_set_must_fill_its_role():
    with writing(Game(PATTERN), Player.FIRST), pytest.raises(InputError, match="takes 2 vertices, not 1"):
        P1.has(PATTERN, mains=among(Vertex("u")))


NAMED = """
@lemma("named", Game(complete(4)), P1, holds_out(1), to_move=P1)
def named(play, a, b):
    play.given((P2.count() <= 0) & P1.has(biclique(2, 1), mains=among(a, b)))
    with play.case("copy", P1.has(biclique(2, 1), mains=among(a, b))) as H:
        play.check({})
        play.claim(play.fresh(), play.fresh())
"""


@pytest.mark.parametrize(("claim", "verdict"), [("H.x.among(a, b) & H.y.among(a, b)", "proved"), ("H.x == a", "gap")])
def test_a_case_names_the_order_that_it_finds(claim, verdict, tmp_path):
    assert check(write_script(tmp_path, NAMED.format(claim))).verdict == verdict


FORK = """
GAME = Game(complete(3))

@lemma("fork", GAME, P1, WINS, to_move=P1)
def fork(play, x, w):
    play.given(~P2.threatens() & some(lambda u, v: P1.owns(x, u) & P1.owns(x, v) & unclaimed(u, w) & unclaimed(v, w)))
    play.given(unclaimed(x, w))
    play.claim(x, w)
    play.opponent_moves()

@theorem("triangle", GAME, P1, holds_out(3))
def triangle(play):
    x = play.fresh("x")
    for _ in range(2):
        play.claim(x, play.fresh())
        play.opponent_moves()
    w = play.fresh("w")
    with play.case("it applies", fork.applies({})):
        play.apply(fork, x, w)
    with play.case("he threatens", P2.threatens()):
        play.block()
        play.opponent_moves()
"""


@pytest.mark.parametrize(("arguments", "exhaustive"), [("x, w", True), ("w, x", False)])
def test_a_lemma_applies_just_where_its_hypotheses_hold(arguments, exhaustive, tmp_path):
    assert check(write_script(tmp_path, FORK.format(arguments))).verdict == ("proved" if exhaustive else "refuted")


def test_a_lemma_applies_to_as_many_vertices_as_it_takes(tmp_path):
    with pytest.raises(InputError, match="takes 2 arguments, not 1"):
        check(write_script(tmp_path, FORK.format("x")))
