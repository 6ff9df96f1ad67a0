"""A claim in plain words. They come from its data, never from the titles and notes that its author wrote."""

from collections.abc import Iterator

from ramseycheck.kernel.game.names import moves_text, spelled_name
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.proofs.conditions import ConditionWords, class_sizes, pattern_words
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.verdict import Result, Verdict

RULES = {
    Rules.STRONG: "the first to own a copy of the target wins",
    Rules.MAKER_BREAKER: "P1 wins if she ever owns a copy of the target, and otherwise P2 does",
    Rules.AVOIDANCE: "the first to own a copy of the target loses",
    Rules.SHARED_AVOIDANCE: "whoever completes a copy of the target, from the edges of both, loses",
}

MEANINGS = {
    Verdict.REFUTED: "Only this strategy is refuted. Another may still achieve what is claimed.",
    Verdict.GAP: "A step of the argument fails. That refutes neither the strategy nor what is claimed.",
    Verdict.UNDECIDED: "Nothing is shown, either for the strategy or against it.",
}
"""What a verdict says, where the statement alone would mislead."""


def statement_of(result: Result) -> list[str]:
    return statement(result.claim, result.horizon if result.verdict is Verdict.BOUNDED else None)


def statement(claim: Claim, horizon: int | None = None) -> list[str]:
    """The claim in sentences; with a horizon, as far as it is `bounded`."""
    game, first = claim.game, claim.stages[0]
    words = ConditionWords(game, [claim.parameter.name] if claim.parameter else [])
    board = f"every finite board of {game.board}" if game.board.or_more else game.board
    lines = [
        *_target_lines(claim),
        f"Play is on {board}, and {RULES[game.rules]}.",
    ]
    if claim.from_empty_board:
        lines.append("It starts on the empty board, with P1 to move.")
    else:
        vertices = f", and any vertices {words.names(first.names)}" if first.names else ""
        vertices += ", which may coincide" if first.names[1:] else ""
        lines.append(f"Take any finite position in which nobody has won and {first.to_move} is to move{vertices}.")
        lines += [f"Suppose that {words.of(part.formula)}." for part in first.invariant]
        if words.subtracts_vertices and not game.board.fixed:
            lines.append('Of infinity less infinity, "is at least" counts as false, and "is at most" as true.')
    lines.append(f"The claim: with the stored strategy, {claim.player} {claim.goal}.")
    if caveat := last_reply(claim):
        lines.append(caveat)
    if horizon:
        lines.append(
            f"That is not shown, but checked only until the opponent has made {moves_text(horizon)}: "
            "no line so short refutes it, and a longer one may."
        )
    return lines


def _target_lines(claim: Claim) -> Iterator[str]:
    target = claim.game.target
    if claim.parameter:
        yield f"Let {spelled_name(claim.parameter.name)} be any whole number, at least {claim.parameter.least}."
    sizes = " and ".join(f"{size} vertices {spelled_name(member)}" for member, size in class_sizes(target).items())
    yield f"The target is {pattern_words(target, spelled_name)}{f', with {sizes}' if sizes else ''}."


def last_reply(claim: Claim) -> str | None:
    """Where a game can end with the loser's move, which side of a bound on the winner's moves that move is on.

    It can under avoidance rules, and when Maker fills the board.
    """
    game, player, goal = claim.game, claim.player, claim.goal
    loser = player.other if goal.win else player
    fills = game.rules is Rules.MAKER_BREAKER and loser is Player.FIRST and game.board.order is not None
    if not goal.counts_moves or not (game.rules.avoiding or fills):
        return None
    if goal.win:
        return f"Only {player}'s own moves are counted: the game may end with {loser}'s reply to the last of them."
    return (
        f"The claim stops before {player}'s reply to {player.other}'s last move, and {player} may lose with that reply."
    )
