#!/usr/bin/env python3
"""Mutation testing of the trusted code: make one small change at a time in a copy, and see whether a test notices.

Cosmic Ray makes the changes. It has no seeded sample and changes files in place, so the tests are run from here.
A survivor needs a test if it could give a false verdict, and none if it only moves a limit or weakens a formula.
"""

from __future__ import annotations

import argparse
import ast
import os
import re
import shutil
import signal
import sys
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from multiprocessing import get_context
from pathlib import Path
from random import Random

import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.plugins import get_operator, operator_names

ROOT = Path(__file__).resolve().parents[1]
PACKAGE = "encodings/ramseycheck"
SECONDS = 900  # a mutant that takes longer has been noticed

# The quick tests that answer for each part, likeliest first. The first prefix that fits is taken.
_FORMULAS = "test_release.py::test_small_stored_claims_have_their_released_formulas"
_SCRIPTS = "script/test_false_claims.py script/test_cheating.py"
_ENCODER = (
    f"{_FORMULAS} kernel/test_window.py kernel/test_encoding.py test_release.py {_SCRIPTS} kernel/test_soundness.py"
)
_CERTIFICATES, _TRANSLATION = "kernel/test_counting_certificates.py", "kernel/test_counting_translation.py"
_THEOREMS = "proofs/test_stored_theorems.py"
TESTS = {
    "kernel/proofs/counting/": f"{_THEOREMS} {_CERTIFICATES} {_TRANSLATION} counting check/test_engines.py",
    "kernel/proofs/language/ranking": f"{_CERTIFICATES} check/test_engines.py",
    "kernel/proofs/clauses/refutation": "kernel/test_lrat.py kernel/test_verify.py",
    "kernel/proofs/clauses/": _ENCODER,
    "kernel/proofs/obligations": _ENCODER,
    "kernel/proofs/path": _ENCODER,
    "kernel/proofs/language/wellformed": "kernel/test_wellformed.py script/test_stated_limits.py",
    "kernel/proofs/language/": f"{_FORMULAS} {_SCRIPTS} kernel/test_statement.py kernel/test_soundness.py",
    "kernel/proofs/lrat": "kernel/test_lrat_steps.py kernel/test_lrat.py",
    "kernel/proofs/nodes": "kernel/test_stored_nodes.py kernel/test_verify.py test_release.py",
    "kernel/proofs/conditions": "kernel/test_statement.py",
    "kernel/proofs/statement": "kernel/test_statement.py",
    "kernel/bundle/": "kernel/test_stored_nodes.py kernel/test_verify.py test_release.py",
    "kernel/game/": "kernel/test_game.py kernel/test_board.py kernel/test_statement.py kernel/test_soundness.py",
    "kernel/solved/": "kernel",
    "kernel/": "kernel/test_verdict.py kernel/test_verify.py kernel/test_kernel_alone.py",
    "counting/comparison": "counting/test_comparison.py",
}

# Of the many replacements for each operator, those that are a likely slip.
_SLIPS = re.compile(
    r"core/(ReplaceBinaryOperator_(Add_Sub|Sub_Add|Mul_Add|BitOr_BitAnd|BitAnd_BitOr)"
    r"|ReplaceComparisonOperator_(Eq_NotEq|NotEq_Eq|Lt_LtE|LtE_Lt|Gt_GtE|GtE_Gt|Is_IsNot|IsNot_Is)"
    r"|ReplaceUnaryOperator_Delete_(USub|Not)|Replace(True|False|And|Or|Break|Continue)With\w+"
    r"|AddNot|NumberReplacer|ZeroIterationForLoop)"
)


@dataclass(frozen=True)
class Mutant:
    module: str
    line: int
    operator: str
    occurrence: int


def mutants(module: str, source: str) -> Iterator[Mutant]:
    nodes, inert = list(ast_nodes(get_ast(source))), list(_inert_spans(source))
    for name in filter(_SLIPS.fullmatch, sorted(operator_names())):
        operator = get_operator(name)()
        starts = (start for node in nodes for start, _ in operator.mutation_positions(node))
        for occurrence, start in enumerate(starts):
            if not any(first <= start < last for first, last in inert):
                yield Mutant(module, start[0], name, occurrence)


