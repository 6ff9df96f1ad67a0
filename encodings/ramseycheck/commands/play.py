"""`ramseycheck play`: playing against a strategy or the solver."""

import os
from pathlib import Path
from typing import Annotated

from ramseycheck.check.tasks import load_tasks, read_settings
from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command
from ramseycheck.commands.arguments import board_from, game_from, position_from, refuse_unused
from ramseycheck.commands.options import Argument, FilePath, Option, Parameters
from ramseycheck.kernel.command import Exit
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Edge, edge_text
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.play.browser import BrowserGame
from ramseycheck.play.dialogue import Dialogue, Prompt, Transcript
from ramseycheck.play.machines import CertifiedPlayer, SolverPlayer, Strategy, start_for
from ramseycheck.play.match import Machine, Match
from ramseycheck.play.saved import Proof, SavedGame, read_saved
from ramseycheck.play.server import serve
from ramseycheck.play.setup import claim_list, is_solved_game, numbered_task, resumed
from ramseycheck.positions.legal import covers
from ramseycheck.script.catalogue import BUNDLED, STORED, locate_bundle
from ramseycheck.show.titles import game_name
from ramseycheck.solving.following.bundle import bundle_strategy
from ramseycheck.solving.solution import pose

_LAST_PORT = 65535

_Opened = tuple[Machine, Proof | None, list[str]]


@command(Report)
def play_game(
    proof: Annotated[
        FilePath | None, Argument("a name from `list`, a script's path, or a bundle's folder", "PROOF")
    ] = None,
    parameters: options.Settings = None,
    *,
    moves: Annotated[
        str | list[str] | tuple[str, ...] | None,
        Option('what you would type, such as "1-2 1-3" (default: play at the prompt)', "MOVES"),
    ] = None,
    browser: Annotated[bool, Option("play in the browser, after the edges of --moves, until Quit is pressed")] = False,
    port: Annotated[int | None, Option("the port for --browser (default: a free one)", "N")] = None,
    claim: Annotated[int | None, Option("which of the script's claims, or the bundle's games", "N")] = None,
    target: options.Target = None,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    board: options.Board = None,
    rules: options.Rules = None,
    first: options.First = (),
    second: options.Second = (),
    as_: Annotated[str | None, Option("your side against the solver or a bundle", choices=options.SIDES)] = None,
    resume: Annotated[FilePath | None, Option("go on with a saved game", "FILE")] = None,
) -> Response:
    """Play the opponent against a proof's strategy, a solved game's bundle, or the solver: `ramseycheck play`."""
    if port is not None and not (browser and 0 <= port <= _LAST_PORT):
        raise InputError(f"--port takes a number from 0 to {_LAST_PORT}" if browser else "--port needs --browser")
    name = None if proof is None else os.fspath(proof)
    for_proof = {"set": parameters, "claim": claim}
    for_solver = {"target": target, "lift": lift, "read_as": read_as, "pick": pick, "rules": rules, "as_": as_}
    line: tuple[Edge, ...] = ()
    if resume is not None:
        refuse_unused("--resume", **for_proof, **for_solver, board=board, first=first, second=second)
        saved = read_saved(Path(resume))
        (machine, record), line = resumed(saved, name), saved.line
        notes = [f"Resuming {saved.game}, against {record.name if record else 'the solver'}."]
    elif name is not None and is_solved_game(name, claim):
        refuse_unused(
            "a solved game", set=parameters, **for_solver | {"as_": None}, board=board, first=first, second=second
        )
        machine, record, notes = _against_bundle(name, claim, None if as_ is None else Player.of(as_))
    elif name is not None:
        refuse_unused("a proof", **for_solver)
        machine, record, notes = _against_strategy(name, parameters, claim, board, first, second)
    elif target is None:
        raise InputError(
            "name a proof or a bundle, or give --target and --board to play the solver, or --resume a saved game"
        )
    else:
        refuse_unused("--target", **for_proof)
        game = game_from(target, lift, read_as, pick, board, rules)
        start = position_from(first, second, game.target)
        machine = SolverPlayer(game, Player.of(as_ or "first").other, start, pose(game, start, None).to_move)
        record, notes = None, [f"The solver is {machine.player} in {game}."]
    match, inputs = Match(machine), [proof, target, board, first, second]
    if (followed := match.begin(line)) < len(line):
        notes.append(
            f"The strategy no longer allows move {followed + 1}, {edge_text(line[followed])}, so play goes on"
            f" from there. The file is unchanged, and `draw` shows all {len(line)} moves."
        )
        # Saving to the game that was resumed is how one goes on with it, unless some of its moves were dropped.
        inputs.append(resume)
    typed = moves.splitlines() if isinstance(moves, str) else moves
    prompt = Prompt() if typed is None or browser else Transcript(typed)
    try:
        if browser:
            for edge in (edge for text in map(str, typed or ()) if text.strip() for edge in match.read(text)):
                match.play(edge)
            hint = "Press Quit on the page, or Ctrl-C here, to stop."
            serve(port or 0, BrowserGame(match, record, notes).respond, lambda: prompt.say([*notes, hint]))
        else:
            prompt.say(notes)
            Dialogue(match, record, prompt, inputs).run()
    except KeyboardInterrupt:
        remarks = ("", f"Your moves were: {' '.join(map(edge_text, match.your_moves))}") if match.your_moves else ()
        return Response(_document(match, record), code=Exit.INTERRUPTED, remarks=remarks)
    return Response(_document(match, record), lambda: prompt.kept)


def _against_strategy(
    name: str, parameters: Parameters | None, number: int | None, board: object, first: object, second: object
) -> _Opened:
    settings = read_settings(parameters)
    tasks = load_tasks([name], settings)
    claim = numbered_task(tasks, 1 if number is None else number).claim
    given = None if board is None else board_from(board)
    if given and not covers(claim.game.board, given):
        raise InputError(f"the game is on {claim.game.board}, not on {given}")
    size = given.order if given else None
    strategy = Strategy(claim, start_for(claim, position_from(first, second, claim.game.target), size))
    notes = [f"{claim.player} follows the script for {claim.title!r}:", *(f"  {line}" for line in statement(claim))]
    if len(tasks) > 1 and number is None:
        notes.insert(0, f"--claim N picks one of: {claim_list(tasks)}.")
    return strategy, Proof(name, settings, claim.title, tuple(map(str, strategy.start.arguments))), notes


def _against_bundle(name: str, number: int | None, you: Player | None) -> _Opened:
    strategy, title = bundle_strategy(locate_bundle(name), number, you and you.other)
    notes = [
        f"{strategy.player} follows the certificate for {game_name(strategy.start.game)}. `verify` checks all of it."
    ]
    return CertifiedPlayer(strategy), Proof(BUNDLED + name if name in STORED else name, {}, title, ()), notes


def _document(match: Match, proof: Proof | None) -> dict[str, object]:
    referee, state = match.turn.referee, match.turn.state
    return SavedGame.of(match, proof).document() | {
        "over": match.turn.over,
        "winner": referee.winner.side if referee.winner else "draw" if referee.over else None,
        "why": [{"move": move, "text": why.text} for move, why in match.whys.items()],
        "cases": list(state.cases) if state else [],
        "failures": [
            {"kind": each.kind, "text": each.text, "where": each.where, "moves": each.moves}
            for each in (state.failures if state else ())
        ],
    }
