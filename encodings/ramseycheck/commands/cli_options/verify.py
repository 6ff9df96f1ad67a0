"""ramseycheck verify"""

import argparse

from ramseycheck.commands.options import add_workers

NAME = "verify"
HELP = "check a bundle of certificates, with no solver and without running code from it"
OPERATION = "verify:verify_bundle"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR", help="a folder written by --certificates")
    parser.add_argument("--checker", metavar="PATH", help="also run this LRAT checker: cake_lpr or lrat-trim")
    add_workers(parser)
    parser.add_argument("--report", metavar="FILE.html", help="write a page with each claim and each solved game")
