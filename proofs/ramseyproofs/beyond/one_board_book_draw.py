"""Every book with at least six pages is a draw on one infinite board.

docs/reference/one-board-books.md has the written proof, with the same words, lemmas and cases. He builds a star at an
end x of her first edge. A *leaf* is a vertex that he has joined to x, and a *page* is a leaf that he has also
joined to the leaf z. T is the start of the race for pages. `failed` counts his looks for a fork that failed. The last
of them was at S, and found no partner for u.

Where the written proof sums the degrees of all the leaves, the script names the few leaves that could fall short.
So no position meets the cases in which Lemma 3 or Lemma 4 fails.
"""

from collections.abc import Callable
from typing import Literal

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
    all_of,
    among,
    book,
    count,
    distinct,
    every,
    lemma,
    parameter,
    some,
    stage,
    theorem,
    unclaimed,
)

PAGES = parameter("pages", 6)
t = PAGES - 1

GAME = Game(book(PAGES))
CORE = book(t)
WIDE = book(2 * t + 3)  # her progress in this book is a frame's weight, as far as 2t + 3

Kind = Literal["plain", "leaf", "scattered"]  # of a held frame
Vertices = list[Vertex]


def leaf(v: Vertex, x: Vertex) -> Condition:
    return P2.owns(x, v)


def free_leaf(v: Vertex, x: Vertex, z: Vertex) -> Condition:
    return leaf(v, x) & (v != z) & unclaimed(z, v)


def bare(v: Vertex, x: Vertex) -> Condition:
    return leaf(v, x) & (P1.degree(v) <= 0)


def light(v: Vertex, x: Vertex, failed: int, T: Time | None = None) -> Condition:
    """A leaf that may serve in a fork, now or at T."""
    her, his = (P1, P2) if T is None else (P1.at(T), P2.at(T))
    low = his.owns(x, v) & (her.degree(v) <= 1)
    return low if failed else low & (count(lambda w: his.owns(x, w) & her.owns(v, w)) <= 0)


def other_leaves(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: leaf(v, x) & (v != z))


def pages(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: leaf(v, x) & P2.owns(z, v))


def blocks(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: leaf(v, x) & P1.owns(z, v))


def misses(e: Edge, *vertices: Vertex) -> Condition:
    return all_of(~e.contains(v) for v in vertices)


def missing(*vertices: Vertex, at: Time | None = None) -> Count:
    """How many of her edges miss all these vertices."""
    return (P1 if at is None else P1.at(at)).count(lambda e: misses(e, *vertices))


def half_page(v: Vertex, m: Vertex, M: Vertex) -> Condition:
    return ~v.among(m, M) & ((P1.owns(m, v) & unclaimed(M, v)) | (P1.owns(M, v) & unclaimed(m, v)))


def weight(m: Vertex, M: Vertex) -> Count:
    """Her live edges in the frame, unless he owns its spine."""
    full = count(lambda v: P1.owns(m, v) & P1.owns(M, v))
    return 2 * full + count(lambda v: half_page(v, m, M)) + count([P1.owns(m, M)])


def fast(m: Vertex, M: Vertex, T: Time) -> Condition:
    her = P1.at(T)
    return count(lambda v: her.owns(m, v) & her.owns(M, v)) + count([her.owns(m, M)]) >= 3


@lemma("Distraction Lemma for books on one board", GAME, P2, DOES_NOT_LOSE, to_move=P2)
def distraction(play: Play, x: Vertex, z: Vertex) -> None:
    """Lemma 1. He threatens for ever at x, and her blocks only give z pendants."""
    play.given(P2.has(CORE, mains=among(x, z)), "he has a core on x and z")
    play.given(~P1.threatens(), "she has no threat")
    play.given(~P1.has(CORE, main=z), "she has no core with the main z")
    v = play.fresh("v")
    play.claim(x, v)
    play.opponent_moves()
    play.check(P1.owns(z, v), "she must block")
    play.again()


@theorem(f"P2 draws the book with {PAGES} pages on one infinite board", GAME, P2, DOES_NOT_LOSE)
def draw(play: Play) -> None:
    e = play.opponent_moves()
    x = play.choose(lambda x: e.contains(x))
    play.enter(star, x)


