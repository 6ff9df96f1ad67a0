"""`ramseycheck draw`: drawing a picture."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Annotated, Literal

from ramseycheck.check.loading import load_apart
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.tasks import load_tasks, read_settings
from ramseycheck.check.witness import case_titles, case_witness
from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command
from ramseycheck.commands.arguments import game_from, position_from, refuse_unused
from ramseycheck.commands.options import Argument, FilePath, Option, Parameters
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.workers import NoResult
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Position, in_order
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.proofs.verdict import Task
from ramseycheck.play.saved import read_saved
from ramseycheck.play.setup import is_solved_game, numbered_task
from ramseycheck.positions.legal import check_position
from ramseycheck.script.catalogue import locate_bundle
from ramseycheck.show.explain.names import LineNames
from ramseycheck.show.explain.story import line_scene, story_of
from ramseycheck.show.opening import followed_scene, main_line
from ramseycheck.show.pictures.figure import Figure
from ramseycheck.show.pictures.scene import Scene, searched
from ramseycheck.show.pictures.svg import figure_svg
from ramseycheck.show.pictures.tikz import figure_tikz
from ramseycheck.solving.following.bundle import bundle_strategy
from ramseycheck.storage.files import Kind, check_writable, matching, write_whole

_FORMATS = {".svg": "svg", ".tex": "tikz", ".tikz": "tikz"}
_SVG = r"""<svg font-family="'Times New Roman',[^"]*" font-size="15" viewBox=[^>]* role="img" (?>(?s:.*?)</svg>)\s*"""
_TIKZ = r"% Needs only \\usepackage\{tikz\}\.\n\\begin\{tikzpicture\}.*\n(?: .*\n)*+\\end\{tikzpicture\}\s*"
PICTURE = Kind("a picture", tuple(_FORMATS), matching(_SVG, _TIKZ))


@command(Report)
def draw_picture(
    proof: Annotated[
        FilePath | None,
        Argument(
            "a script or bundle, for a counterexample or a solved game's longest line; or a saved game, FILE.json",
            "PROOF",
        ),
    ] = None,
    parameters: options.Settings = None,
    *,
    output: Annotated[
        FilePath | None, Option("FILE.svg or FILE.tex (default: print it)", "FILE", flags=("-o", "--output"))
    ] = None,
    format: Annotated[Literal["svg", "tikz"] | None, Option("default: as the file's name says, or svg")] = None,
    centre: Annotated[
        str | list[str] | tuple[str, ...],
        Option(
            "show the X-board; may be repeated",
            "X",
            python="show the X-board; or a list of such centres",
            action="append",
        ),
    ] = (),
    rename: Annotated[
        Parameters | list[str] | tuple[str, ...],
        Option(
            "another label for a vertex; may be repeated",
            "OLD=NEW",
            python='other labels for vertices, such as {"v1": "w"}',
            action="append",
        ),
    ] = (),
    move: Annotated[int | None, Option("the position after N moves of the line", "N")] = None,
    target: options.Target = None,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    first: options.First = (),
    second: options.Second = (),
    board: options.Board = None,
    rules: options.Rules = None,
    claim: Annotated[int | None, Option("which claim; a bundle's solved games follow its claims", "N")] = None,
    case: Annotated[str | None, Option("a line that reaches this case, in place of a counterexample", "TITLE")] = None,
    horizon: options.Horizon = None,
    jobs: options.Jobs = None,
    timeout: Annotated[float | None, Option("seconds for each claim (default: no limit)", "S")] = None,
) -> Response:
    """Draw a target, a position, a counterexample, a case, a saved game or a solved one: `ramseycheck draw`."""
    suffixes = tuple(suffix for suffix, each in _FORMATS.items() if format in (None, each))
    check_writable(output, replace(PICTURE, suffixes=suffixes), [proof, target, board, first, second])
    pairs = rename.items() if isinstance(rename, Mapping) else map(_renaming, map(str, rename))
    labels = {str(old): str(new) for old, new in pairs}
    for_proof = {"set": parameters, "claim": claim, "case": case, "horizon": horizon, "jobs": jobs, "timeout": timeout}
    for_target = {"target": target, "lift": lift, "read_as": read_as, "pick": pick}
    for_position = {**for_target, "first": first, "second": second, "board": board, "rules": rules}
    step = None
    remarks: tuple[str, ...] = ()
    if proof is None:
        if target is None:
            raise InputError("name a proof, a bundle or a saved game, or give --target")
        refuse_unused("--target", **for_proof, move=move)
        game = game_from(target, lift, read_as, pick, board, rules)
        scene = _position_scene(game, position_from(first, second, game.target), board=board, rules=rules)
    elif is_solved_game(os.fspath(proof), claim):
        refuse_unused("a solved game", **for_proof | {"claim": None}, **for_position)
        scene = _main_line(locate_bundle(os.fspath(proof)), claim)
    elif Path(proof).suffix.lower() == ".json":
        refuse_unused("a saved game", **for_proof, **for_position)
        scene = read_saved(Path(proof)).scene
    else:
        refuse_unused("a proof", **for_position)
        settings = Settings(horizon=horizon, jobs=jobs)
        try:
            tasks = load_apart(partial(load_tasks, [os.fspath(proof)], read_settings(parameters)), Deadline(timeout))
            tasks = tasks if claim is None else [numbered_task(tasks, claim)]
            if case is None:
                scene, remarks = _counterexample(tasks, settings, timeout)
            else:
                refuse_unused("--case", horizon=horizon)
                scene, step = _case(tasks, case, Deadline(timeout))
        except NoResult:
            reason = "no line to draw was found within the limits"
            return Response({"path": None, "reason": reason}, code=Exit.UNDECIDED, remarks=(f"ramseycheck: {reason}",))
    centres = [centre] if isinstance(centre, str) else list(map(str, centre))
    figure = Figure.of(scene, step if move is None else move, centres, labels)
    return replace(_picture(figure, output, format), remarks=remarks)


