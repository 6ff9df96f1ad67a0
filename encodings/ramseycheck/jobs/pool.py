"""Child processes that run jobs and can be killed at any moment."""

import contextlib
import gc
import multiprocessing
import os
import resource
import signal
import sys
import threading
from collections.abc import Callable, Collection, Hashable, Iterator
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from pathlib import Path
from typing import Any, Self

from ramseycheck.jobs import scratch
from ramseycheck.jobs.listener import Listener, listening
from ramseycheck.jobs.parcel import Parcels
from ramseycheck.jobs.processes import die_with_parent, exit_after, kill_descendants, resident_gigabytes, start_child
from ramseycheck.kernel.errors import InputError

MAX_JOBS = 4096
MIN_MEMORY = 0.1
MAX_MEMORY = 65_536

_SYSTEM_LIMITS_MEMORY = sys.platform == "linux"
"""Elsewhere, the pool measures its workers."""


@dataclass(frozen=True)
class Crash:
    """A job that gave no result."""

    reason: str

    def __str__(self) -> str:
        return self.reason


@dataclass(frozen=True)
class News:
    """What a job says before it ends."""

    content: object


def check_limits(jobs: int | None, memory: float | None) -> None:
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise InputError(f"the number of jobs must be from 1 to {MAX_JOBS}, not {jobs}")
    if memory is not None and not MIN_MEMORY <= memory <= MAX_MEMORY:
        raise InputError(f"the memory for each job must be from {MIN_MEMORY} to {MAX_MEMORY} GB, not {memory}")


def all_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class Pool:
    """Workers that start on demand and stay warm. Leaving the `with` block kills them all, and what they started."""

    def __init__(self, size: int | None = None, memory: float | None = None) -> None:
        """`memory` is how many gigabytes each worker may take."""
        check_limits(size, memory)
        self.size = size or all_cores()
        self.memory = memory
        self._parcels = Parcels()
        self._processes: dict[Connection, Any] = {}
        self._scratch: dict[Connection, Path] = {}
        self._busy: dict[Connection, Any] = {}
        self._held: set[Connection] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        # A second Ctrl-C must not leave some of them running.
        with _signals_held():
            for connection in list(self._processes):
                self._discard(connection)

    @property
    def has_room(self) -> bool:
        return len(self._busy) < self.size

    @property
    def running(self) -> list[Any]:
        """The keys of the jobs under way."""
        return list(self._busy.values())

    def submit(self, key: Hashable, job: Callable[[], object]) -> None:
        """Starts a job. It must be picklable, such as a `functools.partial` of a module's function."""
        connection = next((each for each in self._processes if each not in self._busy), None) or self._start()
        self._busy[connection] = key
        # A worker that has died shows as a crash in `collect`.
        with contextlib.suppress(OSError):
            connection.send_bytes(self._parcels.dumps(job))

    def collect(self, seconds: float | None) -> list[tuple[Any, Any]]:
        """Returns the keys and results, or `News`, that come within this time. An `InputError` is raised again."""
        # A job that is held may be in the middle of a message.
        ready = wait([each for each in self._busy if each not in self._held], seconds)
        done = []
        for connection in [each for each in self._busy if each in ready]:
            key = self._busy[connection]
            try:
                result = connection.recv()
            except (EOFError, OSError):
                result = Crash(
                    f"the job's process ended with code {self._discard(connection)}; it may be out of memory"
                )
            if not isinstance(result, News):
                self._busy.pop(connection, None)
            if isinstance(result, InputError):
                raise result
            done.append((key, result))
        if self.memory and not _SYSTEM_LIMITS_MEMORY:
            for key in self.running:
                if self.memory_of(key) > self.memory:
                    self.cancel(key)
                    done.append((key, Crash("the memory ran out")))
        return done

    def memory_of(self, key: Hashable) -> float:
        """Returns the gigabytes that a job's processes take."""
        return sum(resident_gigabytes(self._processes[each].pid) for each in self._busy if self._busy[each] == key)

    def cancel(self, key: Hashable) -> None:
        for connection in [each for each, its_key in self._busy.items() if its_key == key]:
            self._discard(connection)

    def hold(self, keys: Collection[Hashable]) -> None:
        """Makes these jobs stand still, and lets all others go on."""
        held = {connection for connection, key in self._busy.items() if key in keys}
        for connection in (held ^ self._held) & self._processes.keys():
            with contextlib.suppress(ProcessLookupError):
                os.kill(self._processes[connection].pid, signal.SIGSTOP if connection in held else signal.SIGCONT)
        self._held = held

    def _start(self) -> Connection:
        ours, theirs = multiprocessing.Pipe()
        # Ctrl-C waits until the child is on record. The child keeps it blocked, as python-sat would catch it.
        with _signals_held():
            self._scratch[ours] = root = scratch.new_root()
            self._processes[ours] = start_child(_serve, theirs, os.getpid(), self.memory, root)
        theirs.close()
        return ours

    def _discard(self, connection: Connection) -> int | None:
        with _signals_held():
            process = self._processes.pop(connection)
            if connection in self._busy:
                del self._busy[connection]
                kill_descendants(process.pid)
            process.kill()
            process.join()
            connection.close()
            scratch.remove_root(self._scratch.pop(connection))
        return process.exitcode  # type: ignore[no-any-return]


@contextlib.contextmanager
def _signals_held() -> Iterator[None]:
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _limit_memory(gigabytes: float | None) -> None:
    with contextlib.suppress(OSError, ValueError):
        if gigabytes and _SYSTEM_LIMITS_MEMORY:
            resource.setrlimit(resource.RLIMIT_DATA, (int(gigabytes * 2**30),) * 2)
        # If the machine runs out of memory, a job should die and not the run.
        Path("/proc/self/oom_score_adj").write_text("1000")


_to_parent: list[tuple[Connection, threading.Lock]] = []
_replies = Parcels()  # a line of play holds its claim


def tell(content: object) -> None:
    """Sends news to the parent, from any thread of a job. Outside a job, nobody hears it."""
    _send(News(content))


def _send(message: object) -> None:
    for connection, lock in _to_parent:
        with lock:
            connection.send_bytes(_replies.dumps(message))


def _serve(connection: Connection, parent: int, memory: float | None, root: Path) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if not die_with_parent():
        threading.Thread(target=exit_after, args=[parent], daemon=True).start()
    elif os.getppid() != parent:
        return
    scratch.use_root(root)
    _limit_memory(memory)
    # Formulas are many small lists with no cycles, and looking for cycles among them takes a third of the time.
    gc.set_threshold(1_000_000)
    # A solver's chatter must not mix with the results.
    os.dup2(2, 1)
    _to_parent[:] = [(connection, threading.Lock())]
    with contextlib.suppress(EOFError, OSError), contextlib.redirect_stdout(sys.stderr), listening(Listener()):
        while True:
            job = connection.recv()
            try:
                result = job()
            except InputError as error:
                result = error
            except Exception as error:
                out_of_memory = isinstance(error, MemoryError)
                result = Crash("the memory ran out" if out_of_memory else f"{type(error).__name__}: {error}")
            _send(result)
