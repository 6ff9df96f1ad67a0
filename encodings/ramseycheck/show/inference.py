"""Inferred invariants and strategies, for the terminal and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

from ramseycheck.derive.invariants.inference import Inference
from ramseycheck.derive.source import command
from ramseycheck.derive.strategies.search import StrategySearch
from ramseycheck.kernel.proofs.verdict import Result, Verdict
from ramseycheck.show.document import result_document
from ramseycheck.show.terminal import describe_results
from ramseycheck.show.text import Block
from ramseycheck.wording import counted


def inference_document(path: Path | None, inference: Inference, results: Sequence[Result]) -> dict[str, Any]:
    """Return the JSON of `infer`. With no path, the script could be neither written nor checked."""
    deciding = [result for result in results if not result.as_expected] or results[-1:]
    return {
        **_where(path, inference.script),
        "verdict": deciding[0].verdict if deciding else Verdict.UNDECIDED,
        "invariants": [each._asdict() for each in inference.invariants],
        "guesses": [each._asdict() for each in inference.guesses],
        "reason": inference.failure,
        "claims": list(map(result_document, results)),
    }


def describe_inference(path: Path | None, inference: Inference, results: Sequence[Result]) -> Iterator[Block]:
    found = counted(len(inference.invariants), "new invariant")
    yield f"Wrote {path}, with {found}." if path else f"Found {found}."
    for (stage, when), invariants in groupby(inference.invariants, lambda each: (each.stage, each.when)):
        yield ""
        yield f"In {stage!r}{when and f', if {when}'}:"
        yield from (f"  {each.sentence}" for each in invariants)
    if dropped := [guess for guess in inference.guesses if not guess.kept]:
        yield ""
        yield "These guesses could not be proved, and are left out:"
        yield from (f"  {guess.where}: {guess.statement}" for guess in dropped)
    if inference.failure:
        yield ""
        yield f"No proof was found: {inference.failure}."
    if inference.failure and any(result.verdict is Verdict.GAP for result in results):
        yield "If the position below cannot arise, add a `play.invariant` line that says why, and infer again."
    yield ""
    yield from describe_results(results) if path else _unwritten(inference.script)


def strategy_search_document(path: Path | None, search: StrategySearch) -> dict[str, Any]:
    return {
        **(_where(path, search.script) if search.result else {"path": None}),
        "verdict": search.result.verdict if search.result else Verdict.UNDECIDED,
        "reason": search.reason,
        "failures": [{"strategy": str(plan), "reason": reason} for plan, reason in search.failures.items()],
        "claims": [result_document(search.result)] if search.result else [],
    }


def describe_strategy_search(path: Path | None, search: StrategySearch) -> Iterator[Block]:
    if search.result:
        if path:
            yield f"Wrote {path}. To check it again, run `{command('check', path)}`."
        else:
            yield from _unwritten(search.script)
        yield ""
        yield from describe_results([search.result])
        return
    yield f"No drawing strategy was found: {search.reason}."
    yield from (f"  With {plan}, {reason}." for plan, reason in search.failures.items())
    yield "`ramseycheck solve` also looks for a win of P1, and `ramseycheck new` writes a script to work on."


def _where(path: Path | None, script: str) -> dict[str, str | None]:
    return {"path": str(path)} if path else {"path": None, "script": script}


def _unwritten(script: str) -> Iterator[str]:
    yield "The script could not be written, so here it is:"
    yield ""
    yield from script.splitlines()
