"""Tiny LRAT proofs, on both sides of each rule of the checker."""

import pytest

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.lrat import check_lrat

SQUARE = [[1, 2], [-1, 2], [1, -2], [-1, -2]]
REFUTATION = "8 2 0 1 2 0\n9 0 8 3 4 0"
NOT_REFUTED = "no empty clause"  # so each step was accepted


def check(clauses, proof):
    check_lrat(clauses, proof.encode().splitlines())


@pytest.mark.parametrize(
    "proof",
    [
        "5 2 0 1 2 0\n6 0 5 3 4 0",
        "c a comment\n\n5 2 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n7 1 0 6 0",
        f"5 3 0 0\n6 -3 2 0 -5 1 2 0\n{REFUTATION}",
    ],
)
def test_a_refutation_is_accepted(proof):
    check(SQUARE, proof)


@pytest.mark.parametrize(
    ("clauses", "proof", "cause"),
    [
        (SQUARE, "", NOT_REFUTED),
        (SQUARE, "5 2 0 1 2 0", NOT_REFUTED),
        (SQUARE, "5 0 0", "line 1 of the proof does not follow"),
        (SQUARE, "5 0 1 0", "no unit"),
        (SQUARE, "4 2 0 1 2 0", "count has reached 4"),
        (SQUARE, "5 2 0 1 2 0\n5 2 0 1 2 0", "count has reached 5"),
        (SQUARE, f"4 d 1 0\n{REFUTATION}", "clause 1, which is not there"),
        (SQUARE, f"4 d 3 2 0\n{REFUTATION}", "clause 2, which is not there"),
        (SQUARE, "5 2 0 1 2", "must end in 0"),
        (SQUARE, "5 2 0 1 0 2", "must end in 0"),
        (SQUARE, "5 2 0 1 0 2 0", "must end in 0"),
        (SQUARE, "5 d 1", "must end in 0"),
        (SQUARE, "5 x 0 0", "not text LRAT"),
        ([[1]], "2 0 1 1 0", "does not follow"),
        ([[1]], "2 -1 0 0", "does not follow"),
        ([[1, 2]], "2 1 0 1 0", NOT_REFUTED),
        # RAT steps: on the first literal, and against every clause that holds its negation, new ones too.
        ([[1]], "2 2 -1 0 0", NOT_REFUTED),
        ([[1]], "2 -1 2 0 0", "does not follow"),
        ([[1]], "2 2 0 0\n3 -2 0 0", "line 2 of the proof does not follow"),
        ([[1]], "2 2 0 0\n2 d 2 0\n3 -2 0 0", NOT_REFUTED),
        ([[-1, 2]], "2 1 -2 0 0", NOT_REFUTED),
        ([[-1, 2]], "2 1 2 0 0", "does not follow"),
        ([[-1, 2], [-1, 3]], "3 1 -2 0 0", "does not follow"),
        ([[-1, 2], [2]], "3 1 0 -1 2 0", NOT_REFUTED),
        ([[-1, 2], [-1, 3], [2], [3]], "5 1 0 -1 3 -2 4 0", NOT_REFUTED),
        ([[-1, 2], [-1, 3], [2], [3]], "5 1 0 -1 3 0", "does not follow"),
        ([[-1, 2], [-1, 3], [2], [3]], "5 1 0 -1 4 -2 3 0", "does not follow"),
        ([[-1, 2], [3], [-3, 2]], "4 1 0 2 -1 3 0", NOT_REFUTED),
    ],
)
def test_any_other_proof_is_rejected_with_its_cause(clauses, proof, cause):
    with pytest.raises(Rejected, match=cause):
        check(clauses, proof)
