"""Lemma 4.1: one page short of the biclique with pendants, P2 distracts P1 for ever.

Bowler and Ortmüller, "Drawing strategies in Strong Ramsey games for 3-uniform hypergraphs" (2025),
which states the lemma without proof.
"""

from ramseycheck import DOES_NOT_LOSE, P1, P2, Game, Play, Vertex, biclique, lemma, parameter

t = parameter("t", 3)
GAME = Game(biclique(t + 1, t - 2).lift(3))
ALMOST = biclique(t, t - 2).lift(3)  # its pendants are on the first main vertex
K2t = biclique(t).lift(3)


@lemma(f"Distraction Lemma for t = {t}", GAME, P2, DOES_NOT_LOSE, to_move=P2, source="Bowler and Ortmüller, Lemma 4.1")
def distraction(play: Play, c: Vertex, x: Vertex, y: Vertex) -> None:
    play.given(
        P2.has(ALMOST, centre=c, mains=(x, y)) | P2.has(ALMOST, centre=c, mains=(y, x)),
        "P2 lacks one page of a copy with centre c, and its pendants on x or on y",
    )
    play.given(~P1.threatens(), "(i) P1 has no threat")
    play.given(~P1.has(K2t, centre=c, main=x), "(ii) P1 has no K_{2,t} with centre c and main x")
    play.given(~P1.has(K2t, centre=x, main=c), "(iii) P1 has no K_{2,t} with centre x and main c")

    a = play.fresh("a")
    play.claim(c, y, a)
    play.opponent_moves()
    play.check(P1.owns(c, x, a), "P1 must block")
    play.again()
