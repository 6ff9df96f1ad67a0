"""Running the draw search in the test's own process."""

import random
from types import SimpleNamespace

from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import IllegalPlay
from ramseycheck.kernel.game.rules import Player
from ramseycheck.solving.draws.limits import accepted_shape
from ramseycheck.solving.draws.worker import search_for_draw
from ramseycheck.solving.solution import pose
from ramseycheck.solving.status import SearchLog
from support.solving import lines_of

HER_CORE = "x-y x-a x-b x-c y-a y-b y-c"
HIS_CORE = "u-v u-p u-q u-r v-p v-q v-r"


def searched(question, effort=2000, file=None):
    """The last status, and the lines of its certificate, which have not been checked."""
    log = SearchLog(question)
    search_for_draw(log, accepted_shape(question.game.target), effort, file)
    return SimpleNamespace(**vars(log.status), lines=lines_of(log.status.solution))


def late_question(game, seed):
    """Each player has a core or most of a copy, somewhere among a few vertices, and some stray edges."""
    chance, target = random.Random(seed), game.target
    while True:
        owned = [set(), set()]
        for own, other in (owned, owned[::-1]):
            part = chance.randrange(len(game.board.parts))
            names = [game.board.named(str(i), part) for i in range(len(target.vertices) + chance.randint(2, 8))]
            image = chance.sample(names, len(target.vertices))
            kept = chance.sample(target.shape, len(target.edges) - chance.randint(2, 4))
            if chance.random() < 0.6:
                kept = [edge for edge in target.shape if target.vertices.index("p1") not in edge]
            own |= {frozenset(image[vertex] for vertex in edge) for edge in kept}
            own |= {frozenset(chance.sample(names, 2)) for _ in range(chance.randint(0, 4))}
            own -= other
        try:
            return pose(game, Position(*map(frozenset, owned)), chance.choice(list(Player)))
        except IllegalPlay:
            continue
