"""The files of a bundle: plain or compressed, never outside its folder, and never past the limits."""

from __future__ import annotations

import gzip
import hashlib
import io
import lzma
import re
import zlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ramseycheck.kernel.errors import Rejected

MAX_FILE_BYTES = 2**31
MAX_LINE_BYTES = 2**24
MAX_EXPANSION = 200  # times the compressed size, beyond the length of one line
SUFFIXES = (".gz", ".xz", "")
_FIRST_CHUNK = 2**11
_CHUNK = 2**20
_READERS: dict[str, Callable[[io.BytesIO], Any]] = {".gz": gzip.open, ".xz": lzma.open}


@dataclass(frozen=True)
class Packed:
    """A file as it is stored. It holds its bytes, so a worker needs no access to the folder."""

    name: str
    data: bytes

    @classmethod
    def of(cls, name: str, parts: Iterable[bytes]) -> Packed:
        # A gzip stream with no time stamp, so that equal files are equal byte for byte.
        packer = zlib.compressobj(level=2, wbits=31)
        return cls(f"{name}.gz", b"".join([*map(packer.compress, parts), packer.flush()]))

    def chunks(self) -> Iterator[bytes]:
        """The text, with any carriage returns dropped."""
        source, total = io.BytesIO(self.data), 0
        try:
            reader = _READERS.get(Path(self.name).suffix)
            stream = reader(source) if reader else source
            # Chunks grow, since some callers want only the first lines.
            while chunk := stream.read(min(_FIRST_CHUNK + total, _CHUNK)):
                total += len(chunk)
                if total > MAX_LINE_BYTES + MAX_EXPANSION * source.tell():
                    raise Rejected(f"{self.name} decompresses past the limit of {MAX_EXPANSION} times its size")
                yield chunk.replace(b"\r", b"")
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            raise Rejected(f"{self.name} is cut short or corrupt: {error}") from None

    def lines(self) -> Iterator[bytes]:
        rest = b""
        for chunk in self.chunks():
            *whole, rest = (rest + chunk).split(b"\n")
            if len(rest) > MAX_LINE_BYTES:
                raise Rejected(f"{self.name} has a line past the limit of {MAX_LINE_BYTES} bytes")
            yield from whole
        if rest:
            yield rest

    def sha256(self) -> str:
        """The hash of the text, so that a file may be compressed in another way."""
        running = hashlib.sha256()
        for chunk in self.chunks():
            running.update(chunk)
        return running.hexdigest()


def is_plain_name(name: str) -> bool:
    return re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_.-]{0,200}", name) is not None


def read_packed(folder: Path, name: str, limit: int = MAX_FILE_BYTES, suffixes: Iterable[str] = SUFFIXES) -> Packed:
    """The file `name`, `name.gz` or `name.xz`. Several may be there, as `gunzip -k` leaves them, if they are alike."""
    if not is_plain_name(name):
        raise Rejected(f"the path {name!r} leaves the folder, or is no plain file name")
    try:
        found = [path for suffix in suffixes if (path := folder / f"{name}{suffix}").exists() or path.is_symlink()]
        if not found:
            raise Rejected(f"{name} is missing")
        first, *others = (_read_file(folder, path, limit) for path in found)
    except (OSError, RuntimeError) as error:
        raise Rejected(f"cannot read {name}: {error}") from None
    for other in others:
        if other.sha256() != first.sha256():
            raise Rejected(f"{name} is there both as {first.name} and {other.name}, which differ; delete one")
    return first


def _read_file(folder: Path, path: Path, limit: int) -> Packed:
    if path.resolve().parent != folder.resolve():
        raise Rejected(f"{path.name} is a link that leaves the folder")
    if not path.is_file():
        raise Rejected(f"{path.name} is no ordinary file")
    if path.stat().st_size > limit:
        raise Rejected(f"{path.name} is past the limit of {limit} bytes")
    return Packed(path.name, path.read_bytes())
