"""Report, 4.1: P1 builds a triangle by her fourth move on five vertices or more.

The report on Ramsey's Game, Section 4.1 and Appendix 8.1, with its two side claims.
"""

from ramseycheck import (
    DOES_NOT_LOSE,
    P1,
    P2,
    Condition,
    EdgeSet,
    Game,
    Play,
    at_least,
    complete,
    holds_out,
    parameter,
    theorem,
    wins_within,
)

SOURCE = "report on Ramsey's Game, 4.1"
n = parameter("n")
GAME = Game(complete(3), at_least(5) if n is None else n)


@theorem(f"a triangle in 4 moves on {GAME.board}", GAME, P1, wins_within(4), source=SOURCE)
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


ANY_EDGE = EdgeSet(lambda u, v: (u, v))


def defend(play: Play, opponent_threatens: Condition) -> None:
    with play.case("a threat", opponent_threatens):
        play.block()
    with play.otherwise("no threat"):
        play.claim_any(ANY_EDGE)
    play.opponent_moves()


if n is None:
    K4 = Game(complete(3), 4)

    @theorem("P1 cannot force a triangle in 3 moves", GAME, P2, holds_out(3), source=SOURCE)
    def no_sooner(play: Play) -> None:
        play.opponent_moves()
        play.claim_any(ANY_EDGE)
        play.opponent_moves()
        defend(play, P1.threatens())

    @theorem("K4 is a draw: P2 does not lose", K4, P2, DOES_NOT_LOSE, source=SOURCE)
    def second_draws(play: Play) -> None:
        # Her third edge is her last, so one block is enough.
        play.opponent_moves()
        play.claim_any(ANY_EDGE)
        play.opponent_moves()
        defend(play, P1.threatens())
        play.claim_any(ANY_EDGE)

    @theorem("K4 is a draw: P1 does not lose", K4, P1, DOES_NOT_LOSE, source=SOURCE)
    def first_draws(play: Play) -> None:
        for _ in range(2):
            play.claim_any(ANY_EDGE)
            play.opponent_moves()
        defend(play, P2.threatens())
