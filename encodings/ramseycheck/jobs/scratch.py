"""Temporary folders. A job can be killed at any moment, so its folders lie in one that its parent removes."""

import shutil
import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

_root = Path()
"""Where this process keeps its folders, within the system's. It is made when it is first needed."""


@contextmanager
def scratch_folder() -> Iterator[Path]:
    """Makes a temporary folder. Raises `OSError`."""
    root = tempfile.gettempdir() / _root
    root.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="ramseycheck-", dir=root) as folder:
        yield Path(folder)


def new_root() -> Path:
    """Returns a root for a child, which passes it to `use_root`."""
    return _root / f"ramseycheck-{uuid.uuid4().hex}"


def use_root(root: Path) -> None:
    global _root
    _root = root


def remove_root(root: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(tempfile.gettempdir() / root)
