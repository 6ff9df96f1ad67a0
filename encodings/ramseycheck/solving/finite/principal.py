"""Best play: the winner's fastest moves, against a loser who holds out as long as possible."""

from collections.abc import Iterator

from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.solved.statement import Value, Winner
from ramseycheck.solving.finite.engine import Contest, Engine


def principal_line(value: Value, engine: Engine) -> tuple[Edge, ...]:
    """Return best play up to the copy that decides the game, or nothing if no copy does."""
    contest = _won_contest(value, engine)
    return tuple(engine.board.named[edge] for edge in _line(contest, engine)) if contest else ()


def first_move(value: Value, engine: Engine) -> Edge:
    """Return a best move in the position, whoever wins it."""
    position, mover = value.position, value.to_move
    if contest := _won_contest(value, engine):
        return engine.board.named[next(_line(contest, engine))]
    if engine.rules is Rules.MAKER_BREAKER and mover is Player.FIRST:
        # Maker cannot win, but Breaker may still err.
        return engine.board.named[engine.promising(engine.contest(position, mover, mover, None))]
    return engine.board.named[engine.sure_move(engine.contest(position, mover, mover.other, None))]


def _won_contest(value: Value, engine: Engine) -> Contest | None:
    breaker_wins = value.winner is Winner.SECOND and engine.rules is Rules.MAKER_BREAKER
    if value.winner not in (Winner.FIRST, Winner.SECOND) or breaker_wins:
        return None
    return engine.contest(value.position, value.to_move, Player.of(value.winner), value.moves)


def _line(contest: Contest, engine: Engine) -> Iterator[int]:
    while True:
        move = engine.sure_move(contest) if contest.attacking else _resistance(contest, engine)
        yield move
        if contest.attacking != engine.rules.avoiding and move in engine.completing(contest, contest.attacking):
            return
        contest = contest.after(move)


def _resistance(contest: Contest, engine: Engine) -> int:
    """Return a move for a defender who loses, in exactly `contest.moves` if those are counted."""
    completing = engine.completing(contest, of_attacker=not engine.rules.avoiding)
    if completing and not engine.rules.avoiding:
        return completing[0]
    if contest.moves:
        return engine.sure_move(contest._replace(moves=contest.moves - 1))
    return min(engine.unclaimed(contest), key=completing.__contains__)
