"""Random play in the stages. It refutes most false candidates far more cheaply than a solver can."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from random import Random

from ramseycheck.kernel.game.referee import IllegalPlay
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import interpreter, tree
from ramseycheck.kernel.proofs.language.interpreter import Decision, Start, State

_DECISIONS = 24
_OPTIONS = 6


class RandomPlay:
    def __init__(self, claim: tree.Claim) -> None:
        # An empty choice at the head of each stage makes the interpreter stop there.
        self._heads = [tree.Choose((), None, f.TRUE, stage.where) for stage in claim.stages]
        stages = (
            replace(stage, invariant=(), body=(head, *stage.body))
            for stage, head in zip(claim.stages, self._heads, strict=True)
        )
        self._claim = replace(claim, stages=tuple(stages))
        self._random = Random(0)

    def entries(self, start: Start) -> Iterator[Start]:
        """The positions in which one play from this start enters a stage."""
        try:
            state = interpreter.begin(self._claim, start, checking=False)
            for _ in range(_DECISIONS):
                if state.over or isinstance(state.steps[0], tree.Apply):
                    return
                index = next((i for i, head in enumerate(self._heads) if head is state.steps[0]), None)
                if index is not None and state.decisions:
                    arguments = tuple(state.scope[name] for name in self._claim.stages[index].names)
                    yield Start(state.referee.position, arguments, start.size, index, state.made)
                state = interpreter.decide(state, self._decision(state))
        except IllegalPlay:
            return

    def _decision(self, state: State) -> Decision:
        if state.opponent_to_decide and (move := self._move(state)):
            return move
        return self._random.choice(list(islice(interpreter.options(state), _OPTIONS)))

    def _move(self, state: State) -> Decision | None:
        """Pick the opponent's move: mostly a claimed edge with one vertex changed, since such moves matter."""
        random, position = self._random, state.referee.position
        known = sorted(state.moment.known_vertices())
        board, uniformity = state.referee.board, state.claim.game.target.uniformity
        new = [name for others in board.others(known) for name in islice(others, uniformity)]
        claimed = sorted(map(sorted, position.claimed))
        for _ in range(_OPTIONS if claimed else 0):
            edge = list(random.choice(claimed))
            for i in random.sample(range(len(edge)), random.choice([1, 1, 1, 1, 2, len(edge)])):
                edge[i] = random.choice(new if new and random.random() < 0.4 else known)
            if len(set(edge)) == len(edge) and board.is_edge(edge) and frozenset(edge) not in position.claimed:
                return Decision(tuple(edge))
        return None
