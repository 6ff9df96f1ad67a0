"""The rules that a tree must obey whatever the position: scope, turns, loops, size and the fit of lemmas."""

from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import assert_never

from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.game.copies import isomorphic
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.limits import MAX_LEMMAS, MAX_PARTS, MAX_PATH, check_depth
from ramseycheck.kernel.proofs.language.tree import Claim, Sort, label

Scope = Mapping[str, Sort]
Turns = set[tuple[Player, bool]]
"""Over the paths to a step: who is to move, and whether anyone has moved since the stage began."""


def check_claim(claim: Claim) -> bool:
    """Raise `InputError` at the first broken rule. Returns whether the claim uses numbered vertices."""
    checked: dict[int, bool] = {}
    layer, depth = [claim], 0
    while layer:
        for each in layer:
            if id(each) not in checked:
                checked[id(each)] = _check_stages(each)
        check_depth("lemmas", depth, claim.where)
        check_lemma_uses(claim)
        layer, depth = [lemma for each in layer for lemma in each.lemmas], depth + 1
    return any(checked.values())


def check_lemma_uses(claim: Claim) -> None:
    if claim.lemma_uses > MAX_LEMMAS:
        raise PastLimit(f"a claim rests on lemmas in more ways than the limit of {MAX_LEMMAS}", claim.where)


def _check_stages(claim: Claim) -> bool:
    if not claim.stages:
        raise InputError(f"{claim.title!r} has no strategy")
    if claim.parameter:
        raise InputError(
            f"this needs one value of {claim.parameter.name}, and the claim is for every value", claim.where
        )
    first, goal = claim.stages[0], claim.goal
    if claim.from_empty_board and (first.parameters or first.invariant or first.to_move is not Player.FIRST):
        raise InputError("a theorem starts on the empty board; use a lemma to state hypotheses", first.where)
    if any(sort is not Sort.VERTEX for _, sort in first.parameters):
        raise InputError("a lemma's parameters must be vertices", first.where)
    if goal.within is not None and (not goal.win or goal.within < 1):
        raise InputError("a bound on the moves must be at least 1, in a claim to win", first.where)
    if goal.until is not None and (goal.win or goal.until < 1):
        raise InputError("a bound on the opponent's moves must be at least 1, in a claim not to lose", first.where)
    if goal == tree.Goal(False) and (claim.game.rules, claim.player) == (Rules.MAKER_BREAKER, Player.FIRST):
        raise InputError("Maker loses unless she wins, even if play goes on for ever, so claim WINS", first.where)
    if not all(name and "#" not in name for name in tree.numbered_vertices(claim.game)):
        raise InputError("in a script's game, each vertex of the board needs a name without #", first.where)
    checker = _Checker(claim)
    for index in range(len(claim.stages)):
        checker.stage(index)
    if looping := _on_cycle(checker.idle_jumps):
        stage = claim.stages[looping[0]]
        raise InputError(f"the loop through {stage.title!r} can go round without a move", stage.where)
    return checker.numbered


def endless_stage(claim: Claim) -> tree.Stage | None:
    """A stage that play can come back to."""
    jumps = {
        index: {step.stage for step in tree.steps_in(stage.body) if isinstance(step, tree.Enter)}
        for index, stage in enumerate(claim.stages)
    }
    looping = _on_cycle(jumps)
    return claim.stages[looping[0]] if looping else None


def _on_cycle(jumps: Mapping[int, set[int]]) -> list[int]:
    try:
        TopologicalSorter(jumps).prepare()
    except CycleError as error:
        return list(error.args[1])
    return []


