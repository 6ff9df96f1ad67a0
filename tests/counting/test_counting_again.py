"""The edit loop, for every value at once: remembered answers, --only and turns."""

import inspect
from dataclasses import replace

import pytest

import ramseycheck as r
from ramseycheck.check import every_value
from ramseycheck.check.counting import count_out
from ramseycheck.check.fingerprint import Fingerprints
from ramseycheck.check.settle import Status
from ramseycheck.commands.check import check_proof
from ramseycheck.kernel.proofs.counting.rules import counted_obligations
from ramseycheck.kernel.proofs.language import formula as f
from support.counts import open_claim
from support.scripts import altered

BLOCK = 'play.check(P1.owns(c, x, a), "P1 must block")'


@pytest.fixture
def checked(tmp_path, monkeypatch):
    """The Distraction Lemma, with a case that holds a side claim."""
    monkeypatch.setattr(every_value, "MAX_PARAMETER", 7)

    def check(claim, **options):
        case = f'{BLOCK}\n    with play.case("the only case", True):\n        play.check({claim})\n        play.again()'
        path = altered(tmp_path, "biclique_distraction", (f"{BLOCK}\n    play.again()", case))
        document = inspect.unwrap(check_proof)(path, {"t": "all"}, jobs=1, search=0, **options).document
        return document["claims"][0]["verdict"], document["remembered"], document["claims"][0]["obligations"]

    return check


def test_counted_answers_are_remembered_and_an_edit_that_fails_for_larger_values_is_found(checked):
    verdict, remembered, owed = checked("P1.degree(a) <= t")
    assert (verdict, remembered) == ("proved", 0)
    verdict, remembered, _ = checked("P1.degree(a) <= t")
    assert (verdict, remembered >= owed) == ("proved", True)
    assert checked("P1.degree(a) + t <= 5")[0] == "gap"


def test_only_counts_a_part_and_never_proves_the_whole(checked):
    assert checked("P1.degree(a) <= t", only="only case", no_cache=True)[:2] == ("undecided", 0)
    with pytest.raises(r.InputError, match="names no case"):
        checked("True", only="Case 9")


@pytest.mark.parametrize("during", [(every_value.EveryValueCheck, "_compare"), (every_value.Run, "with_counting")])
@pytest.mark.parametrize("claim", ["True", "False"])
def test_an_interrupted_check_proves_nothing(during, claim, checked, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(*during, interrupt)
    assert checked(claim)[0] == "undecided"


def test_what_counting_cannot_rule_out_stops_the_rest_as_a_failed_step_does(tmp_path):
    path = altered(tmp_path, "biclique_distraction", (BLOCK, f"play.check(t <= P1.degree(a) + 20); {BLOCK}"))
    (claim,) = r.check_proof(path, {"t": "all"}, jobs=1, search=0)["claims"]
    assert claim["verdict"] == "undecided"
    assert "counting does not rule this out at t = 2" in claim["notes"][0]
    assert "open" in claim["notes"][1]


def counted(proof, least=None):
    return list(counted_obligations(open_claim(proof, least)))


def test_a_fingerprint_holds_the_least_value_the_growing_sizes_and_which_names_are_families(tmp_path):
    larger = altered(tmp_path, "biclique_distraction", ("biclique(t + 1, t - 2)", "biclique(t + 2, t - 2)"))
    firsts = [counted(proof, least)[0] for proof in ("biclique_distraction", larger) for least in (3, 4)]
    firsts = [replace(each, events=()) for each in firsts]
    firsts += [replace(firsts[0], violation=f.Equal(name, name)) for name in ("y#99", "*y#99")]
    assert len(set(map(Fingerprints().of, firsts))) == 6


def test_a_later_turn_goes_on_from_the_leaves_of_the_last():
    claim, found, leaves = open_claim("biclique_distraction"), None, []
    obligation = max(counted_obligations(claim), key=lambda each: "no threat" in each.text)
    while (answer := count_out(claim, obligation, "x", found, 0.002 * len(leaves))).status is Status.UNFINISHED:
        found = answer.found
        leaves.append(len(found.leaves))
    assert (answer.status, leaves[0] < leaves[-1], sorted(leaves)) == (Status.IMPOSSIBLE, True, leaves)
