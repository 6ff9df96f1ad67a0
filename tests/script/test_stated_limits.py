"""Up to a stated limit a script works, in every command. Past it comes one message, at the script's line."""

import json
from itertools import islice

import pytest

from ramseycheck import InputError
from ramseycheck.kernel.errors import PastLimit
from ramseycheck.kernel.proofs.language.limits import MAX_DEPTH, MAX_PATH
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.script.claims import MAX_STAGES
from support.scripts import check, claim_of, command, write_script

slow = pytest.mark.slow

HEAD = """
from contextlib import ExitStack
N = parameter("n", 1)
GAME = Game(path(3), rules="maker-breaker")
"""
THEOREM = """
@theorem("t", GAME, P1, wins_within(2))
def claim(play):
    a, b = play.fresh("a"), play.fresh("b")
    play.claim(a, b)
    c = P1.owns(a, b)
"""
LEMMA = """
@lemma("t", GAME, P1, wins_within(1), to_move=P2)
def claim(play, a, b):
    c = P1.owns(a, b)
"""
LEMMAS = """
def declare(before):
    @lemma("link", GAME, P1, wins_within(1), to_move=P2)
    def link(play, a, b):
        play.given(P1.owns(a, b))
        if before: APPLY
    return link
last = None
for _ in range(N): last = declare(last)
"""
DEEP = "for i in range(N): c = (c | P1.owns(b, a)) if i % 2 else (c & (a != b))"
SCRIPTS = {
    "conditions": f"{THEOREM}    {DEEP}\n    play.check(c)",
    "hypotheses": f"{LEMMA}    {DEEP}\n    play.given(c)",
    "quantifiers": f"{LEMMA}    for _ in range(N): c = some(lambda v: c, among=[a])\n    play.given(c)",
    "sums": f"{LEMMA}    for _ in range(N): c = count([c]) >= 1\n    play.given(c)",
    "cases": THEOREM
    + """
    with ExitStack() as stack:
        for i in range(N): stack.enter_context(play.case(f"case {i}", True))
        play.check(c)
""",
    "both": f"""{THEOREM}    {DEEP}
    with ExitStack() as stack:
        for i in range(N): stack.enter_context(play.case(f"case {{i}}", True))
        play.check(c)
""",
    "stages": """
@stage("link", to_move=P2)
def link(play, a, b, left):
    play.invariant(P1.owns(a, b))
    if left: play.enter(link, a, b, left - 1)
"""
    + THEOREM
    + "    play.enter(link, a, b, N - 2)",
    "lemmas": LEMMAS.replace("APPLY", "play.apply(before, a, b)") + THEOREM + "    play.apply(last, a, b)",
    "rules": THEOREM
    + """
    for i in range(N):
        with play.rule(f"rule {i}", c if i == N - 1 else P2.owns(a, b)): pass
""",
    "iff": f"{THEOREM}    for _ in range(N): c = c.iff(a != b)\n    play.check(c)",
    "doubling": f"{THEOREM}    for _ in range(N): c = c & c",
    "doubled sums": f"{THEOREM}    n = P1.count()\n    for _ in range(N): n = n + n",
    "rounds": """
@theorem("t", Game(complete(3), rules="maker-breaker"), P1, holds_out(2 * N))
def claim(play):
    a = play.fresh("a")
    for _ in range(2 * N):
        play.claim(a, play.fresh())
        play.opponent_moves()
""",
    "diamonds": """
def declare(before):
    @lemma("link", GAME, P1, wins_within(1), to_move=P2)
    def link(play):
        for each in before:
            with play.case("either", True): play.apply(each)
    return link
pair = []
for _ in range(N): pair = [declare(pair), declare(pair)]
""",
}
DEEPEST = {
    **dict.fromkeys(["conditions", "hypotheses", "quantifiers", "sums", "cases", "both", "lemmas"], MAX_DEPTH),
    "stages": MAX_STAGES,
}


def script(folder, kind):
    return write_script(folder, HEAD + SCRIPTS[kind] + "\n")


