"""One whole search, from the start position to a certificate that is still to be checked."""

from __future__ import annotations

from dataclasses import replace

from ramseycheck.kernel.game.rules import Player
from ramseycheck.solving.status import SearchLog
from ramseycheck.solving.wins import limits
from ramseycheck.solving.wins.certificate import certificate_lines
from ramseycheck.solving.wins.principal import principal_line
from ramseycheck.solving.wins.start import NumberedStart
from ramseycheck.solving.wins.state import NEVER, SEVERAL
from ramseycheck.solving.wins.strategy import Answer, Node, moves_of
from ramseycheck.solving.wins.tree import Search


class _GiveUp(Exception):
    """Ends the search, with the reason as its message."""


def search_for_win(log: SearchLog, start: NumberedStart, effort: int | None) -> None:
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


def _deepen(log: SearchLog, start: NumberedStart, effort: int | None) -> Answer | Node:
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
        moves = "1 move" if most == 1 else f"{most} moves"
        raise _GiveUp(f"the search found no win within {moves}, but it does not try every move")
    return found


def _search(search: Search, start: NumberedStart, budget: int) -> Answer | Node | int:
    hers, his = (start.winning_edges(player) for player in Player)
    if start.to_move is Player.FIRST:
        return () if hers else search.first_to_move(budget, SEVERAL if his[1:] else sum(map(start.mask, his)))
    return NEVER if his else search.second_to_move(budget, SEVERAL if hers[1:] else sum(map(start.mask, hers)))
