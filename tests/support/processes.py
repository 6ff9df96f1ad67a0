"""Starting and waiting for other processes."""

import signal
import subprocess
import time
from contextlib import contextmanager
from functools import partial

import psutil


def wait_for(condition, seconds=120):
    """The condition's first true value. The limit only keeps a broken test from hanging."""
    end = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.05)
    return value


def solving_children(pid):
    return wait_for(lambda: psutil.Process(pid).children(recursive=True))


@contextmanager
def started(words):
    # Tests that run in the background would pass on their deafness to Ctrl-C.
    listen = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(list(map(str, words)), preexec_fn=listen, **pipes) as process:
        try:
            yield process
        finally:
            process.terminate()
