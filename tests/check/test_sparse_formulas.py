"""Which assumptions a formula states, and what its list may say."""

import gzip
import json
from contextlib import closing
from dataclasses import replace

import pytest

from ramseycheck.check.settle import Attempt, Status, Turn, settle
from ramseycheck.check.watching import WatchedEncoding
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.clauses.circuit import Circuit
from ramseycheck.kernel.proofs.clauses.encoding import (
    ASSUME,
    BRIEFLY,
    CLOSE,
    COUNT_MOVES,
    LOOSELY,
    SAME_EDGES,
    Encoding,
    Instance,
)
from ramseycheck.kernel.proofs.language.formula import TRUE
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.solvers.cadical import Cadical
from support.released import claim_hash, short_hash, stored_claim
from support.scripts import DATA, claim_of


def last_of(claim, text):
    return [each for each in obligations(claim) if text in each.text][-1]


def test_an_easy_obligation_pays_for_no_witness_and_no_law():
    claim = claim_of("book_draw")
    obligation = last_of(claim, "H.c-H.y-H.p1 is unclaimed")
    answer = settle(claim, obligation, "sat")
    sparse = WatchedEncoding.derive(obligation, answer.instances).circuit
    assert answer.status is Status.IMPOSSIBLE
    assert 4 * len(sparse.clauses) < len(WatchedEncoding(obligation).finish().clauses)


def test_a_loose_close_leaves_out_only_the_sizes_of_moves_and_a_full_one_then_adds_them():
    obligation = last_of(claim_of("book_distraction"), "must block")

    def has_four_vertices(*closes):
        with closing(Cadical()) as solver:
            window = (encoding := WatchedEncoding(replace(obligation, violation=TRUE), solver.circuit)).window
            for term in (terms := window.vertices(4)):
                solver.circuit.clause(window.free_edges[-1].holds[term])
            solver.circuit.clause(window.distinct(terms))
            for extra in closes:
                encoding.add(Instance(CLOSE, (), extra))
            return solver.solve() is not None

    assert [has_four_vertices(LOOSELY), has_four_vertices(LOOSELY, ()), has_four_vertices(())] == [True, False, False]


@pytest.mark.parametrize("extra", [(), BRIEFLY])
def test_start_edges_have_the_same_owners_just_if_they_are_the_same(extra):
    obligation = replace(last_of(claim_of("book_distraction"), "must block"), events=(), violation=TRUE)

    def may_differ(*equal):
        with closing(Cadical()) as solver:
            window = (encoding := WatchedEncoding(obligation, solver.circuit)).window
            one, other = (tuple(window.vertices(3)) for _ in range(2))
            solver.circuit.clause(window.owned_at_start(0, Player.FIRST, one))
            solver.circuit.clause(-window.owned_at_start(0, Player.FIRST, other))
            for i, j in equal:
                solver.circuit.clause(window.equal(one[i], other[j]))
            encoding.add(Instance(CLOSE, (), extra))
            return solver.solve() is not None

    assert [may_differ((0, 1), (1, 2)), may_differ((0, 1), (1, 2), (2, 0))] == [True, False]


def test_the_formulas_of_encoders_4_and_5_stay_as_bundles_have_them():
    """On the small stored claims, which have every kind of board."""

    def encoded(obligation):
        encoding = Encoding(obligation)
        same = [Instance(SAME_EDGES, (), (edge.index,)) for edge in encoding.window.free_edges]
        for instance in [Instance(CLOSE, (), LOOSELY + BRIEFLY), *same, Instance(CLOSE, (), BRIEFLY)]:
            encoding.add(instance)
        return encoding

    stored = json.loads(gzip.decompress((DATA / "release-0.2.0" / "small_claims.json.gz").read_bytes()))
    claims = [(stored_claim(stored["statements"], name), horizon) for name, horizon, _ in stored["pins"]]
    claims.append((claim_of("book_corollary"), None))
    assert short_hash("".join(claim_hash(*each, encoded) for each in claims).encode()) == "5b22816061"


def test_a_later_turn_goes_on_from_the_same_formula():
    claim = claim_of("book_corollary")
    obligation = last_of(claim, "some binding")
    first = settle(claim, obligation, "sat", (), Turn(0))
    second = settle(claim, obligation, "sat", first.instances)
    assert (first.status, second.status) == (Status.UNFINISHED, Status.IMPOSSIBLE)
    assert second.instances[: len(first.instances)] == first.instances


def test_a_solver_that_gets_nowhere_is_given_every_assumption_in_the_end():
    class Stuck:
        circuit = Circuit()

        def solve(self, conflicts):
            if attempt.encoding.unstated:
                raise TimeoutError

    claim = claim_of("biclique_draw")
    attempt = Attempt.of(claim, last_of(claim, "some binding"), Stuck(), (), Turn(20))
    assert attempt.answer().status is Status.IMPOSSIBLE
    assert not attempt.encoding.unstated


def test_tallies_spare_the_solver_the_pigeonhole_principle_for_a_large_biclique():
    """With no tally of her stars, this takes 150,000 conflicts, and over a million for t = 8."""

    class Rationed(Cadical):
        left = 40_000

        def solve(self, conflicts):
            assert self.left > 0
            self.left -= conflicts
            return super().solve(conflicts)

    claim = claim_of("biclique_draw", t=7)
    with closing(Rationed()) as solver:
        assert (
            Attempt.of(claim, last_of(claim, "some binding"), solver, (), Turn()).answer().status is Status.IMPOSSIBLE
        )


@pytest.mark.parametrize(
    "instances",
    [
        [Instance(ASSUME, (), (999,))],
        [Instance(ASSUME, (), (-1,))],
        [Instance(ASSUME, (), (0, 0))],
        [Instance(ASSUME, (), (0,)), Instance(ASSUME, (), (0,))],
        [Instance(CLOSE), Instance(ASSUME, (), (0,))],
        [Instance(COUNT_MOVES, (0, 1, 2), (2,))],
    ],
)
def test_a_list_can_state_only_the_paths_own_assumptions(instances):
    with pytest.raises(ValueError, match="is no instance"):
        WatchedEncoding.derive(last_of(claim_of("book_distraction"), "must block"), instances)
