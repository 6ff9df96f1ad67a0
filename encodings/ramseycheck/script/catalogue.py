"""The bundled scripts, and what can be said of them without running them."""

import ast
import importlib.util
from pathlib import Path

BUNDLED = "bundled:"
"""Before a name, it says that the bundled proof is meant, and no file."""


def papers() -> list[Path]:
    """The scripts that are checked when none is named."""
    return _scripts("[!_]*.py")


def bundled() -> dict[str, Path]:
    return {path.stem: path for path in [*papers(), *_scripts("*/[!_]*.py")]}


def describe(path: Path) -> tuple[str, dict[str, object]]:
    """The first line of a bundled script's docstring, and its parameters with their defaults."""
    module = ast.parse(path.read_bytes())
    calls = (node for node in ast.walk(module) if isinstance(node, ast.Call))
    asked = (call.args for call in calls if isinstance(call.func, ast.Name) and call.func.id == "parameter")
    parameters = {ast.literal_eval(name): ast.literal_eval(rest[0]) if rest else None for name, *rest in asked}
    return (ast.get_docstring(module) or "").partition("\n")[0], parameters


def _scripts(pattern: str) -> list[Path]:
    spec = importlib.util.find_spec("ramseyproofs")
    folders = (spec and spec.submodule_search_locations) or ()
    return [path for folder in folders for path in sorted(Path(folder).glob(pattern))]
