"""The user's opponents: a script's strategy, the solver, and the certificate of a solved game."""

import re
from collections.abc import Iterator
from itertools import chain, count, islice
from typing import Any

from ramseycheck.check.witness import hypotheses_witness
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.game.position import Edge, Position, in_order
from ramseycheck.kernel.game.referee import IllegalPlay, Referee
from ramseycheck.kernel.game.rules import Game, Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import interpreter, tree
from ramseycheck.kernel.proofs.language.evaluate import Moment
from ramseycheck.kernel.proofs.language.interpreter import Decision, Start, State
from ramseycheck.kernel.proofs.language.tree import Claim, label
from ramseycheck.kernel.proofs.language.wellformed import check_claim
from ramseycheck.kernel.solved.statement import Value, Winner
from ramseycheck.play.match import MatchPoint
from ramseycheck.show.explain.names import LineNames
from ramseycheck.solving.following.strategy import CertifiedStrategy
from ramseycheck.solving.following.why import Move
from ramseycheck.wording import counted


class SolverPlayer:
    """Plays the solver's best moves, on a finite board."""

    def __init__(self, game: Game, player: Player, start: Position, to_move: Player) -> None:
        from ramseycheck.solving.finite.board import NumberedBoard

        if not game.board.fixed:
            raise InputError("the solver plays on a finite board; give --board N")
        # This refuses a board past the solver's limits now, and not after the user's first move.
        NumberedBoard(game, start)
        self.game, self.player = game, player
        self.opening = MatchPoint(Referee.start(game, start, to_move))
        self._found: dict[Position, tuple[Edge, Value]] = {}

    def replies(self, turn: MatchPoint, move: Edge | None, wanted: Edge | None = None) -> Iterator[MatchPoint]:
        from ramseycheck.solving.finite.solve import best_move

        referee = turn.referee if move is None else turn.referee.play(move)
        if referee.over or referee.to_move is not self.player:
            yield MatchPoint(referee)
            return
        if wanted is None and referee.position not in self._found:
            self._found[referee.position] = best_move(self.game, referee.position, self.player)
        best, value = self._found.get(referee.position, (None, None))
        edge = wanted or best
        assert edge is not None
        # A saved reply is played as it stands, so nothing is said of its worth.
        plan = _outlook(value, self.player) if value and edge == best else ""
        yield MatchPoint(referee.play(edge), why=Move(referee, edge).why(plan=plan))


def _outlook(value: Value, player: Player) -> str:
    """Says what the solver's move achieves, from the value of the position before it."""
    if value.winner is Winner.DRAW:
        return "With best play the game is a draw, and this move keeps it so."
    winner = Player.of(value.winner)
    if value.moves is None:
        return f"{winner} can force a win from here."
    if winner is player:
        return f"{winner} can force a win in {counted(value.moves - 1, 'more move')}, and no other move wins sooner."
    return f"{winner} can force a win in {counted(value.moves, 'more move')}, and no other move puts it off longer."


class CertifiedPlayer:
    """Follows the certificate of a solved infinite game."""

    def __init__(self, strategy: CertifiedStrategy[Any]) -> None:
        self.strategy, self.player, self.opening = strategy, strategy.player, MatchPoint(strategy.referee)

    def replies(self, turn: MatchPoint, move: Edge | None, wanted: Edge | None = None) -> Iterator[MatchPoint]:
        game = self.strategy.after(turn.followed, move) if turn.followed and move else self.strategy.begin()
        replied = len(game.referee.line) > len(turn.referee.line) + (move is not None)
        yield MatchPoint(game.referee, followed=game, why=game.whys[-1] if replied else None)


