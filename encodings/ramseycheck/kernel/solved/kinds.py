"""Checking the certificate of a solved game, by its kind."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable
from functools import partial

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.checks import RunChecks, accept_all, one_by_one
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.solved.draws.checker import verify_draw
from ramseycheck.kernel.solved.finite.checker import verify_strategy
from ramseycheck.kernel.solved.statement import SolvedGame
from ramseycheck.kernel.solved.wins.checker import verify_win

_WHOLE: dict[str, Callable[[Iterable[str]], SolvedGame]] = {
    "finite-strategy": verify_strategy,
    "infinite-win": verify_win,
}
_IN_PARTS: dict[str, Callable[[Iterable[str], int, int], SolvedGame]] = {"infinite-draw": verify_draw}
"""Each checks one of so many parts, counted from 0. The result stands only if every part is accepted."""


def check_game(
    certificate: Packed, sha256: str | None = None, run: RunChecks = one_by_one, parts: int = 1
) -> SolvedGame:
    kind = _kind(certificate)
    parts = max(1, parts) if kind in _IN_PARTS else 1
    checks = (partial(_check_part, certificate, kind, part, parts) for part in range(parts))
    accepted = accept_all(run, [certificate.name] * parts, checks)
    # The hash comes last, as the checker names a fault more exactly.
    if sha256 not in (None, certificate.sha256()):
        raise Rejected(f"{certificate.name}: it does not match its hash in the manifest")
    return accepted[0].shows


def _kind(certificate: Packed) -> str:
    try:
        kind: str = member(json.loads(next(certificate.lines(), b"")), "kind", str)
    except (ValueError, RecursionError):
        raise Rejected(f"{certificate.name}: its first line is not JSON") from None
    if kind not in _WHOLE | _IN_PARTS:
        raise Rejected(f"{certificate.name}: unknown kind of certificate {kind!r}")
    return kind


def _check_part(certificate: Packed, kind: str, part: int, parts: int) -> SolvedGame:
    lines = (line.decode(errors="replace") for line in certificate.lines())
    return _IN_PARTS[kind](lines, part, parts) if kind in _IN_PARTS else _WHOLE[kind](lines)
