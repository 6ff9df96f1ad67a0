"""A script opens however an editor saved it."""

import pytest

from ramseycheck.script.loader import load


@pytest.mark.parametrize(
    ("encoding", "first_lines", "word"),
    [
        *((encoding, "", "Erd\u0151s") for encoding in ("utf-8", "utf-8-sig", "utf-16")),
        ("cp1252", "", "K\u00f6nig"),
        ("latin-1", "# coding: latin-1\n", "K\u00f6nig"),
        ("utf-8", "# -*- coding: cp1250 -*-\n", "Erd\u0151s"),
    ],
)
def test_its_words_are_kept(tmp_path, encoding, first_lines, word):
    (tmp_path / "mine.py").write_text(f'{first_lines}word = "{word}"\n', encoding=encoding, newline="\r\n")
    assert load(tmp_path / "mine.py").module.word == word
