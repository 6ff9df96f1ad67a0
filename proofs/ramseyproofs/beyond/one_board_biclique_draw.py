"""P2 draws the strong game for K_{2,t+1} with t-2 pendants on one infinite board, for every t >= 4.

The written proof, with the same cases, is docs/reference/one-board-pendants.md. Neither has been refereed.

He builds a star at x. A *leaf* is a vertex that he has joined to x, and a *page* of his is a leaf that he has also
joined to z. Her edge from z to a leaf is a *block*. A *core* is the target less one page. The *frame* of m and M is the
set of edges that hold just one of them. She is *perfect* if all her edges lie in one copy with no edge of his.
"""

from collections.abc import Callable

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
    among,
    biclique,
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

t = parameter("t", 4)

GAME = Game(biclique(t + 1, t - 2))


def leaves(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: P2.owns(x, v) & (v != z))


def pages(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: P2.owns(x, v) & P2.owns(z, v))


def blocks(x: Vertex, z: Vertex) -> Count:
    return count(lambda v: P2.owns(x, v) & P1.owns(z, v))


def free_leaf(y: Vertex, x: Vertex, z: Vertex) -> Condition:
    return P2.owns(x, y) & unclaimed(z, y)


def open_leaf(y: Vertex, x: Vertex, z: Vertex) -> Condition:
    """A leaf that is not his page."""
    return P2.owns(x, y) & ~P2.owns(z, y)


def in_frame(e: Edge, m: Vertex, M: Vertex) -> Condition:
    return e.contains(m).iff(~e.contains(M))


def off_frame(m: Vertex, M: Vertex) -> Count:
    return P1.count(lambda e: ~in_frame(e, m, M))


def half_page(v: Vertex, m: Vertex, M: Vertex) -> Condition:
    return (P1.owns(m, v) & unclaimed(M, v)) | (P1.owns(M, v) & unclaimed(m, v))


def weight(m: Vertex, M: Vertex) -> Count:
    """Twice her pages on m and M, plus her half pages. A threat with these mains needs 2t + 1."""
    return 2 * count(lambda v: P1.owns(m, v) & P1.owns(M, v)) + count(lambda v: half_page(v, m, M))


def since(T: Time) -> Count:
    """Her moves since T."""
    return P1.count(lambda e: ~P1.at(T).owns(e))


def ends(play: Play, e: Edge) -> tuple[Vertex, Vertex]:
    u = play.choose(lambda u: e.contains(u))
    return u, play.choose(lambda v: e.contains(v) & (v != u))


def spoil_half_page(play: Play, m: Vertex, M: Vertex, liking: Callable[[Vertex], Count] | None = None) -> None:
    v = play.choose(lambda v: half_page(v, m, M), greatest=liking)
    play.claim(v, play.choose(lambda main: unclaimed(main, v), among=(m, M)))


def take_page(play: Play, x: Vertex, z: Vertex, liking: Callable[[Vertex], Count] | None = None) -> None:
    play.claim(z, play.choose(lambda y: free_leaf(y, x, z), greatest=liking))


def last_leaf(play: Play, x: Vertex) -> None:
    play.claim(x, play.fresh("y"))
    play.opponent_moves()


@lemma("Distraction Lemma on one board", GAME, P2, DOES_NOT_LOSE, to_move=P2)
def distraction(play: Play, u: Vertex, v: Vertex) -> None:
    """Lemma 1. He threatens for ever at v, and her answers at u only give her pendants."""
    play.given(P2.has(biclique(t, t - 2), mains=among(u, v)), "he has a core on u and v")
    play.given(~P1.threatens(), "she has no threat")
    play.given(~P1.has(biclique(t), main=u), "she has no K_{2,t} with the main u")
    a = play.fresh("a")
    play.claim(v, a)
    play.opponent_moves()
    play.check(P1.owns(u, a), "she must answer")
    play.again()


@theorem("P2 draws biclique(t+1,t-2) on one infinite board", GAME, P2, DOES_NOT_LOSE)
def draw(play: Play) -> None:
    a1, a2 = ends(play, play.opponent_moves())
    x = play.fresh("x")
    play.claim(x, play.fresh("y"))
    play.enter(opening, x, a1, a2)


