"""Scripts whose claims are false. Each was once proved, or would be after one unsound change to the kernel."""

import csv

import pytest

from ramseycheck import InputError
from ramseycheck.commands.check import check_proof
from ramseycheck.kernel.proofs.obligations import obligations
from support.scripts import DATA, check, claim_of, write_script

with (DATA / "false/index.csv").open() as index:
    CASES = list(csv.DictReader(index))

REFUSED = {
    "a_applies_on_another_board.py": "is about the strong game for K2 on the infinite board, but this is",
    "identity_map_off_a_fixed_board.py": "needs a fixed board",
    "t_rounds_walk_by_partial.py": "for t = 2 the script says something else",
    "t_rounds_walk_by_attribute.py": "for t = 2 the script says something else",
    "t_sample_edges_through_play_game.py": "edges cannot be listed",
}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["file"])
def test_a_false_claim_fails_on_a_replayed_line_or_is_refused(case):
    path = DATA / "false" / case["file"]
    if cause := REFUSED.get(path.name):
        with pytest.raises(InputError, match=cause):
            check_proof(path, {"t": "all"} if "t=all" in case["arguments"] else {}, jobs=1, search=0)
    else:
        assert check(path, jobs=1, search=0).verdict in ("refuted", "gap")


MAPPING = """
@theorem("t", Game(path(3), BOARD), P1, holds_out(1))
def mirror(play):
    e = play.claim(play.fresh(), play.fresh())
    play.check(VertexMap(IMAGES).maps(e, e))
"""


@pytest.mark.parametrize(
    ("board", "images", "cause"),
    [
        ("at_least(4)", "{}", "needs a fixed board"),
        ("'infinite'", "{1: 2, 2: 1}", "needs a fixed board"),
        ("4", "{'1': '2', '2': '1'}", "numbers of vertices"),
        ("4", "{1: 5, 5: 1}", "no vertex 5"),
    ],
)
def test_a_vertex_map_needs_the_numbers_of_a_fixed_board(board, images, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        check(write_script(tmp_path, MAPPING.replace("BOARD", board).replace("IMAGES", images)))


def test_a_lemmas_hypotheses_are_those_of_its_first_stage(tmp_path):
    body = """
    @stage("over", to_move=P2)
    def over(play, a): pass

    @lemma("she has an edge", Game(path(3)), P1, DOES_NOT_LOSE, to_move=P1)
    def helper(play, a):
        play.given(P1.degree(a) >= 1)
        play.claim(a, play.fresh())
        play.enter(over, a)

    @theorem("t", Game(path(3)), P1, DOES_NOT_LOSE)
    def claim(play):
        play.apply(helper, play.fresh())
    """
    owed = [each.text for each in obligations(claim_of(write_script(tmp_path, body)))]
    assert owed == ["hypothesis of she has an edge: play.given(P1.degree(a) >= 1)"]
