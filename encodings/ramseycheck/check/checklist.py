"""One pass over a claim's obligations: which to solve next, and what is known so far."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from ramseycheck.check.cache import AnswerCache, Urgency
from ramseycheck.check.losses import loss_obligations
from ramseycheck.check.selection import Selection
from ramseycheck.check.settle import Answer, Status
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.kernel.proofs.counting.rules import counted_obligations
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim, Kind
from ramseycheck.kernel.proofs.ledger import Ledger
from ramseycheck.kernel.proofs.obligations import Method, obligations
from ramseycheck.kernel.proofs.path import Obligation, Reach

MAX_OBLIGATIONS = 100_000
SLOW = 2.0  # seconds, from which an obligation is named
_BATCH = 2_000
_BATCH_SECONDS = 0.5


@dataclass(eq=False)
class Entry:
    number: int
    obligation: Obligation
    answer: Answer | None = None
    second: Answer | None = None  # the other back end's
    seconds: float = 0.0  # of all its turns, ended or not
    urgency: Urgency = Urgency.LEFT_OPEN
    selected: bool = True
    begun: bool = False

    @property
    def status(self) -> Status:
        return self.answer.status if self.answer else Status.UNDECIDED

    @property
    def settled(self) -> bool:
        return self.answer is not None and self.answer.settled

    @property
    def counted(self) -> bool:
        """Whether counting has settled it, or only counting can state it."""
        return bool(
            self.obligation.unstatable or (self.answer and self.answer.certified and self.answer.certified.counted)
        )

    @property
    def title(self) -> str:
        obligation = self.obligation
        return f"{obligation.where}: {obligation.text}" + (f" (in {obligation.cases[-1]})" if obligation.cases else "")


class Checklist:
    def __init__(
        self,
        claim: Claim,
        horizon: int | None,
        losses_only: bool = False,
        patience: float | None = None,
        only: str | None = None,
        cache: AnswerCache | None = None,
        on_fixed_board: Method = Method.UNROLLING,
        kinds: tuple[Kind | Reach, ...] | None = None,
    ) -> None:
        self.kinds = kinds
        self.claim = claim
        self.on_fixed_board = on_fixed_board
        self.horizon = horizon
        self.losses_only = losses_only
        self.entries: list[Entry] = []
        self.lines: list[Line] = []  # on which a step fails
        self.patience = patience  # seconds from the first job, or from the first failed step
        self.clock: float | None = None
        self.cache = cache
        self.remembered = 0
        self.for_counting = False  # whether only counting can state some obligation, so that it is likely to suit all
        self.remark = ""  # for a result that is undecided
        self.done = 0  # how many entries have been handed out or passed over
        unrolled = bool(horizon) or (claim.game.board.fixed and on_fixed_board is not Method.INDUCTION)
        self.selection = None if only is None else Selection(claim, only, unrolled)
        self._other_seconds = 0.0
        # A search for losses leaves obligations out, so its ledger is never offered as a proof.
        if losses_only and horizon:
            owed = loss_obligations(claim, horizon)
        else:
            owed = counted_obligations(claim) if claim.parameter else obligations(claim, horizon, on_fixed_board)
        self.ledger = Ledger(claim, horizon, owed)
        self._list_more()

    def _list_more(self) -> None:
        """List the next batch of obligations. A batch ends in good time, so that the run can look at its clock."""
        most, end = len(self.entries) + _BATCH, time.monotonic() + _BATCH_SECONDS
        while obligation := self.ledger.list_next():
            entry = Entry(len(self.entries), obligation, selected=self._takes(obligation))
            self.entries.append(entry)
            self.for_counting |= bool(obligation.unstatable)
            if self.cache and self.matters(entry):
                self._recall(self.cache, entry)
            if len(self.entries) == most or time.monotonic() > end:
                break

    def _takes(self, obligation: Obligation) -> bool:
        if self.kinds is not None:
            return obligation.kind in self.kinds
        return not self.selection or self.selection.takes(obligation)

    def list_ahead(self, deadline: Deadline) -> None:
        """List a first batch in full, since only a listed obligation can go first."""
        while self.cache and not (self.ledger.all_listed or len(self.entries) >= _BATCH or deadline.passed):
            self._list_more()

    def _recall(self, cache: AnswerCache, entry: Entry) -> None:
        known = cache.recall(self.claim, entry.obligation)
        if isinstance(known, Answer):
            self.remembered += not isinstance(entry.obligation.kind, Reach)
            self._enter(entry, known)
        else:
            entry.urgency = known
            cache.keep(entry.obligation, None)

    @property
    def seconds(self) -> float:
        return self._other_seconds + sum(entry.seconds for entry in self.entries)

    def open_entries(self) -> Iterator[Entry]:
        """The entries not yet begun, in order. A case needs one witness, so those come last, easiest first."""
        branches: list[Entry] = []
        for entry in chain(self._in_order(branches), branches):
            if not entry.begun:
                yield entry

    def begin(self, entry: Entry) -> None:
        entry.begun = True
        self.done += 1

    def reopen(self) -> None:
        """Hand out again whatever was begun and has no answer."""
        for entry in self.entries:
            if entry.begun and not entry.answer:
                entry.begun, self.done = False, self.done - 1

    def _in_order(self, branches: list[Entry]) -> Iterator[Entry]:
        number = 0
        while not self.stopped:
            if number < len(self.entries):
                entry, number = self.entries[number], number + 1
                if entry.obligation.kind is Reach.BRANCH:
                    branches.append(entry)
                else:
                    yield entry
            elif self.ledger.all_listed or number >= MAX_OBLIGATIONS:
                break
            else:
                self._list_more()
        branches.sort(key=lambda entry: len(entry.obligation.events))

    def matters(self, entry: Entry) -> bool:
        if self.stopped or entry.answer or not entry.selected:
            return False
        obligation = entry.obligation
        if isinstance(obligation.kind, Reach):
            return not self.losses_only and obligation.place not in self.ledger.reached
        return True

    @property
    def stopped(self) -> bool:
        impatient = self.patience is not None and self.clock is not None
        return self.refutation is not None or (
            impatient and time.monotonic() >= (self.clock or 0) + (self.patience or 0)
        )

    @property
    def refutation(self) -> Line | None:
        return next((line for line in self.lines if line.from_own_start and line.state.loss), None)

    def record(self, entry: Entry, answer: Answer) -> None:
        self._enter(entry, answer)
        if self.cache:
            self.cache.keep(entry.obligation, answer)

    def _enter(self, entry: Entry, answer: Answer) -> None:
        entry.answer = answer
        if answer.status is Status.IMPOSSIBLE:
            self.ledger.rule_out(entry.number)
        elif answer.line and isinstance(entry.obligation.kind, Reach):
            self.ledger.add_witness(entry.number, answer.line)
        elif answer.value is not None and not isinstance(entry.obligation.kind, Reach):
            # There can be no proof now, so the rest gets only as long as it does after a step has failed.
            self.clock = self.clock or time.monotonic()
        else:
            self._keep_line(answer)

    def note(self, answer: Answer) -> None:
        """For work beside the entries: count its time, and keep its line."""
        self._other_seconds += answer.seconds
        self._keep_line(answer)

    def _keep_line(self, answer: Answer) -> None:
        if answer.line:
            self.lines.append(answer.line)
            self.clock = self.clock or time.monotonic()

    def owed(self) -> list[Entry]:
        return [self.entries[number] for number in self.ledger.owed()]

    def chosen(self) -> list[Entry]:
        return [entry for entry in self.owed() if entry.selected]

    @property
    def answered(self) -> bool:
        return bool(self.lines) or self.holds

    @property
    def holds(self) -> bool:
        """Whether every chosen obligation is ruled out. This is no verdict."""
        return self.ledger.all_listed and all(entry.status is Status.IMPOSSIBLE for entry in self.chosen())
