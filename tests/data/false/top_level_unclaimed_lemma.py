"""False. K3,3 has no triangle, so the hypothesis always holds there; P2 may own two edges of a claw,
with the third unclaimed, and he is to move. With --set inside=1 the words stand inside the claim.
"""

from ramseycheck import P1, P2, Game, complete_bipartite, holds_out, lemma, parameter, some, unclaimed


def no_open_triangle():
    return ~some(lambda u, v, w: P2.owns(u, v) & P2.owns(u, w) & unclaimed(v, w))


INSIDE = parameter("inside", 0)
NO_OPEN_TRIANGLE = no_open_triangle()


@lemma("P2 needs two moves", Game(complete_bipartite(1, 3), complete_bipartite(3, 3)), P1, holds_out(1), to_move=P2)
def claim(play):
    play.given(no_open_triangle() if INSIDE else NO_OPEN_TRIANGLE)
    play.opponent_moves()
