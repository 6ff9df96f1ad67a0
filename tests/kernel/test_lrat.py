"""The LRAT checker and the DIMACS reader."""

import contextlib
import os
import shutil
import subprocess
from itertools import combinations, product
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pysat.formula import CNF

from ramseycheck.check.settle import settle
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.clauses.encoding import Encoding
from ramseycheck.kernel.proofs.clauses.refutation import write_dimacs
from ramseycheck.kernel.proofs.lrat import check_lrat
from ramseycheck.kernel.proofs.obligations import obligations
from ramseycheck.solvers.cadical import TracedCadical
from support.scripts import claim_of

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=200)
VARIABLES = 5
literals = st.integers(1, VARIABLES).flatmap(lambda v: st.sampled_from([v, -v]))
formulas = st.lists(st.lists(literals, min_size=1, max_size=3), min_size=8, max_size=40)
SQUARE = [[1, 2], [-1, 2], [1, -2], [-1, -2]]


def accepts(clauses, proof):
    try:
        check_lrat(clauses, proof)
    except Rejected:
        return False
    return True


def satisfiable(clauses):
    models = ({sign * v for v, sign in enumerate(signs, 1)} for signs in product((1, -1), repeat=VARIABLES))
    return any(all(model.intersection(clause) for clause in clauses) for model in models)


def solver_proof(clauses, batch):
    """The clauses arrive in batches, as instances do."""
    with contextlib.closing(TracedCadical()) as solver:
        solver.circuit.clauses = []
        for start in range(0, len(clauses), batch):
            solver.circuit.clauses += clauses[start : start + batch]
            if solver.solve() is None:
                return solver.circuit.clauses, list(solver.proof())
    return clauses, None


@seeded
@given(formulas, st.integers(3, 40), st.integers().map(Random))
def test_the_solvers_proofs_are_accepted_and_none_of_a_satisfiable_formula(clauses, batch, random):
    clauses, proof = solver_proof(clauses, batch)
    assert (proof is None) == satisfiable(clauses)
    if proof:
        assert accepts(clauses, proof)
        # Weaken clauses, keeping their numbers, until the formula has a model.
        clauses = list(map(list, clauses))
        while not satisfiable(clauses):
            random.choice(clauses).append(random.choice([1, -1]) * random.randint(1, VARIABLES))
        assert not accepts(clauses, proof)


@settings(seeded, max_examples=100)
@given(st.lists(st.lists(literals, min_size=1, max_size=2), min_size=2, max_size=7), st.integers().map(Random))
def test_no_run_of_accepted_steps_refutes_a_satisfiable_formula(clauses, random):
    """A forger keeps each random RUP, RAT or deletion step that passes, and tries to go on to the empty clause."""
    proof, last = [], len(clauses)
    for _ in range(150):
        clause = [random.choice([1, -1]) * random.randint(1, VARIABLES) for _ in range(random.choice([0, 1, 1, 2]))]
        hints = [random.choice([1, 1, -1]) * random.randint(1, last) for _ in range(random.randrange(4))]
        deletion = random.random() < 0.03
        words = [last, "d", random.randint(1, last), 0] if deletion else [last + 1, *clause, 0, *hints, 0]
        step = " ".join(map(str, words)).encode()
        try:
            check_lrat(clauses, [*proof, step])
        except Rejected as error:
            if "no empty clause" in str(error):
                proof.append(step)
                last += not deletion
        else:
            assert not satisfiable(clauses)
            return


def test_a_rat_step_needs_every_resolvent():
    clauses = [*SQUARE, [-3, 1], [-3, -1]]
    ending = [b"8 1 0 7 5 0", b"9 0 7 8 6 0"]
    assert accepts(clauses, [b"7 3 0 -5 2 4 -6 1 3 0", *ending]) is False
    assert accepts(clauses, [b"7 3 0 -5 1 3 -6 2 4 0", *ending]) is True
    assert accepts(clauses, [b"7 3 0 -5 1 3 0", *ending]) is False
    assert accepts(clauses, [b"6 d 6 0", b"7 3 0 -5 1 3 0", b"8 1 0 7 5 0", b"9 0 8 2 4 0"]) is True


@pytest.mark.parametrize(
    ("proof", "cause"),
    [
        ("", "no empty clause"),
        ("5 2 0 1 2 0", "no empty clause"),
        ("5 0 0", "does not follow"),
        ("5 2 0 1 0", "does not follow"),
        ("5 0 1 0", "no unit"),
        ("5 2 0 1 9 0", "clause 9, which is not there"),
        ("4 d 2 0|5 2 0 1 2 0", "clause 2, which is not there"),
        ("5 2 0 1 2 0|6 0 5 3 4", "cut short"),
        ("5 2 0 1 2 0|6 0 5 3 4 0 0", "cut short or corrupt"),
        ("5 2 0 1 2 0|6 0 5 3 4 0|7 x", "line 3 .* corrupt"),
        ("4 2 0 1 2 0", "the count has reached 4"),
        ("a\x0a\x04\x00\x02", "not text LRAT"),
    ],
)
def test_a_bad_proof_is_rejected_with_its_cause(proof, cause):
    with pytest.raises(Rejected, match=cause):
        check_lrat(SQUARE, proof.encode().split(b"|"))


@seeded
@given(formulas)
def test_a_formula_reads_back(clauses):
    assert CNF(from_string=write_dimacs(VARIABLES, clauses, ["two\nlines"]).decode()).clauses == clauses


words = st.sampled_from([b"0", b"0", b"1", b"-1", b"2", b"-2", b"5", b"d", b"c", b"p cnf", b"9" * 5000]) | st.binary(
    max_size=3
)


@seeded
@given(st.lists(st.lists(words, max_size=7).map(b" ".join), max_size=5))
def test_no_text_crashes_the_checker_or_refutes_a_satisfiable_formula(lines):
    assert not accepts(SQUARE[:3], lines)


def pigeons(holes):
    each = [[pigeon * holes + hole + 1 for hole in range(holes)] for pigeon in range(holes + 1)]
    return each + [[-a[hole], -b[hole]] for a, b in combinations(each, 2) for hole in range(holes)]


def corollary_formula():
    claim = claim_of("book_corollary")
    *_, last = obligations(claim)
    return Encoding.derive(last, settle(claim, last, "sat").instances).circuit.clauses


@pytest.mark.skipif(
    not shutil.which("cadical") and not os.environ.get("CI"), reason="put CaDiCaL 2 or newer on the PATH"
)
@pytest.mark.parametrize(
    "options", [[], ["--factor=1", "--preprocessinit=1e9", "-P1"]], ids=["plain", "with RAT steps"]
)
@pytest.mark.parametrize("formula", [lambda: pigeons(7), corollary_formula], ids=["pigeons", "corollary"])
def test_proofs_from_cadicals_command_line_pass(formula, options, tmp_path):
    clauses = formula()
    cnf, lrat = tmp_path / "f.cnf", tmp_path / "f.lrat"
    cnf.write_bytes(write_dimacs(max(max(map(abs, clause)) for clause in clauses), clauses))
    assert subprocess.run(["cadical", "-q", "--lrat", "--no-binary", *options, cnf, lrat]).returncode == 20
    with lrat.open("rb") as proof_file:
        check_lrat(clauses, proof_file)
