"""Deciding whether a path may be written, and writing a file whole or not at all."""

import mmap
import os
import re
import shutil
import tempfile
import uuid
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from ramseycheck.kernel.errors import InputError

PathLike = str | os.PathLike[str]


@dataclass(frozen=True)
class Kind:
    """A kind of output."""

    name: str
    """Such as "a table"."""
    suffixes: tuple[str, ...] = ()
    """With none, any name will do."""
    replaces: Callable[[Path], bool] | None = None
    """Whether what stands at a path is earlier output of this kind. With no such test, the path must be new."""
    folder: bool = False


def matching(*patterns: str) -> Callable[[Path], bool]:
    """Returns a test of whether a whole file matches a pattern. So a document that only quotes our output does not."""

    def matches(path: Path) -> bool:
        either = "|".join(patterns).replace(r"\n", r"\r?\n")
        with path.open("rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as content:
            return re.fullmatch(either.encode(), content) is not None

    return matches


# It stands here so that no command imports the pages, which is slow, before it writes one.
_PAGE = r"<!DOCTYPE html>\n(?>(?s:.*?)</main>\n)<footer>Written by ramseycheck (?>(?s:.*?)</html>)\s*"
REPORT = Kind("a report", (".html", ".htm"), matching(_PAGE))


def check_writable(path: PathLike | None, kind: Kind, inputs: Iterable[object] = ()) -> None:
    """Raises `InputError` unless writing there would lose nothing but earlier output of this kind.

    `inputs` are the arguments that the run reads, whether or not they name files.
    """
    if path is None:
        return
    try:
        fault = _fault(Path(path), kind, inputs)
    except (OSError, ValueError) as error:
        raise _refusal(path, error) from None
    if fault:
        raise InputError(f"cannot write {path}: {fault}")


def _fault(path: Path, kind: Kind, inputs: Iterable[object]) -> str | None:
    if any(_is_input(path, each) for each in inputs):
        return "it is an input of this run, so it is left as it is; choose another name"
    if path.exists() and path.is_dir() != kind.folder:
        return "it is a file, so it is left as it is; name a folder" if kind.folder else "it is a folder"
    if kind.suffixes and path.suffix.lower() not in kind.suffixes:
        return f"its name must end in {' or '.join(kind.suffixes)}"
    if kind.replaces is None:
        if os.path.lexists(path):
            return "it exists already; choose another name, or delete it"
    elif path.exists() and not (_is_empty(path) or ((kind.folder or path.is_file()) and kind.replaces(path))):
        what = "holds files already" if kind.folder else f"is not {kind.name} that ramseycheck wrote"
        return f"it {what}, so it is left as it is; choose another name"
    if kind.folder:
        return None
    if not path.parent.is_dir():
        return f"there is no folder {path.parent}"
    if path.exists() and not os.access(path, os.W_OK):
        return "it is read-only"
    tempfile.TemporaryFile(dir=os.path.dirname(os.path.realpath(path))).close()
    return None


def _is_input(path: Path, given: object) -> bool:
    if isinstance(given, list | tuple | set | frozenset):
        return any(_is_input(path, each) for each in given if isinstance(each, str | os.PathLike))
    if isinstance(given, str | os.PathLike):
        with suppress(OSError, ValueError):
            source = os.fstat(0) if given == "-" else os.stat(os.path.expanduser(given))
            return os.path.samestat(source, path.stat())
    return False


def _is_empty(path: Path) -> bool:
    return not any(path.iterdir()) if path.is_dir() else path.is_file() and not path.stat().st_size


def write_whole(path: PathLike, text: str, kind: Kind) -> None:
    """Writes a file. It is checked again, as another may have taken its name during a long run."""
    check_writable(path, kind)
    try:
        with replacing(Path(path).resolve()) if kind.replaces else _creating(Path(path)) as stream:
            stream.write(text.encode(errors="backslashreplace"))
    except (OSError, ValueError) as error:
        raise _refusal(path, error) from None


@contextmanager
def replacing(file: Path, prefix: str = ".ramseycheck-draft") -> Iterator[BinaryIO]:
    """Opens a draft, which takes the file's place once it is whole. Raises `OSError`."""
    draft = file.with_name(f"{prefix}-{uuid.uuid4().hex}")
    try:
        with _creating(draft) as stream:
            yield stream
        with suppress(FileNotFoundError):
            shutil.copymode(file, draft)
        draft.replace(file)
    finally:
        draft.unlink(missing_ok=True)


@contextmanager
def _creating(file: Path) -> Iterator[BinaryIO]:
    stream = file.open("xb")
    try:
        with stream:
            yield stream
            stream.flush()
            os.fsync(stream.fileno())
    except BaseException:
        file.unlink()
        raise


def _refusal(path: PathLike, error: Exception) -> InputError:
    return InputError(f"cannot write {path}: {getattr(error, 'strerror', None) or error}")
