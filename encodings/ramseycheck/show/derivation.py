"""A target's derived lemmas and their corollaries, for the terminal and as JSON."""

from collections.abc import Iterator
from typing import Any

from ramseycheck.derive import words
from ramseycheck.derive.proving import Corollary, Derivation
from ramseycheck.derive.recipe import Distraction
from ramseycheck.kernel.proofs.verdict import Result, Verdict
from ramseycheck.show.document import result_document
from ramseycheck.show.explain.names import LineNames
from ramseycheck.show.terminal import describe_line
from ramseycheck.wording import counted, edges_text


def derivation_document(derivation: Derivation) -> dict[str, Any]:
    verdicts = zip(derivation.lemmas, derivation.verdicts, strict=True)
    lemmas = [_lemma_document(derivation, lemma, verdict) for lemma, verdict in verdicts]
    return {"lemmas": lemmas, "reason": derivation.reason or None}


def _lemma_document(derivation: Derivation, lemma: Distraction, verdict: Verdict) -> dict[str, Any]:
    result, corollary = derivation.results.get(lemma), derivation.corollaries[lemma]
    return {
        "title": lemma.title,
        "verdict": verdict.value,
        "holds": lemma.holds.edges,
        "forbidden": [pattern.edges for pattern in lemma.forbidden],
        "parameters": lemma.parameters,
        "attack": lemma.attack,
        "block": lemma.block,
        "statement": words.statement(lemma),
        "notes": result.notes if result else (),
        "corollary": corollary.proof and _corollary_document(corollary, corollary.proof),
    }


def _corollary_document(corollary: Corollary, proof: Result) -> dict[str, Any]:
    witness = corollary.witness
    return {
        "verdict": proof.verdict.value,
        "edges": corollary.edges,
        "exact": corollary.exact,
        "can_apply": corollary.can_apply,
        "edges_in_play": corollary.lemma.edges_in_play,
        "statement": words.corollary_statement(corollary.lemma, corollary.edges),
        "witness": witness and {"verdict": witness.verdict.value, **result_document(witness)["counterexample"]},
    }


def describe_derivation(derivation: Derivation) -> Iterator[str]:
    if not derivation.lemmas:
        yield f"No distraction lemma is derived for {derivation.target}: {derivation.reason}."
        return
    yield f"The strong game for {derivation.target}, on the infinite board."
    for lemma, verdict in zip(derivation.lemmas, derivation.verdicts, strict=True):
        yield ""
        yield f"{lemma.title}: {verdict}"
        yield from (f"  {line}" for line in words.statement(lemma))
        if (result := derivation.results.get(lemma)) and verdict is not Verdict.PROVED:
            lines = describe_line(result.counterexample, result.claim) if result.counterexample else result.notes
            yield from (f"  {line}".rstrip() for line in lines)
    corollaries = [corollary for lemma, corollary in derivation.corollaries.items() if corollary.lemma is lemma]
    for corollary in corollaries:
        yield ""
        title = "Corollary" if len(corollaries) == 1 else f"Corollary of {corollary.lemma.title}"
        verdict = corollary.proof.verdict if corollary.proof else Verdict.UNDECIDED
        yield f"{title}: {verdict}{'' if corollary.can_apply else ', but it can never apply in play'}"
        yield from (f"  {line}".rstrip() for line in _describe_corollary(corollary))


def _describe_corollary(corollary: Corollary) -> Iterator[str]:
    if corollary.proof is None:
        yield "No bound was proved before the check stopped."
        return
    yield from words.corollary_statement(corollary.lemma, corollary.edges)
    if not corollary.can_apply:
        his, hers = len(corollary.lemma.holds.edges), corollary.lemma.edges_in_play
        yield f"From the empty board, P1 has {hers} edges by the time that P2 has those {his} and is to move."
    witness = corollary.witness
    if not corollary.exact:
        yield "The check stopped before it could tell whether a larger bound holds."
    if witness is None or witness.counterexample is None:
        return
    line = witness.counterexample
    names = LineNames(line)
    first, second = names.position(line.start.position)
    yield ""
    edges = counted(len(first), "edge")
    yield f"The lemma gives no more. With {edges} and no threat, she can spoil each way to apply it to his copy:"
    yield f"  P1 owns {edges_text(first)}"
    yield f"  P2 owns {edges_text(second) or 'nothing'}"
    if witness.verdict is Verdict.REFUTED:
        yield f"If he distracts all the same, she wins: {edges_text(names.edges(line.moves))}"
    else:
        yield "No loss was found from there, so a finer argument may reach further."
