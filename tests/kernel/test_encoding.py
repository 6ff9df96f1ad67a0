"""Corners of the encoder in which a slip would exclude a real line. A bundle chooses its own instances."""

from contextlib import closing
from dataclasses import replace

import pytest

from ramseycheck import Game, Hypergraph, at_least, book, complete_bipartite
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.clauses.encoding import COUNT_MOVES, OPEN, SPARE, Encoding, Instance
from ramseycheck.kernel.proofs.clauses.window import Window
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.path import Assume, Obligation, Origin
from ramseycheck.solvers.cadical import Cadical

FIRST = (Player.FIRST,)
NAMES = "abcde"


def obligation(*assumed, board="infinite"):
    """From an arbitrary position, with the terms 0 to 4 for the names, and one free edge."""
    parameters = (*((name, tree.Sort.VERTEX) for name in NAMES), ("move", tree.Sort.EDGE))
    origin = Origin(Game(book(2), board), Player.FIRST, False, True, parameters, 0, 0)
    return Obligation(origin, tuple(map(Assume, assumed)), f.TRUE, tree.Kind.STEP_FAILS, "", "", ())


NO_BOOK = f.Not(f.HasCopy(book(2), ("a", None, None, None), FIRST, 5))  # its vertices are x, y, p1, p2
FEW_EDGES = f.Not(f.AtLeast(((1, f.EdgeCount("e", FIRST, f.TRUE)),), 2))


@pytest.mark.parametrize(
    "instance",
    [
        Instance(2),
        Instance(-50),
        Instance(0, (1, 2, 5)),
        Instance(0, (1, 2, -1)),
        Instance(COUNT_MOVES, (0, 1, 2)),
        Instance(OPEN),
        Instance(OPEN, (), (1,)),
        Instance(OPEN, (), (-1,)),
        Instance(1, (), (0,)),
        Instance(1, (), (-1,)),
        Instance(0, (1, 2)),
        Instance(0, (), (2, 3)),
        Instance(0, (1, 2, 3), (1, 2)),  # these two share an edge
        Instance(0, (1, 2, 3, 4), (2, 2)),
        Instance(0, (1, 2, 3, 4), (0,)),  # the formula places this one
        Instance(0, (1, 2, 3, 4), (4,)),
    ],
    ids=str,
)
def test_an_instance_that_the_formula_does_not_have_is_refused(instance):
    with pytest.raises(ValueError, match=r"formula|no such edge|cannot be counted"):
        Encoding(obligation(NO_BOOK, FEW_EDGES)).add(instance)


@pytest.mark.parametrize("board", [5, at_least(5)])
def test_a_finite_board_has_no_vertex_to_spare(board):
    with pytest.raises(ValueError, match="no instance"):
        Encoding(obligation(board=board)).add(Instance(SPARE))


def satisfiable(encode):
    with closing(Cadical()) as solver:
        encode(solver.circuit)
        return solver.solve() is not None


def admits(owned, absent, instance):
    owed = obligation(f.Not(absent), f.distinct(NAMES), *(f.Owns(FIRST, tuple(edge)) for edge in owned.split()))
    return satisfiable(lambda circuit: Encoding(owed, circuit).finish([instance]))


STAR = f.HasCopy(complete_bipartite(1, 3), ("a", None, None, None), FIRST, 3)
# A path q - x - y - r, whose ends are of two kinds.
PATH = f.HasCopy(Hypergraph.of("x-y x-q y-r"), ("a", "b", None, None), FIRST, 3)


@pytest.mark.parametrize(
    ("owned", "absent", "terms", "counted", "admitted"),
    [
        ("ab ac ad", STAR, (1, 2, 3), (1, 2, 3), False),
        ("ab ac", STAR, (1, 2, 3), (1, 2, 3), True),
        ("ab ac", STAR, (1, 2, 2), (1, 2, 3), True),
        ("ab ac", STAR, (1, 1, 2), (2, 3), True),
        ("ab ac bd", PATH, (2, 3, 4), (2, 3), False),
        ("ab ac bc", PATH, (2, 3, 4), (2, 3), True),
        ("ab ac ad", PATH, (2, 3, 4), (2, 3), True),
        ("ab bc bd", PATH, (2, 3, 4), (2, 3), True),
        ("ac bd", PATH, (2, 3, 4), (2, 3), True),
        ("ab ac", PATH, (0, 1, 2), (2, 3), True),
    ],
)
def test_halls_condition_excludes_just_the_positions_with_a_copy(owned, absent, terms, counted, admitted):
    assert admits(owned, absent, Instance(0, terms, counted)) == admitted


@pytest.mark.parametrize("weight", [-1, -3])
@pytest.mark.parametrize("taken_away", [f.EdgeCount("e", FIRST, f.TRUE), f.Owns(FIRST, ("a", "b"))])
def test_a_sum_has_witnesses_enough_for_what_its_other_terms_take_away(weight, taken_away):
    owed = obligation()
    owed = replace(
        owed,
        origin=replace(owed.origin, arbitrary=False),
        events=(Assume(f.distinct(NAMES)), tree.OwnMove(("a", "b"), ""), tree.OwnMove(("a", "c"), "")),
        violation=f.AtLeast(((1, f.VertexCount("v", f.TRUE)), (weight, taken_away)), 2),
    )
    assert satisfiable(lambda circuit: Encoding(owed, circuit).finish())


@pytest.mark.parametrize(("new", "apart"), [(4, 0), (2, 2), (1, 3)])
def test_witnesses_for_which_the_board_has_no_room_exclude_nothing(new, apart):
    def encode(circuit):
        window = Window(circuit, Game(book(2), 3).board, 2, 0)
        window.vertices(new, apart=window.vertices(apart))
        window.close()

    assert satisfiable(encode)
