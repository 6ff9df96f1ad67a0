"""Corollary 3.3: while P1 has at most 10 edges, it is enough that she has no threat.

Bowler and Ortmüller, "Drawing strategies in Strong Ramsey games for 3-uniform hypergraphs" (2025).
"""

from ramseycheck import DOES_NOT_LOSE, P1, P2, Play, Vertex, lemma, parameter, use

EDGES = parameter("edges", 10)
LEMMA = use("book_distraction", pages=parameter("pages", 4))


@lemma(
    f"Distraction against at most {EDGES} edges",
    LEMMA.GAME,
    P2,
    DOES_NOT_LOSE,
    to_move=P2,
    source="Bowler and Ortmüller, Corollary 3.3",
)
def corollary(play: Play, c: Vertex, x: Vertex, y: Vertex) -> None:
    """She has too few edges to spoil the Distraction Lemma for both of his mains."""
    play.given(P2.has(LEMMA.ALMOST, centre=c, mains=(x, y)), "P2 lacks one page of a book with centre c, mains x and y")
    play.given(P1.count() <= EDGES, f"P1 has at most {EDGES} edges")
    play.given(~P1.threatens(), "P1 has no threat")

    play.apply(LEMMA.distraction, c, x, y, alternatives=[(c, y, x)])
