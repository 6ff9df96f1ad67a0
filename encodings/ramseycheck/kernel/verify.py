"""Verifying a bundle. Each kind of result has a checker of its own, which is loaded only if the bundle has one."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from ramseycheck.kernel import RELEASE
from ramseycheck.kernel.bundle.manifest import JOURNAL, NAME, read_envelope
from ramseycheck.kernel.bundle.packed import read_packed
from ramseycheck.kernel.checks import RunChecks, one_by_one
from ramseycheck.kernel.command import plain
from ramseycheck.kernel.errors import Rejected

if TYPE_CHECKING:
    from ramseycheck.kernel.proofs.verdict import Result
    from ramseycheck.kernel.proofs.verify import SecondChecker
    from ramseycheck.kernel.solved.statement import SolvedGame

_UNFINISHED = (
    f"The games in {JOURNAL} were not checked: the run that was adding them has not finished. "
    "If it has stopped, run it again, and then verify."
)


@dataclass(frozen=True)
class Verified:
    """What a bundle shows."""

    results: list[Result]
    games: list[SolvedGame]
    proofs: int  # how many LRAT proofs were checked
    counted: int  # and how many certificates by counting
    digest: str
    unfinished: str = ""  # what the user should know if a run has left games out of the manifest


def verify(path: Path, run: RunChecks = one_by_one, parts: int = 1, checker: SecondChecker | None = None) -> Verified:
    """Check all that a bundle claims.

    Raises `Rejected` at the first fault. The check of a solved game may be split into so many `parts`.
    """
    folder = path.parent if path.name == NAME else path
    unfinished = _UNFINISHED if (folder / JOURNAL).is_file() else ""
    envelope = read_envelope(folder)
    if not envelope.claims and not envelope.games:
        raise Rejected("the bundle claims nothing")
    results, games, proofs, counted = [], [], 0, 0
    hashes = {each.file: each.sha256 for each in envelope.games} | {NAME: envelope.sha256}
    if envelope.claims:
        from ramseycheck.kernel.proofs.verify import verify_claims

        claims = verify_claims(folder, envelope, run, checker)
        results, proofs, counted, hashes = claims.results, claims.proofs, claims.counted, claims.hashes | hashes
    if envelope.games:
        from ramseycheck.kernel.solved.kinds import check_game

        games = [check_game(read_packed(folder, each.file), each.sha256, run, parts) for each in envelope.games]
    return Verified(results, games, proofs, counted, _digest(hashes), unfinished)


def _digest(hashes: dict[str, str]) -> str:
    """The bundle's digest: the hash of what `sha256sum` prints for the checked files, plain and in order of name."""
    return hashlib.sha256("".join(f"{hashes[name]}  {name}\n" for name in sorted(hashes)).encode()).hexdigest()


def transcript(
    verified: Verified, details: Callable[[Result], Iterable[str]] = lambda each: each.notes
) -> Iterator[str]:
    """What the bundle shows, as lines of text."""
    if verified.results:
        from ramseycheck.kernel.proofs.transcript import claim_lines

        yield from claim_lines(verified.results, details)
    for game in verified.games:
        yield from ("A solved game: verified", f"  {plain(game.statement)}", "")
    if verified.results:
        yield "Lines that begin with > hold the author's own titles and names, which nothing checks."
    if verified.unfinished:
        yield verified.unfinished
    yield f"Checked by ramseycheck {RELEASE}. The bundle's digest, by SHA-256:"
    yield f"  {verified.digest}"
