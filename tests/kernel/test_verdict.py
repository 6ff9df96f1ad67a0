"""The judge gives no more than the evidence earns."""

import pytest

from ramseycheck.check.settle import settle
from ramseycheck.kernel.checks import accept_all
from ramseycheck.kernel.errors import Rejected, Unverified
from ramseycheck.kernel.proofs.ledger import Ledger
from ramseycheck.kernel.proofs.obligations import needed
from ramseycheck.kernel.proofs.path import Reach
from ramseycheck.kernel.proofs.verdict import Task, judge
from support.scripts import check, claim_of, write_script

SCRIPT = """
@lemma("finish", Game(path(3)), P1, wins_within(1), to_move=P1)
def finish(play, a, b):
    play.given(P1.owns(a, b))

@theorem("t", Game(path(3)), P1, wins_within(2))
def strategy(play):
    a, b = play.fresh(), play.fresh()
    play.claim(a, b)
    play.opponent_moves()
    play.apply(finish, a, b)
"""


@pytest.fixture
def claim(tmp_path):
    return claim_of(write_script(tmp_path, SCRIPT))


def settled(claim, horizon=None):
    ledger = Ledger(claim, horizon)
    while obligation := ledger.list_next():
        number, answer = len(ledger.listed) - 1, settle(claim, obligation, "sat")
        ledger.add_witness(number, answer.line) if answer.line else ledger.rule_out(number)
    return ledger


def verdict(claim, ledgers, horizon=None, lines=()):
    return judge(Task("-", claim, horizon=horizon), ledgers, lines).verdict


def test_every_piece_of_evidence_is_needed(claim):
    ledgers = list(map(settled, needed(claim, None)))
    assert verdict(claim, ledgers) == "proved"
    assert [verdict(claim, [only]) for only in ledgers] == ["undecided", "undecided"]
    for ledger in ledgers:
        for number in ledger.owed():
            ledger.ruled_out.remove(number)
            assert verdict(claim, ledgers) == "undecided"
            ledger.rule_out(number)
    ledgers[0].reached.clear()
    assert verdict(claim, ledgers) == "undecided"


def test_a_list_that_is_not_whole_proves_nothing(claim):
    begun = Ledger(claim, None)
    begun.list_next()
    begun.rule_out(0)
    assert verdict(claim, [settled(claim.lemmas[0]), begun]) == "undecided"


def test_evidence_for_a_horizon_counts_for_that_alone():
    claim = claim_of("book_distraction")
    ledger = settled(claim, 1)
    assert [verdict(claim, [ledger], horizon) for horizon in (1, 2, None)] == ["bounded", "undecided", "undecided"]
    ledger.reached.discard((Reach.HORIZON,))
    assert verdict(claim, [ledger], 1) == "bounded"


def test_a_line_about_another_claim_counts_for_nothing(claim, tmp_path):
    other = check(write_script(tmp_path, SCRIPT.replace("wins_within(2)", "wins_within(1)"), "other"), jobs=1)
    assert verdict(other.claim, [], lines=[other.counterexample]) == "refuted"
    assert verdict(claim, [], lines=[other.counterexample]) == "undecided"
    with pytest.raises(Rejected, match="does not get there"):
        settled(claim.lemmas[0]).add_witness(0, other.counterexample)


@pytest.mark.parametrize("outcome", [0.5, True, None, Unverified("it died")])
def test_only_an_acceptance_is_one(outcome):
    with pytest.raises(Unverified, match="the title"):
        accept_all(lambda jobs, total: [outcome], ["the title"], [print])
