"""On a fixed board an invariant is checked, and gives an induction if it is strong enough."""

import json
from random import Random

import pytest

import ramseycheck as r
from ramseycheck import P1, P2
from ramseycheck.check import runner
from ramseycheck.check.settle import Status, settle
from ramseycheck.kernel.proofs.obligations import Method, obligations
from ramseycheck.kernel.proofs.path import Reach
from support.generated import GRAPHS, RULES, Conditions, seeds
from support.plays import exhaustive_verdict
from support.scripts import DATA, check, verdict_of

PAIRING = DATA / "true/breaker_pairing.py"


def with_invariant(folder, invariant):
    source = PAIRING.read_text()
    start, end = source.index("    play.invariant("), source.index("    e = play.opponent_moves()")
    (folder / "pairing.py").write_text(f"{source[:start]}    play.invariant({invariant})\n{source[end:]}")
    return folder / "pairing.py"


def certified(script, folder, n):
    """The verdict of `verify`, and the method that the bundle names."""
    r.check_proof(script, {"n": n}, certificates=folder, jobs=1)
    (evidence,) = json.loads((folder / "manifest.json").read_text())["evidence"]
    return r.verify_bundle(folder, jobs=1)["claims"][0]["verdict"], evidence["on_fixed_board"]


def test_a_strong_invariant_gives_an_induction_whose_size_does_not_grow(tmp_path):
    assert check(PAIRING, {"n": 16}, jobs=1).obligations == check(PAIRING, {"n": 4}, jobs=1).obligations
    assert certified(PAIRING, tmp_path, 16) == ("proved", "induction")


def test_a_true_invariant_that_is_too_weak_is_proved_by_unrolling(tmp_path):
    assert certified(with_invariant(tmp_path, "P1.count() == P2.count()"), tmp_path / "b", 4) == ("proved", "unrolling")


@pytest.mark.parametrize(("n", "most", "search"), [(3, 1, 0), (16, 13, 0.5)])
def test_an_invariant_that_fails_only_late_is_a_gap(n, most, search, tmp_path):
    result = check(with_invariant(tmp_path, f"P1.count() <= {most}"), {"n": n}, jobs=1, search=search)
    assert (result.verdict, result.counterexample.from_own_start) == ("gap", True)
    assert result.counterexample.failure.text.startswith("the invariant of 'pairing' is false")


def test_an_induction_that_is_cut_short_goes_on_later(monkeypatch):
    monkeypatch.setattr(runner, "_FIRST_INDUCTION", 0.001)
    assert check(PAIRING, {"n": 12}, jobs=1).verdict == "proved"


def test_a_bundle_cannot_pass_its_obligations_off_as_those_of_another_method(tmp_path):
    certified(PAIRING, tmp_path, 3)
    manifest = tmp_path / "manifest.json"
    manifest.write_text(manifest.read_text().replace('"induction"', '"bare unrolling"'))
    assert "an obligation is missing" in r.verify_bundle(tmp_path, jobs=1)["rejected"]


def looping_claim(random):
    """A loop on a small board, with a random invariant that may speak of a vertex, her last move and a time."""
    game = r.Game(random.choice(GRAPHS), random.choice(["3+2", "C5", "K2,2", "1-2 2-3 1-3 3-4"]), random.choice(RULES))
    player = random.choice([P1, P2])

    def own_move(play):
        return play.claim(*play.choose(lambda u, v: r.safe(u, v) if game.rules.avoiding else r.unclaimed(u, v)))

    @r.stage("loop", to_move=player)
    def loop(play, a, e, then):
        conditions = Conditions(random, 2, [a], [e], [then])
        play.invariant(conditions.any(1) | conditions.any(1))
        play.invariant(r.EITHER.at(then).count() <= r.EITHER.count())
        now = play.now()
        own_move(play)
        play.enter(loop, a, play.opponent_moves(), random.choice([then, now]))

    @r.theorem("generated", game, player, random.choice([r.DOES_NOT_LOSE, r.WINS, r.holds_out(2), r.holds_out(3)]))
    def strategy(play):
        a, now = play.choose(lambda a: True), play.now()
        if player is P1:
            own_move(play)
        play.enter(loop, a, play.opponent_moves(), now)

    return strategy.build()


@pytest.mark.parametrize("batch", seeds(1, 12))
def test_both_methods_agree_with_playing_every_line(batch):
    random, seen = Random(batch), []
    while len(seen) < 12:
        try:
            claim = looping_claim(random)
        except r.InputError:
            continue
        expected = exhaustive_verdict(claim)
        owed = (each for each in obligations(claim, None, Method.INDUCTION) if not isinstance(each.kind, Reach))
        inductive = all(settle(claim, each, "sat").status is Status.IMPOSSIBLE for each in owed)
        assert expected == "proved" or not inductive
        assert (verdict_of(claim, search=0) == "proved") == (expected == "proved")
        seen.append(expected)
    assert "proved" in seen
    assert len(set(seen)) > 1
