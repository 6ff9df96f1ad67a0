"""Scripts on disjoint boards and on graphs: honest ones, ones that confuse the boards, and mistakes."""

import textwrap

import networkx
import pytest

from ramseycheck import Game, InputError, check_proof, complete, complete_bipartite
from ramseycheck.kernel.game import rules
from ramseycheck.kernel.proofs.statement import statement
from support.scripts import altered, assert_replays, check, claim_of, write_script

TWO = "'infinite+infinite'"


def theorem(target, board, player, goal, body, rules="strong"):
    head = f"@theorem('t', Game({target}, {board}, {rules!r}), {player}, {goal})\ndef strategy(play):\n"
    return head + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n"


def lemma(board, body, goal="wins_within(1)"):
    head = f"@lemma('l', Game(complete(3), {board}), P1, {goal}, to_move=P1)\ndef fact(play, a, b, c):\n"
    return head + textwrap.indent(textwrap.dedent(body).strip("\n"), "    ") + "\n"


def opening(board, body):
    """P1 need only survive one move, so all that matters is whether the steps hold."""
    return theorem("complete(3)", board, "P1", "holds_out(1)", body)


def after_his_move(board, condition):
    steps = "a = play.fresh(on=1)\nb = play.fresh(on=a)\nplay.claim(a, b)\ne = play.opponent_moves()\n"
    ending = "play.claim(play.choose(lambda u, v: unclaimed(u, v)))"
    return theorem("complete(3)", board, "P1", "holds_out(2)", f"{steps}play.check({condition})\n{ending}")


MATCHING = "Hypergraph.of('a-b c-d')"
SPANNING = "a = play.fresh(on=1)\nplay.claim(a, play.fresh(on=a))\nplay.opponent_moves()"
HONEST = {
    "a copy may span boards": theorem(MATCHING, "'2+3'", "P1", "wins_within(2)", SPANNING),
    "her edges are on the board that she opened": after_his_move(
        TWO, "(P1.on(a).count() == 1) & (P1.on(2).count() == 0)"
    ),
    "progress on one board": after_his_move(TWO, "(P2.on(1).progress() >= 1).iff(e.on(a))"),
    "an edge lies on one board": after_his_move(TWO, "every(lambda u, v: e.contains(u, v).implies(same_board(u, v)))"),
    "a finite board has few vertices": after_his_move("'3+infinite'", "count(lambda v: v.on(a)) == 3"),
    "a graph names its vertices": theorem(
        "path(3)", "'K1,4'", "P1", "wins_within(2)", "play.claim(vertex('a1'), vertex('b1'))\nplay.opponent_moves()"
    ),
    "a stage has fresh vertices on an infinite board": lemma(
        "'3+infinite'", "play.given(a.on(2))\nplay.claim(a, play.fresh(on=a))", "holds_out(1)"
    ).replace("play.given(a.on(2))", "play.given(a.on(2) & (P2.count() <= 0))"),
}
CHEATS = {
    "an edge between boards": opening(TWO, "play.claim(play.fresh(on=1), play.fresh(on=2))"),
    "fresh vertices that may be apart": opening(TWO, "play.claim(play.fresh(), play.fresh())"),
    "off one board is not on one board": opening(
        "'infinite+infinite+infinite'", "play.claim(play.fresh(off=1), play.fresh(off=1))"
    ),
    "a third vertex on a board of two": opening(
        "'2+infinite'", "a, b, c = (play.fresh(on=1) for _ in range(3))\nplay.claim(a, b)"
    ),
    "numbered vertices on two boards": opening("'3+3'", "play.claim(vertex(3), vertex(4))"),
    "a pair that the graph lacks": opening("'K3,3'", "play.claim(vertex('a1'), vertex('a2'))"),
    "any two vertices of a graph": opening("'K3,3'", "play.claim(play.fresh(), play.fresh())"),
    "he stays on her board": after_his_move(TWO, "e.on(a)"),
    "he leaves her board": after_his_move(TWO, "P2.on(a).count() == 0"),
    "progress on one board is all progress": after_his_move(TWO, "P2.on(1).progress() >= 1"),
    "a copy on one board may span boards": theorem(MATCHING, "'2+2'", "P1", "wins_within(2)", SPANNING),
    "a threat whose missing edge joins the boards": lemma(TWO, "play.given(P1.has(Hypergraph.of('a-b c-d')))").replace(
        "complete(3)", "path(4)"
    ),
    "a threat whose missing edge the graph lacks": lemma(
        "'book(2)'", "play.given(P1.has(path(3)) & (P2.count() <= 0))"
    ),
    "a full board that looks unfinished": theorem(
        "complete(3)", "'2+2'", "P1", "WINS", "play.claim(vertex(1), vertex(2))\nplay.opponent_moves()"
    ),
}
MISTAKES = {
    "there is no board 3": opening(TWO, "play.fresh(on=3)"),
    "there is no board 0": opening(TWO, "play.fresh(on=0)"),
    "only disjoint complete boards": opening("'K3,3'", "play.fresh(on=1)"),
    "a board is given by its number": opening(TWO, "play.fresh(on='left')"),
    "only one of the two": opening(TWO, "play.fresh(on=1, off=2)"),
    "a name without #": opening("[('#0', 'b'), ('b', 'c')]", "pass"),
    "is about the strong game for K3 on the infinite board": lemma("'infinite'", "pass")
    + opening(TWO, "a = play.fresh()\nplay.apply(fact, a, a, a)"),
}


@pytest.mark.parametrize("name", HONEST)
def test_an_honest_script_is_proved(name, tmp_path):
    assert check(write_script(tmp_path, HONEST[name])).verdict == "proved"


@pytest.mark.parametrize("name", CHEATS)
def test_a_script_that_confuses_the_boards_fails_on_a_replayed_line(name, tmp_path):
    result = check(write_script(tmp_path, CHEATS[name]), search=0)
    assert result.verdict in ("refuted", "gap")
    assert_replays(result)


@pytest.mark.parametrize("cause", MISTAKES)
def test_a_mistake_about_boards_is_named(cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        check(write_script(tmp_path, MISTAKES[cause]))


def test_every_value_at_once_is_refused_beside_a_finite_board(tmp_path):
    script = altered(tmp_path, "two_board_biclique_draw", ('"infinite+infinite"', '"9+infinite"'))
    with pytest.raises(InputError, match="takes infinite boards, not the disjoint"):
        check_proof(script, {"t": "all"})


def test_a_statement_says_which_board(tmp_path):
    claim = claim_of(write_script(tmp_path, lemma(TWO, "play.given(a.on(2) & unclaimed(a, b))")))
    text = " ".join(statement(claim))
    for words in ("disjoint complete boards infinite+infinite", "a is on board 2", "a-b is an edge of the board"):
        assert words in text


def test_a_game_takes_its_board_in_every_form():
    game = Game(complete(3), "K3,3")
    assert game == rules.Game(complete(3), complete_bipartite(3, 3)) == game != Game(complete(3))
    assert Game(complete(3), networkx.path_graph(3)) == Game(complete(3), "0-1 1-2")
