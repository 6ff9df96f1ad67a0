"""What the verified claims of a bundle show, as lines of text.

The checker's own lines hold no text from the bundle. Whatever does comes behind the mark `>`.
"""

import textwrap
from collections.abc import Callable, Iterable, Iterator, Sequence

from ramseycheck.kernel.command import plain
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import with_lemmas
from ramseycheck.kernel.proofs.statement import MEANINGS, statement, statement_of
from ramseycheck.kernel.proofs.verdict import Result, Verdict

_WIDTH = 76  # so that a terminal does not wrap a quoted line, and leave its rest unmarked

_UNREACHED = {
    True: "that are shown to be out of reach, which does the verdict no harm",
    False: "to which the author's run found no line before it ended, which does the verdict no harm",
}
LEMMA_STANDING = {
    True: "This lemma is proved, as part of a claim that uses it.",
    False: "This lemma has no verdict of its own here, so do not take it as true.",
}


def claim_lines(results: Sequence[Result], details: Callable[[Result], Iterable[str]]) -> Iterator[str]:
    """Each claim and lemma with its verdict. `details` may quote the bundle."""
    lemmas = lemmas_of(results)
    numbers = {lemma: str(number) for number, lemma in enumerate(lemmas, 1)}
    for number, result in enumerate(results, 1):
        yield f"Claim {number}, which its author calls:"
        yield from quoted([f"{result.claim.title!r}, from {result.proof!r}"])
        yield from (f"  {line}" for line in statement_of(result))
        expected = "" if result.as_expected or result.verdict is Verdict.UNDECIDED else " Its author expects another."
        yield f"  Verdict: {result.verdict}.{expected}"
        if meaning := MEANINGS.get(result.verdict):
            yield f"  {meaning}"
        for dead, standing in _UNREACHED.items():
            if cases := sum(each.dead is dead for each in result.unreached):
                yield f"  Cases {standing}: {cases}."
        if used := [numbers[lemma] for lemma in with_lemmas(result.claim)[:-1]]:
            yield f"  It uses {'lemmas' if used[1:] else 'lemma'} {', '.join(used)}, stated below."
        yield from quoted(details(result))
        yield ""
    for lemma, proved in lemmas.items():
        yield f"Lemma {numbers[lemma]}, which its author calls:"
        yield from quoted([repr(lemma.title)])
        yield from (f"  {line}" for line in statement(lemma))
        yield from (f"  {LEMMA_STANDING[proved]}", "")


def lemmas_of(results: Iterable[Result]) -> dict[Claim, bool]:
    """Each lemma that the claims use, and whether it is proved. Under a horizon it is only played out."""
    lemmas: dict[Claim, bool] = {}
    for result in results:
        whole = result.verdict is Verdict.PROVED and result.horizon is None
        lemmas |= {lemma: whole or lemmas.get(lemma, False) for lemma in with_lemmas(result.claim)[:-1]}
    return lemmas


def quoted(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        hanging = " " * min(len(line) - len(line.lstrip()) + 2, _WIDTH // 4)
        parts = textwrap.wrap(plain(line), _WIDTH, subsequent_indent=hanging, break_on_hyphens=False)
        yield from (f"  > {part}".rstrip() for part in parts or [""])
