"""The games that a bundle's theorems solve."""

from pathlib import Path

from ramseycheck.kernel.bundle.manifest import read_envelope
from ramseycheck.kernel.checks import RunChecks
from ramseycheck.kernel.errors import PastLimit
from ramseycheck.kernel.game.copies import isomorphic
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game, Player, Rules
from ramseycheck.kernel.proofs.counting.growing import Growing, Linear
from ramseycheck.kernel.proofs.language.tree import Claim, Goal
from ramseycheck.kernel.proofs.verdict import Verdict
from ramseycheck.kernel.proofs.verify import verify_claims
from ramseycheck.kernel.solved.statement import Value, Winner


def proved_draws(folder: Path, game: Game, run: RunChecks) -> list[Value]:
    """Verifies the claims, and returns a draw of the game for each that is proved and shows one."""
    results = verify_claims(folder, read_envelope(folder), run, None).results
    theorems = (each.claim for each in results if each.verdict is Verdict.PROVED)
    return [Value(game, winner=Winner.DRAW) for claim in theorems if shows_draw(claim, game)]


def shows_draw(claim: Claim, game: Game) -> bool:
    """Whether the claim, at some value if it is open, is that P2 does not lose this game from the empty board.

    Only the strong game on infinite boards counts. There P1 can steal the strategy, which is cited and not checked.
    """
    target: Hypergraph = claim.game.target
    if isinstance(target, Growing) and claim.parameter:
        # A target that grows has one value for each number of edges. For one that does not, any value will do.
        size, least = target.size + Linear(*claim.parameter, slope=0), claim.parameter.least
        value = (game.target.size - size.offset) // size.slope if size.slope else least
        if value < least or size.at(value) != game.target.size:
            return False
        try:
            target = target.at(value)
        except PastLimit:  # so it has more vertices than the game's target
            return False
    return (
        (claim.from_empty_board, claim.player, claim.goal) == (True, Player.SECOND, Goal(win=False))
        and claim.game.rules is game.rules is Rules.STRONG
        and claim.game.board == game.board
        and game.board.endless
        and isomorphic(target, game.target)
    )
