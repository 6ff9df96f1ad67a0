import json
from itertools import combinations, permutations
from random import Random

import pytest

from ramseycheck import Hypergraph, InputError, biclique, book, complete, complete_bipartite, cycle, path
from ramseycheck.kernel.bundle.data import game_data, read_game
from ramseycheck.kernel.errors import IllegalPlay, Rejected
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import edges_of, find_copy, winning_edge
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.positions.legal import replay
from ramseycheck.positions.progress import progress
from support.boards import edges_by_hand, random_board
from support.generated import GRAPHS, TRIPLE_SYSTEMS

FIRST = Player.FIRST
MATCHING = Hypergraph.of("a-b c-d")
K33 = complete_bipartite(3, 3)


@pytest.mark.parametrize("seed", range(6))
def test_finding_a_copy_on_any_board_agrees_with_brute_force(seed):
    random = Random(seed)
    for _ in range(50):
        pattern = random.choice([*GRAPHS, *GRAPHS, biclique(2, 1), Hypergraph.of("a-b b-c d-e"), *TRIPLE_SYSTEMS[:2]])
        size, least = pattern.uniformity, random.randint(0, len(pattern.edges))
        infinite = len(pattern.vertices) <= 4 and random.random() < 0.3
        board = Board(*random.sample([None, None, 3], 2)) if infinite else random_board(random, size, 12)
        near = edges_by_hand(board, size, 3)
        claimed = random.sample(near, random.randint(0, len(near)))
        cut = random.randint(len(claimed) // 2, len(claimed))
        position = Position(frozenset(claimed[:cut]), frozenset(claimed[cut:]))
        fixed = {i: random.choice(sorted(random.choice(near))) for i in random.sample(range(3), random.randrange(3))}
        edges = set(edges_by_hand(board, size, 6))
        vertices = sorted(set().union(*edges))

        def fits(copy, pattern=pattern, least=least, position=position, fixed=fixed, board=board, edges=edges):
            if any(copy[i] != vertex for i, vertex in fixed.items()):
                return False
            its = set(edges_of(pattern, copy))
            on_board = all(len({v.partition("@")[2] for v in e}) == 1 for e in its) if not board.fixed else its <= edges
            return on_board and len(its & position.first) >= least and not its & position.second

        found = find_copy(pattern, position, [FIRST], least, fixed, board)
        assert fits(found) if found else not any(map(fits, permutations(vertices, len(pattern.vertices))))


@pytest.mark.parametrize("seed", range(3))
def test_a_planted_copy_is_found_whichever_edges_it_lacks(seed):
    """These patterns are too large for brute force. The opponent owns many of the edges that would spare the search."""
    random = Random(seed)
    for _ in range(100):
        size = random.choice([2, 2, 3])
        pattern = Hypergraph.of(random.sample(list(combinations("abcdefgh", size)), random.randint(3, 8)))
        planted = tuple(random.sample("123456789", len(pattern.vertices)))
        its = edges_of(pattern, planted)
        kept = random.sample(its, len(its) - random.randrange(3))
        others = [edge for edge in edges_by_hand(Board(9), size) if edge not in its]
        random.shuffle(others)
        cut = random.randrange(12)
        position = Position(frozenset(kept + others[:cut]), frozenset(others[cut:]))
        graph = Hypergraph.of(sorted(map(sorted, its + others[: 2 * cut])))
        board = random.choice([Board(), Board(9), Board(9, None), Board(graph=graph)])
        if board.graph:
            position = Position(position.first, position.second & board.graph_edges)
        fixed = dict(random.sample(list(enumerate(planted)), random.randrange(3)))
        found = find_copy(pattern, position, [FIRST], len(kept), fixed, board)
        assert found is not None
        assert len(set(found)) == len(found)
        assert fixed.items() <= set(enumerate(found))
        edges = set(edges_of(pattern, found))
        board.check(edges, position.touched)
        assert len(edges & position.first) >= len(kept)
        assert not edges & position.second


@pytest.mark.parametrize("seed", range(4))
def test_saying_which_edge_is_lacking_misses_no_threat(seed, monkeypatch):
    random, seen = Random(seed), set()
    for _ in range(150):
        size = random.choice([2, 2, 3])
        edges = random.sample(list(combinations("abcdef", size)), random.randint(2, 7))
        pattern = random.choice([Hypergraph.of(edges), cycle(5).lift(size), biclique(3, 1).lift(size)])
        its = edges_of(pattern, tuple(random.sample("12345678", len(pattern.vertices))))
        others = random.sample([edge for edge in edges_by_hand(Board(8), size) if edge not in its], 12)
        lacking = its.pop(random.randrange(len(its)))
        position = Position(frozenset(its + others[:2]), frozenset([lacking, *others[2:]][random.randrange(2) :]))
        graph = Hypergraph.of(sorted(map(sorted, position.claimed | {lacking})))
        board = random.choice([Board(), Board(8), Board(8, None), Board(graph=graph)])
        answers = []
        for long in 0, 100:
            monkeypatch.setattr("ramseycheck.kernel.game.copies._LONG", long)
            answers.append(find_copy(pattern, position, [FIRST], len(its), board=board))
        assert answers[0] == answers[1]
        seen.add(answers[0] is None)
    assert seen == {False, True}


def test_only_a_disconnected_copy_spans_boards():
    position, two = Position.of("a-b c@2-d@2"), Board(None, None)
    assert (progress(path(4), position, FIRST), progress(path(4), position, FIRST, two)) == (2, 1)
    assert winning_edge(path(4), position, [FIRST], two) is None
    assert replay(Game(MATCHING, two), "a-b b-c a@2-b@2").winner is FIRST
    assert winning_edge(MATCHING, Position.of("1-2"), [FIRST], Board(3, 2)) == {"4", "5"}


@pytest.mark.parametrize(
    ("board", "line", "cause"),
    [
        ("5+3", "5-6", "5-6 is no edge of the board: 5 lies on board 1, 6 lies on board 2"),
        ("5+3", "6-7 8-x@2", "more than 3 vertices on board 2"),
        ("infinite+infinite", "a-b@2", "a lies on board 1, b@2 lies on board 2"),
        ("infinite+infinite", "a@3-b@3", "a@3 lies on no board"),
        ("infinite+infinite", "a@0-b@0", "a@0 lies on no board"),
        ("3+infinite", "a-b c-d", "more than 3 vertices on board 1"),
        (K33, "a1-a2", "a1-a2 is no edge of the board"),
        (K33, "a1-c", "the board has no vertex c"),
    ],
)
def test_a_move_off_the_board_is_refused_with_its_reason(board, line, cause):
    with pytest.raises(IllegalPlay, match=cause):
        replay(Game(complete(3), board), line)
    with pytest.raises(IllegalPlay, match=cause):
        replay(Game(complete(3), board), "", Position.of(line))


@pytest.mark.parametrize(("board", "line"), [("3+2", "1-2 1-3 2-3 4-5"), (path(3), "1-2 2-3")])
def test_the_game_ends_when_every_board_is_full(board, line):
    game = Game(complete(3), board, "maker-breaker")
    assert not replay(game, line.rpartition(" ")[0]).over
    assert replay(game, line).winner is Player.SECOND


@pytest.mark.parametrize(
    ("board", "stored", "stated"),
    [
        ("infinite", None, "the infinite board"),
        (5, 5, "5 vertices"),
        ("5+infinite", [5, None], "the disjoint complete boards 5+infinite"),
        (path(3), {"edges": [["1", "2"], ["2", "3"]]}, "the board 1-2 2-3"),
        (Hypergraph.of([["a b", "c"]], name="K9"), {"edges": [["a b", "c"]]}, r"the board 'a\u{20}b'-c"),
    ],
)
def test_a_stored_board_is_read_back_and_stated_exactly(board, stored, stated):
    game = Game(complete(3), board)
    data = json.loads(json.dumps(game_data(game)))
    assert (data["board"], read_game(data), str(read_game(data).board)) == (stored, game, stated)


@pytest.mark.parametrize(
    "change",
    [{"board": board} for board in ([], [5], [5, 1], [5, True], "5+3", {}, {"edges": []}, [2] * 17, [32] * 3)]
    + [{"board": [5, 3], "or_more": True}, {"board": {"edges": [["a", "b", "c"]]}}],
)
def test_a_malformed_board_is_rejected(change):
    with pytest.raises(Rejected):
        read_game(game_data(Game(complete(3))) | change)


def test_code_for_one_complete_board_refuses_the_others():
    with pytest.raises(InputError, match="needs one complete board"):
        _ = Board(None, None).size


def test_a_graph_is_no_board_for_a_hypergraph():
    with pytest.raises(InputError, match="given by its number of vertices"):
        Game(book(1).lift(3), complete(5))
