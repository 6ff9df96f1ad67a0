"""Certificates for every value: the arithmetic rule, the cover, and claims that no script could have written."""

import json
import shutil
from dataclasses import replace
from random import Random

import pytest

import ramseycheck as r
from ramseycheck.counting.certify import certificate
from ramseycheck.counting.linear import Prover
from ramseycheck.counting.search import Search
from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.errors import InputError, PastLimit, Rejected
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.clauses.circuit import FALSE
from ramseycheck.kernel.proofs.counting.arithmetic import ONE, System
from ramseycheck.kernel.proofs.counting.certificate import Counts, Leaf, system_of
from ramseycheck.kernel.proofs.counting.facts import Cases
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear, Repeat
from ramseycheck.kernel.proofs.counting.rules import counted_obligations
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.ranking import best
from ramseycheck.kernel.proofs.language.tree import Parameter
from ramseycheck.kernel.proofs.path import Obligation, Origin
from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.kernel.proofs.stored import StoredClaim
from ramseycheck.kernel.verify import verify
from ramseycheck.storage.manifest import Manifest, manifest_text
from support.bundles import Bundle
from support.counts import counted_out, open_claim, z3_solves
from support.generated import seeds
from support.scripts import DATA, command, write_script


@pytest.fixture
def small():
    """x >= 2 and x <= 1 as atoms, the law x = y, and the law y <= 5."""
    system = System()
    x, y = system.unknown(), system.unknown()
    system.laws += [({x: 1, y: -1}, True), ({y: -1, ONE: 5}, False)]
    return system, system.atom({x: 1, ONE: -2}), system.atom({x: -1, ONE: 1}), system.atom({x: 1, ONE: -6})


def test_a_lemma_adds_up_to_a_contradiction(small):
    system, two, at_most_one, six = small
    assert system.lemma(((two, 1), (at_most_one, 1)), ()) == (-two, -at_most_one)
    assert system.lemma(((-two, 1), (-at_most_one, 1)), ()) == (two, at_most_one)
    assert system.lemma(((six, 1),), ((0, -1), (1, 1))) == (-six,)


def test_an_atom_with_no_unknown_is_true_or_false():
    atoms = [{}, {ONE: 0}, {2: 0}, {ONE: 1}, {ONE: -1}, {2: 0, ONE: -1}]
    assert list(map(System().atom, atoms)) == [-FALSE] * 4 + [FALSE] * 2


def test_no_other_sum_is_a_lemma(small):
    system, two, at_most_one, six = small
    for literals, laws in [
        ((), ()),
        (((two, 1),), ()),
        (((two, 2), (at_most_one, 1)), ()),
        (((two, 1), (at_most_one, 2)), ()),
        (((-two, 1), (at_most_one, 1)), ()),
        (((at_most_one, -1), (two, -1), (two, 0)), ()),
        (((two, -1), (six, 1)), ()),
        (((two, 1), (at_most_one, 1), (1, 1)), ()),
        (((-two, 1),), ((1, -1), (0, 1))),
        (((six, 1),), ((0, -1), (-1, 1))),
        (((six, 1),), ((0, -1), (2, 1))),
        (((-six, 1),), ((0, 1), (1, -1))),
    ]:
        with pytest.raises(Rejected):
            system.lemma(literals, laws)


@pytest.mark.parametrize("seed", seeds(2, 20))
def test_the_prover_and_z3_agree_on_random_systems(seed):
    random, answers = Random(seed), set()
    for _ in range(40):
        system = System()
        unknowns = [system.unknown() for _ in range(3)]
        system.laws += [({unknown: -1, ONE: 12}, False) for unknown in unknowns]

        def atom(system=system, unknowns=unknowns):
            return system.atom({each: random.randint(-3, 3) for each in unknowns} | {ONE: random.randint(-6, 6)})

        amount = system.provided(atom(), {unknowns[0]: 1})
        facts = [system.circuit.any([atom(), -atom()]), system.atom({**amount, ONE: -1}), atom(), -atom(), atom()]
        answers.add(solved := z3_solves(system, facts))
        assert (Prover(system).core(facts) is None) == solved
    assert answers == {True, False}


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("every") / "bundle"
    assert r.check_proof("biclique_distraction", {"t": "all"}, certificates=folder, jobs=1).exit_code == 0
    return folder


