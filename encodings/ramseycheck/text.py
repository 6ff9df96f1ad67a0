"""The text of a file that a user saved."""

from __future__ import annotations

import logging

# It takes an empty file for one that it could not decode, and says so.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


def decoded(data: bytes) -> str:
    """The text of these bytes, by their byte-order mark, or else as UTF-8 or Windows-1252."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252", "latin-1"]).unicode_markup or ""
