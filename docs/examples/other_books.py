"""Case 1 of Theorem 3.1's strategy, carried over to books for which the paper makes no claim. It loses.

By default the target is the 3-uniform book with five pages. `--set pages=4 --set uniformity=2` gives the graph book(4).
The strategy is that of Bowler and Ortmüller, "Drawing strategies in Strong Ramsey games for 3-uniform hypergraphs".
"""

from ramseycheck import (
    P1,
    P2,
    Condition,
    Game,
    InputError,
    Play,
    Vertex,
    all_of,
    any_of,
    book,
    count,
    holds_out,
    parameter,
    theorem,
    unclaimed,
)

PAGES = parameter("pages", 5)
UNIFORMITY = parameter("uniformity", 3)
if UNIFORMITY not in (2, 3) or PAGES < 4:
    raise InputError("this script is for uniformity 2 or 3, and four pages or more")

TARGET = book(PAGES).lift(UNIFORMITY)
MOVES = len(TARGET.edges) + 1  # enough for her to win after one block


# A strategy that draws must last this long, so there is no need to write down the rest of it.
@theorem(f"P2 survives {MOVES} moves for {TARGET}", Game(TARGET), P2, holds_out(MOVES), expect="refuted")
def survive(play: Play) -> None:
    play.opponent_moves()
    hub = [play.fresh(name) for name in ("a", "b")[: UNIFORMITY - 1]]
    V = []
    for i in range(1, 2 * PAGES - 2):
        V.append(play.fresh(f"u{i}"))
        play.claim(hub, V[-1])
        play.opponent_moves()
    T1 = play.now()

    def in_F(v: Vertex, centre: list[Vertex]) -> Condition:
        """At T1, none of her edges joins v to the rest of V on the centre's board."""
        return all_of(~P1.at(T1).owns(centre, v, w) for w in V)

    # The graph game has no centre. Otherwise he takes the one that leaves him more room.
    centre = []
    if UNIFORMITY == 3:
        centre = [play.choose(lambda c: True, among=hub, greatest=lambda c: count(in_F(v, [c]) for v in V))]

    with play.case("Case 1", count(in_F(v, centre) for v in V) >= 2):
        s = play.choose(lambda s: in_F(s, centre), among=V, least=P1.degree)
        t = play.choose(lambda t: in_F(t, centre) & (t != s), among=V, least=P1.degree)
        play.claim(centre, s, t)
        play.opponent_moves()
        v5 = play.choose(lambda v5: all_of(~P1.owns(centre, v, v5) for v in V), among=(s, t))
        for turn in range(3):
            # The paper picks each page but the last by her degree there.
            answer(play, centre, V, v5, by_degree=turn < PAGES - 3)

    with play.otherwise("Case 2"):
        # The paper's Case 2 is for its own target only. The loss is in Case 1, whatever he does here.
        v5 = play.choose(lambda v5: True, among=V, least=P1.degree)
        for _ in range(4):
            answer(play, centre, V, v5, by_degree=True)


def answer(play: Play, centre: list[Vertex], V: list[Vertex], v5: Vertex, by_degree: bool) -> None:
    """What Cases 1.1 to 1.4 have in common."""
    with play.rule("he blocks", P1.threatens()):
        play.block()
    with play.rule("he takes a page", any_of(unclaimed(centre, v, v5) for v in V)):
        v = play.choose(lambda v: unclaimed(centre, v, v5), among=V, greatest=P1.degree if by_degree else None)
        play.claim(centre, v, v5)
    with play.otherwise("he distracts"):
        play.claim(centre, play.fresh("w"), v5)
    play.opponent_moves()
