"""What release 0.2.0 (commit 85c3738) promised. That release made all the data here, so never regenerate it.

`star-counts` and `boards-closed` were written with the prover's rarer instances switched on from the start, and
`encoder-2` by commit c55d85b. The scripts of the bundles are beside them.
"""

import gzip
import json
import shutil

import pytest

import ramseycheck
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.clauses.boards import DisjointWindow, GraphWindow
from ramseycheck.kernel.proofs.clauses.circuit import Circuit
from ramseycheck.kernel.proofs.clauses.grounding import Grounder
from ramseycheck.kernel.proofs.clauses.window import Window
from ramseycheck.kernel.verify import verify
from support.released import assert_holds, claim_hash, sparsely_encoded, stored_claim
from support.scripts import DATA

RELEASE = DATA / "release-0.2.0"
BUNDLES = sorted(path for path in (RELEASE / "bundles").iterdir() if path.is_dir())


@pytest.mark.parametrize("bundle", BUNDLES, ids=lambda path: path.name)
def test_a_bundle_verifies_with_its_verdicts_and_its_digest(bundle):
    verified, released = ramseycheck.verify_bundle(bundle, jobs=1), json.loads(bundle.with_suffix(".json").read_text())
    assert (verified.exit_code, verified["digest"]) == (0, released["digest"])
    assert_holds(json.loads(json.dumps(verified)), released)


def test_small_stored_claims_have_their_sparse_formulas_on_every_kind_of_board():
    stored = json.loads(gzip.decompress((RELEASE / "small_claims.json.gz").read_bytes()))
    for reference, horizon, expected in stored["pins"]:
        claim = stored_claim(stored["statements"], reference)
        assert claim_hash(claim, horizon, sparsely_encoded) == expected, reference


@pytest.mark.parametrize(
    ("bundle", "owner", "method"),
    [
        ("windows", Window, "_transitivity"),
        ("windows", Window, "_holds_equals"),
        ("windows", Window, "_nothing_else"),
        ("windows", Grounder, "count_moves"),
        ("star-counts", Window, "_size_laws"),
        ("star-counts", Grounder, "count_moves"),
        ("boards", Circuit, "descending"),
        ("boards-closed", DisjointWindow, "_together"),
        ("boards-closed", GraphWindow, "free_edge"),
    ],
)
def test_the_pins_notice_one_clause_more(bundle, owner, method, monkeypatch):
    released = getattr(owner, method)

    def changed(self, *arguments):
        getattr(self, "circuit", self).clauses.append((1,))
        return released(self, *arguments)

    monkeypatch.setattr(owner, method, changed)
    with pytest.raises(Rejected, match="is not the formula that the claim gives"):
        verify(RELEASE / "bundles" / bundle)


@pytest.mark.parametrize("name", sorted(path.name for path in (RELEASE / "games").iterdir()))
def test_a_saved_game_opens_with_all_its_moves(name, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(RELEASE, tmp_path / "release"))
    saved = json.loads((RELEASE / "games" / name).read_text())
    resumed = ramseycheck.play_game(resume=f"games/{name}", moves=[])
    assert len(saved["line"]) >= 2
    assert json.loads(json.dumps(resumed["line"])) == saved["line"]


def test_the_scripts_of_the_bundles_are_still_proved():
    scripts = [RELEASE / "scripts" / name for name in ("windows.py", "boards.py")]
    assert {claim["verdict"] for claim in ramseycheck.check_proof(scripts, jobs=1)["claims"]} == {"proved"}
