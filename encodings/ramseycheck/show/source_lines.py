"""The text of a script's line, as it was when the script was run."""

import ast
import linecache
import textwrap
from pathlib import Path
from typing import NamedTuple

from ramseycheck.script.loader import latest_paths

_MOST_LINES = 24


class ScriptLine(NamedTuple):
    number: int
    indent: int
    text: str
    meant: bool


def source_line(where: str) -> str:
    """Return the line at a place such as "book_draw.py:52", or nothing if it is unknown or two scripts differ there."""
    paths, number = _place(where)
    texts = {linecache.getline(path, number).strip() for path in paths}
    return texts.pop() if len(texts) == 1 else ""


def source_excerpt(where: str) -> list[ScriptLine]:
    """The function that holds the place, or the end of it, up to the end of that statement."""
    paths, number = _place(where)
    lines = linecache.getlines(paths[0]) if len(paths) == 1 else []
    try:
        nodes = [each for each in ast.walk(ast.parse("".join(lines))) if isinstance(each, ast.stmt)]
    except SyntaxError:
        return []
    around = [node for node in nodes if node.lineno <= number <= (node.end_lineno or 0)]
    if not around:
        return []
    start = max((node.lineno for node in around if isinstance(node, ast.FunctionDef)), default=number)
    end = number if hasattr(around[-1], "body") else around[-1].end_lineno or number
    start = max(start, min(number, end - _MOST_LINES + 1))
    texts = textwrap.dedent("".join(lines[start - 1 : end])).split("\n")[: min(end - start + 1, _MOST_LINES)]
    return [
        ScriptLine(i, len(text) - len(text.lstrip()), text.strip(), i == number) for i, text in enumerate(texts, start)
    ]


def _place(where: str) -> tuple[list[str], int]:
    name, _, number = where.rpartition(":")
    if not number.isdecimal():
        return [], 0
    # A notebook's cell is no script, but Python keeps its text too.
    paths = latest_paths.get(name) or [path for path in list(linecache.cache) if Path(path).name == name]
    return list(paths), int(number)
