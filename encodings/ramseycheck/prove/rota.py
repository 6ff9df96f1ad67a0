"""Whose turn it is. Every obligation gets a short turn before any gets a long one, so a slow one hides no other.

A turn goes on from what the last one found. What stays hard while workers idle is split into cubes.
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
_OVERRUN = 10  # a job that takes so many times its turn by the clock is not looking at its own
_CUBES_A_WORKER = 4


@dataclass(eq=False)
class Struggle:
    """What the turns at one obligation have come to so far."""

    checklist: Checklist
    entry: Entry
    instances: tuple[Instance, ...] = ()
    heard: Heard = field(default_factory=dict)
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
        self.running: list[Piece] = []

    @property
    def unsettled(self) -> int:
        """How many obligations have been begun, and have no answer yet."""
        return len({piece.struggle for piece in (*self.running, *self._waiting)})

    def next_piece(self, workers: int) -> Piece | None:
        piece = self._fresh_piece() or self._waiting_piece()
        if piece:
            # A turn ends only to give way to another piece, or to share the work out.
            alone = self._all_begun and not self._waiting and (workers == 1 or not self._cubes)
            seconds = math.inf if alone or not piece.struggle.open_cubes else self._first_turn * GROWTH**piece.turns
            idle = self._cubes and workers > 1 and piece.turns and len(self._waiting) < workers
            piece.turn = Turn(seconds, piece.cube, _CUBES_A_WORKER * workers if idle else 1)
            piece.began = time.monotonic()
            self.running.append(piece)
        return piece

    def _fresh_piece(self) -> Piece | None:
        pair = next(self._fresh, None)
        self._all_begun = pair is None
        return pair and Piece(Struggle(*pair))

    def _waiting_piece(self) -> Piece | None:
        self._waiting = [piece for piece in self._waiting if _wanted(piece)]
        piece = min(self._waiting, key=lambda each: each.turns, default=None)
        if piece:
            self._waiting.remove(piece)
        return piece

    def matters(self, piece: Piece) -> bool:
        """If not, the caller kills its job."""
        overdue = time.monotonic() > piece.began + _OVERRUN * piece.turn.seconds
        if overdue and (not self._all_begun or any(each.turns <= piece.turns for each in self._waiting)):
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
        elif answer.cubes and len(self._waiting) + len(self.running) + 1 < workers:
            struggle.open_cubes += len(answer.cubes) - 1
            self._waiting += [Piece(struggle, cube, piece.turns) for cube in answer.cubes]
        else:
            self._waiting.append(replace(piece, turns=piece.turns + 1))
        return None


def _wanted(piece: Piece) -> bool:
    return piece.struggle.checklist.matters(piece.struggle.entry)