@pytest.mark.parametrize(
    ("kind", "n", "limit"),
    [
        *((kind, n + 1, f"at most {n} ") for kind, n in DEEPEST.items()),
        ("conditions", 1000, "conditions may be nested"),
        ("cases", 1000, "cases may be nested"),
        ("iff", 30, "1,000,000 parts"),
        ("doubling", 100, "50,000 conditions"),
        ("doubled sums", 100, "50,000 conditions"),
        ("rounds", 1000, "1,000 moves and named vertices"),
        ("diamonds", 40, "more ways than the limit"),
    ],
)
def test_past_a_limit_comes_one_message(kind, n, limit, tmp_path):
    with pytest.raises(PastLimit, match=limit) as refusal:
        claim_of(script(tmp_path, kind), n=n)
    assert refusal.value.where.startswith("script.py:")


@slow
def test_a_parameter_that_makes_a_huge_condition_meets_a_limit():
    with pytest.raises(PastLimit, match=r"book_draw\.py:.* 50,000 conditions"):
        claim_of("book_draw", opening=50)


@pytest.mark.parametrize("kind", [kind if kind == "hypotheses" else pytest.param(kind, marks=slow) for kind in DEEPEST])
def test_at_the_limit_a_script_is_proved_reported_and_verified(kind, tmp_path):
    arguments = [script(tmp_path, kind), "--set", f"n={DEEPEST[kind]}", "--jobs", 1]
    done = command("check", *arguments, "--certificates", "bundle", "--report", "page.html", cwd=tmp_path)
    assert (done.returncode, (tmp_path / "page.html").exists()) == (0, True), done.stderr[-500:]
    done = command("verify", tmp_path / "bundle", "--json")
    assert json.loads(done.stdout)["claims"][0]["verdict"] == "proved"


@slow
@pytest.mark.parametrize("kind", ["both", "stages", "lemmas"])
def test_at_the_limit_a_failure_is_drawn_and_a_script_is_played(kind, tmp_path):
    path = script(tmp_path, kind)
    path.write_text(path.read_text().replace("path(3)", "path(4)"))
    arguments = [path, "--set", f"n={DEEPEST[kind]}"]
    for done, code in [
        (command("check", *arguments, "--search", 0, "--report", tmp_path / "page.html"), 1),
        (command("draw", *arguments), 0),
        (command("play", *arguments, input="x-y\n"), 0),
    ]:
        assert (done.returncode, "Traceback" in done.stderr) == (code, False), done.stderr[-500:]


@pytest.mark.parametrize("n", [12, pytest.param(300, marks=slow)])
def test_a_long_row_of_rules_is_proved_and_reaches_only_the_first_that_applies(n, tmp_path):
    path = script(tmp_path, "rules")
    path.write_text(path.read_text().replace("i == N - 1", "i >= N - 2"))
    result = check(path, {"n": n}, jobs=1)
    assert (result.verdict, len(result.notes)) == ("proved", n - 1)
    assert not any(f"'rule {n - 2}'" in note for note in result.notes)


def test_the_longest_way_through_a_stage_is_listed(tmp_path):
    rounds = (MAX_PATH - 1) // 6
    assert len(list(obligations(claim_of(script(tmp_path, "rounds"), n=rounds)))) >= 2 * rounds


def test_obligations_are_listed_before_all_paths_are_walked(tmp_path):
    body = "    for _ in range(60):\n        with play.case('c', c): pass\n        with play.otherwise(): pass\n"
    assert len(list(islice(obligations(claim_of(write_script(tmp_path, HEAD + THEOREM + body))), 500))) == 500


@pytest.mark.parametrize("line", ["Game(path(3), 33)", "complete(30)", "Hypergraph.of('a-a')", "Path(1)"])
def test_a_fault_in_generated_or_library_code_is_located_at_the_scripts_line(line, tmp_path):
    with pytest.raises(InputError) as refusal:
        claim_of(write_script(tmp_path, f"from pathlib import Path\n{line}\n"))
    assert refusal.value.where == "script.py:3"
