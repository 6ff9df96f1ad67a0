"""Plays a strategy on a concrete board, under the referee.

A `State` waits for the adversary's next decision: her move, a choice, a case or a binding. A failed
assertion, invariant or hypothesis is recorded and play goes on, since the strategy may yet lose.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple, assert_never

from ramseycheck.kernel.game.board import INFINITE
from ramseycheck.kernel.game.copies import winning_edge
from ramseycheck.kernel.game.position import Edge, Position, edge_text
from ramseycheck.kernel.game.referee import IllegalPlay, Referee
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.evaluate import Moment, Scope
from ramseycheck.kernel.proofs.language.tree import Claim, Kind, Sort


class Decision(NamedTuple):
    """The vertices of a move or a choice, and the number of the case or binding that is taken."""

    vertices: tuple[str, ...] = ()
    option: int = 0


@dataclass(frozen=True)
class Start:
    """Where a line begins: in a stage, with values for its parameters, after `made` of the player's moves."""

    position: Position = field(default_factory=Position)
    arguments: tuple[str | Edge | Position, ...] = ()
    size: int | None = None
    stage: int = 0
    made: int = 0


@dataclass(frozen=True)
class Failure:
    kind: Kind
    text: str
    where: str
    moves: int
    # For whoever explains it: how things stood, and the step, if it is one that fails.
    state: State = field(compare=False, repr=False)
    step: tree.Step | None = field(compare=False, repr=False)


@dataclass(frozen=True)
class State:
    claim: Claim
    following: Claim  # the claim, or the lemma that it has applied
    start: Start
    referee: Referee
    steps: tuple[tree.Step, ...]
    scope: Scope
    made: int
    where: str
    checking: bool = True  # whether side claims and invariants are evaluated
    decisions: tuple[Decision, ...] = ()
    names: tuple[tuple[str, str], ...] = ()  # each name given to a vertex, in order
    sources: tuple[str, ...] = ()  # the step behind each move
    cases: tuple[str, ...] = ()
    failures: tuple[Failure, ...] = ()
    over: bool = False

    @property
    def moment(self) -> Moment:
        return Moment(self.referee.position, self.scope, self.referee.board)

    @property
    def loss(self) -> Failure | None:
        """The failure that ended the line."""
        return next((each for each in self.failures if each.kind is not Kind.STEP_FAILS), None)

    @property
    def opponent_to_decide(self) -> bool:
        return not self.over and isinstance(self.steps[0], tree.OpponentMove)


def begin(claim: Claim, start: Start, checking: bool = True) -> State:
    """The state at the start. Raises `IllegalPlay` unless the start meets the stage's invariant and nobody has won."""
    if claim.parameter:
        raise IllegalPlay(f"a line needs one value of {claim.parameter.name}, and the claim is for every value")
    if not 0 <= start.stage < len(claim.stages):
        raise IllegalPlay("there is no such stage")
    stage = claim.stages[start.stage]
    referee = Referee.start(claim.game, start.position, stage.to_move, start.size)
    state = _jump(
        State(claim, claim, start, referee, (), {}, start.made, stage.where, checking), stage, start.arguments
    )
    for (_, sort), value in zip(stage.parameters, start.arguments, strict=True):
        if not _fits(value, sort, state):
            raise IllegalPlay(f"an argument of {stage.title!r} is no {sort} of this game")
    _check_board(state, ())
    if broken := _broken(stage, state.moment):
        raise IllegalPlay(f"the start does not meet: {broken.text}")
    return _run(_new_turn(state))


def from_own_start(claim: Claim, start: Start) -> bool:
    """Whether the claim itself speaks of lines from this start."""
    return start.stage == start.made == 0 and not (claim.from_empty_board and start.position.claimed)


def replay(claim: Claim, start: Start, decisions: Iterable[Decision], checking: bool = True) -> State:
    """Follow the decisions until they or the game run out."""
    state = begin(claim, start, checking)
    for decision in decisions:
        if state.over:
            break
        state = decide(state, decision)
    return state