def _inert_spans(source: str) -> Iterator[tuple[tuple[int, int], tuple[int, int]]]:
    """Annotations, `frozen=` and `strict=`: a change there alters no result."""
    for node in ast.walk(ast.parse(source)):
        flag = node if isinstance(node, ast.keyword) and node.arg in ("frozen", "strict") else None
        if span := getattr(node, "annotation", None) or getattr(node, "returns", None) or flag:
            yield (span.lineno, span.col_offset), (span.end_lineno or 0, span.end_col_offset or 0)


def copy_project(folder: Path) -> Path:
    for part in ("encodings", "proofs", "tests"):
        shutil.copytree(ROOT / part, folder / part, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(ROOT / "pyproject.toml", folder)
    return folder


def tests_for(module: str) -> list[str]:
    return next(tests for prefix, tests in TESTS.items() if module.startswith(prefix)).split()


def passes(copy: Path, module: str, source: str, tests: Sequence[str]) -> bool:
    """Whether the tests pass with this source for the module. The calling process must not have imported it."""
    path = copy / PACKAGE / module
    original = path.read_text(encoding="utf-8")
    child = get_context("fork").Process(target=_run_tests, args=(copy, tests))
    try:
        _replace(path, source)
        child.start()
        child.join(SECONDS)
        return child.exitcode == 0
    finally:
        if child.pid and child.exitcode is None:
            os.killpg(child.pid, signal.SIGKILL)
        _replace(path, original)


def _replace(path: Path, source: str) -> None:
    path.write_text(source, encoding="utf-8")
    for compiled in path.parent.glob(f"__pycache__/{path.stem}.*"):  # Python would miss a change within one second
        compiled.unlink()


def _run_tests(copy: Path, tests: Sequence[str]) -> None:
    os.setpgid(0, 0)
    os.chdir(copy / "tests")
    sys.path[:0] = roots = [str(copy / "encodings"), str(copy / "proofs")]
    os.environ |= {"PYTHONPATH": os.pathsep.join(roots), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    # One at a time, since most mutants fail the first, and to collect the rest takes longer than that.
    sys.exit(any(pytest.main(["-x", "--tb=no", "-p", "no:cacheprovider", test]) for test in tests))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", default=["kernel"], help=f"modules or folders in {PACKAGE}")
    parser.add_argument("--sample", type=int, help="try only so many of their mutants")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--survivors", type=int, default=0, help="exit with 1 if more than so many survive")
    options = parser.parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with tempfile.TemporaryDirectory() as folder:
        copy = copy_project(Path(folder))
        named = [copy / PACKAGE / path for path in options.paths]
        files = [file for path in named for file in (sorted(path.rglob("*.py")) if path.is_dir() else [path])]
        sources = {file.relative_to(copy / PACKAGE).as_posix(): file.read_text(encoding="utf-8") for file in files}
        every = [mutant for module, source in sources.items() for mutant in mutants(module, source)]
        tried = Random(options.seed).sample(every, min(len(every), options.sample or len(every)))
        for tests, module in {tuple(tests_for(each.module)): each.module for each in tried}.items():
            if not passes(copy, module, sources[module], tests):
                parser.error(f"these fail with no change made: {' '.join(tests)}")
        survivors = 0
        for mutant in tried:
            changed = mutate_code(sources[mutant.module], get_operator(mutant.operator)(), mutant.occurrence)
            if passes(copy, mutant.module, changed, tests_for(mutant.module)):
                survivors += 1
                print(f"{mutant.module}:{mutant.line}: {changed.splitlines()[mutant.line - 1].strip()}", flush=True)
    print(f"{survivors} of {len(tried)} mutants survived; there are {len(every)} in all")
    return 1 if survivors > options.survivors else 0


if __name__ == "__main__":
    sys.exit(main())