def add_leaf(play: Play, x: Vertex, name: str = "y") -> Vertex:
    y = play.fresh(name)
    play.claim(x, y)
    play.opponent_moves()
    return y


def only_a_star(play: Play, x: Vertex, size: Condition) -> None:
    play.invariant(
        (P1.degree(x) >= 1) & P2.every_edge(lambda e: e.contains(x)), "he has only a star, on her first edge"
    )
    play.invariant((P1.count() == P2.count() + 1) & size, "it has so many leaves")


def no_fork(play: Play, x: Vertex, u: Vertex, S: Time, failed: int) -> None:
    """What his last look showed, if one has failed."""
    her, his = P1.at(S), P2.at(S)
    if failed:
        play.invariant((her.degree(x) >= 1) & (her.count() <= 2 * t - 1 + failed), "she had so many edges at S")
        play.invariant(his.degree(x) >= 2 * t - 2 + failed, "he had so many leaves at S")
    if failed == 1:
        play.invariant(every(lambda v: (v == u) | ~light(v, x, 0, S)), "there was no first fork")
    if failed == 2:
        play.invariant(every(lambda v: (v == u) | her.owns(u, v) | ~light(v, x, 1, S)), "there was no second fork")
        play.invariant(count(lambda v: his.owns(x, v) & her.owns(u, v)) <= 1, "she had joined u to one leaf at most")


@stage("the star", to_move=P2)
def star(play: Play, x: Vertex) -> None:
    only_a_star(play, x, P2.count() < 2 * t - 1)
    add_leaf(play, x)
    with play.rule("he has 2t - 1 leaves", P2.count() >= 2 * t - 1):
        play.enter(look, x, x, play.now(), 0)
    with play.otherwise("he has fewer"):
        play.again()


@stage("the look for a fork", to_move=P2)
def look(play: Play, x: Vertex, u: Vertex, S: Time, failed: int) -> None:
    def fail(v: Vertex) -> None:
        now = play.now()
        if failed:
            with play.case("Lemma 4 fails", P1.progress(WIDE) >= 2 * t - 1) as H:
                play.enter(lemma_4, x, H.mains, v, now)
            with play.otherwise("Lemma 4 holds"):
                play.enter(scattered, x, v, now)
        else:
            add_leaf(play, x)
            play.enter(look, x, v, now, 1)

    def fits(w: Vertex, v: Vertex) -> Condition:
        return light(w, x, failed) & (w != v) & ~P1.owns(v, w)

    only_a_star(play, x, P2.count() == 2 * t - 1 + failed)
    no_fork(play, x, u, S, failed)
    with play.rule("some leaf is light", some(lambda v: light(v, x, failed))):
        v = play.choose(lambda v: light(v, x, failed), least=P1.degree)
        with play.rule("it has a partner", some(lambda w: fits(w, v))):
            play.enter(fork, x, v, play.choose(lambda w: fits(w, v), least=P1.degree), u, S, failed)
        with play.otherwise("it has none"):
            fail(v)
    with play.otherwise("no leaf is light"):
        fail(x)


@stage("the fork", to_move=P2)
def fork(play: Play, x: Vertex, v: Vertex, w: Vertex, u: Vertex, S: Time, failed: int) -> None:
    only_a_star(play, x, P2.count() == 2 * t - 1 + failed)
    no_fork(play, x, u, S, failed)
    play.invariant((v != w) & light(v, x, failed) & light(w, x, failed) & ~P1.owns(v, w), "v and w are a fork")
    play.invariant(bare(v, x) | every(lambda y: ~bare(y, x)), "v is untouched if any leaf is")
    play.invariant(bare(w, x) | every(lambda y: (y == v) | ~bare(y, x)), "w is untouched if any other is")
    play.claim(v, w)
    e = play.opponent_moves()
    with play.rule("her reply misses v", ~e.contains(v)):
        play.enter(race, x, v, play.now(), u, S, [], failed)
    with play.otherwise("it holds v"):
        play.enter(race, x, w, play.now(), u, S, [], failed)


