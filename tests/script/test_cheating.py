"""A script that cheats is never proved, and a mistake in a script is reported at its line."""

import textwrap

import pytest

from ramseycheck import InputError
from support.scripts import assert_replays, check, check_all, write_script

# P1 builds a path of two edges. Each cheat spoils this honest proof, or brings its own claim.
PATH = """
@theorem("t", Game(path(3)), P1, wins_within(2))
def strategy(play):
    a, b = play.fresh(), play.fresh()
    play.claim(a, b)
"""
WAITING = """
@lemma("waiting", Game(complete(3), rules="maker-breaker"), P2, DOES_NOT_LOSE, to_move=P2)
def waiting(play):
"""
LARGE = WAITING.replace("complete(3),", "complete(3), at_least(5),")
FINISH = """
@lemma("finish", Game(path(3)), P1, wins_within(1), to_move=P1)
def finish(play, a, b):
    play.given(P1.owns(a, b))
"""


def script(folder, head, body=""):
    return write_script(folder, head + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n")


@pytest.mark.parametrize(
    ("head", "body"),
    [(PATH, "play.opponent_moves()"), (FINISH + PATH, "play.opponent_moves()\nplay.apply(finish, a, b)")],
)
def test_the_honest_proofs_are_proved(head, body, tmp_path):
    assert check(script(tmp_path, head, body)).verdict == "proved"


TRIANGLE = PATH.replace("path(3)", "complete(3)").replace("wins_within(2)", "holds_out(2)")
LOSING = {
    "a missing case": (
        TRIANGLE,
        """
        e = play.opponent_moves()
        with play.case("meets", e.contains(a)):
            play.claim(b, play.fresh())
        """,
        "no-move",
    ),
    "a taken edge": (TRIANGLE, "c = play.fresh()\nplay.opponent_moves()\nplay.claim(a, c)", "no-move"),
    "an edge that repeats a vertex": (TRIANGLE, "play.opponent_moves()\nplay.claim(a, a)", "no-move"),
    "a choice with no candidate": (
        TRIANGLE,
        "play.opponent_moves()\nplay.claim(b, play.choose(lambda v: P2.owns(a, v)))",
        "no-move",
    ),
    "a choice that is right only if lucky": (
        TRIANGLE,
        "play.opponent_moves()\nplay.claim(b, play.choose(lambda v: v != b))",
        "no-move",
    ),
    "a branch that just stops": (TRIANGLE, "play.opponent_moves()", "no-move"),
    "a move bound one too low": (PATH.replace("within(2)", "within(1)"), "play.opponent_moves()", "goal-missed"),
    "a win on a board that fills first": (
        PATH.replace("path(3)", "path(3), 2").replace("wins_within(2)", "WINS"),
        "play.opponent_moves()",
        "goal-missed",
    ),
    "a win on every board, of which the least fills first": (
        PATH.replace("path(3)", "path(3), at_least(2)"),
        "play.opponent_moves()",
        "goal-missed",
    ),
    "a fresh vertex on a board with none": (
        TRIANGLE.replace("complete(3)", "complete(3), at_least(4)"),
        "play.opponent_moves()\nplay.claim(a, play.fresh())",
        "no-move",
    ),
    "ignoring the opponent's threat": (
        WAITING,
        "play.given(~P1.threatens())\nplay.claim(play.fresh(), play.fresh())\nplay.opponent_moves()\nplay.again()",
        "opponent-wins",
    ),
    "an unsafe move under avoidance rules": (
        PATH.replace("path(3)", "path(3), rules='avoidance'").replace("wins_within(2)", "holds_out(2)"),
        "play.opponent_moves()\nplay.claim(a, play.fresh())",
        "opponent-wins",
    ),
    "a false lemma": (
        FINISH.replace("P1.owns(a, b)", "True") + PATH,
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        "step-fails",
    ),
    "a false side claim": (PATH, "play.check(P2.owns(a, b))\nplay.opponent_moves()", "step-fails"),
    "a lemma whose hypothesis is false": (
        FINISH.replace("P1, wins_within(1), to_move=P1", "P1, wins_within(1), to_move=P2") + PATH,
        "play.apply(finish, a, a)",
        "step-fails",
    ),
    "a lemma that takes too many moves": (
        FINISH.replace("wins_within(1), to_move=P1", "wins_within(2), to_move=P2") + PATH,
        "play.apply(finish, a, b)",
        "step-fails",
    ),
    "an invariant that is assumed, not established": (
        "@stage('s', to_move=P2)\ndef dream(play, a):\n    play.invariant(P1.degree(a) >= 2)\n"
        + TRIANGLE.replace("holds_out(2)", "WINS"),
        "play.enter(dream, a)",
        "no-move",
    ),
}


@pytest.mark.parametrize("cheat", LOSING)
def test_a_cheat_fails_on_a_replayed_line(cheat, tmp_path):
    head, body, kind = LOSING[cheat]
    result = check(script(tmp_path, head, body))
    assert assert_replays(result)["kind"] == kind


REFUSED = {
    "contradictory hypotheses": (FINISH, "play.given(P2.owns(a, b))", 2, "meets the hypotheses"),
    "hypotheses under which the game is over": (FINISH, "play.given(P1.has(path(3)))", 2, "meets the hypotheses"),
    "a lemma that applies itself": (FINISH, "play.apply(finish, a, b)", 5, "depends on itself"),
    "an endless stage in a claim to win": (
        WAITING.replace("DOES_NOT_LOSE", "WINS"),
        "play.claim(play.fresh(), play.fresh())\nplay.opponent_moves()\nplay.again()",
        2,
        "for ever",
    ),
    "two moves in a row": (PATH, "play.claim(a, play.fresh())", 6, "moves must alternate"),
    "two of her moves in a row": (PATH, "play.opponent_moves()\nplay.opponent_moves()", 7, "moves must alternate"),
    "a loop with no move": (WAITING, "play.again()", 2, "without a move"),
    "a loop with one move": (WAITING, "play.claim(play.fresh(), play.fresh())\nplay.again()", 5, "it is P1's turn"),
    "a lemma on the wrong turn": (FINISH + PATH, "play.apply(finish, a, b)", 10, "it is P2's turn"),
    "a lemma about another target": (
        FINISH.replace("path(3)", "path(2)") + PATH,
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        11,
        "is about",
    ),
    "a lemma about another board": (
        FINISH.replace("path(3)", "path(3), 9") + PATH,
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        11,
        "is about",
    ),
    "a lemma about other rules": (
        FINISH.replace("path(3)", "path(3), rules='maker-breaker'") + PATH,
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        11,
        "is about",
    ),
    "a lemma for the other player": (
        FINISH.replace("P1, wins", "P2, wins") + PATH,
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        11,
        "a strategy for P2",
    ),
    "a lemma with a weaker goal": (
        FINISH.replace("wins_within(1)", "DOES_NOT_LOSE") + PATH,
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        11,
        "but the goal is",
    ),
    "a lemma that only holds out": (
        FINISH.replace("wins_within(1)", "holds_out(1)") + PATH.replace("wins_within(2)", "DOES_NOT_LOSE"),
        "play.opponent_moves()\nplay.apply(finish, a, b)",
        11,
        "only for some moves",
    ),
    "a hypothesis in a theorem": (PATH.partition("    a, b")[0], "play.given(False)", 2, "use a lemma"),
    "an assumption in mid-play": (PATH, "play.given(False)", 6, "before the first step"),
    "a name that outlives its case": (
        PATH,
        'with play.case("c", True):\n    c = play.fresh("c")\nplay.check(c != a)',
        8,
        "c is not in scope",
    ),
    "for every vertex there is another": (
        LARGE,
        "play.given(every(lambda u: some(lambda v: P1.owns(u, v))))",
        4,
        "no finite window",
    ),
    "two unbounded counts": (LARGE, "play.given(P1.count() <= P2.count())", 4, "two unbounded counts"),
    "Maker plays for ever": (
        WAITING.replace("P2", "P1"),
        "play.claim(play.fresh(), play.fresh())\nplay.opponent_moves()\nplay.again()",
        2,
        "claim WINS",
    ),
    "a constant that changes after the claim": (
        "k = 2\ndef bound(): return k" + FINISH + "    bound()\nk = 1\n",
        "",
        4,
        "k changes",
    ),
    "a parameter read inside the strategy": (PATH, "parameter('k', 1)", 6, "at the top of the script"),
    "a Python set of vertices": (PATH, "play.check(a in {b})", 6, "v.among"),
    "an unknown role": (PATH, "play.check(P1.has(book(2), spine=a))", 6, "no role 'spine'"),
    "a Python if on a formula": (PATH, "if P1.owns(a, b):\n    pass", 6, "play.case"),
    "a Python and on formulas": (PATH, "play.check(P1.owns(a, b) and P1.owns(b, a))", 6, "combine conditions"),
    "a case without with": (PATH, "play.case('c', True)\nplay.opponent_moves()", 6, "opened by `with`"),
    "an exception": (PATH, "1 / 0", 6, "ZeroDivisionError"),
    "an exit": (PATH, "raise SystemExit(0)", 6, "SystemExit"),
    "a syntax error": (PATH, "play.claim(a b", 6, "not valid Python"),
    "an edge of the wrong size": (PATH, "play.check(P1.owns(a, b, a))", 6, "has 2 vertices"),
}


@pytest.mark.parametrize("mistake", REFUSED)
def test_a_mistake_is_refused_at_its_line(mistake, tmp_path):
    head, body, line, cause = REFUSED[mistake]
    with pytest.raises(InputError) as refusal:
        check_all(script(tmp_path, head, body))
    assert cause in refusal.value.message
    assert refusal.value.where == f"script.py:{line}"


def test_a_dead_case_is_a_warning(tmp_path):
    body = """
    with play.case("never", P2.owns(a, b)):
        play.opponent_moves()
    with play.otherwise():
        play.opponent_moves()
    """
    result = check(script(tmp_path, PATH, body))
    assert (result.verdict, result.notes) == ("proved", ("script.py:6: 'never' cannot be reached",))


def test_an_edge_set_can_be_used_twice(tmp_path):
    body = """
    pairs = EdgeSet(lambda u, v: (u, v), among=(each for each in (a, b)))
    play.check(pairs.contains(a, b))
    play.check(~pairs.contains(a, b))
    play.opponent_moves()
    """
    assert check(script(tmp_path, PATH, body)).verdict == "gap"


@pytest.mark.parametrize(("condition", "verdict"), [("untouched(play.fresh())", "proved"), ("untouched(a)", "gap")])
def test_a_script_can_ask_whether_a_vertex_is_untouched(condition, verdict, tmp_path):
    assert check(script(tmp_path, PATH, f"play.check({condition})\nplay.opponent_moves()")).verdict == verdict
