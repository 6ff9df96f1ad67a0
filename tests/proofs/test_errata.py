"""A witness for each slip that docs/reference/results.md lists. The strategies play these lines under the referee."""

from collections import Counter

import pytest

from ramseycheck import Game, book, complete
from ramseycheck.kernel.game.position import Position, edge_list
from ramseycheck.positions.legal import replay
from support.plays import following
from support.scripts import claim_of, rows


def play(proof, note):
    (row,) = [row for row in rows("lines.jsonl") if note in row.get("note", "")]
    state = next(following(claim_of(proof), row["line"]))
    assert not state.failures
    return state, edge_list(row["line"])


def test_a_main_vertex_of_the_book_has_degree_five_not_less():
    degrees = Counter(vertex for edge in book(4).lift(3).edges for vertex in edge)
    assert max(degree for vertex, degree in degrees.items() if vertex != "c") == 5


def test_in_case_1_4_her_ninth_move_can_be_free():
    state, line = play("book_draw", "her ninth move is free")
    hers = line[::2]
    assert "Case 1.4" in state.cases
    assert hers[7] == {"a", "v1", "v5"}
    assert "as in Case 1.2" in state.cases  # she spent it on a threat


def test_in_case_1_3_it_is_her_move_that_ends_the_threats():
    line = "k-m-n a-b-v1 k-m-p a-b-v2 k-n-p a-b-v3 k-m-q a-b-v4 k-n-q a-b-v5 k-m-r a-v4-v5 k-n-r a-v3-v5 k-m-s k-n-s"
    state = next(following(claim_of("book_draw"), line))
    assert ("Case 1.3" in state.cases, state.opponent_to_decide) == (True, True)


def test_rule_iii_answers_only_t_minus_1_edges():
    state, _ = play("biclique_draw", "|E3| is t-1")
    assert "no rule applies" in state.cases
    assert state.cases.count("rule (iii)") == 2


def test_at_t_3_a_third_vertex_has_the_degree_of_a_main():
    state, line = play("biclique_draw", "a third vertex")
    assert "Case 2" in state.cases
    assert sum({"a1", "a3"} <= edge for edge in line[::2]) == 2 * 3 - 1


def test_case_4_of_the_four_cycle_ends_on_v6_not_v5():
    line = "v2-v3 v3-v4 v1-v2 v4-v5 v3-v6 v1-v6 v6-v7 v2-v7 v2-v6 v1-v7 v3-v7"
    state = next(following(claim := claim_of("four_cycle_win"), line.rpartition(" ")[0]))
    assert "Case 4" in state.cases
    assert set().union(*replay(claim.game, line).copy) == {"v2", "v3", "v6", "v7"}


@pytest.mark.parametrize("n", [8, 10, 12])
def test_the_mirror_strategy_runs_out_of_safe_diameters(n):
    (row,) = [row for row in rows("lines.jsonl") if row["change"] == f"none, n={n}"]
    state = next(following(claim_of("mirror_avoidance", n=n), row["line"]))
    assert state.loss.kind == "no-move"


def test_a_round_can_cost_one_safe_diameter():
    game, diameters = Game(complete(3), 8, "shared-avoidance"), edge_list("1-5 2-6 3-7 4-8")
    line = edge_list("1-2 5-6 1-3 5-7 1-6 2-5 1-7 3-5")

    def safe_diameters(moves):
        referee = replay(game, line[:moves], Position())
        return sum(not referee.play(diameter).over for diameter in diameters)

    assert [safe_diameters(moves) for moves in (0, 2, 4, 6, 8)] == [4, 4, 4, 2, 1]
