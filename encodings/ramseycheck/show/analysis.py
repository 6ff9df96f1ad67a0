"""An analysed position, for the terminal and as JSON."""

from collections.abc import Iterable, Iterator
from typing import Any

from ramseycheck.derive.analysis import Analysis, LemmaStatus
from ramseycheck.kernel.game.copies import edges_of
from ramseycheck.kernel.game.position import Edge, in_order
from ramseycheck.kernel.game.rules import BOTH, Player
from ramseycheck.wording import counted, edges_text, listed

_SHOWN = 6  # readings of the lemmas; the JSON has the rest


def analysis_document(analysis: Analysis) -> dict[str, Any]:
    return {
        "first": _standing_document(analysis, Player.FIRST),
        "second": _standing_document(analysis, Player.SECOND),
        "board": analysis.board.notation,
        "no_lemma": analysis.no_lemma,
    }


def _standing_document(analysis: Analysis, player: Player) -> dict[str, Any]:
    standing = analysis.standings[player]
    owned, lacking = _best_copy(analysis, player)
    return {
        "progress": standing.progress,
        "threat": bool(standing.threats),
        "won": standing.won,
        "copy": _lists(owned + lacking) if standing.copy else None,
        "lacks": _lists(lacking) if standing.copy else None,
        "threats": [{"missing": in_order(each.missing), "copy": _lists(each.copy)} for each in standing.threats],
        "more_threats": standing.more_threats,
        "lemmas": list(map(_status_document, standing.lemmas)),
        "backend": standing.backend,
    }


def _status_document(status: LemmaStatus) -> dict[str, Any]:
    return {
        "lemma": status.lemma,
        "applies": status.applies,
        "binding": dict(status.binding),
        "failed": status.failed,
        "copy": _lists(status.copy),
        "text": status.sentence,
    }


def describe_analysis(analysis: Analysis) -> Iterator[str]:
    target, board = analysis.target, analysis.board
    kind = f"play is on {board}"
    if board.complete:
        kind = f"the board is complete on {board}" if board.order else "the board is infinite"
    yield f"{target.name or 'The target'} has {counted(len(target.edges), 'edge')}; {kind}."
    for player in BOTH:
        yield ""
        yield from _describe_standing(analysis, player)
    if analysis.no_lemma:
        yield ""
        yield f"No distraction lemma is tried: {analysis.no_lemma}."


def _describe_standing(analysis: Analysis, player: Player) -> Iterator[str]:
    standing, position = analysis.standings[player], analysis.position
    state = "has won" if standing.won else "has a threat" if standing.threats else "has no threat"
    edges = counted(len(position.edges(player)), "edge")
    yield f"{player} owns {edges}, has progress {standing.progress}, and {state}."
    owned, lacking = _best_copy(analysis, player)
    if standing.copy is None:
        yield f"  The board has no copy of the target without an edge of {player.other}."
    elif owned:
        yield f"  Best copy: {_text(owned)}{f', lacking {_text(lacking)}' if lacking else ''}"
    completing: dict[frozenset[Edge], list[Edge]] = {}
    for threat in standing.threats:
        completing.setdefault(frozenset(threat.copy), []).append(threat.missing)
    for copy, missing in completing.items():
        which = f"any of {_text(missing)}" if len(missing) > 1 else _text(missing)
        yield f"  Threat: {which} completes {_text(sorted(copy, key=in_order))}"
    if standing.more_threats:
        yield f"  There are more than {len(standing.threats)} missing edges; the rest are not listed."
    shown = [*(lacking if owned else ()), *(threat.missing for threat in standing.threats)]
    if new := in_order({vertex for edge in shown for vertex in edge} - position.touched):
        board = analysis.board
        alike = "" if board.complete else " with the same place in the board" if board.graph else " of that board"
        yield f"  Here {listed(new)} {'is any fresh vertex' if len(new) == 1 else 'are any fresh vertices'}{alike}."
    statuses = sorted(standing.lemmas, key=lambda status: not status.applies)
    yield from (f"  {status.sentence}" for status in statuses[:_SHOWN])
    if len(statuses) > _SHOWN:
        yield f"  --json lists {counted(len(statuses) - _SHOWN, 'more way')} to read the lemmas."


def _best_copy(analysis: Analysis, player: Player) -> tuple[list[Edge], list[Edge]]:
    """The edges that the player owns in it, and the others."""
    copy, owned = analysis.standings[player].copy, analysis.position.edges(player)
    edges = edges_of(analysis.target, copy) if copy else []
    return [edge for edge in edges if edge in owned], [edge for edge in edges if edge not in owned]


def _lists(edges: Iterable[Edge]) -> list[list[str]]:
    return list(map(in_order, edges))


def _text(edges: Iterable[Edge]) -> str:
    return edges_text(_lists(edges))
