"""The one function that names a winner takes evidence for the very question, and for no other."""

from dataclasses import replace

import pytest

from ramseycheck import solve
from ramseycheck.families import book, complete
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.solved.answer import Certificate, SearchValue, Theorems, answer
from ramseycheck.kernel.solved.statement import Question, Value, Winner
from ramseycheck.solving.solution import pose
from ramseycheck.storage.manifest import read_manifest
from ramseycheck.storage.store import Excerpt
from support.draw_search import HER_CORE, HIS_CORE, searched
from support.scripts import command, write_script
from support.solving import ask, solve_infinite, solved

K3 = complete(3)


def certificate(lines):
    excerpt = Excerpt.of_game("", lines)
    return Certificate(excerpt.files[0], excerpt.manifest.games[0].sha256)


def finite(within=None):
    question = ask("K3", 5, within=within)
    return question, certificate(solved(question, certify=True)[1])


def win():
    return Question(Game(K3)), certificate(solve_infinite(Game(K3))[1])


def draw():
    question = pose(Game(book(4)), Position.of(HER_CORE, HIS_CORE), None)
    return question, searched(question).solution.evidence[0]


def search_value(within=None):
    winner, moves = (Winner.NONE_WITHIN, None) if within else (Winner.FIRST, 4)
    value = Value(Game(K3, 5), within=within, winner=winner, moves=moves)
    return Question(value.game, within=within), SearchValue(value)


def others(question):
    """Questions that differ in one respect each."""
    game, position = question.game, question.position
    for other in (
        Game(Hypergraph(game.target.edges[1:]), game.board, game.rules),
        Game(game.target, 6, game.rules),
        Game(game.target, "infinite+infinite", game.rules),
        Game(game.target, game.board, "maker-breaker"),
    ):
        yield replace(question, game=other)
    for player in Player:
        yield replace(question, position=position.after(player, frozenset("12")))
    yield replace(question, to_move=question.to_move.other)
    yield replace(question, within=2)
    if question.within:
        yield from (replace(question, within=within) for within in (None, 4))


@pytest.mark.parametrize(
    ("made", "expected"),
    [
        (finite, ("first", 4, "certificate")),
        (lambda: finite(3), ("none-within", None, "certificate")),
        (win, ("first", 4, "certificate")),
        (draw, ("draw", None, "certificate")),
        (search_value, ("first", 4, "search")),
        (lambda: search_value(3), ("none-within", None, "search")),
    ],
)
def test_evidence_answers_its_own_question_alone(made, expected):
    question, evidence = made()
    assert answer(question, evidence) == expected
    for other in others(question):
        with pytest.raises(Rejected, match="about another"):
            answer(other, evidence)


def test_a_win_answers_a_bound_just_if_it_is_fast_enough():
    question, evidence = win()
    assert answer(replace(question, within=4), evidence).winner == "first"
    with pytest.raises(Rejected, match="about another"):
        answer(replace(question, within=3), evidence)


def test_a_certificate_must_match_its_hash():
    question, evidence = win()
    with pytest.raises(Rejected, match="hash"):
        answer(question, replace(evidence, sha256="0" * 64))


def test_no_search_is_believed_on_the_infinite_board():
    with pytest.raises(Rejected, match="finite board only"):
        answer(Question(Game(K3)), SearchValue(Value(Game(K3), winner=Winner.DRAW)))


def test_solve_says_what_its_winner_rests_on(tmp_path):
    assert solve("K3", board=5)["rests_on"] == "search"
    assert solve("K3", board=5, certificates=tmp_path)["rests_on"] == "certificate"
    assert solve("K3", board=5, certificates=tmp_path, each=True, jobs=1)["results"][0]["rests_on"] == "certificate"
    assert solve("K3", within=3)["rests_on"] is None
    assert len(read_manifest(tmp_path).games) == 1


def test_a_lemma_is_no_draw(tmp_path):
    assert command("check", "book_distraction", "--certificates", tmp_path, "--jobs", 1).returncode == 0
    with pytest.raises(Rejected, match="about another"):
        answer(Question(read_manifest(tmp_path).claims[0].claim.game), Theorems(tmp_path))


NO_TRIANGLE = """
@theorem("no triangle", Game(Hypergraph.of("a-b b-c a-c"), 3, "{rules}"), P2, DOES_NOT_LOSE)
def strategy(play):
    play.opponent_moves()
    play.claim(play.choose(lambda u, v: unclaimed(edge(u, v))))
"""


@pytest.mark.parametrize(("rules", "first"), [("maker-breaker", ""), ("strong", "1-2 2-3")])
def test_a_theorem_makes_no_draw_of_a_game_that_somebody_wins(tmp_path, rules, first):
    script = write_script(tmp_path, NO_TRIANGLE.format(rules=rules))
    assert command("check", script, "--certificates", tmp_path / "bundle", "--jobs", 1).returncode == 0
    question = Question(Game(Hypergraph.of("a-b b-c a-c"), 3, rules), Position.of(first))
    with pytest.raises(Rejected, match="about another"):
        answer(question, Theorems(tmp_path / "bundle"))


@pytest.mark.slow
def test_a_theorem_answers_its_own_question_alone(tmp_path):
    assert command("check", "book_draw", "--certificates", tmp_path).returncode == 0
    question = Question(next(each.claim.game for each in read_manifest(tmp_path).claims if each.claim.from_empty_board))
    assert answer(question, Theorems(tmp_path)) == ("draw", None, "theorem")
    for other in others(question):
        with pytest.raises(Rejected, match="about another"):
            answer(other, Theorems(tmp_path))