def first_edge(play: Play, a1: Vertex, a2: Vertex, x: Vertex, *z: Vertex) -> None:
    play.invariant(
        distinct(a1, a2, x, *z) & P1.owns(a1, a2) & ~P2.owns(x, a1) & ~P2.owns(x, a2),
        "a1-a2 is her first edge, and holds no vertex of his",
    )


def only_a_star(play: Play, x: Vertex, a1: Vertex, a2: Vertex) -> None:
    play.invariant(P2.every_edge(lambda e: e.contains(x)), "he has only his star")
    first_edge(play, a1, a2, x)


@stage("opening", to_move=P1)
def opening(play: Play, x: Vertex, a1: Vertex, a2: Vertex) -> None:
    """He copies her: each leaf is an end of her last edge, other than a1 and a2, if he can join one to x."""

    def joinable(v: Vertex) -> Condition:
        return unclaimed(x, v) & ~v.among(a1, a2)

    only_a_star(play, x, a1, a2)
    play.invariant((P1.count() == P2.count()) & (P2.count() <= 2 * t - 2), "they have made as many moves")
    play.invariant(
        every(lambda m: count(lambda v: P1.owns(m, v) & joinable(v)) <= count([P2.owns(x, m)])),
        "only a leaf has a neighbour that he could still join, and only one",
    )
    e = play.opponent_moves()
    with play.rule("he copies her", P2.count() < 2 * t - 2):
        play.claim(x, play.choose(lambda y: e.contains(y) & joinable(y), default=play.fresh("y")))
        play.again()
    with play.otherwise("his star is complete"):
        with play.case("A: a large star", lambda m: (m != x) & (P1.degree(m) >= 2 * t - 2)) as [m]:
            play.enter(large_star, x, a1, a2, m)
        with play.otherwise("no large star"):
            play.enter(no_large_star, x, a1, a2)


def private(y: Vertex, x: Vertex, m: Vertex, T: Time) -> Condition:
    """A leaf that was not shared with her star at m, when his own was complete."""
    return P2.owns(x, y) & ~P1.at(T).owns(m, y)


@stage("large star", to_move=P2)
def large_star(play: Play, x: Vertex, a1: Vertex, a2: Vertex, m: Vertex) -> None:
    odd = P1.count(lambda e: ~e.contains(m))
    only_a_star(play, x, a1, a2)
    play.invariant((P1.count() == 2 * t - 1) & (P2.count() == 2 * t - 2), "his star is complete")
    play.invariant((m != x) & (odd <= 1), "all her edges hold m, or all but one")
    play.invariant(count(lambda y: P2.owns(x, y) & ~P1.owns(m, y)) <= 2 + 2 * odd, "few leaves are private")
    z, T = play.fresh("z"), play.now()
    with play.case("she has touched a private leaf", lambda y: private(y, x, m, T) & (P1.degree(y) >= 1)) as [y]:
        play.claim(z, y)
    with play.otherwise("she has not"):
        take_page(play, x, z, lambda y: count([P1.owns(m, y)]))
    play.opponent_moves()
    with play.case("she is perfect", P1.progress() >= 2 * t) as H:
        with play.rule("A1: z is her other main", z.among(H.mains)):
            play.enter(sharing, x, z, m, T)
        with play.otherwise("A2: it is not"):
            play.enter(second_page, x, z, *H.mains)
    with play.otherwise("A3: she has wasted a move"):
        play.enter(sharing, x, z, m, T)


@stage("no large star", to_move=P2)
def no_large_star(play: Play, x: Vertex, a1: Vertex, a2: Vertex) -> None:
    only_a_star(play, x, a1, a2)
    play.invariant((P1.count() == 2 * t - 1) & (P2.count() == 2 * t - 2), "his star is complete")
    play.invariant(every(lambda m: (m == x) | (P1.degree(m) <= 2 * t - 3)), "she has no large star")
    with play.case("B: she is perfect", P1.progress() >= 2 * t - 1) as H:
        z = play.fresh("z")
        take_page(play, x, z, lambda y: count([y.among(H.mains)]))
        play.enter(first_page, x, z, a1, a2, *H.mains)
    with play.otherwise("C: she has wasted a move"):
        last_leaf(play, x)
        play.enter(race, x, play.fresh("z"), a1, a2, play.now())


