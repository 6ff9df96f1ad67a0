"""Report, 4.1: P1 builds a triangle by her fourth move on five vertices or more.

The report on Ramsey's Game, Section 4.1 and Appendix 8.1, with its two side claims.
"""

from ramseycheck import P1, P2, Game, Play, at_least, complete, parameter, theorem, wins_within

n = parameter("n")
GAME = Game(complete(3), at_least(5) if n is None else n)


@theorem(
    f"P1 wins the triangle game within 4 moves on {GAME.board}",
    GAME,
    P1,
    wins_within(4),
    source="report on Ramsey's Game, 4.1",
)
def triangle(play: Play) -> None:
    v1, v2 = play.fresh("v1"), play.fresh("v2")
    play.claim(v1, v2)
    e = play.opponent_moves()

    with play.case("his edge meets hers", e.contains(v1) | e.contains(v2)):
        i, j = play.choose(lambda i, j: e.contains(i), among=(v1, v2))
        p = play.fresh("p")
        play.claim(i, p)
        play.opponent_moves()
        play.check(P2.owns(j, p), "P2 must block")
        play.claim(i, play.fresh("q"))

    with play.otherwise("his edge misses hers"):
        m = play.fresh("m")
        play.claim(v1, m)
        play.opponent_moves()
        play.check(P2.owns(v2, m), "P2 must block")
        play.claim(v1, play.choose(lambda p: e.contains(p)))

    # She has a star with three edges, and he cannot block every triangle on it.
    play.opponent_moves()
