"""A formula as a line of script."""

from collections.abc import Mapping
from dataclasses import replace

from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Player
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.positions.shape import paged


def script_line(node: f.Formula, spelling: Mapping[str, str]) -> str | None:
    """Write the formula, or None if it needs a name with no spelling. Such a vertex of a copy may lie anywhere."""
    if isinstance(node, f.HasCopy):
        node = replace(node, places=tuple(name if name in spelling else None for name in node.places))
    return _condition(node, spelling) if f.free_names(node) <= spelling.keys() else None


def _condition(node: f.Formula, spelling: Mapping[str, str]) -> str:
    """Write the formula as text that binds more tightly than ~, & and |."""
    match node:
        case f.Not(f.Not(body)):
            return _condition(body, spelling)
        case f.Not(f.All(parts)):
            return f"any_of([{', '.join(_condition(f.negate(part), spelling) for part in parts)}])"
        case f.Not(body):
            return f"~{_condition(body, spelling)}"
        case f.All(parts):
            return f"all_of([{', '.join(_condition(part, spelling) for part in parts)}])"
        case f.Equal(one, other) | f.SameEdge(one, other):
            return f"({_edge(one, spelling)} == {_edge(other, spelling)})"
        case f.Incident(vertex, edge):
            return f"{_edge(edge, spelling)}.contains({spelling[vertex]})"
        case f.IsEdge(vertices):
            return f"(unclaimed({_vertices(vertices, spelling)}) | EITHER.owns({_vertices(vertices, spelling)}))"
        case f.OnBoard(name, part):
            return f"{spelling[name]}.on({part + 1})"
        case f.Owns(players, edge, time):
            return f"{_side(players, time, spelling)}.owns({_vertices(edge, spelling)})"
        case f.Exists((), _, body):
            return _condition(body, spelling)
        case f.Exists(names, among, body):
            within = "" if among is None else f", among=[{_vertices(among, spelling)}]"
            return f"some({_function(names, body, spelling)}{within})"
        case f.HasCopy():
            return _copy(node, spelling)
        case f.AtLeast(terms, bound):
            total = " + ".join(("" if times == 1 else f"{times} * ") + _count(term, spelling) for times, term in terms)
            return f"({total or 'count([])'} >= {bound})"


def _count(term: f.Summand, spelling: Mapping[str, str]) -> str:
    match term:
        case f.VertexCount(name, body):
            return f"count({_function((name,), body, spelling)})"
        case f.EdgeCount(name, players, body, time):
            which = "" if body == f.TRUE else _function((name,), body, spelling)
            return f"{_side(players, time, spelling)}.count({which})"
    return f"count([{_condition(term, spelling)}])"


def _function(names: tuple[str, ...], body: f.Formula, spelling: Mapping[str, str]) -> str:
    depth = sum(not text.startswith("@") for text in spelling.values())
    bound = {name: f"u{i}" for i, name in enumerate(names, depth + 1)}
    return f"lambda {', '.join(bound.values())}: {_condition(body, {**spelling, **bound})}"


def _copy(node: f.HasCopy, spelling: Mapping[str, str]) -> str:
    pattern, names = _pattern(node.pattern)
    placed = zip(node.pattern.vertices, node.places, strict=True)
    arguments = ", ".join([pattern, *(f"{names[vertex]}={spelling[name]}" for vertex, name in placed if name)])
    side = _side(node.players, node.time, spelling)
    if node.least == node.pattern.size:
        return f"{side}.has({arguments})"
    return f"({side}.progress({arguments}) >= {node.least})"


def _pattern(pattern: Hypergraph) -> tuple[str, dict[str, str]]:
    """The pattern, with names for its vertices that can be keywords."""
    shape = paged(pattern)
    if shape and (family := shape.family()):
        standard = paged(family[1])
        assert standard is not None
        return family[0], dict(zip(shape.vertices, standard.vertices, strict=True))
    names = {vertex: f"v{i}" for i, vertex in enumerate(pattern.vertices, 1)}
    edges = " ".join("-".join(names[vertex] for vertex in edge) for edge in pattern.edges)
    return f'Hypergraph.of("{edges}")', names


def _side(players: tuple[Player, ...], time: f.Time, spelling: Mapping[str, str]) -> str:
    return ("EITHER" if len(players) > 1 else str(players[0])) + (f".at({spelling[time]})" if time else "")


def _edge(term: f.EdgeTerm, spelling: Mapping[str, str]) -> str:
    return spelling[term] if isinstance(term, str) else f"edge({_vertices(term, spelling)})"


def _vertices(term: f.EdgeTerm, spelling: Mapping[str, str]) -> str:
    return spelling[term] if isinstance(term, str) else ", ".join(spelling[name] for name in term)
