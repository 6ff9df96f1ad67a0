"""Checking the certificate of a solved game. Only the checker of its own kind is loaded."""

from functools import partial

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.checks import RunChecks, accept_all, one_by_one
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.solved.lines import read_object
from ramseycheck.kernel.solved.statement import SolvedGame


def check_game(
    certificate: Packed, sha256: str | None = None, run: RunChecks = one_by_one, parts: int = 1
) -> SolvedGame:
    """Returns what the certificate shows, or raises `Rejected`. A draw is checked in `parts`, which all must pass."""
    try:
        kind = member(read_object(next(certificate.lines(), b"")), "kind", str)
    except Rejected as error:
        raise Rejected(f"{certificate.name}: line 1: {error}") from None
    parts = max(1, parts) if kind == "infinite-draw" else 1
    checks = (partial(_check_part, certificate, kind, part, parts) for part in range(parts))
    accepted = accept_all(run, [certificate.name] * parts, checks)
    # The hash comes last, as the checker names a fault more exactly.
    if sha256 not in (None, certificate.sha256()):
        raise Rejected(f"{certificate.name}: it does not match its hash in the manifest")
    return accepted[0].shows


def _check_part(certificate: Packed, kind: str, part: int, parts: int) -> SolvedGame:
    lines = (line.decode(errors="replace") for line in certificate.lines())
    if kind == "finite-strategy":
        from ramseycheck.kernel.solved.finite.checker import verify_strategy

        return verify_strategy(lines)
    if kind == "infinite-win":
        from ramseycheck.kernel.solved.wins.checker import verify_win

        return verify_win(lines)
    if kind == "infinite-draw":
        from ramseycheck.kernel.solved.draws.checker import verify_draw

        return verify_draw(lines, part, parts)
    raise Rejected(f"unknown kind of certificate {kind!r}")
