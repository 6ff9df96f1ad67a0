"""Claims and lines as the JSON data that the kernel reads."""

from collections.abc import Callable
from dataclasses import is_dataclass
from enum import StrEnum
from typing import Any

from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.game.position import Edge, Position
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.nodes import FORMS, OPEN_FORMS


def claim_data(claim: Claim, reference: Callable[[Claim], str]) -> dict[str, Any]:
    """The claim as data. A lemma is stored once, and appears here as its `reference`."""
    data = {
        "title": claim.title,
        "source": claim.source,
        "game": game_data(claim.game),
        "player": claim.player.value,
        "goal": node_data(claim.goal),
        "from_empty_board": claim.from_empty_board,
        "lemmas": list(map(reference, claim.lemmas)),
        "stages": node_data(claim.stages),
    }
    if not claim.parameter:
        return data
    game = {key: value for key, value in game_data(claim.game).items() if key not in ("roles", "name")}
    return data | {"game": game | {"target": node_data(claim.game.target)}, "parameter": list(claim.parameter)}


def line_data(line: Line) -> dict[str, Any]:
    start = line.start
    return {
        **_position_data(start.position),
        "board": start.size,
        "stage": start.stage,
        "made": start.made,
        "arguments": list(map(_argument_data, start.arguments)),
        "decisions": [[list(each.vertices), each.option] for each in line.decisions],
    }


def node_data(node: object) -> Any:
    if isinstance(node, tuple):
        return list(map(node_data, node))
    if is_dataclass(node):
        form = next(filter(None, (FORMS.get(kind) or OPEN_FORMS.get(kind) for kind in type(node).__mro__)))
        optional = list(form.optional)
        while optional and getattr(node, optional[-1]) == getattr(type(node), optional[-1]):
            optional.pop()
        return [form.kind, *(node_data(getattr(node, name)) for name in (*form.required, *optional))]
    return node.value if isinstance(node, StrEnum) else node


def _position_data(position: Position) -> dict[str, Any]:
    return {"first": sorted(map(sorted, position.first)), "second": sorted(map(sorted, position.second))}


def _argument_data(argument: str | Edge | Position) -> object:
    if isinstance(argument, Position):
        return _position_data(argument)
    return argument if isinstance(argument, str) else sorted(argument)