def old_frame(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex) -> None:
    """What case B says of her first 2t-1 edges, which are those that do not hold z."""

    def old(condition: Callable[[Edge], Condition]) -> Count:
        return P1.count(lambda e: ~e.contains(z) & condition(e))

    play.invariant(~P2.owns(x, z) & distinct(z, m, M), "z is neither a leaf nor a main of hers")
    play.invariant(P1.count(lambda e: ~e.contains(z)) == 2 * t - 1, "she has her edges")
    play.invariant(old(lambda e: ~in_frame(e, m, M)) <= 0, "they are in the frame")
    play.invariant(every(lambda v: (v == x) | (old(lambda e: e.contains(v)) <= 2 * t - 3)), "she has no large star")
    play.invariant(~open_leaf(m, x, z) & ~open_leaf(M, x, z), "a main that is a leaf is his page")


@stage("first page", to_move=P1)
def first_page(play: Play, x: Vertex, z: Vertex, a1: Vertex, a2: Vertex, m: Vertex, M: Vertex) -> None:
    first_edge(play, a1, a2, x, z)
    old_frame(play, x, z, m, M)
    play.invariant((leaves(x, z) >= 2 * t - 2) & (pages(x, z) == 1), "he has his star and a page")
    play.invariant(P1.degree(z) <= 0, "she has not touched z")
    play.opponent_moves()
    with play.case("B1: she stays perfect", P1.progress() >= 2 * t) as H:
        play.enter(second_page, x, z, *H.mains)
    with play.otherwise("she wastes a move"):
        last_leaf(play, x)
        with play.rule("B2: one block at most", blocks(x, z) <= 1):
            play.enter(race, x, z, a1, a2, play.now())
        with play.otherwise("B3: two blocks"):
            play.enter(two_blocks, x, z, a1, a2, m, M)


@stage("two blocks", to_move=P2)
def two_blocks(play: Play, x: Vertex, z: Vertex, a1: Vertex, a2: Vertex, m: Vertex, M: Vertex) -> None:
    first_edge(play, a1, a2, x, z)
    old_frame(play, x, z, m, M)
    play.invariant(leaves(x, z) >= 2 * t - 1, "he has his star")
    play.invariant((P1.degree(z) <= 2) & (blocks(x, z) >= 2), "her other two edges are blocks")
    play.enter(race, x, play.fresh("w"), a1, a2, play.now())


@stage("second page", to_move=P2)
def second_page(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex) -> None:
    """She is perfect with the mains m and M. If one of them is a leaf, he makes sure that it is a page."""
    play.invariant((x != z) & distinct(z, m, M), "z is not a main of hers")
    play.invariant((leaves(x, z) >= 2 * t - 2) & (pages(x, z) == 1), "he has his star and a page")
    play.invariant((P1.count() <= 2 * t) & (off_frame(m, M) <= 0), "all her edges are in the frame")
    play.invariant(~(P2.owns(x, m) & P2.owns(x, M)), "at most one main is a leaf")
    play.invariant(~(P2.owns(x, m) & P1.owns(z, m)) & ~(P2.owns(x, M) & P1.owns(z, M)), "she has not blocked it")
    take_page(play, x, z, lambda y: count([y.among(m, M)]))
    play.enter(pairing, x, z, m, M)


@stage("pairing", to_move=P1)
def pairing(play: Play, x: Vertex, z: Vertex, m: Vertex, M: Vertex) -> None:
    """Lemma 3. He holds her frame, and takes a page with each free move."""
    usable = count(lambda v: P2.owns(x, v) & (v != z) & v.among(m, M).implies(P2.owns(z, v)))
    play.invariant((x != z) & distinct(z, m, M), "z is not a main of hers")
    play.invariant(usable >= 2 * t - 2, "he has his star, not counting a main of hers unless it is a page")
    play.invariant(weight(m, M) <= 2 * t, "her frame is held")
    play.invariant((off_frame(m, M) + 2 <= pages(x, z)) & (off_frame(m, M) + 2 <= t), "he is two pages ahead")
    play.opponent_moves()
    with play.rule("he holds the frame", weight(m, M) > 2 * t):
        spoil_half_page(play, m, M)
        play.again()
    with play.rule("he takes a page", pages(x, z) < t):
        take_page(play, x, z)
        play.again()
    with play.otherwise("he distracts"):
        play.apply(distraction, z, x)


