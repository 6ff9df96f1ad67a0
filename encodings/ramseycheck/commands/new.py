"""`ramseycheck new`: starting a script."""

from pathlib import Path
from typing import Annotated, Literal

from ramseycheck.commands import options
from ramseycheck.commands.api import Response, command
from ramseycheck.commands.arguments import target_from
from ramseycheck.commands.options import Argument, FilePath, Option
from ramseycheck.derive.scaffold import next_command, script_text, starts_from_schema
from ramseycheck.derive.source import SCRIPT, script_path
from ramseycheck.kernel.game.rules import Player
from ramseycheck.storage.files import write_whole


def _side(text: str) -> str:
    return {"P1": "first", "P2": "second"}.get(text.upper(), text)


def _written_path(response: Response) -> Path:
    return Path(response.document["path"])


@command(_written_path)
def new_script(
    name: Annotated[FilePath, Argument("the script is written to NAME.py, which must not exist", "NAME")],
    target: options.Target,
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    player: Annotated[
        Literal["first", "second"],
        Option("whose strategy it is: first (P1) to win, or second (P2, the default) to draw", type=_side),
    ] = "second",
) -> Response:
    """Write NAME.py, a proof script to start from: `ramseycheck new`."""
    graph, side, path = target_from(target, lift, read_as, pick), Player.of(player), script_path(name)
    write_whole(path, script_text(graph, side, path), SCRIPT)
    if starts_from_schema(graph, side):
        advice = "It has the strategy that `prove` tries first; to infer the invariants of its stages, run"
    else:
        advice = "Its strategy is a first attempt; to see where it fails, run"
    lines = [f"Wrote {path}. {advice}", f"  {next_command(graph, side, path)}"]
    return Response({"path": str(path)}, lambda: lines)
