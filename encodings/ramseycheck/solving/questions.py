"""Finding a game's value by asking whether a player can win within so many moves."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import BOTH, Game, Player, Rules
from ramseycheck.solving.solution import Solution, Winner

Oracle = Callable[[Player, int | None], bool]
"""Whether the player can force a win within so many of her own moves (None: any number)."""

Observer = Callable[[str, Solution], None]
"""Is told now and then what is being done, and what is established so far."""

MAX_WITHIN = 1_000_000


def unobserved(stage: str, so_far: Solution) -> None:
    pass


def pose(game: Game, position: Position | None, to_move: Player | None, within: int | None = None) -> Solution:
    """A question with no answer yet. By default P2 is to move just if P1 owns more edges."""
    position = position or Position()
    if within is not None and not 0 <= within <= MAX_WITHIN:
        raise InputError(f"the number of moves must be from 0 to {MAX_WITHIN:,}, not {within}")
    to_move = to_move or (Player.SECOND if len(position.first) > len(position.second) else Player.FIRST)
    Referee.start(game, position, to_move)
    return Solution(game, position, to_move=to_move, within=within)


def decide(question: Solution, wins: Oracle) -> Iterator[Solution]:
    """What is established after each step. The last one has a winner."""
    rules, within = question.game.rules, question.within
    players = list(BOTH) if within is None and rules is not Rules.MAKER_BREAKER else [Player.FIRST]
    facts: dict[Player, str] = {}
    # Stealing needs only that an extra edge does no harm, so it holds on every board.
    if rules is Rules.STRONG and within is None and not question.position.claimed:
        players = [question.to_move]
        facts[question.to_move.other] = f"{question.to_move.other} cannot win, by strategy stealing"

    def so_far() -> Solution:
        return replace(question, established=tuple(facts[player] for player in BOTH if player in facts))

    yield so_far()
    for player, moves in _questions(question, players):
        if wins(player, moves):
            yield replace(question, winner=Winner(player.side), moves=moves)
            return
        limited = moves is not None and moves < room(question, player)
        facts[player] = f"{player} cannot win" + (f" within {moves} move{'s' * (moves != 1)}" if limited else "")
        yield so_far()
    if within is not None:
        yield replace(question, winner=Winner.NONE_WITHIN)
    else:
        yield replace(question, winner=Winner.SECOND if rules is Rules.MAKER_BREAKER else Winner.DRAW)


def room(question: Solution, player: Player) -> int:
    """How many moves the player makes if the board fills."""
    game = question.game
    unclaimed = (game.board.edge_count(game.target.uniformity) or 0) - len(question.position.claimed)
    return (unclaimed + (player is question.to_move)) // 2


def _questions(question: Solution, players: list[Player]) -> Iterator[tuple[Player, int | None]]:
    """Fewer moves first, so that the first win has the least number."""
    game, within = question.game, question.within
    if game.rules.avoiding and within is None:
        yield from ((player, None) for player in players)
        return
    most = max(room(question, player) for player in players)
    for moves in range((most if within is None else min(most, within)) + 1):
        for player in players:
            enough = game.rules.avoiding or len(question.position.edges(player)) + moves >= len(game.target.edges)
            if enough and moves <= room(question, player):
                yield player, moves
