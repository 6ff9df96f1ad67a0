"""Starting a script."""

from __future__ import annotations

from typing import Literal

from ramseycheck.commands.arguments import FilePath, operation, target_from
from ramseycheck.commands.response import Response


@operation
def new_script(
    name: FilePath,
    target: object,
    *,
    lift: int | None = None,
    read_as: str | None = None,
    pick: int | None = None,
    player: Literal["first", "second"] = "second",
) -> Response:
    """Write NAME.py, a proof script to start from: `ramseycheck new`."""
    from ramseycheck.derive.scaffold import next_command, script_text, starts_from_schema
    from ramseycheck.derive.source import SCRIPT, script_path
    from ramseycheck.kernel.game.rules import Player
    from ramseycheck.storage.files import write_whole

    graph, side, path = target_from(target, lift, read_as, pick), Player.of(player), script_path(name)
    write_whole(path, script_text(graph, side, path), SCRIPT)
    if starts_from_schema(graph, side):
        advice = "It has the strategy that `prove` tries first; to infer the invariants of its stages, run"
    else:
        advice = "Its strategy is a first attempt; to see where it fails, run"
    lines = [f"Wrote {path}. {advice}", f"  {next_command(graph, side, path)}"]
    return Response({"path": str(path)}, lambda: lines)
