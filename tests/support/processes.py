"""Waiting for other processes."""

import time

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
