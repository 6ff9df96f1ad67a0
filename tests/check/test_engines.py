"""Counting and SAT as one engine: what either cannot state or finish, the other tries."""

import pytest

import ramseycheck as r
from ramseycheck.check import counting, runner
from ramseycheck.check.engines import share
from ramseycheck.check.every_value import load_open
from ramseycheck.check.settle import Answer, Certified, Status, Turn
from ramseycheck.check.tasks import load_tasks
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.script.loader import EveryValue
from support.scripts import assert_replays, check, write_script

# P1 wins with her second move in any case, so the verdict is that of the steps before that.
LEMMA = """
t = parameter("t", 3)

@lemma("L", Game(path(3), BOARD, "maker-breaker"), P1, WINS, to_move=P1)
def claim(play, a, b, c):
    play.given(distinct(a, b, c) & (GIVEN))
    x = play.fresh("x")
    play.claim(x, play.fresh(on=x))
    e = play.opponent_moves()
"""
CHECKED = "    x = play.fresh("


@pytest.fixture(autouse=True)
def few_values(monkeypatch):
    monkeypatch.setattr("ramseycheck.check.every_value.MAX_PARAMETER", 7)


def script(folder, given, body, board="infinite"):
    text = LEMMA.replace("GIVEN", given).replace("BOARD", repr(board))
    return write_script(folder, text.replace(CHECKED, "".join(f"    {line}\n" for line in body.split("\n")) + CHECKED))


def claim(path, t=3, **options):
    return r.check_proof(path, {"t": t}, jobs=1, no_cache=True, search=1, **options)["claims"][0]


LEAVES = "count(lambda v: P2.owns(a, v))"
TRUE = {
    "two counts": ("P2.degree(a) > P2.degree(b) + t", "play.check(P2.count() > P2.degree(b) + t)"),
    "vertices against edges": ("True", f"play.check({LEAVES} == P2.degree(a))"),
    "two vertices share one edge": ("True", "play.check(P2.degree(a) + P2.degree(b) <= P2.count() + 1)"),
    "three vertices at once": (
        "(count(lambda v: P2.owns(a, v) & ~P2.owns(b, v)) <= 0)"
        " & (count(lambda v: P2.owns(b, v) & ~P2.owns(c, v)) <= t)",
        "play.check(count(lambda v: P2.owns(a, v) & ~P2.owns(c, v)) <= t)",
    ),
    "progress against a count": ("True", "play.check(P2.progress(book(t)) <= P2.count())"),
    "a count against progress": (
        "(P2.degree(a) <= t) & (P1.count() <= 0) & ~P2.owns(a, b)",
        "play.check(P2.progress(biclique(t + 2), mains=(a, b)) >= P2.degree(a))",
    ),
    "the greatest": (
        "True",
        "v = play.choose(lambda v: v != c, greatest=P2.degree)\nplay.check(P2.degree(v) >= P2.degree(a))",
    ),
    "the least": (
        "P2.owns(a, b)",
        "v = play.choose(lambda v: P2.owns(a, v), least=P2.degree)\nplay.check(P2.degree(v) <= P2.degree(b))",
    ),
    "a default that is not needed": (
        "P2.owns(a, b)",
        "v = play.choose(lambda v: P2.owns(a, v), default=play.fresh())\nplay.check(P2.owns(a, v))",
    ),
    "a default that is": (
        "P2.degree(a) <= 0",
        "play.check(play.choose(lambda v: P2.owns(a, v), default=c) == c)",
    ),
    "a default beside a list": (
        "P2.owns(a, c) & ~P2.owns(a, b)",
        "play.check(play.choose(lambda v: P2.owns(a, v), among=[b], default=a) == a)",
    ),
}
FALSE = {
    "two counts": ("P2.degree(a) > P2.degree(b) + t", "play.check(P2.count() > P2.degree(b) + t + 1)"),
    "two vertices share an edge": ("True", "play.check(P2.degree(a) + P2.degree(b) <= P2.count())"),
    "progress against a count": ("True", "play.check(P2.progress(book(t)) < P2.count() + count([P2.owns(a, b)]))"),
    "the greatest": (
        "True",
        "v = play.choose(lambda v: v != a, greatest=P2.degree)\nplay.check(P2.degree(v) >= P2.degree(a))",
    ),
    "no candidate": ("True", "play.choose(lambda v: P2.owns(a, v), greatest=P2.degree)"),
    "a default that is not needed": ("True", "play.check(play.choose(lambda v: P2.owns(a, v), default=c) == c)"),
    "infinitely many less infinitely many": ("True", "play.check(count(lambda v: True) >= count(lambda v: v != a))"),
}


