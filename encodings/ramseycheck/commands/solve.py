"""`ramseycheck solve`: solving a game."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from typing import Annotated, Literal

from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command, notebook_cell
from ramseycheck.commands.arguments import refuse_unused
from ramseycheck.commands.options import FilePath, Option
from ramseycheck.formats.boards import board_reading, check_room
from ramseycheck.formats.positions import position_reading
from ramseycheck.formats.targets import Reading, each_target, target_reading
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.listener import note
from ramseycheck.jobs.pool import Pool, check_limits
from ramseycheck.jobs.workers import open_workers
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.show import solutions as shown
from ramseycheck.show.tables import TABLE, write_table
from ramseycheck.solvers.qbf import DEFAULT, QbfSolver
from ramseycheck.solving.driver import SolveSettings, Solving, SolvingEach
from ramseycheck.solving.solution import Solution, pose
from ramseycheck.storage.files import REPORT, check_writable
from ramseycheck.storage.store import Store


@command(Report)
def solve(
    target: options.Target,
    first: options.First = (),
    second: options.Second = (),
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    board: Annotated[
        object, Option(f"{options.BOARD_HELP}; or a range such as 4..10", "B", action=options.Once)
    ] = "infinite",
    rules: options.Rules = None,
    to_move: options.ToMove = None,
    within: Annotated[int | None, Option("ask only whether P1 wins in M more of her moves", "M")] = None,
    timeout: Annotated[float | None, Option("seconds for each game (default: no limit)", "S")] = None,
    jobs: options.Jobs = None,
    memory: Annotated[
        float | None, Option("gigabytes for each game's search (default: 2 on a finite board)", "GB")
    ] = None,
    certificates: options.Certificates = None,
    report: Annotated[FilePath | None, Option("write a page with pictures", "FILE.html")] = None,
    backend: Annotated[Literal["search", "qbf"] | None, Option("the search (default), or a QBF solver")] = None,
    qbf_solver: Annotated[str | None, Option("a solver that reads QDIMACS (default: depqbf)", "COMMAND")] = None,
    no_stored: Annotated[bool, Option("search, even if a stored result answers the question")] = False,
    each: Annotated[
        bool,
        Option(
            "solve every graph in the target's file, or in - for a pipe", python="solve every graph of a file or a list"
        ),
    ] = False,
    scheduler: Annotated[str | None, Option("with --each, run the jobs on this Dask cluster", "ADDRESS")] = None,
    table: Annotated[FilePath | None, Option("also write the results as .csv, .md or .tex", "FILE")] = None,
) -> Response:
    """Who wins, and in how many moves: `ramseycheck solve`. By default P2 moves next just if P1 owns more edges."""
    check_writable(report, REPORT, [target, board, first, second])
    check_writable(table, TABLE, [target, board, first, second])
    Deadline(timeout)
    check_limits(jobs, memory)
    boards, mover = _boards(board), None if to_move is None else Player.of(to_move)
    solver = _qbf_solver(backend, qbf_solver, certificates, memory)
    settings = SolveSettings(solver, timeout, jobs, memory, use_stored=not no_stored)

    def questions_on(reading: Reading) -> list[Solution]:
        """Pose the question on each board, so that a fault in any is refused before the first is solved."""
        position, position_notes = position_reading(first, second, reading.target.uniformity)
        note(*position_notes)
        questions = []
        for one, board_notes in boards:
            check_room(reading, one)
            question = pose(Game(reading.target, one, "strong" if rules is None else rules), position, mover, within)
            questions.append(replace(question, notes=(*reading.notes, *board_notes, *position_notes)))
        for question in questions:
            settings.check(question)
        return questions

    solving: Solving | SolvingEach
    if each:
        refuse_unused("--each", pick=pick, report=report)
        numbers, questions, refused = _each_question(target, lift, read_as, questions_on)
        solving = SolvingEach(questions, settings)
    else:
        refuse_unused("one target; add --each", scheduler=scheduler)
        reading = target_reading(target, lift=lift, read_as=read_as, pick=pick)
        note(*reading.notes)
        solving = Solving(questions_on(reading), settings)
    interrupted, store = False, None if certificates is None else Store(certificates)
    try:
        with store or nullcontext():
            if isinstance(solving, SolvingEach):
                with open_workers(jobs, scheduler, None) as workers:
                    solving.solve_all(workers, store)
            else:
                with Pool(jobs) as pool:
                    solving.solve_all(pool, store)
    except KeyboardInterrupt:
        interrupted = True
    except Rejected as error:
        remark = f"ramseycheck: the search's own certificate was rejected, which is a bug: {error}"
        return Response(
            {"winner": "unknown", "moves": None, "rejected": str(error)}, code=Exit.FAILED, remarks=(remark,)
        )
    solutions = [replace(one, notes=q.notes) for one, q in zip(solving.solutions, solving.questions, strict=True)]
    response = _each_response(solutions, numbers, refused) if each else _response(solutions, _range(board) is not None)
    if certificates is not None:
        response = _with_certificates(response, certificates, solving)
    if interrupted:
        response = replace(response, code=Exit.INTERRUPTED)
    response = response.failing(store.failure if store else None)
    if table is not None:
        response = response.after(partial(write_table, table, solutions))
    if report is None:
        return response
    from ramseycheck.show.report import write_solve_report

    return response.after(partial(write_solve_report, report, solutions))


def _each_question(
    source: object, lift: int | None, read_as: str | None, questions_on: Callable[[Reading], list[Solution]]
) -> tuple[list[int], list[Solution], dict[int, str]]:
    """The line of each question, the questions, and why each other line is refused."""
    numbers, questions, refused = list[int](), [], {}
    for line, reading in each_target(source, lift=lift, read_as=read_as):
        try:
            if isinstance(reading, InputError):
                raise reading
            asked = questions_on(reading)
        except InputError as error:
            refused[line] = error.message
        else:
            note(*(f"line {line}: {text}" for text in reading.notes))
            numbers += [line] * len(asked)
            questions += asked
    if not questions:
        line, cause = next(iter(refused.items()))
        raise InputError(f"no graph can be solved; line {line}: {cause}")
    note(*(f"line {line} is left out: {cause}" for line, cause in refused.items()))
    return numbers, questions, refused


def _each_response(solutions: list[Solution], numbers: list[int], refused: dict[int, str]) -> Response:
    unknown = any(each.winner == "unknown" for each in solutions)
    return Response(
        shown.each_document(solutions, numbers, refused),
        partial(shown.describe_each, solutions, numbers, refused),
        Exit.UNDECIDED if unknown else Exit.BAD_INPUT if refused else Exit.DONE,
    )


def _with_certificates(response: Response, folder: FilePath, solving: Solving | SolvingEach) -> Response:
    new, reused = solving.certified, solving.reused
    remark = f"Certificates are in {folder}: {new} new{f', {reused} reused' if reused else ''}."
    response = response.adding(remark, certificates={"path": str(folder), "written": new, "reused": reused})
    return replace(response, code=Exit.UNDECIDED) if new + reused < len(solving.questions) else response


def _response(solutions: list[Solution], in_a_range: bool) -> Response:
    code = Exit.UNDECIDED if any(each.winner == "unknown" for each in solutions) else Exit.DONE
    if in_a_range:
        return Response(shown.table_document(solutions), partial(shown.describe_boards, solutions), code)
    (only,) = solutions
    return Response(
        shown.solution_document(only),
        partial(shown.describe_solution, only),
        code,
        html=partial(notebook_cell, solution=only),
    )


def _qbf_solver(
    backend: str | None, command: str | None, certificates: FilePath | None, memory: float | None
) -> QbfSolver | None:
    if command is None and backend != "qbf":
        return None
    if backend == "search":
        raise InputError("--qbf-solver goes with --backend qbf")
    if certificates is not None:
        raise InputError("a QBF solver gives no certificates; leave out --backend qbf")
    refuse_unused("a QBF solver", memory=memory)
    return QbfSolver.find(DEFAULT if command is None else command)


def _range(board: object) -> range | None:
    if isinstance(board, str) and (found := re.fullmatch(r"\s*([0-9]{1,9})\s*\.\.\s*([0-9]{1,9})\s*", board)):
        return range(int(found[1]), int(found[2]) + 1)
    return board if isinstance(board, range) else None


def _boards(board: object) -> list[tuple[Board, list[str]]]:
    """Each board, with what was assumed in reading it."""
    if (sizes := _range(board)) is None:
        one, notes = board_reading("infinite" if board is None else board)
        note(*notes)
        return [(one, notes)]
    if not sizes or sizes.step < 0:
        raise InputError(f"the range {str(board).strip()} holds no board; put the smaller number first")
    Board(sizes[-1])
    return [(Board(size), []) for size in sizes]
