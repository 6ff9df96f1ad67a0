"""What is counted for every t must be what the script says at each t."""

import pytest

from ramseycheck import InputError, check_proof
from ramseycheck.check.every_value import compare_values
from ramseycheck.check.tasks import load_scripts, script_tasks
from ramseycheck.counting.comparison import first_difference
from ramseycheck.script.loader import EveryValue
from support.scripts import claim_of, write_script

OPEN = {"t": EveryValue()}


def compared(path):
    (script,) = load_scripts([str(path)], OPEN)
    return compare_values([str(path)], OPEN, script_tasks(script), script.left_open).last


def refusal(path):
    with pytest.raises(InputError) as caught:
        compared(path)
    return caught.value


@pytest.mark.parametrize("proof", ["biclique_distraction", "biclique_draw"])
def test_the_papers_scripts_are_their_open_claims(proof):
    (script,) = load_scripts([proof], OPEN)
    for t in (4, 7):
        assert first_difference(script.claims[-1].build(), claim_of(proof, t=t), t) is None
        assert first_difference(script.claims[-1].build(), claim_of(proof, t=t), t + 1)


# The target is past the limit from t = 9 on. `differs` is true of just one value, and never of the open number.
SCRIPT = """
t = parameter("t", 1)
differs = str(t) == "8"
GAME = Game(biclique(1, 7 * t), rules="maker-breaker")
goal, hypothesis, outer, mover = WINS, (lambda a: True), (lambda play: None), P1
TOP
@lemma("L", GAME, P1, WINS, to_move=P1)
def helper(play, a):
    play.given(hypothesis(a))

@stage("S", to_move=P1)
def later(play, x, Y, flag):
    play.invariant(distinct(x, Y) & (P1.degree(x) >= t + flag))

@theorem(f"T for {t}", GAME, P1, goal)
def star(play):
    x, w, seen = play.fresh("x"), play.fresh("w"), []
    def ray(i, end=None):
        y = play.fresh(f"y{i}")
        play.claim(x if end is None else end, y)
        play.opponent_moves()
        seen.append(y)
        return y
    BODY
"""


def script(folder, body="pass", top=""):
    return write_script(folder, SCRIPT.replace("TOP", top).replace("BODY", body.replace("\n", "\n    ")))


@pytest.mark.parametrize(
    "body",
    [
        "play.enter(later, x, play.repeat(t, ray), 0)",
        "Y = play.repeat(t - 1, ray); Z = play.repeat(2 * t, ray); play.check(distinct(Z, w, Y) | x.among(Y, Z))",
        "Y = play.repeat(t, ray); play.check(count(lambda v: P1.owns(x, v), among=[w, Y]) >= t)",
        "Y = play.repeat(t, ray); play.check(count(lambda v: v.among(Y) & P1.owns(x, v)) == t)",
        "Y = play.repeat(t, ray); play.apply(helper, play.first(Y), alternatives=[x])",
        "Y = play.repeat(t, ray); play.choose(lambda first: True, among=Y, least=P2.degree)",
        "play.check(P1.count() < play.game.target.size)",
        "play.check(P2.has(biclique(t, t - 1), main=x) | P2.has(book(t), mains=(x, w)) | P2.threatens())",
        "with play.case('c', P2.progress(main=x) >= t) as H: play.check(H.mains[0] == w)\nwith play.otherwise(): pass",
    ],
)
def test_a_script_that_treats_all_values_alike_passes_up_to_the_limit(body, tmp_path):
    assert compared(script(tmp_path, body)) == 8


