"""Plain minimax, and random small games for it. It shares nothing with the search or the checker."""

from functools import cache
from itertools import combinations, permutations
from math import comb, inf

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import Game, Player, Rules
from ramseycheck.solving.solution import pose
from support.boards import edges_by_hand, random_board


def moves_needed(question, attacker):
    """The least number of her own moves in which the attacker can force a win, or inf."""
    game, position, rules = question.game, question.position, question.game.rules
    vertices = game.board.vertices(position.touched)
    edges = map(frozenset, combinations(vertices, game.target.uniformity))
    if not game.board.complete:
        edges = edges_by_hand(game.board, game.target.uniformity)
        vertices = sorted(set().union(*edges))
    bit = {edge: 1 << i for i, edge in enumerate(edges)}
    placed = (
        [bit.get(frozenset(places[i] for i in edge)) for edge in game.target.shape]
        for places in permutations(vertices, len(game.target.vertices))
    )
    copies = {sum(copy) for copy in placed if all(copy)}
    through = {edge: [copy for copy in copies if copy & edge] for edge in bit.values()}

    @cache
    def needs(own, other, mover):
        values = []
        for edge in bit.values():
            if edge & (own | other):
                continue
            built = own | edge | (other if rules is Rules.SHARED_AVOIDANCE else 0)
            breaking = rules is Rules.MAKER_BREAKER and mover is Player.SECOND
            if not breaking and any(copy & built == copy for copy in through[edge]):
                later = 0 if (mover is attacker) != rules.avoiding else inf
            else:
                later = needs(other, own | edge, mover.other)
            values.append(later + (mover is attacker))
        return (min if mover is attacker else max)(values, default=inf)

    mover = question.to_move
    return needs(*(sum(bit[edge] for edge in position.edges(each)) for each in (mover, mover.other)), mover)


def value(question):
    """The winner and the moves, as `solve` should report them."""
    rules, first = question.game.rules, moves_needed(question, Player.FIRST)
    if question.within is not None:
        return ("first", first) if first <= question.within else ("none-within", None)
    for winner, moves in (("first", first), ("second", moves_needed(question, Player.SECOND))):
        if moves < inf:
            return winner, None if rules.avoiding else moves
    return "second" if rules is Rules.MAKER_BREAKER else "draw", None


def random_question(random, rules, most_unclaimed=8):
    """A small target, and a position with few unclaimed edges in which the game is not over."""
    uniformity = random.choice([2, 2, 2, 3, 3, 4])
    size = random.randint(uniformity + 1, 7 if uniformity == 2 else 6)
    order = random.randint(uniformity + (random.random() < 0.95), min(6, size + (random.random() < 0.1)))
    possible = list(combinations(range(order), uniformity))
    edges = random.sample(possible, min(len(possible), random.choice([1, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6])))
    game = Game(Hypergraph.of(edges), size, rules)
    board = [frozenset(edge) for edge in combinations("abcdefg"[:size], uniformity)]
    unclaimed = random.choice([most_unclaimed] * 4 + [random.randint(0, most_unclaimed)])
    position = Position()
    for edge in random.sample(board, len(board)):
        player = random.choice(list(Player))
        for owner in (player, player.other):
            if comb(size, uniformity) - len(position.claimed) > unclaimed and edge not in position.claimed:
                after = Referee.start(game, position, owner).play(edge)
                position = position if after.copy else after.position
    if comb(size, uniformity) - len(position.claimed) > most_unclaimed:
        return random_question(random, rules, most_unclaimed)
    return pose(game, position, random.choice(list(Player)), random.choice([None, None, random.randint(0, 4)]))


def random_board_question(random, rules, most_unclaimed=8):
    """The same on a board that is not complete. The target is mostly a part of the board, so that it fits."""
    uniformity = random.choice([2, 2, 2, 3])
    board = random_board(random, uniformity, most_unclaimed + random.choice([0, 0, 4]))
    edges = edges_by_hand(board, uniformity)
    target = Hypergraph.of(map(sorted, random.sample(edges, min(len(edges), random.choice([2, 2, 3, 3, 4])))))
    game, position = Game(target, board, rules), Position()
    for edge in random.sample(edges, max(len(edges) - most_unclaimed, random.choice([0, 0, 1, 2]))):
        after = Referee.start(game, position, random.choice(list(Player))).play(edge)
        position = position if after.copy else after.position
    if len(edges) - len(position.claimed) > most_unclaimed or len(target.vertices) > 6:
        return random_board_question(random, rules, most_unclaimed)
    return pose(game, position, random.choice(list(Player)), random.choice([None, None, random.randint(0, 4)]))