def options(state: State) -> Iterator[Decision]:
    """Every decision open to the adversary, up to the choice of untouched, unnamed vertices."""
    step, moment = state.steps[0], state.moment
    match step:
        case tree.OpponentMove():
            edges = moment.board.edges(moment.known_vertices(), state.referee.target.uniformity)
            yield from (Decision(edge) for edge in edges if frozenset(edge) not in moment.position.claimed)
        case tree.Fresh(name):
            fresh = (vertex for vertex in moment.representatives() if _is_fresh(vertex, state))
            yield from (Decision((vertex,)) for vertex in fresh if moment.naming({name: vertex}).holds(step.condition))
        case tree.Choose(names, among, condition):
            yield from map(Decision, moment.solutions(f.Exists(names, among, condition)))
        case tree.Split(cases):
            for i, case in enumerate(cases):
                yield from (Decision(vs, i) for vs in moment.solutions(f.Exists(case.names, None, case.condition)))
        case tree.Apply(_, bindings):
            # Where no binding meets the hypotheses, the strategy goes on with any of them.
            meeting = [i for i, broken in enumerate(_unmet(state, step)) if not broken] if len(bindings) > 1 else []
            yield from (Decision((), i) for i in meeting or range(len(bindings)))
        case tree.OwnMove() | tree.Stamp() | tree.Assertion() | tree.Enter():
            pass  # these need no decision
        case _:
            assert_never(step)


def decide(state: State, decision: Decision) -> State:
    """The state after a decision. Raises `IllegalPlay` if the rules or the strategy do not allow the decision."""
    if state.over:
        raise IllegalPlay("the line is over")
    step, vertices = state.steps[0], decision.vertices
    _check_board(state, vertices)
    after = replace(state, steps=state.steps[1:], decisions=(*state.decisions, decision), where=step.where)
    match step:
        case tree.OpponentMove(name):
            edge = frozenset(vertices)
            return _run(_move(replace(after, scope={**state.scope, name: edge}), edge))
        case tree.Fresh(name) if len(vertices) == 1 and _is_fresh(vertices[0], state):
            return _run(_name(after, (name,), vertices, step.condition))
        case tree.Choose(names, among, condition) if among is None or state.moment.edge(among) >= set(vertices):
            return _run(_name(after, names, vertices, condition))
        case tree.Split(cases) if 0 <= decision.option < len(cases):
            case = cases[decision.option]
            after = replace(after, steps=case.body + after.steps, cases=(*state.cases, case.title), where=case.where)
            return _run(_name(after, case.names, vertices, case.condition))
        case tree.Apply(index, bindings) if decision in options(state):
            lemma = state.following.lemmas[index]
            arguments = [state.scope[name] for name in bindings[decision.option]]
            after = replace(after, following=lemma, cases=(*state.cases, lemma.title))
            return _run(_jump(after, lemma.stages[0], arguments))
    raise IllegalPlay("the strategy does not allow this choice", step.where)


def _run(state: State) -> State:
    """Take the steps that need no decision."""
    while not state.over:
        if not state.steps:
            if state.referee.to_move is state.claim.player:
                return _fail(state, Kind.NO_MOVE, "the strategy stops here, but the game goes on")
            state = replace(state, steps=(tree.OpponentMove("#last", state.where),))
        step, moment = state.steps[0], state.moment
        waiting = replace(state, where=step.where)
        state = replace(waiting, steps=state.steps[1:])
        match step:
            case tree.OpponentMove():
                return waiting
            case tree.Fresh() | tree.Choose() | tree.Split():
                if next(options(waiting), None) is not None:
                    return waiting
                return _fail(state, Kind.NO_MOVE, _NO_OPTION[type(step)], step)
            case tree.Apply():
                return _check_lemma(waiting, step) if state.checking else waiting
            case tree.OwnMove(vertices):
                edge = moment.edge(vertices)
                if not moment.holds(f.unclaimed(vertices, board=moment.board)):
                    reason = "is not on the board" if len(edge) == len(vertices) else "repeats a vertex"
                    reason = "is already claimed" if edge in moment.position.claimed else reason
                    return _fail(state, Kind.NO_MOVE, f"the strategy's edge {reason}", step)
                state = _move(replace(state, made=state.made + 1), edge)
            case tree.Stamp(name):
                state = replace(state, scope={**state.scope, name: moment.position})
            case tree.Assertion(formula, text):
                if state.checking and not moment.holds(formula):
                    state = _fail(state, Kind.STEP_FAILS, f"the side claim is false: {text}", step)
            case tree.Enter(index, arguments):
                stage = state.following.stages[index]
                state = _jump(state, stage, [state.scope[name] for name in arguments])
                if state.checking and (broken := _broken(stage, state.moment)):
                    text = f"the invariant of {stage.title!r} is false: {broken.text} ({broken.where})"
                    state = _fail(state, Kind.STEP_FAILS, text, step)
            case _:
                assert_never(step)
    return state


_NO_OPTION = {
    tree.Fresh: "no fresh vertex is left",
    tree.Choose: "the choice has no candidate",
    tree.Split: "none of the cases applies",
}


