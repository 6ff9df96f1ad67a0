"""How large a claim may be. Within these limits, every reader of its tree has room on the stack."""

import sys

from ramseycheck.kernel.errors import PastLimit

MAX_DEPTH = 200  # of conditions within conditions, of cases within cases, and of lemmas within lemmas
MAX_PARTS = 1_000_000  # in all the conditions of a claim, written out in full
MAX_PATH = 1_000  # moves and named vertices, on one way through a stage
MAX_LEMMAS = 1_000  # under one claim, counted once for each way in which it rests on them

# The readers recurse, pickle and json among them, and take up to a dozen frames for each level.
sys.setrecursionlimit(max(sys.getrecursionlimit(), 40 * MAX_DEPTH))


def check_depth(what: str, depth: int, where: str = "") -> None:
    if depth > MAX_DEPTH:
        raise PastLimit(f"{what} may be nested at most {MAX_DEPTH} deep", where)
