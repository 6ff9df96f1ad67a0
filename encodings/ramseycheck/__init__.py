"""A proof checker for strategies in Ramsey games.

The names in `__all__` are the public API. Everything else is internal, and may change.
"""

from ramseycheck.errors import InputError
from ramseycheck.game.families import biclique, book, complete, complete_bipartite, cycle, path
from ramseycheck.game.hypergraph import Hypergraph
from ramseycheck.game.rules import Game
from ramseycheck.script.claims import DOES_NOT_LOSE, WINS, at_least, holds_out, lemma, stage, theorem, wins_within
from ramseycheck.script.loader import parameter, use
from ramseycheck.script.logic import (
    EdgeSet,
    VertexMap,
    all_of,
    any_of,
    count,
    distinct,
    every,
    some,
    unclaimed,
    untouched,
    vertex,
)
from ramseycheck.script.play import Play
from ramseycheck.script.players import EITHER, P1, P2, safe
from ramseycheck.script.values import Condition, Count, Edge, Time, Vertex, edge

__version__ = "0.1.0"

__all__ = [
    "DOES_NOT_LOSE",
    "EITHER",
    "P1",
    "P2",
    "WINS",
    "Condition",
    "Count",
    "Edge",
    "EdgeSet",
    "Game",
    "Hypergraph",
    "InputError",
    "Play",
    "Time",
    "Vertex",
    "VertexMap",
    "all_of",
    "any_of",
    "at_least",
    "biclique",
    "book",
    "complete",
    "complete_bipartite",
    "count",
    "cycle",
    "distinct",
    "edge",
    "every",
    "holds_out",
    "lemma",
    "parameter",
    "path",
    "safe",
    "some",
    "stage",
    "theorem",
    "unclaimed",
    "untouched",
    "use",
    "vertex",
    "wins_within",
]
