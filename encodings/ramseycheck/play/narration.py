"""What the terminal says about a match: each move and its reason, the position, and the end."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from ramseycheck.kernel.game.position import Edge, edge_text, in_order
from ramseycheck.kernel.game.rules import BOTH
from ramseycheck.kernel.proofs.language.interpreter import State
from ramseycheck.kernel.proofs.language.tree import Kind, label
from ramseycheck.play.match import Match
from ramseycheck.show.explain.faults import Fault
from ramseycheck.show.pictures.centres import named_centres, off_board
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.show.source_lines import source_line
from ramseycheck.show.terminal import describe_points

_MOST_EDGES_TO_TRY = 66  # on a larger board the unsafe edges are the shorter list


def numbered_moves(match: Match, after: int = 0) -> Iterator[str]:
    """The moves after so many, each of the strategy's with the step of the script, or the rule, that made it."""
    turn, first = match.turn, match.opening.referee.to_move
    for number, edge in enumerate(match.line[after:], after + 1):
        mover = first if number % 2 else first.other
        reason = ""
        if turn.state and mover is not match.you:
            where = turn.state.sources[number - 1]
            completes = edge in turn.referee.copy and number == len(match.line) and turn.referee.winner is mover
            reason = "completes a copy, as any strategy does" if completes else _place(where)
        elif turn.followed and mover is not match.you:
            reason = turn.followed.reasons[(number - 1) // 2]
        yield f"{number:3}. {mover}  {edge_text(edge):12}  {reason}".rstrip()


def last_exchange(match: Match) -> Iterator[str]:
    """The user's move and the reply, with what the script did on the way."""
    yield from numbered_moves(match, len(match.previous.referee.line))
    before, state = match.previous.state, match.turn.state
    if before and state:
        if cases := state.cases[len(before.cases) :]:
            yield f"     The proof enters: {' > '.join(cases)}"
        if names := _new_names(before, state):
            yield f"     In the script, {', '.join(names)}."
        for failure in state.failures[len(before.failures) :]:
            if failure.kind is Kind.STEP_FAILS:
                yield f"     The argument fails at {failure.where}: {failure.text}"
                yield from (f"     {text}" for text in describe_points(Fault(failure, str).points()))


def position(match: Match, centres: Sequence[str] = ()) -> Iterator[str]:
    """Each board as a list of stars, then the edges off the boards, then the threats."""
    referee = match.turn.referee
    scene = Scene(referee.target, referee.position, referee.board, referee.rules)
    owned = [mark for mark in scene.marks if mark.claimed]
    chosen = named_centres(scene, centres)
    rows = []
    for centre in chosen:
        title = f"{edge_text(centre)}-board" if centre else "board"
        for player in BOTH:
            if pairs := [edge - centre for edge in referee.position.edges(player) if centre <= edge]:
                rows.append((title, f"{player}  {'  '.join(_stars(pairs))}"))
                title = ""
    for i, (role, marks) in enumerate(scene.by_role(off_board(owned, chosen)).items()):
        rows.append(("" if i else "elsewhere", f"{role}  {'  '.join(f'+{edge_text(mark.edge)}' for mark in marks)}"))
    if not referee.over and owned:
        rows += _warnings(match, scene)
    width = max((len(title) for title, _ in rows), default=0)
    yield from (f"  {title:{width}}  {text}" for title, text in rows)


def ending(match: Match) -> Iterator[str]:
    referee, state, machine = match.turn.referee, match.turn.state, match.machine.player
    if referee.copy:
        yield f"The copy that ends the game: {_listed(referee.copy)}"
    if referee.over:
        yield {match.you: "You win.", machine: f"{machine} wins.", None: "The board is full: a draw."}[referee.winner]
    if state and state.loss:
        if state.loss.kind is not Kind.OPPONENT_WINS:
            yield f"{_place(state.loss.where)}"
        fault = Fault(state.loss, str)
        yield from describe_points(fault.points())
        yield f"You have beaten the strategy: {fault.headline}."
    elif state and not referee.over:
        yield f"The claim is met: {machine} {state.claim.goal}."


def _warnings(match: Match, scene: Scene) -> Iterator[tuple[str, str]]:
    referee, vertices, uniformity = match.turn.referee, match.vertices, scene.target.uniformity
    if scene.rules.avoiding and vertices and (scene.board.edge_count(uniformity) or 0) <= _MOST_EDGES_TO_TRY:
        unclaimed = set(map(frozenset, scene.board.edges(vertices, uniformity))) - scene.start.claimed
        yield "safe", _listed(edge for edge in unclaimed if not referee.play(edge).copy) or "nothing"
        return
    threats = [mark for mark in scene.marks if not mark.claimed]
    title = "unsafe" if scene.rules.avoiding else "threats"
    for marks in scene.by_role(threats).values():
        yield title, f"{marks[0].player or 'both'}  {_listed(mark.edge for mark in marks)}"
    if not threats:
        yield title, "none"
    yield from (("", f"({note})") for note in scene.footnotes)


def _stars(pairs: Iterable[Edge]) -> Iterator[str]:
    """Groups the edges into stars: x-{p q r} stands for three edges at x. A book is then two stars."""
    left = set(pairs)
    while left:
        degrees = Counter(vertex for pair in left for vertex in pair)
        hub = max(in_order(degrees), key=degrees.__getitem__)
        leaves = in_order(vertex for pair in left if hub in pair for vertex in pair - {hub})
        left = {pair for pair in left if hub not in pair}
        yield f"{hub}-{leaves[0]}" if len(leaves) == 1 else f"{hub}-{{{' '.join(leaves)}}}"


def _new_names(before: State, state: State) -> list[str]:
    """Lists the names that the script has just given, and that are not the vertex's own."""
    known = {(label(name), vertex) for name, vertex in before.names if before.scope.get(name) == vertex}
    given = {label(name): vertex for name, vertex in state.names[len(before.names) :]}
    return [f"{name} is {vertex}" for name, vertex in given.items() if name != vertex and (name, vertex) not in known]


def _listed(edges: Iterable[Edge]) -> str:
    return "  ".join(map(edge_text, sorted(edges, key=lambda edge: [(len(name), name) for name in in_order(edge)])))


def _place(where: str) -> str:
    return f"{where}  {source_line(where)}".rstrip()
