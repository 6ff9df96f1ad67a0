"""Books with four pages or more are draws, at uniformity 3 and above.

The strategy of Bowler and Ortmüller's Theorem 3.1 loses to a double threat from five pages on. Here P2 turns to
defend as soon as P1 has nearly all her edges in one *frame*: a centre with two mains. The case of four pages at
uniformity 4 is a theorem of David, Hartarsky and Tiba.
"""

from collections.abc import Sequence

from ramseycheck import (
    DOES_NOT_LOSE,
    P1,
    P2,
    Condition,
    Count,
    Edge,
    EdgeSet,
    Game,
    InputError,
    Play,
    Time,
    Vertex,
    all_of,
    any_of,
    book,
    count,
    distinct,
    distraction_corollary,
    distraction_lemma,
    edge,
    parameter,
    stage,
    theorem,
    unclaimed,
)

PAGES: int = parameter("pages", 5)
UNIFORMITY: int = parameter("uniformity", 3)
if PAGES < 3 or UNIFORMITY < 3:
    raise InputError("this strategy needs three pages or more, and uniformity 3 or more")

TARGET = book(PAGES).lift(UNIFORMITY)
distraction = distraction_lemma(TARGET)
corollary = distraction_corollary(TARGET, edges=3 * PAGES - 2)

Vertices = Sequence[Vertex]


def centre_names(letter: str) -> list[str]:
    return [letter] if UNIFORMITY == 3 else [f"{letter}{i}" for i in range(1, UNIFORMITY - 1)]


@theorem(
    f"P2 draws the {UNIFORMITY}-uniform book with {PAGES} pages",
    Game(TARGET),
    P2,
    DOES_NOT_LOSE,
    source="after Bowler and Ortmüller, Theorem 3.1",
)
def draw(play: Play) -> None:
    z = play.opponent_moves("z")
    hub = [play.fresh(f"a{i}") for i in range(1, UNIFORMITY)]
    V = []
    for i in range(1, 2 * PAGES - 2):
        V.append(play.fresh(f"v{i}"))
        play.claim(hub, V[-1])
        play.opponent_moves()
    T1 = play.now()

    def eligible(c: Vertices) -> Condition:
        return count(in_F(v, c, V, T1) for v in V) >= 2

    with play.case("some centre is eligible", any_of(eligible([a for a in hub if a is not x]) for x in hub)):
        *c, x = play.choose(
            lambda *a: eligible(a[:-1]), among=hub, least=lambda *a: P1.degree(a[:-1]), names=[*centre_names("c"), "x"]
        )
        race(play, c, x, V, z, T1)
    # With more centres to choose from, she has too few edges to spoil them all.
    if UNIFORMITY == 3:
        with play.otherwise("she has spent her edges on both boards"):
            only_build(play, hub, V)


def in_F(v: Vertex, c: Vertices, V: Vertices, time: Time) -> Condition:
    """None of her edges joined v to the rest of V on the centre's board."""
    return all_of(~P1.at(time).owns(c, v, w) for w in V)


def candidates(c: Vertices, y: Vertex, V: Vertices) -> EdgeSet:
    """Each of these edges gives him a page of the book with centre c and mains x and y."""
    return EdgeSet(lambda v: (c, y, v), among=V)


def his_pages(c: Vertices, y: Vertex, V: Vertices) -> Count:
    return count(P2.owns(c, y, v) for v in V)


def only_build(play: Play, hub: Vertices, V: Vertices) -> None:
    y = play.fresh("y")
    play.claim(hub, y)
    play.opponent_moves()
    c, x = play.choose(lambda c, x: all_of(~P1.owns(c, y, v) for v in V), among=hub)
    for _ in range(PAGES - 1):
        play.claim_any(candidates([c], y, V))
        play.opponent_moves()
    check_she_has_the_rest(play, [c], y, V, PAGES - 2)
    play.apply(corollary, c, x, y)


def check_she_has_the_rest(play: Play, c: Vertices, y: Vertex, V: Vertices, rest: int) -> None:
    play.check(his_pages(c, y, V) >= PAGES - 1, "he lacks one page")
    play.check(count(P1.owns(c, y, v) for v in V) >= rest, "he cannot win at once, so she has the other candidates")


