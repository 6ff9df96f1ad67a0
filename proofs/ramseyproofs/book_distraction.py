"""Lemma 3.2: one page short of the book, P2 distracts P1 for ever.

Bowler and Ortmüller, "Drawing strategies in Strong Ramsey games for 3-uniform hypergraphs" (2025).
"""

from ramseycheck import DOES_NOT_LOSE, P1, P2, Game, Play, Vertex, book, lemma, parameter

PAGES = parameter("pages", 4)
GAME = Game(book(PAGES).lift(3))
ALMOST = book(PAGES - 1).lift(3)


@lemma("Distraction Lemma", GAME, P2, DOES_NOT_LOSE, to_move=P2, source="Bowler and Ortmüller, Lemma 3.2")
def distraction(play: Play, c: Vertex, x: Vertex, y: Vertex) -> None:
    """P2 threatens for ever, and P1's forced blocks never give her a threat."""
    play.given(P2.has(ALMOST, centre=c, mains=(x, y)), "P2 lacks one page of a book with centre c, mains x and y")
    play.given(~P1.threatens(), "(i) P1 has no threat")
    play.given(~P1.has(ALMOST, centre=c, main=x), "(ii) P1 has no such book with centre c and main x")
    play.given(~P1.has(ALMOST, centre=x, main=c), "(iii) P1 has no such book with centre x and main c")

    a = play.fresh("a")
    play.claim(c, y, a)
    play.opponent_moves()
    play.check(P1.owns(c, x, a), "P1 must block")
    play.again()
