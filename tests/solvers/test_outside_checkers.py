"""`verify --checker`, with stand-ins and with the real programs where they are installed."""

import gzip
import shutil

import pytest

from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.clauses.refutation import Refutation
from ramseycheck.solvers.outside import OutsideChecker
from support.outside_programs import optional_program
from support.scripts import command

REAL = ["cake_lpr", "lrat-trim"]
FORMULA = Packed("f.cnf", b"p cnf 2 4\n1 2 0\n1 -2 0\n-1 2 0\n-1 -2 0\n")


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    folder = tmp_path_factory.mktemp("outside") / "bundle"
    assert command("check", "book_distraction", "--jobs", "1", "--certificates", folder).returncode == 0
    return folder


@pytest.mark.parametrize(
    ("says", "cause"),
    [("echo 'CakeML heap space exhausted.' >&2; exit 1", "--memory"), ("kill -9 $$", "code -9"), ("true", "nothing")],
)
def test_no_answer_is_no_rejection(says, cause, bundle, tmp_path):
    program = tmp_path / "checker"
    program.write_text(f"#!/bin/sh\n{says}\n")
    program.chmod(0o755)
    done = command("verify", bundle, "--jobs", "1", "--checker", program)
    assert done.returncode == 3
    assert cause in done.stdout + done.stderr


def test_files_that_were_unpacked_beside_their_archives_must_agree_with_them(bundle, tmp_path):
    copy = shutil.copytree(bundle, tmp_path / "copy")
    for file in list(copy.glob("*.gz")):
        file.with_suffix("").write_bytes(gzip.decompress(file.read_bytes()))
    assert command("verify", copy, "--jobs", "1").returncode == 0
    next(copy.glob("*.cnf")).write_text("p cnf 1 2\n1 0\n-1 0\n")
    done = command("verify", copy, "--jobs", "1")
    assert done.returncode == 1
    assert "differ" in done.stdout + done.stderr


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
def test_a_real_checker_accepts_our_proofs(name, bundle):
    assert command("verify", bundle, "--checker", optional_program(name)).returncode == 0


@pytest.mark.slow
@pytest.mark.parametrize("name", REAL)
@pytest.mark.parametrize("proof", [b"5 1 0 1 0\n6 0 5 3 4 0\n", b"5 1 0 1 2 0\n6 0 5 3 0\n", b"5 1 0 1 2 0\n", b"x\n"])
def test_a_real_checker_rejects_a_wrong_proof(name, proof):
    checker = OutsideChecker.find(optional_program(name))
    checker(Refutation(FORMULA, Packed("f.lrat", b"5 1 0 1 2 0\n6 0 5 3 4 0\n")))
    with pytest.raises(Rejected, match=name):
        checker(Refutation(FORMULA, Packed("f.lrat", proof)))


@pytest.mark.slow
def test_cake_lpr_gives_no_answer_in_four_gigabytes(bundle):
    done = command("verify", bundle, "--checker", optional_program("cake_lpr"), "--memory", "4")
    assert done.returncode == 3
    assert "--memory" in done.stdout + done.stderr
