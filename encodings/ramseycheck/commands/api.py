"""The commands as functions, for scripts and notebooks. Each is an operation, with its response as a `Report`."""

from __future__ import annotations

import functools
import json
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ramseycheck.commands import check, draw, export, infer, lemma, new, play, position, prove, verify
from ramseycheck.commands import list as listing
from ramseycheck.commands import solve as solving
from ramseycheck.commands.arguments import Arguments, Returned, target_from
from ramseycheck.commands.response import Response
from ramseycheck.jobs.listener import Listener, listening, note
from ramseycheck.jobs.processes import register_thread
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.show.text import as_text

if TYPE_CHECKING:
    from ramseycheck.script.claims import ScriptClaim


class Report(dict[str, Any]):
    """What the command prints with --json. It prints as text, and draws itself in a notebook."""

    exit_code: int = 0
    """What the command would end with."""

    def __init__(
        self, document: Mapping[str, Any], lines: Iterable[str], draw: Callable[[], str] | None = None
    ) -> None:
        # By way of JSON, so that it holds plain lists and texts, as the command's does.
        super().__init__(json.loads(json.dumps(document)))
        self._text, self._draw = "\n".join(lines), draw

    def __getstate__(self) -> dict[str, object]:
        """Leaves out the drawing, which cannot be pickled."""
        return {**vars(self), "_draw": None}

    def __str__(self) -> str:
        return self._text

    def _repr_pretty_(self, printer: Any, _: bool) -> None:
        printer.text(self._text)

    def _repr_html_(self) -> str | None:
        return self._draw() if self._draw else None


class _Notes(Listener):
    def __init__(self) -> None:
        self.texts: list[str] = []

    def note(self, text: str) -> None:
        self.texts.append(text)


@contextmanager
def _notes_as_warnings() -> Iterator[None]:
    register_thread()
    notes = _Notes()
    try:
        with listening(notes):
            yield
    finally:
        for text in notes.texts:
            warnings.warn(text, stacklevel=4)  # at the user's call


def _report(response: Response) -> Report:
    lines = as_text((response.summary or response.text)()).splitlines()
    report = Report(response.document, lines or response.remarks, response.html)
    report.exit_code = int(response.code)
    return report


def _analysis(response: Response) -> Report:
    if response.code is Exit.UNDECIDED:
        raise TimeoutError(response.document["undecided"])
    return _report(response)


def _public(
    function: Callable[Arguments, Response], result: Callable[[Response], Returned]
) -> Callable[Arguments, Returned]:
    @functools.wraps(function)
    def call(*positional: Arguments.args, **named: Arguments.kwargs) -> Returned:
        with _notes_as_warnings():
            response = function(*positional, **named)
            if response.error:
                note(str(response.error))
        if response.code is Exit.INTERRUPTED:
            raise KeyboardInterrupt
        return result(response)

    call.__module__ = __name__  # where pickle looks for it
    return call


analyse = _public(position.analyse, _analysis)
check_proof = _public(check.check_proof, _report)
derive_lemmas = _public(lemma.derive_lemmas, _report)
draw_picture = _public(draw.draw_picture, _report)
export_formulas = _public(export.export_formulas, _report)
infer_invariants = _public(infer.infer_invariants, _report)
list_proofs = _public(listing.list_proofs, _report)
new_script = _public(new.new_script, lambda response: Path(response.document["path"]))
play_game = _public(play.play_game, _report)
prove_draw = _public(prove.prove_draw, _report)
solve = _public(solving.solve, _report)
verify_bundle = _public(verify.verify_bundle, _report)


def read_target(
    source: object, *, lift: int | None = None, read_as: str | None = None, pick: int | None = None
) -> Hypergraph:
    """A target from a name, edges, graph6, a file, a networkx graph or a list of edges.

    Whatever had to be assumed or left out is issued as a warning.
    """
    with _notes_as_warnings():
        return target_from(source, lift, read_as, pick)


def distraction_lemma(target: object, number: int = 1) -> ScriptClaim:
    """The target's derived lemma, for `play.apply`. It is checked with whatever applies it."""
    from ramseycheck.derive.claims import lemma_claim, numbered_lemma

    with _notes_as_warnings():
        return lemma_claim(numbered_lemma(target_from(target), number))


def distraction_corollary(target: object, edges: int | None, number: int = 1) -> ScriptClaim:
    """P2 holds what that lemma needs, and P1 has no threat and at most `edges` edges (None: any number).

    It takes the lemma's arguments. The bound is checked with whatever applies it.
    """
    from ramseycheck.derive.claims import corollary_claim, numbered_lemma

    with _notes_as_warnings():
        return corollary_claim(numbered_lemma(target_from(target), number), edges)
