"""Whose turn it is. Every obligation gets a short turn before any gets a long one, so a slow one hides no other.

A turn goes on from what the last one found. What stays hard while workers idle is also attacked in cubes. Those may
take less time than the whole, or far more, so the two race, and the whole never waits for a cube.
"""

from __future__ import annotations

import math
import time
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from ramseycheck.kernel.encode.encoding import Instance
from ramseycheck.prove.checklist import Checklist, Entry
from ramseycheck.prove.cubes import Cube, CubeProof
from ramseycheck.prove.settle import Answer, Heard, Status, Turn

FIRST_TURN = 3.0  # seconds of CPU
GROWTH = 8
HARD = 10.0  # seconds, after which idle workers get cubes
_OTHER_WAY = 2  # the turn in which the solver gets other settings
_OVERRUN = 10  # a job that takes so many times its turn by the clock is not looking at its own
_CUBES_A_WORKER = 4


@dataclass(eq=False)
class Struggle:
    """What the turns at one obligation have come to so far."""

    checklist: Checklist
    entry: Entry
    instances: tuple[Instance, ...] = ()
    heard: Heard = field(default_factory=dict)
    rival: bool = False  # it is fought in cubes, beside the struggle for the whole
    given_up: bool = False
    open_cubes: int = 1
    proofs: list[CubeProof] = field(default_factory=list)


@dataclass(eq=False)
class Piece:
    """An obligation, or one cube of it. With no cube left open, it is the job of joining their proofs."""

    struggle: Struggle
    cube: Cube = ()
    turns: int = 0
    turn: Turn = field(default_factory=Turn)
    began: float = 0.0


class Rota:
    def __init__(self, entries: Iterable[tuple[Checklist, Entry]], first_turn: float, cubes: bool) -> None:
        self._fresh = iter(entries)
        self._first_turn, self._cubes = first_turn, cubes
        self._all_begun = False
        self._waiting: list[Piece] = []
        self._raced: set[Entry] = set()
        self.running: list[Piece] = []

    @property
    def unsettled(self) -> int:
        """How many obligations have been begun, and have no answer yet."""
        return len({piece.struggle.entry for piece in (*self.running, *self._waiting) if _wanted(piece)})

    def next_piece(self, workers: int) -> Piece | None:
        piece = self._fresh_piece() or self._waiting_piece() or self._rival_piece(workers)
        if piece:
            struggle, seconds = piece.struggle, self._first_turn * GROWTH**piece.turns
            # A turn at the whole ends only to give way to another obligation. A cluster queues more than it runs.
            crowded = sum(not each.struggle.rival for each in (*self.running, *self._waiting)) >= workers
            alone = self._all_begun and not (struggle.rival or crowded)
            ways = _CUBES_A_WORKER * workers if struggle.rival else 1
            # CaDiCaL can take a hundred times as long from one start as from another, so it gets a third in any case.
            endless = not struggle.open_cubes or (alone and (piece.turns > _OTHER_WAY or not self._cubes))
            piece.turn = Turn(math.inf if endless else seconds, piece.cube, ways, piece.turns == _OTHER_WAY)
            piece.began = time.monotonic()
            self.running.append(piece)
        return piece

    def _fresh_piece(self) -> Piece | None:
        pair = next(self._fresh, None)
        self._all_begun = pair is None
        return pair and Piece(Struggle(*pair))

    def _waiting_piece(self) -> Piece | None:
        self._waiting = [piece for piece in self._waiting if _wanted(piece)]
        piece = min(self._waiting, key=_rank, default=None)
        if piece:
            self._waiting.remove(piece)
        return piece

    def _rival_piece(self, workers: int) -> Piece | None:
        """Its first turn finds the cubes."""
        for piece in self.running if self._cubes and len(self.running) < workers else ():
            whole, entry = piece.struggle, piece.struggle.entry
            if entry not in self._raced and entry.seconds + time.monotonic() - piece.began >= HARD and _wanted(piece):
                self._raced.add(entry)
                return Piece(Struggle(whole.checklist, entry, whole.instances, rival=True))
        return None

    def matters(self, piece: Piece) -> bool:
        """If not, the caller kills its job."""
        overdue = time.monotonic() > piece.began + _OVERRUN * piece.turn.seconds
        if overdue and (not self._all_begun or any(_rank(each) <= _rank(piece) for each in self._waiting)):
            self._waiting.append(replace(piece, turns=piece.turns + 1))
        elif _wanted(piece):
            return True
        self.stop(piece)
        return False

    def stop(self, piece: Piece, seconds: float | None = None) -> None:
        """Count the time of a job, whether or not it gave an answer."""
        self.running.remove(piece)
        piece.struggle.entry.seconds += time.monotonic() - piece.began if seconds is None else seconds

    def hear(self, piece: Piece, answer: Answer, workers: int) -> Answer | None:
        """The obligation's answer, if this settles it."""
        self.stop(piece, answer.seconds or None)
        struggle = piece.struggle
        # A rival that cannot be split, or that runs out of memory, leaves it to the whole.
        unsplit = answer.status is Status.UNFINISHED and not (piece.cube or answer.cubes)
        struggle.given_up |= struggle.rival and (unsplit or answer.status is Status.UNDECIDED)
        if not _wanted(piece):
            return None
        if answer.status is not Status.UNFINISHED and not (piece.cube and answer.status is Status.IMPOSSIBLE):
            return answer
        shorter, longer = sorted([struggle.instances, answer.instances], key=len)
        if longer[: len(shorter)] != shorter:
            # Another cube has meanwhile grown the formula in another way, so the variables differ.
            self._waiting.append(piece)
            return None
        struggle.instances, struggle.heard = longer, answer.heard
        if answer.status is Status.IMPOSSIBLE:
            struggle.open_cubes -= 1
            struggle.proofs += filter(None, [answer.cube_proof])
            if not struggle.open_cubes and not struggle.proofs:
                return Answer(Status.IMPOSSIBLE, longer)
            self._waiting += [] if struggle.open_cubes else [Piece(struggle)]
        elif answer.cubes and (not piece.cube or len(self._waiting) < workers):
            struggle.open_cubes += len(answer.cubes) - 1
            self._waiting += [Piece(struggle, cube, max(1, piece.turns)) for cube in answer.cubes]
        else:
            self._waiting.append(replace(piece, turns=piece.turns + 1))
        return None


def _wanted(piece: Piece) -> bool:
    return not piece.struggle.given_up and piece.struggle.checklist.matters(piece.struggle.entry)


def _rank(piece: Piece) -> tuple[bool, int]:
    return piece.struggle.rival, piece.turns