def race(play: Play, c: Vertices, x: Vertex, V: Vertices, z: Edge, T1: Time) -> None:
    s = play.choose(lambda s: in_F(s, c, V, T1), among=V, least=P1.degree)
    t = play.choose(lambda t: in_F(t, c, V, T1) & (t != s), among=V, least=P1.degree)
    play.claim(c, s, t)
    play.opponent_moves()
    y = play.choose(lambda y: all_of(~P1.owns(c, y, v) for v in V), among=(s, t))

    def step(j: int) -> None:
        """He takes his page number j + 2, and then she has 2 * PAGES + j edges."""
        play.claim_any(candidates(c, y, V))
        play.opponent_moves()

        def dangerous(*frame: Vertex) -> Condition:
            k, m = frame[:-2], frame[-2:]
            progress = P1.progress(centre=k, mains=m) >= min(PAGES + 4 + j, 2 * PAGES)
            return progress & (P1.count(lambda e: in_frame(e, k, m)) >= 2 * PAGES)

        with play.case(f"a frame is dangerous at step {j}", dangerous, names=[*centre_names("k"), "m1", "m2"]) as W:
            k, m = W[:-2], W[-2:]
            play.check(P1.count(lambda e: in_frame(e, k, m)) <= 2 * PAGES, "it has only just become so")
            play.enter(answer, k, m, z, V, c, x, y)
        with play.otherwise(f"no frame is dangerous at step {j}"):
            if j < PAGES - 3:
                step(j + 1)
            else:
                check_she_has_the_rest(play, c, y, V, PAGES - 3)
                play.apply(corollary, c, x, y)

    step(0)


def in_frame(e: Edge, k: Vertices, m: Vertices) -> Condition:
    return e.contains(k, m[0]) | e.contains(k, m[1])


def in_live_pages(k: Vertices, m: Vertices) -> Count:
    """Her edges in the frame's pages that he has not blocked."""
    complete = count(lambda w: P1.owns(k, m[0], w) & P1.owns(k, m[1], w))
    half_built = count(lambda w: any_of(P1.owns(k, one, w) & unclaimed(k, other, w) for one, other in (m, m[::-1])))
    return 2 * complete + half_built


def keep_track(play: Play, k: Vertices, m: Vertices, z: Edge, v: Vertices, c: Vertices, x: Vertex, y: Vertex) -> None:
    """What holds all through his defence of the frame with centre k and mains m."""
    elsewhere = P1.count(lambda e: ~in_frame(e, k, m))
    open_in_frame = (in_frame(edge(c, y, w), k, m) & (w != y) & ~P2.owns(c, y, w) for w in v)
    on_his_book = all_of(each.among(c, y) for each in k) & any_of(main.among(c, y) for main in m)
    play.invariant(distinct(c, x, v) & y.among(v) & distinct(k, m), "the names are as they were")
    play.invariant(all_of(P2.owns(c, x, w) for w in v), "he owns his opening edges")
    play.invariant(P1.owns(z) & all_of(~z.contains(w) for w in [*c, x, *v]), "her first edge misses them")
    play.invariant(count(open_in_frame) <= 1, "at most one candidate that is not his lies in the frame")
    play.invariant(~on_his_book, "her centre and a main are not c and y")
    play.invariant(elsewhere <= PAGES - 3, "she has few edges off the frame")
    play.invariant(elsewhere + 2 <= his_pages(c, y, v), "he has two pages more than that")


@stage("his answer in the frame", to_move=P2)
def answer(play: Play, k: Vertices, m: Vertices, z: Edge, v: Vertices, c: Vertices, x: Vertex, y: Vertex) -> None:
    keep_track(play, k, m, z, v, c, x, y)
    play.invariant(P1.owns(k, m).implies(in_live_pages(k, m) < 2 * PAGES), "she lacks an edge of the live pages")

    def half_built(main: Vertex, w: Vertex) -> Condition:
        return any_of((main == one) & P1.owns(k, other, w) & unclaimed(k, one, w) for one, other in (m, m[::-1]))

    with play.case("he takes the main edge", unclaimed(k, m)):
        play.claim(k, m)
    with play.case("he blocks a page", lambda main, w: ~unclaimed(k, m) & half_built(main, w)) as (main, w):
        play.claim(k, main, w)
    # With no page half built, her edges in the live pages are even in number.
    with play.otherwise("he waits"):
        play.claim([play.fresh(f"f{i}") for i in range(1, UNIFORMITY + 1)])
    play.enter(defence, k, m, z, v, c, x, y)


@stage("the defence", to_move=P1)
def defence(play: Play, k: Vertices, m: Vertices, z: Edge, v: Vertices, c: Vertices, x: Vertex, y: Vertex) -> None:
    """She has no threat in the frame, and each of her moves elsewhere gives him a page."""
    keep_track(play, k, m, z, v, c, x, y)
    play.invariant(
        P2.owns(k, m) | (P1.owns(k, m) & (in_live_pages(k, m) <= 2 * PAGES - 2)),
        "the main edge is his, or she lacks two edges of the live pages",
    )

    e = play.opponent_moves()
    with play.case("she moves in the frame", in_frame(e, k, m)):
        play.enter(answer, k, m, z, v, c, x, y)
    with play.rule("he takes a page", his_pages(c, y, v) < PAGES - 1):
        play.claim_any(candidates(c, y, v))
        play.again()
    with play.otherwise("he distracts"):
        check_she_has_the_rest(play, c, y, v, PAGES - 3)
        play.apply(distraction, c, y, x)
