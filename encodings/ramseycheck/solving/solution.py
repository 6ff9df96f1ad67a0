"""A question about a game, and its solution: what is known so far, and how a finite game's value is found."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.names import moves_text, spelled
from ramseycheck.kernel.game.position import Edge, Position, edge_text
from ramseycheck.kernel.game.referee import Referee
from ramseycheck.kernel.game.rules import BOTH, Game, Player, Rules
from ramseycheck.kernel.solved.answer import Evidence, SearchValue
from ramseycheck.kernel.solved.statement import Value
from ramseycheck.kernel.solved.statement import Winner as Winner

MAX_WITHIN = 1_000_000


@dataclass(frozen=True)
class SearchOutcome:
    """How far one search on infinite boards got."""

    seeks: str
    """Such as "a win"."""
    stopped_by: str
    reached: str = ""
    """Its last stage; empty if it never ran."""
    positions: int = 0
    seconds: float = 0.0
    line: tuple[Edge, ...] = ()
    """The line at which it stopped."""


@dataclass(frozen=True)
class Solution(Value):
    """A question, and what is known of it. A search adds `evidence`, from which the driver gets the winner."""

    evidence: tuple[Evidence, ...] = field(default=(), repr=False, compare=False)
    """What has not yet been put to the kernel, the strongest last."""
    rests_on: str | None = None
    """The kind of evidence that gave the winner."""
    stored: str | None = None
    """The stored result that is the evidence, if one is."""
    notes: tuple[str, ...] = ()
    """What was assumed in reading the question."""
    established: tuple[str, ...] = ()
    """What is known, also when the winner is not: a short clause each, such as "P1 cannot win within 5 moves"."""
    reason: str = ""
    """Why the winner is unknown, such as "the time ran out", or why there is no certificate."""
    line: tuple[Edge, ...] = ()
    """A principal line from `position`, with `to_move` first."""
    positions: int = 0
    """How many positions the search visited."""
    seconds: float = 0.0
    """The search's CPU time."""
    searches: tuple[SearchOutcome, ...] = ()
    """On infinite boards, if none of them found the answer."""
    certificate: tuple[str, ...] = field(default=(), repr=False, compare=False)
    """On infinite boards, the lines of the certificate that the checker accepted."""


Oracle = Callable[[Player, int | None], bool]
"""Whether the player can force a win within so many of her own moves (None: any number)."""

Observer = Callable[[str, Solution], None]
"""Is told now and then what is being done, and what is established so far."""


def unobserved(stage: str, so_far: Solution) -> None:
    pass


def pose(game: Game, position: Position | None, to_move: Player | None, within: int | None = None) -> Solution:
    """Returns a question with no answer yet. By default P2 is to move just if P1 owns more edges."""
    position = position or Position()
    if within is not None and not 0 <= within <= MAX_WITHIN:
        raise InputError(f"the number of moves must be from 0 to {MAX_WITHIN:,}, not {within}")
    to_move = to_move or (Player.SECOND if len(position.first) > len(position.second) else Player.FIRST)
    Referee.start(game, position, to_move)
    return Solution(game, position, to_move=to_move, within=within)


def title_of(question: Solution) -> str:
    """Returns the name of the question's certificate. It replaces any of that name, so it states the whole question."""
    game, position = question.game, question.position
    sides = (game.target.edges, position.first, position.second)
    target, first, second = (" ".join(sorted(map(_titled, edges))) or "nothing" for edges in sides)
    # Two graphs may have one name.
    board = f"the board {spelled(game.board.graph.edges)}" if game.board.graph else game.board
    start = f", P1 owning {first} and P2 {second}" if position.claimed else ""
    limit = "" if question.within is None else f", within {question.within}"
    return f"{game.rules}, {target} on {board}{start}, {question.to_move} to move{limit}"


def _titled(edge: Iterable[str]) -> str:
    """Writes an edge, with quotes round any name that could pass for several."""
    return edge_text(repr(name) if set(name) & set("- '\"") else name for name in edge)


def decide(question: Solution, wins: Oracle) -> Iterator[Solution]:
    """Finds a game's value by asking whether a player can win within so many moves.

    Yields what is established after each step. The last has the value as its evidence.
    """
    rules, within = question.game.rules, question.within
    players = list(BOTH) if within is None and rules is not Rules.MAKER_BREAKER else [Player.FIRST]
    facts: dict[Player, str] = {}
    # Stealing needs only that an extra edge does no harm, so it holds on every board.
    if rules is Rules.STRONG and within is None and not question.position.claimed:
        players = [question.to_move]
        facts[question.to_move.other] = f"{question.to_move.other} cannot win, by strategy stealing"

    def so_far() -> Solution:
        return replace(question, established=tuple(facts[player] for player in BOTH if player in facts))

    def found(winner: Winner, moves: int | None = None) -> Solution:
        value = Value(question.game, question.position, question.to_move, within, winner, moves)
        return replace(question, evidence=(SearchValue(value),))

    yield so_far()
    for player, moves in _questions(question, players):
        if wins(player, moves):
            yield found(Winner(player.side), moves)
            return
        facts[player] = f"{player} cannot win"
        if moves is not None and moves < _room(question, player):
            facts[player] += f" within {moves_text(moves)}"
        yield so_far()
    if within is not None:
        yield found(Winner.NONE_WITHIN)
    else:
        yield found(Winner.SECOND if rules is Rules.MAKER_BREAKER else Winner.DRAW)


def _room(question: Solution, player: Player) -> int:
    """How many moves the player makes if the board fills."""
    game = question.game
    unclaimed = (game.board.edge_count(game.target.uniformity) or 0) - len(question.position.claimed)
    return (unclaimed + (player is question.to_move)) // 2


def _questions(question: Solution, players: list[Player]) -> Iterator[tuple[Player, int | None]]:
    """Yields whom to ask about, and within how many moves. Fewer come first, so that the first win is the fastest."""
    game, within = question.game, question.within
    if game.rules.avoiding and within is None:
        yield from ((player, None) for player in players)
        return
    most = max(_room(question, player) for player in players)
    for moves in range((most if within is None else min(most, within)) + 1):
        for player in players:
            enough = game.rules.avoiding or len(question.position.edges(player)) + moves >= len(game.target.edges)
            if enough and moves <= _room(question, player):
                yield player, moves
