"""ramseycheck draw"""

import argparse

from ramseycheck.commands.options import add_board, add_jobs, add_position, add_rules, add_settings, add_target

NAME = "draw"
HELP = "draw a target, a position, a counterexample, a case, or a saved or solved game, as SVG or TikZ"
OPERATION = "draw:draw_picture"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "proof",
        nargs="?",
        metavar="PROOF",
        help="a script or bundle, for a counterexample or a solved game's longest line; or a saved game, FILE.json",
    )
    parser.add_argument("-o", "--output", metavar="FILE", help="FILE.svg or FILE.tex (default: print it)")
    parser.add_argument("--format", choices=("svg", "tikz"), help="default: as the file's name says, or svg")
    parser.add_argument("--centre", action="append", metavar="X", help="show the X-board; may be repeated")
    parser.add_argument(
        "--rename", action="append", metavar="OLD=NEW", help="another label for a vertex; may be repeated"
    )
    parser.add_argument("--move", type=int, metavar="N", help="the position after N moves of the line")
    add_target(parser, required=False)
    add_position(parser)
    add_board(parser)
    add_rules(parser)
    add_settings(parser)
    parser.add_argument("--claim", type=int, metavar="N", help="which claim; a bundle's solved games follow its claims")
    parser.add_argument("--case", metavar="TITLE", help="a line that reaches this case, in place of a counterexample")
    parser.add_argument("--horizon", type=int, metavar="H", help="as for check")
    add_jobs(parser)
    parser.add_argument("--timeout", type=float, metavar="S", help="seconds for each claim (default: no limit)")