@stage("she is scattered", to_move=P2)
def scattered(play: Play, x: Vertex, u: Vertex, S: Time) -> None:
    only_a_star(play, x, P2.count() == 2 * t)
    no_fork(play, x, u, S, 2)
    play.invariant(P1.progress(WIDE) < 2 * t - 1, "no frame is nearly heavy")
    v, w = add_leaf(play, x, "v"), add_leaf(play, x, "w")
    with play.rule("he joins the new leaves", unclaimed(v, w)):
        play.claim(v, w)
        play.opponent_moves()
        z = play.choose(lambda z: P1.degree(z) <= 1, among=(v, w))
        play.enter(race, x, z, play.now(), u, S, [v, w], 2)
    with play.otherwise("she has joined them"):
        z = add_leaf(play, x, "z")
        play.claim(z, play.choose(lambda y: free_leaf(y, x, z)))
        play.opponent_moves()
        play.enter(race, x, z, play.now(), u, S, [v, w], 2)


def delta(new: Vertices, failed: int) -> Count | int:
    """How many leaves he has beyond 2t - 1. If both looks failed, `new` are the next two."""
    return 3 + count([P1.owns(*new)]) if new else failed


def his_star(play: Play, x: Vertex, z: Vertex, extra: Count | int) -> None:
    play.invariant(leaf(z, x) & (other_leaves(x, z) >= 2 * t - 2 + extra), "he has his star")
    play.invariant(pages(x, z) <= t, "he has no book")


def z_at_the_look(play: Play, z: Vertex, S: Time, new: Vertices, failed: int) -> None:
    if failed == 1:
        play.invariant(P1.at(S).degree(z) <= 1, "z had a small degree at S")
    if failed == 2:
        play.invariant(all_of(P1.at(S).degree(v) <= 0 for v in [z, *new]), "the last leaves were untouched at S")
        play.invariant(~unclaimed(*new), "one of the players has joined the first two")


def since_the_start(play: Play, x: Vertex, z: Vertex, T: Time, new: Vertices, failed: int) -> None:
    """What is known until he holds a frame."""
    her, extra = P1.at(T), delta(new, failed)
    since = P1.count(lambda e: ~her.owns(e))

    def large(v: Vertex) -> Condition:
        return leaf(v, x) & (v != z) & ~her.owns(z, v) & (her.degree(v) >= 3)

    his_star(play, x, z, extra)
    play.invariant((her.degree(x) >= 1) & (her.count() <= 2 * t + 1 + extra), "she had so many edges at the start")
    play.invariant(since < pages(x, z), "he has taken a page with each move")
    play.invariant(her.degree(z) <= (extra - 2 if new else 1), "(1) z had a small degree")
    if failed == 0:
        play.invariant(count(lambda v: leaf(v, x) & her.owns(z, v)) <= 0, "(1) she had joined z to no leaf")
    if failed < 2:
        play.invariant(
            every(lambda v: (her.degree(z) <= 0) | ~leaf(v, x) | (her.degree(v) >= 1)),
            "(2) if z was touched, every leaf was",
        )
        play.invariant(
            (since <= 0) | some(lambda v: large(v) & P2.owns(z, v)) | every(lambda v: ~large(v)),
            "he has a page of degree 3 or more if he could get one",
        )


@stage("the race", to_move=P2)
def race(play: Play, x: Vertex, z: Vertex, T: Time, u: Vertex, S: Time, new: Vertices, failed: int) -> None:
    def reaches(m: Vertex, M: Vertex, least: int) -> Condition:
        return (P1.progress(WIDE, mains=(m, M)) >= least) & fast(m, M, T)

    since_the_start(play, x, z, T, new, failed)
    no_fork(play, x, u, S, failed)
    z_at_the_look(play, z, S, new, failed)
    play.invariant(~some(lambda m, M: reaches(m, M, 2 * t + 3)), "no fast frame has got away")
    with play.case("a fast frame is heavy", lambda m, M: reaches(m, M, 2 * t + 2)) as (m, M):
        if failed == 0:
            play.enter(hold, x, z, m, M, T, 0)
        elif failed == 1:
            with play.rule("M is a leaf", leaf(M, x)):
                play.enter(hold, x, z, m, M, T, 1)
            with play.rule("m is a leaf", leaf(m, x)):
                play.enter(hold, x, z, M, m, T, 1)
            with play.otherwise("no main is a leaf"):
                play.enter(hold_with_waste, x, z, m, M, u, S, new, 1)
        else:
            play.enter(hold_with_waste, x, z, m, M, u, S, new, 2)
    if failed < 2:
        with play.rule("he has a core", pages(x, z) >= t):
            play.apply(distraction, x, z)
    with play.otherwise("he takes a page"):
        play.claim(z, play.choose(lambda y: free_leaf(y, x, z), greatest=P1.at(T).degree))
        play.opponent_moves()
        play.again()


