"""A derived lemma in words."""

from ramseycheck.derive.recipe import Distraction
from ramseycheck.kernel.game.rules import Player
from ramseycheck.positions.pattern import Pattern
from ramseycheck.positions.shape import paged
from ramseycheck.wording import counted, edges_text, listed, quoted

_NUMERALS = ((100, "c"), (90, "xc"), (50, "l"), (40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i"))


def numeral(number: int) -> str:
    """The label of a hypothesis, such as (iii)."""
    text = ""
    for value, letters in _NUMERALS:
        times, number = divmod(number, value)
        text += letters * times
    return f"({text})"


def describe(pattern: Pattern) -> str:
    """Describe the pattern in a noun phrase without its article, such as "book(3) with centre c and main x"."""
    if family := _as_family(pattern):
        return " with ".join(family)
    placed = [quoted(root) for root in pattern.roots if root in pattern.vertices]
    where = [f"with {listed(placed)} in place"] if placed else []
    where += [f"avoiding {listed(list(map(quoted, pattern.isolated)))}"] if pattern.isolated else []
    return f"copy of {edges_text(pattern.edges)} {', '.join(where)}"


def shape(pattern: Pattern) -> str:
    """Describe the pattern without saying where its roots lie."""
    family = _as_family(pattern)
    return family[0] if family else f"copy of {edges_text(pattern.edges)}"


def holding(lemma: Distraction, player: Player = Player.SECOND) -> str:
    if not lemma.holds.edges:
        return f"{listed(lemma.parameters)} are distinct vertices"
    return f"{player} owns a {describe(lemma.holds)}"


def hypotheses(lemma: Distraction, player: Player = Player.SECOND) -> list[str]:
    """What the opponent must not have: a threat, and then each forbidden pattern."""
    things = ["has no threat", *(f"owns no {describe(pattern)}" for pattern in lemma.forbidden)]
    return [f"{numeral(number)} {player.other} {thing}" for number, thing in enumerate(things, 1)]


def statement(lemma: Distraction) -> list[str]:
    """The lemma, line by line."""
    attack, block = (edges_text([(*stem, lemma.fresh)]) for stem in (lemma.attack, lemma.block))
    return [
        f"Suppose that it is P2's turn, {holding(lemma)}, and",
        *(f"  {text}" for text in hypotheses(lemma)),
        f"Then P2 does not lose: again and again he takes {attack} for a fresh {lemma.fresh}, "
        f"and P1 must take {block}.",
    ]


def corollary_statement(lemma: Distraction, edges: int | None) -> list[str]:
    few = "" if edges is None else f" and at most {counted(edges, 'edge')}"
    return [
        f"Suppose that it is P2's turn, {holding(lemma)},",
        f"and P1 has no threat{few}. Then P2 does not lose.",
    ]


def _as_family(pattern: Pattern) -> tuple[str, str] | None:
    """The pattern's name as a book or a biclique, and its roots' roles, if those say all that there is to say."""
    parts = None if pattern.isolated else paged(pattern.graph)
    if parts is None or (parts.main_edge and parts.pendants):
        return None
    mains, pages = list(parts.mains), list(parts.pages)
    # In K2,2 any vertex can be called a main, so the first root is.
    if str(parts) == "K2,2" and next((root for root in pattern.roots if root not in parts.centre), None) in pages:
        mains, pages = pages, mains
    roles = []
    for noun, members in (("centre", parts.centre), ("main", mains), ("page", pages), ("pendant", parts.pendants)):
        if roots := [quoted(root) for root in pattern.roots if root in members]:
            roles.append(f"{noun}{'s' if len(roots) > 1 else ''} {listed(roots)}")
    text = listed(roles)
    if parts.pendants and set(mains) & set(pattern.roots):
        text += f" (pendants on {mains[0] if mains[0] in pattern.roots else 'the other main'})"
    return str(parts), text
