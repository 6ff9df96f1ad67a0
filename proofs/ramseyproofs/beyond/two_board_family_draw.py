"""P2 draws the strong game for K_{2,t+1} with t-2 pendants on two infinite boards, for every t >= 3 at once.

The theorem is Ai, Gao, Xu and Yan's, "Strong Ramsey game on two boards" (arXiv 2501.06830). The strategy is nearly that
of `two_board_biclique_draw`, with stages in place of its loops and lists, so that counting can follow it.

He builds a star at x, on the board that she did not open on. A *leaf* is a vertex that he has joined to x, and a *page*
is a leaf that he has also joined to z. The *frame* of m and M is the set of edges that hold just one of them.
"""

from ramseycheck import (
    DOES_NOT_LOSE,
    P1,
    P2,
    Condition,
    Count,
    Edge,
    Game,
    Play,
    Time,
    Vertex,
    biclique,
    count,
    distinct,
    every,
    parameter,
    same_board,
    stage,
    theorem,
    unclaimed,
    use,
)

t = parameter("t", 3)
OPENING: int = 2 * t - 1  # how many leaves he takes

GAME = Game(biclique(t + 1, t - 2), "infinite+infinite")
distraction = use("two_board_biclique_draw", t=t).distraction


@theorem(
    f"P2 draws the biclique on two boards for t = {t}, by stages",
    GAME,
    P2,
    DOES_NOT_LOSE,
    source="Ai, Gao, Xu and Yan, Theorem 1.3",
)
def draw(play: Play) -> None:
    e = play.opponent_moves()
    a, b = play.choose(lambda a, b: e.contains(a, b))
    x = play.fresh("x", off=a)
    play.claim(x, play.fresh("y", on=x))
    play.enter(opening, x, a, b)


def pages(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: P2.owns(x, v) & P2.owns(z, v))


def blocks(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: P2.owns(x, v) & P1.owns(z, v))


def free_leaf(y: Vertex, x: Vertex, z: Vertex) -> Condition:
    return P2.owns(x, y) & unclaimed(z, y)


def in_frame(e: Edge, m: Vertex, M: Vertex) -> Condition:
    return e.contains(m).iff(~e.contains(M))


def first_edge(play: Play, x: Vertex, a: Vertex, b: Vertex) -> None:
    play.invariant(P1.owns(a, b) & ~same_board(x, a), "her first edge is on the other board")


def his_star(play: Play, x: Vertex, z: Vertex) -> None:
    play.invariant((x != z) & same_board(x, z) & ~P2.owns(x, z), "z is on his board")
    play.invariant((P2.degree(x) == OPENING) & (pages(x, z) <= t), "he has his star")


@stage("opening", to_move=P1)
def opening(play: Play, x: Vertex, a: Vertex, b: Vertex) -> None:
    first_edge(play, x, a, b)
    play.invariant(P2.every_edge(lambda e: e.contains(x)), "he has only his star")
    play.invariant((P1.count() == P2.count()) & (P2.count() <= OPENING), "they have made as many moves")
    play.opponent_moves()
    with play.rule("he needs more leaves", P2.count() < OPENING):
        play.claim(x, play.fresh("y", on=x))
        play.again()
    with play.otherwise("his star is complete"):
        play.enter(first_page, x, a, b)


@stage("first page", to_move=P2)
def first_page(play: Play, x: Vertex, a: Vertex, b: Vertex) -> None:
    first_edge(play, x, a, b)
    play.invariant(P2.every_edge(lambda e: e.contains(x)), "he has only his star")
    play.invariant((P1.count() == OPENING + 1) & (P2.count() == OPENING), "his star is complete")
    z, T = play.fresh("z", on=x), play.now()
    with play.case("her edges fit a copy", P1.progress() >= OPENING + 1) as H:
        play.claim(z, play.choose(lambda y: free_leaf(y, x, z)))
        play.enter(pairing, x, z, *H.mains)
    with play.otherwise("her edges fit no one copy"):
        with play.case("she has a large star", lambda m: same_board(x, m) & (m != x) & (P1.degree(m) >= OPENING)) as [
            m
        ]:
            play.enter(sharing, x, z, a, b, m, T)
        with play.otherwise("she has none"):
            y = play.choose(lambda y: free_leaf(y, x, z), greatest=P1.degree)
            play.claim(z, y)
            play.opponent_moves()
            play.enter(race, x, z, a, b, y, T)


