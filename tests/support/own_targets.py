"""What the tests of targets, positions, lemmas and new scripts share."""

from __future__ import annotations

import contextlib
import io
import json
import signal
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ramseycheck.__main__ import main
from ramseycheck.formats.targets import target_reading

ROOT = Path(__file__).parents[2]
DATA = ROOT / "tests" / "data"


@dataclass
class Outcome:
    code: int
    out: str
    err: str

    @property
    def json(self) -> Any:
        return json.loads(self.out)


def command(*arguments: object) -> Outcome:
    """Run ramseycheck in this process."""
    out, err, handler = io.StringIO(), io.StringIO(), signal.getsignal(signal.SIGTERM)
    try:
        with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
            code = main(list(map(str, arguments)))
    finally:
        signal.signal(signal.SIGTERM, handler)
    return Outcome(code, out.getvalue(), err.getvalue())


def edges(listed: Any) -> set[frozenset[str]]:
    """From "a-b b-c", or from lists of vertices."""
    return set(map(frozenset, (edge.split("-") for edge in listed.split()) if isinstance(listed, str) else listed))


def read_target(given, **options):
    """The target alone, with no warning for its notes."""
    return target_reading(given, **options).target
