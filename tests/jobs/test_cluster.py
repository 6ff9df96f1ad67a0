"""A real Dask cluster on loopback, started as the docs say."""

import json
import os
import shlex
import signal
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager
from functools import partial

import psutil
import pytest

from ramseycheck import InputError, check_proof
from ramseycheck.jobs import cluster as cluster_module
from ramseycheck.jobs.cluster import Cluster
from support.processes import solving_children, started, wait_for
from support.scripts import COMMAND, command


@contextmanager
def dask(folder, *arguments):
    line = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1", "--no-dashboard"]
    line += ["--dashboard-address", "127.0.0.1:0"]
    with subprocess.Popen(line, cwd=folder, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def worker(folder, address):
    return dask(folder, "worker", address, "--nthreads", 1, "--no-nanny")


@contextmanager
def scheduler(folder):
    file = folder / "scheduler.json"
    with dask(folder, "scheduler", "--port", 0, "--scheduler-file", file) as process:
        wait_for(lambda: file.exists() and file.read_text().rstrip().endswith("}"))
        yield json.loads(file.read_text())["address"], process


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cluster")
    with scheduler(folder) as (address, _), worker(folder, address) as process:
        yield address, psutil.Process(process.pid)


def start(*arguments):
    return started([*COMMAND, *arguments])


def summary(output):
    return [(claim["claim"], claim["verdict"], claim["obligations"]) for claim in json.loads(output)["claims"]]


def formulas(folder):
    return {path.name: path.read_bytes() for path in folder.glob("*.cnf.gz")}


@pytest.mark.slow
def test_verdicts_and_formulas_equal_the_local_ones_though_a_worker_is_killed(cluster, tmp_path):
    address, survivor = cluster
    arguments = ["check", "book_corollary", "four_cycle_win", "triangle_win", "--json", "--certificates"]
    local = command(*arguments, tmp_path / "local")
    # The survivor waits, so that the other worker is sure to be in mid-job when it dies.
    with worker(tmp_path, address) as doomed, ExitStack() as stack:
        survivor.suspend()
        try:
            run = stack.enter_context(start(*arguments, tmp_path / "remote", "--scheduler", address, "--jobs", 4))
            solving_children(doomed.pid)
            doomed.kill()
        finally:
            survivor.resume()
        output, errors = run.communicate(timeout=300)
    assert run.returncode == 0, errors
    assert summary(output) == summary(local.stdout)
    assert formulas(tmp_path / "remote") == formulas(tmp_path / "local") != {}
    verified = command("verify", tmp_path / "remote", "--scheduler", address, "--json")
    assert summary(verified.stdout) == summary(local.stdout)


def test_a_refutation_comes_back_whole(cluster):
    done = command("check", "book_corollary", "--set", "edges=11", "--scheduler", cluster[0], "--json")
    assert len(json.loads(done.stdout)["claims"][0]["counterexample"]["first"]) == 11


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_an_interruption_leaves_no_child_on_the_worker(how, cluster):
    address, process = cluster
    wait_for(lambda: not process.children())
    with start("check", "mirror_avoidance", "--set", "n=24", "--search", 3600, "--scheduler", address) as run:
        solving_children(process.pid)
        run.send_signal(how)
        run.communicate(timeout=60)
    assert run.returncode == 130
    assert wait_for(lambda: not process.children(), seconds=20)


def test_an_unreachable_scheduler_is_one_clear_error():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        done = command("check", "book_corollary", "--scheduler", f"127.0.0.1:{unused.getsockname()[1]}", timeout=60)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "cannot reach a Dask scheduler" in done.stderr


def test_losing_the_scheduler_is_one_clear_error(tmp_path):
    with scheduler(tmp_path) as (address, process), start("check", "book_corollary", "--scheduler", address) as run:
        assert "Waiting for a worker" in run.stderr.readline()
        process.kill()
        _, errors = run.communicate(timeout=120)
    assert (run.returncode, errors.count("ramseycheck:"), "Traceback" in errors) == (2, 1, False), errors
    assert "was lost" in errors


@pytest.mark.slow
def test_a_silent_scheduler_does_not_outlast_the_time_limit(tmp_path):
    with scheduler(tmp_path) as (address, process):
        with start("check", "book_corollary", "--json", "--timeout", 12, "--scheduler", address) as run:
            assert "Waiting for a worker" in run.stderr.readline()
            process.send_signal(signal.SIGSTOP)
            output, errors = run.communicate(timeout=120)
        assert (run.returncode, summary(output)[0][1], "Traceback" in errors) == (3, "undecided", False), errors


@pytest.mark.slow
def test_a_silent_scheduler_is_one_clear_error(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster_module, "MAX_SILENCE", 5)
    with scheduler(tmp_path) as (address, process):
        monkeypatch.setattr(cluster_module, "note", lambda _: process.send_signal(signal.SIGSTOP))
        with pytest.raises(InputError, match="has not answered for 5 seconds"):
            check_proof("book_corollary", scheduler=address)


@pytest.mark.slow
def test_the_run_says_so_when_the_last_worker_has_gone(tmp_path):
    endless = ["check", "mirror_avoidance", "--set", "n=24", "--search", 3600]
    with scheduler(tmp_path) as (address, _), worker(tmp_path, address) as only:
        wait_for(lambda: psutil.Process(only.pid).net_connections())
        with start(*endless, "--scheduler", address) as run:
            solving_children(only.pid)
            only.kill()
            assert any("Waiting for a worker" in line for line in run.stderr)


@pytest.mark.slow
def test_a_job_is_given_up_with_its_fourth_dead_worker(tmp_path):
    with scheduler(tmp_path) as (address, _), Cluster(address, 1, None) as jobs:
        begun, ended = tmp_path / "begun", []
        jobs.submit("job", partial(os.system, f"touch {shlex.quote(str(begun))}; exec sleep 20"))
        for _ in range(4):
            assert jobs.collect(0) == []
            with worker(tmp_path, address):
                wait_for(begun.exists)
            begun.unlink()
        wait_for(lambda: ended.extend(jobs.collect(0.1)) or ended)
        assert "KilledWorker" in ended[0][1].reason


@pytest.mark.slow
def test_many_targets_are_solved_and_certified_on_the_cluster(cluster, tmp_path):
    words = ["solve", "--target", "-", "--each", "--json", "--scheduler", cluster[0], "--certificates", tmp_path]
    done = command(*words, input="Bw\nCr\n")
    assert [each["winner"] for each in json.loads(done.stdout)["results"]] == ["first", "first"], done.stderr
    assert len(json.loads(command("verify", tmp_path, "--json").stdout)["games"]) == 2