def _renaming(text: str) -> tuple[str, str]:
    old, equals, new = text.partition("=")
    if not equals:
        raise InputError(f"--rename takes OLD=NEW, as in v1=w, not {text!r}")
    return old, new


def _picture(figure: Figure, path: FilePath | None, kind: str | None) -> Response:
    kind = (kind or "svg") if path is None else _FORMATS[Path(path).suffix.lower()]
    scene = figure.scene
    picture = figure_svg(figure) if kind == "svg" else figure_tikz(figure)
    lines = picture.removesuffix("\n").split("\n")
    if path is not None:
        try:
            write_whole(path, picture, PICTURE)
        except InputError as error:
            return _picture(figure, None, kind).failing(error)
        lines = [f"Wrote {path}" + (f", after move {figure.step} of {scene.last}" if scene.moves else "")]
    document = {
        "path": path and str(path),
        "format": kind,
        "centres": [in_order(board.centre) for _, board in figure.boards],
        "move": figure.step,
        "line": list(map(in_order, scene.moves)),
        "picture": None if path else picture,
    }
    return Response(document, lambda: lines, html=lambda: figure_svg(figure))


def _position_scene(game: Game, position: Position, **given: object) -> Scene:
    """Return the position's scene, or with no edge claimed the target's, which the `given` options cannot change."""
    if not position.claimed and (game.board.complete or not game.board.fixed or game.target.uniformity > 2):
        refuse_unused("a target alone; give --first or --second for a position", **given)
        return Scene.of_target(game.target)
    check_position(position, game.board)
    return searched(Scene(game.target, position, game.board, game.rules))


def _main_line(folder: Path, number: int | None) -> Scene:
    strategy, _ = bundle_strategy(folder, number)
    return followed_scene(strategy, main_line(strategy))


def _counterexample(tasks: Sequence[Task], settings: Settings, timeout: float | None) -> tuple[Scene, tuple[str, ...]]:
    """Return the first counterexample among the claims, and a remark that says whose it is."""
    verdicts = set()
    for task in tasks:
        (result,) = Run([task], settings, Deadline(timeout)).check()
        if result.counterexample:
            return story_of(result.counterexample).scene, (f"{task.claim.title}: {result.verdict}",)
        verdicts.add(result.verdict)
    if "undecided" in verdicts:
        raise NoResult
    raise InputError(
        f"{tasks[0].proof} is {' and '.join(sorted(verdicts))}, so it has no counterexample; --case TITLE draws a case"
    )


def _case(tasks: Sequence[Task], title: str, deadline: Deadline) -> tuple[Scene, int]:
    for task in tasks:
        if title in case_titles(task.claim):
            witness = case_witness(task.claim, title, deadline)
            return line_scene(witness.line, LineNames(witness.line)), witness.step
    titles = dict.fromkeys(each for task in tasks for each in case_titles(task.claim))
    raise InputError(f"{tasks[0].proof} has no case {title!r}; it has {', '.join(map(repr, titles)) or 'none'}")
