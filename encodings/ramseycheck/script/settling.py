"""Reading a condition in the game of the claim that uses it, wherever the condition was written.

A script may write a condition at its top level, or keep one from another claim. So each word that depends on a game
leaves a `Presumes` in its formula, and the claim that takes the formula checks these and drops them.
"""

from dataclasses import dataclass, replace
from typing import Any, Literal

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.copies import isomorphic
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.limits import check_depth
from ramseycheck.script.context import current_game

Part = Literal["target", "board", "rules", "player"]

_NODES_IN_A_LEVEL = 4  # at most, of a condition's nesting


@dataclass(frozen=True)
class Presumes:
    """A conjunct which says that `subject` makes sense only where these parts of its game are the same."""

    subject: str
    parts: tuple[Part, ...]
    game: Game
    player: Player

    def check(self, game: Game, player: Player) -> None:
        alike = {
            "target": self.game.target == game.target or isomorphic(self.game.target, game.target),
            "board": self.game.board == game.board,
            "rules": self.game.rules == game.rules,
        }
        if not all(alike.get(part, True) for part in self.parts):
            raise InputError(f"{self.subject} is about {self.game}, but this is {game}")
        if "player" in self.parts and player is not self.player:
            raise InputError(f"{self.subject} is about {self.player}'s move, but this is a strategy for {player}")


def presumes(word: str, *parts: Part) -> Any:
    """The conjunct for a word that has read these parts of the claim at hand."""
    return Presumes(f"this use of {word} was written for another claim, and", parts, *current_game())


def settled(formula: f.Formula, presumed: set[Part] | None = None) -> f.Formula:
    """The formula as the claim at hand stores it. Raises `InputError` if it presumes another game.

    The parts of the game that it depends on are added to `presumed`.
    """
    game, player = current_game()
    parts_read = set() if presumed is None else presumed
    done: dict[int, Any] = {}  # conditions share their parts

    def settle(node: Any, depth: int) -> Any:
        if id(node) not in done:
            check_depth("conditions", depth // _NODES_IN_A_LEVEL)
            done[id(node)] = rebuilt(node, depth + 1)
        return done[id(node)]

    def rebuilt(node: Any, depth: int) -> Any:
        match node:
            case Presumes():
                node.check(game, player)
                parts_read.update(node.parts)
                return f.TRUE
            case f.IsEdge(vertices) if game.board.complete:
                return f.distinct(vertices)
            case f.Not(body):
                return f.negate(settle(body, depth))
            case f.All(parts):
                return f.conjoin([settle(part, depth) for part in parts])
            case f.Exists() | f.VertexCount() | f.EdgeCount():
                return replace(node, body=settle(node.body, depth))
            case f.AtLeast(terms):
                return replace(node, terms=tuple((weight, settle(term, depth)) for weight, term in terms))
            case f.HasCopy(more=terms) if terms:
                return replace(node, more=tuple((weight, settle(term, depth)) for weight, term in terms))
        return node

    result: f.Formula = settle(formula, 0)
    return result
