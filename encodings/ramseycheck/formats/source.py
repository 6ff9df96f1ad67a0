"""The text of a file or an argument, and the limits on it."""

import copy
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from ramseycheck.kernel.errors import InputError
from ramseycheck.text import decoded

MAX_BYTES = 1_000_000
MAX_DEPTH = 32
MAX_ROWS = 10_000
MAX_WORDS = 100_000

_PACKED = {b"PK\x03\x04": "a workbook or an archive", b"\xd0\xcf\x11\xe0": "a workbook", b"\x1f\x8b": "compressed"}
# What word processors and web pages leave in pasted text.
_PLAIN = str.maketrans(
    dict.fromkeys("\ufeff\u200b\u200e\u200f\u2060\u00ad\x1a")
    | dict.fromkeys("\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " ")
    | {chr(code + 0xFEE0): chr(code) for code in range(0x21, 0x7F)}  # full-width letters, digits and marks
)
# A spreadsheet's error is no comment, as the row would be lost; nor is the # that heads a column.
CELL_ERROR = r"#(?:N/A|DIV/0!|REF!|VALUE!|NAME\?|NUM!|NULL!)"
_COLUMN = r'#(?=,\w| ?[,;|] ?"?\w[^\n,;|]{0,40}[,;|] ?"?\w|\t\w[^\n\t]{0,40}\t\w)'
_COMMENT = re.compile(rf"""(?m)("[^"\n]*"|{CELL_ERROR}|{_COLUMN})|(?:^|(?<=[\s)\]}}]))(?:#|%|//).*""")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Source:
    """A text to be read, with what is known about it."""

    text: str
    name: str = ""  # the file's; empty for an argument
    read_as: str | None = None  # the format, if an option or the suffix settles it
    several: bool = False  # --each or --pick says that it holds several graphs
    uniformity: int | None = None  # known for a player's edges
    has_options: bool = True  # --read-as and --pick are about this text, as they are not about a board
    notes: tuple[str, ...] = ()
    first_line: int = 1

    @cached_property
    def lines(self) -> list[Line]:
        """The lines without comments, unless blank. Runs of spaces are made single, so that no pattern is slow."""
        lines = re.sub("  +", " ", _COMMENT.sub(r"\1", self.text)).split("\n")
        return [Line(n, text.strip(" ")) for n, text in enumerate(lines, self.first_line) if text.strip()]

    @cached_property
    def raw_lines(self) -> list[Line]:
        """The lines with their comments and spaces, unless blank."""
        return [Line(n, text) for n, text in enumerate(self.text.split("\n"), self.first_line) if text.strip()]

    def fork(self) -> Self:
        """A copy whose further notes are its own."""
        return copy.copy(self)

    def part(self, lines: Sequence[Line]) -> Self:
        """These lines alone, with the numbers that they had."""
        texts, first = dict(lines), min(lines).number if lines else self.first_line
        text = "\n".join(texts.get(number, "") for number in range(first, max(texts, default=0) + 1))
        return replace(self, text=text, first_line=first)

    def note(self, text: str, advice: str = "") -> None:
        """Record what was assumed. `advice` names an option, here and in `error`."""
        self.notes += (f"{text}; {advice}" if advice and self.has_options else text,)

    def error(self, message: str, line: int | None = None, advice: str = "") -> InputError:
        if advice:
            message += f"; {advice if self.has_options else 'edges that are written as a-b b-c leave no doubt'}"
        return InputError(message, f"{self.name}:{line}" if self.name and line else self.name)

    def check_rows(self, rows: int) -> None:
        if rows > MAX_ROWS:
            raise self.error(f"at most {MAX_ROWS:,} rows or edges are read, and this has more")

    def check_depth(self, depth: int, line: int | None = None) -> None:
        if depth > MAX_DEPTH:
            raise self.error(f"brackets may be nested at most {MAX_DEPTH} deep", line)


def source_of(given: str | bytes | os.PathLike[str]) -> Source:
    """The file of this name if there is one, standard input for -, and otherwise the text itself."""
    if isinstance(given, os.PathLike):
        return _load(os.fspath(given))
    text = decoded(given) if isinstance(given, bytes) else given
    path = os.path.expanduser(text) if text.startswith("~/") else text
    # A mistyped my-graph.txt must not be read as an edge. No graph6 string holds a stop or a slash.
    like_path = not re.search("[\n<{]", text) and re.search(r"/|\.[A-Za-z][A-Za-z0-9]{0,9}$", text)
    return _load(path) if path == "-" or os.path.exists(path) or like_path else text_source(text)


def text_source(text: str, name: str = "") -> Source:
    """The text with plain characters and line ends, and without a Markdown fence."""
    if len(text) > MAX_BYTES:
        raise InputError(f"the text may have at most {MAX_BYTES:,} characters", name)
    text = "\n".join(text.translate(_PLAIN).splitlines())
    source = Source(re.sub(r"(?m)^```\w*$", "", text), name)
    if control := re.search("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]", text):
        line = text.count("\n", 0, control.start()) + 1
        raise source.error(f"this is not text: it holds the character {control[0]!a}; save it as UTF-8", line)
    return source


def _load(path: str) -> Source:
    piped, path = path == "-", "standard input" if path == "-" else path
    try:
        with open(0 if piped else path, "rb", closefd=not piped) as file:
            data = file.read(MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {shown(path)}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_BYTES:
        raise InputError(f"a file may have at most {MAX_BYTES:,} bytes", path)
    for start, kind in _PACKED.items():
        if data.startswith(start):
            raise InputError(f"this file is {kind}; save the edges as CSV or plain text", path)
    return text_source(decoded(data), path)


def shown(text: object) -> str:
    """A user's text, quoted and cut to fit in a message."""
    text = str(text)
    return repr(text if len(text) <= 80 else f"{text[:40]}...{text[-30:]}")


def unquoted(word: str) -> str:
    word = word.strip()
    return word[1:-1].strip() if len(word) > 1 and word[0] == word[-1] and word[0] in "\"'" else word
