"""Finding invariants by need.

A stage starts with no facts. Where one of its obligations has a counterexample, the best candidate that rules out its
start is assumed. A fact that the solver's proof has used must hold in turn at each entry, which may call for others.
A position that no candidate rules out refutes every candidate that is false at the entry which it leads to.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import NamedTuple

from ramseycheck.derive.invariants.candidates import Candidate, Rank
from ramseycheck.derive.invariants.known import Duty, clues, duties
from ramseycheck.derive.invariants.pool import CandidatePool, Supposition
from ramseycheck.derive.invariants.query import OutOfBudget, Query, needs_witnesses
from ramseycheck.derive.invariants.random_play import RandomPlay
from ramseycheck.derive.invariants.scopes import StageScope
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language.interpreter import Start

# In conflicts of the solver.
_GLANCE = 8_000
_EFFORT = 150_000
_FOR_A_GUESS = 100 * _EFFORT  # it may be the heart of a hard proof
_PLAYS = 4  # from each position in which the opening is seen to enter a stage


class Question(NamedTuple):
    """The question whether a duty is met; for an entry, whether the fact holds there."""

    duty: Duty
    fact: Supposition | None = None


@dataclass(frozen=True)
class Findings:
    """The facts to add, by stage. `dropped` has the places of the guesses that could not be proved."""

    facts: dict[int, list[Candidate]]
    dropped: frozenset[str]
    failure: str | None  # a step that fails from a position which no candidate rules out


class InvariantSearch:
    def __init__(self, scopes: Mapping[int, StageScope], progress: Callable[[int, int], None]) -> None:
        claim = next(iter(scopes.values())).claim
        self._duties = duties(claim, scopes)
        found = clues(scopes, self._duties)
        self._pools = {index: CandidatePool(scope, found[index]) for index, scope in scopes.items()}
        self._random_play = RandomPlay(claim)
        self._progress = progress
        self._rests_on: dict[Question, list[Supposition]] = {}  # the facts that each answer rests on
        self._unsure: set[Question] = set()  # where a glance has found no counterexample, and no proof either
        self._failing: set[Question] = set()  # the steps that fail whatever is assumed

    def run(self, stop_at_failure: bool = False) -> Findings:
        for duty in self._duties:
            if duty.origin not in self._pools:
                self._sample(duty)
        while True:
            while question := self._next_open():
                self._answer(question)
                if self._failing and stop_at_failure:
                    return self._findings()
            self._thin_out()
            if all(self._confirm(question) for question in self._questions() if question in self._unsure):
                return self._findings()

    def _sample(self, entry: Duty) -> None:
        """Refute whatever is cheap to refute at an entry from the opening."""
        assert entry.enters is not None
        pool, arbitrary = self._pools[entry.enters], entry.obligation.origin.arbitrary
        with closing(Query(entry.obligation, f.TRUE, entry.enters)) as query, suppress(OutOfBudget):
            passage = query.solve(_EFFORT)
            while passage:
                self._learn(passage.end, _PLAYS)
                facts = [fact for fact in pool.facts(Rank.FINER) if not needs_witnesses(fact.formula, arbitrary)]
                query.break_one(fact.formula for fact in facts)
                passage = query.solve(query.spent + _GLANCE)
                if passage is None:
                    self._rests_on |= {Question(entry, fact): [] for fact in facts}
                elif all(map(pool.scope.moment(passage.end).holds, (fact.formula for fact in facts))):
                    return

    def _learn(self, sample: Start, plays: int) -> None:
        for each in [sample, *(later for _ in range(plays) for later in self._random_play.entries(sample))]:
            if each.stage in self._pools:
                self._pools[each.stage].learn(each)

    def _stands(self, fact: Supposition) -> bool:
        return self._pools[fact.stage].stands(fact)

    def _dropped(self) -> frozenset[str]:
        """The places of the refuted guesses. A line of the script is dropped whole, however many stages run it."""
        guesses = (guess for pool in self._pools.values() for guess in pool.guesses)
        return frozenset(guess.candidate.text for guess in guesses if not self._stands(guess))

    def _guesses(self) -> list[Supposition]:
        dropped, kept = self._dropped(), []
        for pool in self._pools.values():
            for guess in pool.guesses:
                if guess.candidate.text in dropped:
                    pool.give_up(guess)
                else:
                    kept.append(guess)
        return kept

    def _entries(self, fact: Supposition) -> Iterator[Question]:
        return (Question(duty, fact) for duty in self._duties if duty.enters == fact.stage)

    def _questions(self) -> list[Question]:
        """All that the proof needs, as far as that is known: the entries of each fact first, then the stages' steps."""
        steps = [Question(duty) for duty in self._duties if duty.enters is None]
        return [*(question for fact in self._needed() for question in self._entries(fact)), *steps]

    def _needed(self) -> list[Supposition]:
        needed = dict.fromkeys(self._guesses())
        waiting = [Question(duty) for duty in self._duties if duty.enters is None]
        waiting += [question for guess in needed for question in self._entries(guess)]
        for question in waiting:
            for fact in self._rests_on.get(question, ()):
                if fact not in needed and self._stands(fact):
                    needed[fact] = None
                    waiting += self._entries(fact)
        return list(needed)

    def _next_open(self) -> Question | None:
        questions = self._questions()
        left = [q for q in questions if q not in self._rests_on or not all(map(self._stands, self._rests_on[q]))]
        self._progress(len(questions) - len(left), len(questions))
        # The opening refutes most, and needs no other facts.
        return min(left, key=lambda question: question.duty.origin in self._pools, default=None)

    def _query(self, question: Question, assumed: Iterable[Supposition]) -> closing[Query]:
        duty, fact = question
        query = Query(duty.obligation, f.negate(fact.formula) if fact else duty.obligation.violation, duty.enters)
        for each in assumed:
            query.assume(each)
        return closing(query)

    def _answer(self, question: Question, glance: bool = True) -> None:
        """Find facts that settle the question, or else refute its own fact."""
        duty, fact = question
        in_stage = duty.origin in self._pools
        # Paths from the opening are the costly ones, so a real attempt waits until the fact is sure to be needed.
        budget = _GLANCE if glance and not in_stage else _EFFORT
        if fact and fact.candidate.rank is Rank.GUESS:
            budget = _FOR_A_GUESS
        assumed = [each for each in self._needed() if each.stage == duty.origin]
        self._unsure.discard(question)
        self._failing.discard(question)
        with self._query(question, assumed) as query:
            try:
                while (passage := query.solve(budget)) and (objection := self._objection(passage.start, assumed)):
                    assumed.append(objection)
                    query.assume(objection)
            except OutOfBudget:
                if fact and budget > _GLANCE:
                    self._pools[fact.stage].give_up(fact)
                else:
                    self._rests_on[question] = assumed
                    self._unsure.add(question)
                return
            if passage is None:
                self._rests_on[question] = query.used_facts()
            elif fact is None:
                self._rests_on[question] = assumed
                self._failing.add(question)
            else:
                self._learn(passage.end, 0 if in_stage else _PLAYS)
                self._pools[fact.stage].give_up(fact)

    def _objection(self, start: Start, assumed: list[Supposition]) -> Supposition | None:
        """The best fact that rules out this start."""
        if start.stage not in self._pools:
            return None
        pool = self._pools[start.stage]
        moment = pool.scope.moment(start)
        return next((fact for fact in pool.facts() if fact not in assumed and not moment.holds(fact.formula)), None)

    def _confirm(self, question: Question) -> bool:
        """Whether a fact survives a real attempt. A step that is too hard is left to the checker."""
        if question.fact is None:
            return True
        self._answer(question, glance=False)
        return self._stands(question.fact)

    def _thin_out(self) -> None:
        """Leave out each fact that the others can do without."""
        kept_for: dict[Supposition, Question] = {}
        while True:
            questions = self._questions()
            untried = [
                fact
                for fact in self._needed()
                if fact.candidate.rank is not Rank.GUESS and kept_for.get(fact) not in questions
            ]
            if not untried:
                return
            fact = max(reversed(untried), key=lambda each: each.candidate.rank)
            others = [each for each in self._needed() if each is not fact and each.stage == fact.stage]
            users = [q for q in questions if q.fact is not fact and fact in self._rests_on[q]]
            if blocker := next((q for q in users if not self._answer_with(q, others)), None):
                kept_for[fact] = blocker

    def _answer_with(self, question: Question, facts: list[Supposition]) -> bool:
        if question in self._failing or question in self._unsure:
            return False
        with self._query(question, facts) as query, suppress(OutOfBudget):
            if query.solve(_EFFORT // 5) is None:
                self._rests_on[question] = query.used_facts()
                return True
        return False

    def _findings(self) -> Findings:
        facts: dict[int, list[Candidate]] = {index: [] for index in self._pools}
        for fact in sorted(self._needed(), key=lambda each: each.candidate.rank):
            if fact.candidate.rank is not Rank.GUESS:
                facts[fact.stage].append(fact.candidate)
        failed = (duty.obligation for duty in self._duties if Question(duty) in self._failing)
        failure = next(
            (f"the invariants are not enough to show {each.text!r} in {each.cases[-1]!r}" for each in failed), None
        )
        return Findings(facts, self._dropped(), failure)
