"""From a script to the same script with invariants."""

import ast
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from ramseycheck.check.tasks import load_scripts, script_tasks
from ramseycheck.derive.invariants.candidates import Candidate
from ramseycheck.derive.invariants.rewrite import Invariant, ScriptEditor
from ramseycheck.derive.invariants.scopes import StageScope, stage_scopes
from ramseycheck.derive.invariants.search import InvariantSearch
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.listener import progress
from ramseycheck.jobs.pool import Pool, tell
from ramseycheck.jobs.workers import run_one
from ramseycheck.script.loader import read_source


class Guess(NamedTuple):
    """An invariant that the script had already."""

    where: str
    statement: str
    kept: bool


@dataclass(frozen=True)
class Inference:
    """The script with its invariants. `failure` is a step that fails from a position which no candidate rules out."""

    script: str
    invariants: list[Invariant]
    guesses: list[Guess]
    failure: str | None


def infer(
    path: Path, settings: Mapping[str, object], deadline: Deadline, doing: str, stop_at_failure: bool = False
) -> Inference:
    """Infer the script's invariants in a child process. Raises `NoResult` if the time runs out."""
    with Pool(1) as pool:
        job = partial(_infer, path, settings, stop_at_failure)
        return run_one(pool, job, deadline, hear=lambda counts: progress(doing, *counts))


def _infer(path: Path, settings: Mapping[str, object], stop_at_failure: bool) -> Inference:
    [script] = load_scripts([str(path)], settings)
    script_tasks(script)  # refuses what `check` would
    editor = ScriptEditor(script, read_source(script.path))
    found: list[tuple[StageScope, list[Candidate]]] = []
    dropped: set[str] = set()
    failure = None
    for declared in script.claims:
        scopes = {index: scope for index, scope in stage_scopes(declared).items() if editor.function(scope.declared)}
        # On a fixed board stages can be unrolled, and need no invariants.
        if scopes and not declared.game.board.fixed:
            findings = InvariantSearch(scopes, lambda *counts: tell(counts)).run(stop_at_failure)
            found += [(scope, findings.facts[index]) for index, scope in scopes.items()]
            dropped |= findings.dropped
            failure = failure or findings.failure
    stated = {editor.guess(part.where): part.where for scope, _ in found for part in scope.stage.invariant}
    guesses = [Guess(where, ast.unparse(node), where not in dropped) for node, where in stated.items() if node]
    source, invariants = editor.edited(found, dropped)
    return Inference(_as_saved(source, script.path), invariants, guesses, failure)


def _as_saved(source: str, original: Path) -> str:
    """Give the text the original's line ends."""
    return source.replace("\n", "\r\n") if b"\r" in original.read_bytes() else source
