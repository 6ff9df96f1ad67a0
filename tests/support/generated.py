"""Random conditions, positions and strategies, written in the script language."""

from itertools import combinations
from random import Random

import pytest

import ramseycheck as r
from ramseycheck import EITHER, P1, P2
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.script.context import current_game
from ramseycheck.script.settling import settled

GRAPHS = [r.complete(3), r.path(3), r.path(4), r.Hypergraph.of("1-2 3-4"), r.complete_bipartite(1, 3), r.cycle(4)]
TRIPLE_SYSTEMS = [r.path(3).lift(3), r.complete(3).lift(3), r.Hypergraph.of("1-2-3 3-4-5")]
RULES = ["strong", "strong", "maker-breaker", "avoidance", "shared-avoidance"]


def seeds(quick, all_told):
    """The first few are in the default tier."""
    return [*range(quick), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(quick, all_told))]


def on_disjoint_boards():
    return len(current_game()[0].board.parts) > 1


class Conditions:
    """Conditions on the vertices, moves and times that are in scope."""

    def __init__(self, random, uniformity, vertices=(), moves=(), times=()):
        self.random, self.uniformity = random, uniformity
        self.vertices, self.moves, self.times = list(vertices), list(moves), list(times)

    def within(self, vertices=(), moves=()):
        # New names count twice, so that most bodies mention them.
        more = [*self.vertices, *vertices, *vertices], [*self.moves, *moves, *moves]
        return Conditions(self.random, self.uniformity, *more, self.times)

    def side(self):
        side = self.random.choice([P1, P1, P2, P2, EITHER])
        side = side.on(self.board()) if on_disjoint_boards() and self.random.random() < 0.3 else side
        return side.at(self.random.choice(self.times)) if self.times and self.random.random() < 0.3 else side

    def board(self):
        return self.random.choice([1, 2, *self.vertices[-2:], *self.moves[-1:]])

    def edge(self):
        if self.moves and self.random.random() < 0.4:
            return self.random.choice(self.moves)
        repeats = len(self.vertices) < self.uniformity or self.random.random() < 0.1
        return r.edge((self.random.choices if repeats else self.random.sample)(self.vertices, k=self.uniformity))

    def atom(self):
        choice = self.random.choice
        if not self.vertices:
            return self.copy()
        if on_disjoint_boards() and self.random.random() < 0.25:
            return choice([choice(self.vertices), self.edge()]).on(self.board())
        return choice(
            [
                lambda: choice(self.vertices) == choice(self.vertices),
                lambda: self.edge().contains(choice(self.vertices)),
                lambda: self.edge() == self.edge(),
                lambda: self.side().owns(self.edge()),
                lambda: self.side().owns(self.edge()),
                lambda: r.unclaimed(self.edge()),
            ]
        )()

    def copy(self):
        pattern = self.random.choice(GRAPHS if self.uniformity == 2 else TRIPLE_SYSTEMS)
        placed = self.random.sample(pattern.vertices, self.random.randrange(3)) if self.vertices else []
        roles = {vertex: self.random.choice(self.vertices) for vertex in placed}
        return self.side().progress(pattern, **roles) >= self.random.randint(1, len(pattern.edges))

    def count(self, depth):
        ways = [
            lambda: self.side().count(lambda e: self.within(moves=[e]).any(depth - 1) if self.vertices else True),
            lambda: r.count(lambda w: self.within([w]).any(depth - 1)),
            lambda: r.count(self.any(depth - 1) for _ in range(2)),
            lambda: self.side().degree(self.random.sample(self.vertices, min(1, len(self.vertices)))),
        ]
        return self.random.choice([1, 1, 1, 2, -1]) * self.random.choice(ways)()

    def formula(self, depth=2):
        return settled(self.any(depth).formula)

    def any(self, depth=2):
        if depth <= 0:
            return self.atom() if self.random.random() < 0.5 else ~self.atom()
        among = self.random.choices(self.vertices, k=3) if self.vertices and self.random.random() < 0.4 else None
        condition = self.random.choice(
            [
                self.atom,
                self.copy,
                lambda: self.any(depth - 1) & self.any(depth - 1),
                lambda: self.any(depth - 1) | self.any(depth - 1),
                lambda: r.some(lambda u: self.within([u]).any(depth - 1), among),
                lambda: r.some(lambda u, v: self.within([u, v]).any(depth - 1), among),
                lambda: self.count(depth) >= self.random.randint(0, 3),
                lambda: self.count(depth) + self.count(depth) >= self.random.randint(-1, 3),
            ]
        )()
        return condition if self.random.random() < 0.5 else ~condition