@stage("race", to_move=P2)
def race(play: Play, x: Vertex, z: Vertex, a1: Vertex, a2: Vertex, T: Time) -> None:
    """Lemma 4. At T he had one page or none, and she was too slow to win first. So she must block."""
    p, then = pages(x, z), P1.at(T)
    ahead = count(lambda y: P2.owns(x, y) & P2.at(T).owns(z, y))

    def blocks_then(v: Vertex) -> Count:
        return count(lambda y: P2.owns(x, y) & then.owns(v, y))

    def given_up(v: Vertex) -> Condition:
        return ~v.among(x, z) & ~P2.owns(x, v) & (then.degree(v) <= 2) & (blocks_then(v) >= 2)

    first_edge(play, a1, a2, x, z)
    play.invariant(~P2.owns(x, z) & (leaves(x, z) >= 2 * t - 1) & (p <= t), "he has his star")
    play.invariant((ahead <= 1) & (since(T) + ahead <= p), "he has taken a page with each move since T")
    play.invariant((then.degree(z) <= 2 * ahead) & (blocks_then(z) <= ahead), "she had few edges at z")
    play.invariant(then.progress() < 2 * t + ahead, "(a) she is too slow")
    play.invariant(
        every(lambda m: m.among(x, z) | (P1.count(lambda e: in_frame(e, m, z)) <= 2 * t - 2 + p)),
        "(b) she is slower still with z as a main",
    )
    play.invariant(then.count() <= 2 * t + 1, "(c) she had few edges")
    play.invariant((then.count() <= 2 * t + ahead) | some(given_up), "(c) or two of them are wasted")
    play.invariant(
        (ahead <= 0) | some(lambda m: (then.degree(m) >= t) & ~open_leaf(m, x, z)),
        "(d) she had many edges at a vertex where she cannot block",
    )
    with play.rule("he takes a page", p < t):
        take_page(play, x, z)
        play.opponent_moves()
        play.again()
    with play.otherwise("he has a core"):
        play.check(blocks(x, z) >= t - 1, "he cannot win at once, so she has blocked")
        with play.case("she has a K_{2,t} at z", P1.has(biclique(t), main=z)) as K:
            blocked_pages = count(lambda y: P2.owns(x, y) & P1.owns(z, y) & P1.owns(K.mains[1], y))
            play.check(blocked_pages >= t - 2, "all but two of its pages are leaves")
            play.apply(distraction, x, z)
        with play.otherwise("she has none"):
            play.apply(distraction, z, x)


@stage("sharing", to_move=P2)
def sharing(play: Play, x: Vertex, z: Vertex, m: Vertex, T: Time) -> None:
    """Cases A1 and A3. At T nearly all his leaves were shared with m, so his pages spoil her half pages on m and z."""
    p, then = pages(x, z), P1.at(T)
    odd = then.count(lambda e: ~e.contains(m))
    lead = count(lambda y: private(y, x, m, T) & P2.owns(z, y)) - count(lambda y: private(y, x, m, T) & P1.owns(z, y))
    perfect = P1.progress() >= P1.count()
    touched = some(lambda y: private(y, x, m, T) & (then.degree(y) >= 1))
    play.invariant(distinct(x, z, m) & (P2.degree(x) == 2 * t - 2) & (p <= t), "he has his star")
    play.invariant(every(lambda v: P2.owns(z, v).implies(P2.owns(x, v))), "his edges at z are pages")
    play.invariant(~open_leaf(m, x, z), "if m is a leaf, it is a page")
    play.invariant((then.count() == 2 * t - 1) & (odd <= 1) & (then.degree(z) <= 0), "she had a large star")
    play.invariant(count(lambda y: private(y, x, m, T)) <= 2 + 2 * odd, "few leaves are private")
    play.invariant(since(T) == p, "he has taken a page with each move since T")
    play.invariant(perfect.implies(off_frame(m, z) < p), "she can be perfect only with the mains m and z")
    play.invariant((blocks(x, z) < p) | (lead <= 0) | ((lead <= 1) & touched), "he takes private leaves last")
    with play.rule("he has a core", p >= t):
        with play.rule("she threatens", P1.threatens()):
            spoil_half_page(play, m, z)
            play.enter(creeping, x, z, m, play.fresh("r"), play.now())
        with play.rule("she has few edges at x", P1.degree(x) < t):
            play.apply(distraction, x, z)
        with play.otherwise("she has few at z"):
            play.apply(distraction, z, x)
    with play.rule("a leaf is free", some(lambda y: free_leaf(y, x, z))):
        take_page(play, x, z, lambda y: count([then.owns(m, y)]))
        play.opponent_moves()
        play.again()
    with play.otherwise("she has blocked every time"):
        with play.rule("he needs a reserve", P1.owns(m, x) & (weight(m, z) >= 2 * t)):
            v = play.choose(lambda v: in_reserve(v, x, z, m))
            with play.rule("the odd edge holds it", P1.degree(v) >= 2):
                w = play.choose(lambda w: P1.owns(v, w) & (w != m))
                creep(play, x, z, m, play.choose(lambda r: in_reserve(r, x, z, m) & ~r.among(v, w)))
            with play.otherwise("it does not"):
                creep(play, x, z, m, v)
        with play.otherwise("he needs none"):
            creep(play, x, z, m, play.fresh("r"))  # a fresh r stands for no reserve


