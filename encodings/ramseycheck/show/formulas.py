"""An obligation as a DIMACS file, with comments that name its variables."""

from collections.abc import Iterator

from ramseycheck.check.settle import Answer, Status
from ramseycheck.check.watching import WatchedEncoding
from ramseycheck.kernel.proofs.clauses.circuit import TRUE
from ramseycheck.kernel.proofs.clauses.refutation import write_dimacs
from ramseycheck.kernel.proofs.clauses.window import FreeEdge, WindowEdge
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.language.tree import Claim, label
from ramseycheck.kernel.proofs.path import Obligation, Pick
from ramseycheck.solving.qbf.bounded import comment


def obligation_file(claim: Claim, obligation: Obligation, answer: Answer) -> bytes:
    """The formula, with the instances that the answer needed."""
    encoding = WatchedEncoding.derive(obligation, answer.instances)
    circuit, holds = encoding.finish(), answer.status is Status.IMPOSSIBLE
    comments = [
        f"Claim: {claim.title}, in {claim.game}",
        f"Obligation, at {obligation.where}: {obligation.text}",
        f"Cases: {' > '.join(obligation.cases) or 'none'}",
        f"It holds if this formula is unsatisfiable, and CaDiCaL found {'that it is' if holds else 'a model'}.",
        "The terms t0, t1, ... stand for vertices, and the free edges e0, e1, ... for edges. They may coincide.",
        *_glossary(encoding),
        *(f"variable {number}: {name}" for number, name in sorted(_variables(encoding).items())),
        "Every other variable is fixed by a unit clause, or is auxiliary, such as a gate or a counter's cell.",
    ]
    return write_dimacs(circuit.variables, circuit.clauses, map(comment, comments))


def _glossary(encoding: WatchedEncoding) -> Iterator[str]:
    """Say which term each of the script's names is. Any other term is a witness, or a vertex of a finite board."""
    origin = encoding.obligation.origin
    for (name, _), meaning in zip(origin.parameters, encoding.arguments, strict=True):
        if isinstance(meaning, int | FreeEdge):
            yield f"{_edge(meaning) if isinstance(meaning, FreeEdge) else f't{meaning}'} is {label(name)}"
    for name, term in zip(tree.numbered_vertices(origin.game), encoding.window.board_terms, strict=False):
        yield f"t{term} is the board's vertex {label(name)}"
    events = [event for event in encoding.obligation.events if isinstance(event, Pick | tree.OpponentMove)]
    for event, (chosen, _) in zip(events, encoding.decisions, strict=True):
        if isinstance(event, Pick) and isinstance(chosen, tuple):
            yield from (f"t{term} is {label(name)}" for name, term in zip(event.names, chosen, strict=True))
    for number, (player, edge) in enumerate(encoding.grounder.moves, 1):
        yield f"move {number}: {player} claims {_edge(edge)}"


def _variables(encoding: WatchedEncoding) -> dict[int, str]:
    window = encoding.window
    literals = [(TRUE, "true")]
    for term in range(len(window)):
        literals += [(window.equal(term, other), f"t{other} = t{term}") for other in range(term)]
    for edge in window.free_edges:
        literals += [(literal, f"{_edge(edge)} holds t{term}") for term, literal in enumerate(edge.holds)]
        literals += [(literal, f"e{other} = {_edge(edge)}") for other, literal in enumerate(edge.same)]
        literals += [(literal, f"{_edge(edge)} = {_edge(terms)}") for terms, literal in edge.spelled.items()]
    for owned, owners in window.start_edges.items():
        for (layer, player), literal in owners.items():
            when = f"at the earlier time {layer}" if layer else "at the start"
            literals.append((literal, f"{player} owns {_edge(owned)} {when}"))
    # Constants name no variable, and a variable keeps its first name.
    return {literal: name for literal, name in reversed(literals) if literal > 0}


def _edge(edge: WindowEdge) -> str:
    return f"e{edge.index}" if isinstance(edge, FreeEdge) else "-".join(f"t{term}" for term in edge)