@pytest.fixture
def bundle(original, tmp_path):
    return Bundle(shutil.copytree(original, tmp_path / "bundle"))


def rejection(bundle):
    bundle.save()
    with pytest.raises(Rejected) as caught:
        verify(bundle.folder)
    return str(caught.value)


def test_the_statement_has_the_range_and_the_sizes_and_never_the_sample(original):
    (claim,) = r.verify_bundle(original, jobs=1)["claims"]
    said = " ".join(claim["statement"])
    assert claim["statement"][:2] == [
        "Let t be any whole number, at least 3.",
        "The target is [c-x-p1 c-y-p1 for each p1; c-x-q1 for each q1], with t + 1 vertices p1 and t - 2 vertices q1.",
    ]
    assert "at least 3 * t - 1 of" in said
    assert "there are no y_2, t vertices p1 such that" in said
    assert not any(name in said for name in ("p2", "p3", "q2", "q3", "q4"))


def test_z3_refutes_each_leaf_too():
    for obligation in counted_obligations(open_claim("biclique_distraction")):
        search = Search(obligation)
        assert search.run() is None
        assert not any(z3_solves(*system_of(search.cases, each.leaf)) for each in search.found.leaves)


def test_a_bundle_is_the_same_under_any_hash_seed_and_needs_no_solver(original, tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    assert command("check", "biclique_distraction", "--set", "t=all", "--certificates", tmp_path).returncode == 0
    assert verify(tmp_path).digest == verify(original).digest


def test_a_second_run_reuses_the_bundle_and_its_claim_can_be_proved_afresh(bundle, tmp_path):
    again = r.check_proof("biclique_distraction", {"t": "all"}, certificates=bundle.folder, jobs=1)
    assert (again["certificates"]["solved"], again["claims"][0]["verdict"]) == (0, "proved")
    assert r.check_proof(bundle.folder, certificates=tmp_path / "new", jobs=1)["claims"][0]["verdict"] == "proved"
    assert verify(tmp_path / "new").results[0].claim.parameter == ("t", 3)
    for action in (
        lambda: r.play_game(bundle.folder, moves=[]),
        lambda: r.export_formulas(bundle.folder, output=tmp_path / "x"),
    ):
        with pytest.raises(InputError, match="one value of t"):
            action()


def lines_of(counts):
    return [json.loads(line) for line in counts.file.lines()]


def checks(obligation, lines):
    try:
        Counts(Packed.of("x", [f"{json.dumps(line)}\n".encode() for line in lines])).check(obligation)
    except Rejected:
        return False
    return True


@pytest.fixture(scope="module")
def largest():
    """The obligation of the lemma that has most leaves, and the lines of its certificate."""

    def certified(obligation):
        search = Search(obligation)
        search.run()
        return obligation, lines_of(certificate("x", search.cases, search.found.leaves))

    return max(map(certified, counted_obligations(open_claim("biclique_distraction"))), key=lambda pair: len(pair[1]))


def test_no_leaf_lemma_or_cover_can_be_left_out(largest):
    obligation, lines = largest
    assert checks(obligation, lines)
    assert not any(checks(obligation, lines[:i] + lines[i + 1 :]) for i in range(len(lines)))
    for i, line in enumerate(lines[:-1]):
        atoms, lemmas, proof = line["contradiction"]
        for changed in ([atoms, lemmas[1:], proof], [atoms, lemmas, ""])[not lemmas :]:
            assert not checks(obligation, [*lines[:i], line | {"contradiction": changed}, *lines[i + 1 :]])


def test_a_certificate_does_not_refute_the_path_without_its_violation(largest):
    obligation, lines = largest
    for violation in (f.TRUE, f.negate(obligation.violation)):
        assert not checks(replace(obligation, violation=violation), lines)


@pytest.mark.parametrize("seed", seeds(1, 10))
def test_a_changed_number_is_rejected_or_leaves_a_true_certificate(largest, seed):
    """Whatever is accepted must have leaves that Z3 refutes. Nothing may crash the checker."""
    (obligation, lines), random, rejected = largest, Random(seed), 0

    def changed(data):
        if isinstance(data, list) and data:
            i = random.randrange(len(data))
            return [*data[:i], changed(data[i]), *data[i + 1 :]]
        return random.choice([data + 1, data - 1, -data, 10**6, None] if type(data) is int else [0, [], "x", [[0]]])

    for _ in range(40):
        i, key = random.randrange(len(lines) - 1), random.choice(["leaf", "contradiction"])
        line = lines[i] | {key: changed(lines[i][key])}
        if checks(obligation, [*lines[:i], line, *lines[i + 1 :]]):
            facts, context, *rest = line["leaf"]
            assert not z3_solves(*system_of(Cases(obligation), Leaf(tuple(facts), tuple(context), *rest)))
        else:
            rejected += 1
    assert rejected > 20


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"t", 3', '"t", 1', "never of a negative size"),
        ('"parameter": ["t", 3]', '"parameter": ["t", 2]', "one least value"),
        ('"parameter": ["t", 3]', '"parameter": ["s", 3]', "one parameter"),
        ('"t", 3', '"3", 3', "needs a name"),
        ('"t", 3', '"p1", 3', "needs a name"),
        (', "parameter": ["t", 3]', "", "malformed"),
        ('["Linear", "t", 3, 1, 1]', '["Linear", "t", 3, 1, 0]', "does not add up"),
        ('[["p1", "p2", "p3"], ["Linear"', '[["p1", "p2", "q1"], ["Linear"', "overlap"),
        ('[["p1", "p2", "p3"], ["Linear"', '[["p1", "p2", "y"], ["Linear"', "share an edge"),
        ('[["p1", "p2", "p3"], ["Linear"', '[["p1", "p2", "other"], ["Linear"', "twins"),
        ('[["p1", "p2", "p3"], ["Linear"', '[[], ["Linear"', "twins"),
        ('"board": null', '"board": 9', "infinite board"),
        ('"rules": "strong"', '"rules": "avoidance"', "rules under which a copy wins"),
        ('["Goal", false, null, null]', '["Goal", true, null, null]', "for ever"),
        ('["Goal", false, null, null]', '["Goal", false, null, 3]', "no bound on the moves"),
        ('"c#', '"*c#', "whole family"),
        ('"horizon": null', '"horizon": 2', "no horizon"),
        ('"counted": true', '"counted": false', "only counting"),
    ],
)
def test_a_restated_claim_is_rejected(bundle, old, new, cause):
    bundle.restate(old, new)
    assert cause in rejection(bundle)


