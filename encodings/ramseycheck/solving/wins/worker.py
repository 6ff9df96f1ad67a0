"""One whole search, from the start position to a certificate that is still to be checked."""

from dataclasses import replace
from itertools import islice

from ramseycheck.kernel.game.names import moves_text
from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.threats import threats
from ramseycheck.solving.start import Start
from ramseycheck.solving.status import SearchLog
from ramseycheck.solving.wins import limits
from ramseycheck.solving.wins.principal import principal_line
from ramseycheck.solving.wins.state import NEVER, SEVERAL
from ramseycheck.solving.wins.strategy import Answer, Node, certificate_lines, moves_of
from ramseycheck.solving.wins.tree import Search


class _GiveUp(Exception):
    """Ends the search, with the reason as its message."""


def search_for_win(log: SearchLog, start: Start, effort: int | None) -> None:
    """Search, and leave the certificate of a win in the log, or the reason why there is none."""
    try:
        with log.searching():
            found = _deepen(log, start, effort)
    except _GiveUp as error:
        log.update(stopped_by=str(error))
        return
    log.update(stage="writing the certificate of the win", timed=False, found=True)
    moves = found.moves if isinstance(found, Node) else moves_of(found)
    log.offer_certificate(certificate_lines(start, found, moves), line=principal_line(start, found))


def _deepen(log: SearchLog, start: Start, effort: int | None) -> Answer | Node:
    def check(moves: list[int]) -> None:
        log.status = replace(log.status, line=start.named_line(moves))
        if effort is not None and search.effort > effort:
            raise _GiveUp("the search found no win with its default effort; give a timeout to search for longer")
        if search.remembered > limits.MAX_REMEMBERED:
            raise _GiveUp("the search found no win before its table of positions was full")

    most, within = limits.most_moves(len(start.game.target.edges)), log.status.solution.within
    most = most if within is None else min(most, within)
    log.update(stage="listing the target's patterns")
    search = Search(start, most, check)
    log.visited = lambda: search.positions
    found: Answer | Node | int = 0
    while isinstance(found, int) and found < NEVER:
        log.update(stage=f"searching for a win, with a budget of {found}")
        found = _search(search, start, found) if most else NEVER
    if isinstance(found, int):
        raise _GiveUp(f"the search found no win within {moves_text(most)}, but it does not try every move")
    return found


def _search(search: Search, start: Start, budget: int) -> Answer | Node | int:
    hers, his = (_winning_edges(start, player) for player in Player)
    if start.to_move is Player.FIRST:
        return () if hers else search.first_to_move(budget, SEVERAL if his[1:] else sum(map(start.mask, his)))
    return NEVER if his else search.second_to_move(budget, SEVERAL if hers[1:] else sum(map(start.mask, hers)))


def _winning_edges(start: Start, player: Player) -> list[Edge]:
    """List up to two of the player's winning edges. One with a fresh vertex stands for many, so it comes twice."""
    game, position, builders = start.game, start.position, start.game.rules.builders(player)
    found = threats(game.target, position, builders, game.board) if builders else ()
    listed = (each.missing for each in found for _ in range(1 if each.missing <= position.touched else 2))
    return list(islice(listed, 2))
