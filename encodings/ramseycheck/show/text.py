"""Lines and tables as text. Users' words are never read as markup."""

import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ramseycheck.kernel.command import plain


@dataclass(frozen=True)
class Coloured:
    """A cell that begins with a word in colour."""

    word: str
    colour: str
    rest: str = ""


@dataclass(frozen=True)
class TextTable:
    headings: Sequence[str]
    rows: Sequence[Sequence[str | Coloured]]
    numeric: Sequence[str] = ()


Block = str | TextTable


def as_text(blocks: Iterable[Block], on_terminal: bool = False) -> str:
    """Join the blocks, each ending its line. Only a terminal gets colours and wrapped tables."""
    return "".join(f"{plain(each)}\n" if isinstance(each, str) else _table(each, on_terminal) for each in blocks)


def _table(table: TextTable, on_terminal: bool) -> str:
    from rich.console import Console
    from rich.table import Column, Table
    from rich.text import Text

    def cell(content: str | Coloured) -> Text:
        if isinstance(content, str):
            return Text(plain(content))
        return Text.assemble((content.word, f"bold {content.colour}"), content.rest)

    columns = (
        Column(each, justify="right" if each in table.numeric else "left", overflow="fold") for each in table.headings
    )
    drawn = Table(*columns, box=None, pad_edge=False)
    for row in table.rows:
        drawn.add_row(*map(cell, row))
    text = io.StringIO()
    Console(file=text, force_terminal=on_terminal, force_jupyter=False, width=None if on_terminal else 10_000).print(
        drawn
    )
    return text.getvalue()