def racing(play: Play, x: Vertex, z: Vertex, a: Vertex, b: Vertex) -> None:
    """She cannot win before he has t pages, so she must block the rest. To threaten then, she must waste no more."""
    first_edge(play, x, a, b)
    his_star(play, x, z)
    play.invariant(P1.count() <= OPENING + 1 + pages(x, z), "he has taken a page with each move")
    play.invariant(P1.degree(z) <= pages(x, z), "z was fresh")
    play.invariant(P1.progress() < OPENING + 1 + pages(x, z), "she is too slow")


def distract(play: Play, x: Vertex, z: Vertex) -> None:
    play.check(blocks(x, z) >= t - 1, "he cannot win at once, so she has the other leaves")
    play.apply(distraction, z, x, alternatives=[(x, z)])


@stage("race", to_move=P2)
def race(play: Play, x: Vertex, z: Vertex, a: Vertex, b: Vertex, y: Vertex, T: Time) -> None:
    """Her blocks could make z a page of two leaves. But his first page y was the leaf of greatest degree."""
    her = P1.at(T)
    racing(play, x, z, a, b)
    play.invariant((her.count() == OPENING + 1) & (her.degree(z) <= 0) & her.owns(a, b), "at T he named z")
    play.invariant(
        every(lambda m: (m == x) | ~same_board(x, m) | (her.degree(m) < OPENING)), "at T she had no large star"
    )
    play.invariant(P2.owns(x, y) & P2.owns(z, y), "y is a page")
    play.invariant(every(lambda v: ~P2.owns(x, v) | (her.degree(v) <= her.degree(y))), "it had the greatest degree")
    with play.rule("he takes a page", pages(x, z) < t):
        play.claim(z, play.choose(lambda v: free_leaf(v, x, z)))
        play.opponent_moves()
        play.again()
    with play.otherwise("no page is left"):
        distract(play, x, z)


@stage("sharing", to_move=P2)
def sharing(play: Play, x: Vertex, z: Vertex, a: Vertex, b: Vertex, m: Vertex, T: Time) -> None:
    """Her blocks could be pages on m and z. So he takes first the leaves that she has joined to m."""

    def shared(y: Vertex) -> Condition:
        return free_leaf(y, x, z) & P1.owns(m, y)

    hers = count(lambda y: P2.owns(x, y) & P1.owns(m, y) & P1.owns(z, y))
    his = count(lambda y: P2.owns(z, y) & P1.owns(m, y))
    racing(play, x, z, a, b)
    play.invariant(distinct(x, z, m) & same_board(x, m) & (P1.at(T).degree(m) >= OPENING), "she had a large star")
    play.invariant(P1.at(T).degree(z) <= 0, "at T he named z")
    play.invariant((hers <= his) | (P1.degree(m) > OPENING), "he has as many of its leaves, unless it is too large")
    with play.rule("he takes a page", pages(x, z) < t):
        any_leaf = play.choose(lambda y: free_leaf(y, x, z))
        play.claim(z, play.choose(shared, default=any_leaf))
        play.opponent_moves()
        play.again()
    with play.otherwise("no page is left"):
        distract(play, x, z)


@stage("pairing", to_move=P1)
def pairing(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex) -> None:
    """Her copy has the mains m and M, on her own board. A threat there needs a weight of 2t + 1."""

    def half_page(v: Vertex) -> Condition:
        return (P1.owns(m, v) & unclaimed(M, v)) | (P1.owns(M, v) & unclaimed(m, v))

    weight = 2 * count(lambda v: P1.owns(m, v) & P1.owns(M, v)) + count(half_page)
    his_star(play, x, z)
    play.invariant((m != M) & same_board(m, M) & ~same_board(x, m), "her mains are on the other board")
    play.invariant(weight <= 2 * t, "she has no threat in her frame")
    play.invariant(P1.count(lambda e: ~in_frame(e, m, M)) < pages(x, z), "he has more pages than she has other edges")
    play.opponent_moves()
    with play.rule("he blocks", weight > 2 * t):
        v = play.choose(half_page)
        play.claim(v, play.choose(lambda main: unclaimed(main, v), among=(m, M)))
        play.again()
    with play.rule("he takes a page", pages(x, z) < t):
        play.claim(z, play.choose(lambda y: free_leaf(y, x, z)))
        play.again()
    with play.otherwise("no page is left"):
        distract(play, x, z)
