"""The games that a bundle's theorems solve."""

from pathlib import Path

from ramseycheck.kernel.bundle.manifest import read_envelope
from ramseycheck.kernel.checks import RunChecks
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.language.tree import Goal
from ramseycheck.kernel.proofs.verdict import Verdict
from ramseycheck.kernel.proofs.verify import verify_claims
from ramseycheck.kernel.solved.statement import Value, Winner


def proved_draws(folder: Path, run: RunChecks) -> list[Value]:
    """Verifies the claims, and returns a draw for each proof that P2 does not lose from the empty board.

    Only the strong game on the infinite board counts. There P1 can steal the strategy, which is cited and not checked.
    """
    results = verify_claims(folder, read_envelope(folder), run, None).results
    theorems = [each.claim for each in results if each.verdict is Verdict.PROVED and each.claim.from_empty_board]
    return [
        Value(claim.game, winner=Winner.DRAW)
        for claim in theorems
        if (claim.game, claim.player, claim.goal) == (Game(claim.game.target), Player.SECOND, Goal(win=False))
    ]
