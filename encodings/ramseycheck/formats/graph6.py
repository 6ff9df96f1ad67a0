"""graph6 and sparse6, checked here and then decoded by networkx, which would read some bad bytes as a graph."""

import re
from typing import Any

from ramseycheck.formats.listing import Listing, Row
from ramseycheck.formats.source import Source, shown
from ramseycheck.kernel.game.hypergraph import MAX_EDGES, MAX_VERTICES

HEADER = re.compile(r">>(?:graph|sparse|digraph)6<<")
_QUOTED = re.compile(r"""(?:(?:\w+ ?= ?)?Graph\()?b?['"]([^'"]+)['"]\)?""")
_MAX_SPARSE_BYTES = 4 * MAX_EDGES


def is_code(text: str) -> bool:
    """Whether the text is sound graph6, or has a mark that only graph6 and its relatives have."""
    return bool(HEADER.search(text) or re.fullmatch("[:&][?-~]+", _bare(text))) or not _fault(_bare(text))


def read_code(text: str, line: int, source: Source) -> Listing:
    code = _bare(text)
    name = "sparse6" if code[:1] == ":" else "graph6"
    if fault := _fault(code):
        raise source.error(f"this {name} code {fault}", line)
    import networkx

    decode: Any = networkx.from_sparse6_bytes if code[0] == ":" else networkx.from_graph6_bytes
    graph = decode(code.encode())
    edges = [Row(tuple(map(str, edge)), line) for edge in sorted(map(sorted, graph.edges()))]
    return Listing(name, edges, list(map(str, graph)))


def _bare(text: str) -> str:
    """The code without its header. Sage and networkx print it as Python prints a string."""
    quoted = _QUOTED.fullmatch(text)
    return HEADER.sub("", re.sub(r"\\(\\)|\\n$", r"\1", quoted[1]) if quoted else text).strip()


def _fault(code: str) -> str:
    if code[:1] == "&":
        return "is digraph6, and a target has no directions"
    if bad := re.search("[^?-~]", code.removeprefix(":")):
        return f"is damaged: the character {shown(bad[0])} is outside graph6, which uses only ? to ~"
    digits = [ord(character) - 63 for character in code.removeprefix(":")]
    if digits and digits[0] < 63:
        vertices, rest = digits[0], digits[1:]
    elif len(digits) < 4:
        return "is too short to give its number of vertices"
    else:
        vertices, rest = digits[1] << 12 | digits[2] << 6 | digits[3], digits[4:]
    if vertices > MAX_VERTICES:
        return f"has too many vertices: a target may have at most {MAX_VERTICES}"
    if code[0] == ":":
        return f"has too many edges: a target may have at most {MAX_EDGES}" if len(rest) > _MAX_SPARSE_BYTES else ""
    bits = vertices * (vertices - 1) // 2
    if len(rest) != (needed := -(-bits // 6)):
        length = "short" if len(rest) < needed else "long"
        return f"is too {length} for its {vertices} vertices: they need {needed} more characters, not {len(rest)}"
    return "has bits set past its last pair of vertices" if rest and rest[-1] % (1 << -bits % 6) else ""