def test_no_line_can_be_played_on_the_sample(bundle):
    line = {"first": [], "second": [], "board": None, "stage": 0, "made": 0, "arguments": list("cxy"), "decisions": []}
    bundle.claim.update(verdict="refuted", line=line | {"statement": bundle.claim["statement"]})
    assert "one value of t" in rejection(bundle)


def test_a_closed_claim_cannot_hold_a_growing_pattern(tmp_path):
    bundle = Bundle(shutil.copytree(DATA / "release/bundles/claims", tmp_path / "bundle"))
    bundle.restate('["Hypergraph"', '["Growing"')
    assert "does not belong there" in rejection(bundle)


STAR = """
t = parameter("t", 1)

@stage("later", to_move=P1)
def later(play, x, Y):
    play.invariant(P1.degree(x) >= t)
    play.claim(x, play.fresh())
    play.opponent_moves()

@theorem("a star", Game(biclique(1, t + 1), rules="maker-breaker"), P1, WINS)
def star(play):
    x = play.fresh("x")
    def ray(i):
        y = play.fresh("y")
        play.claim(x, y)
        play.opponent_moves()
        return y
    Y = play.repeat(t + 2, ray)
    play.enter(later, x, Y)
"""


@pytest.fixture(scope="module")
def star(tmp_path_factory):
    folder = tmp_path_factory.mktemp("star")
    script = write_script(folder, STAR)
    return open_claim(script)


