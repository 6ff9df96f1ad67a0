"""One small claim on each kind of board that is not complete."""

from ramseycheck import P1, Game, lemma, path, theorem, unclaimed, wins_within


def declare(board):
    @theorem(f"a path on {board}", Game(path(3), board), P1, wins_within(2))
    def two_edges(play):
        a = play.fresh("a", on=1)
        play.claim(a, play.fresh("b", on=a))
        e = play.opponent_moves()
        play.check(e.on(1) | e.on(2))

    @lemma(f"an edge at a on {board}", Game(path(3), board), P1, wins_within(1), to_move=P1)
    def one_more(play, a, b):
        play.given(P1.on(a).degree(a) >= 1)
        play.given(unclaimed(a, b))


for each in ("infinite+infinite", "4+infinite", "4+3"):
    declare(each)


@theorem("a path on K2,3", Game(path(3), "K2,3"), P1, wins_within(2))
def on_a_graph(play):
    play.claim(*play.choose(lambda u, v: unclaimed(u, v)))
    play.opponent_moves()


@lemma("an edge at a on a graph", Game(path(3), "1-2 2-3 1-3 3-4"), P1, wins_within(1), to_move=P1)
def graph_lemma(play, a, b):
    play.given((P1.degree(a) >= 1) & unclaimed(a, b))
