"""The JSON of every command keeps each key of release 0.1.0, and its type. That release made the data."""

import json
import shutil

import pytest

from support.scripts import DATA, command, rows


def keys(document, path=""):
    """Each path into the document, and again with the type of its value unless that is null."""
    yield path
    if document is not None:
        yield f"{path}: {'number' if type(document) in (int, float) else type(document).__name__}"
    if isinstance(document, dict):
        for key, value in document.items():
            yield from keys(value, f"{path}.{key}")
    elif isinstance(document, list):
        for value in document:
            yield from keys(value, f"{path}[]")


def run(arguments, folder):
    shutil.copytree(DATA / "release", folder, dirs_exist_ok=True)
    done = command(*arguments, "--json", cwd=folder, input="1-2\n")
    return done.returncode, set(keys(json.loads(done.stdout)))


@pytest.mark.parametrize(
    "pin",
    [
        pytest.param(pin, id=" ".join(pin["arguments"]), marks=[pytest.mark.slow] * pin["slow"])
        for pin in rows("release/keys.jsonl")
    ],
)
def test_a_command_keeps_its_exit_code_and_its_keys(pin, tmp_path):
    code, found = run(pin["arguments"], tmp_path)
    assert (code, set(pin["keys"]) - found) == (pin["code"], set())
