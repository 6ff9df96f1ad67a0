"""A line of play against a strategy, as it is reported and stored."""

from dataclasses import dataclass
from functools import cached_property

from ramseycheck.kernel.game.position import Edge
from ramseycheck.kernel.proofs.language import interpreter
from ramseycheck.kernel.proofs.language.interpreter import Decision, Failure, Start, State
from ramseycheck.kernel.proofs.language.tree import Claim, Kind


@dataclass(frozen=True)
class Line:
    """A start and the adversary's decisions. Whatever is said about it comes from replaying them."""

    claim: Claim
    start: Start
    decisions: tuple[Decision, ...]

    @cached_property
    def state(self) -> State:
        return interpreter.replay(self.claim, self.start, self.decisions)

    @property
    def failure(self) -> Failure | None:
        """How the strategy loses, or else the first step that fails."""
        return self.state.loss or next(iter(self.state.failures), None)

    @property
    def from_own_start(self) -> bool:
        return interpreter.from_own_start(self.claim, self.start)

    def refutes(self, claim: Claim) -> bool:
        return self.claim == claim and self.from_own_start and self.state.loss is not None

    @property
    def moves(self) -> tuple[Edge, ...]:
        """The moves up to the failure."""
        return self.state.referee.line[: self.failure.moves if self.failure else None]

    def kind_for(self, claim: Claim) -> Kind:
        """How the line breaks this claim.

        A loss from a stage's arbitrary position, or inside a lemma, is only a failed step of the claim.
        """
        return self.failure.kind if self.failure and self.refutes(claim) else Kind.STEP_FAILS