class ProgressConditions(Conditions):
    """Also progress against a count."""

    def copy(self):
        if self.random.random() < 0.3:
            return super().copy()
        pattern = self.random.choice(GRAPHS if self.uniformity == 2 else TRIPLE_SYSTEMS)
        placed = self.random.sample(pattern.vertices, self.random.randrange(3)) if self.vertices else []
        roles = {vertex: self.random.choice(self.vertices) for vertex in placed}
        return self.side().progress(pattern, **roles) >= self.count(0) + self.random.randint(-1, 2)


def random_position(random, uniformity, size):
    edges = [*combinations(map(str, range(1, size + 1)), uniformity)]
    chosen = random.sample(edges, random.randint(1, min(8, len(edges) - 1)))
    cut = random.randint(0, len(chosen))
    return Position.of(chosen[:cut], chosen[cut:])


def random_claim(random, board):
    """A short strategy with choices, cases, side claims and perhaps a loop."""
    target = random.choice(GRAPHS[:5] if random.random() < 0.85 else TRIPLE_SYSTEMS[:1])
    game = r.Game(target, board, random.choice(RULES))
    player, opponent = random.choice([(P1, P2), (P2, P1)])
    uniformity, rounds = target.uniformity, random.randint(1, 2)
    goals = [r.holds_out(rounds + (player is P2))] * 3 + [r.wins_within(rounds + 1)]
    looping = game.board.fixed and game.board.edge_count(2) <= 6 and random.random() < 0.6
    goal = random.choice([r.DOES_NOT_LOSE, r.DOES_NOT_LOSE, r.WINS] if looping else goals)
    labels = [f"w{i}" for i in range(uniformity)]

    def own_move(play, scope):
        style = random.random()
        if style < 0.25 and not looping:
            kept = random.sample(scope.vertices, min(len(scope.vertices), random.randrange(uniformity)))
            where = {random.choice(["on", "on", "off"]): scope.within(kept).board()} if on_disjoint_boards() else {}
            ends = [*kept, *(play.fresh(**where) for _ in range(uniformity - len(kept)))]
        elif style < 0.5:
            ends = play.choose(lambda *e: r.unclaimed(e) & (scope.within(e).any(0) | r.safe(e)), names=labels)
        else:
            ends = play.choose(lambda *e: r.safe(e) if game.rules.avoiding else r.unclaimed(e), names=labels)
        play.claim(ends)
        return scope.within(ends)

    def rest(play, scope, left):
        if not left:
            return play.enter(loop) if looping else None
        split = random.random()
        if split < 0.4 and not game.rules.avoiding:
            with play.case("threat", opponent.threatens()):
                play.block()
                reply(play, scope, left)
            with play.otherwise():
                return reply(play, own_move(play, scope), left)
        if split < 0.6:
            with play.case("one", scope.any(1)):
                reply(play, own_move(play, scope), left)
            with play.otherwise() if random.random() < 0.7 else play.case("two", scope.any(1)):
                return reply(play, own_move(play, scope), left)
        return reply(play, own_move(play, scope), left)

    def reply(play, scope, left):
        scope = scope.within(moves=[play.opponent_moves()])
        if random.random() < 0.6:
            play.check(scope.any() | scope.any(1))
        scope.times = [*scope.times, play.now()]
        rest(play, scope, left - 1)

    @r.stage("loop", to_move=player)
    def loop(play):
        rest(play, Conditions(random, uniformity), 1)

    @r.theorem("generated", game, player, goal)
    def strategy(play):
        moves = [play.opponent_moves()] if player is P2 else []
        rest(play, Conditions(random, uniformity, moves=moves), 1 if looping else rounds)

    return strategy.build()


def generated(seed, board):
    """The first strategy from this seed that keeps to what a window can decide."""
    random = Random(seed)
    while True:
        try:
            claim = random_claim(random, board)
            if not any(each.unstatable for each in list(obligations(claim))):
                return claim
        except r.InputError:
            continue