def just_heavy(play: Play, z: Vertex, m: Vertex, M: Vertex) -> None:
    play.invariant(distinct(z, m, M) & ~P2.owns(m, M), "the frame is open, and z is no main")
    play.invariant(weight(m, M) == 2 * t + 2, "it is just heavy")


@stage("he begins to hold", to_move=P2)
def hold(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex, T: Time, failed: int) -> None:
    """The last case of Lemma 5. A touched leaf that she had not joined to m, M or z shows a wasted edge."""

    def apart(g: Vertex) -> Condition:
        return leaf(g, x) & ~g.among(z, m, M) & all_of(~P1.at(T).owns(g, v) for v in (z, m, M))

    since_the_start(play, x, z, T, [], failed)
    just_heavy(play, z, m, M)
    play.invariant(fast(m, M, T), "it is fast")
    if failed:
        play.invariant(leaf(M, x), "the main M is a leaf")
    play.choose(apart, default=x)
    play.enter(forced, x, z, m, M, "leaf" if failed else "plain")


@stage("he begins to hold, and she has wasted edges", to_move=P2)
def hold_with_waste(
    play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex, u: Vertex, S: Time, new: Vertices, failed: int
) -> None:
    extra = delta(new, failed)

    def hub(w: Vertex) -> Condition:
        """Too few of her edges miss the frame and w."""
        return ~w.among(m, M) & (missing(m, M, w) < extra + count([w == z])) & (missing(m, M, w) < 4)

    his_star(play, x, z, extra)
    play.invariant(P1.count() <= 2 * t + extra + pages(x, z), "he has taken a page with each move")
    no_fork(play, x, u, S, failed)
    z_at_the_look(play, z, S, new, failed)
    just_heavy(play, z, m, M)
    if failed == 1:
        play.invariant(~leaf(m, x) & ~leaf(M, x), "no main is a leaf")
        with play.case("Lemma 3 fails", hub) as [w]:
            play.enter(lemma_3, x, m, M, w, u, S)
        with play.otherwise("Lemma 3 holds"):
            play.enter(forced, x, z, m, M, "plain")
    else:
        with play.case("Lemma 4 fails", hub) as [w]:
            with play.rule("for three vertices", missing(m, M, w, at=S) <= 2):
                play.enter(lemma_4, x, [m, M, w], u, S)
            with play.otherwise("for two"):
                pair = play.choose(lambda g, h: missing(g, h, at=S) <= 3, among=(m, M, w))
                play.enter(lemma_4, x, pair, u, S)
        with play.otherwise("Lemma 4 holds"):
            play.enter(forced, x, z, m, M, "scattered")


def name_several(play: Play, fits: Callable[[Vertex], Condition], number: int) -> None:
    found: Vertices = []
    for _ in range(number):
        found.append(play.choose(lambda g: fits(g) & ~g.among(found)))


@stage("Lemma 3", to_move=P2)
def lemma_3(play: Play, x: Vertex, m: Vertex, M: Vertex, w: Vertex, u: Vertex, S: Time) -> None:
    """Three leaves would each need an edge that misses m, M and w."""
    her, his, waste = P1.at(S), P2.at(S), missing(m, M, w, at=S)

    def short(g: Vertex) -> Condition:
        return his.owns(x, g) & ~g.among(u, w) & ~her.owns(g, w) & ~(her.owns(g, m) & her.owns(g, M))

    no_fork(play, x, u, S, 1)
    play.invariant(distinct(m, M, w) & ~his.owns(x, m) & ~his.owns(x, M), "no main is a leaf")
    play.invariant(missing(m, M, at=S) < t, "few edges were off the frame")
    play.invariant(waste <= count([her.degree(w) <= 1]), "too few of them missed w")
    name_several(play, short, 3)
    play.check(waste >= 2, "one edge has only two ends")