def stored(claim, folder):
    """A bundle that lists the claim as proved, with no evidence."""
    (folder / "manifest.json").write_text(
        manifest_text(Manifest([StoredClaim("", claim, None, "proved", "proved", None)]))
    )
    return Bundle(folder)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('["Repeat", ["Linear", "t", 1, 1, 2]', '["Repeat", ["Linear", "t", 1, 0, -1]', "must not be negative"),
        ('["Repeat", ["Linear", "t", 1, 1, 2]', '["Repeat", ["Linear", "t", 1, -1, 9]', "must not be negative"),
        ('"*y#', '"Y#', "a round must name one vertex"),
        ('["OwnMove", ["x#1", "y#2"]', '["OwnMove", ["y#2", "y#2"]', "a round must name one vertex"),
        ('"*Y#', '"Y#', "just where it takes one"),
        ('["Enter", 1, ["x#1", "*y#4"]', '["Enter", 1, ["*y#4", "*y#4"]', "just where it takes one"),
        ('["OwnMove", ["x#5"', '["OwnMove", ["*Y#6"', "whole family"),
        ('["Incident", "x#5"', '["Incident", "*Y#6"', "whole family"),
    ],
)
def test_a_stored_loop_meets_the_rules_of_a_scripts(star, old, new, cause, tmp_path):
    bundle = stored(star, tmp_path)
    assert "are missing" in rejection(bundle)
    bundle.restate(old, new)
    assert cause in rejection(bundle)


def test_a_loop_that_may_have_no_round_is_no_move(tmp_path):
    """At t = 1 this strategy would never move, and so never lose."""
    body = STAR[STAR.index("@theorem") :].replace("t + 2,", "t - 1,").replace("play.enter(later, x, Y)", "play.again()")
    with pytest.raises(InputError, match="can go round without a move"):
        open_claim(write_script(tmp_path, 't = parameter("t", 1)\n' + body))


def test_a_leaf_cannot_ask_for_unbounded_work(largest):
    obligation, _ = largest
    spokes = [(f"v{i}", "w") for i in range(20)]
    table = f.AtLeast(((1, f.VertexCount("w", f.All(tuple(f.Owns(("P1",), edge) for edge in spokes)))),), 1)
    names = tuple((name, "vertex") for name, _ in spokes)
    crowded = replace(
        obligation,
        origin=replace(obligation.origin, game=r.Game(r.path(3)), parameters=names),
        events=(),
        violation=f.Not(table),
    )
    with pytest.raises(PastLimit):
        system_of(Cases(crowded), Leaf((0,), (), 20, tuple(range(20)), ()))
    with pytest.raises(Rejected, match="too many vertices"):
        system_of(Cases(obligation), Leaf((), (), 10**6, (), ()))


def hand_built(body, hypotheses=None):
    """P2 wins K_{2,t} for every t, as no script could say it."""
    target = Growing((("a", "p1"), ("b", "p1")), classes=((("p1",), Linear("t", 3)),))
    given = tuple(tree.Assertion(each, "", "w") for each in hypotheses or ())
    stage = tree.Stage("s", (), Player.SECOND if given else Player.FIRST, given, body, "w")
    return tree.Claim("x", Game(target), Player.SECOND, tree.Goal(True), not given, (stage,), (), "", Parameter("t", 3))


