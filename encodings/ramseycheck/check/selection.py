"""Which obligations `check --only TEXT` takes."""

from collections.abc import Iterable

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import with_lemmas
from ramseycheck.kernel.proofs.path import Obligation


class Selection:
    """The cases, stages and lemmas whose title holds the text. A stage comes with each entry into it."""

    def __init__(self, claim: Claim, text: str, unrolled: bool) -> None:
        self.text = text
        self._whole = text in claim.title
        stages = [stage for each in with_lemmas(claim) for stage in each.stages if text in stage.title]
        self._entries = tuple(f"invariant of {stage.title}: " for stage in stages)
        # An unrolled stage is no case, and is known by the lines of its steps.
        self._lines = {step.where for stage in stages for step in tree.steps_in(stage.body)} if unrolled else set()

    def takes(self, obligation: Obligation) -> bool:
        return (
            self._whole
            or any(self.text in title for title in obligation.cases)
            or obligation.text.startswith(self._entries)
            or obligation.where in self._lines
        )


def check_selection(claims: Iterable[Claim], text: str | None) -> None:
    if text is None:
        return
    titles: list[str] = []
    for claim in (each for top in claims for each in with_lemmas(top)):
        steps = [step for stage in claim.stages for step in tree.steps_in(stage.body)]
        titles += [claim.title, *(stage.title for stage in claim.stages[1:])]
        titles += [case.title for step in steps if isinstance(step, tree.Split) for case in step.cases]
    if not text.strip() or not any(text in title for title in titles):
        listed = ", ".join(map(repr, dict.fromkeys(titles)))
        raise InputError(f"--only {text!r} names no case, stage or lemma; the titles are {listed}")
