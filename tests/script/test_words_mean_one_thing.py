"""A word means the same wherever it is written, also for empty lists and roles; and a name means one proof."""

import shutil

import pytest

import ramseycheck as r
from ramseycheck import InputError
from ramseycheck.kernel.proofs.conditions import ConditionWords
from ramseycheck.script.catalogue import bundled
from support.scripts import DATA, check, check_all, claim_of, command, write_script

SIDE_CLAIM = """
TOP = {top}

@lemma("side claim", Game(complete(6), {board!r}), P2, holds_out(1), to_move=P1)
def claim(play, a, b):
    play.given(~P1.threatens() & {given})
    play.check({condition})
    play.opponent_moves()
"""


def holds(folder, condition, given="True", board="infinite", top=None):
    """Whether the condition is proved from the hypothesis; if not, a replayed line must show why."""
    body = SIDE_CLAIM.format(top=top, board=board, given=given, condition=condition)
    verdict = check(write_script(folder, body), jobs=1, search=0).verdict
    assert verdict in ("proved", "gap")
    return verdict == "proved"


SQUARE = "P1.has(biclique(2), x=a)"
EMPTY = [
    ("P1.has(biclique(2), pendants=among(a))", True),
    ("P1.has(biclique(2), pendants=among())", True),
    ("P1.has(biclique(2), pendants=[], centre=[])", True),
    ("P1.has(biclique(2), pendants=~among(a))", False),
    ("P1.has(biclique(2), pendants=~among([]))", False),
    ("P1.has(biclique(2), centre=~among(a), main=a)", False),
    ("P1.progress(biclique(2), pendants=~among(a)) >= 1", False),
    ("P2.threatens(centre=~among(a))", False),
    ("a.among([])", False),
    ("edge(a, b).among([])", False),
    ("edge(a, b).contains([])", True),
    ("all_of([])", True),
    ("any_of([])", False),
    ("distinct([]) & untouched([]) & same_board([])", True),
    ("some(lambda u: True, among=[])", False),
    ("every(lambda u: False, among=[])", True),
    ("some(lambda u, v: True, among=[a])", False),
    ("count([]) >= 1", False),
    ("count(lambda u: True, among=[]) == 0", True),
    ("0 * P1.count() == 0", True),
    ("P1.degree([]) >= 4", True),
    ("EdgeSet(lambda u: (a, u), among=[]).contains(a, b)", False),
]


@pytest.mark.parametrize(("condition", "truth"), EMPTY)
def test_a_word_has_its_vacuous_meaning_for_an_empty_list_or_role(condition, truth, tmp_path):
    assert holds(tmp_path, condition, SQUARE) is truth
    assert holds(tmp_path, f"~({condition})", SQUARE) is not truth


