"""A first proof script for a target."""

import keyword
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.tasks import load_tasks
from ramseycheck.derive import words
from ramseycheck.derive.recipe import Distraction, readings, recipe, unused_names
from ramseycheck.derive.source import SCRIPT, command, comment, hypergraph_lines, import_statement, literal
from ramseycheck.derive.strategies.schema import draw_script, plans, why_no_schema
from ramseycheck.formats.names import named_target
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.scratch import scratch_folder
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.verdict import Verdict
from ramseycheck.storage.files import write_whole
from ramseycheck.wording import listed, quoted

# The names that the script uses, or that its comments tell her to use.
_TAKEN = {
    *("DOES_NOT_LOSE", "WINS", "P1", "P2", "Game", "Hypergraph", "Play", "Vertex", "TARGET", "GAME", "ALMOST", "EDGES"),
    *("distraction_lemma", "lemma", "parameter", "read_target", "theorem", "unclaimed"),
    *("play", "distraction", "corollary", "draw", "win"),
}
_COROLLARY_SECONDS = 10

Variables = Mapping[str, str]


def starts_from_schema(target: Hypergraph, player: Player) -> bool:
    return player is Player.SECOND and why_no_schema(target) is None


def next_command(target: Hypergraph, player: Player, path: Path) -> str:
    if starts_from_schema(target, player):
        return command("infer", path, "-o", path.with_stem(f"{path.stem}_inferred"))
    return command("check", path)


def script_text(target: Hypergraph, player: Player, path: Path) -> str:
    run = next_command(target, player, Path(path.name))
    if starts_from_schema(target, player):
        advice = "NEXT STEP: the stages at the end have no invariants yet. State some, or have them inferred:"
        return draw_script(target, plans(target)[0], [advice, f"    {run}"])
    found, variables = recipe(target), _variables(target)
    lemma = found.lemmas[0] if found.lemmas and player is Player.SECOND else None
    body = [*_target(target), "GAME = Game(TARGET)"]
    if lemma:
        body += ["", *_lemma(lemma, len(found.lemmas))]
        if lemma.holds.edges and not lemma.holds.isolated:
            corollary = list(_corollary(lemma, variables))
            body += corollary if _is_proved("\n".join([*body, *corollary])) else []
    elif player is Player.SECOND:
        body += ["", *comment(f"No distraction lemma is derived: {found.reason}.")]
    code = "\n".join([*body, "", "", *_theorem(target, player, lemma, variables), ""])
    question = "Can P1 win" if player is Player.FIRST else "Can P2 draw"
    heading = f'"""{question} the strong game for this target? A first attempt, to be improved."""'
    return "\n\n".join([heading, *comment(f"Check it with: {run}"), import_statement(code), code])


def _is_proved(code: str) -> bool:
    with scratch_folder() as folder:
        draft = folder / "draft.py"
        write_whole(draft, f"{import_statement(code)}\n{code}", SCRIPT)
        tasks = load_tasks([str(draft)], {})
    [result] = Run(tasks, Settings(jobs=1, search=0), Deadline(_COROLLARY_SECONDS)).check()
    return result.verdict is Verdict.PROVED


def _target(target: Hypergraph) -> list[str]:
    name = target.name.partition(" lifted")[0]
    named = named_target(name)
    if named and named.uniformity <= target.uniformity and named.lift(target.uniformity) == target:
        lift = f", lift={target.uniformity}" if target.uniformity > named.uniformity else ""
        return [f"TARGET = read_target({literal(name)}{lift})"]
    return hypergraph_lines("TARGET", target.edges, {role: members for role, members in target.roles if members})


def _lemma(lemma: Distraction, lemmas: int) -> Iterator[str]:
    yield "# The distraction lemma, derived from the target. Each check proves it again."
    yield from comment(*(f"  {line}" for line in words.statement(lemma)))
    yield from comment(f"Its arguments are {listed(list(map(quoted, lemma.parameters)))}.")
    if lemmas > 1:
        yield f"# `ramseycheck lemma` states all {lemmas} such lemmas. The second is distraction_lemma(TARGET, 2)."
    yield "distraction = distraction_lemma(TARGET)"


def _corollary(lemma: Distraction, variables: Variables) -> Iterator[str]:
    edges = lemma.edges_in_play
    parameters = [variables[vertex] for vertex in lemma.parameters]
    yield ""
    yield "# The target less one vertex. Its ends are where P2's threats and P1's blocks go."
    yield from hypergraph_lines("ALMOST", lemma.holds.edges, {"ends": lemma.parameters})
    yield f'EDGES = parameter("edges", {edges})  # try --set edges={edges + 1}, and more'
    yield from ("", "")
    yield '@lemma(f"Distraction against at most {EDGES} edges", GAME, P2, DOES_NOT_LOSE, to_move=P2)'
    yield f"def corollary(play: Play, {', '.join(f'{name}: Vertex' for name in parameters)}) -> None:"
    yield '    """A lemma of your own looks like this. `ramseycheck lemma` finds the best bound for it."""'
    yield f'    play.given(P2.has(ALMOST, ends=({", ".join(parameters)})), "P2 lacks one vertex of the target")'
    yield '    play.given(P1.count() <= EDGES, f"P1 has at most {EDGES} edges")'
    yield '    play.given(~P1.threatens(), "P1 has no threat")'
    yield f"    {_application(lemma, variables, lemma.parameters)}"


