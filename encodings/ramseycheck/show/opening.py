"""A certified strategy's opening as a tree and its main line, as pictures show them."""

from __future__ import annotations

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Any

from ramseycheck.kernel.game.position import Edge, edge_text
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.solving.following.strategy import CertifiedStrategy, Followed
from ramseycheck.solving.following.why import Reason, definitions
from ramseycheck.wording import edges_in_order

MAX_BRANCHES = 125
MAX_TRIES = 1_500
MAX_LINE = 200  # moves; a draw's listed positions may go round in a circle

_Strategy = CertifiedStrategy[Any]


@dataclass
class OpeningBranch:
    """Some of the opponent's moves, which are answered alike, and the game after the first of them."""

    path: str  # its number among its siblings, after that of each ancestor
    moves: list[Edge]
    game: Followed
    made: int  # the moves before it
    children: list[OpeningBranch] = field(default_factory=list)
    kinds: int = 0  # how many children it would have, if there were room
    tries: dict[Edge, Followed] = field(default_factory=dict)  # every move of the opponent, if it has children
    end: Followed | None = None  # if it has none: the longest line on from it

    def walk(self) -> Iterator[OpeningBranch]:
        yield self
        for child in self.children:
            yield from child.walk()


def opening_tree(strategy: _Strategy) -> OpeningBranch:
    """Builds the tree level by level. The level that does not fit shares out the branches that are left evenly."""
    root = OpeningBranch("", [], _through_threats(strategy, strategy.begin()), 0)
    level, room, tries = [root], MAX_BRANCHES, MAX_TRIES
    while level := [branch for branch in level if not branch.game.ending]:
        moves = [_all_moves(branch.game) for branch in level]
        if (tries := tries - sum(map(len, moves))) < 0 or room < len(level):
            break
        classes = [strategy.branches(branch.game) for branch in level]
        share = room if sum(map(len, classes)) <= room else room // len(level)
        for branch, own_moves, own_classes in zip(level, moves, classes, strict=True):
            _grow(strategy, branch, own_moves, own_classes, share)
        level = [child for branch in level for child in branch.children]
        room -= len(level)
    for leaf in (branch for branch in root.walk() if not branch.children):
        leaf.end = main_line(strategy, leaf.game)
    return root


def _grow(strategy: _Strategy, branch: OpeningBranch, moves: list[Edge], classes: list[list[Edge]], share: int) -> None:
    branch.kinds, made = len(classes), len(branch.game.referee.line)
    branch.tries = {move: strategy.after(branch.game, move) for move in moves}
    for number, alike in enumerate(classes[:share], 1):
        game = _through_threats(strategy, strategy.after(branch.game, alike[0]))
        branch.children.append(OpeningBranch(f"{branch.path}-{number}", alike, game, made))


def _all_moves(game: Followed) -> list[Edge]:
    """Returns the opponent's moves, up to the choice of fresh vertices."""
    referee = game.referee
    edges = map(frozenset, referee.board.edges(referee.position.touched, referee.target.uniformity))
    return edges_in_order(edge for edge in edges if edge not in referee.position.claimed)


def main_line(strategy: _Strategy, game: Followed | None = None) -> Followed:
    """Plays until a win or a distraction, with the opponent staying among the listed positions as long as possible."""
    game = game or strategy.begin()
    while not game.referee.over and game.reasons[-2:] != (Reason.DISTRACTION,) * 2 and len(game.whys) < MAX_LINE // 2:
        game = strategy.after(game, _hardest(strategy, game))
    return game


def _hardest(strategy: _Strategy, game: Followed) -> Edge:
    """Returns the move that lasts longest. A new pairing is first tried once, so that the line shows it at work."""
    referee = game.referee
    if game.reasons[-1:] == (Reason.HUB,) and game.whys[-1].pairs and not strategy.winning_move(game.referee):
        stem = frozenset.intersection(game.whys[-1].pairs[-1][0], referee.position.touched)
        return stem | {next(referee.board.others(referee.position.touched)[referee.board.part_of(min(stem))])}
    return strategy.branches(game)[0][0]


def _through_threats(strategy: _Strategy, game: Followed) -> Followed:
    while not game.ending and strategy.winning_move(game.referee):
        game = strategy.after(game, _hardest(strategy, game))
    return game


def followed_scene(strategy: _Strategy, game: Followed) -> Scene:
    start = strategy.referee
    whys = dict(zip(count(1 + (start.to_move is not strategy.player), 2), game.whys, strict=False))
    return Scene(start.target, start.position, start.board, start.rules, game.referee.line, start.to_move, whys=whys)


class ShownOpening:
    """A strategy's opening tree and main line, as a report shows them. `bundle` is how `play` is told of it."""

    def __init__(self, strategy: _Strategy, bundle: Sequence[str]) -> None:
        self.strategy, self.bundle, self.tree = strategy, bundle, opening_tree(strategy)
        self.main_line = self.scene(main_line(strategy))

    def scene(self, game: Followed) -> Scene:
        return followed_scene(self.strategy, game)

    def words(self, text: str) -> list[str]:
        """Returns the definitions that the page's reasons need, and its other `text`."""
        games = (game for branch in self.tree.walk() for game in [branch.end or branch.game, *branch.tries.values()])
        return definitions(" ".join({text, *(why.text for game in games for why in game.whys)}))

    def example(self, rule: str) -> tuple[str, int] | None:
        """Returns the path of the leaf with most replies by this rule, and the number of the first of them."""
        leaves = ((branch.path, self.scene(branch.end).whys) for branch in self.tree.walk() if branch.end)
        replies = {path: [move for move, why in whys.items() if why.rule == rule] for path, whys in leaves}
        path = min(replies, key=lambda path: (-len(replies[path]), replies[path]))
        return (path, replies[path][0]) if replies[path] else None

    def to_try_on(self, branch: OpeningBranch) -> Scene:
        """Returns the branch's position, with enough fresh vertices for a move and its reply."""
        return replace(self.scene(branch.game).final, whys={}).offering(2 * branch.game.referee.target.uniformity)

    def tried(self, game: Followed, on: Scene) -> Scene:
        """Returns the scene after a try. It has the vertices of the one tried `on`, and so no star for fresh ones."""
        scene = self.scene(game).final
        whys = {move: replace(why, pairs=()) for move, why in scene.whys.items()}
        return replace(scene, since=on.since, offered=on.offered, searching=False, whys=whys)

    def command(self, game: Followed | None = None) -> str:
        """Returns the command that goes on with the game in a browser. It is empty if a name could not be typed."""
        moves = game.referee.line[self.strategy.referee.to_move is self.strategy.player :: 2] if game else ()
        if not all(re.fullmatch(r"[\w@']+", name) for move in moves for name in move):
            return ""
        played = ["--moves", " ".join(map(edge_text, moves))] if moves else []
        return shlex.join(["ramseycheck", "play", *self.bundle, "--browser", *played])
