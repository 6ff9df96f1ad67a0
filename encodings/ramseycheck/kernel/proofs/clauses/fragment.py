"""Which formulas a window can decide: finitely many witnesses, then only universal statements."""

from typing import assert_never

from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.language import formula as f

_ALTERNATION = (
    "the proof would have to assume 'for every vertex there is ...' over the whole board here, "
    "which no finite window captures; let one of the two range over named vertices, with among=..."
)
_TWO_COUNTS = (
    "this compares two unbounded counts (in a stage or lemma, every count of edges is one, degrees too); "
    "compare each with a number, or count over named vertices"
)
_PROGRESS = "this compares progress with a count; compare each with a number"
_NESTED_COUNT = "what is counted over the whole board or position must not itself range over it; use among=..."


def unstatable(formula: f.Formula, arbitrary_start: bool) -> str:
    """Why no window can assume the formula on a board that is not fixed; or nothing, if one can."""

    def visit(node: f.Formula, sign: bool, inside: str) -> None:
        match node:
            case f.Not(body):
                visit(body, not sign, inside)
            case f.All(parts):
                for part in parts:
                    visit(part, sign, inside)
            case f.Exists(names, among, body):
                visit(body, sign, quantify(sign, inside) if names and among is None else inside)
            case f.HasCopy(_, places):
                if node.more:
                    raise InputError(_PROGRESS)
                if None in places:
                    quantify(sign, inside)
            case f.AtLeast(terms):
                signs = {(weight > 0) == sign for weight, term in terms if unbounded(term, arbitrary_start)}
                if len(signs) > 1:
                    raise InputError(_TWO_COUNTS)
                within = quantify(signs.pop(), inside) if signs else inside
                for weight, term in terms:
                    body = term.body if isinstance(term, f.VertexCount | f.EdgeCount) else term
                    visit(body, (weight > 0) == sign, "count" if unbounded(term, arbitrary_start) else within)
            case f.Equal() | f.Incident() | f.SameEdge() | f.IsEdge() | f.OnBoard() | f.Owns():
                pass
            case _:
                assert_never(node)

    def quantify(existential: bool, inside: str) -> str:
        if inside == "count":
            raise InputError(_NESTED_COUNT)
        if inside and existential:
            raise InputError(_ALTERNATION)
        return "" if existential else "universal"

    try:
        visit(formula, True, "")
    except InputError as error:
        return error.message
    return ""


def unbounded(term: f.Summand, arbitrary_start: bool) -> bool:
    """Whether a count ranges over more than the moves of the path."""
    return isinstance(term, f.VertexCount) or (isinstance(term, f.EdgeCount) and arbitrary_start)