@stage("Lemma 4", to_move=P2)
def lemma_4(play: Play, x: Vertex, hubs: Vertices, u: Vertex, S: Time) -> None:
    """Five leaves would each need an edge that misses the three hubs. To two hubs, one such leaf is added."""
    her, waste = P1.at(S), missing(*hubs, at=S)

    def short(g: Vertex) -> Condition:
        joined = count(her.owns(g, hub) for hub in hubs)
        return P2.at(S).owns(x, g) & ~g.among(u, hubs) & ~her.owns(g, u) & (joined <= 1)

    no_fork(play, x, u, S, 2)
    play.invariant(distinct(hubs) & (waste <= 5 - len(hubs)), "too few edges missed these vertices")
    if len(hubs) == 2:
        play.enter(lemma_4, x, [*hubs, play.choose(short)], u, S)
    else:
        name_several(play, short, 5)
        play.check(waste >= 3, "two edges have only four ends")


def lead(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex, kind: Kind, gift: Condition) -> None:
    """His lead while he holds the frame. With `gift`, she may yet get one edge at z by force."""
    p, off = pages(x, z), missing(m, M)
    free = count(lambda v: free_leaf(v, x, z)) - count([gift & (free_leaf(m, x, z) | free_leaf(M, x, z))])
    his_star(play, x, z, 1 if kind == "leaf" else 0)
    play.invariant(P1.degree(x) >= 1, "she has her first edge")
    if kind == "scattered":
        play.invariant(free + 2 * p >= 2 * t + 2, "he will get a whole book")
        play.invariant(off <= p + 2, "she has paid little")
    else:
        play.invariant(free + 2 * p >= 2 * t, "he will get a core")
        play.invariant(P1.degree(z) + count([gift]) < p, "z has a small degree")
    if kind == "plain":
        play.invariant((off < p) & (off + 2 * t <= p + other_leaves(x, z)), "she has paid little")
    if kind == "leaf":
        play.invariant(leaf(M, x) & (x != m), "the main M is a leaf")
        play.invariant(off + count([P1.owns(x, m)]) < p, "she has paid little")
    else:
        play.invariant(every(lambda w: off - missing(m, M, w) <= p - 2), "she has paid less at any one vertex")


@stage("he is forced", to_move=P2)
def forced(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex, kind: Kind) -> None:
    def block(v: Vertex) -> None:
        play.claim(play.choose(lambda main: unclaimed(main, v), among=(m, M)), v)

    just_heavy(play, z, m, M)
    lead(play, x, z, m, M, kind, unclaimed(z, m) & unclaimed(z, M))
    with play.rule("he takes the spine", unclaimed(m, M)):
        play.claim(m, M)
    with play.rule("he blocks z", half_page(z, m, M)):
        block(z)
    with play.otherwise("he blocks another half page"):
        block(play.choose(lambda v: half_page(v, m, M)))
    play.enter(holding, x, z, m, M, kind)


@stage("he holds the frame", to_move=P1)
def holding(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex, kind: Kind) -> None:
    open_at_z = ~P2.owns(m, M) & ~P2.owns(z, m) & ~P2.owns(z, M) & (unclaimed(z, m) | unclaimed(z, M))
    heavy = ~P2.owns(m, M) & (weight(m, M) >= 2 * t + 2)
    play.invariant(distinct(z, m, M) & ~heavy, "the frame is not heavy, and z is no main")
    lead(play, x, z, m, M, kind, open_at_z)
    play.opponent_moves()
    with play.rule("she forces", heavy):
        play.enter(forced, x, z, m, M, kind)
    if kind != "scattered":
        with play.rule("he has a core", pages(x, z) >= t):
            play.apply(distraction, x, z)
    with play.otherwise("he takes a page"):
        play.claim(z, play.choose(lambda v: free_leaf(v, x, z)))
        play.again()