def _theorem(target: Hypergraph, player: Player, lemma: Distraction | None, variables: Variables) -> Iterator[str]:
    wanted, opponent = lemma.holds.edges if lemma else target.edges, player.other
    if player is Player.FIRST:
        yield from ('@theorem("P1 wins", GAME, P1, WINS)', "def win(play: Play) -> None:")
    else:
        yield from ('@theorem("P2 does not lose", GAME, P2, DOES_NOT_LOSE)', "def draw(play: Play) -> None:")
    plan = "builds what the lemma needs" if lemma else "builds the target"
    yield f'    """{player} {plan}, and pays no heed to {opponent}. The check shows what comes of that."""'
    if player is Player.SECOND:
        yield "    play.opponent_moves()"
    yield ""
    yield f"    # {opponent} cannot have taken an edge that has a fresh vertex."
    named: dict[str, None] = {}
    left = list(wanted)
    while growing := [edge for edge in left if not named.keys() >= set(edge)]:
        edge = max(growing, key=lambda each: len(named.keys() & each))
        yield from _fresh([vertex for vertex in edge if vertex not in named], variables)
        yield from _move(edge, variables)
        named |= dict.fromkeys(edge)
        left.remove(edge)
    if left:
        yield from _advice(player, left[0], [edge for edge in wanted if edge not in left], variables)
    for edge in left:
        yield from _move(edge, variables)
    yield ""
    yield "    # AFTER THAT:" if left else "    # NEXT STEP:"
    if lemma is None:
        if player is Player.FIRST:
            yield "    # P1 must make two threats at once. She must also answer his, after each of his moves:"
        else:
            yield "    # P1 moves first, so she wins a race. P2 must answer her threats, after each of her moves:"
        yield f'    #     with play.case("{opponent} threatens", {opponent}.threatens()):'
        yield "    #         play.block()"
        yield "    #     with play.otherwise():"
        yield "    #         ..."
        return
    yield "    # The checker asks whether the lemma's hypotheses hold here. If P1 can have a threat by now, split off"
    yield '    # that case with `with play.case("she threatens", P1.threatens()):`, and begin it with play.block().'
    yield from _fresh(lemma.holds.isolated, variables)
    yield f"    {_application(lemma, variables, [*named, *lemma.holds.isolated])}"


def _advice(player: Player, edge: Sequence[str], built: Sequence[Sequence[str]], variables: Variables) -> Iterator[str]:
    """Advise on relabelling. The vertices that are in all the edges so far keep their roles."""
    free = list(dict.fromkeys(v for each in built for v in each if not all(v in other for other in built)))
    chosen, among = (", ".join(variables[v] for v in free if v in group) for group in (edge, free))
    taken = ", ".join(variables[vertex] for vertex in edge)
    yield ""
    yield "    # NEXT STEP:"
    yield f"    # {player.other} can take the next edge first. Take spare edges above, and settle the vertices'"
    yield f"    # roles only now, where {player.other} has left room. With `unclaimed` imported, that begins like this:"
    yield f"    #     {chosen} = play.choose(lambda {chosen}: unclaimed({taken}), among=[{among}])"


def _application(lemma: Distraction, variables: Variables, named: Sequence[str]) -> str:
    """The line that applies the lemma to its own vertices, or to the others that the same edges offer."""
    ways = [[binding[name] for name in lemma.parameters] for other, binding in readings(lemma) if other is lemma]
    first, *others = (", ".join(variables[vertex] for vertex in way) for way in ways if set(way) <= set(named))
    alternatives = f", alternatives=[{', '.join(f'({way})' for way in others)}]" if others else ""
    return f"play.apply(distraction, {first}{alternatives})"


def _fresh(vertices: Iterable[str], variables: Variables) -> list[str]:
    return [f"    {variables[vertex]} = play.fresh({literal(vertex)})" for vertex in vertices]


def _move(edge: Sequence[str], variables: Variables) -> list[str]:
    return [f"    play.claim({', '.join(variables[vertex] for vertex in edge)})", "    play.opponent_moves()"]


def _variables(target: Hypergraph) -> Variables:
    """Give each vertex a variable: the user's own name where Python allows it, and else one like it."""
    plain = {name for name in target.vertices if re.fullmatch("[A-Za-z][A-Za-z0-9_]*", name)}
    variables = {name: name for name in plain if name not in _TAKEN and not keyword.iskeyword(name)}
    for name in target.vertices:
        if name not in variables:
            taken = set(variables.values())
            like = f"v{name}" if re.fullmatch("[0-9]+", name) else ""
            variables[name] = like if like and like not in taken else unused_names("w", 1, taken)[0]
    return variables
