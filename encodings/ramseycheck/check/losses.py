"""Obligations whose violations are real losses. They leave out the argument, so they can refute but never prove."""

from collections.abc import Iterator
from dataclasses import replace

from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import Method, Path, ProofRules, Walk, bound_hypotheses
from ramseycheck.kernel.proofs.path import Obligation


def loss_obligations(claim: Claim, horizon: int) -> Iterator[Obligation]:
    """The obligations that only a loss violates.

    Play goes on past any false side claim or hypothesis, until the opponent has made so many moves.
    """
    return _LossRules(claim, horizon, Method.BARE_UNROLLING).generate()


class _LossRules(ProofRules):
    def step(self, path: Path) -> Walk:
        if path.steps and isinstance(path.steps[0], tree.Assertion):
            return replace(path, steps=path.steps[1:], where=path.steps[0].where)
        return (yield from super().step(path))

    def apply(self, path: Path, step: tree.Apply) -> Iterator[Obligation]:
        """Inline the lemma. As in the interpreter, any binding will do where none meets the hypotheses."""
        stage = path.following.lemmas[step.lemma].stages[0]
        meets = [bound_hypotheses(stage, stage.invariant, binding) for binding in step.bindings]
        for option, chosen in enumerate(meets):
            self.inline(path, step, option, f.disjoin([chosen, f.negate(f.disjoin(meets))]) if meets[1:] else f.TRUE)
        return iter(())
