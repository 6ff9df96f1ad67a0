"""`ramseycheck export`: writing formulas for other solvers."""

import os
import re
import tempfile
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Annotated, Literal

from ramseycheck.check.checklist import MAX_OBLIGATIONS
from ramseycheck.check.runner import Settings
from ramseycheck.check.settle import Status, settle
from ramseycheck.check.tasks import load_tasks, read_settings
from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command
from ramseycheck.commands.arguments import game_from, position_from, refuse_unused
from ramseycheck.commands.options import Argument, FilePath, Option, Parameters
from ramseycheck.jobs.pool import Crash, Pool
from ramseycheck.jobs.workers import run_in_order
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import needed, obligations
from ramseycheck.kernel.proofs.path import Obligation, Reach
from ramseycheck.show.formulas import obligation_file
from ramseycheck.solving.qbf.bounded import BoundedGame
from ramseycheck.solving.qbf.qcir import qcir
from ramseycheck.solving.qbf.qdimacs import qdimacs
from ramseycheck.solving.solution import Solution, pose
from ramseycheck.storage.files import Kind, check_writable, matching, write_whole

FORMULA = Kind("a formula", (), matching(r"(c|#QCIR-G14 \d+\n#) True exactly if P1 can force a win(?s:.*)"))
OBLIGATIONS = Kind("a folder of formulas", replaces=lambda _: False, folder=True)


@command(Report)
def export_formulas(
    proof: Annotated[FilePath | None, Argument("a bundled name or a script's path; or give --target", "PROOF")] = None,
    parameters: options.Settings = None,
    *,
    output: Annotated[FilePath, Option("the file, or for a proof a new folder", flags=("-o", "--output"))],
    format: Annotated[
        Literal["qdimacs", "qcir", "dimacs"] | None,
        Option("default: dimacs for a proof, qcir for FILE.qcir, else qdimacs"),
    ] = None,
    horizon: options.Horizon = None,
    target: options.Target = None,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    board: options.Board = None,
    rules: options.Rules = None,
    first: options.First = (),
    second: options.Second = (),
    to_move: options.ToMove = None,
    within: Annotated[int | None, Option("true if P1 wins in M more moves (default: in any)", "M")] = None,
) -> Response:
    """Write a proof's obligations as DIMACS, or a game as a QBF: `ramseycheck export`."""
    if proof is None and target is None:
        raise InputError("name a proof, or give a game with --target and --board")
    if format and (proof is not None) != (format == "dimacs"):
        raise InputError("a game is written as qdimacs or qcir, and a proof as dimacs")
    if proof is not None:
        refuse_unused("a proof", "apply to", target=target, lift=lift, read_as=read_as, pick=pick, within=within)
        refuse_unused("a proof", "apply to", to_move=to_move, first=first, second=second, board=board, rules=rules)
        check_writable(output, OBLIGATIONS, [proof])
        document, summary = _export_proof(Path(output), os.fspath(proof), parameters, horizon)
    else:
        refuse_unused("a game", "apply to", set=parameters, horizon=horizon)
        check_writable(output, FORMULA, [target, board, first, second])
        game = game_from(target, lift, read_as, pick, board, rules)
        if not game.board.fixed:
            raise InputError("a formula needs a finite board; give --board N")
        position, mover = position_from(first, second, game.target), None if to_move is None else Player.of(to_move)
        document, summary = _export_game(Path(output), pose(game, position, mover, within), format)
    return Response({"path": str(output), **document}, lambda: [f"Wrote {output}: {summary}."])


def _export_game(path: Path, question: Solution, form: str | None) -> tuple[dict[str, object], str]:
    bounded = BoundedGame(question, Player.FIRST, question.within)
    form = form or ("qcir" if path.suffix.lower() == ".qcir" else "qdimacs")
    write_whole(path, "".join(f"{line}\n" for line in (qcir if form == "qcir" else qdimacs)(bounded)), FORMULA)
    limit = "" if question.within is None else f" within {question.within} of her moves"
    return {"format": form}, f"true exactly if P1 can force a win{limit}"


def _export_proof(
    folder: Path, proof: str, parameters: Parameters | None, horizon: int | None
) -> tuple[dict[str, object], str]:
    Settings(horizon=horizon)
    tasks = load_tasks([proof], read_settings(parameters))
    claims = dict.fromkeys(claim for task in tasks for claim in needed(task.claim, horizon))
    every = ((claim, each) for claim in claims for each in obligations(claim, horizon))
    owed = list(islice((pair for pair in every if not isinstance(pair[1].kind, Reach)), MAX_OBLIGATIONS + 1))
    if len(owed) > MAX_OBLIGATIONS:
        raise InputError(f"the proof has more than {MAX_OBLIGATIONS:,} obligations")
    if reason := next((each.unstatable for _, each in owed if each.unstatable), None):
        raise InputError(f"only counting can state this proof, so it has no formulas to export: {reason}")
    files = []
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Some of the obligations must not pass for all of them, so they appear together at the end.
        with tempfile.TemporaryDirectory(prefix=".draft-", dir=folder) as draft, Pool() as pool:
            jobs = (partial(_formula, *pair) for pair in owed)
            results = run_in_order(pool, jobs, "finding instances", len(owed))
            for number, ((claim, obligation), result) in enumerate(zip(owed, results, strict=True), 1):
                if isinstance(result, Crash):
                    raise InputError(f"cannot export {obligation.text!r}: {result}", obligation.where)
                text, holds = result
                words = re.sub(r"[^a-z0-9]+", "-", obligation.text.lower())[:60].strip("-")
                name = f"{number:0{len(str(len(owed)))}}-{words}.cnf"
                Path(draft, name).write_bytes(text)
                described = {"claim": claim.title, "where": obligation.where, "text": obligation.text}
                files.append({"file": name, **described, "unsatisfiable": holds})
            for path in list(Path(draft).iterdir()):
                path.rename(folder / path.name)
    except OSError as error:
        raise InputError(f"cannot write in {folder}: {error.strerror}") from None
    satisfiable = sum(not each["unsatisfiable"] for each in files)
    summary = (
        f"{len(files)} obligations, {f'{satisfiable} of them satisfiable' if satisfiable else 'all unsatisfiable'}"
    )
    return {"format": "dimacs", "obligations": files}, summary


def _formula(claim: Claim, obligation: Obligation) -> tuple[bytes, bool]:
    """Return the formula, and whether it is unsatisfiable. It is solved to find the instances that it needs."""
    answer = settle(claim, obligation, "sat")
    return obligation_file(claim, obligation, answer), answer.status is Status.IMPOSSIBLE
