"""The games that a bundle has gained since its manifest was written, one line for each."""

import json
import os
from contextlib import suppress
from pathlib import Path

from ramseycheck.kernel.bundle.manifest import JOURNAL, StoredGame, read_stored_game
from ramseycheck.kernel.errors import Rejected


def append(folder: Path, games: list[StoredGame]) -> None:
    """Notes the games on the disk. Each begins a new line, as the last write may have been cut short."""
    with (folder / JOURNAL).open("ab") as stream:
        stream.write("".join(f"\n{json.dumps(vars(game))}" for game in games).encode())
        stream.flush()
        os.fsync(stream.fileno())


def read(folder: Path) -> list[StoredGame]:
    """Returns the games of the lines that are whole."""
    games = []
    with suppress(FileNotFoundError):
        for line in (folder / JOURNAL).read_bytes().splitlines():
            with suppress(ValueError, Rejected):
                games.append(read_stored_game(json.loads(line)))
    return games
