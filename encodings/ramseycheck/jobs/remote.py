"""What a Dask worker runs. Dask cannot stop a task, so the task leaves the job to a child that it can kill."""

from __future__ import annotations

import pickle
import threading
from functools import cache, partial
from importlib import metadata

from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.processes import register_thread
from ramseycheck.jobs.workers import run_jobs
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.clauses.encoding import ENCODER

_IDLE_SECONDS = 1.0

# Children stay warm for a moment, as the next job is usually on its way.
_idle: dict[object, Pool] = {}
_lock = threading.Lock()


@cache
def release() -> str:
    return f"ramseycheck {metadata.version('ramseycheck')} with encoder {ENCODER}"


def run_job(job: bytes, wanted: str, memory: float | None) -> bytes:
    """Runs a pickled job, and returns its pickled result."""
    from distributed import get_worker

    if wanted != release():
        return pickle.dumps(InputError(f"a Dask worker has {release()}, but this is {wanted}"))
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
