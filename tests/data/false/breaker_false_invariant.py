"""False: she never has 99 edges, though the strategy is right."""

from ramseycheck import DOES_NOT_LOSE, P1, P2, Game, cycle, parameter, stage, theorem, unclaimed, vertex

N = parameter("n", 4)
GAME = Game(cycle(4), f"K2,{N}", "maker-breaker")


@stage("pairing", to_move=P1)
def pairing(play):
    x, y = vertex("a1"), vertex("a2")
    play.invariant(P1.count() >= 99, "she has 99 edges")
    e = play.opponent_moves()
    with play.case("the mate is free", lambda m, p: e.contains(p) & ~p.among([x, y]) & unclaimed(m, p)) as (m, p):
        play.claim(m, p)
    with play.otherwise():
        u, v = play.choose(lambda u, v: unclaimed(u, v))
        play.claim(u, v)
    play.again()


@theorem("Breaker wins", GAME, P2, DOES_NOT_LOSE)
def breaker(play):
    play.enter(pairing)
