"""A cache of compiled code that is damaged, or cannot be written, costs only time."""

import errno
import subprocess
import sys

import pytest
from numba.core.caching import IndexDataCacheFile

from ramseycheck.solving.compiled.compiler import cached, entry, only_loading


def double(number):
    return 2 * number


def test_a_full_disk_costs_only_time(monkeypatch, tmp_path):
    tried = []

    def full(*_):
        tried.append(True)
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(IndexDataCacheFile, "save", full)
    assert (cached(double)(21), tried) == (42, [True])


DAMAGE = {
    "empty": lambda data: b"",
    "cut short": lambda data: data[: len(data) // 2],
    "garbage": lambda data: bytes(range(256)),
    "a hole": lambda data: data[: len(data) // 4] + bytes(len(data) // 8) + data[len(data) // 4 + len(data) // 8 :],
}


@pytest.mark.parametrize("damage", DAMAGE)
@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_file_is_compiled_again_once(monkeypatch, tmp_path, pattern, damage):
    def is_loaded():
        dispatcher = cached(double)
        assert dispatcher(21) == 42
        return bool(dispatcher.stats.cache_hits)

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    assert not is_loaded()
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(DAMAGE[damage](file.read_bytes()))
    assert (is_loaded(), is_loaded()) == (False, True)


def test_code_for_another_signature_is_not_loaded(monkeypatch, tmp_path):
    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    dispatcher = cached(double)
    assert (dispatcher(1), dispatcher(0.25)) == (2, 0.5)
    for_integers, for_floats = sorted(tmp_path.rglob("*.nbc"))
    for_floats.write_bytes(for_integers.read_bytes())
    assert cached(double)(0.25) == 0.5


def test_only_loading_compiles_nothing(monkeypatch, tmp_path):
    def halving():
        def half(number: int) -> int:
            return number // 2

        half.__qualname__ = "half"  # as at the top of a module
        return entry(half)

    monkeypatch.setattr("numba.config.CACHE_DIR", str(tmp_path))
    results = []
    with only_loading():
        results.append(halving()(2))
    assert halving()(4) == 2
    with only_loading():
        results.append(halving()(6))
    assert results == [3]


def test_a_program_that_solves_again_loads_the_search_itself():
    program = (
        "import sys, ramseycheck\n"
        "for _ in range(2):\n"
        "    print(ramseycheck.solve('K3', board=5).moves, 'numba' in sys.modules)"
    )
    done = subprocess.run([sys.executable, "-P", "-c", program], capture_output=True, text=True, check=True)
    assert done.stdout.split() == ["4", "False", "4", "True"]
