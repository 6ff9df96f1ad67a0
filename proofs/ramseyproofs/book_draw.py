"""Theorem 3.1: P2 draws the strong game for the 3-uniform book with four pages.

Bowler and Ortmüller, "Drawing strategies in Strong Ramsey games for 3-uniform hypergraphs" (2025).
To try another book or opening, copy this file and change the two constants below.
"""

from itertools import combinations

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
    any_of,
    book,
    count,
    distinct,
    edge,
    every,
    parameter,
    stage,
    theorem,
    unclaimed,
    use,
)

PAGES = parameter("pages", 4)
OPENING = parameter("opening", 5)  # how many edges a-b-v P2 takes first

TARGET = book(PAGES).lift(3)
SIZE = len(TARGET.edges)
distraction = use("book_distraction", pages=PAGES).distraction
corollary = use("book_corollary", pages=PAGES).corollary


@theorem(
    f"P2 draws the 3-uniform book with {PAGES} pages",
    Game(TARGET),
    P2,
    DOES_NOT_LOSE,
    source="Bowler and Ortmüller, Theorem 3.1",
)
def draw(play: Play) -> None:
    z = play.opponent_moves("z")
    a, b = play.fresh("a"), play.fresh("b")
    V, replies = [], []
    for i in range(1, OPENING + 1):
        V.append(play.fresh(f"u{i}"))  # the paper's v1, v2, ..., before it relabels them
        play.claim(a, b, V[-1])
        replies.append(play.opponent_moves())
    e_star = replies[0]
    T1 = play.now()

    with play.case("Case 1", large_F(a, V, T1) | large_F(b, V, T1)):
        case_1(play, a, b, V, z, e_star, T1)
    with play.case("Case 2", two_disjoint(a, V) & two_disjoint(b, V)):
        case_2(play, a, b, V)


def in_F(v: Vertex, centre: Vertex, V: list[Vertex], T1: Time) -> Condition:
    """At T1, none of her edges joins v to the rest of V on the centre's board."""
    return all_of(~P1.at(T1).owns(centre, v, w) for w in V)


def large_F(centre: Vertex, V: list[Vertex], T1: Time) -> Condition:
    return count(in_F(v, centre, V, T1) for v in V) >= 2


def two_disjoint(centre: Vertex, V: list[Vertex]) -> Condition:
    """She has two disjoint edges inside V on the centre's board."""
    pairs = combinations(combinations(V, 2), 2)
    return any_of(P1.owns(centre, e) & P1.owns(centre, f) & distinct(e, f) for e, f in pairs)


def case_1(play: Play, a: Vertex, b: Vertex, V: list[Vertex], z: Edge, e_star: Edge, T1: Time) -> None:
    def good_centre(c: Vertex, x: Vertex) -> Condition:
        by_e_star = ~e_star.contains(c) | e_star.contains(x)
        return large_F(c, V, T1) & large_F(x, V, T1).implies(by_e_star)

    c, x = play.choose(good_centre, among=(a, b))

    # Two vertices of F_c with least degree. The one that she then leaves clean is v5.
    s = play.choose(lambda s: in_F(s, c, V, T1), among=V, least=P1.degree)
    t = play.choose(lambda t: in_F(t, c, V, T1) & (t != s), among=V, least=P1.degree)
    play.claim(c, s, t)
    play.opponent_moves()
    v4, v5 = play.choose(lambda v4, v5: all_of(~P1.owns(c, v, v5) for v in V), among=(s, t))

    pages = [v4]
    for _ in range(PAGES - 3):
        pages.append(play.choose(lambda v3: distinct(v3, v5, pages), among=V, greatest=P1.degree))
        play.claim(c, pages[-1], v5)
        play.opponent_moves()

    # This is T2.
    cases_1_1_to_1_3(play, c, x, V, pages, v5)
    with play.case("Case 1.4", P1.progress() == SIZE - 2):
        v2 = take_page(play, c, V, v5)
        play.opponent_moves()
        # She may have taken it a move earlier, which the paper overlooks; then her last move was free.
        v1 = play.choose(lambda v1: distinct(v1, v2, v5, pages), among=V)
        play.check(P1.owns(c, v1, v5), "she owns c-v1-v5")

        with play.case("no threat", ~P1.threatens()):
            play.apply(corollary, c, x, v5)
        with play.case("as in Case 1.2", P1.threatens(missing="x-y")) as H:
            play.check(z.contains(H.centre), "her first edge is in the threat")
            play.claim(H.missing)
            play.opponent_moves()
            play.apply(corollary, c, x, v5)
        with play.case("as in Case 1.3", P1.threatens(missing="y-p1")) as H:
            play.check(z.contains(H.centre), "her first edge is in the threat")
            play.claim(H.missing)
            play.enter(threats, c, x, v1, v2, pages, v5, H.centre, H.mains, H.pages[1:], 2)