@pytest.mark.parametrize(
    ("condition", "cause"),
    [
        ("P1.has(biclique(2), pendant=a)", "has no pendants"),
        ("P1.has(biclique(2), pendant=~among(a))", "has no pendants"),
        ("P1.has(biclique(2), pages=~among([]))", "takes 2 vertices, not 0"),
        ("every(lambda *vertices: untouched(vertices))", "how many vertices"),
        ("play.first([]) == a", "list is empty"),
    ],
)
def test_a_word_with_nothing_to_speak_of_is_refused(condition, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        holds(tmp_path, condition)


def test_a_case_that_names_a_copy_with_an_impossible_role_never_applies(tmp_path):
    body = """
    @lemma("l", Game(complete(6)), P2, holds_out(1), to_move=P1)
    def claim(play, a):
        play.given(~P1.threatens() & P1.has(biclique(2)))
        with play.case("outside", P1.has(biclique(2), pendants=~among(a))) as H:
            play.check(distinct(H.mains))
        play.opponent_moves()
    """
    assert check(write_script(tmp_path, body), jobs=1).counterexample.failure.text == "none of the cases applies"


@pytest.mark.parametrize(
    ("condition", "truth"),
    [
        ("P1.has(biclique(3, 1), main=a, x=a)", True),
        ("~P1.has(biclique(3, 1), main=a, x=a)", False),
        ("P1.has(biclique(3, 1), main=a, x=among(a, b))", True),
        ("P1.has(biclique(3, 1), x=a, mains=(a, a))", False),
    ],
)
def test_roles_may_overlap(condition, truth, tmp_path):
    assert holds(tmp_path, condition, "P1.has(biclique(3, 1), x=a)") is truth


@pytest.mark.parametrize("board", ["infinite", "infinite+infinite", "K3,3", "3+3", 5])
def test_a_condition_at_the_top_level_is_stored_as_it_is_inside_the_claim(board, tmp_path):
    words = "some(lambda u, v: unclaimed(u, v) & ~EdgeSet(lambda w: (u, w), lambda w: unclaimed(u, w)).contains(u, v))"
    inside, outside = (
        claim_of(write_script(tmp_path, SIDE_CLAIM.format(top=words, board=board, given=True, condition=condition)))
        for condition in (words, "TOP")
    )
    assert side_claim_in_words(inside) == side_claim_in_words(outside)


def side_claim_in_words(claim):
    return ConditionWords(claim.game).of(claim.stages[0].body[0].formula)


KEPT = """
from functools import cache

@cache
def kept():
    return {word}

def declare(game, player):
    @lemma("side claim", game, player, holds_out(1), to_move=P2 if player is P1 else P1)
    def claim(play):
        play.given(kept() | True)
        play.given(~EITHER.has(path(2)))
        play.opponent_moves()

declare(Game(complete(3), "3+3", "maker-breaker"), P1)
declare({other})
"""


@pytest.mark.parametrize(
    ("word", "other"),
    [
        ("P1.threatens()", "Game(cycle(4), '3+3'), P1"),
        ("P1.progress() >= 2", "Game(cycle(4), '3+3'), P1"),
        ("some(lambda u, v: P1.completes(u, v))", "Game(cycle(4), '3+3'), P1"),
        ("some(lambda u, v: safe(u, v))", "Game(complete(3), '3+3', 'maker-breaker'), P2"),
        ("some(lambda u, v: safe(u, v))", "Game(complete(3), '3+3', 'shared-avoidance'), P1"),
        ("some(lambda u, v: same_board(u, v))", "Game(complete(3), '3+3+3'), P1"),
    ],
)
def test_a_condition_that_is_kept_from_a_claim_about_another_game_is_refused(word, other, tmp_path):
    with pytest.raises(InputError, match="was written for another claim"):
        claim_of(write_script(tmp_path, KEPT.format(word=word, other=other)))


APPLIES = """
@lemma("an edge", Game(path(2)), P1, wins_within(1), to_move=P1)
def free(play, x, y):
    play.given(safe(x, y) | P1.threatens())

TOP = some(lambda x, y: free.applies(x, y))

@lemma("side claim", {game}, P1, wins_within(1), to_move=P1)
def claim(play):
    play.given({condition})
"""


@pytest.mark.parametrize("condition", ["TOP", "~~TOP & True", "some(lambda x, y: free.applies(x, y))"])
def test_a_lemma_applies_only_in_its_own_game(condition, tmp_path):
    def verdicts(game):
        script = write_script(tmp_path, APPLIES.format(game=game, condition=condition))
        return [result.verdict for result in check_all(script, jobs=1)]

    assert verdicts("Game(complete(2))") == ["proved", "proved"]
    for game in ("Game(path(2), 'K2,2')", "Game(path(3))", "Game(path(2), rules='maker-breaker')"):
        with pytest.raises(InputError, match=r"'an edge' is about .* but this is"):
            verdicts(game)


@pytest.mark.parametrize("script", ["a_applies_on_another_board", "r_empty_role_lies_outside"])
def test_the_true_twin_of_a_false_script_is_proved(script):
    """In the first, the lemma has another target, which its hypotheses do not mention."""
    assert check_all(DATA / f"false/{script}.py", {"twin": 1}, jobs=1)[-1].verdict == "proved"


def test_same_edge_is_transitive_on_edges_with_unnamed_ends(tmp_path):
    checked = r.check_proof(DATA / "true/true_but_unconfirmed.py", certificates=tmp_path, jobs=1)
    assert checked["claims"][0]["verdict"] == r.verify_bundle(tmp_path, jobs=1)["claims"][0]["verdict"] == "proved"


@pytest.fixture
def own_script(tmp_path, monkeypatch):
    """A refuted script under the name of a bundled one that is proved."""
    monkeypatch.chdir(tmp_path)
    return shutil.copy(DATA / "false/top_level_unclaimed_lemma.py", tmp_path / "book_distraction.py")


@pytest.mark.usefixtures("own_script")
@pytest.mark.parametrize(
    "arguments", [["check"], ["play"], ["draw", "--output", "a.svg"], ["export", "--output", "out"]], ids=lambda a: a[0]
)
def test_a_name_with_two_meanings_is_refused_with_a_name_for_each(arguments):
    done = command(*arguments, "book_distraction", input="")
    assert done.returncode == 2
    assert "write book_distraction.py for the script here, or bundled:book_distraction for the" in done.stderr


@pytest.mark.usefixtures("own_script")
def test_each_of_those_names_means_its_own_proof():
    names = ["book_distraction.py", "./book_distraction", "bundled:book_distraction"]
    assert [r.check_proof(name, jobs=1)["claims"][0]["verdict"] for name in names] == ["refuted", "refuted", "proved"]


def test_a_bundled_script_in_the_folder_is_one_meaning(monkeypatch):
    monkeypatch.chdir(bundled()["book_distraction"].parent)
    assert claim_of("book_distraction").title


@pytest.mark.parametrize("name", ["mine", "book_distraction"])
def test_a_bundle_named_as_its_proof_is_written_again_but_not_taken_for_it(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(DATA / "true/true_but_unconfirmed.py", "mine.py")
    assert r.check_proof(name, certificates=name, jobs=1)["certificates"]["reused"] == 0
    assert r.check_proof(name, certificates=name, jobs=1)["certificates"]["solved"] == 0
    with pytest.raises(InputError, match=f"write {name}/ for the bundle of certificates"):
        r.check_proof(name)
    assert r.check_proof(f"{name}/", jobs=1)["claims"][0]["verdict"] == "proved"


def test_strategy_stealing_is_cited_only_where_half_of_a_draw_is_proved():
    assert "strategy stealing" not in command("check", "triangle_win").stdout
    assert "strategy stealing" in command("check", "triangle_win", "--only", "K4 is a draw: P2").stdout
