"""ramseycheck list"""

import argparse

NAME = "list"
HELP = "name the bundled proofs"
OPERATION = "list:list_proofs"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    pass
