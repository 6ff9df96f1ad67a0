"""What `verify` prints must mean exactly what is checked."""

import json
import re
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

import ramseycheck as r
from ramseycheck import P1, P2
from ramseycheck.check.runner import Run, Settings
from ramseycheck.kernel.game.names import spelled, spelled_name
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.proofs.conditions import ConditionWords
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.kernel.proofs.verdict import Task
from ramseycheck.kernel.solved.finite.checker import verify_strategy
from ramseycheck.script.context import writing
from ramseycheck.show.terminal import describe_results
from support.generated import Conditions, ProgressConditions, random_position, seeds
from support.reading_aloud import Reading
from support.scripts import DATA, check_all, claim_of

VERTICES = "1234"


def assert_means_what_is_checked(formula, game, position, scope):
    words = ConditionWords(game)
    reading = Reading(position, VERTICES, {words.name(name): value for name, value in scope.items()})
    truth = Moment(position, scope, game.board).holds(formula)
    for sign in (True, False):
        assert reading.holds(words.of(formula, sign)) == (truth == sign), words.of(formula, sign)
    return truth


@pytest.mark.parametrize("seed", seeds(2, 20))
def test_a_printed_condition_means_what_is_checked(seed):
    random, answers = Random(seed), set()
    for _ in range(100):
        game = r.Game(r.path(3).lift(random.choice([2, 2, 3])), 4)
        position = random_position(random, game.target.uniformity, 4)
        move = min(position.claimed, key=sorted)
        # The names coincide often, look alike, and are words of the statement.
        vertices = {name: random.choice(VERTICES) for name in ["not", "u", "u#0", "1#0"]}
        scope = {**vertices, "e": move, "T": Position(position.first - {move}, position.second - {move})}
        with writing(game, Player.FIRST):
            conditions = (ProgressConditions if seed % 2 else Conditions)(
                random, game.target.uniformity, map(r.Vertex, vertices), [r.Edge("e")], [r.Time("T")]
            )
            answers.add(assert_means_what_is_checked(conditions.formula(random.randrange(3)), game, position, scope))
    assert answers == {True, False}


OWNED = f.Owns((Player.FIRST,), ("a", "b"))


@pytest.mark.parametrize(
    "formula",
    [
        f.SameEdge(("a", "a"), ("a", "a")),
        f.SameEdge(("a", "b"), ("b", "a")),
        f.All(()),
        f.All((OWNED,)),
        f.Exists((), (), OWNED),
        f.Exists(("v",), (), f.TRUE),
        f.Exists(("u", "v"), ("a", "b"), f.TRUE),
        f.AtLeast((), 0),
        *(f.HasCopy(r.path(2), ("a", "b"), (Player.SECOND,), least) for least in (-1, 0, 1, 2)),
        f.HasCopy(r.Hypergraph.of("a-b b-c"), ("b", None, None), (Player.FIRST,), 1),
    ],
)
def test_so_does_one_that_is_degenerate(formula):
    for b in "123":
        assert_means_what_is_checked(formula, r.Game(r.path(3), 4), Position.of("1-2"), {"a": "1", "b": b})


def test_that_an_edge_is_itself_says_that_its_vertices_differ():
    assert "(a, a are distinct) and (a-a is a-a)" in statement(claim_of(DATA / "misleading/same_edge.py"))[3]


def test_no_name_can_pass_for_another_or_for_a_word():
    names = ["a", "a b", "a-b", "a', 'b", "'a'", "\u0430", "a\n", "", "P1", "is", "No", "OR", "1", "a\\u{20}b", "x@2"]
    shown = list(map(spelled_name, names))
    assert len(set(shown)) == len(names)
    assert [text for text in shown if not re.fullmatch(r"'[A-Za-z0-9_@\\{}]*'", text)] == ["a", "1", "x@2"]
    assert spelled([("1", "2 1-3")]) == r"1-'2\u{20}1\u{2d}3'"


def test_a_solved_game_repeats_nothing_that_is_unchecked():
    head, *rest = (DATA / "finite-strategies/triangle-5.txt").read_text().splitlines()
    head = json.loads(head)
    head["game"] |= {"name": "K5", "roles": [["K5", ["1"]]]}
    solved = verify_strategy([json.dumps(head), *rest])
    assert "K5" not in solved.statement + json.dumps(solved.document)
    assert solved.document["game"]["name"] == "1-2 1-3 2-3"


