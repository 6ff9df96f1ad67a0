"""`verify` accepts what `check` wrote, and rejects every forgery with its cause."""

import gzip
import json
import lzma
import shutil
import subprocess
import sys
from random import Random

import pytest

from ramseycheck.__main__ import main
from ramseycheck.kernel.bundle.data import digest
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.kernel.verify import verify
from support.bundles import Bundle
from support.scripts import DATA, altered, command

PROOFS = {
    "proved": ["book_corollary"],
    "refuted": ["mirror_avoidance", "--set", "n=8"],
    "bounded": ["book_distraction", "--horizon", "2"],
}


@pytest.fixture(scope="module")
def originals(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bundles")
    for verdict, arguments in PROOFS.items():
        assert command("check", *arguments, "--certificates", folder / verdict).returncode == 0
    return folder


@pytest.fixture
def copy(originals, tmp_path):
    return lambda verdict="proved": Bundle(shutil.copytree(originals / verdict, tmp_path / "bundle"))


def verified(folder, capsys, *options):
    code = main(["verify", str(folder), "--json", *map(str, options)])
    return code, json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("verdict", PROOFS)
def test_a_bundle_verifies_with_its_verdict(verdict, originals, capsys):
    code, document = verified(originals / verdict, capsys)
    assert (code, [claim["verdict"] for claim in document["claims"]]) == (0, [verdict])


def test_the_claim_is_stated_from_its_data(originals, capsys):
    assert main(["verify", str(originals / "proved")]) == 0
    printed = capsys.readouterr().out
    for words in ("The target is c-x-y c-x-p1", "the infinite board", "by P1] is at most 10", "P2 does not lose"):
        assert words in printed


def test_verify_imports_no_solver_and_no_script(originals):
    program = (
        "import sys; from ramseycheck.__main__ import main\n"
        "for name in ('pysat', 'pysolvers', 'ortools', 'z3', 'numba', 'ramseyproofs'): sys.modules[name] = None\n"
        "sys.exit(main(sys.argv[1:]))"
    )
    assert subprocess.run([sys.executable, "-c", program, "verify", originals / "proved"]).returncode == 0


def test_files_may_be_plain_or_xz_and_have_windows_line_ends(copy, capsys):
    bundle = copy()
    for path in bundle.folder.glob("*.gz"):
        text = gzip.decompress(path.read_bytes())
        if ".cnf" in path.name:
            path.with_suffix("").write_bytes(text.replace(b"\n", b"\r\n"))
        else:
            path.with_suffix(".xz").write_bytes(lzma.compress(text))
        path.unlink()
    (bundle.folder / "manifest.json").write_text(json.dumps(bundle.manifest, indent=2), "utf-8-sig", newline="\r\n")
    (bundle.folder / ".DS_Store").write_text("")
    assert verified(bundle.folder, capsys)[0] == 0


def swap_with_hashes(bundle):
    one, other = bundle.refuted[:2]
    for key in ("name", "sha256"):
        one[key], other[key] = other[key], one[key]


def edit_proof(change):
    return lambda bundle: bundle.write(bundle.refuted[0], "lrat", change(bundle.text(bundle.refuted[0], "lrat")))


def edit_formula(change):
    return lambda bundle: bundle.write(bundle.refuted[0], "cnf", change(bundle.text(bundle.refuted[0], "cnf")))


def trivial_formula(bundle):
    obligation = bundle.refuted[0]
    bundle.write(obligation, "cnf", b"p cnf 1 2\n1 0\n-1 0\n")
    bundle.write(obligation, "lrat", b"3 0 1 2 0\n")


def cut_archive(bundle):
    path = bundle.path(bundle.refuted[0], "lrat")
    path.write_bytes(path.read_bytes()[:-20])


def link_outside(bundle):
    path = bundle.path(bundle.refuted[0], "cnf")
    path.symlink_to(path.rename(bundle.folder.parent / path.name))


def statement_of(bundle):
    return bundle.manifest["statements"][bundle.claim["statement"]]


def rest_on_each_lemma_twice(bundle):
    for _ in range(40):
        data = {**statement_of(bundle), "lemmas": [bundle.claim["statement"]] * 2}
        bundle.claim["statement"] = digest(data)
        bundle.manifest["statements"][digest(data)] = data


def gap_after_moves_never_made(bundle):
    bundle.claim.update(verdict="gap", expected="gap")
    bundle.claim["line"].update(made=4)


FORGERIES = {
    "lemmas past the limit": (rest_on_each_lemma_twice, "limit of 1000"),
    "refuted: a gap from a start that no stage has": (gap_after_moves_never_made, "starts where no stage"),
    "an obligation missing": (lambda b: b.obligations.remove(b.refuted[0]), "an obligation is missing"),
    "the last obligation missing": (lambda b: b.obligations.pop(), "an obligation is missing"),
    "an obligation with no files": (lambda b: b.refuted[0].update(name=None), "an obligation is missing"),
    "an obligation too many": (lambda b: b.obligations.append(b.refuted[0]), "more obligations"),
    "a file missing": (lambda b: b.path(b.refuted[0], "lrat").unlink(), ".lrat is missing"),
    "two obligations swapped with their hashes": (swap_with_hashes, "not the formula that the claim gives"),
    "another formula, truly refuted": (trivial_formula, "not the formula that the claim gives"),
    "a changed title": (lambda b: statement_of(b).update(title="P1 wins"), "was changed"),
    "a changed claim": (lambda b: b.restate("]]], 11]", "]]], 12]"), "not the formula that the claim gives"),
    "a changed goal": (lambda b: b.restate('["Goal", false', '["Goal", true'), "for ever"),
    "a changed target": (
        lambda b: b.restate('"target": [["c", "x", "y"], ', '"target": [["c", "x", "y"], ["c", "p1", "p2"], '),
        "not the formula that the claim gives",
    ),
    "a changed strategy": (
        lambda b: b.restate('["OwnMove", ["c#1", "y#3"', '["OwnMove", ["c#1", "x#2"'),
        "an obligation is missing",
    ),
    "a cut proof": (edit_proof(lambda text: text[:-4]), "cut short"),
    "a cut archive": (cut_archive, "cut short or corrupt"),
    "a corrupt proof": (edit_proof(lambda text: text.replace(b" 0 ", b" 0 x", 1)), "corrupt"),
    "a proof with a step left out": (edit_proof(lambda text: text.partition(b"\n")[2]), "which is not there"),
    "a proof with no empty clause": (edit_proof(lambda text: text[:-1].rpartition(b"\n")[0]), "no empty clause"),
    "a wrong clause count": (edit_formula(lambda text: text + b"1 0\n"), "is not the formula"),
    "a wrong hash": (lambda b: b.refuted[0].update(sha256="0" * 64), "does not match its hash"),
    "a lemma's obligations missing": (lambda b: b.manifest["evidence"].pop(0), "the lemma 'Distraction Lemma' are"),
    "a lemma missing": (lambda b: b.manifest["statements"].pop(statement_of(b)["lemmas"][0]), "lemma .* is missing"),
    "a witness missing": (lambda b: b.obligations[0].update(witness=None), "witness is missing"),
    "a false witness": (lambda b: b.obligations[0]["witness"].update(second=[]), "the start does not meet"),
    "a path that leaves the folder": (lambda b: b.refuted[0].update(name="../x"), "leaves the folder"),
    "an absolute path": (lambda b: b.refuted[0].update(name=str(b.folder / "x")), "leaves the folder"),
    "a link that leaves the folder": (link_outside, "leaves the folder"),
    "a file that decompresses past the limit": (edit_proof(lambda _: (b" " * 999 + b"\n") * 40_000), "past the limit"),
    "an unknown format version": (lambda b: b.manifest.update(version=2), "unknown format version 2"),
    "no claim": (lambda b: b.manifest.update(claims=[]), "claims nothing"),
    "a refutation with no line": (lambda b: b.claim.update(verdict="refuted"), "line that breaks it is missing"),
    "refuted: called proved": (lambda b: b.claim.update(verdict="proved"), "obligations of .* are missing"),
    "refuted: a line that stops short": (lambda b: b.claim["line"]["decisions"].pop(), "does not refute it"),
    "refuted: a line from a rigged start": (
        lambda b: b.claim["line"].update(first=[["4", "7"]]),
        "refute|claimed|allow",
    ),
    "bounded: called proved": (lambda b: b.claim.update(verdict="proved"), "not what its obligations show"),
    "bounded: its horizon dropped": (lambda b: b.claim.update(horizon=None), "obligations of .* are missing"),
    "bounded: a longer horizon": (lambda b: b.restate('"horizon": 2', '"horizon": 3'), "obligation"),
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_a_forgery_is_rejected_with_its_cause(forgery, copy, capsys):
    forge, cause = FORGERIES[forgery]
    bundle = copy(forgery.partition(":")[0] if ":" in forgery else "proved")
    forge(bundle)
    bundle.save()
    code, document = verified(bundle.folder, capsys)
    assert (code, document["claims"]) == (1, [])
    with pytest.raises(Rejected, match=cause):
        raise Rejected(document["rejected"])


def test_a_rejection_cannot_erase_itself_from_the_terminal(copy, capsys):
    bundle = copy()
    bundle.restate('"OpponentMove", "e#', '"OpponentMove", "#')
    bundle.restate("book_distraction.py", r"\r\u001b[2K")
    bundle.save()
    assert main(["verify", str(bundle.folder)]) == 1
    assert r"\r\x1b[2K" in capsys.readouterr().err


@pytest.mark.parametrize("board", ["5", "infinite"])
def test_a_vertex_name_cannot_pass_for_a_larger_target(board, tmp_path, capsys):
    (tmp_path / "edge.csv").write_text("source,target\n1,2 1-3 2-3\n")
    command("solve", "--target", tmp_path / "edge.csv", "--board", board, "--certificates", tmp_path / "b")
    assert r"1-'2\u{20}1\u{2d}3\u{20}2\u{2d}3'" in verified(tmp_path / "b", capsys)[1]["games"][0]["statement"]


def test_a_folder_that_is_no_bundle_is_bad_input(tmp_path, capsys):
    code, document = verified(tmp_path, capsys)
    assert (code, "no manifest.json" in document["error"]) == (2, True)


def test_a_gap_is_stored_and_replayed(tmp_path, capsys):
    script = altered(tmp_path, "book_distraction", ("P1.owns(c, x, a)", "P1.owns(c, y, a)"))
    assert command("check", script, "--search", "0", "--certificates", tmp_path / "b").returncode == 1
    code, document = verified(tmp_path / "b", capsys)
    assert (code, document["claims"][0]["verdict"]) == (1, "gap")


def test_a_bundle_of_an_unknown_encoder_is_unverified(copy, capsys):
    bundle = copy()
    bundle.restate('"encoder": ', '"encoder": 9')
    bundle.save()
    code, document = verified(bundle.folder, capsys)
    assert (code, document["claims"]) == (3, [])
    assert "upgrade" in document["unverified"]


def test_a_stored_claim_is_proved_afresh_to_its_own_horizon(originals):
    (claim,) = json.loads(command("check", originals / "bounded", "--json").stdout)["claims"]
    assert (claim["verdict"], claim["horizon"]) == ("bounded", 2)


@pytest.mark.parametrize("folder", sorted(DATA.glob("bundle-*")), ids=lambda folder: folder.name)
def test_a_bundle_of_each_released_format_opens(folder, tmp_path, capsys):
    stored = [each["verdict"] for each in Bundle(folder).manifest["claims"]]
    code, document = verified(folder, capsys)
    assert code == 0, document
    assert command("check", folder, "--certificates", tmp_path).returncode == 0
    code, document = verified(tmp_path, capsys)
    assert (code, [claim["verdict"] for claim in document["claims"]]) == (0, stored)


@pytest.mark.parametrize(
    ("says", "code"),
    [
        ("grep -q '^p cnf' $1 && grep -q ' 0' $2 && echo 's VERIFIED UNSAT'", 0),
        ("echo 's VERIFIED'; exit 20", 0),
        ("echo 'c Checking failed' >&2", 1),
        ("echo 's NOT VERIFIED'", 1),
    ],
)
def test_an_outside_checker_counts_by_its_verdict_line(says, code, originals, tmp_path, capsys):
    program = tmp_path / "my checker"
    program.write_text(f"#!/bin/sh\n{says}\n")
    program.chmod(0o755)
    assert verified(originals / "proved", capsys, "--checker", program)[0] == code
    assert verified(originals / "proved", capsys, "--checker", tmp_path / "absent")[0] == 2


def slots(data):
    for key, value in data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ():
        yield data, key
        yield from slots(value)


@pytest.mark.parametrize("seed", [0, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(1, 12))])
@pytest.mark.parametrize("verdict", ["proved", "refuted"])
def test_no_manifest_crashes_the_verifier(verdict, seed, copy):
    bundle, random, rejected = copy(verdict), Random(seed), 0
    original = json.dumps(bundle.manifest)
    for _ in range(150):
        bundle.manifest = json.loads(original)
        everything = list(slots(bundle.manifest))
        (holder, key), (other, its_key) = random.sample(everything, 2)
        values = [
            None,
            True,
            -1,
            0,
            2,
            10**30,
            1.5,
            "",
            "\ud800",
            "P1",
            [],
            {},
            [[]],
            json.loads(json.dumps(other[its_key])),
        ]
        holder[key] = random.choice(values)
        if random.random() < 0.2:
            del holder[key]
        if isinstance(bundle.manifest.get("statements"), dict):
            bundle.restate("{", "{")
        bundle.save()
        try:
            results = verify(bundle.folder).results
            assert all(statement(result.claim) for result in results)
        except Rejected:
            rejected += 1
    assert rejected > 75


@pytest.mark.parametrize("text", [b"", b"[" * 100_000, b"\xff\xfe\x00", b"[]", b'{"format": "ramseycheck-bundle"}'])
def test_a_manifest_that_is_not_one_is_rejected(text, tmp_path, capsys):
    (tmp_path / "manifest.json").write_bytes(text)
    assert verified(tmp_path, capsys)[0] == 1
