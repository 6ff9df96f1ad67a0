"""Making moves. A move is one number: its two ends, and its board."""

from ramseycheck.solving.compiled.bits import members
from ramseycheck.solving.compiled.compiler import helper
from ramseycheck.solving.draws.compiled.state import HER, PLIES, VERTICES, Position


@helper
def move_of(a: int, b: int, board: int) -> int:
    return (board * VERTICES + b) * VERTICES + a


@helper
def ends_of(move: int) -> tuple[int, int, int]:
    return move % VERTICES, move // VERTICES % VERTICES, move // VERTICES**2


@helper
def in_names(p: Position, move: int) -> int:
    """Return the move as the position from which the line began would write it."""
    a, b, board = ends_of(move)
    return move_of(_name(p, a), _name(p, b), board)


@helper
def play(p: Position, move: int) -> None:
    """Make the move. A vertex that she lists stays paired, and one that he lists starts unpaired."""
    a, b, board = ends_of(move)
    p.line[min(p.played, PLIES - 1)] = in_names(p, move)
    p.played += 1
    for vertex in range(p.size, max(a, b) + 1):
        p.name[vertex] = p.named
        p.named += 1
        p.size += 1
        p.on_board[board] |= 1 << vertex
        if p.turn == HER and p.hub & p.on_board[board]:
            pair(p, vertex)
    toggle(p, p.turn, a, b)
    p.turn ^= 1


@helper
def pair(p: Position, vertex: int) -> None:
    p.paired |= 1 << vertex
    for main in members(p.hub):
        toggle(p, HER, main, vertex)


@helper
def toggle(p: Position, player: int, a: int, b: int) -> None:
    """Give the player a free edge, or take it back."""
    p.link[player, a] ^= 1 << b
    p.link[player, b] ^= 1 << a


@helper
def touched(p: Position, player: int, board: int) -> int:
    """Return the ends of the player's edges on this board."""
    ends = 0
    for vertex in members(p.on_board[board]):
        ends |= p.link[player, vertex]
    return ends


@helper
def _name(p: Position, vertex: int) -> int:
    return p.name[vertex] if vertex < p.size else p.named + vertex - p.size
