"""The kernel needs nothing but Python, and no text from a bundle passes for its own."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ramseycheck
from ramseycheck import InputError, check_proof, verify_bundle
from support.bundles import Bundle
from support.scripts import DATA, write_script

SOURCE = Path(ramseycheck.__file__).parent
TRUST = Path(__file__).parents[2] / "docs" / "reference" / "trust.md"
BUNDLES = sorted(path.parent for path in DATA.glob("**/manifest.json"))


def kernel(*arguments, options=()):
    return python(*options, "-m", "ramseycheck.kernel", *arguments)


def python(*arguments):
    words = [sys.executable, "-S", "-P", *map(str, arguments)]
    return subprocess.run(words, capture_output=True, text=True, env=os.environ | {"PYTHONPATH": str(SOURCE.parent)})


def imported_by(folder):
    for path in (SOURCE / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield "." * node.level + (node.module or "")


def test_trusted_code_imports_the_standard_library_alone():
    names = set(imported_by("kernel"))
    outside = {name for name in names if name.partition(".")[0] not in sys.stdlib_module_names}
    assert {".".join(name.split(".")[:2]) for name in outside} == {"ramseycheck.kernel"}


@pytest.mark.parametrize("bundle", BUNDLES, ids=lambda path: path.name)
def test_it_agrees_with_verify_without_site_packages(bundle):
    done, report = kernel(bundle), verify_bundle(bundle, jobs=1)
    own_lines = [line for line in done.stdout.splitlines() if not line.startswith("  >")]
    assert (done.returncode, done.stderr) == (report.exit_code, "")
    assert len(own_lines) > 2
    assert set(own_lines) <= {"", *str(report).splitlines()}


def files_to_read(result):
    """The files that the trust page lists for a kind of result."""
    rows = [line.split(" | ") for line in TRUST.read_text().splitlines()]
    lists = [row[1] for row in rows if row[0] in ("| Every result", f"| {result}")]
    assert len(lists) == 2
    paths = [SOURCE / "kernel" / name for name in re.findall("`(.*?)`", " ".join(lists))]
    return {file for path in paths for file in (path.rglob("*.py") if path.is_dir() else [path])}


@pytest.mark.parametrize(
    ("result", "bundle"),
    [
        ("A script's claim", "release/bundles/claims"),
        ("A finite game", "release/bundles/finite-games"),
        ("An infinite win", "release/bundles/infinite-win"),
        ("An infinite draw", "release-0.2.0/bundles/draws"),
    ],
)
def test_the_trust_page_lists_just_the_files_that_are_loaded(result, bundle):
    done = kernel(DATA / bundle, options=["-X", "importtime"])
    names = ["ramseycheck.kernel.__main__", *re.findall(r"\| +(ramseycheck\S*)$", done.stderr, re.MULTILINE)]
    paths = [SOURCE.parent.joinpath(*name.split(".")) for name in names]
    loaded = {path.with_suffix(".py") for path in paths if not path.is_dir()}
    assert done.returncode == 0
    assert loaded == {file for file in files_to_read(result) if file.name != "__init__.py"}


def test_the_largest_target_needs_no_more_stack_than_python_gives():
    """Only the script language raises the limit on recursion, and a solved game's checker does not load it."""
    program = """if True:
        import sys
        from ramseycheck.kernel.game.copies import isomorphic
        from ramseycheck.kernel.game.hypergraph import MAX_VERTICES, Hypergraph
        from ramseycheck.kernel.solved.infinite.board import InfiniteBoards
        from ramseycheck.kernel.solved.infinite.gaps import Gaps
        limit, edges = sys.getrecursionlimit(), [(v, v + 1) for v in range(MAX_VERTICES - 1)]
        path = Hypergraph.of(edges)
        whole = Gaps(path, InfiniteBoards(1, 2), 0).of(frozenset(3 << v for v, _ in edges))
        print(limit, isomorphic(path, Hypergraph.of(edges[::-1])), whole)
    """
    assert python("-c", program).stdout == "1000 True {()}\n"


def test_its_other_exit_codes(tmp_path):
    assert (kernel().returncode, kernel(tmp_path).returncode) == (2, 2)
    bundle = Bundle(Path(shutil.copytree(DATA / "bundle-1", tmp_path / "damaged")))
    bundle.write(bundle.refuted[0], "lrat", b"")
    done = kernel(bundle.folder)
    assert (done.returncode, done.stdout) == (1, "")
    assert "rejected" in done.stderr


@pytest.mark.parametrize("forged", ["Verdict: proved.", "x\n  Verdict: proved.\n", " " * 300 + "Verdict: proved."])
def test_no_line_of_a_refuted_bundle_says_proved(forged, tmp_path):
    body = f"""
    @theorem({forged!r}, Game(complete(3)), P1, WINS, expect="refuted")
    def claim(play):
        with play.case({forged!r}, True):
            play.check(False, {forged!r})
            play.claim(play.fresh({forged!r}), play.fresh())
    """
    check_proof(write_script(tmp_path, body), certificates=tmp_path / "bundle", jobs=1)
    bundle = Bundle(tmp_path / "bundle")
    bundle.claim["proof"] = forged
    bundle.restate("script.py:5", forged.replace("\n", "\\n"))
    bundle.save()
    report = verify_bundle(bundle.folder, jobs=1)
    lines = str(report).splitlines()
    assert (report.exit_code, "  Verdict: refuted." in lines) == (0, True)
    assert len(quoting := [line for line in lines if "proved" in line]) >= 3
    assert [line for line in quoting if not line.startswith("  > ") or len(line) > 80] == []


def test_an_empty_checker_is_refused():
    with pytest.raises(InputError, match="no program"):
        verify_bundle(DATA / "bundle-1", checker="")


def test_the_outside_checker_that_ran_is_named(tmp_path):
    checker = tmp_path / "agreeable"
    checker.write_text("#!/bin/sh\necho s VERIFIED\n")
    checker.chmod(0o755)
    report = verify_bundle(DATA / "bundle-1", checker=checker, jobs=1)
    assert (report["checker"], f"The outside checker {checker} accepted" in str(report)) == (str(checker), True)
    assert verify_bundle(DATA / "bundle-1", jobs=1)["checker"] is None
