"""Books on one board are proved for six pages and more, and altered versions of the script fail."""

from typing import NamedTuple

import pytest

import ramseycheck
from support.scripts import altered, assert_replays, check

slow = pytest.mark.slow
PROOF = "one_board_book_draw"


class Alteration(NamedTuple):
    title: str
    changes: list[tuple[str, str]]
    part: str  # for `only`
    failure: str


ALTERATIONS = [
    Alteration("she may have a core at z", [("~P1.has(CORE, main=z)", "True")], "Distraction", "P1 wins"),
    Alteration("she may have a threat", [("~P1.threatens()", "True")], "Distraction", "P1 wins"),
    Alteration(
        "the star is at a fresh vertex",
        [("play.choose(lambda x: e.contains(x))", 'play.fresh("x")'), (".degree(x) >= 1", ".degree(x) >= 0")],
        "he begins to hold",
        "invariant of 'he is forced'",
    ),
    Alteration(
        "z does not depend on her reply to the fork",
        [("~e.contains(v)):\n        play.enter(race, x, v,", "e.contains(v)):\n        play.enter(race, x, v,")],
        "her reply misses v",
        "(1) z had a small degree",
    ),
    Alteration(
        "the fork need not be untouched",
        [("light(v, x, failed), least=P1.degree)", "light(v, x, failed))")],
        "it has a partner",
        "v is untouched if any leaf is",
    ),
    Alteration(
        "he takes his pages in any order",
        [(", greatest=P1.at(T).degree", "")],
        "he takes a page",
        "he has a page of degree 3 or more if he could get one",
    ),
    Alteration(
        "he does not block z first",
        [('with play.rule("he blocks z", half_page(z, m, M)):\n        block(z)', "")],
        "he blocks another half page",
        "invariant of 'he holds the frame'",
    ),
]


@pytest.mark.parametrize("alteration", ALTERATIONS[:2], ids=lambda alteration: alteration.title)
def test_the_distraction_lemma_needs_each_hypothesis(alteration, tmp_path):
    result = check(altered(tmp_path, PROOF, *alteration.changes), only=alteration.part, search=0, jobs=1)
    assert_replays(result)
    assert result.counterexample.state.failures[-1].text == alteration.failure


def failure(proof, pages, part):
    """What fails on the line that is found, or else the notes, which name each step that counting leaves open."""
    result = ramseycheck.check_proof(proof, {"pages": pages}, only=part, search=0, jobs=1, no_cache=True)
    (claim,) = result["claims"]
    return claim["counterexample"]["text"] if claim["counterexample"] else " ".join(claim["notes"])


@slow
@pytest.mark.parametrize("alteration", ALTERATIONS, ids=lambda alteration: alteration.title)
def test_an_altered_script_is_not_proved_for_every_value(alteration, tmp_path):
    assert alteration.failure in failure(altered(tmp_path, PROOF, *alteration.changes), "all", alteration.part)


@slow
@pytest.mark.parametrize(
    ("part", "expected"),
    [("Lemma 3", "no candidate"), ("Lemma 4", "no candidate"), ("he has a core", "she has no threat")],
)
def test_the_range_cannot_begin_at_five_pages(part, expected):
    assert expected in failure(PROOF, "5+", part)


@slow
def test_the_script_is_proved_from_six_pages():
    (claim,) = ramseycheck.check_proof(PROOF, {"pages": "all"})["claims"]
    assert claim["verdict"] == "proved"
    assert claim["notes"][0].startswith("counting shows it for every pages >= 6;")
