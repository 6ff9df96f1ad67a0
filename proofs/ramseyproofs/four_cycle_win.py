"""Report, 4.2: P1 builds a four-cycle by her sixth move on seven vertices or more.

The report on Ramsey's Game, Section 4.2 and Appendix 8.2.
"""

from ramseycheck import P1, P2, Game, Play, Vertex, at_least, cycle, edge, parameter, theorem, wins_within

n = parameter("n")
GAME = Game(cycle(4), at_least(7) if n is None else n)


@theorem(
    f"a four-cycle in 6 moves on {GAME.board}",
    GAME,
    P1,
    wins_within(6),
    source="report on Ramsey's Game, 4.2",
)
def four_cycle(play: Play) -> None:
    a, b = play.fresh("a"), play.fresh("b")
    play.claim(a, b)
    e = play.opponent_moves()

    # Both replies give Figure 4-5: P1 has v1-v2 and v2-v3, and P2 has v3-v4.
    with play.case("his edge meets hers", e.contains(a) | e.contains(b)):
        v2, v3 = play.choose(lambda v2, v3: e.contains(v3), among=(a, b))
        v4 = play.choose(lambda v4: e.contains(v4) & (v4 != v3))
        v1 = play.fresh("v1")
        play.claim(v1, v2)
        third_turn(play, v1, v2, v3, v4)
    with play.otherwise("his edge misses hers"):
        v1, v2 = play.choose(lambda v1, v2: True, among=(a, b))
        v3, v4 = play.choose(lambda v3, v4: e == edge(v3, v4))
        play.claim(v2, v3)
        third_turn(play, v1, v2, v3, v4)


def third_turn(play: Play, v1: Vertex, v2: Vertex, v3: Vertex, v4: Vertex) -> None:
    def threaten(taken: tuple[Vertex, Vertex], block: tuple[Vertex, Vertex]) -> None:
        play.claim(taken)
        play.opponent_moves()
        play.check(P2.owns(block), "P2 must block")

    e = play.opponent_moves()
    with play.rule("Case 1", e == edge(v2, v4)):
        v5 = play.fresh("v5")
        threaten((v1, v5), block=(v3, v5))
        threaten((v2, v5), block=(v1, v3))
        play.claim(v5, play.fresh("v6"))

    with play.rule("Case 2", ~(e.contains(v1) | e.contains(v2) | e.contains(v3) | e.contains(v4))):
        v5 = play.choose(lambda v5: e.contains(v5))
        threaten((v3, v5), block=(v1, v5))
        v7 = play.fresh("v7")
        threaten((v5, v7), block=(v2, v7))
        play.claim(v2, v5)

    with play.rule("Case 3", e == edge(v1, v3)):
        v5 = play.fresh("v5")
        threaten((v1, v5), block=(v3, v5))
        v6 = play.fresh("v6")
        threaten((v5, v6), block=(v2, v6))
        play.claim(v2, v5)

    with play.otherwise("Case 4"):
        # A new vertex that he has touched is v5, so v6 and v7 are fresh.
        v6 = play.fresh("v6")
        threaten((v3, v6), block=(v1, v6))
        v7 = play.fresh("v7")
        threaten((v6, v7), block=(v2, v7))
        play.claim(v2, v6)

    # She has two threats, and he cannot block both.
    play.opponent_moves()
