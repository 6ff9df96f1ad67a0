"""What each reply says of itself is true, and each word is defined where it first appears."""

import random
import re
from functools import cache

import pytest

import draw_guide
from ramseycheck import Game, play_game, read_target
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Player
from ramseycheck.play.machines import SolverPlayer, Strategy, start_for
from ramseycheck.play.match import Match
from ramseycheck.script.catalogue import stored
from ramseycheck.show.opening import followed_scene
from ramseycheck.show.pictures.figure import Figure
from ramseycheck.show.pictures.svg import figure_svg
from ramseycheck.show.titles import target_name
from ramseycheck.solving.following.bundle import bundle_strategy
from ramseycheck.solving.following.why import WORDS, Move, definitions
from support.draw_plays import hostile_move
from support.scripts import claim_of
from support.sentences import check_game


@cache
def strategy_of(name, player=None):
    return bundle_strategy(stored()[name], None, player)[0]


def checked_draw(strategy, seed):
    """She lasts long among the listed positions, for a while, and is then hostile."""
    rng, game = random.Random(seed), strategy.begin()
    patient, noise = rng.choice([0, 3, 6, 20, 20]), rng.choice([0, 0.1, 0.4])
    while (
        not game.referee.over and len(game.whys) < 18 and [each.name for each in game.reasons].count("DISTRACTION") < 2
    ):
        if len(game.whys) < patient and not (game.whys and game.whys[-1].pairs and rng.random() < 0.6):
            move = rng.choice(rng.choice(strategy.branches(game)[:2]))
        else:
            move = hostile_move(game.referee, rng, noise)
        game = strategy.after(game, move)
    return check_game(strategy.referee, game.referee.line, followed_scene(strategy, game).whys)


def test_the_reasons_of_a_draw_are_true():
    used = set().union(*(checked_draw(strategy_of("book4_draw"), seed) for seed in range(20)))
    assert used >= {"pairs", "answers_a_pair", "races", "goes_on", "distracts", "no_core_at_the_block", "her_progress"}


@pytest.mark.slow
@pytest.mark.parametrize("player", Player)
@pytest.mark.parametrize("name", ["book4_draw", "k2_4_draw", "book4_two_boards_draw"])
def test_the_reasons_of_each_stored_draw_are_true(name, player):
    used = set().union(*(checked_draw(strategy_of(name, player), seed) for seed in range(200)))
    assert used >= {"races", "distracts"}


@pytest.mark.parametrize("name", ["book_draw", "biclique_draw", "one_board_book_draw", "four_cycle_win"])
def test_the_reasons_of_a_script_are_true(name):
    claim, rng = claim_of(name), random.Random(0)
    match = Match(Strategy(claim, start_for(claim, Position(), None)))
    match.begin()
    while not match.turn.over and len(match.turns) < 16:
        match.play(hostile_move(match.turn.referee, rng, len(match.turns) > 10))
    assert check_game(match.opening.referee, match.line, match.whys) > {"builds"}


@pytest.mark.parametrize("rules", ["strong", "maker-breaker", "avoidance"])
@pytest.mark.parametrize(("target", "board"), [("K3", 5), ("C5", 6), ("K2,3", 6), ("2K2", "3+3"), ("P4", "K3,3")])
def test_what_the_board_says_of_any_move_is_true(target, board, rules):
    game, rng = Game(read_target(target), read_target(board) if board == "K3,3" else board, rules), random.Random(0)
    for _ in range(3):
        start = referee = Referee.start(game, Position())
        whys, vertices = {}, game.board.vertices(())
        while not referee.over:
            edges = map(frozenset, game.board.edges(vertices, 2))
            edge = rng.choice([edge for edge in edges if edge not in referee.position.claimed])
            whys[len(referee.line) + 1], referee = Move(referee, edge).why(), referee.play(edge)
        assert check_game(start, referee.line, whys)


def test_a_block_at_her_own_core_is_harmless_if_he_has_the_other_half():
    cores = ["x-y " * (pages == "pqr") + " ".join(f"x-{page} y-{page}" for page in pages) for pages in ("abc", "pqr")]
    start = Referee.start(Game(read_target("K2,4")), Position.of(*cores), Player.SECOND)
    why = Move(start, edge := frozenset("xz")).why()
    assert "other_half_taken" in check_game(start, [edge], {1: why})


