"""`ramseycheck target`: reading a target."""

from collections.abc import Iterator
from typing import Annotated, Any

from ramseycheck.commands import options
from ramseycheck.commands.api import Response
from ramseycheck.commands.options import Argument
from ramseycheck.formats.targets import Reading, target_reading
from ramseycheck.wording import counted, edges_text, quoted


def show_target(
    target: Annotated[object, Argument(options.TARGET_HELP, "T")],
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
) -> Response:
    """How a target is read: `ramseycheck target`."""
    reading = target_reading(target, lift=lift, read_as=read_as, pick=pick)
    return Response(_document(reading), lambda: _lines(reading))


def _document(reading: Reading) -> dict[str, Any]:
    target = reading.target
    return {
        "uniformity": target.uniformity,
        "edges": target.edges,
        "vertices": target.vertices,
        "roles": {role: members for role, members in target.roles if members},
        "format": reading.format,
        "notes": reading.notes,
    }


def _lines(reading: Reading) -> Iterator[str]:
    target = reading.target
    size = f"{len(target.vertices)} vertices and {counted(len(target.edges), 'edge')}"
    yield f"{target.name or f'Read as {reading.format}'}: {size}, of uniformity {target.uniformity}"
    yield f"  edges: {edges_text(target.edges)}"
    yield from (f"  {role}: {' '.join(map(quoted, members))}" for role, members in target.roles if members)
    yield from (f"note: {note}" for note in reading.notes)