def _move(state: State, edge: Edge) -> State:
    return _new_turn(replace(state, referee=state.referee.play(edge), sources=(*state.sources, state.where)))


def _new_turn(state: State) -> State:
    """End the line if the game is over or the bound is spent; a player who can complete a copy does so."""
    referee, player, goal = state.referee, state.claim.player, state.claim.goal
    if referee.over:
        if goal.met_by(player, referee.winner):
            return replace(state, over=True)
        if referee.winner is None:
            return _fail(state, Kind.GOAL_MISSED, f"the board is full and {player} has not won")
        return _fail(state, Kind.OPPONENT_WINS, f"{referee.winner} wins")
    if referee.to_move is not player:
        return state
    if state.claim.held_out(state.made):
        return replace(state, over=True)
    if goal.within is not None and state.made >= goal.within:
        return _fail(state, Kind.GOAL_MISSED, f"{player} has not won within {goal.within} moves")
    if referee.rules.avoiding or not referee.rules.builders(player):
        return state
    edge = winning_edge(referee.target, referee.position, [player], referee.board)
    return state if edge is None else _move(replace(state, made=state.made + 1), edge)


def _fail(state: State, kind: Kind, text: str, step: tree.Step | None = None) -> State:
    failure = Failure(kind, text, state.where, len(state.referee.line), state, step)
    return replace(state, failures=(*state.failures, failure), over=kind is not Kind.STEP_FAILS)


def _name(state: State, names: tuple[str, ...], vertices: tuple[str, ...], condition: f.Formula) -> State:
    if len(names) == len(vertices) == len(set(vertices)):
        pairs = tuple(zip(names, vertices, strict=True))
        state = replace(state, scope={**state.scope, **dict(pairs)}, names=state.names + pairs)
        if state.moment.holds(condition):
            return state
    raise IllegalPlay("the strategy does not allow this choice", state.where)


def _jump(state: State, stage: tree.Stage, arguments: Iterable[str | Edge | Position]) -> State:
    values = list(arguments)
    if len(values) != len(stage.parameters):
        raise IllegalPlay(f"{stage.title!r} takes {len(stage.parameters)} arguments")
    given = dict(zip(stage.names, values, strict=True))
    names = tuple((name, value) for name, value in given.items() if isinstance(value, str))
    numbers = {name: name for name in tree.numbered_vertices(state.claim.game)}
    return replace(state, steps=stage.body, scope={**numbers, **given}, names=state.names + names)


def _broken(stage: tree.Stage, moment: Moment) -> tree.Assertion | None:
    return next((part for part in stage.invariant if not moment.holds(part.formula)), None)


def _unmet(state: State, step: tree.Apply) -> list[tree.Assertion | None]:
    """For each binding, a hypothesis that it does not meet."""
    stage = state.following.lemmas[step.lemma].stages[0]
    return [
        _broken(stage, _jump(state, stage, [state.scope[name] for name in binding]).moment) for binding in step.bindings
    ]


def _check_lemma(state: State, step: tree.Apply) -> State:
    lemma, within = state.following.lemmas[step.lemma], state.claim.goal.within
    unmet = _unmet(state, step)
    if all(unmet):
        texts = dict.fromkeys(f"{part.text} ({part.where})" for part in unmet if part)
        return _fail(state, Kind.STEP_FAILS, f"{lemma.title!r} does not apply; false: {'; '.join(texts)}", step)
    if within is not None and state.made + (lemma.goal.within or 0) > within:
        return _fail(state, Kind.STEP_FAILS, f"{lemma.title!r} may take more moves than are left", step)
    return state


def _is_fresh(vertex: str, state: State) -> bool:
    numbers = tree.numbered_vertices(state.claim.game)
    named = (value for name, value in state.scope.items() if name not in numbers)
    return vertex not in state.referee.position.touched and vertex not in named


def _fits(value: str | Edge | Position, sort: Sort, state: State) -> bool:
    now = state.referee.position
    if isinstance(value, Position):
        return sort is Sort.TIME and value.first <= now.first and value.second <= now.second
    if isinstance(value, str):
        return sort is Sort.VERTEX
    return sort is Sort.EDGE and len(value) == state.referee.target.uniformity and state.referee.board.is_edge(value)


def _check_board(state: State, vertices: tuple[str, ...]) -> None:
    if (board := state.referee.board) != INFINITE:
        try:
            board.check((), state.moment.known_vertices().union(vertices))
        except IllegalPlay as error:
            raise IllegalPlay(f"{edge_text(vertices) or 'the start'} does not lie on the board: {error}") from None
