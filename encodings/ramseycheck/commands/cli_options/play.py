"""ramseycheck play"""

import argparse

from ramseycheck.commands.options import add_board, add_position, add_rules, add_settings, add_target

NAME = "play"
HELP = "play the opponent against a proof's strategy, a solved game's bundle, or the solver"
OPERATION = "play:play_game"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "proof", nargs="?", metavar="PROOF", help="a bundled name, a script's path, or a bundle's folder"
    )
    add_settings(parser)
    parser.add_argument("--claim", type=int, metavar="N", help="which of the script's claims, or the bundle's games")
    add_target(parser, required=False)
    add_board(parser)
    add_rules(parser)
    add_position(parser)
    parser.add_argument(
        "--as", dest="as_", choices=("first", "second"), help="your side against the solver or a bundle"
    )
    parser.add_argument("--resume", metavar="FILE", help="go on with a saved game")