DIFFERING = {
    "the target": ("pass", "GAME = Game(biclique(1 + differs, 7 * t), rules='maker-breaker')", 8),
    "the rules": ("pass", "GAME = Game(GAME.target, rules='strong' if differs else 'maker-breaker')", 8),
    "the board": ("pass", "GAME = Game(GAME.target, 9 if differs else 'infinite')", 8),
    "the goal": ("pass", "goal = wins_within(1) if differs else WINS", 8),
    "an applied lemma": ("play.apply(helper, x)", "hypothesis = lambda a: P1.degree(a) >= differs", 8),
    "a binding": ("play.apply(helper, w if differs else x)", "", 8),
    "an invariant": ("play.enter(later, x, play.repeat(t, ray), int(differs))", "", 8),
    "an argument": ("play.enter(later, w if differs else x, play.repeat(t, ray), 0)", "", 8),
    "a step more": ("differs and play.check(False)", "", 8),
    "a step fewer": ("differs or play.now()", "", 8),
    "a move": ("play.claim(x, x if differs else w)", "", 8),
    "a choice": ("play.choose(lambda v: differs)", "", 8),
    "its range": ("play.choose(lambda v: True, among=[x] if differs else None)", "", 8),
    "a case": ("with play.case('c', differs): pass", "", 8),
    "a case's body": ("with play.case('c', True): play.check(differs)", "", 8),
    "an owner": ("play.check((P1 if differs else P2).owns(x, w))", "", 8),
    "a time": ("T = play.now(); play.check((P1.at(T) if differs else P1).count() >= 1)", "", 8),
    "a weight": ("play.check((1 + differs) * P1.count() >= 1)", "", 8),
    "a bound vertex": ("play.check(some(lambda u: every(lambda v: P1.owns(x, u if differs else v))))", "", 8),
    "a place in a copy": ("play.check(P1.has(book(t), main=w if differs else x))", "", 8),
    "a list's entry": ("Y = play.repeat(t, ray); play.claim(w, Y[1] if differs else play.first(Y))", "", 8),
    "a late round": ("play.repeat(t, lambda i: ray(i, w if len(seen) == 5 else x))", "", 6),
    "a round's number as text": ("play.repeat(t, lambda i: ray(i, w if f'{i}' == '3' else x))", "", 3),
    "the number of rounds made": ("play.repeat(t, ray); play.check(P1.count() <= len(seen))", "", 2),
    "the sample behind a claim": ("play.check(P1.count() <= len(helper.game.target.edges))", "", 2),
    "the sample behind a pattern": ("play.check(P1.count() <= len(P1.threatens().template.places))", "", 2),
    "the sample's pages": (
        "with play.case('c', P2.has(book(t + 1))) as H: play.check(x.among(H.pages))",
        "",
        3,
    ),
    "the text of the number": ("play.check(P1.count() <= int(str(t).split(',')[0]))", "", 2),
    "the type of the number": ("play.check(not isinstance(t, int) or t < 7)", "", 7),
    "an error": ("assert not differs", "", 8),
    "a claim more": ("pass", "differs and theorem('more', GAME, P1, WINS)(outer)", 8),
}


@pytest.mark.parametrize("difference", DIFFERING)
def test_a_script_that_differs_at_one_value_is_refused_there(difference, tmp_path):
    body, top, value = DIFFERING[difference]
    assert f"for t = {value}" in refusal(script(tmp_path, body, top)).message


def test_a_lemma_from_another_script_is_compared_too(tmp_path):
    head = 't = parameter("t", 1)\nGAME = Game(book(t))\n'
    lemma = '@lemma("L", GAME, P1, WINS, to_move=P1)\ndef helper(play):\n    play.given(str(t) != "5")\n'
    write_script(tmp_path, head + lemma, "other")
    theorem = 'other = use("other", t=t)\n@theorem("T", GAME, P1, WINS)\ndef main(play): play.apply(other.helper)\n'
    error = refusal(write_script(tmp_path, head + theorem))
    assert ("for t = 5" in error.message, error.where) == (True, "other.py:4")


def test_a_script_that_is_soon_past_a_limit_is_refused(tmp_path):
    assert "too few values" in refusal(script(tmp_path, top="GAME = Game(book(20 * t))")).message


ONE_EDGE = 't = parameter("t", 1)\n{}\n@theorem("T", Game(path(2)), P1, WINS)\ndef main(play): play.check(True)\n'


def test_the_comparison_comes_before_the_verdict(tmp_path):
    path = write_script(tmp_path, ONE_EDGE.format("assert str(t) != '40'"))
    with pytest.raises(InputError, match="for t = 40"):
        check_proof(path, {"t": "all"})


@pytest.mark.slow
def test_a_comparison_that_does_not_end_proves_nothing(tmp_path):
    path = write_script(tmp_path, ONE_EDGE.format("while str(t) == '2': pass"))
    (claim,) = check_proof(path, {"t": "all"}, timeout=5)["claims"]
    assert (claim["verdict"], "not compared" in claim["notes"][0]) == ("undecided", True)