def in_reserve(r: Vertex, x: Vertex, z: Vertex, m: Vertex) -> Condition:
    """With z-r he would spoil a half page of hers, and begin a page of his own."""
    return P1.owns(m, r) & unclaimed(z, r) & unclaimed(x, r)


def creep(play: Play, x: Vertex, z: Vertex, m: Vertex, r: Vertex) -> None:
    play.claim(z, play.fresh("a"))
    play.enter(creeping, x, z, m, r, play.now())


@stage("creeping", to_move=P1)
def creeping(play: Play, x: Vertex, z: Vertex, m: Vertex, r: Vertex, T: Time) -> None:
    """Lemma 5. He makes his last page from a new vertex a, with z-a and x-a. If she takes x-a, he begins again."""

    def begun(v: Vertex) -> Condition:
        return P2.owns(z, v) & unclaimed(x, v)

    def new(v: Vertex) -> Condition:
        return P2.owns(z, v) & ~P2.owns(x, v) & ~P1.owns(m, v) & ~v.among(m, x, r)

    core, then = pages(x, z) >= t, P1.at(T)
    spare = P1.count(lambda e: ~then.owns(e) & ~in_frame(e, m, z) & ~e.contains(x))  # off the frame, and not x-r
    spare += count(lambda v: P1.owns(x, v) & ~then.owns(x, v) & ~v.among(m, z, r) & ~new(v))
    can_force = half_page(x, m, z) & (weight(m, z) >= 2 * t) & ~in_reserve(r, x, z, m)
    gets_x = (P1.owns(m, x) & P1.owns(z, x)) | can_force
    play.invariant(distinct(x, z, m, r) & (leaves(x, z) >= 2 * t - 2) & (pages(x, z) >= t - 1), "he has his star")
    play.invariant(core | some(lambda a: begun(a) & new(a)), "he has a core, or has begun its last page")
    play.invariant(weight(m, z) <= 2 * t, "her frame is held")
    play.invariant(then.count(lambda e: ~in_frame(e, m, z)) <= 1, "at T only the odd edge was off the frame")
    play.invariant(then.count(lambda e: e.contains(r) & ~e.contains(m)) <= 0, "it does not hold r")
    play.invariant(every(lambda v: count(lambda w: then.owns(v, w) & (new(v) | new(w))) <= 0), "nor a new vertex")
    play.invariant(spare + count([P1.owns(x, r)]) <= count([core]), "her first spare move gives him a core")
    play.invariant(spare + count([gets_x]) <= count([core, begun(r)]), "to make x her page costs her a spare move")
    play.opponent_moves()
    with play.rule("he holds the frame", weight(m, z) > 2 * t):
        spoil_half_page(play, m, z, lambda v: 2 * count([v == x]) + count([v == r]))
        play.again()
    with play.rule("he distracts", core):
        play.apply(distraction, x, z)
    with play.rule("he completes a page", some(begun)):
        play.claim(x, play.choose(begun, least=lambda v: count([v == r])))
        play.again()
    with play.otherwise("he begins again"):
        play.claim(z, play.fresh("a"))
        play.again()
