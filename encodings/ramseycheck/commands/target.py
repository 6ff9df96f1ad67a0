"""`ramseycheck target`: reading a target."""

from __future__ import annotations

from typing import Annotated

from ramseycheck.commands import options
from ramseycheck.commands.options import Argument
from ramseycheck.commands.response import Response
from ramseycheck.formats.targets import target_reading
from ramseycheck.show.reading import describe_reading, reading_document


def show_target(
    target: Annotated[object, Argument(options.TARGET_HELP, "T")],
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
) -> Response:
    """How a target is read: `ramseycheck target`."""
    reading = target_reading(target, lift=lift, read_as=read_as, pick=pick)
    return Response(reading_document(reading), lambda: describe_reading(reading))