@cache
def ends(game, player, first):
    """The most and the least number of moves, by both players, for which the player can be sure that he has
    not lost, and that he has won. Plain minimax under the referee.
    """
    edges = list(map(frozenset, combinations(VERTICES[: game.board.order], 2)))

    def value(referee):
        if referee.over:
            sign = (referee.winner is player) - (referee.winner is player.other)
            return sign * (100 - len(referee.line))
        values = (value(referee.play(edge)) for edge in edges if edge not in referee.position.claimed)
        return (max if referee.to_move is player else min)(values)

    best = value(Referee.start(game, Position(), first))
    return 100 + best - 1 if best < 0 else 100, 100 - best if best > 0 else 100


def is_true_as_printed(claim, first):
    """Where the words leave it open whether a last reply counts, they get the stronger reading."""
    text, player = " ".join(statement(claim)), claim.player
    safe, won = ends(claim.game, player, first)

    def move_number(mover, moves):
        return 2 * int(moves) - (mover is first)

    if found := re.search(r"wins within (\d+) move", text):
        return won <= move_number(player, found[1]) + ("may end with" in text)
    if found := re.search(r"opponent has made (\d+) move", text):
        return safe >= move_number(player.other, found[1]) + ("stops before" not in text)
    return won < 100 if f"strategy, {player} wins." in text else safe == 100


def any_safe_edge(game, side, goal, first):
    @r.lemma("claim", game, side, goal, to_move=first)
    def claim(play):
        play.given(r.EITHER.count() <= 0)
        if first is not side:
            play.opponent_moves()
        play.enter(turn)

    @r.stage("turn", to_move=side)
    def turn(play):
        with play.case("safe", lambda u, v: r.safe(u, v)) as edge:
            play.claim(edge)
        with play.otherwise():
            play.claim(play.choose(lambda u, v: r.unclaimed(u, v)))
        play.opponent_moves()
        play.again()

    return claim.build()


QUICK = [(rules, [(r.path(3), 3)], [1], [None]) for rules in (Rules.SHARED_AVOIDANCE, Rules.MAKER_BREAKER)]
SMALL_GAMES = [(r.path(2), 2), (r.path(3), 3), (r.complete(3), 3), (r.path(3), 4)]


@pytest.mark.parametrize(
    ("rules", "games", "bounds", "horizons"),
    [*QUICK, *(pytest.param(rules, SMALL_GAMES, [1, 2], [None, 1], marks=pytest.mark.slow) for rules in Rules)],
)
def test_no_two_proved_claims_contradict_each_other(rules, games, bounds, horizons):
    """Each is true as printed, for both players and both orders of play, with a horizon and without."""
    goals = [r.WINS, r.DOES_NOT_LOSE, *(goal(moves) for goal in (r.wins_within, r.holds_out) for moves in bounds)]
    tasks = [
        Task("", any_safe_edge(r.Game(*game, rules), side, goal, first), horizon=horizon)
        for game, side, goal, first, horizon in product(games, (P1, P2), goals, (P1, P2), horizons)
        if (rules, side, goal) != (Rules.MAKER_BREAKER, P1, r.DOES_NOT_LOSE)
    ]
    results = Run(tasks, Settings(jobs=1, search=0)).check()
    proved = [each.claim for each in results if each.verdict == "proved"]
    assert {claim.player for claim in proved} == set(Player)
    assert [statement(claim) for claim in proved if not is_true_as_printed(claim, claim.stages[0].to_move)] == []


def test_holding_out_says_that_it_stops_before_the_reply():
    wins, holds = results = check_all(DATA / "misleading/both_hold.py", jobs=1)
    assert statement(wins.claim)[-2:] == [
        "The claim: with the stored strategy, P1 wins within 1 move.",
        "Only P1's own moves are counted: the game may end with P2's reply to the last of them.",
    ]
    assert statement(holds.claim)[-2:] == [
        "The claim: with the stored strategy, P2 has not lost by the time the opponent has made 1 move.",
        "The claim stops before P2's reply to P1's last move, and P2 may lose with that reply.",
    ]
    assert "P2 may lose with that reply" in str(list(describe_results(results)))
    assert statement(wins.claim, 3)[-1].startswith("That is not shown")
