"""The text of a script's line, as it was when the script was run."""

from __future__ import annotations

import linecache
from pathlib import Path

from ramseycheck.script.loader import latest_paths


def source_line(where: str) -> str:
    """For a place such as "book_draw.py:52". Empty if it is unknown, or two scripts of that name differ there."""
    name, _, number = where.rpartition(":")
    if not number.isdecimal():
        return ""
    # A notebook's cell is no script, but Python keeps its text too.
    paths = latest_paths.get(name) or [path for path in list(linecache.cache) if Path(path).name == name]
    texts = {linecache.getline(path, int(number)).strip() for path in paths}
    return texts.pop() if len(texts) == 1 else ""
