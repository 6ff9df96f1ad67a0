"""An over-tight encoding would prove anything. These tests hold the encoder against the interpreter."""

from functools import cache
from random import Random

import pytest

import ramseycheck as r
from ramseycheck.check.settle import settle
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.clauses import window
from ramseycheck.kernel.proofs.clauses.fragment import unstatable
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.interpreter import Start
from ramseycheck.kernel.proofs.language.tree import Kind, Sort
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.kernel.proofs.path import Obligation, Origin, Reach
from ramseycheck.script.context import writing
from support.admission import admits, passed_by
from support.generated import Conditions, ProgressConditions, generated, random_position, seeds
from support.plays import exhaustive_verdict, following, random_play, stage_visits
from support.scripts import claim_of, rows, verdict_of

LEGAL = [row for row in rows("lines.jsonl") if row["outcome"] == "legal"]
bundled_claim = cache(claim_of)


@cache
def owed(claim):
    return [each for each in obligations(claim) if not isinstance(each.kind, Reach)]


@cache
def proof_instances(claim, obligation):
    return settle(claim, obligation, "sat").instances


def admitted(claim, final, random):
    """For each stage that the play visits, whether its longest path and one other admit the play."""
    answers = []
    for frame, start, decisions in list(stage_visits(claim, final))[:4]:
        passed = list(passed_by(owed(frame), start, decisions))
        for obligation in passed and [passed[-1], random.choice(passed)]:
            answers.append(admits(obligation, start, decisions, random, instances=proof_instances(frame, obligation)))
    assert answers
    return answers


@pytest.mark.parametrize("seed", seeds(2, 24))
@pytest.mark.parametrize(
    "proof",
    [
        "book_draw",
        pytest.param("biclique_draw", marks=pytest.mark.slow),
        "four_cycle_win",
        pytest.param("two_board_biclique_draw", marks=pytest.mark.slow),
    ],
)
def test_the_encoding_admits_random_and_hostile_games(proof, seed):
    claim, random = bundled_claim(proof), Random(seed)
    start = Start(size=claim.game.board.order and claim.game.board.order + seed % 3)
    final = random_play(claim, random, hostility=(1, 0.8, 0.2)[seed % 3], moves=30, start=start)
    assert not final.loss
    assert all(admitted(claim, final, random))


@pytest.mark.parametrize(
    "row",
    [pytest.param(row, marks=[pytest.mark.slow] * row["note"].startswith("erratum")) for row in LEGAL],
    ids=lambda row: row["note"][:40],
)
def test_the_encoding_admits_the_legal_lines(row):
    claim = bundled_claim(row["proof"])
    final = next(following(claim, row["line"]))
    assert not final.failures
    assert all(admitted(claim, final, Random(0)))


def test_an_over_tight_encoding_is_caught(monkeypatch):
    laws = window.Window._holds_equals

    def no_move_meets_the_first(self, edge, *more):
        laws(self, edge, *more)
        for one, other in zip(edge.holds, self.free_edges[0].holds, strict=True):
            self.circuit.clause(-one, -other, 1 if edge.index == 0 else -1)

    claim = bundled_claim("book_draw")
    final = next(following(claim, LEGAL[0]["line"]))
    *_, longest = passed_by(owed(claim), final.start, final.decisions)
    monkeypatch.setattr(window.Window, "_holds_equals", no_move_meets_the_first)
    assert not admits(longest, final.start, final.decisions, Random(0))


@pytest.mark.parametrize("seed", seeds(12, 150))
def test_a_condition_that_holds_in_a_position_is_admitted(seed):
    random, tested = Random(seed), 0
    while tested < 25:
        uniformity, size = random.choice([2, 2, 3]), random.randint(4, 6)
        board = random.choice(["infinite", "infinite", size, r.at_least(size), r.at_least(4)])
        game = r.Game(r.path(3).lift(uniformity), board)
        now = random_position(random, uniformity, size)
        earlier = Position(*(frozenset(sorted(edges, key=sorted)[::2]) for edges in (now.first, now.second)))
        names = [str(number) for number in range(1, size + 1)]
        scope = {name: random.choice(names) for name in "abc"}
        scope |= {"e": frozenset(random.sample(names, uniformity)), "T": earlier}
        with writing(game, Player.FIRST):
            kind = ProgressConditions if seed % 2 else Conditions
            formula = kind(random, uniformity, map(r.Vertex, "abc"), [r.Edge("e")], [r.Time("T")]).formula()
        start = Start(now, tuple(scope.values()), game.board.size and size)
        true = formula if Moment(now, scope, game.board.instance(start.size)).holds(formula) else f.negate(formula)
        left_out = "" if game.board.fixed else unstatable(true, True)
        parameters = tuple(zip(scope, [Sort.VERTEX] * 3 + [Sort.EDGE, Sort.TIME], strict=True))
        origin = Origin(game, Player.FIRST, False, True, parameters, 0, 0)
        assert admits(
            Obligation(origin, (), true, Kind.STEP_FAILS, "", "", (), left_out), start, (), random, violated=True
        )
        tested += not left_out


@pytest.mark.parametrize("batch", seeds(1, 30))
@pytest.mark.parametrize("board", [pytest.param(4, marks=pytest.mark.slow), 5, "infinite"])
def test_verdicts_equal_those_of_exhaustive_play(board, batch):
    seen = set()
    for seed in range(15 * batch, 15 * batch + 15):
        claim = generated(seed, board)
        expected = exhaustive_verdict(claim)
        seen.add(expected)
        # With no search, no random game can cover for the solver.
        assert (verdict_of(claim, search=0) == "proved") == (expected == "proved"), seed
        if expected != "proved":
            assert verdict_of(claim) == expected, seed
    assert len(seen) > 1


@pytest.mark.parametrize("batch", seeds(1, 10))
def test_a_proof_for_every_larger_board_holds_on_each(batch):
    seen = set()
    for seed in range(12 * batch, 12 * batch + 12):
        claim = generated(seed, r.at_least(4))
        seen.add(verdict := verdict_of(claim, search=0))
        if verdict == "proved":
            assert [exhaustive_verdict(claim, size) for size in (4, 5, 6)] == ["proved"] * 3, seed
    assert "proved" in seen


@pytest.mark.parametrize("batch", seeds(1, 6))
def test_the_back_ends_agree_on_generated_strategies(batch):
    for seed in range(8 * batch, 8 * batch + 8):
        claim = generated(seed, Random(seed).choice([4, "infinite"]))
        for obligation in obligations(claim):
            statuses = {settle(claim, obligation, backend).status for backend in ("sat", "cp-sat")}
            assert len(statuses) == 1, (seed, obligation.text)
