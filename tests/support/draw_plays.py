"""Playing a certified strategy under the referee, against an attacker who makes threats for as long as she can."""

import random

from ramseycheck.kernel.game.copies import edges_of, find_copy, winning_edge
from ramseycheck.positions.progress import best_copy
from ramseycheck.solving.following.bundle import strategy_in
from support.draw_prover import as_lines


def hostile_move(referee, rng, noise):
    """She wins or blocks if she can. Otherwise she mostly takes an edge of her best copy, or of his."""
    target, position, board, player = referee.target, referee.position, referee.board, referee.to_move
    for each in (player, player.other):
        if edge := winning_edge(target, position, [each], board):
            return edge
    if rng.random() < noise:
        edges = list(map(frozenset, board.edges(position.touched, target.uniformity)))
    elif threat := find_copy(target, position, [player], target.size - 2, board=board):
        edges = edges_of(target, threat)
    else:
        edges = edges_of(target, best_copy(target, position, player.other if rng.random() < 0.2 else player, board)[1])
    return rng.choice([edge for edge in edges if edge not in position.claimed])


def hostile_game(strategy, seed, moves):
    rng, game = random.Random(seed), strategy.begin()
    noise = rng.choice([0, 0.1, 0.4])
    for _ in range(moves):
        if not game.referee.over:
            game = strategy.after(game, hostile_move(game.referee, rng, noise))
    return game


def survives(rows, seed, moves):
    strategy = strategy_in(as_lines(rows))
    return hostile_game(strategy, seed, moves).referee.winner is not strategy.player.other
