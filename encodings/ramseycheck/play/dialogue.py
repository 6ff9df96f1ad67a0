"""The prompt: reading moves and commands until the user quits or the input ends."""

import contextlib
import io
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from ramseycheck.jobs.listener import clear_progress
from ramseycheck.kernel.command import output, plain
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import edge_text
from ramseycheck.play import narration
from ramseycheck.play.match import Match
from ramseycheck.play.saved import SAVED_GAME, Proof, SavedGame
from ramseycheck.storage.files import check_writable, write_whole

HELP = """\
  EDGE ...     claim an edge, such as {example}; with several, each is answered in turn
  undo         take back your last move and its reply
  other        have the strategy make another reply that its script allows
  board [X]    show the position, or its X-board
  moves        list the moves so far
  save FILE    save the game, for `play --resume FILE` and `draw FILE`
  quit         stop"""


class Prompt:
    """Reads standard input, and writes to standard output."""

    def __init__(self) -> None:
        self.kept: list[str] = []
        """What was said, if it has not been shown."""

    def say(self, lines: Iterable[str]) -> None:
        from rich.console import Console
        from rich.text import Text

        clear_progress()
        console = Console(force_jupyter=False)
        for line in lines:
            text = Text(plain(line))
            text.highlight_regex(r"\bP1\b", "bold magenta")
            text.highlight_regex(r"\bP2\b", "bold blue")
            with console.capture() as coloured:
                console.print(text, soft_wrap=True)
            output(coloured.get())

    def ask(self, prompt: str) -> str | None:
        """Returns the next line, or None at the end. One that was not typed here is shown with its prompt."""
        line = self._read(prompt)
        if line is None:
            return None
        line = line.lstrip("\ufeff").strip()
        if line.startswith("#"):
            return ""
        if line and not self._typed:
            self.say([prompt + line])
        return line

    @property
    def _typed(self) -> bool:
        return sys.stdin.isatty()

    def _read(self, prompt: str) -> str | None:
        if sys.stdin is None:
            return None
        if isinstance(sys.stdin, io.TextIOWrapper) and sys.stdin.errors != "replace":
            sys.stdin.reconfigure(errors="replace")
        if self._typed:
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  (importing it gives the prompt a history)
        try:
            return input(prompt if self._typed else "")
        except EOFError:
            self.say([""] if self._typed else [])
            return None


class Transcript(Prompt):
    """Reads the given lines, and keeps what is said."""

    _typed = False

    def __init__(self, lines: Iterable[object]) -> None:
        super().__init__()
        self._lines = map(str, lines)

    def say(self, lines: Iterable[str]) -> None:
        self.kept += lines

    def _read(self, prompt: str) -> str | None:
        return next(self._lines, None)


class Dialogue:
    def __init__(self, match: Match, proof: Proof | None, prompt: Prompt, inputs: Sequence[object]) -> None:
        """`inputs` are the arguments that were read, which `save` does not replace."""
        self.match, self.proof, self.prompt, self.inputs = match, proof, prompt, inputs

    def run(self) -> None:
        match = self.match
        vertices = f"the vertices are {' '.join(match.vertices)}" if match.vertices else "a new name is a fresh vertex"
        if not match.vertices and not match.opening.referee.board.complete:
            vertices += ", and p@2 is on board 2"
        self.prompt.say([f"You are {match.you}. Type an edge such as {match.example} ({vertices}), or help.", ""])
        self._show(narration.last_exchange(match, whole=True))
        while (line := self.prompt.ask("undo, save or quit> " if match.turn.over else f"{match.you}> ")) is not None:
            try:
                if line and not self._obey(line):
                    return
            except InputError as error:
                self.prompt.say([f"Not done: {error}."])

    def _obey(self, line: str) -> bool:
        """Carries out one line, and returns whether to go on."""
        match = self.match
        command, *words = line.split()
        match command.lower(), words:
            case "quit" | "exit", []:
                return False
            case "help" | "?", []:
                self.prompt.say(HELP.format(example=match.example).splitlines())
            case "undo", []:
                self._show([f"Took back {edge_text(match.undo())}."])
            case "other", []:
                if self.proof is None:
                    raise InputError("only a script's strategy has other replies")
                match.other_reply()
                self._show(narration.last_exchange(match))
            case "board", _:
                self.prompt.say(list(narration.position(match, words)) or ["No edge has been claimed."])
            case "moves", []:
                self.prompt.say(list(narration.numbered_moves(match)) or ["No move has been made."])
            case "save", []:
                raise InputError("save needs a file's name, such as game.json")
            case "save", _:
                path = _path(line[len(command) :])
                check_writable(path, SAVED_GAME, self.inputs)
                write_whole(path, SavedGame.of(match, self.proof).text(), SAVED_GAME)
                self.prompt.say([f"Saved in {path}."])
            case _:
                for edge in match.read(line):
                    match.play(edge)
                    self._show(narration.last_exchange(match))
        return True

    def _show(self, news: Iterable[str]) -> None:
        ending = narration.ending(self.match) if self.match.turn.over else ()
        for lines in map(list, (news, narration.position(self.match), ending)):
            self.prompt.say([*lines, ""] if lines else [])


def _path(text: str) -> Path:
    name = text.strip().strip("\"'")
    try:
        return Path(name if Path(name).suffix else f"{name}.json").expanduser()
    except RuntimeError:
        raise InputError(f"cannot write {name}: there is no such home folder") from None
