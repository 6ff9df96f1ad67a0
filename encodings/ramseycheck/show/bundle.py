"""What `verify` adds to a result, since its reader may have no script."""

from collections.abc import Iterator
from typing import Any

from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.kernel.proofs.transcript import lemmas_of
from ramseycheck.kernel.proofs.verdict import Result
from ramseycheck.show.document import result_document
from ramseycheck.show.strategy_outline import strategy_outline
from ramseycheck.show.terminal import describe_details

_MOST_HEADINGS = 60


def describe_stored(result: Result) -> Iterator[str]:
    outline = _outline(result)
    yield "The strategy, in outline:"
    yield from (f"  {text}" for text in outline[:_MOST_HEADINGS])
    if outline[_MOST_HEADINGS:]:
        yield f"  ... and {len(outline) - _MOST_HEADINGS} more, which --json gives"
    if details := list(describe_details(result)):
        yield from ("", *details)


def claim_document(result: Result) -> dict[str, Any]:
    lemmas = [
        {"title": lemma.title, "statement": statement(lemma), "proved": proved}
        for lemma, proved in lemmas_of([result]).items()
    ]
    return result_document(result) | {"lemmas": lemmas, "outline": _outline(result)}


def _outline(result: Result) -> list[str]:
    return ["  " * depth + text for depth, text in strategy_outline(result.claim)]