def cases_1_1_to_1_3(play: Play, c: Vertex, x: Vertex, V: list[Vertex], pages: list[Vertex], v5: Vertex) -> None:
    with play.case("Case 1.1", P1.progress() <= SIZE - 3):
        take_page(play, c, V, v5)
        play.opponent_moves()
        play.apply(corollary, c, x, v5)

    with play.case("Case 1.2", P1.threatens(missing="x-y")) as H:
        play.check(count(unclaimed(c, v, v5) for v in V) >= 2, "c-v1-v5 and c-v2-v5 are unclaimed")
        play.claim(H.missing)
        play.check(P1.progress() <= PAGES, "the block leaves her one edge of each page")
        play.opponent_moves()
        take_page(play, c, V, v5)
        play.opponent_moves()
        play.apply(corollary, c, x, v5)

    with play.case("Case 1.3", P1.threatens(missing="y-p1")) as H:
        play.check(count(unclaimed(c, v, v5) for v in V) >= 2, "c-v1-v5 and c-v2-v5 are unclaimed")
        play.claim(H.missing)
        v1, v2 = play.choose(lambda v1, v2: unclaimed(c, v1, v5) & unclaimed(c, v2, v5), among=V)
        play.enter(threats, c, x, v1, v2, pages, v5, H.centre, H.mains, H.pages[1:], 1)


def take_page(play: Play, c: Vertex, V: list[Vertex], v5: Vertex) -> Vertex:
    v2: Vertex = play.choose(lambda v2: unclaimed(c, v2, v5), among=V)
    play.claim(c, v2, v5)
    return v2


@stage("P1's threats", to_move=P1)
def threats(
    play: Play,
    c: Vertex,
    x: Vertex,
    v1: Vertex,
    v2: Vertex,
    pages: list[Vertex],
    v5: Vertex,
    k: Vertex,
    m: list[Vertex],
    p: list[Vertex],
    phase: int,
) -> None:
    """Case 1.3: she adds half-pages to her book with centre k, mains m and pages p, and he blocks each."""
    V = [v1, v2, *pages, v5]
    his = [edge(c, x, v) for v in V] + [edge(c, v, v5) for v in pages] + [edge(c, v2, v5)] * (phase == 2)
    hers = [edge(c, v1, v5)] * (phase == 2)

    def star(e: Edge) -> Condition:
        return e.contains(k, m[0]) | e.contains(k, m[1])

    def answered(w: Vertex) -> Condition:
        return P1.owns(k, m[0], w).iff(P2.owns(k, m[1], w)) & P1.owns(k, m[1], w).iff(P2.owns(k, m[0], w))

    play.invariant(distinct(c, x, V, k), "k is none of his vertices")
    play.invariant(P1.has(book(PAGES - 1).lift(3), centre=k, mains=m, pages=p), "she owns her book")
    play.invariant(all_of(map(P2.owns, his)) & all_of(map(P1.owns, hers)), "the edges on the c-board are as listed")
    play.invariant(P1.every_edge(lambda e: star(e) | e.among(hers)), "her other edges hold k and a main")
    play.invariant(P2.every_edge(lambda e: star(e) | e.among(his)), "his other edges hold k and a main")
    play.invariant(every(lambda w: w.among(k, m, p) | answered(w)), "he has blocked each half-page")

    e = play.opponent_moves()
    with play.case("she threatens again", star(e)):
        w = play.choose(lambda w: e.contains(w) & ~w.among(k, m))
        other = play.choose(lambda other: ~e.contains(other), among=m)
        play.claim(k, other, w)
        play.again()

    with play.otherwise("she stops"):
        # This is T3 in the first phase, and T4 in the second.
        play.check(~P1.threatens(), "she has no threat")
        if phase == 2:
            play.apply(distraction, c, x, v5, alternatives=[(c, v5, x)])
            return
        v2, v1 = play.choose(lambda v2, v1: unclaimed(c, v2, v5), among=(v1, v2))
        play.claim(c, v2, v5)
        with play.case("she took c-v1-v5", e == edge(c, v1, v5)):
            play.enter(threats, c, x, v1, v2, pages, v5, k, m, p, 2)
        with play.otherwise("she must block"):
            play.opponent_moves()
            play.check(P1.owns(c, v1, v5), "she takes c-v1-v5")
            play.apply(distraction, c, x, v5, alternatives=[(c, v5, x)])


def case_2(play: Play, a: Vertex, b: Vertex, V: list[Vertex]) -> None:
    play.check(P1.progress() <= 3, "her progress is at most 3")
    v1, v2, v3, v4 = play.choose(lambda v1, v2, v3, v4: P1.owns(a, v1, v2) & P1.owns(a, v3, v4), among=V)
    v5 = play.choose(lambda v5: distinct(v1, v2, v3, v4, v5), among=V)
    play.claim(a, v4, v5)
    play.opponent_moves()
    v1, v2 = play.choose(lambda v1, v2: unclaimed(a, v1, v5), among=(v1, v2))
    play.claim(a, v1, v5)
    play.opponent_moves()

    with play.case("Figure 6(a)", unclaimed(a, v2, v5) | unclaimed(a, v3, v5)):
        take_page(play, a, [v2, v3], v5)
        play.opponent_moves()
        play.check(every(lambda w: P1.degree(w) <= 6), "every board has at most six of her edges")
        play.apply(corollary, a, b, v5)

    with play.otherwise("Figure 6(b)"):
        play.claim(a, v1, v4)
        play.opponent_moves()
        with play.case("a-v2-v4 is unclaimed", unclaimed(a, v2, v4)):
            play.claim(a, v2, v4)
            play.opponent_moves()
            play.apply(corollary, a, b, v4)
        with play.case("a-v1-v3 is unclaimed", unclaimed(a, v1, v3)):
            play.claim(a, v1, v3)
            play.opponent_moves()
            play.apply(corollary, a, b, v1)
