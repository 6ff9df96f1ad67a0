"""`manifest.json`: what a bundle claims, and where the evidence is."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ramseycheck.kernel.bundle.data import member
from ramseycheck.kernel.bundle.packed import read_packed
from ramseycheck.kernel.errors import InputError, Rejected

NAME = "manifest.json"
JOURNAL = "ramseycheck-journal.jsonl"  # the games that a run has yet to move to the manifest
FORMAT = "ramseycheck-bundle"
VERSION = 1
MAX_BYTES = 2**27


@dataclass(frozen=True)
class StoredGame:
    name: str
    file: str
    sha256: str


@dataclass(frozen=True)
class Envelope:
    """A manifest whose claims are still plain data, and the hash of its text."""

    data: dict[str, object]
    claims: list[object]
    games: list[StoredGame]
    sha256: str


def read_envelope(folder: Path) -> Envelope:
    """Read a bundle's manifest.

    Raises `InputError` if the folder is no bundle, and `Rejected` if its manifest is unsound.
    """
    if not (folder / NAME).exists():
        raise InputError(f"{folder} is no bundle: " + (f"it has no {NAME}" if folder.is_dir() else "it is no folder"))
    with reading_manifest():
        packed = read_packed(folder, NAME, MAX_BYTES, [""])
        data = json.loads(packed.data)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise Rejected(f"its format is not {FORMAT!r}")
        if member(data, "version", int) != VERSION:
            raise Rejected(f"unknown format version {data['version']}; this release reads version {VERSION}")
        games = list(map(read_stored_game, member(data, "games", list)))
        return Envelope(data, member(data, "claims", list), games, packed.sha256())


def read_stored_game(data: object) -> StoredGame:
    return StoredGame(member(data, "name", str), member(data, "file", str), member(data, "sha256", str))


@contextmanager
def reading_manifest() -> Iterator[None]:
    """Turns whatever is wrong with the manifest into a `Rejected` that names it."""
    try:
        yield
    except (Rejected, InputError) as error:
        raise Rejected(f"{NAME}: {error}") from None
    except ValueError as error:
        raise Rejected(f"{NAME} is not valid JSON: {error}") from None
    except RecursionError:
        raise Rejected(f"{NAME} is nested too deeply") from None
