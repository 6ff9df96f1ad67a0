"""Solving the graphs into one bundle. A certificate that it holds already is verified, and not sought again."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path

import networkx as nx

from atlas.data import ROOT, AtlasEntry
from atlas.graphs import Pairs, text_of
from ramseycheck import read_target
from ramseycheck.jobs.pool import Pool
from ramseycheck.kernel.game.rules import Game
from ramseycheck.solving.driver import SolveSettings, SolvingEach
from ramseycheck.solving.solution import pose
from ramseycheck.storage.manifest import read_manifest
from ramseycheck.storage.store import Excerpt, Store

_DRAW, _DRAW_BUNDLE = read_target("K2,4"), ROOT / "proofs" / "certificates" / "k2_4_draw"


def solve_graphs(graphs: Sequence[Pairs], effort: Fraction, bundle: Path, jobs: int | None) -> list[AtlasEntry]:
    """K2,4 is posed in the names of its stored certificate, which the kernel then checks like any other."""
    draw = nx.complete_bipartite_graph(2, 4)
    targets = [_DRAW if nx.is_isomorphic(nx.Graph(pairs), draw) else read_target(text_of(pairs)) for pairs in graphs]
    solving = SolvingEach([pose(Game(target), None, None) for target in targets], SolveSettings(share=float(effort)))
    with Store(bundle) as store, Pool(jobs) as pool:
        if _DRAW in targets:
            store.add(Excerpt.of(_DRAW_BUNDLE, read_manifest(_DRAW_BUNDLE)))
        solving.solve_all(pool, store)
    if store.failure:
        raise store.failure
    return [
        AtlasEntry(pairs, solution.winner.value, solution.moves, effort)
        for pairs, solution in zip(graphs, solving.solutions, strict=True)
    ]
