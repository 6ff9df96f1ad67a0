"""The side claim is false: P1 may own m-b and five more edges at m."""

from ramseycheck import P1, P2, Game, biclique, book, holds_out, lemma


@lemma("side claim", Game(biclique(1, 5), rules="maker-breaker"), P1, holds_out(1), to_move=P2)
def claim(play, m, a, b):
    play.given(P1.degree(m) >= 6)
    play.given(P2.has(biclique(5), mains=(a, b)))
    play.given(P1.owns(a, b).implies(P1.count() >= 6) & (P1.count() <= 6))
    play.check(P2.progress(book(5), mains=(a, b)) >= 10)
    play.opponent_moves()
