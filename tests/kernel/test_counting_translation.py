"""The translation into counts must admit every real play, or it would prove anything."""

from dataclasses import fields, is_dataclass, replace
from itertools import combinations
from random import Random

import pytest

import ramseycheck as r
from ramseycheck import P1, P2
from ramseycheck.check.settle import Status, Turn, settle
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.kernel.proofs.counting import copies
from ramseycheck.kernel.proofs.counting.facts import Cases, Constant, Fact, Family, Move
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear
from ramseycheck.kernel.proofs.counting.rules import Rounds, counted_obligations
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.tree import Kind, Parameter, Sort
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.kernel.proofs.path import Obligation, Origin, Pick, Reach
from ramseycheck.script.context import writing
from ramseycheck.script.open_values import OpenNumber, opened
from support.counts import admitted, counted_out, open_claim
from support.generated import GRAPHS, Conditions, ProgressConditions, generated, random_position, seeds
from support.plays import following, random_play
from support.scripts import claim_of, rows

T = OpenNumber(Linear("t", 2))
GROWING = [r.biclique(T + 1, T - 2), r.biclique(T), r.book(T), r.biclique(1, T - 1), r.book(T - 1)]


def at(node, t):
    """A formula for one value of the parameter."""
    if isinstance(node, Linear):
        return node.at(t)
    if isinstance(node, f.HasCopy):
        pattern = node.pattern.at(t) if isinstance(node.pattern, Growing) else node.pattern
        places = dict(zip(node.pattern.vertices, node.places, strict=True))
        return replace(node, pattern=pattern, places=tuple(map(places.get, pattern.vertices)), least=at(node.least, t))
    if is_dataclass(node):
        return type(node)(*(at(getattr(node, field.name), t) for field in fields(node)))
    return tuple(at(each, t) for each in node) if isinstance(node, tuple) else node


def test_a_growing_pattern_is_its_family_at_each_value():
    for t in (2, 3, 5):
        for grown, fixed in [(r.biclique(T + 1, T - 2), r.biclique(t + 1, t - 2)), (r.book(T), r.book(t))]:
            pattern = opened(grown.lift(3))
            assert set(map(frozenset, pattern.at(t).edges)) == set(map(frozenset, fixed.lift(3).edges))
            assert pattern.size.at(t) == fixed.size


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_the_counts_for_a_copy_say_just_what_the_copy_does(seed):
    random, answers = Random(seed), set()
    for _ in range(80):
        pattern, t = opened(random.choice([*GROWING, *GRAPHS, r.biclique(3, 1), r.book(3)])), random.randint(2, 4)
        edges = [(main, str(v)) for main in "ab" for v in range(6)] + [("a", "b"), ("0", "1")]
        owners = random.choices([0, 0, 0, 1, 2], k=len(edges))
        position = Position.of(*([e for e, owner in zip(edges, owners, strict=True) if owner == i] for i in (0, 1)))
        least, players = pattern.size - random.randrange(4), random.choice([BOTH[:1], BOTH[1:], BOTH])
        named = copies.without_copy(f.HasCopy(pattern, (None,) * len(pattern.vertices), players, least))
        roots = ["a", "b", "0", "1"] if random.random() < 0.7 else random.choices("ab012", k=4)
        moment = Moment(position, dict(zip(named.names, roots, strict=False)))
        answers.add(real := moment.holds(at(named.body, t)))
        assert moment.holds(at(copies.without_copy(named.body), t)) == real
        assert not real or all(moment.holds(at(degree, t)) for degree in copies.degrees(named.body))
    assert answers == {True, False}


class GrowingConditions(ProgressConditions):
    """Also about growing patterns and open bounds, and about two counts at once."""

    def copy(self):
        if self.random.random() < 0.5:
            return super().copy()
        pattern = self.random.choice(GROWING).lift(self.uniformity)
        placed = self.random.sample(["x", "y"], self.random.randrange(3)) if self.vertices else []
        roles = {role: self.random.choice(self.vertices) for role in placed}
        return self.side().progress(pattern, **roles) >= self.random.choice([1, 2, T, T + 1, pattern.size])

    def any(self, depth=2):
        if depth > 0 and self.random.random() < 0.2:
            return self.count(depth) >= self.random.choice([self.count(depth), T, T - 2, 2 * T - 3])
        return super().any(depth)


def bare_cases(uniformity, owners, board="infinite"):
    origin = Origin(r.Game(r.path(3).lift(uniformity), board), Player.SECOND, False, False, (), 0, 0)
    cases = Cases(Obligation(origin, (), f.TRUE, Kind.STEP_FAILS, "", "", ()))
    cases.owners = owners
    return cases


