"""The ordinary proof rules, and one more for a loop whose length grows with the parameter.

After any number of rounds the player has gained just a star, and the opponent as many edges of any kind.
From there a round owes what its steps owe, and after the last round the path goes on.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, cast

from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.counting.growing import Repeat, outline
from ramseycheck.kernel.proofs.counting.wellformed import check_open_claim
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import Method, Path, ProofRules, Walk
from ramseycheck.kernel.proofs.path import Obligation, Reach


@dataclass(frozen=True)
class Rounds:
    """An event: each player gains any edges, and `family` is any set of vertices. Assumptions say which."""

    family: str


def counted_obligations(claim: Claim) -> Iterator[Obligation]:
    """What an open claim owes for every value of its parameter. It has no reach checks, since no line can be played."""
    check_open_claim(claim)
    rules = _CountingRules(outline(claim), None, Method.INDUCTION)
    rules.claim = claim  # the outline has met the rules that every claim must
    return (each for each in rules.generate() if not isinstance(each.kind, Reach))


class _CountingPath(Path):
    def may_own(self, players: tuple[Player, ...], edges: int) -> bool:
        return bool(players)

    def checked(self, formula: f.Formula) -> Path:
        """No window is used."""
        return self


class _CountingRules(ProofRules):
    path_type = _CountingPath

    def step(self, path: Path) -> Walk:
        loop: object = path.steps[0] if path.steps else None
        if not isinstance(loop, Repeat):
            return (yield from super().step(path))
        path = self._after_rounds(replace(path, steps=path.steps[1:], where=loop.where), loop)
        finished = f.AtLeast(((1, _members(loop.family)),), cast(int, loop.times))
        steps = (loop.naming, loop.move, loop.reply)
        one_more: Path | None = replace(path.assume(f.Not(finished)), steps=steps)
        for step in steps:
            if one_more is None:
                break
            # After the opponent's move, play is again covered by some number of rounds.
            if step is loop.reply:
                yield from self.after_move(replace(one_more, where=step.where).move(loop.reply))
            else:
                one_more = yield from super().step(one_more)
        return path.assume(finished)

    def _after_rounds(self, path: Path, loop: Repeat) -> Path:
        player, target, vertex = self.player, self.game.target, loop.vertex
        before, members, member = f"#before {loop.family}", _members(loop.family), f.Equal(vertex, loop.family)
        edge = loop.move.vertices
        gained = f.conjoin([f.Owns((player,), edge), f.Not(f.Owns((player,), edge, before))])
        facts: list[f.Formula] = [f.Not(f.AtLeast(((1, members),), cast(int, loop.times + 1)))]

        def always(premise: f.Formula, conclusion: f.Formula) -> None:
            facts.append(f.Not(f.Exists((vertex,), None, f.conjoin([premise, f.negate(conclusion)]))))

        always(member, gained)
        always(gained, member)
        if isinstance(loop.naming, tree.Fresh):
            always(member, f.untouched(vertex, before))
        elif loop.naming.among is not None:
            always(member, f.disjoin(f.Equal(vertex, name) for name in loop.naming.among))
        for each in (player, player.other):
            now, then = (f.EdgeCount("#edge", (each,), f.TRUE, time) for time in (None, before))
            for sign in (1, -1):
                facts.append(f.AtLeast(((sign, now), (-sign, then), (-sign, members)), 0))
        # It is the player's turn, so the opponent has not won and the player cannot win at once, as before the loop.
        if builders := self.game.rules.builders(player.other):
            facts.append(f.Not(f.has_copy(target, builders)))
        if self.game.rules.builders(player):
            facts.append(f.Not(f.has_copy(target, (player,), missing=1)))
        event: Any = Rounds(loop.family)
        return path.then(tree.Stamp(before, loop.where)).then(event).assume(f.conjoin(facts))


def _members(family: str) -> f.VertexCount:
    return f.VertexCount("#member", f.Equal("#member", family))