class _Checker:
    def __init__(self, claim: Claim) -> None:
        self.claim = claim
        self.numbers = dict.fromkeys(tree.numbered_vertices(claim.game), Sort.VERTEX)
        self.numbered = False
        self.idle_jumps: dict[int, set[int]] = {}
        self.current = 0
        self.where = ""
        self.parts = 0
        self.length = 0  # the most moves and named vertices on a way to this step
        self.open_cases = 0
        self.comparing = False  # whether this is inside a count that progress is compared with

    def fail(self, message: str) -> InputError:
        return InputError(message, self.where)

    def lengthen(self, more: int) -> None:
        self.length += more
        if self.length > MAX_PATH:
            limit = f"one way through a stage may have at most {MAX_PATH:,} moves and named vertices"
            raise PastLimit(f"{limit}; loop with play.again()", self.where)

    def stage(self, index: int) -> None:
        stage = self.claim.stages[index]
        self.current, self.where, self.length = index, stage.where, 0
        scope: Scope = self.numbers
        for name, sort in stage.parameters:
            scope = self.bind(scope, [name], sort)
        self.block(stage.invariant + stage.body, scope, {(stage.to_move, False)})

    def block(self, steps: tuple[tree.Step, ...], scope: Scope, paths: Turns) -> Turns:
        for step in steps:
            self.where = step.where
            if not paths:
                raise self.fail("this step is never reached: play has already left for a stage or lemma")
            match step:
                case tree.Fresh(name, _, boards):
                    self.lengthen(1)
                    if len(boards) not in (0, len(self.claim.game.board.parts)):
                        raise self.fail(f"this speaks of {len(boards)} boards, and play is on {self.claim.game.board}")
                    self.formula(f.All(boards), scope)
                    scope = self.bind(scope, [name], Sort.VERTEX)
                case tree.Choose(names, among, condition):
                    self.lengthen(len(names))
                    self.formula(f.Exists(names, among, condition), scope)
                    scope = self.bind(scope, names, Sort.VERTEX)
                case tree.OwnMove(vertices):
                    self.edge(vertices, scope)
                    paths = self.move(self.claim.player, paths)
                case tree.OpponentMove(name):
                    paths = self.move(self.claim.player.other, paths)
                    scope = self.bind(scope, [name], Sort.EDGE)
                case tree.Stamp(name):
                    scope = self.bind(scope, [name], Sort.TIME)
                case tree.Assertion(formula):
                    self.formula(formula, scope)
                case tree.Split(cases):
                    paths = self.split(cases, scope, paths)
                case tree.Enter(index, arguments):
                    if not 0 <= index < len(self.claim.stages):
                        raise self.fail("there is no such stage")
                    self.jump(self.claim.stages[index], arguments, scope, paths)
                    if not all(moved for _, moved in paths):
                        self.idle_jumps.setdefault(self.current, set()).add(index)
                    paths = set()
                case tree.Apply():
                    self.apply(step, scope, paths)
                    paths = set()
                case _:
                    assert_never(step)
        return paths

    def split(self, cases: tuple[tree.Case, ...], scope: Scope, paths: Turns) -> Turns:
        self.open_cases += 1
        check_depth("cases", self.open_cases, self.where)
        after: Turns = set()
        before = longest = self.length
        for case in cases:
            self.where, self.length = case.where, before
            self.lengthen(len(case.names))
            inside = self.bind(scope, case.names, Sort.VERTEX)
            self.formula(case.condition, inside)
            if going_on := self.block(case.body, inside, paths):
                after, longest = after | going_on, max(longest, self.length)
        self.open_cases, self.length = self.open_cases - 1, longest
        return after

    def move(self, mover: Player, paths: Turns) -> Turns:
        self.lengthen(1)
        if any(to_move is not mover for to_move, _ in paths):
            raise self.fail(f"{mover} moves here, but it is {mover.other}'s turn: moves must alternate")
        return {(mover.other, True)}

    def jump(self, stage: tree.Stage, arguments: tuple[str, ...], scope: Scope, paths: Turns) -> None:
        if any(to_move is not stage.to_move for to_move, _ in paths):
            raise self.fail(
                f"{stage.title!r} begins with {stage.to_move} to move, but it is {stage.to_move.other}'s turn"
            )
        if len(arguments) != len(stage.parameters):
            raise self.fail(f"{stage.title!r} takes {len(stage.parameters)} arguments, not {len(arguments)}")
        for argument, (_, sort) in zip(arguments, stage.parameters, strict=True):
            self.use([argument], sort, scope)

    def apply(self, step: tree.Apply, scope: Scope, paths: Turns) -> None:
        if not 0 <= step.lemma < len(self.claim.lemmas) or not self.claim.lemmas[step.lemma].stages:
            raise self.fail("there is no such lemma")
        claim, lemma = self.claim, self.claim.lemmas[step.lemma]
        ours, theirs = claim.game, lemma.game
        if (ours.board, ours.rules) != (theirs.board, theirs.rules) or not isomorphic(ours.target, theirs.target):
            raise self.fail(f"{lemma.title!r} is about {theirs}, but this is {ours}")
        if lemma.player is not claim.player:
            raise self.fail(f"{lemma.title!r} is a strategy for {lemma.player}, not for {claim.player}")
        if lemma.from_empty_board:
            raise self.fail(f"{lemma.title!r} starts on the empty board, so it cannot be applied")
        if lemma.goal.until is not None:
            raise self.fail(f"{lemma.title!r} holds out only for some moves, so it cannot be applied")
        if (claim.goal.win and not lemma.goal.win) or (claim.goal.within and not lemma.goal.within):
            raise self.fail(f"{lemma.title!r} shows that {lemma.player} {lemma.goal}, but the goal is: {claim.goal}")
        if not step.bindings:
            raise self.fail(f"{lemma.title!r} is applied with no binding of its parameters")
        for binding in step.bindings:
            self.jump(lemma.stages[0], binding, scope, paths)

    def bind(self, scope: Scope, names: Iterable[str], sort: Sort) -> Scope:
        bound = dict(scope)
        for name in names:
            # Names that begin with # are the engine's own.
            if name in bound or name[:1] in ("", "#"):
                raise self.fail(f"the name {label(name)!r} is taken")
            bound[name] = sort
        return bound

    def use(self, names: Iterable[str | None], sort: Sort, scope: Scope) -> None:
        for name in names:
            if name is None:
                continue
            if name not in scope:
                raise self.fail(
                    f"{label(name)} is not in scope: a name ends with its case, and a stage knows only its parameters"
                )
            if scope[name] is not sort:
                raise self.fail(f"{label(name)} is a name for a {scope[name]}, where a {sort} is needed")
            self.numbered |= name in self.numbers

    def edge(self, edge: f.EdgeTerm, scope: Scope) -> None:
        uniformity = self.claim.game.target.uniformity
        if isinstance(edge, str):
            self.use([edge], Sort.EDGE, scope)
        elif len(edge) == uniformity:
            self.use(edge, Sort.VERTEX, scope)
        else:
            raise self.fail(f"an edge of this game has {uniformity} vertices, not {len(edge)}")

    def owners(self, players: tuple[Player, ...], time: f.Time, scope: Scope) -> None:
        if not players or len(set(players)) < len(players):
            raise self.fail("a formula must name one player or both")
        self.use([time], Sort.TIME, scope)

    def formula(self, node: f.Summand, scope: Scope, depth: int = 0) -> None:
        """Check a condition. `depth` counts the junctions, quantifiers and sums around the node."""
        self.parts += 1
        if self.parts > MAX_PARTS:
            limit = f"the conditions of a claim may have at most {MAX_PARTS:,} parts when written out"
            raise PastLimit(f"{limit}, and a condition counts again each time it is used (twice in .iff)", self.where)
        check_depth("conditions", depth, self.where)
        match node:
            case f.Equal(one, other):
                self.use([one, other], Sort.VERTEX, scope)
            case f.Incident(vertex, edge):
                self.use([vertex], Sort.VERTEX, scope)
                self.edge(edge, scope)
            case f.SameEdge(one, other):
                self.edge(one, scope)
                self.edge(other, scope)
            case f.IsEdge(vertices):
                self.edge(vertices, scope)
            case f.OnBoard(name, number):
                self.use([name], Sort.EDGE if scope.get(name) is Sort.EDGE else Sort.VERTEX, scope)
                if not 0 <= number < len(self.claim.game.board.parts):
                    raise self.fail(f"there is no board {number + 1}: play is on {self.claim.game.board}")
            case f.Owns(players, edge, time):
                self.owners(players, time, scope)
                self.edge(edge, scope)
            case f.Not(body):
                self.formula(body, scope, depth + isinstance(body, f.Not))
            case f.All(parts):
                for part in parts:
                    self.formula(part, scope, depth + 1)
            case f.Exists(names, among, body):
                self.use(among or (), Sort.VERTEX, scope)
                self.formula(body, self.bind(scope, names, Sort.VERTEX), depth + 1)
            case f.HasCopy(pattern, places, players, _, time, more):
                uniformity = self.claim.game.target.uniformity
                if pattern.uniformity != uniformity:
                    raise self.fail(f"the pattern {pattern} is not {uniformity}-uniform; see lift({uniformity})")
                if len(places) != len(pattern.vertices):
                    raise self.fail(f"the pattern {pattern} has {len(pattern.vertices)} vertices to place")
                self.owners(players, time, scope)
                self.use(places, Sort.VERTEX, scope)
                if more:
                    if self.comparing:
                        raise self.fail("a count that is compared with progress cannot hold such a comparison itself")
                    self.comparing = True
                    self.formula(f.AtLeast(more, 0), scope, depth)
                    self.comparing = False
            case f.VertexCount(name, body):
                self.formula(body, self.bind(scope, [name], Sort.VERTEX), depth)
            case f.EdgeCount(name, players, body, time):
                self.owners(players, time, scope)
                self.formula(body, self.bind(scope, [name], Sort.EDGE), depth)
            case f.AtLeast(terms):
                for weight, term in terms:
                    if not 0 < abs(weight) <= f.MAX_WEIGHT:
                        raise self.fail(f"a count can be multiplied only by a whole number, up to {f.MAX_WEIGHT}")
                    self.formula(term, scope, depth + 1)
            case _:
                assert_never(node)
