"""`play`: the object through which a script writes down its strategy, step by step."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from numbers import Integral
from typing import TYPE_CHECKING, Any, NoReturn, cast

from ramseycheck.counting.lists import FirstMember
from ramseycheck.kernel.errors import InputError, PastLimit
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.proofs.counting.growing import ONE_ROUND, Growing, Repeat, is_family
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.limits import check_depth
from ramseycheck.kernel.proofs.language.ranking import best
from ramseycheck.script.context import called, here, parameter_names, script_errors, source_line, unique
from ramseycheck.script.games import ScriptGame
from ramseycheck.script.logic import EdgeSet, Predicate, count, exists, new_vertices, unclaimed
from ramseycheck.script.open_values import Opaque, OpenNumber, OpenPattern
from ramseycheck.script.patterns import Copy, CopyCondition, edge_placings
from ramseycheck.script.players import Side
from ramseycheck.script.settling import Part, settled
from ramseycheck.script.values import (
    Condition,
    Count,
    Edge,
    Family,
    Time,
    Vertex,
    Vertices,
    Where,
    all_of,
    edge,
    formula_of,
    names_of,
    which_board,
)

if TYPE_CHECKING:
    from ramseycheck.script.claims import Builder

MAX_STEPS = 10_000
_NESTED_RULES = 8

_Bound = tuple[tuple[str, ...], f.Formula]
"""The names that a case binds, and its condition on them."""

Declared = Callable[..., NoReturn]
"""A function that is declared as a stage or lemma, and so can no longer be called."""


class Play:
    """Each method adds a step to the strategy. Nothing is played until the claim is checked."""

    def __init__(self, builder: "Builder", stage: int, parameters: tuple[str, ...]) -> None:
        self._builder = builder
        self._stage = stage
        self._parameters = parameters
        self._invariant: list[tree.Assertion] = []
        self._presumed: set[Part] = set()  # by the invariant
        self._blocks: list[list[tree.Step]] = [[]]
        self._steps = 0
        self._open_split: tree.Split | None = None
        self._alternatives: tuple[f.Formula, ...] = ()  # what each case of the open split asks by itself
        self._unused_case = ""

    @property
    def game(self) -> Game:
        game = self._builder.game
        target = OpenPattern(game.target) if isinstance(game.target, Growing) else game.target
        return ScriptGame(target, game.board, game.rules)

    def given(self, condition: Condition | bool, text: str = "") -> None:
        """A hypothesis of a lemma, or a part of a stage's invariant. Whoever enters must establish it."""
        if self._steps or len(self._blocks) > 1:
            raise InputError("hypotheses and invariants come before the first step; for a side claim use play.check")
        formula = settled(formula_of(condition), self._presumed)
        self._invariant.append(tree.Assertion(formula, _title(text) or source_line(), here()))

    invariant = given

    def check(self, condition: Condition | bool, text: str = "") -> None:
        """A side claim. It is proved here, and known from here on."""
        self._add(tree.Assertion(settled(formula_of(condition)), _title(text) or source_line(), here()))

    def now(self) -> Time:
        """A time stamp."""
        time = Time(unique("T"))
        self._add(tree.Stamp(time.name, here()))
        return time

    def fresh(self, name: str = "a", *, on: Where | None = None, off: Where | None = None) -> Vertex:
        """A vertex that is in no claimed edge and has no other name in this stage.

        Among disjoint boards it lies `on` this one, or `off` that one. The adversary picks among those that are left.
        """
        vertex = Vertex(unique(_name(name)))
        if on is not None and off is not None:
            raise InputError("a fresh vertex is either on a board or off one; give only one of the two")
        boards = which_board(on) if on is not None else () if off is None else tuple(map(f.negate, which_board(off)))
        self._add(tree.Fresh(vertex.name, here(), tuple(map(settled, boards))))
        return vertex

    def choose(
        self,
        such_that: Predicate,
        among: Vertices | None = None,
        least: Callable[..., Count] | None = None,
        greatest: Callable[..., Count] | None = None,
        names: Sequence[str] | None = None,
        default: Vertex | None = None,
    ) -> Any:
        """Distinct vertices, one for each parameter of `such_that`. The adversary picks among the candidates.

        If there is none, `default` is taken. Returns a vertex, or a list if there are several or if `names` is given.
        """
        labels = parameter_names(such_that) if names is None else list(names)
        if sum(each is not None for each in (least, greatest, default)) > 1:
            raise InputError("choose by least or by greatest, not by both, and with neither give a default")
        among = None if among is None else [Vertex(name) for name in names_of(among)]
        vertices = new_vertices(labels)
        condition = all_of([called(such_that, *vertices)])
        key = None if greatest is None else _rank(greatest, vertices)
        if least is not None:
            key = 0 - _rank(least, vertices)
        if default is not None:
            if len(vertices) != 1:
                raise InputError("only a choice of one vertex can have a default")
            fits = condition if among is None else condition & vertices[0].among(among)
            condition, key, among = (
                fits | (vertices[0] == default),
                count([fits]),
                None if among is None else [*among, default],
            )
        self._choose(vertices, among, condition, key)
        return vertices[0] if len(vertices) == 1 and names is None else vertices

    def claim(self, *vertices: Vertices | Edge) -> Edge:
        """The player takes this edge."""
        taken = edge(*vertices)
        if isinstance(taken.term, str):
            raise InputError("give the edge to claim by its vertices")
        self._add(tree.OwnMove(taken.term, here()))
        return taken

    def claim_any(self, edges: EdgeSet) -> Edge:
        """The player takes an unclaimed edge of the set. The adversary picks which."""
        if not isinstance(edges, EdgeSet):
            raise InputError(f"an EdgeSet is needed here, not {edges!r}")
        vertices, member, condition = edges.member()
        self._choose(vertices, edges.among, condition & unclaimed(member))
        return self.claim(member)

    def block(self) -> Edge:
        """The player takes an edge that would complete the opponent's copy. The adversary picks which."""
        target = self._builder.game.target
        vertices = new_vertices([f"b{i + 1}" for i in range(target.uniformity)])
        threat = Side((self._builder.player.other,)).threatens()
        ways = edge_placings(target, names_of(vertices), any_order=False)
        self._choose(vertices, None, unclaimed(vertices) & CopyCondition(threat.template, ways))
        return self.claim(vertices)

    def opponent_moves(self, name: str = "e") -> Edge:
        """The opponent takes any unclaimed edge. If the player can then win at once, he does."""
        unique_name = unique(_name(name))
        self._add(tree.OpponentMove(unique_name, here()))
        return Edge(unique_name)

    def repeat(self, times: int, one_round: Callable[[Any], object]) -> Any:
        """Call `one_round(i)` for i from 1 to `times`, and list the vertices that it returns.

        Unlike Python's loops, this also works when `times` is left open, as by `--set t=all`.
        """
        number: object = times
        if not isinstance(number, Integral | OpenNumber):
            raise InputError(f"a whole number of rounds is needed here, not {times!r}")
        if not isinstance(number, OpenNumber):
            return [called(one_round, i) for i in range(1, times + 1)]
        self._blocks.append([])
        vertex = called(
            one_round, Opaque("i", "all rounds must be alike, so a round's number can only be put into a name")
        )
        family = Family(unique(tree.label(vertex.name) if isinstance(vertex, Vertex) else "v", family=True), number)
        match self._blocks.pop():
            case [tree.Fresh() | tree.Choose() as naming, tree.OwnMove() as move, tree.OpponentMove() as reply]:
                loop: Any = Repeat(number.linear, family.name, naming, move, reply, here())
            case _:
                raise InputError(ONE_ROUND)
        self._add(loop)
        if isinstance(vertex, Vertex) and vertex.name == loop.vertex:
            return family
        return Opaque("a list of rounds", "to use this list, each round must return the vertex that it names")

    def first(self, vertices: Sequence[Vertex]) -> Vertex:
        """`vertices[0]`. If the list's length is left open, the claim is checked for any member in its place."""
        listed: object = vertices
        if not isinstance(listed, Family):
            if not isinstance(listed, Sequence):
                raise InputError(f"a list of vertices is needed here, not {listed!r}")
            if not vertices:
                raise InputError("this list is empty, so it has no first vertex")
            return vertices[0]
        first = Vertex(unique("first"))
        self._add(FirstMember((first.name,), (listed.name,), f.TRUE, here()))
        return first

    def case(
        self, title: str, condition: Condition | bool | Predicate, name: str = "H.", names: Sequence[str] | None = None
    ) -> Any:
        """`with play.case(...):` is one case of a split; cases in a row must cover every position.

        Where several apply, the adversary picks. If the condition is that a copy exists, `as copy`
        names it, and its vertices are printed with `name` before them. If it is a function, as for
        `choose`, the case is that some vertices satisfy it, and `as vertices` gives their list.
        """
        return self._case(title, *_binding(condition, name, names))

    def rule(
        self, title: str, condition: Condition | bool | Predicate, name: str = "H.", names: Sequence[str] | None = None
    ) -> Any:
        """A case that applies only if none of those before it does. `as` binds as it does for `case`."""
        where, (given, close) = here(), _binding(condition, name, names)
        own = _exists(*close()) if callable(condition) else formula_of(condition)
        whole = f.conjoin([self._none_so_far(), own])

        def close_rule() -> _Bound:
            # The names come from a choice inside the case. If the case bound them, the failure of the cases before it
            # would lie under their quantifier, where the SAT solver cannot negate it.
            chosen, formula = close() if not isinstance(given, Copy) or given._asked else ((), f.TRUE)
            if chosen:
                self._blocks[-1].insert(0, tree.Choose(chosen, None, settled(formula), where))
            return (), whole

        return self._case(title, given, close_rule, own=own)

    def otherwise(self, title: str = "otherwise") -> Any:
        """The last case of a split: none of the others applies."""
        if self._open_split is None:
            raise InputError("play.otherwise must come straight after a case")
        return self._case(title, *_binding(Condition(self._none_so_far())), last=True)

    def enter(self, stage: Declared, *arguments: object) -> None:
        """Go on in a stage, whose invariant must hold."""
        index, names = self._builder.stage(stage, arguments)
        self._add(tree.Enter(index, names, here()))

    def again(self) -> None:
        """Go back to the start of this stage or lemma, with the same arguments."""
        self._add(tree.Enter(self._stage, self._parameters, here()))

    def apply(self, lemma: Declared, *arguments: Vertices, alternatives: Sequence[Vertices] = ()) -> None:
        """Go on by a lemma, with these arguments or with one of the alternative lists of arguments."""
        bindings = tuple(map(names_of, chain([arguments], alternatives)))
        if any(is_family(name) for binding in bindings for name in binding):
            raise InputError("a lemma takes a fixed number of vertices, and this list has no fixed length")
        self._add(tree.Apply(self._builder.lemma(lemma), bindings, here()))

    def __repr__(self) -> str:
        return "`play`"

    def _add(self, step: tree.Step) -> None:
        self._no_unused_case()
        self._steps += 1
        if self._steps > MAX_STEPS:
            raise PastLimit(f"a stage may have at most {MAX_STEPS} steps; loop with play.again()")
        self._open_split = None
        self._blocks[-1].append(step)

    def _choose(
        self, vertices: Sequence[Vertex], among: Vertices | None, condition: Condition, key: Count | None = None
    ) -> None:
        choice = exists(vertices, among, Condition(settled(condition.formula)))
        formula = choice.body
        if key is not None:
            rivals = names_of(new_vertices(list(map(tree.label, choice.names))))
            formula = best(choice, cast(f.AtLeast, settled(f.AtLeast(key.terms, 0))).terms, rivals)
        # Among listed vertices, the solvers see for themselves that one is best.
        ranked = key is not None and (choice.among is None or any(map(is_family, choice.among)))
        self._add(tree.Choose(choice.names, choice.among, formula, here(), ranked))

    def _none_so_far(self) -> f.Formula:
        """That no case of the open split applies.

        A rule's condition holds those before it, so to repeat them in full would double its size each time.

        Short splits do so all the same, as their formulas are released.
        """
        cases = self._open_split.cases if self._open_split else ()
        return f.conjoin(map(f.negate, map(_applies, cases) if len(cases) <= _NESTED_RULES else self._alternatives))

    def _case(
        self,
        title: str,
        given: object,
        close: Callable[[], _Bound],
        last: bool = False,
        own: f.Formula | None = None,
    ) -> Any:
        """The context manager of one case.

        `as` gets `given`. After the body, `close` gives the names that the case binds, and its condition.

        `own` is what a rule asks, apart from the failure of the cases before it.
        """
        check_depth("cases", len(self._blocks))
        title = _title(title)
        self._no_unused_case()
        where = self._unused_case = here()

        @contextmanager
        def record() -> Iterator[object]:
            split, self._open_split, self._unused_case = self._open_split, None, ""
            earlier = self._alternatives if split else ()
            self._blocks.append([])
            yield given
            with script_errors(where):
                names, condition = close()
                case = tree.Case(title, names, settled(condition), tuple(self._blocks.pop()), where)
            if split is not None:
                self._blocks[-1].pop()
            split = replace(split, cases=(*split.cases, case)) if split else tree.Split((case,), where)
            self._add(split)
            self._open_split, self._alternatives = None if last else split, (*earlier, own or _applies(case))

        return record()

    def _no_unused_case(self) -> None:
        if self._unused_case:
            raise InputError("a case must be opened by `with`, as in `with play.case(...):`", self._unused_case)

    def _finish(self) -> tuple[tuple[tree.Assertion, ...], tuple[tree.Step, ...]]:
        self._no_unused_case()
        if len(self._blocks) > 1:
            raise InputError("a case was left by an exception that the script then caught")
        return tuple(self._invariant), tuple(self._blocks[0])


