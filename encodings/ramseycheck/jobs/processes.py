"""Starting, measuring and ending child processes, on Linux and macOS."""

import ctypes
import multiprocessing
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any
from weakref import WeakSet

_callers: WeakSet[threading.Thread] = WeakSet()
_forking = threading.Lock()


def _unlock_in_child() -> None:
    global _forking
    _forking = threading.Lock()


os.register_at_fork(after_in_child=_unlock_in_child)


def register_thread() -> None:
    """Stops children from being forked while this thread lives, unless it is the main one.

    A fork would copy the locks that other threads hold, such as those of an import, and nobody would release them.
    """
    if threading.current_thread() is not threading.main_thread():
        with _forking:
            _callers.add(threading.current_thread())


def start_child(serve: Callable[..., None], connection: Connection, *arguments: object) -> Any:
    """Calls a module's function in a new process, which is no daemon, so that it can have children of its own."""
    with _forking:
        # `multiprocessing` allows no children to a daemon, such as a worker of its pools.
        can_fork = not multiprocessing.current_process().daemon and not any(each.is_alive() for each in _callers)
        if sys.platform == "linux" and can_fork:
            process = multiprocessing.get_context("fork").Process(target=serve, args=(connection, *arguments))
            process.start()
            return process
    return _Interpreter(
        [sys.executable, "-P", "-m", __name__, str(connection.fileno()), pickle.dumps((serve, arguments)).hex()],
        stdin=subprocess.DEVNULL,
        pass_fds=[connection.fileno()],
        env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
    )


class _Interpreter(subprocess.Popen[bytes]):
    """A fresh Python, with the names that `multiprocessing` uses."""

    def join(self) -> None:
        self.exitcode = self.wait()


def kill_descendants(pid: int) -> None:
    """Kills whatever this process has started. Each process is stopped first, so that it starts no more."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(pid)
        process.suspend()
        for child in process.children():
            kill_descendants(child.pid)
            with suppress(psutil.Error):
                child.kill()


def resident_gigabytes(pid: int) -> float:
    """Returns the memory that this process and its descendants take."""
    import psutil

    total = 0
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        for each in (process, *process.children(recursive=True)):
            total += each.memory_info().rss
    return total / 2**30


def die_with_parent() -> bool:
    """Asks the system to kill this process when its parent ends, even in a solver's call. Returns whether it will."""
    pr_set_pdeathsig = 1
    return sys.platform == "linux" and not ctypes.CDLL(None).prctl(pr_set_pdeathsig, signal.SIGKILL)


def exit_after(parent: int) -> None:
    """Waits for the parent to end, and then ends this process. It stands in for `die_with_parent`, on a thread."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os._exit(1)


if __name__ == "__main__":
    _serve, _arguments = pickle.loads(bytes.fromhex(sys.argv[2]))
    _serve(Connection(int(sys.argv[1])), *_arguments)
