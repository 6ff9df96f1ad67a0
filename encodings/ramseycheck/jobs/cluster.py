"""Jobs on a Dask cluster. A job and its result travel whole, so the workers need no shared disk.

Whatever waits for the scheduler does so on a thread of its own, so one that goes silent cannot hold up the run.
"""

import contextlib
import logging
import pickle
import queue
import threading
import time
from collections.abc import Callable, Hashable
from functools import cache, partial
from importlib import metadata
from typing import Any, Self

from ramseycheck.jobs.listener import note
from ramseycheck.jobs.parcel import Parcels
from ramseycheck.jobs.pool import Crash, Pool, check_limits
from ramseycheck.jobs.processes import register_thread
from ramseycheck.jobs.workers import run_jobs
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.clauses.encoding import ENCODER

# All in seconds.
_CONNECT, _RECOUNT, _CLOSE = 4, 1, 2
MAX_SILENCE = 60

_IDLE_SECONDS = 1.0

# Children stay warm for a moment, as the next job is usually on its way.
_idle: dict[object, Pool] = {}
_lock = threading.Lock()


class Cluster:
    """Runs jobs as `Pool` does. Dask gives the jobs of a worker that dies to the others."""

    def __init__(self, address: str, size: int | None, memory: float | None) -> None:
        check_limits(size, memory)
        self.address, self._most, self.memory = address, size, memory
        self._parcels = Parcels()
        self._futures: dict[Hashable, Any] = {}
        self._results: queue.SimpleQueue[tuple[Hashable, Any, object]] = queue.SimpleQueue()
        self._threads: int | None = None
        self._heard = time.monotonic()
        self._said_to_wait = False

    def __enter__(self) -> Self:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install 'ramseycheck[cluster]'") from None
        # What goes wrong is reported once, below, without Dask's tracebacks.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        try:
            connect: Any = distributed.Client
            self._client = connect(self.address, timeout=_CONNECT, set_as_default=False)
        except Exception as error:
            raise InputError(f"cannot reach a Dask scheduler at {self.address}: {error}") from None
        _aside(self._keep_counting)
        return self

    def __exit__(self, *_: object) -> None:
        self._futures.clear()
        _aside(self._client.close).join(_CLOSE)

    @property
    def size(self) -> int:
        threads = self._threads or 1
        return min(self._most or threads, threads)

    @property
    def has_room(self) -> bool:
        # A second job for each thread hides the time on the wire.
        return len(self._futures) < (self._most or max(1, 2 * (self._threads or 0)))

    @property
    def running(self) -> list[Any]:
        return list(self._futures)

    def submit(self, key: Hashable, job: Callable[[], object]) -> None:
        self._check_connection()
        future = self._client.submit(_run_job, self._parcels.dumps(job), _release(), self.memory, pure=False)
        self._futures[key] = future
        future.add_done_callback(lambda done: _aside(lambda: self._fetch(key, done)))

    def collect(self, seconds: float | None) -> list[tuple[Any, Any]]:
        self._check_connection()
        if self._threads == 0 and not self._said_to_wait:
            note(f"Waiting for a worker to join the scheduler at {self.address}, which has none ...")
        self._said_to_wait = self._threads == 0
        try:
            key, future, result = self._results.get(timeout=seconds)
        except queue.Empty:
            return []
        if self._futures.get(key) is not future:
            return []
        del self._futures[key]
        self._check_connection()
        if isinstance(result, InputError):
            raise result
        return [(key, result)]

    def cancel(self, key: Hashable) -> None:
        self._futures.pop(key).release()

    def _fetch(self, key: Hashable, future: Any) -> None:
        try:
            result = pickle.loads(future.result())
        except ImportError as error:
            result = InputError(f"install ramseycheck for the scheduler and each worker: {error}")
        except Exception as error:
            result = Crash(f"the cluster gave no result: {type(error).__name__}: {error}")
        self._results.put((key, future, result))

    def _keep_counting(self) -> None:
        while self._client.status == "running":
            with contextlib.suppress(OSError):
                self._threads, self._heard = sum(self._client.nthreads().values()), time.monotonic()
            time.sleep(_RECOUNT)

    def _check_connection(self) -> None:
        if self._client.status != "running":
            raise InputError(f"the connection to the Dask scheduler at {self.address} was lost")
        if time.monotonic() > self._heard + MAX_SILENCE:
            raise InputError(f"the Dask scheduler at {self.address} has not answered for {MAX_SILENCE} seconds")


def _aside(call: Callable[[], object]) -> threading.Thread:
    """Makes the call on a thread. If it fails, the connection has, which the run reports."""

    def quietly() -> None:
        with contextlib.suppress(BaseException):
            call()

    thread = threading.Thread(target=quietly, daemon=True)
    thread.start()
    return thread


@cache
def _release() -> str:
    return f"ramseycheck {metadata.version('ramseycheck')} with encoder {ENCODER}"


def _run_job(job: bytes, wanted: str, memory: float | None) -> bytes:
    """Runs a pickled job on a Dask worker, and returns its pickled result.

    Dask cannot stop a task, so the task leaves the job to a child that it can kill.
    """
    from distributed import get_worker

    if wanted != _release():
        return pickle.dumps(InputError(f"a Dask worker has {_release()}, but this is {wanted}"))
    register_thread()
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    with _lock:
        warm = next((ticket for ticket, pool in _idle.items() if pool.memory == memory), None)
        pool = _idle.pop(warm) if warm else Pool(1, memory)
    try:
        # The task is cancelled once the run has dropped the job, run out of time, or died.
        results = run_jobs(pool, [(0, partial(_unpickled, job))], matters=lambda _: task.state != "cancelled")
        _, result = next(results, (0, Crash("the job was cancelled")))
        return pickle.dumps(result) if isinstance(result, Crash) else result
    except InputError as error:
        return pickle.dumps(error)
    finally:
        _rest(pool)


def _unpickled(job: bytes) -> bytes:
    return pickle.dumps(pickle.loads(job)())


def _rest(pool: Pool) -> None:
    ticket = object()

    def retire() -> None:
        with _lock:
            unused = _idle.pop(ticket, None)
        if unused:
            unused.__exit__()

    with _lock:
        _idle[ticket] = pool
    timer = threading.Timer(_IDLE_SECONDS, retire)
    timer.daemon = True
    timer.start()
