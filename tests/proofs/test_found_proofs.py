"""The scripts that `prove` wrote are proved with certificates, and their altered versions are not."""

import pytest

from ramseycheck import read_target
from ramseycheck.kernel.game.copies import isomorphic
from ramseycheck.kernel.proofs.language.tree import Goal
from support.alterations import Alteration
from support.own_targets import command
from support.scripts import assert_replays, check, claim_of

FOUND = {
    "lifted_k2_4": ("K2,4", 3),
    "lifted_k2_4_uniformity_4": ("K2,4", 4),
    "lifted_k2_5": ("K2,5", 3),
    "lifted_biclique_5_1": ("biclique(5,1)", 3),
    "lifted_book_5_pendant": ("0-1 0-2 1-2 0-3 1-3 0-4 1-4 0-5 1-5 0-6 1-6 0-7", 3),
}
CHANGES = {
    "he blocks no page": ("play.claim(k, main, w)", "play.claim(k, play.fresh(), play.fresh())"),
    "he distracts a page too soon": ("for w in v) < PAGES - 1)", "for w in v) < PAGES - 2)"),
}
ALTERED = [
    *(Alteration(proof, change, (edit,)) for proof in FOUND for change, edit in CHANGES.items()),
    Alteration("lifted_k2_4", "he turns to defend too late", ((">= 2 * PAGES", ">= 1 + 2 * PAGES"),)),
]


@pytest.mark.parametrize("proof", FOUND)
def test_the_claim_is_the_draw_that_its_name_says(proof):
    claim, (target, uniformity) = claim_of(proof), FOUND[proof]
    assert isomorphic(claim.game.target, read_target(target, lift=uniformity))
    assert (claim.player, claim.goal, claim.from_empty_board) == ("P2", Goal(win=False), True)
    assert (claim.game.rules, claim.game.board.notation) == ("strong", "infinite")


@pytest.mark.slow
@pytest.mark.parametrize("proof", FOUND)
def test_the_script_is_proved_and_its_bundle_verified(proof, tmp_path):
    assert command("check", proof, "--certificates", tmp_path).code == 0
    assert [claim["verdict"] for claim in command("verify", tmp_path, "--json").json["claims"]] == ["proved"]


@pytest.mark.slow
@pytest.mark.parametrize("alteration", ALTERED, ids=str)
def test_an_altered_script_fails_on_a_replayed_line(alteration, tmp_path):
    result = check(*alteration.script(tmp_path), search=0)
    assert result.verdict in ("gap", "refuted")
    assert_replays(result)
