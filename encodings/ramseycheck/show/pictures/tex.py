"""Names as LaTeX that pdflatex sets without any package."""

import re
import unicodedata

from ramseycheck.kernel.command import plain

# The roman font of the default encoding lacks these, or has other signs in their places.
_SIGNS = {char: f"\\{char}" for char in "#%&${}"} | {
    "\\": r"\textbackslash{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "_": r"\texttt{\char95}",
    '"': r"\texttt{\char34}",
    "`": r"\`{}",
    "'": "$'$",
    "*": "$*$",
    "-": "-{}",
}
_LETTERS = dict(zip("ßæÆœŒøØłŁ", ["ss", "ae", "AE", "oe", "OE", "o", "O", "l", "L"], strict=True))
_ACCENTS = dict(
    zip("\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c\u0323\u0327", "`'^~=u.\"rHvdc", strict=True)
)
_GREEK = "αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΥΦΨΩ"
_MATHEMATICS = re.compile(
    f"(?P<stem>[A-Za-z]+|[{_GREEK}]|[0-9]+)(?:(?P<digits>[0-9]+)|_(?P<subscript>[A-Za-z0-9]+))?(?P<rest>'*(?:@[0-9]+)?)"
)


def tex_name(name: str) -> str:
    """Set a name as mathematics if it is letters or a number, with perhaps a subscript, primes and a board."""
    if not (found := _MATHEMATICS.fullmatch(name)):
        return tex_text(name)
    stem = "".join(_character(char).strip("$") for char in found["stem"])
    stem = f"\\mathit{{{stem}}}" if len(found["stem"]) > 1 and stem.isalpha() else stem
    subscript = found["digits"] or found["subscript"]
    return f"${stem}{f'_{{{subscript}}}' if subscript else ''}{found['rest']}$"


def tex_text(text: str) -> str:
    return "".join(map(_character, unicodedata.normalize("NFC", plain(text))))


def _character(char: str) -> str:
    if char.isascii():
        return _SIGNS.get(char, char)
    if char in _LETTERS:
        return f"\\{_LETTERS[char]}{{}}"
    if char in _GREEK:
        letter = unicodedata.name(char).split()[-1].replace("LAMDA", "LAMBDA")
        return f"$\\{letter.capitalize() if char.isupper() else letter.lower()}$"
    base, *accents = list(unicodedata.normalize("NFD", char))
    if base.isascii() and len(accents) == 1 and accents[0] in _ACCENTS:
        return f"\\{_ACCENTS[accents[0]]}{{{base}}}"
    if char in "₀₁₂₃₄₅₆₇₈₉":
        return f"$_{unicodedata.digit(char)}$"
    return f"{{\\tiny U+{ord(char):04X}}}"
