"""Reading a target."""

from __future__ import annotations

from ramseycheck.commands.arguments import operation
from ramseycheck.commands.response import Response


@operation
def show_target(
    target: object, *, lift: int | None = None, read_as: str | None = None, pick: int | None = None
) -> Response:
    """How a target is read: `ramseycheck target`."""
    from ramseycheck.formats.targets import target_reading
    from ramseycheck.show.reading import describe_reading, reading_document

    reading = target_reading(target, lift=lift, read_as=read_as, pick=pick)
    return Response(reading_document(reading), lambda: describe_reading(reading))
