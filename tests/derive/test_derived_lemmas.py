"""`lemma`: what is derived, that the checker proves it, and that it would notice a wrong one."""

from __future__ import annotations

from dataclasses import replace

import networkx
import pytest

from ramseycheck import (
    Game,
    Hypergraph,
    InputError,
    biclique,
    book,
    derive_lemmas,
    distraction_corollary,
    distraction_lemma,
    read_target,
)
from ramseycheck.check.runner import Run, Settings
from ramseycheck.derive.analysis import lemma_status
from ramseycheck.derive.claims import lemma_claim
from ramseycheck.derive.proving import Derivation
from ramseycheck.derive.recipe import recipe
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.verdict import Task
from ramseycheck.positions.legal import replay
from ramseycheck.positions.pattern import Pattern
from ramseycheck.positions.progress import best_copy, progress
from support.own_targets import command, edges
from support.scripts import check, write_script

slow = pytest.mark.slow


def his_statuses(target, position):
    return lemma_status(
        target, position, Player.SECOND, {each: best_copy(target, position, each)[0] for each in Player}
    )


def derived(name, uniformity):
    outcome = command("lemma", "--target", name, "--lift", uniformity, "--jobs", "1", "--json")
    assert outcome.code == 0
    return outcome.json


def verdict(claim):
    return Run([Task("test", claim.build())], Settings(jobs=1, search=0)).check()[0].verdict


def is_rooted(listed, roots, family, family_roots):
    """The edges are the lifted family, with these roots in the places of its own."""
    found, wanted = Pattern(tuple(map(tuple, listed)), tuple(roots)), Pattern(family.lift(3).edges, tuple(family_roots))
    return found.is_part_of(wanted) and wanted.is_part_of(found)


@pytest.fixture(scope="module")
def four_pages():
    [lemma] = derived("book(4)", 3)["lemmas"]
    return lemma


def test_four_pages_give_lemma_3_2(four_pages):
    assert (four_pages["verdict"], four_pages["attack"], four_pages["block"]) == ("proved", ["c", "y"], ["c", "x"])
    assert is_rooted(four_pages["holds"], "cxy", book(3), "cxy")
    ii, iii = four_pages["forbidden"]
    assert is_rooted(ii, "cx", book(3), "cx")
    assert is_rooted(iii, "xc", book(3), "cx")
    assert four_pages["statement"][2:4] == [
        "  (ii) P1 owns no book(3) with centre c and main x",
        "  (iii) P1 owns no book(3) with centre x and main c",
    ]


def test_four_pages_give_corollary_3_3_and_its_witness(four_pages):
    corollary, target = four_pages["corollary"], book(4).lift(3)
    assert (corollary["verdict"], corollary["edges"], corollary["exact"]) == ("proved", 10, True)
    witness = corollary["witness"]
    start = Position.of(witness["first"], witness["second"])
    assert len(start.first) == 11
    assert progress(target, start, Player.FIRST) < 8
    assert [status.failed[:3] for status in his_statuses(target, start)] == ["(ii", "(ii"]
    assert witness["verdict"] == "refuted"
    assert replay(Game(target), witness["line"], start, Player.SECOND).winner is Player.FIRST


def test_the_biclique_gives_lemma_4_1_with_pendants_on_either_main():
    lemmas = recipe(biclique(4, 1).lift(3)).lemmas
    assert [lemma.block for lemma in lemmas] == [("c", "x"), ("c", "y")]
    for lemma in lemmas:
        assert verdict(lemma_claim(lemma)) == "proved"
        assert is_rooted(lemma.holds.edges, "cxy", biclique(3, 1), "cxy")
        ii, iii = lemma.forbidden
        assert is_rooted(ii.edges, lemma.block, biclique(3), "cx")
        assert is_rooted(iii.edges, lemma.block, biclique(3), "xc")


OTHERS = [("book(3)", 3, 2), ("book(5)", 3, 2), ("K2,4", 3, 2), ("book(4)", 2, 1), ("book(4)", 4, 3)]


@pytest.mark.parametrize(("name", "uniformity", "patterns"), OTHERS)
def test_other_targets_have_a_lemma(name, uniformity, patterns):
    [lemma] = recipe(read_target(name, lift=uniformity)).lemmas
    assert (verdict(lemma_claim(lemma)), len(lemma.forbidden)) == ("proved", patterns)


@slow
@pytest.mark.parametrize(("name", "uniformity"), [*(each[:2] for each in OTHERS), ("biclique(4,1)", 3), ("C5", 2)])
def test_a_witness_is_one_edge_past_the_bound(name, uniformity):
    target = read_target(name, lift=uniformity)
    for lemma in derived(name, uniformity)["lemmas"]:
        witness = lemma["corollary"]["witness"]
        start = Position.of(witness["first"], witness["second"])
        assert len(start.first) == lemma["corollary"]["edges"] + 1
        assert progress(target, start, Player.FIRST) < len(target.edges) - 1
        statuses = his_statuses(target, start)
        assert any(status.copy for status in statuses)
        assert not any(status.applies for status in statuses)


