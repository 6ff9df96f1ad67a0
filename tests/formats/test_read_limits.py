"""Input past a documented limit is refused, and input within the limits cannot exhaust the machine."""

from __future__ import annotations

import subprocess
import sys

import networkx
import pytest

from ramseycheck import InputError
from ramseycheck.derive import analysis, recipe
from ramseycheck.formats import listing, positions, source
from ramseycheck.kernel.game import hypergraph
from support.own_targets import ROOT, read_target

FULL = source.MAX_BYTES - 1000
LAUGHS = '<!DOCTYPE g [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;&a;">]><graphml>&b;</graphml>'

PAST_A_LIMIT = {
    "bytes": ("0 1\n" * 300_000, "at most 1,000,000 bytes"),
    "rows": ("0 1\n" * 10_001, "at most 10,000 rows"),
    "words": ("a " * 100_001, "at most 100,000 names"),
    "dashed edges": ("0-1 " * 10_001, "at most 10,000 rows"),
    "bracketed edges": ("(0,1)" * 10_001, "at most 10,000 rows"),
    "neighbours": ("0:" + " 1" * 10_001, "at most 10,000 rows"),
    "brackets": ("[" * 100_000, "nested at most 32"),
    "JSON": ('{"incidences":' + "[" * 100_000, "nested at most 32"),
    "DOT": ("graph {" + "a " * 100_001 + "}", "at most 100,000 characters"),
    "entities": (LAUGHS, "entity declarations"),
    "digits": ('{"incidences": [{"edge": ' + "1" * 9_000 + "}]}", "too many digits"),
    "name": ("a " + "b" * 101 + "\na c\n", "at most 100 characters"),
    "vertices": ("".join(f"0 {i}\n" for i in range(1, 65)), "at most 64 vertices"),
    "edges": ("\n".join(networkx.generate_edgelist(networkx.complete_graph(24))), "at most 256 edges"),
    "uniformity": ("a-b-c-d-e-f-g-h-i", "2 to 8 vertices"),
    "sparse6": (":~~~~~~~~", "too many vertices"),
    "graph6": (">>graph6<<~~~~~~~~", "too many vertices"),
    "DIMACS": ("p edge 999999999 1\ne 1 2\n", "at most 10,000"),
    "matrix": (("0 " * 300 + "\n") * 300, "at most 64 vertices"),
    "family": ("K999999999", "at most 64 vertices"),
}


@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_past_a_limit(tmp_path, kind):
    text, cause = PAST_A_LIMIT[kind]
    (tmp_path / "g").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_target(tmp_path / "g")


def test_at_the_limits(tmp_path):
    star = "".join(f"0 {i}\n" for i in range(1, 64))
    (tmp_path / "g").write_text(star + "#" * (source.MAX_BYTES - len(star)))
    assert len(read_target(tmp_path / "g").vertices) == 64
    assert len(read_target("K16,16").edges) == 256
    assert len(read_target("[" * 31 + "(0, 1), (1, 2)" + "]" * 31).edges) == 2


# Shapes on which a careless pattern or loop takes quadratic time, as a start and a part that is repeated.
UNITS = [
    " ",
    "\t",
    "\t ",
    "\n",
    "a",
    "1",
    "-",
    "a-",
    "a ",
    "1 ",
    "1,",
    ",",
    ";",
    '"',
    "'",
    "' ",
    "{",
    "a {",
    "a:",
    "a:[1]",
]
UNITS += ["(1", "\\", '\\"', "<", "0", "0 1 ", "#", "a\n", "~\n", "1.", "a,b ", "{'a':", "$", "=", "_{", ")", "\u0301"]
UNITS += ["\n#", "A b: 1\n", ">>> a(\n", "Out[1]= a\n", "(*", "e1(", "V={", "graph {\n", "graph [", "0 1  ", "K3\n"]
STARTS = [
    "",
    "0 1\n",
    "[(0,1),",
    '{"a":',
    "{0:[1],",
    "<graphml>",
    "graph [\n",
    "K3\n",
    "p edge 2 1\n",
    "a: b\nb: ",
    "from,to\na,",
]
STARTS += ["$E=\\{", "Graph 1, order 9.\n", "graph {\n"]
READ_ALL = """
import resource, sys
from ramseycheck import InputError
from ramseycheck import read_target
resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))
for file in sys.argv[1:]:
    used = int(sum(resource.getrusage(resource.RUSAGE_SELF)[:2]))
    resource.setrlimit(resource.RLIMIT_CPU, (used + 10, -1))
    print(file, flush=True)
    try:
        read_target(file)
    except InputError as error:
        assert len(str(error)) < 1000
"""


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the limits on memory and CPU are Linux's")
@pytest.mark.parametrize("start", STARTS)
def test_the_largest_files_take_seconds_and_under_a_gigabyte(tmp_path, start):
    files = [tmp_path / f"{i}.txt" for i in range(len(UNITS))]
    for file, unit in zip(files, UNITS, strict=True):
        file.write_text(start + unit * (FULL // len(unit.encode())) + "x")
    done = subprocess.run([sys.executable, "-P", "-c", READ_ALL, *files], capture_output=True, text=True)
    assert done.returncode == 0, (UNITS[len(done.stdout.split()) - 1], done.stderr[-500:])


def test_the_limits_are_documented():
    text = (ROOT / "docs" / "reference" / "limits.md").read_text()
    limits = [
        source.MAX_BYTES,
        source.MAX_DEPTH,
        source.MAX_ROWS,
        source.MAX_WORDS,
        listing.MAX_NAME,
        positions.MAX_EDGES,
    ]
    limits += [hypergraph.MAX_VERTICES, hypergraph.MAX_EDGES, hypergraph.MAX_UNIFORMITY, analysis.MAX_THREATS]
    limits += [recipe.MAX_VERTICES, recipe.MAX_EDGES, recipe.MAX_UNIFORMITY, recipe.MAX_CANDIDATES]
    assert [limit for limit in limits if f" {limit:,} " not in text] == []
