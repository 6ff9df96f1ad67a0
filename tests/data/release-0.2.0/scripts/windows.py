"""Small claims whose formulas are sparse, close loosely, and count the moves in stars."""

from ramseycheck import (
    P1,
    P2,
    Game,
    all_of,
    complete,
    complete_bipartite,
    count,
    holds_out,
    path,
    theorem,
    unclaimed,
    wins_within,
)


@theorem("a star with six edges", Game(complete_bipartite(1, 6)), P1, wins_within(6))
def star(play):
    c, leaves = play.fresh("c"), []
    for i in range(5):
        leaves.append(play.fresh("v"))
        play.claim(c, leaves[-1])
        play.opponent_moves()
        if i == 3:
            pairs = [(u, v) for j, u in enumerate(leaves) for v in leaves[:j]]
            play.check(count(unclaimed(u, v) for u, v in pairs) >= 2)


@theorem("too few moves for a star", Game(complete(6)), P2, holds_out(6))
def counted(play):
    play.opponent_moves()
    c, leaves = play.fresh("c"), [play.fresh("v") for _ in range(3)]
    for _ in range(4):
        play.claim(play.fresh(), play.fresh())
        play.opponent_moves()
    with play.case("she has a star there", all_of(P1.owns(c, v) for v in leaves)):
        play.check(~P1.has(path(6)))
    with play.otherwise():
        pass
    play.claim(play.fresh(), play.fresh())