@pytest.mark.parametrize("t", [3, "all"])
@pytest.mark.parametrize("name", TRUE)
def test_a_true_step_needs_no_side_claim(name, t, tmp_path):
    assert claim(script(tmp_path, *TRUE[name]), t)["verdict"] == "proved"


@pytest.mark.parametrize("name", FALSE)
def test_a_false_step_gets_a_position(name, tmp_path):
    result = check(script(tmp_path, *FALSE[name]), jobs=1, search=0)
    assert result.verdict == ("refuted" if name == "no candidate" else "gap")
    assert_replays(result)


def step_holds(path, t=3):
    """Whether the obligations of the script's side claim are ruled out, whatever becomes of the rest."""
    tasks = load_open([str(path)], {"t": EveryValue()})[1] if t == "all" else load_tasks([str(path)], {"t": t})
    run = runner.Run(tasks[-1:], runner.Settings(jobs=1, only="the step"))
    run.check()
    entries = [each for each in run.all_checklists()[-1].chosen() if each.obligation.text == "the step"]
    return {each.status for each in entries} == {Status.IMPOSSIBLE}


STEP = """
t = parameter("t", 3)

@stage("the step", to_move=P1)
def later(play, a, b, c):
    play.invariant(distinct(a, b, c))
    {}
    play.check({}, "the step")

@lemma("L", Game(biclique(t), {!r}), P1, DOES_NOT_LOSE, to_move=P2)
def claim(play, a, b, c):
    play.given(distinct(a, b, c))
    play.opponent_moves()
    play.enter(later, a, b, c)
"""


@pytest.mark.parametrize(
    ("before", "true", "false"),
    [
        ("", "P2.progress(path(3)) <= P2.count()", "P2.progress(path(3)) <= P2.degree(a)"),
        ("v = play.choose(lambda v: v != c, greatest=P2.degree)", "P2.degree(v) >= P2.degree(a)", "v == a"),
        ("v = play.choose(lambda v: P2.owns(a, v), default=c)", "P2.owns(a, b).implies(P2.owns(a, v))", "v == c"),
    ],
)
def test_the_solver_states_the_same_words_on_a_fixed_board(before, true, false, tmp_path):
    scripts = (STEP.format(before, each, 4).replace("biclique(t)", "cycle(4)") for each in (true, false))
    lemmas = (
        each.replace('@stage("the step",', '@lemma("the step", Game(cycle(4), 4), P1, DOES_NOT_LOSE,')
        for each in scripts
    )
    assert [step_holds(write_script(tmp_path, each[: each.index('@lemma("L"')])) for each in lemmas] == [True, False]


@pytest.mark.parametrize("t", [3, "all"])
def test_a_stage_after_her_move_knows_that_he_has_no_win(t, tmp_path):
    assert step_holds(write_script(tmp_path, STEP.format("", "~P1.threatens()", "infinite")), t)
    assert not step_holds(write_script(tmp_path, STEP.format("", "~P2.threatens()", "infinite")), t)


def test_a_move_is_tied_to_its_edge_with_no_names_for_its_ends(tmp_path):
    before = "T = play.now(); play.claim(play.fresh(), play.fresh()); e = play.opponent_moves()"
    gained = "count(lambda v: e.contains(v) & P2.owns(a, v) & ~P2.at(T).owns(a, v)) >= count([e.contains(a)])"
    assert step_holds(write_script(tmp_path, STEP.format(before, gained, "infinite")), "all")


