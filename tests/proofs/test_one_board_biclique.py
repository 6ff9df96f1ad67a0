"""The pendant family on one board is proved for every t >= 4, and altered versions of its script fail."""

from typing import NamedTuple

import pytest

import ramseycheck
from support.scripts import altered, assert_replays, check

slow = pytest.mark.slow
PROOF = "one_board_biclique_draw"


class Change(NamedTuple):
    title: str
    old: str
    new: str
    part: str  # for `only`
    failure: str

    def script(self, folder):
        return altered(folder, PROOF, (self.old, self.new))


RACE_AT_ONCE = 'last_leaf(play, x); play.enter(race, x, play.fresh("z"), a1, a2, play.now())'
CHANGES = [
    Change(
        "she may have a K2,t in the lemma",
        "play.given(~P1.has(biclique(t), main=u),",
        "play.given(True,",
        "Distraction",
        "P1 wins",
    ),
    Change(
        "she may threaten in the lemma", "play.given(~P1.threatens(),", "play.given(True,", "Distraction", "P1 wins"
    ),
    Change(
        "he holds the frame a move late",
        "weight(m, M) > 2 * t",
        "weight(m, M) > 2 * t + 1",
        "he takes a page",
        "her frame is held",
    ),
    Change(
        "he does not copy",
        'play.choose(lambda y: e.contains(y) & joinable(y), default=play.fresh("y"))',
        'play.fresh("y")',
        "he copies her",
        "only a leaf has a neighbour that he could still join",
    ),
    Change(
        "z comes a move later in case A",
        "play.enter(large_star, x, a1, a2, m)",
        RACE_AT_ONCE,
        "A: a large star",
        "the invariant of 'race' is false",
    ),
    Change(
        "her main need not be his page",
        "take_page(play, x, z, lambda y: count([y.among(H.mains)]))",
        "take_page(play, x, z)",
        "B: she is perfect",
        "a main that is a leaf is his page",
    ),
    Change("there is no case B3", "blocks(x, z) <= 1", "blocks(x, z) <= 2", "B2", "she had few edges at z"),
    Change(
        "the race always ends with u = z",
        'are leaves")\n            play.apply(distraction, x, z)',
        'are leaves")\n            play.apply(distraction, z, x)',
        "she has a K_{2,t} at z",
        "she has no K_{2,t} with the main u",
    ),
    Change(
        "shared leaves do not come first",
        "take_page(play, x, z, lambda y: count([then.owns(m, y)]))",
        "take_page(play, x, z)",
        "a leaf is free",
        "he takes private leaves last",
    ),
    Change(
        "he does not use the reserve",
        "2 * count([v == x]) + count([v == r])",
        "count([v == x])",
        "he holds the frame",
        "to make x her page costs her a spare move",
    ),
]


@pytest.mark.parametrize("change", CHANGES[:2], ids=lambda change: change.title)
def test_an_altered_script_fails_on_a_replayed_line(change, tmp_path):
    result = check(change.script(tmp_path), only=change.part, search=0, jobs=1)
    assert_replays(result)
    assert any(change.failure in failure.text for failure in result.counterexample.state.failures)


def failure_for_every_t(path, values, part):
    """A line is looked for only where counting fails, so this also shows that counting proves no false step."""
    (claim,) = ramseycheck.check_proof(path, {"t": values}, only=part, search=0, jobs=1, no_cache=True)["claims"]
    assert claim["verdict"] in ("gap", "refuted")
    return claim["counterexample"]["text"]


@slow
@pytest.mark.parametrize("change", CHANGES, ids=lambda change: change.title)
def test_an_altered_script_is_not_proved_for_every_t(change, tmp_path):
    assert change.failure in failure_for_every_t(change.script(tmp_path), "all", change.part)


@slow
def test_the_range_cannot_begin_at_three():
    assert "(a) she is too slow" in failure_for_every_t(PROOF, "3+", "two blocks")


@slow
def test_the_script_is_proved_for_every_t_from_four():
    (claim,) = ramseycheck.check_proof(PROOF, {"t": "all"})["claims"]
    assert claim["verdict"] == "proved"
    assert claim["notes"][0].startswith("counting shows it for every t >= 4;")