def test_two_loops_with_one_name_have_two_families():
    def loop(rounds):
        steps = tree.Fresh("y", "w"), tree.OwnMove(("x", "y"), "w"), tree.OpponentMove("e", "w")
        return Repeat(Linear("t", 3, 0, rounds), "*Y", *steps, "w")

    case = tree.Case("only", (), f.TRUE, (loop(1),), "w")
    claim = hand_built((tree.OpponentMove("e0", "w"), tree.Fresh("x", "w"), tree.Split((case,), "w"), loop(2)))
    assert [each.text for each in counted_obligations(claim) if not counted_out(each)] == [
        "the game is over where the strategy stops"
    ]


def test_a_lemma_for_every_value_is_not_said_to_have_a_position(original):
    (claim,) = r.verify_bundle(original, jobs=1)["claims"]
    assert claim["notes"] == ["it is not shown that any position meets the hypotheses"]


def test_a_statement_says_how_it_compares_infinite_counts_and_keeps_the_parameters_name_apart():
    lines = statement(
        hand_built((), [f.AtLeast(((1, f.VertexCount("t", f.TRUE)), (-1, f.VertexCount("t", f.TRUE))), 0)])
    )
    assert "the number of vertices t_2 " in lines[-3]
    assert "infinity less infinity" in lines[-2]


def test_conditions_that_share_their_parts_are_charged_in_full():
    body = owned = f.Owns((Player.FIRST,), ("a", "w"))
    for _ in range(40):
        body = f.AtLeast(((1, body), (1, owned), (1, f.Owns((Player.SECOND,), ("a", "w")))), 2)

    def system(condition):
        origin = Origin(r.Game(r.path(3)), Player.SECOND, False, True, (("a", tree.Sort.VERTEX),), 0, 0)
        violation = f.AtLeast(((1, f.VertexCount("w", condition)),), 1)
        obligation = Obligation(origin, (), violation, tree.Kind.STEP_FAILS, "", "", ())
        return system_of(Cases(obligation), Leaf((0,), (), 1, (0,), ()))

    with pytest.raises(PastLimit):
        system(body)
    assert system(f.AtLeast(((1, owned),), 10**12))[1] == [FALSE]


def test_lemmas_and_leaves_share_one_budget(small, largest, monkeypatch):
    system, two, at_most_one, _ = small
    system.work_left = 100
    with pytest.raises(PastLimit):
        system.lemma(((two, 1), (at_most_one, 1)), ((0, 0),) * 100)
    monkeypatch.setattr("ramseycheck.kernel.proofs.counting.certificate.MAX_TOTAL_WORK", 100)
    assert not checks(*largest)


def test_a_choice_is_ranked_only_by_a_key_of_the_candidate_alone():
    def owed(key, rivals=("r",), spoil=lambda condition: condition):
        condition = spoil(best(f.Exists(("v",), None, f.TRUE), ((1, key),), rivals))
        choice = tree.Choose(("v",), None, condition, "w", ranked=True)
        return list(counted_obligations(hand_built((tree.OpponentMove("e", "w"), choice))))

    degree = f.EdgeCount("edge", (Player.FIRST,), f.Incident("v", "edge"))
    assert owed(degree)[1].violation == f.Not(f.Exists(("v",), None, f.TRUE))
    for arguments in [
        (f.Equal("v", "r"),),
        (degree, ("r", "s")),
        (degree, ("r",), lambda _: f.Not(f.Exists(("r",), None, f.AtLeast((), 0)))),
        (degree, ("r",), lambda _: f.FALSE),
    ]:
        with pytest.raises(InputError, match="not of the best candidate"):
            owed(*arguments)


def test_progress_is_not_compared_with_a_count_of_such_comparisons():
    copy = f.has_copy(r.path(3), (Player.FIRST,))
    once = replace(copy, more=((1, copy),))
    assert list(counted_obligations(hand_built((), [once, once])))
    with pytest.raises(InputError, match="such a comparison"):
        list(counted_obligations(hand_built((), [replace(copy, more=((1, once),))])))
