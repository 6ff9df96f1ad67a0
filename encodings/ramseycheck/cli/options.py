"""The options that several commands share: target, position, board and rules."""

from __future__ import annotations

import argparse

from ramseycheck.formats.positions import read_position
from ramseycheck.formats.targets import read_target
from ramseycheck.game.hypergraph import Hypergraph
from ramseycheck.game.position import Position
from ramseycheck.game.rules import Rules


def add_target(parser: argparse.ArgumentParser, required: bool = True) -> None:
    parser.add_argument(
        "--target", required=required, metavar="T", help='a name such as K4 or book(4), "0-1 1-2", graph6, or a file'
    )
    parser.add_argument("--lift", type=int, metavar="K", help="add common centres up to uniformity K")


def target_from(options: argparse.Namespace) -> Hypergraph:
    return read_target(options.target, lift=options.lift)


def add_position(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--first", default="", metavar="E", help='P1\'s edges, such as "a-b b-c", or a file of them')
    parser.add_argument("--second", default="", metavar="E", help="P2's edges")


def position_from(options: argparse.Namespace, target: Hypergraph) -> Position:
    return read_position(options.first, options.second, target.uniformity)


def add_board(parser: argparse.ArgumentParser) -> None:
    """`options.board` is a number or "infinite", as `Game` takes it."""
    parser.add_argument(
        "--board", type=_board, default="infinite", metavar="N", help="a number of vertices, or infinite (the default)"
    )


def add_board_and_rules(parser: argparse.ArgumentParser) -> None:
    add_board(parser)
    parser.add_argument(
        "--rules", choices=[rules.value for rules in Rules], default="strong", help="who wins (default: strong)"
    )


def _board(text: str) -> int | str:
    if text.strip().lower() == "infinite":
        return "infinite"
    try:
        return int(text)
    except ValueError:
        raise argparse.ArgumentTypeError(f"a board is a number of vertices or 'infinite', not {text!r}") from None
