"""The laws about edges that are the same, against real vertices and edges."""

from contextlib import closing
from itertools import combinations, product
from random import Random

import pytest

from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.kernel.proofs.clauses.boards import window_on
from ramseycheck.solvers.cadical import Cadical
from support.boards import edges_by_hand, random_board

LAYERS = 2


def pinned_term(window, real, vertex):
    """Adds a term for the vertex. Plain clauses pin it, since a required literal would simplify the laws away."""
    (term,) = window.vertices(1)
    real.append(vertex)
    for other in range(term):
        window.circuit.clause(window.equal(term, other) * (1 if real[other] == vertex else -1))
    window.circuit.clause(window.lies_on(term, window.board.part_of(vertex)))
    return term


@pytest.mark.parametrize("briefly", [False, True])
@pytest.mark.parametrize("seed", range(30))
def test_start_edges_may_differ_in_their_owners_just_if_they_are_different_edges(seed, briefly):
    """Their terms may be shared, repeated, equal, or no edge of the board, and the window closes more than once."""
    random = Random(seed)
    size, layer, player = random.choice([2, 3, 4]), random.randrange(LAYERS), random.choice(BOTH)
    board = random.choice([Board(), Board(None, None), Board(size + 1), random_board(random, size, 12)])
    edges = edges_by_hand(board, size, size + 1)
    with closing(Cadical()) as solver:
        window = window_on(solver.circuit, board, size, LAYERS)
        real, owned = list(window.board_names), []
        for edge in random.choices(random.choices(edges, k=2), k=3):
            spelled = [pinned_term(window, real, vertex) for vertex in random.sample(sorted(edge), size)]
            mixed = [[*random.sample(spelled, size - 1), random.randrange(len(real))] for _ in range(4)]
            for terms in [spelled, *mixed]:
                literal = window.owned_at_start(layer, player, tuple(sorted(terms)))
                owned.append((frozenset(real[term] for term in terms), literal))
            window.close(random.random() < 0.5, briefly)
        for (one, owns_one), (other, owns_other) in combinations(owned, 2):
            assert solver.satisfiable([owns_one, -owns_other], -1) == (one in edges and one != other)
            assert solver.satisfiable([-owns_one, owns_other], -1) == (other in edges and one != other)


def test_transitivity_admits_just_the_ways_in_which_four_moves_can_be_the_same():
    pairs = list(combinations(range(4), 2))
    real = {tuple(edges[i] == edges[j] for i, j in pairs) for edges in product("abcd", repeat=4)}
    with closing(Cadical()) as solver:
        window = window_on(solver.circuit, Board(), 3, 0)
        moves = [window.free_edge() for _ in range(4)]
        for move in moves:
            window.same_edges_agree(move)
        same = [window.same(moves[i], moves[j]) for i, j in pairs]
        for truths in product([False, True], repeat=len(pairs)):
            literals = [literal if truth else -literal for literal, truth in zip(same, truths, strict=True)]
            assert solver.satisfiable(literals, -1) == (truths in real)
