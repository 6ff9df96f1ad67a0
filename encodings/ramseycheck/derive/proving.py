"""Checking a target's derived lemmas, and finding how far its corollary reaches."""

from __future__ import annotations

import math
import time
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from ramseycheck.check.runner import Progress, Run, Settings
from ramseycheck.check.verdict import Task
from ramseycheck.derive.claims import MAX_BOUND, corollary_claim, lemma_claim, safe_bound
from ramseycheck.derive.recipe import Distraction, recipe
from ramseycheck.errors import InputError
from ramseycheck.game.hypergraph import Hypergraph
from ramseycheck.language.result import Result, Verdict
from ramseycheck.language.tree import Claim

# To turn a witness into a lost game: the moves that she is given, and the seconds.
_HORIZON = 3
_SEARCH = 5.0


@dataclass
class Corollary:
    """How many edges P1 may have, if P2 holds what the lemma needs and all that he knows is that she has no threat.

    `proof` is the checker's result for `edges` (None: any number). `witness` holds a counterexample with one edge more.
    """

    lemma: Distraction
    edges: int | None = None
    proof: Result | None = None
    witness: Result | None = None

    @property
    def exact(self) -> bool:
        return self.proof is not None and (self.edges is None or self.witness is not None)


@dataclass
class Derivation:
    """After an interruption or a time-out, it holds what was settled."""

    target: Hypergraph
    jobs: int | None = None
    timeout: float | None = None
    results: dict[Distraction, Result] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        self._settings = Settings(jobs=self.jobs, timeout=self.timeout)
        self._deadline = time.monotonic() + (self.timeout or math.inf)
        self._progress: Progress | None = None
        found = recipe(self.target)
        if found.too_large:
            raise InputError(found.reason)
        self.lemmas, self.reason = found.lemmas, found.reason
        # Lemmas that ask the same edges of P2 share their corollary.
        first: dict[object, Corollary] = {}
        self.corollaries = {lemma: first.setdefault(lemma.holds.edges, Corollary(lemma)) for lemma in self.lemmas}

    @property
    def verdicts(self) -> list[Verdict]:
        return [self.results[each].verdict if each in self.results else Verdict.UNDECIDED for each in self.lemmas]

    def check(self, progress: Progress | None = None) -> None:
        self._progress = progress
        for lemma in self.lemmas:
            for result in self._check(lemma_claim(lemma).build()):
                self.results[lemma] = result
        if set(self.verdicts) == {Verdict.PROVED}:
            for lemma, corollary in self.corollaries.items():
                if corollary.lemma is lemma:
                    self._bound(corollary)

    def _bound(self, corollary: Corollary) -> None:
        """Bisect between a number of edges that is proved and the size of the least counterexample."""
        proved, fails, witness = -1, MAX_BOUND + 1, None
        # First an easy bound, in case the time runs out; then none at all.
        opening = iter([safe_bound(corollary.lemma), None])
        while proved + 1 < fails:
            edges = next(opening, (proved + fails) // 2)
            results = self._check(corollary_claim(corollary.lemma, edges).build())
            if not results or results[0].verdict is Verdict.UNDECIDED:
                return
            [result] = results
            if result.verdict is Verdict.PROVED:
                corollary.edges, corollary.proof = edges, result
                if edges is None:
                    return
                proved = edges
            elif (size := _her_edges(result)) <= proved:
                raise RuntimeError(f"a counterexample with {size} edges contradicts the proof for {proved}")
            elif size < fails:
                fails, witness = size, result
        corollary.witness = witness
        if witness is not None and witness.verdict is not Verdict.REFUTED:
            for result in self._check(corollary_claim(corollary.lemma, fails).build(), for_a_loss=True):
                if result.verdict is Verdict.REFUTED:
                    corollary.witness = result

    def _check(self, claim: Claim, for_a_loss: bool = False) -> Sequence[Result]:
        """The claim's result, or nothing if the time has run out."""
        left = self._deadline - time.monotonic()
        if left <= 0:
            return []
        settings = replace(self._settings, timeout=self.timeout and left, search=0)
        if for_a_loss:
            settings = replace(settings, timeout=min(left, _SEARCH), search=_SEARCH, horizon=_HORIZON)
        return Run([Task("derived", claim)], settings, self._progress).check()


def _her_edges(result: Result) -> int:
    line = result.counterexample
    if line is None or line.claim != result.claim:
        raise RuntimeError("the corollary fails inside a lemma that was proved")
    return len(line.start.position.first)
