"""Theorem 3.1 without its three tie-break rules.

Bowler and Ortmüller choose the centre by e*, v4 and v5 by least degree, and v3 by greatest. Those rules only
keep P1's first edge in her threat in Case 1.4. Here P2 chooses freely, and a wider invariant covers that case.
"""

from ramseycheck import (
    DOES_NOT_LOSE,
    P1,
    P2,
    Condition,
    Edge,
    Game,
    Play,
    Time,
    Vertex,
    all_of,
    book,
    distinct,
    every,
    stage,
    theorem,
    unclaimed,
    use,
)

PAPER = use("book_draw")
BOOK_3 = book(3).lift(3)


@theorem(
    "P2 draws the 3-uniform book with no tie-breaks",
    Game(PAPER.TARGET),
    P2,
    DOES_NOT_LOSE,
    source="after Bowler and Ortmüller, Theorem 3.1",
)
def draw(play: Play) -> None:
    play.opponent_moves("z")
    a, b = play.fresh("a"), play.fresh("b")
    V = []
    for i in range(1, 6):
        V.append(play.fresh(f"u{i}"))
        play.claim(a, b, V[-1])
        play.opponent_moves()
    T1 = play.now()

    with play.case("Case 1", PAPER.large_F(a, V, T1) | PAPER.large_F(b, V, T1)):
        case_1(play, a, b, V, T1)
    with play.case("Case 2", PAPER.two_disjoint(a, V) & PAPER.two_disjoint(b, V)):
        PAPER.case_2(play, a, b, V)


def case_1(play: Play, a: Vertex, b: Vertex, V: list[Vertex], T1: Time) -> None:
    c, x = play.choose(lambda c, x: PAPER.large_F(c, V, T1), among=(a, b))
    s, t = play.choose(lambda s, t: PAPER.in_F(s, c, V, T1) & PAPER.in_F(t, c, V, T1), among=V)
    play.claim(c, s, t)
    play.opponent_moves()
    v4, v5 = play.choose(lambda v4, v5: all_of(~P1.owns(c, v, v5) for v in V), among=(s, t))
    v3 = play.choose(lambda v3: distinct(v3, v4, v5), among=V)
    play.claim(c, v3, v5)
    play.opponent_moves()

    PAPER.cases_1_1_to_1_3(play, c, x, V, [v4, v3], v5)
    with play.case("Case 1.4", P1.progress() == 7):
        v2 = PAPER.take_page(play, c, V, v5)
        play.opponent_moves()
        with play.case("no threat", ~P1.threatens()):
            play.apply(PAPER.corollary, c, x, v5)
        with play.case("she lacks the main edge", P1.threatens(missing="x-y")) as H:
            play.claim(H.missing)
            play.opponent_moves()
            play.apply(PAPER.corollary, c, x, v5)
        with play.case("she lacks half a page", P1.threatens(missing="y-p1")) as H:
            play.claim(H.missing)
            play.enter(last_threats, c, x, v5, [v2, v3, v4], H.centre, H.mains, H.pages[1:])


@stage("P1's last threats", to_move=P1)
def last_threats(
    play: Play, c: Vertex, x: Vertex, y: Vertex, v: list[Vertex], k: Vertex, m: list[Vertex], p: list[Vertex]
) -> None:
    """Both have three pages. He blocks the half-pages that she adds, and distracts her when she stops."""

    def star(e: Edge) -> Condition:
        return e.contains(k, m[0]) | e.contains(k, m[1])

    def blocked(w: Vertex) -> Condition:
        return all_of(P1.owns(k, main, w).implies(P2.owns(k, other, w)) for main, other in (m, m[::-1]))

    play.invariant(P2.has(BOOK_3, centre=c, mains=(x, y), pages=v), "he owns his book")
    play.invariant(P1.has(BOOK_3, centre=k, mains=m, pages=p), "she owns her book")
    play.invariant(P1.count(lambda e: ~star(e)) <= 1, "at most one of her edges lacks k or both mains")
    play.invariant(P1.every_edge(lambda e: star(e) | ~e.contains(k)), "that edge lacks k")
    play.invariant(every(lambda w: w.among(k, m, p) | blocked(w)), "he has blocked each half-page")

    e = play.opponent_moves()

    def half_page(other: Vertex, w: Vertex) -> Condition:
        return star(e) & e.contains(w) & ~w.among(k, m) & other.among(m) & unclaimed(k, other, w)

    with play.case("she threatens again", half_page) as (other, w):
        play.claim(k, other, w)
        play.again()
    with play.otherwise("she stops"):
        play.apply(PAPER.distraction, c, x, y, alternatives=[(c, y, x)])
