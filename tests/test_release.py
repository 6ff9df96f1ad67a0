"""What release 0.1.0 (commit 27ba413) promised. That release made all the data here, so never regenerate it."""

import gzip
import json

import pytest

from ramseycheck.kernel.bundle.data import digest, member
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.nodes import READABLE
from ramseycheck.storage.data import claim_data, node_data
from support.released import assert_holds, claim_hash, derived, formula_hash, listing_hash, stored_claim
from support.scripts import DATA, command, rows

RELEASE = DATA / "release"
FORMULAS = rows("release/formulas.jsonl")
QUICK_SAMPLE = 4


def test_small_stored_claims_have_their_released_formulas():
    """Mostly random ones, with every kind of step, condition, goal, board and start."""
    stored = json.loads(gzip.decompress((RELEASE / "small_claims.json.gz").read_bytes()))
    for reference, horizon, expected in stored["pins"]:
        assert claim_hash(stored_claim(stored["statements"], reference), horizon) == expected, reference


def run_name(pin):
    return "-".join(map(str, [pin["proof"], *pin["parameters"].values(), *filter(None, [pin["horizon"]])]))


def assert_formulas_unchanged(pin, sample=None):
    proof = RELEASE / pin["proof"] if pin["proof"].endswith(".py") else pin["proof"]
    listed = derived(proof, pin["parameters"], pin["horizon"])
    assert listing_hash(listed) == pin["listing"]
    pinned = list(zip(listed[:: pin["stride"]], pin["formulas"].split(), strict=True))
    for obligation, expected in pinned[:: -(-len(pinned) // sample) if sample else 1]:
        assert formula_hash(obligation) == expected, f"{obligation.where}: {obligation.text}"


@pytest.mark.parametrize("pin", FORMULAS, ids=run_name)
def test_the_obligations_and_a_sample_of_their_formulas_are_as_released(pin):
    assert_formulas_unchanged(pin, None if pin["proof"] == "kinds.py" else QUICK_SAMPLE)


@pytest.mark.slow
@pytest.mark.parametrize("pin", FORMULAS, ids=run_name)
def test_the_formulas_are_as_released(pin):
    assert_formulas_unchanged(pin)


ATOM, STORED_ATOM = f.Equal(one="a", other="b"), ["Equal", "a", "b"]
STEP, STORED_STEP = tree.Stamp(name="T", where="w"), ["Stamp", "T", "w"]
SECOND = (Player.SECOND,)
NODES = [
    (ATOM, STORED_ATOM),
    (f.Incident(vertex="a", edge="e"), ["Incident", "a", "e"]),
    (f.SameEdge(one="e", other=("a", "b")), ["SameEdge", "e", ["a", "b"]]),
    (f.Owns(players=SECOND, edge="e", time="T"), ["Owns", ["P2"], "e", "T"]),
    (f.Not(body=ATOM), ["Not", STORED_ATOM]),
    (f.All(parts=(ATOM,)), ["All", [STORED_ATOM]]),
    (f.Exists(names=("a",), among=("b",), body=ATOM), ["Exists", ["a"], ["b"], STORED_ATOM]),
    (
        f.HasCopy(
            pattern=Hypergraph(edges=(("x", "y"),), roles=(("main", ("x",)),), name="n"),
            places=("a", None),
            players=SECOND,
            least=1,
            time="T",
        ),
        ["HasCopy", ["Hypergraph", [["x", "y"]], [["main", ["x"]]], "n"], ["a", None], ["P2"], 1, "T"],
    ),
    (f.VertexCount(name="a", body=ATOM), ["VertexCount", "a", STORED_ATOM]),
    (f.EdgeCount(name="e", players=SECOND, body=ATOM, time="T"), ["EdgeCount", "e", ["P2"], STORED_ATOM, "T"]),
    (f.AtLeast(terms=((2, ATOM),), bound=3), ["AtLeast", [[2, STORED_ATOM]], 3]),
    (tree.Goal(win=True, within=1, until=2), ["Goal", True, 1, 2]),
    (STEP, STORED_STEP),
    (tree.Fresh(name="a", where="w"), ["Fresh", "a", "w"]),
    (tree.Choose(names=("a",), among=("b",), condition=ATOM, where="w"), ["Choose", ["a"], ["b"], STORED_ATOM, "w"]),
    (tree.OwnMove(vertices=("a", "b"), where="w"), ["OwnMove", ["a", "b"], "w"]),
    (tree.OpponentMove(name="e", where="w"), ["OpponentMove", "e", "w"]),
    (tree.Assertion(formula=ATOM, text="t", where="w"), ["Assertion", STORED_ATOM, "t", "w"]),
    (
        tree.Split(cases=(tree.Case(title="t", names=("a",), condition=ATOM, body=(STEP,), where="v"),), where="w"),
        ["Split", [["Case", "t", ["a"], STORED_ATOM, [STORED_STEP], "v"]], "w"],
    ),
    (tree.Enter(stage=1, arguments=("a",), where="w"), ["Enter", 1, ["a"], "w"]),
    (tree.Apply(lemma=1, bindings=(("a",),), where="w"), ["Apply", 1, [["a"]], "w"]),
    (
        tree.Stage(
            title="t",
            parameters=(("a", tree.Sort.VERTEX), ("e", tree.Sort.EDGE), ("T", tree.Sort.TIME)),
            to_move=Player.FIRST,
            invariant=(),
            body=(STEP,),
            where="w",
        ),
        ["Stage", "t", [["a", "vertex"], ["e", "edge"], ["T", "time"]], "P1", [], [STORED_STEP], "w"],
    ),
]


@pytest.mark.parametrize(("node", "stored"), NODES, ids=[stored[0] for _, stored in NODES])
def test_a_node_is_stored_and_read_as_released(node, stored):
    assert node_data(node) == stored
    assert member({"node": stored}, "node", type(node), READABLE) == node


def test_a_released_claim_is_written_back_under_its_own_hash():
    statements = json.loads((RELEASE / "bundles/claims/manifest.json").read_text())["statements"]

    def write(claim):
        return digest(claim_data(claim, write))

    assert [write(stored_claim(statements, reference)) for reference in statements] == list(statements)


@pytest.mark.parametrize(("name", "code"), [("claims", 0), ("bounded", 1), ("finite-games", 0), ("infinite-win", 0)])
def test_a_released_bundle_verifies_with_its_verdicts(name, code):
    done = command("verify", RELEASE / "bundles" / name, "--json")
    assert done.returncode == code, done.stderr
    assert_holds(json.loads(done.stdout), json.loads((RELEASE / "bundles" / f"{name}.json").read_text()))
