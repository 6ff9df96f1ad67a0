"""Whether a derived lemma applies in a given position. No solver is involved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice

from ramseycheck.derive import words
from ramseycheck.derive.recipe import Distraction, recipe, unused_names
from ramseycheck.kernel.game.copies import edges_of, find_copy
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.rules import Player
from ramseycheck.wording import edges_text

Block = frozenset[str]


@dataclass(frozen=True)
class LemmaStatus:
    """A lemma under one binding of its parameters, supposing that it is the player's turn.

    `failed` is the hypothesis that is false, and `copy` holds the opponent's edges that make it so.
    `binding` is empty if the player does not hold what the lemma needs.
    """

    lemma: str
    applies: bool
    sentence: str
    binding: Mapping[str, str] = field(default_factory=dict)
    failed: str | None = None
    copy: tuple[Edge, ...] = ()


def lemma_status(
    target: Hypergraph, position: Position, player: Player, progress: Mapping[Player, int]
) -> list[LemmaStatus]:
    """For each lemma, one binding that applies, or else why each binding fails.

    This is about the strong game on the infinite board. Each player's `progress` saves searches that can be slow.
    """
    lemmas, whole = recipe(target).lemmas, len(target.edges)
    if whole in progress.values():
        return [_fails(lemma, {}, "nobody has won", "the game is over") for lemma in lemmas]
    if progress[player] < whole - 2:
        return [_not_held(lemma, player) for lemma in lemmas]
    threat = _threat(target, position, player.other) if progress[player.other] == whole - 1 else []
    return [status for lemma in lemmas for status in _statuses(lemma, position, player, threat)]


def _statuses(lemma: Distraction, position: Position, player: Player, threat: list[Edge]) -> list[LemmaStatus]:
    # A parameter that is in none of his edges is put on a new vertex.
    spare = unused_names("new", len(lemma.holds.isolated), position.touched)
    bindings = lemma.holds.bindings(position.edges(player), spare)
    no_threat, *no_patterns = words.hypotheses(lemma, player)
    failures: dict[Block, LemmaStatus] = {}
    for binding in islice(bindings, 1 if threat else None):
        if threat:
            return [_fails(lemma, binding, no_threat, f'"{no_threat}" is false', threat)]
        block = frozenset(binding[vertex] for vertex in lemma.block)
        if block in failures:
            continue
        for pattern, text in zip(lemma.forbidden, no_patterns, strict=True):
            if copy := pattern.copy_in(position.edges(player.other), binding):
                failures[block] = _fails(lemma, binding, text, f'"{text}" is false', copy)
                break
        else:
            return [_applies(lemma, binding, player, position)]
    return list(failures.values()) or [_not_held(lemma, player)]


def _not_held(lemma: Distraction, player: Player) -> LemmaStatus:
    return _fails(lemma, {}, words.holding(lemma, player), f"{player} owns no {words.shape(lemma.holds)}")


def _threat(target: Hypergraph, position: Position, player: Player) -> list[Edge]:
    copy = find_copy(target, position, [player], len(target.edges) - 1)
    return [edge for edge in edges_of(target, copy) if edge in position.claimed] if copy else []


def _applies(lemma: Distraction, binding: Mapping[str, str], player: Player, position: Position) -> LemmaStatus:
    fresh = lemma.fresh if lemma.fresh not in position.touched else unused_names("a", 1, position.touched)[0]
    attack = edges_text([[*(binding[vertex] for vertex in lemma.attack), fresh]])
    sentence = (
        f"{lemma.title} applies{_with(binding)}: if it is {player}'s turn, {player} does not lose, "
        f"by taking {attack} for a fresh {fresh} again and again."
    )
    return LemmaStatus(lemma.title, True, sentence, binding)


def _fails(
    lemma: Distraction, binding: Mapping[str, str], hypothesis: str, why: str, copy: Sequence[Edge] = ()
) -> LemmaStatus:
    edges = tuple(sorted(copy, key=in_order))
    shown = f"; see {edges_text(map(in_order, edges))}" if edges else ""
    sentence = f"{lemma.title} does not apply{_with(binding)}: {why}{shown}."
    return LemmaStatus(lemma.title, False, sentence, binding, hypothesis, edges)


def _with(binding: Mapping[str, str]) -> str:
    return f" with {', '.join(f'{name} = {vertex}' for name, vertex in binding.items())}" if binding else ""