def test_counting_knows_that_an_edge_lies_on_one_board(tmp_path):
    def holds(condition):
        return step_holds(write_script(tmp_path, STEP.format("", condition, "infinite+infinite")), "all")

    assert holds("P2.owns(a, b).implies(count(lambda v: P2.owns(a, v) & ~same_board(b, v)) <= 0)")
    assert holds("P2.has(biclique(t), mains=(a, b)).implies(same_board(a, b))")
    assert not holds("~EITHER.owns(a, b) | unclaimed(a, c) | EITHER.owns(a, c)")


def test_counts_that_fit_no_position_are_told_in_words(tmp_path):
    """Each leaf's second edge has only two ends, which takes a sum of degrees."""
    given = f"({LEAVES} >= 3 * t) & every(lambda v: ~P2.owns(a, v) | (P2.degree(v) >= 2))"
    found = claim(script(tmp_path, given, f"play.check(P2.count() > {LEAVES} + t)"), "all")
    assert found["verdict"] == "undecided"
    assert "at t = 3; these counts get through" in found["notes"][0]
    assert "the number of vertices w such that a-w is owned by P2 is 9" in found["notes"][0]


def test_a_counted_obligation_is_certified_beside_the_formulas(tmp_path):
    path = script(tmp_path, "True", "play.check(P2.degree(a) <= P2.count())")
    assert claim(path, certificates=tmp_path / "bundle")["verdict"] == "proved"
    assert list((tmp_path / "bundle").glob("*.counts.gz"))
    assert r.verify_bundle(tmp_path / "bundle", jobs=1)["claims"][0]["verdict"] == "proved"
    with pytest.raises(r.InputError, match="only counting can state"):
        r.export_formulas(path, output=tmp_path / "formulas")


def stalling(*_):
    return Answer(Status.UNFINISHED)


def test_counting_takes_over_where_the_solver_stalls_or_is_past_a_limit(tmp_path, monkeypatch):
    assert claim(script(tmp_path, "P2.degree(a) > 150", "play.check(P2.count() > 150)"))["verdict"] == "proved"
    monkeypatch.setattr(runner, "settle", stalling)
    monkeypatch.setattr(runner, "suits_sharing", lambda _: False)
    assert check("book_distraction", jobs=1, timeout=60).verdict == "proved"


@pytest.mark.parametrize("t", [3, "all"])
def test_a_cross_check_has_the_solver_decide_what_it_can(t, tmp_path):
    path = script(tmp_path, "P2.degree(a) > t", "play.check(P2.degree(a) <= P2.count())")
    found = claim(path, t, cross_check=True)
    assert found["verdict"] == "proved"
    assert 0 < found["cross_check"]["confirmed"] == found["cross_check"]["counted"] - 1


@pytest.mark.parametrize("t", [3, "all"])
def test_a_cross_check_catches_a_false_count(t, tmp_path, monkeypatch):
    def credulous(claim, obligation, *more, count_out=counting.count_out):
        lie = Answer(Status.IMPOSSIBLE, certified=Certified("", "", counted=True))
        return lie if obligation.text == "false" else count_out(claim, obligation, *more)

    monkeypatch.setattr(counting, "count_out", credulous)
    path = script(tmp_path, "P2.degree(a) <= P2.count()", "play.check(P2.owns(a, b), 'false')")
    page = tmp_path / "report.html"
    report = r.check_proof(path, {"t": t}, jobs=1, no_cache=True, search=1, cross_check=True, report=page)
    (found,) = report["claims"]
    assert (report.exit_code, len(found["cross_check"]["differed"])) == (1, 1)
    assert found["verdict"] != "proved"
    for shown in (str(report), report._repr_html_(), page.read_text()):
        assert "CaDiCaL confirms" in shown
        assert "THE BACK ENDS DISAGREE" in shown


def test_a_formula_past_a_limit_is_refused_once_counting_has_given_up():
    def past_a_limit(_):
        raise r.InputError("past a limit")

    claim = load_tasks(["book_distraction"], {})[0].claim
    given_up = Answer(Status.UNFINISHED, reason="counting gave no answer")
    with pytest.raises(r.InputError, match="past a limit"):
        share(claim, next(obligations(claim)), "", past_a_limit, given_up, Turn(1), False)
