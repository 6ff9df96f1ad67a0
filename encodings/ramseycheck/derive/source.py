"""Pieces of the scripts that are written for users. Whatever a user named goes in as a literal or in a comment."""

import ast
import builtins
import json
import os
import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from ramseycheck.kernel.command import plain
from ramseycheck.kernel.errors import InputError
from ramseycheck.positions.pattern import Edges
from ramseycheck.storage.files import Kind, check_writable
from ramseycheck.wording import edges_text

SCRIPT = Kind("a script", (".py",))
"""A script that is written for a user. It is there to be edited, so none is ever replaced."""


def script_path(name: str | os.PathLike[str]) -> Path:
    """NAME.py, which must be new. A long search asks before it begins."""
    text = os.fspath(name)
    path = Path(text if text.endswith(".py") else f"{text}.py")
    if path.name in (".py", "..py", "...py"):
        raise InputError(f"a script needs a name, and {text!r} has none")
    check_writable(path, SCRIPT)
    return path


def command(*parts: str | Path) -> str:
    """A `ramseycheck` command that can be pasted."""
    safe = (f"./{word}" if isinstance(word, Path) and str(word).startswith("-") else str(word) for word in parts)
    return shlex.join(["ramseycheck", *safe])


def import_order(name: str) -> tuple[bool, bool, str]:
    """A key that sorts constants first, then classes, then functions."""
    return not name.isupper(), not name[0].isupper(), name.lower()


def bound_names(top: ast.AST) -> Iterator[str]:
    for node in ast.walk(top):
        match node:
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.FunctionDef(name) | ast.ClassDef(name):
                yield name
            case ast.alias(name, other):
                yield other or name


def import_statement(code: str) -> str:
    """Imports from the public API whatever the code uses and does not define."""
    module = ast.parse(code)
    used = {node.id for node in ast.walk(module) if isinstance(node, ast.Name)}
    names = sorted(used.difference(bound_names(module), dir(builtins)), key=import_order)
    return "\n".join(["from ramseycheck import (", *(f"    {name}," for name in names), ")"])


def hypergraph_lines(name: str, edges: Edges, roles: Mapping[str, Sequence[str]]) -> list[str]:
    lines = [f"{name} = Hypergraph.of(", "    [", *(f"        {literal(edge)}," for edge in edges), "    ],"]
    if all(re.fullmatch(r"\w+", vertex) for edge in edges for vertex in edge) and len(edges_text(edges)) < 110:
        lines[1:] = [f"    {literal(edges_text(edges))},"]
    return [*lines, *([f"    roles={literal(roles)},"] if roles else []), ")"]


def literal(value: object) -> str:
    """Write a value as Python. JSON does that, so long as no character is written as a surrogate pair."""
    return plain(json.dumps(value, ensure_ascii=False))


def comment(*lines: str) -> list[str]:
    return [f"# {plain(line)}" for line in lines]
