"""What the certificate of a solved game shows."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class SolvedGame:
    """The result in plain words, and the same for JSON."""

    statement: str
    document: dict[str, Any]
