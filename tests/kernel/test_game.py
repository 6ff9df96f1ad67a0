from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ramseycheck import Game, Hypergraph, InputError, biclique, book, complete, cycle
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import edges_of, find_copy, isomorphic, winning_edge
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import IllegalPlay
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.legal import replay
from ramseycheck.positions.progress import best_copy, progress
from support.generated import GRAPHS
from support.scripts import rows

FIRST, SECOND = Player.FIRST, Player.SECOND


@pytest.mark.parametrize("row", rows("positions.jsonl"))
def test_progress_agrees_with_the_known_positions(row):
    target, position = Hypergraph.of(row["target"]), Position.of(row["first"], row["second"])
    for player, expected in ((FIRST, row["first_progress"]), (SECOND, row["second_progress"])):
        found, copy = best_copy(target, position, player)
        edges = set(edges_of(target, copy))
        assert found == expected == len(edges & position.edges(player))
        assert not edges & position.edges(player.other)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    pattern=st.sampled_from([*GRAPHS, book(2), biclique(2, 1)]),
    owners=st.lists(st.sampled_from([None, FIRST, FIRST, SECOND]), min_size=15, max_size=15),
    least=st.integers(0, 5),
    fixed=st.dictionaries(st.integers(0, 2), st.sampled_from("123456"), max_size=2),
)
def test_finding_a_copy_agrees_with_brute_force(pattern, owners, least, fixed):
    board = dict(zip(combinations("123456", 2), owners, strict=True))
    position = Position.of(*([edge for edge in board if board[edge] is player] for player in (FIRST, SECOND)))

    def fits(copy):
        edges = set(edges_of(pattern, copy))
        placed = all(copy[i] == vertex for i, vertex in fixed.items())
        return placed and len(edges & position.first) >= least and not edges & position.second

    found = find_copy(pattern, position, [FIRST], least, fixed, Board(6))
    assert (found is not None) == any(map(fits, permutations("123456", len(pattern.vertices))))
    assert found is None or fits(found)


def test_a_threat_needs_its_missing_edge_unclaimed():
    assert winning_edge(complete(3), Position.of("a-b b-c"), [FIRST]) == {"a", "c"}
    assert winning_edge(complete(3), Position.of("a-b b-c", "a-c"), [FIRST]) is None


def test_a_missing_pendant_is_a_threat_only_while_there_is_room():
    position = Position.of("x-p y-p x-q y-q", "x-y p-q")
    assert progress(biclique(2, 1), position, FIRST) == 4
    assert progress(biclique(2, 1), position, FIRST, Board(4)) == 0


@pytest.mark.parametrize(
    ("rules", "board", "line", "winner"),
    [
        ("strong", "infinite", "1-2 4-5 2-3 5-6 1-3", FIRST),
        ("strong", "infinite", "1-2 4-5 2-3 5-6 7-8 4-6", SECOND),
        ("strong", 3, "1-2 2-3 1-3", None),
        ("maker-breaker", "infinite", "1-2 4-5 2-3 5-6 7-8 4-6 1-3", FIRST),
        ("maker-breaker", 3, "1-2 2-3 1-3", SECOND),
        ("avoidance", "infinite", "1-2 4-5 2-3 5-6 1-3", SECOND),
        ("avoidance", 3, "1-2 2-3 1-3", None),
        ("shared-avoidance", 4, "1-2 2-3 1-3", SECOND),
    ],
)
def test_the_referee_ends_the_game_on_the_last_move(rules, board, line, winner):
    game = Game(complete(3), board, rules)
    assert not replay(game, line.rpartition(" ")[0]).over
    assert (replay(game, line).over, replay(game, line).winner) == (True, winner)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("1-2 2-1", "already claimed"),
        ("1-1", "2 different vertices"),
        ("1-2-3", "2 different vertices"),
        ("1-2 3-4 5-6", "more than 5 vertices"),
        ("1-2 4-5 2-3 1-5 1-3 1-4", "the game is over"),
    ],
)
def test_the_referee_names_an_illegal_move(line, cause):
    with pytest.raises(IllegalPlay, match=cause):
        replay(Game(complete(3), 5), line)


def test_a_lift_adds_the_same_centres_to_every_edge():
    assert isomorphic(book(1).lift(4), Hypergraph.of("c-d-1-2 c-d-2-3 c-d-1-3"))
    assert not isomorphic(cycle(4), Hypergraph.of("1-2 2-3 1-3 3-4"))


@pytest.mark.parametrize(
    ("build", "cause"),
    [
        (lambda: Hypergraph.of("a-b a-b-c"), "has 3 vertices"),
        (lambda: Hypergraph.of("a-b b-a"), "listed twice"),
        (lambda: Hypergraph.of("a-a"), "repeats a vertex"),
        (lambda: book(10**9), "at most 64 vertices"),
        (lambda: Game(book(2), 10**9), "2 to 32 vertices"),
        (lambda: Game(book(2), rules="weak"), "unknown rules"),
    ],
)
def test_a_bad_game_is_refused_with_its_cause(build, cause):
    with pytest.raises(InputError, match=cause):
        build()
