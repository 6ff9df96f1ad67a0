"""Real plays against a strategy: random, hostile, given as a list of edges, or all of them."""

from itertools import islice

from ramseycheck.kernel.game.copies import edges_of, winning_edge
from ramseycheck.kernel.game.position import edge_list
from ramseycheck.kernel.game.referee import IllegalPlay
from ramseycheck.kernel.proofs.language import interpreter, tree
from ramseycheck.kernel.proofs.language.interpreter import Decision, Start
from ramseycheck.positions.progress import best_copy


def random_play(claim, random, hostility, moves, start=None):
    """She blocks threats, and otherwise builds on her best copy with probability `hostility`."""
    state = interpreter.begin(claim, start or Start(), checking=False)
    while not state.over and len(state.referee.line) < moves:
        edges = _wanted(state, random.random() < hostility) if state.opponent_to_decide else []
        options = [Decision(tuple(sorted(edge))) for edge in edges] or list(islice(interpreter.options(state), 5000))
        state = interpreter.decide(state, random.choice(options))
    return state


def _wanted(state, building):
    referee = state.referee
    if referee.rules.avoiding:
        return []
    if block := winning_edge(referee.target, referee.position, [referee.to_move.other], referee.board):
        return [block]
    _, copy = best_copy(referee.target, referee.position, referee.to_move, referee.board) if building else (0, None)
    return [edge for edge in edges_of(referee.target, copy) if edge not in referee.position.claimed] if copy else []


def following(claim, text, checking=True):
    """Every way in which the strategy can play this line from the empty board."""
    edges = tuple(edge_list(text))

    def extend(state):
        played = state.referee.line
        if played[: len(edges)] != edges[: len(played)]:
            return
        if state.over or (len(played) >= len(edges) and state.opponent_to_decide):
            yield from [state] if len(played) >= len(edges) else []
            return
        if state.opponent_to_decide:
            options = [Decision(tuple(sorted(edges[len(played)])))]
        elif isinstance(state.steps[0], tree.Fresh) and len(played) < len(edges):
            options = [Decision((vertex,)) for vertex in sorted(edges[len(played)])]
        else:
            options = interpreter.options(state)
        for option in options:
            try:
                after = interpreter.decide(state, option)
            except IllegalPlay:
                continue
            yield from extend(after)

    return extend(interpreter.begin(claim, Start(), checking))


def exhaustive_verdict(claim, size=None):
    """Plays every line, with no solver."""
    verdict, waiting = "proved", [interpreter.begin(claim, Start(size=size))]
    while waiting:
        state = waiting.pop()
        if state.loss:
            return "refuted"
        verdict = "gap" if state.failures else verdict
        if not state.over:
            waiting += [interpreter.decide(state, option) for option in interpreter.options(state)]
    return verdict


def stage_visits(claim, final):
    """Each claim or lemma whose stage the play enters, with the start there and the decisions that follow."""
    yield claim, final.start, final.decisions
    state = interpreter.begin(claim, final.start, checking=False)
    for done, decision in enumerate(final.decisions, 1):
        state = interpreter.decide(state, decision)
        for index, stage in enumerate(state.following.stages):
            if not state.over and state.steps == stage.body:
                arguments = tuple(state.scope[name] for name in stage.names)
                start = Start(state.referee.position, arguments, state.referee.board.order, index)
                yield state.following, start, final.decisions[done:]