class Strategy:
    """Follows a script. Where that leaves a choice open, the first reply is the first that it allows."""

    def __init__(self, claim: Claim, start: Start) -> None:
        check_claim(claim)
        self.claim, self.player, self.start = claim, claim.player, start
        self._begun = interpreter.begin(claim, start)
        # The strategy may move as it begins, and the opening is the point before that.
        stage = claim.stages[0]
        referee = Referee.start(claim.game, start.position, stage.to_move, start.size)
        scope = {**_numbers(claim), **dict(zip(stage.names, start.arguments, strict=True))}
        self.opening = MatchPoint(referee, State(claim, claim, start, referee, stage.body, scope, 0, stage.where))

    def replies(self, turn: MatchPoint, move: Edge | None, wanted: Edge | None = None) -> Iterator[MatchPoint]:
        assert turn.state is not None
        state = self._begun if move is None else interpreter.decide(turn.state, Decision(tuple(in_order(move))))
        before, seen = turn.referee if move is None else turn.referee.play(move), set()
        for outcome in _outcomes(state, len(before.line), wanted):
            if outcome.referee.line not in seen:
                seen.add(outcome.referee.line)
                reply = outcome.referee.line[len(before.line) :]
                yield MatchPoint(outcome.referee, outcome, why=Move(before, reply[0]).why() if reply else None)


def _outcomes(state: State, moves: int, wanted: Edge | None) -> Iterator[State]:
    if state.over or state.opponent_to_decide:
        yield state
        return
    for decision in _decisions(state, wanted):
        yield from _outcomes(interpreter.decide(state, decision), moves, wanted)
        # Once the reply is made, further choices cannot change it.
        if len(state.referee.line) > moves:
            return


def _decisions(state: State, wanted: Edge | None) -> Iterator[Decision]:
    step = state.steps[0]
    if isinstance(step, tree.Fresh) and (board := state.referee.board).order is None:
        moment, known = state.moment, state.moment.known_vertices()
        # The script's own name for the vertex, so that the game reads like the proof.
        stem = re.sub(r"[\s,*-]", "_", label(step.name))
        own: list[str] = []
        for part, room in enumerate(board.room(known)):
            names = chain([stem], (f"{stem}{'_' * stem[-1].isdigit()}{i}" for i in count(2)))
            own += islice((name for name in (board.named(n, part) for n in names) if name not in known), room > 0)
        # A saved game must outlive a change of names in the script.
        for name in [*own, *(name for name in in_order(wanted or ()) if name not in known)]:
            if moment.naming({step.name: name}).holds(step.condition) and min(board.room(known | {name})) >= 0:
                yield Decision((name,))
        if board.complete:
            return
    yield from interpreter.options(state)


def start_for(claim: Claim, position: Position, size: int | None) -> Start:
    """Returns the empty board; or for a lemma the given position, or else one that meets its hypotheses."""
    if claim.from_empty_board:
        if position.claimed:
            raise InputError(f"{claim.title!r} starts on the empty board, so it takes no --first or --second")
        return Start(size=size)
    if position.claimed:
        return _fitted(claim, position, size)
    line = hypotheses_witness(claim)
    if claim.game.board.fixed:
        return Start(line.start.position, line.start.arguments, size)
    names = LineNames(line)
    arguments = tuple(names.vertex(str(vertex)) for vertex in line.start.arguments)
    return Start(Position.of(*names.position(line.start.position)), arguments, size or line.start.size)


def _fitted(claim: Claim, position: Position, size: int | None) -> Start:
    """Finds vertices for a lemma's parameters: those that bear their names if they will do, or else any that do."""
    stage, numbers = claim.stages[0], _numbers(claim)
    board = Referee.start(claim.game, position, stage.to_move, size).board
    if numbers and (strangers := in_order(position.touched.difference(numbers))):
        raise InputError(f"there is no vertex {strangers[0]}; the board has {' '.join(numbers)}")
    labels = tuple(map(label, stage.names))
    named = position.touched.issuperset(labels)
    moment = Moment(position, numbers, board)
    hypotheses = f.Exists(stage.names, None, f.conjoin(part.formula for part in stage.invariant))
    reason = "no choice of vertices meets the hypotheses"
    for arguments in chain([labels] * named, moment.solutions(hypotheses)):
        try:
            return interpreter.begin(claim, Start(position, arguments, size)).start
        except IllegalPlay as error:
            reason = error.message
    raise InputError(f"{claim.title!r} does not apply; {reason}", stage.where)


def _numbers(claim: Claim) -> dict[str, str]:
    return {number: number for number in tree.numbered_vertices(claim.game)}