@pytest.mark.parametrize("seed", seeds(6, 80))
def test_conditions_that_hold_in_a_position_are_admitted(seed):
    random, refused_when_false = Random(seed), 0
    for _ in range(25):
        uniformity, t = random.choice([2, 2, 3]), random.randint(2, 3)
        now = random_position(random, uniformity, 6)
        move = min(now.claimed, key=sorted)
        layers = [now.first - {move}, now.second - {move}, {move}]
        cases = bare_cases(uniformity, [*BOTH, Player.FIRST if move in now.first else Player.SECOND])
        names = {name: random.choice("1234567") for name in "abc"}
        with writing(r.Game(r.path(3).lift(uniformity)), Player.FIRST):
            conditions = GrowingConditions(random, uniformity, map(r.Vertex, "abc"), [r.Edge("e")], [r.Time("T")])
            formulas = [conditions.formula(random.choice([2, 2, 3])) for _ in range(2)]
        moment = Moment(now, {**names, "e": move, "T": Position(*layers[:2])})
        scope = {name: Constant(i) for i, name in enumerate(names)} | {"e": Move(2), "T": frozenset([0, 1])}
        facts = [Fact(each, moment.holds(at(each, t)), scope, frozenset([0, 1, 2])) for each in formulas]
        real = dict(enumerate(names.values()))
        assert admitted(cases, facts, real, layers, t, fine=seed % 2 == 1)
        refused_when_false += not admitted(cases, [facts[0]._replace(sign=not facts[0].sign)], real, layers, t)
    assert refused_when_false > 8


@pytest.mark.parametrize("seed", seeds(4, 60))
def test_so_are_those_on_several_boards_with_the_truisms_of_their_path(seed):
    random, refused_when_false = Random(seed), 0
    for _ in range(25):
        uniformity, board = random.choice([2, 2, 3]), Board(*[None] * random.choice([2, 2, 3]))
        game, parts = r.Game(r.path(3).lift(uniformity), board), range(len(board.parts))
        vertices = [[board.named(name, part) for name in "pqrs"] for part in parts]
        edges = [frozenset(edge) for each in vertices for edge in combinations(each, uniformity)]
        move, *start = random.sample(edges, random.randint(1, 8))
        layers = [set(start[::2]), set(start[1::2]), {move}]
        names = {name: random.choice(random.choice(vertices)) for name in "abc"}
        with writing(game, Player.SECOND):
            formula = GrowingConditions(random, uniformity, map(r.Vertex, "abc"), [r.Edge("e")]).formula(2)
        now = Position(frozenset(layers[0] | layers[2]), frozenset(layers[1]))
        truth = Moment(now, {**names, "e": move}, board).holds(at(formula, 3))
        origin = Origin(game, Player.SECOND, False, True, tuple((name, Sort.VERTEX) for name in names), 0, 0)
        real = dict(enumerate(names.values(), 1))
        for claimed in (truth, not truth):
            violation = formula if claimed else f.Not(formula)
            cases = PathAlone(Obligation(origin, (tree.OpponentMove("e", ""),), violation, Kind.STEP_FAILS, "", "", ()))
            let_in = admitted(cases, cases.facts, real, layers, 3, board=board, fine=seed % 2 == 1)
            assert let_in or claimed != truth
            refused_when_false += not let_in
    assert refused_when_false > 8


def test_two_infinite_counts_are_not_compared():
    """Infinity less infinity reaches no bound, though one large number less a smaller one does."""
    everything, others = f.VertexCount("v", f.TRUE), f.VertexCount("v", f.Not(f.Equal("v", "a")))
    formula = f.AtLeast(((1, everything), (-1, others)), 0)
    assert not Moment(Position(), {"a": "1"}).holds(formula)
    assert admitted(bare_cases(2, []), [Fact(formula, False, {"a": Constant(0)}, frozenset())], {0: "1"}, [], 3)


@pytest.mark.parametrize("seed", seeds(2, 20))
def test_a_family_is_admitted_with_its_real_members(seed):
    random = Random(seed)
    for _ in range(20):
        now, members = random_position(random, 2, 6), set(random.sample("1234567", random.randrange(5)))
        names = {name: random.choice("1234567") for name in "ab"}
        with writing(r.Game(r.path(3)), Player.FIRST):
            body = Conditions(random, 2, map(r.Vertex, "abvv")).formula(random.randrange(2))
        number = sum(Moment(now, names | {"v": member}).holds(body) for member in members)
        counted = ((1, f.VertexCount("v", f.All((f.Equal("v", "*Y"), body)))),)
        scope = {"a": Constant(0), "b": Constant(1), "*Y": Family("*Y")}
        said = [(f.AtLeast(counted, number), True), (f.AtLeast(counted, number + 1), False)]
        said += [(f.Exists(("v",), ("*Y",), body), number > 0), (f.Equal("*Y", "a"), names["a"] in members)]
        facts = [Fact(*each, scope, frozenset([0, 1])) for each in said]
        real, layers = dict(enumerate(names.values())), [now.first, now.second]
        assert admitted(bare_cases(2, [*BOTH]), facts, real, layers, 3, {"*Y": members})


