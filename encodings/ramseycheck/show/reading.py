"""How a target was read, for the terminal and as JSON."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from ramseycheck.derive.words import counted, edges_text, quoted
from ramseycheck.formats.targets import Reading


def reading_document(reading: Reading) -> dict[str, Any]:
    target = reading.target
    return {
        "uniformity": target.uniformity,
        "edges": target.edges,
        "vertices": target.vertices,
        "roles": {role: members for role, members in target.roles if members},
        "format": reading.format,
        "notes": reading.notes,
    }


def describe_reading(reading: Reading) -> Iterator[str]:
    target = reading.target
    size = f"{len(target.vertices)} vertices and {counted(len(target.edges), 'edge')}"
    yield f"{target.name or f'Read as {reading.format}'}: {size}, of uniformity {target.uniformity}"
    yield f"  edges: {edges_text(target.edges)}"
    yield from (f"  {role}: {' '.join(map(quoted, members))}" for role, members in target.roles if members)
    yield from (f"note: {note}" for note in reading.notes)
