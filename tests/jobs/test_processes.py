"""Nothing outlives a run, and the API works from threads and from a pool of processes."""

import multiprocessing
import os
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial

import psutil
import pytest

import ramseycheck
from ramseycheck.jobs.pool import Pool
from ramseycheck.jobs.processes import register_thread
from ramseycheck.jobs.workers import NoResult, run_one
from ramseycheck.storage.store import Store
from support.processes import started, wait_for

forks = pytest.mark.skipif(sys.platform != "linux", reason="the child process must inherit a patch")

# As on macOS. The search for a win would only take time, so it gives up at once.
WITHOUT_PDEATHSIG = """
import sys
from ramseycheck.__main__ import main
from ramseycheck.jobs import pool
from ramseycheck.solving.wins import limits
pool.die_with_parent = lambda: False
limits.MAX_REMEMBERED = 100
sys.exit(main())
"""


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.fixture
def end_each(tmp_path, monkeypatch):
    """Starts `solve --each`, signals it once it is ready, and waits for all its processes to end."""
    (tmp_path / "tmp").mkdir()
    monkeypatch.setenv("TMPDIR", str(tmp_path / "tmp"))
    family = []

    def end(options, ready, number):
        with started([sys.executable, "-c", WITHOUT_PDEATHSIG, "solve", "--each", *options]) as run:
            wait_for(lambda: ready() and len(psutil.Process(run.pid).children(recursive=True)) > 1, 300)
            family.extend(psutil.Process(run.pid).children(recursive=True))
            run.send_signal(number)
            run.wait()
        wait_for(lambda: not any(map(is_running, family)), 20)
        return run.returncode

    yield end
    for process in filter(is_running, family):
        process.kill()


@forks
def test_ctrl_c_on_each_ends_every_search_and_keeps_the_file_to_resume_from(end_each, tmp_path):
    bundle = tmp_path / "bundle"
    options = ["--target", "book(5)", "--jobs", 1, "--timeout", 600, "--certificates", bundle]
    assert end_each(options, lambda: list(bundle.glob(".ramseycheck-search-" + "?" * 24)), signal.SIGINT) == 130
    assert (len(list(bundle.iterdir())), list((tmp_path / "tmp").iterdir())) == (1, [])


@forks
def test_ctrl_c_on_each_leaves_no_temporary_folder(end_each, tmp_path):
    options = ["--target", "book(4)", "--lift", 3, "--jobs", 1]
    assert end_each(options, lambda: any(files for _, _, files in os.walk(tmp_path / "tmp")), signal.SIGINT) == 130
    assert list((tmp_path / "tmp").iterdir()) == []


@forks
def test_searches_end_when_the_run_is_killed(end_each):
    assert end_each(["--target", "K5", "--board", 20], lambda: True, signal.SIGKILL) == -signal.SIGKILL


def hoard():
    held = b"x" * (600 << 20)
    threading.Event().wait()
    return held


def test_memory_is_limited_where_the_system_does_not_do_it(monkeypatch):
    monkeypatch.setattr("ramseycheck.jobs.pool._SYSTEM_LIMITS_MEMORY", False)
    with Pool(1, 0.5) as pool, pytest.raises(NoResult, match="the memory ran out"):
        run_one(pool, hoard)


@forks
def test_a_child_of_another_run_does_not_keep_a_bundle_locked(tmp_path):
    with Pool(1) as pool:
        with Store(tmp_path):
            assert run_one(pool, os.getpid) != os.getpid()
        assert ramseycheck.solve("K3", board=4, certificates=tmp_path)["certificates"]["written"] == 1


LOCK = threading.Lock()


def is_locked():
    return LOCK.locked()


def test_a_child_does_not_get_a_lock_that_another_thread_holds():
    with ThreadPoolExecutor(1) as thread:
        thread.submit(register_thread).result()
        thread.submit(LOCK.acquire).result()
        with Pool(1) as pool:
            assert not run_one(pool, is_locked)
        LOCK.release()


def test_two_threads_each_add_to_a_bundle(tmp_path):
    def add(name):
        return [ramseycheck.solve("K3", board=n, jobs=1, certificates=tmp_path / name)["winner"] for n in (4, 5)]

    with ThreadPoolExecutor(1) as thread:
        other = thread.submit(add, "theirs")
        assert add("mine") == other.result() == ["draw", "first"]


def test_the_api_works_in_a_pool_of_processes(tmp_path):
    calls = [
        partial(ramseycheck.solve, "K3", board=5, certificates=tmp_path / "b"),
        partial(ramseycheck.verify_bundle, tmp_path / "b", jobs=1),
        partial(ramseycheck.check_proof, "book_distraction", jobs=1),
        partial(ramseycheck.analyse, "K3", "a-b"),
        partial(ramseycheck.draw_picture, target="K3", first="a-b"),
        partial(ramseycheck.list_proofs),
    ]
    with multiprocessing.Pool(1) as pool:
        reports = list(map(pool.apply, calls))
        with pytest.raises(ramseycheck.InputError, match="no-such-file"):
            pool.apply(ramseycheck.solve, ["no-such-file.txt"])
    assert [report.exit_code for report in reports] == [0] * len(calls)
    assert "P1 wins in 4 moves" in str(reports[0])
    assert reports[2]["claims"][0]["verdict"] == "proved"


@pytest.mark.slow
def test_the_slower_functions_work_in_a_pool_of_processes(tmp_path):
    calls = [
        partial(ramseycheck.solve, "K3", each=True, certificates=tmp_path / "b"),
        partial(ramseycheck.derive_lemmas, "book(3)", lift=3),
        partial(ramseycheck.export_formulas, "book_distraction", output=tmp_path / "formulas"),
        partial(ramseycheck.play_game, target="K3", board=5, moves=["1-2"]),
        partial(ramseycheck.infer_invariants, "triangle_win", tmp_path / "inferred"),
        partial(ramseycheck.prove_draw, tmp_path / "found", "book(4)", lift=3),
    ]
    with multiprocessing.Pool(1) as pool:
        assert [pool.apply(call).exit_code for call in calls] == [0] * len(calls)
        assert pool.apply(ramseycheck.new_script, [tmp_path / "mine", ramseycheck.book(3).lift(3)]).exists()
        assert pool.apply(ramseycheck.read_target, ["K3"]) == ramseycheck.read_target("K3")
