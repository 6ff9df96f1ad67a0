"""A proof checker for strategies in Ramsey games.

The names in `__all__` are the public API. Everything else is internal, and may change.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from ramseycheck.kernel import RELEASE

if TYPE_CHECKING:
    from ramseycheck.commands.api import (
        Report,
        analyse,
        check_proof,
        derive_lemmas,
        distraction_corollary,
        distraction_lemma,
        draw_picture,
        export_formulas,
        infer_invariants,
        list_proofs,
        new_script,
        play_game,
        prove_draw,
        read_target,
        solve,
        verify_bundle,
    )
    from ramseycheck.families import complete, complete_bipartite, cycle, path
    from ramseycheck.kernel.errors import InputError
    from ramseycheck.kernel.game.hypergraph import Hypergraph
    from ramseycheck.script.claims import DOES_NOT_LOSE, WINS, at_least, holds_out, lemma, stage, theorem, wins_within
    from ramseycheck.script.games import Game
    from ramseycheck.script.loader import parameter, use
    from ramseycheck.script.logic import (
        EdgeSet,
        VertexMap,
        count,
        distinct,
        every,
        same_board,
        some,
        unclaimed,
        untouched,
        vertex,
    )
    from ramseycheck.script.patterns import among
    from ramseycheck.script.play import Play
    from ramseycheck.script.players import EITHER, P1, P2, safe
    from ramseycheck.script.targets import biclique, book
    from ramseycheck.script.values import Condition, Count, Edge, Time, Vertex, all_of, any_of, edge

__version__ = RELEASE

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
    "Report",
    "Time",
    "Vertex",
    "VertexMap",
    "all_of",
    "among",
    "analyse",
    "any_of",
    "at_least",
    "biclique",
    "book",
    "check_proof",
    "complete",
    "complete_bipartite",
    "count",
    "cycle",
    "derive_lemmas",
    "distinct",
    "distraction_corollary",
    "distraction_lemma",
    "draw_picture",
    "edge",
    "every",
    "export_formulas",
    "holds_out",
    "infer_invariants",
    "lemma",
    "list_proofs",
    "new_script",
    "parameter",
    "path",
    "play_game",
    "prove_draw",
    "read_target",
    "safe",
    "same_board",
    "solve",
    "some",
    "stage",
    "theorem",
    "unclaimed",
    "untouched",
    "use",
    "verify_bundle",
    "vertex",
    "wins_within",
]

# Each name is imported when it is first used, so that the command starts at once.
_HOMES = {
    "commands.api": (
        "Report analyse check_proof derive_lemmas distraction_corollary distraction_lemma new_script read_target solve "
        "draw_picture export_formulas infer_invariants list_proofs play_game prove_draw verify_bundle"
    ),
    "kernel.errors": "InputError",
    "families": "complete complete_bipartite cycle path",
    "kernel.game.hypergraph": "Hypergraph",
    "script.games": "Game",
    "script.patterns": "among",
    "script.claims": "DOES_NOT_LOSE WINS at_least holds_out lemma stage theorem wins_within",
    "script.loader": "parameter use",
    "script.logic": "EdgeSet VertexMap count distinct every same_board some unclaimed untouched vertex",
    "script.play": "Play",
    "script.players": "EITHER P1 P2 safe",
    "script.targets": "biclique book",
    "script.values": "Condition Count Edge Time Vertex all_of any_of edge",
}

if not TYPE_CHECKING:  # or a type checker would accept any name

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
