"""Solved games as a table in a file: CSV, Markdown or LaTeX."""

import csv
import io
import re
from collections.abc import Callable, Sequence
from pathlib import Path

from ramseycheck.kernel.command import plain
from ramseycheck.kernel.game.names import in_order, spelled
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.show.pictures.tex import tex_text
from ramseycheck.show.solutions import start_words
from ramseycheck.solving.solution import Solution
from ramseycheck.storage.files import Kind, PathLike, matching, write_whole

_Rows = Sequence[Sequence[str]]
_NUMBERS = ("vertices", "edges", "moves", "within")
_SIGNS = " .,-()"  # harmless inside the quotes round a name


def _head_pattern(gap: str) -> str:
    """Returns a pattern for the headings that `write_table` can give, with this between them."""
    return "target vertices edges board rules (start )?(within )?winner moves( notes)?".replace(" ", gap)


_CSV = _head_pattern(",") + r"\n(?:.*,\d+,\d+,.*\n)*+"
_MARKDOWN = r"\| " + _head_pattern(r" \| ") + r" \|\n(?:\| .* \|\n)*+"
_LATEX = r"\\begin\{tabular\}.*\n\{" + _head_pattern(r"\} & \{") + r"\} \\\\\n\\hline\n(?:\{.*\n)*+\\end\{tabular\}\n"
TABLE = Kind("a table", (".csv", ".md", ".tex"), matching(_CSV, _MARKDOWN, _LATEX))


def write_table(path: PathLike, solutions: Sequence[Solution]) -> None:
    """Write a row for each solution. They share their start and limit on the moves, so all have the same columns."""
    rows = list(map(_row, solutions))
    if any(each.notes for each in solutions):
        rows = [row | {"notes": ". ".join(each.notes)} for row, each in zip(rows, solutions, strict=True)]
    texts = [["" if cell is None else plain(str(cell)) for cell in row.values()] for row in rows]
    write_whole(path, _WRITERS[Path(path).suffix.lower()]([list(rows[0]), *texts]), TABLE)


def _row(solution: Solution) -> dict[str, object]:
    """Return a row that states the whole question, as the winner depends on all of it."""
    game, position = solution.game, solution.position
    target, graph = game.target, game.board.graph
    row: dict[str, object] = {
        "target": target.name or spelled(target.edges, _SIGNS),
        "vertices": len(target.vertices),
        "edges": len(target.edges),
        "board": (graph.name or spelled(graph.edges, _SIGNS)) if graph else game.board.notation,
        "rules": game.rules,
    }
    if start_words(solution):
        first, second = (spelled(sorted(map(in_order, position.edges(player))), _SIGNS) for player in BOTH)
        row["start"] = f"P1 owns {first}, P2 owns {second}, {solution.to_move} to move"
    if solution.within is not None:
        row["within"] = solution.within
    return row | {"winner": solution.winner, "moves": solution.moves}


def _csv(rows: _Rows) -> str:
    """Return CSV. A quote before a formula's first sign keeps it text, also where rows are cut at semicolons."""
    text = io.StringIO()
    cells = ([re.sub(r"(?:^|(?<=;))(?=[-=+@])", "'", cell) for cell in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(cells)
    return text.getvalue()


def _markdown(rows: _Rows) -> str:
    head, *body = ([re.sub(r"[\\`*_\[\]<>|&~$]|(?<=www)\.|:(?=//)", r"\\\g<0>", cell) for cell in row] for row in rows)
    return "".join(f"| {' | '.join(row)} |\n" for row in [head, ["---"] * len(head), *body])


def _latex(rows: _Rows) -> str:
    # The braces keep a cell that begins with [ or * from being read as an option of the line's end before it.
    head, *body = (" & ".join(f"{{{tex_text(cell)}}}" for cell in row) + r" \\" for row in rows)
    columns = "".join("r" if heading in _NUMBERS else "l" for heading in rows[0])
    return "\n".join([rf"\begin{{tabular}}{{{columns}}}", head, r"\hline", *body, r"\end{tabular}", ""])


_WRITERS: dict[str, Callable[[_Rows], str]] = {".csv": _csv, ".md": _markdown, ".tex": _latex}