def real_story(obligation, final, t):
    """The vertices, layers and families of a real game along this path, or None if it takes another."""
    decisions, line = list(final.decisions), list(final.referee.line)
    picked, layers, families, lengths = [], [], {}, iter([2 * t - 1, t - 1])
    for event in obligation.events:
        if not decisions:
            return None
        if isinstance(event, Rounds):
            rounds = next(lengths)
            families[f"#{len(layers) + 2}"] = {decision.vertices[0] for decision in decisions[: 2 * rounds : 2]}
            layers += [line[1 : 2 * rounds : 2], line[: 2 * rounds : 2]]
            decisions, line = decisions[2 * rounds :], line[2 * rounds :]
        elif isinstance(event, Pick) and "first" in map(tree.label, event.names):
            picked.append(final.decisions[3].vertices[0])  # y1, for which the real game makes no decision
        elif isinstance(event, Pick | tree.OpponentMove):
            decision = decisions.pop(0)
            if decision.option != getattr(event, "option", 0):
                return None
            picked += decision.vertices if isinstance(event, Pick) else []
        if isinstance(event, tree.OwnMove | tree.OpponentMove):
            layers.append([line.pop(0)])
    return (picked, layers, families) if decisions else None


def games(seed):
    t = 3 + seed % 2
    yield t, random_play(claim_of("biclique_draw", t=t), Random(seed), (1, 0.7)[seed % 4 // 2], 8 * t)
    legal = [row for row in rows("lines.jsonl") if (row["proof"], row["outcome"]) == ("biclique_draw", "legal")]
    yield from ((3, next(following(claim_of("biclique_draw"), row["line"]))) for row in legal[seed : seed + 1])


class PathAlone(Cases):
    """Each assumption is one fact, so that only the path names constants."""

    def _add(self, fact):
        self.facts.append(fact._replace(scope=dict(fact.scope)))


@pytest.mark.parametrize("seed", seeds(3, 12))
def test_real_games_are_admitted(seed):
    """On the longest path that each game follows, loops included; the violation itself is left out."""
    owed = [each for each in counted_obligations(open_claim("biclique_draw")) if not each.origin.arbitrary]
    whole = [each for each in owed if not any(word in each.text for word in ("candidate", "unclaimed", "completes"))]
    for t, final in games(seed):
        followed = [(each, real) for each in whole if (real := real_story(each, final, t))]
        obligation, (picked, layers, families) = max(followed, key=lambda pair: len(pair[0].events))
        cases = PathAlone(replace(obligation, violation=f.TRUE))
        vertices = dict(enumerate(picked, 1))
        assert families
        assert admitted(cases, cases.facts, vertices, layers, t, families, all_stems=False)
        assert not admitted(cases, cases.facts, vertices, layers, t + 1, families, all_stems=False)


@pytest.mark.parametrize("seed", seeds(1, 4))
def test_each_path_of_the_proof_stays_possible_without_its_violation(seed):
    """So no refutation comes from the assumptions alone."""
    claim = open_claim(["biclique_distraction", "biclique_draw"][seed > 0])
    for obligation in Random(seed).sample(list(counted_obligations(claim)), 5 if seed else 2):
        assert not counted_out(replace(obligation, violation=f.TRUE))


def sat_status(claim, obligation):
    try:
        return settle(claim, obligation, "sat", turn=Turn(2)).status
    except r.InputError:
        return Status.UNDECIDED


@pytest.mark.parametrize("board", ["infinite", "infinite+infinite"])
@pytest.mark.parametrize("batch", seeds(1, 20))
def test_counting_rules_out_no_obligation_of_a_random_strategy_that_has_a_line(batch, board):
    outcomes = []
    for seed in range(10 * batch, 10 * batch + 10):
        claim = generated(seed, board)
        for obligation in (each for each in obligations(claim) if not isinstance(each.kind, Reach)):
            outcomes.append((counted_out(obligation, 0.3), sat_status(claim, obligation)))
            assert outcomes[-1] != (True, Status.FOUND), (seed, obligation.text)
    assert {(True, Status.IMPOSSIBLE), (False, Status.FOUND)} <= set(outcomes)


def random_open_lemma(seed, t):
    """The same hypotheses, loop, stage and side claims for a number t and for an open one."""
    random = Random(seed)
    patterns = [r.biclique(t + 1, t - 2), r.biclique(t), r.book(t), r.biclique(1, t)]
    target = random.choice([r.biclique(t + 3), r.book(t + 3)])

    def fact(vertices, family=None):
        u, v = random.sample(vertices, 2)
        side, number = random.choice([P1, P2]), random.choice([1, 2, t - 1, t, t + 1, 2 * t])
        counts = [side.count(), side.degree(u), r.count(lambda w: side.owns(u, w) & ~P2.owns(v, w))]
        counts += [] if family is None else [r.count(lambda w: r.unclaimed(u, w), among=family)]
        said = [random.choice(counts) >= number] * 2 + [side.owns(u, v), u == v]
        said.append(side.progress(random.choice(patterns), main=u) >= random.choice([2, t, t + 1]))
        return random.choice(said) if random.random() < 0.5 else ~random.choice(said)

    @r.lemma(
        "random", r.Game(target, rules=random.choice(["strong", "maker-breaker"])), P2, r.DOES_NOT_LOSE, to_move=P2
    )
    def claim(play, a, b):
        for _ in range(2):
            play.given(fact([a, b]))

        def spoke(_):
            v = play.fresh()
            play.claim(a, v)
            play.opponent_moves()
            return v

        family = play.repeat(random.choice([t - 2, t - 1]), spoke)
        for number in range(4):
            with play.case(f"claim {number}", True):
                play.check(fact([a, b], family) | fact([a, b], family), f"claim {number}")
                play.claim(play.fresh(), play.fresh())
                play.opponent_moves()
                play.again()

    return claim.build()


@pytest.mark.parametrize("batch", seeds(1, 20))
def test_what_counting_proves_for_every_t_has_no_line_at_small_t(batch):
    outcomes = []
    for seed in range(8 * batch, 8 * batch + 8):
        claim = replace(random_open_lemma(seed, T), parameter=Parameter("t", 2))
        counted = [each for each in counted_obligations(claim) if each.text.startswith("claim")]
        proved = {each.text for each in counted} - {each.text for each in counted if not counted_out(each)}
        for t in (2, 3):
            fixed = random_open_lemma(seed, t)
            for each in obligations(fixed):
                if each.kind is Kind.STEP_FAILS and each.text.startswith("claim"):
                    outcomes.append((each.text in proved, sat_status(fixed, each)))
                    assert outcomes[-1] != (True, Status.FOUND), (seed, t, each.text)
    assert {(True, Status.IMPOSSIBLE), (False, Status.FOUND)} <= set(outcomes)


def owed_from_a_stage(parameters, violation):
    origin = Origin(r.Game(r.path(3)), Player.SECOND, False, True, parameters, 0, 0)
    return Obligation(origin, (), violation, Kind.STEP_FAILS, "", "", ())


def test_nothing_is_known_of_an_edge_or_of_the_order_of_times_that_a_stage_is_given():
    parameters = (("a", Sort.VERTEX), ("b", Sort.VERTEX), ("e", Sort.EDGE), ("S", Sort.TIME), ("T", Sort.TIME))
    owned = {time: f.Owns(BOTH[:1], ("a", "b"), time) for time in ("S", "T", None)}
    possible = [f.All((owned[one], f.Not(owned[other]))) for one, other in ["ST", "TS", (None, "S")]]
    possible += [sign(atom) for atom in (f.Owns(BOTH, "e"), f.Incident("a", "e")) for sign in (f.Not, lambda x: x)]
    assert not any(counted_out(owed_from_a_stage(parameters, each)) for each in possible)
    assert counted_out(owed_from_a_stage(parameters, f.All((owned["S"], f.Not(owned[None])))))


@pytest.mark.parametrize("board", [5, r.at_least(5), "K3,3", "3+infinite"])
def test_counting_takes_no_board_that_may_run_out_of_vertices(board):
    obligation = owed_from_a_stage((), f.TRUE)
    with pytest.raises(r.InputError, match="counting needs"):
        Cases(replace(obligation, origin=replace(obligation.origin, game=r.Game(r.path(3), board))))


@pytest.mark.parametrize("rules", ["strong", "maker-breaker"])
def test_a_loop_ends_before_a_copy_only_if_that_copy_would_win(rules):
    @r.lemma("a star", r.Game(r.biclique(1, T), rules=rules), P2, r.DOES_NOT_LOSE, to_move=P2)
    def claim(play, a):
        def spoke(_):
            play.claim(a, v := play.fresh())
            play.opponent_moves()
            return v

        play.repeat(T, spoke)
        play.check(~P2.threatens(), "he has no threat")

    owed = counted_obligations(replace(claim.build(), parameter=Parameter("t", 2)))
    assert [counted_out(each) for each in owed if each.text == "he has no threat"] == [rules == "strong"]