def _binding(
    condition: Condition | bool | Predicate, name: str = "", names: Sequence[str] | None = None
) -> tuple[object, Callable[[], _Bound]]:
    """Returns what `as` gets in a case, and a function that closes the case once its body is written."""
    name = _title(name)
    if isinstance(condition, CopyCondition):
        copy = Copy(condition, name)
        return copy, copy._close
    if not callable(condition):
        formula = formula_of(condition)
        return None, lambda: ((), formula)
    vertices = new_vertices(parameter_names(condition) if names is None else names)
    formula = formula_of(called(condition, *vertices))
    return vertices, lambda: (names_of(vertices), formula)


def _rank(function: Callable[..., object], vertices: Sequence[Vertex]) -> Count:
    if not isinstance(key := called(function, *vertices), Count):
        raise InputError(f"least= and greatest= need a count, not {key!r}")
    return key


def _title(text: object) -> str:
    """Returns a title as text. A condition in its place would otherwise go unchecked."""
    if isinstance(text, Condition | bool) or callable(text):
        raise InputError(f"text is needed here, not {text!r}; a step takes one condition, so join several with &")
    return str(text)


def _name(text: object) -> str:
    if isinstance(text, Vertex | Edge | Condition | bool | list | tuple) or callable(text):
        raise InputError(f"a new name such as 'a' is needed here, not {text!r}")
    return str(text)


def _applies(case: tree.Case) -> f.Formula:
    return _exists(case.names, case.condition)


def _exists(names: tuple[str, ...], formula: f.Formula) -> f.Formula:
    return f.Exists(names, None, formula) if names else formula
