"""What `verify` says besides the verdicts: lemmas, cases with no line, and the digest that a paper quotes."""

import gzip
import hashlib
import lzma
import shutil

import pytest

import ramseycheck
from ramseycheck import check_proof
from ramseycheck.kernel.verify import transcript, verify
from support.bundles import Bundle
from support.scripts import DATA, write_script

SCRIPT = """
@lemma("finish", Game(path(3)), P1, wins_within(1), to_move=P1)
def finish(play, a, b):
    play.given(P1.owns(a, b))

@theorem("t", Game(path(3)), P1, wins_within(2))
def strategy(play):
    a, b = play.fresh(), play.fresh()
    with play.case("never", P2.owns(a, b)):
        pass
    with play.otherwise("always"):
        play.claim(a, b)
        play.opponent_moves()
        play.apply(finish, a, b)
"""


@pytest.fixture(scope="module")
def script(tmp_path_factory):
    path = write_script(tmp_path_factory.mktemp("script"), SCRIPT)
    check_proof(path, certificates=path.parent / "bundle", jobs=1)
    return path


@pytest.fixture
def bundle(script, tmp_path):
    return Bundle(shutil.copytree(script.parent / "bundle", tmp_path / "bundle"))


@pytest.fixture
def mixed(tmp_path):
    """Claims and a solved game."""
    return Bundle(shutil.copytree(DATA / "bundle-1", tmp_path / "mixed"))


def said(folder):
    return list(transcript(verify(folder)))


def test_a_lemma_is_stated_with_whose_turn_it_is(bundle):
    lines = said(bundle.folder)
    first = lines.index("Lemma 1, which its author calls:")
    assert "  It uses lemma 1, stated below." in lines[:first]
    assert lines[first + 1] == "  > 'finish'"
    assert "P1 is to move" in lines[first + 4]
    assert lines[first + 5 : first + 8] == [
        "  Suppose that a-b is owned by P1.",
        "  The claim: with the stored strategy, P1 wins within 1 move.",
        "  This lemma is proved, as part of a claim that uses it.",
    ]


@pytest.mark.parametrize(("old", "new", "horizon"), [("", "", 3), ("play.claim(a, b)", "play.claim(a, a)", None)])
def test_a_lemma_that_was_not_checked_is_not_called_proved(old, new, horizon, tmp_path):
    text = SCRIPT.replace(old, new)
    check_proof(write_script(tmp_path, text), certificates=tmp_path / "b", horizon=horizon, jobs=1)
    bundle = Bundle(tmp_path / "b")
    del bundle.manifest["claims"][:-1]
    bundle.save()
    assert "  This lemma has no verdict of its own here, so do not take it as true." in said(bundle.folder)


def test_a_dead_case_is_told_from_one_that_was_not_looked_for(bundle):
    def unreached():
        result = verify(bundle.folder).results[-1]
        assert (result.verdict, result.notes) == ("proved", tuple(each.note for each in result.unreached))
        return {each.title: each.note.partition(": ")[2] for each in result.unreached}

    assert unreached() == {"never": "'never' cannot be reached"}
    assert "  Cases that are shown to be out of reach, which does the verdict no harm: 1." in said(bundle.folder)
    # As a run leaves them whose time runs out after the last obligation.
    for evidence in bundle.manifest["evidence"]:
        for each in evidence["obligations"]:
            if each["text"] in ("never", "always"):
                each.update(name=None, sha256=None, witness=None)
    bundle.save()
    assert unreached() == {
        title: f"the search for a line that reaches {title!r} was cut short; no verdict rests on it"
        for title in ("never", "always")
    }
    (own,) = [line for line in said(bundle.folder) if line.startswith("  Cases")]
    assert ("before it ended" in own, own[-2:]) == (True, "2.")


def test_a_refutation_is_of_the_strategy_alone():
    lines = said(DATA / "bundle-1")
    assert lines[lines.index("  Verdict: refuted.") + 1].startswith("  Only this strategy is refuted.")


def test_the_digest_is_the_one_that_sha256sum_gives(mixed):
    texts = {path.stem: gzip.decompress(path.read_bytes()) for path in mixed.folder.glob("*.gz")}
    texts["manifest.json"] = (mixed.folder / "manifest.json").read_bytes()
    listing = "".join(f"{hashlib.sha256(texts[name]).hexdigest()}  {name}\n" for name in sorted(texts))
    assert said(mixed.folder)[-2:] == [
        f"Checked by ramseycheck {ramseycheck.__version__}. The bundle's digest, by SHA-256:",
        f"  {hashlib.sha256(listing.encode()).hexdigest()}",
    ]


def test_compression_line_ends_and_stray_files_leave_the_digest(mixed):
    digest = verify(mixed.folder).digest
    for number, path in enumerate(sorted(mixed.folder.glob("*.gz"))):
        text = gzip.decompress(path.read_bytes()).replace(b"\n", b"\r\n")
        path.unlink()
        path.with_suffix(".xz" * (number % 2)).write_bytes(lzma.compress(text, preset=0) if number % 2 else text)
    manifest = mixed.folder / "manifest.json"
    manifest.write_bytes(manifest.read_bytes().replace(b"\n", b"\r\n"))
    (mixed.folder / "README").write_text("See the paper.")
    assert verify(mixed.folder).digest == digest


def test_whatever_a_verdict_rests_on_changes_the_digest(mixed):
    def another_proof():
        mixed.write(first := mixed.refuted[0], "lrat", mixed.text(first, "lrat") + b"\n")

    changes = [
        lambda: None,
        another_proof,
        lambda: mixed.claim.update(expected="gap"),
        lambda: mixed.restate("P1 builds a path", "P1 builds a cycle"),
        lambda: mixed.manifest["games"].clear(),
        lambda: mixed.manifest["claims"].pop(),
    ]
    digests = set()
    for change in changes:
        change()
        mixed.save()
        digests.add(verify(mixed.folder).digest)
    assert len(digests) == len(changes)
