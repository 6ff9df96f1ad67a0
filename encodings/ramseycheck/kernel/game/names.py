"""The names of vertices, in order and as text, and numbers of moves."""

import re
import unicodedata
from collections.abc import Iterable

_PLAIN = re.compile(r"(?!P[12]\Z)(?=[A-Za-z0-9])[a-z]?[A-Z]?[0-9_]*(@[0-9]+)?")
_ASCII = re.compile("[A-Za-z0-9_@]")
# Cyrillic and Greek letters that would make a name look like one in ASCII, if it has no other letter beyond that.
_LIKE_LATIN = set("аеіјорсѕухАВЕІЈКМНОРСЅТХοΑΒΕΖΗΙΚΜΝΟΡΤΥΧ")  # noqa: RUF001


def in_order(vertices: Iterable[str]) -> list[str]:
    """Sorts the names, with 9 before 10."""
    return sorted(vertices, key=lambda name: (name.rstrip("0123456789"), len(name), name))


def edge_text(edge: Iterable[str]) -> str:
    return "-".join(in_order(edge))


def moves_text(moves: object) -> str:
    return "1 move" if moves == 1 else f"{moves} moves"


def spelled(edges: Iterable[Iterable[str]], signs: str = "") -> str:
    """Writes edges for a statement."""
    return " ".join("-".join(spelled_name(name, signs) for name in edge) for edge in edges) or "nothing"


def spelled_name(name: str, signs: str = "") -> str:
    """Writes a name so that it can pass neither for other vertices nor for a word of the statement.

    One such as x, v1, xC or 7 stands. Any other is quoted, with escapes for all but letters, digits and `signs`.
    """
    if _PLAIN.fullmatch(name):
        return name
    letters = set(filter(_is_visible_letter, name))
    kept = {*signs, *(() if letters <= _LIKE_LATIN else letters)}
    return "'" + "".join(c if c in kept or _ASCII.match(c) else f"\\u{{{ord(c):x}}}" for c in name) + "'"


def _is_visible_letter(char: str) -> bool:
    """Whether it is a letter beyond ASCII that is no blank, no mere variant of another, and turns no text round."""
    return (
        not char.isascii()
        and unicodedata.category(char) in ("Ll", "Lu", "Lo")
        and unicodedata.bidirectional(char) == "L"
        and unicodedata.is_normalized("NFKC", char)
        and not re.search("FILLER|SALTILLO|CLICK", unicodedata.name(char, ""))
    )