@pytest.mark.parametrize(
    ("board", "side", "said"),
    [
        (5, Player.FIRST, "P1 can force a win in 3 more moves, and no other move wins sooner."),
        (4, Player.FIRST, "With best play the game is a draw, and this move keeps it so."),
        (5, Player.SECOND, "P1 can force a win in 3 more moves, and no other move puts it off longer."),
    ],
)
def test_the_solver_says_what_its_move_is_worth(board, side, said):
    start = Position.of("1-2" if side is Player.SECOND else "")
    match = Match(SolverPlayer(Game(read_target("K3"), board), side, start, side))
    match.begin()
    assert match.turn.why.text.endswith(said)
    resumed = Match(SolverPlayer(Game(read_target("K3"), board), side, start, side))
    resumed.begin([frozenset("34")])
    assert resumed.turn.why.text == f"{side} now has 1 of the 3 edges of a copy."


def test_each_word_is_defined_once_where_it_first_appears():
    game = play_game("book4_draw", moves="1-2 1-3 1-4 3-5 5-6 1-5 2-5 4-7 1-7 5-8 1-8 1-9 2-8 6-10")
    exchanges = str(game).split(". P1  ")[1:]
    for word in ("listed position", "best copy", "root", "core", "race", "threat", "pair", "distract"):
        (meaning,) = (meaning for pattern, meaning in WORDS.items() if word in pattern)
        first = next(
            i for i, why in enumerate(game["why"]) if word in why["text"] or meaning in definitions(why["text"])
        )
        assert [i for i, text in enumerate(exchanges) if meaning in text] == [first]


def test_a_script_s_names_are_those_of_its_step():
    said = str(play_game("book_draw", moves="k-m-n k-m-p k-n-p k-m-q k-n-q k-m-r k-n-r k-m-s e-f-g"))
    assert " 18. P2  a-u2-u4 " in said
    assert '"c" is the vertex a, "v2" is the vertex u4 and "v5" is the vertex u2.' in said
    assert "pages1" not in said


@pytest.mark.parametrize("name", ["K4", "C6", "P5", "book(4)", "K2,4", "K3,3", "W5", "biclique(4,1)"])
def test_a_target_is_named_by_its_edges(name):
    edges = [[f"v{vertex}" for vertex in edge] for edge in reversed(read_target(name).edges)]
    assert target_name(Hypergraph.of(edges, name="K9")) == name
    assert target_name(Hypergraph.of([*edges, ("a", "b")], name=name)) == f"a target with {len(edges) + 1} edges"
    assert target_name(read_target(name).lift(3)) == f"the 3-uniform lift of {name}"


def test_a_name_that_fits_the_edges_is_kept():
    assert [target_name(read_target(name)) for name in ("2K3", "K6-K3")] == ["2K3", "K6-K3"]


@pytest.mark.parametrize("name", draw_guide.GAMES)
def test_the_guide_s_pictures_and_commands_show_the_stored_strategy(name):
    moves, page = draw_guide.GAMES[name], (draw_guide.FOLDER.parent / "how-p2-draws.md").read_text("utf-8")
    assert f'--moves "{moves}"' in page.partition(f"pictures/{name}.svg")[2].partition("\n## ")[0]
    both = figure_svg(Figure.of(draw_guide.scene_after(moves))), (draw_guide.FOLDER / f"{name}.svg").read_text("utf-8")
    # The places of the vertices may differ with numpy's release.
    drawn, kept = (re.findall(r'class="[^"]*"|>[^<]+<', picture) for picture in both)
    assert drawn == kept
    assert f"lists {strategy_of('book4_draw').listed:,} positions" in page


def test_a_move_beside_an_older_threat_begins_no_page():
    position = Position.of("", "x-a y-a x-b y-b x-c y-c")
    start = Referee.start(Game(read_target("biclique(3,1)")), position, Player.SECOND)
    for edge in (frozenset("12"), frozenset("1a")):
        why = Move(start, edge).why()
        assert (check_game(start, [edge], {1: why}), why.core) == ({"threatens_twice"}, frozenset())