@pytest.mark.parametrize(
    ("name", "cause"), [("K4", "each is in at least 3 edges"), ("K1,3", "no vertex of degree 2"), ("K3", "a star")]
)
def test_a_target_without_a_lemma_is_told_why(name, cause):
    shown = derived(name, 3)
    assert shown["lemmas"] == []
    assert cause in shown["reason"]
    assert cause in command("lemma", "--target", name, "--lift", "3").out


@pytest.mark.parametrize("target", [book(4).lift(3), biclique(3, 1), read_target("C5")], ids=str)
def test_no_forbidden_pattern_can_be_left_out(target):
    lemma = recipe(target).lemmas[0]
    assert lemma.forbidden
    for pattern in lemma.forbidden:
        weaker = replace(lemma, forbidden=tuple(each for each in lemma.forbidden if each != pattern))
        assert verdict(lemma_claim(weaker)) in ("gap", "refuted")


def test_a_wrong_derivation_is_reported_and_gets_no_corollary(monkeypatch):
    found = recipe(book(3))
    wrong = replace(found, lemmas=(replace(found.lemmas[0], forbidden=()),))
    monkeypatch.setattr("ramseycheck.derive.proving.recipe", lambda _: wrong)
    outcome = command("lemma", "--target", "book(3)", "--jobs", "1", "--json")
    [lemma] = outcome.json["lemmas"]
    assert (outcome.code, lemma["verdict"] in ("gap", "refuted"), lemma["corollary"]) == (1, True, None)


@slow
def test_every_lemma_of_a_small_graph_is_proved():
    graphs = [graph for graph in networkx.graph_atlas_g()[3:53] if graph.edges and not any(networkx.isolates(graph))]
    lemmas = [lemma for graph in graphs for k in (2, 3) for lemma in recipe(read_target(graph.edges, lift=k)).lemmas]
    assert len(lemmas) > 50
    assert {verdict(lemma_claim(lemma)) for lemma in lemmas} == {"proved"}


@pytest.mark.parametrize("names", [("centre", "mains", "a", "u1", "mark1"), ("v#1", "v#2", "v", "#0", "two words")])
def test_her_names_do_not_clash_with_the_checkers(names):
    rename = dict(zip(book(3).vertices, names, strict=True))
    derivation = Derivation(Hypergraph.of([map(rename.get, edge) for edge in book(3).edges]), jobs=1)
    derivation.check()
    [corollary] = derivation.corollaries.values()
    assert (derivation.verdicts, corollary.edges, corollary.exact) == (["proved"], 7, True)
    assert edges(corollary.lemma.holds.edges) < edges(derivation.target.edges)


def test_when_the_time_runs_out_nothing_is_called_proved():
    outcome = command("lemma", "--target", "book(4)", "--timeout", "1e-9", "--json")
    [lemma] = outcome.json["lemmas"]
    assert (outcome.code, lemma["verdict"], lemma["corollary"]) == (3, "undecided", None)


def test_a_target_past_the_limits_is_refused():
    outcome = command("lemma", "--target", "C33")
    assert (outcome.code, "at most 32 vertices" in outcome.err) == (2, True)


@pytest.mark.parametrize(("bound", "hers", "expected"), [(7, 7, "proved"), (7, 8, "fails"), (8, 8, "fails")])
def test_a_script_applies_a_derived_corollary_which_is_checked_with_it(tmp_path, bound, hers, expected):
    script = f"""
        TARGET = book(3).lift(3)

        @lemma("mine", Game(TARGET), P2, DOES_NOT_LOSE, to_move=P2)
        def mine(play, k, m, n):
            play.given(P2.has(book(2).lift(3), centre=k, mains=(m, n)) & ~P1.threatens() & (P1.count() <= {hers}))
            play.apply(distraction_corollary(TARGET, {bound}), k, m, n)
    """
    result = check(write_script(tmp_path, script), jobs=1, search=0)
    assert ("fails" if result.verdict in ("gap", "refuted") else result.verdict) == expected


def test_a_derived_lemma_that_does_not_exist():
    with pytest.raises(InputError, match="no vertex of degree 2"):
        distraction_lemma("K4")
    with pytest.raises(InputError, match="numbered 1 to 1, not 2"):
        distraction_lemma("book(4)", 2)
    with pytest.raises(InputError, match="from 0 to 99"):
        distraction_corollary("book(4)", -1)


def test_a_corollary_that_can_never_apply_in_play_is_called_so():
    report = derive_lemmas("K2,4", jobs=1)
    corollary = report["lemmas"][0]["corollary"]
    assert (corollary["edges"], corollary["edges_in_play"], corollary["can_apply"]) == (5, 7, False)
    assert "Corollary: proved, but it can never apply in play" in str(report)
    assert derive_lemmas("book(3)", jobs=1)["lemmas"][0]["corollary"]["can_apply"]
