"""Keeping the search's state in a file, so that an interrupted run goes on as if it had never stopped."""

import time
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from zipfile import BadZipFile

import numpy as np

from ramseycheck.solving.compiled.compiler import fingerprint
from ramseycheck.solving.draws.compiled import state
from ramseycheck.storage.files import replacing

_FIELDS = ("held", "budget", "positions", "guided", "proved", "used", "weights")
_WORK_PER_SAVE = 20
"""How many times longer the search runs than it took to save."""


class Checkpoint:
    """Saves and restores the search, if there is a file. One that cannot be read or written costs only time."""

    def __init__(self, file: Path | None, search: state.State) -> None:
        self._file, self._memory = file, cast(Any, search.memory)
        self._version = fingerprint(Path(state.__file__).parent)
        self._due = time.process_time() + 1
        self.failure = ""
        """Why the last save failed, if it did."""

    def resume(self) -> None:
        if self._file is None:
            return
        with suppress(OSError, ValueError, KeyError, EOFError, BadZipFile), np.load(self._file) as saved:
            if saved["version"] == self._version:
                rows, fields = saved["rows"], {name: saved[name] for name in _FIELDS}
                for name, value in fields.items():
                    self._memory[name] = value
                self._memory["rows"][: len(rows)] = rows
                # Each bucket begins with its latest row.
                numbers = np.arange(len(rows), dtype=np.int32)
                np.maximum.at(self._memory["bucket"], rows["key"] & state.BUCKETS - 1, numbers)

    def save_now_and_then(self) -> None:
        if (began := time.process_time()) > self._due:
            self.save()
            self._due = began + 1 + _WORK_PER_SAVE * (time.process_time() - began)

    def save(self) -> None:
        if self._file is None:
            return
        rows = self._memory["rows"][: int(self._memory["used"]) + 1]
        try:
            with replacing(self._file, f"{self._file.name}-partial") as stream:
                np.savez(stream, version=self._version, rows=rows, **{name: self._memory[name] for name in _FIELDS})
            self.failure = ""
        except OSError as error:
            self.failure = error.strerror or str(error)
