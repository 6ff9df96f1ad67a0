"""Theorem 4.2: P2 draws the strong game for the 3-uniform K_{2,t+1} with t-2 pendants.

Bowler and Ortmüller, "Drawing strategies in Strong Ramsey games for 3-uniform hypergraphs" (2025).
"""

from ramseycheck import (
    DOES_NOT_LOSE,
    P1,
    P2,
    Condition,
    Edge,
    EdgeSet,
    Game,
    Play,
    Time,
    Vertex,
    all_of,
    any_of,
    biclique,
    count,
    distinct,
    every,
    parameter,
    some,
    stage,
    theorem,
    unclaimed,
    use,
)

t = parameter("t", 3)
OPENING: int = 2 * t - 1  # how many edges x1-x2-y P2 takes first

TARGET = biclique(t + 1, t - 2).lift(3)
distraction = use("biclique_distraction", t=t).distraction


@theorem(
    f"P2 draws the 3-uniform biclique for t = {t}",
    Game(TARGET),
    P2,
    DOES_NOT_LOSE,
    source="Bowler and Ortmüller, Theorem 4.2",
)
def draw(play: Play) -> None:
    play.opponent_moves("a")
    x1, x2 = play.fresh("x1"), play.fresh("x2")

    def opening_round(i: int) -> Vertex:
        y = play.fresh(f"y{i}")
        play.claim(x1, x2, y)
        play.opponent_moves()
        return y

    Y = play.repeat(OPENING, opening_round)

    # This is T1.
    def is_main(x: Vertex) -> Condition:
        """All her edges lie in one copy, of which x is a main vertex."""
        return P1.progress(main=x) >= OPENING + 1

    def good_centre(xC: Vertex, xM: Vertex) -> Condition:
        return is_main(xM) | (~is_main(xC) & (P1.degree(xC) <= P1.degree(xM)))

    xC, xM = play.choose(good_centre, among=(x1, x2))
    z = play.fresh("z")
    play.claim(xC, z, play.first(Y))
    play.opponent_moves()
    T2 = play.now()

    def take_page(_: int) -> None:
        play.claim_any(EdgeSet(lambda y: (xC, z, y), among=Y))
        play.opponent_moves()

    with play.case("Case 1", P1.progress() < OPENING + 2):
        play.repeat(t - 1, take_page)
        # This is T3.
        play.check(count(lambda y: P2.owns(xC, z, y), among=Y) >= t, "he has t of the xC-z-y")
        play.check(count(lambda y: P1.owns(xC, z, y), among=Y) >= t - 1, "he cannot win at once, so she has the others")
        # If z will not do as the lemma's x, then xM will.
        play.apply(distraction, xC, z, xM, alternatives=[(xC, xM, z)])

    with play.case("Case 2", P1.progress() >= OPENING + 2) as H:
        play.claim_any(half_pages(H.centre, H.mains, T2))
        play.enter(pairing, xC, xM, z, Y, H.centre, H.mains, T2)


def in_A(c: Vertex, main: Vertex, other: Vertex, v: Vertex, T2: Time) -> Condition:
    """At T2 the edge c-main-v was unclaimed, and she owned its partner c-other-v."""
    return unclaimed(c, main, v, at=T2) & P1.at(T2).owns(c, other, v)


def half_pages(c: Vertex, mains: list[Vertex], T2: Time) -> EdgeSet:
    """The paper's set A."""
    L, R = mains
    return EdgeSet(
        lambda m, v: (c, m, v),
        where=lambda m, v: ((m == L) & in_A(c, L, R, v, T2)) | ((m == R) & in_A(c, R, L, v, T2)),
    )


@stage("the pairing algorithm", to_move=P1)
def pairing(
    play: Play, xC: Vertex, xM: Vertex, z: Vertex, y: list[Vertex], c: Vertex, m: list[Vertex], T2: Time
) -> None:
    """Case 2. Her copy has centre c and mains m. The edges c-m1-v and c-m2-v are partners, and make up the book."""
    sides = [(m[0], m[1]), (m[1], m[0])]

    def in_book(e: Edge) -> Condition:
        return e.contains(c) & e.contains(m[0]).iff(~e.contains(m[1]))

    def paired(main: Vertex, other: Vertex, v: Vertex) -> Condition:
        she_has_partner = P1.owns(c, other, v)
        return P2.owns(c, main, v).implies(she_has_partner) & (
            (unclaimed(c, main, v) & she_has_partner).implies(in_A(c, main, other, v, T2))
        )

    def open_in_A(v: Vertex) -> Condition:
        return any_of(unclaimed(c, main, v) & in_A(c, main, other, v, T2) for main, other in sides)

    his_pages = count(lambda v: P2.owns(xC, z, v), among=y)
    her_pages = count(lambda v: P1.owns(c, m[0], v) & P1.owns(c, m[1], v))
    play.invariant(distinct(c, xC, xM, z, y) & distinct(c, m, xC, z), "her centre and mains avoid xC and z")
    play.invariant(every(lambda v: P2.owns(xC, xM, v), among=y), "he owns every xC-xM-y")
    play.invariant((his_pages >= 1) & (his_pages <= t), "he owns between 1 and t of the xC-z-y")
    play.invariant(P1.count(lambda e: ~in_book(e)) < his_pages, "she has fewer edges off the book than he has xC-z-y")
    play.invariant(
        every(lambda v: v.among(c, m) | all_of(paired(main, other, v) for main, other in sides)),
        "she owns the partner of each of his book edges, and each half-page of hers is blocked or open in A",
    )
    play.invariant(2 * her_pages + count(open_in_A) == 2 * t, "twice her pages and the open edges of A make 2t")

    e = play.opponent_moves()
    A = half_pages(c, m, T2)
    with play.case("in the book", in_book(e)):
        main, other = play.choose(lambda main, other: e.contains(main), among=m)
        v = play.choose(lambda v: e.contains(v) & distinct(v, c, main))
        with play.rule("rule (i)", in_A(c, main, other, v, T2)):
            play.claim_any(A)
        with play.otherwise("rule (ii)"):
            play.claim(c, other, v)
        play.again()
    with play.rule("rule (iii)", some(lambda v: unclaimed(xC, z, v), among=y)):
        play.claim_any(EdgeSet(lambda y: (xC, z, y), among=y))
        play.again()
    with play.otherwise("no rule applies"):
        # This is T4.
        play.apply(distraction, xC, z, xM)
