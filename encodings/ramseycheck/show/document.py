"""Results as JSON."""

from dataclasses import asdict
from typing import Any

from ramseycheck.check.conclusion import CrossChecked
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.statement import statement_of
from ramseycheck.kernel.proofs.verdict import Result
from ramseycheck.show.commentary import remarks
from ramseycheck.show.explain.story import story_of


def result_document(result: Result) -> dict[str, Any]:
    document = {
        "proof": result.proof,
        "claim": result.claim.title,
        "verdict": result.verdict,
        "expected": result.expected,
        "horizon": result.horizon,
        "obligations": result.obligations,
        "seconds": round(result.seconds, 2),
        "counterexample": result.counterexample and _line_document(result.counterexample, result.claim),
        "source": result.claim.source,
        "notes": list(result.notes),
        "statement": statement_of(result),
        "unreached": list(map(asdict, result.unreached)),
    }
    if isinstance(result, CrossChecked):
        document["cross_check"] = asdict(result.cross_check)
    return document


def unloaded_document(proof: str, horizon: int | None, reason: str) -> dict[str, Any]:
    """The keys of a result, for a script that did not get as far as its claims."""
    nothing = {
        "claim": "",
        "source": "",
        "expected": "proved",
        "obligations": 0,
        "seconds": 0.0,
        "counterexample": None,
        "statement": [],
        "unreached": [],
    }
    return {"proof": proof, "verdict": "undecided", "horizon": horizon, "notes": [reason], **nothing}


def _line_document(line: Line, claim: Claim) -> dict[str, Any]:
    story = story_of(line)
    names, fault, failure = story.names, story.first, story.last.failure
    first, second = names.position(line.start.position)
    return {
        "kind": line.kind_for(claim),
        "where": failure.where,
        "first": first,
        "second": second,
        "line": names.edges(line.moves),
        "to_move": line.claim.stages[line.start.stage].to_move.side,
        "board": line.state.referee.board.notation,
        "text": failure.text,
        "cases": list(line.state.cases),
        "copy": names.edges(story.copy),
        "remarks": remarks(story.scene),
        "setting": list(story.setting(claim)),
        "first_failure": {
            "where": fault.failure.where,
            "text": fault.headline,
            "move": fault.failure.moves,
            "cases": fault.cases,
            "why": [{"heading": heading, "facts": [fact.text for fact in facts]} for heading, facts in story.points],
        },
    }
