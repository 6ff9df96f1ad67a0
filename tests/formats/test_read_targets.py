"""Targets as users write and save them: each is read rightly, or refused with its cause."""

from __future__ import annotations

import csv
import itertools
from pathlib import Path

import networkx
import pytest

from ramseycheck import Hypergraph, InputError, biclique, book, complete, complete_bipartite, cycle, path
from ramseycheck.formats.positions import position_reading
from ramseycheck.formats.targets import Reading, target_reading
from ramseycheck.kernel.game.copies import isomorphic
from support.own_targets import DATA, ROOT, command, edges, read_target

HIF = ROOT.parent / "shared" / "cases" / "hif"
PAW, PAW_1, LETTERS = "0-1 1-2 0-2 2-3", "1-2 2-3 1-3 3-4", "a-b b-c a-c c-d"
NODES = '<node id="a"/><node id="b"/><node id="c"/>'


def graphml(inside: str, before: str = "") -> str:
    return f'<graphml xmlns="http://graphml.graphdrawing.org/xmlns">{before}<graph>{inside}</graph></graphml>'


@pytest.fixture
def read(tmp_path: Path):
    def saved_and_read(text: str | bytes, name: str = "graph.txt", **options) -> Reading:
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return target_reading(tmp_path / name, **options)

    return saved_and_read


REFUSALS = {
    "mixed-sizes.txt": "mixed-sizes.txt:3: the edge '0 2 3' has 3 vertices, but others have 2",
    "loop.txt": "loop.txt:2: the edge '1 1' is a loop",
    "empty.txt": "no edges",
    "bad-byte.g6": "' ' is outside graph6",
    "truncated.g6": "too short for its 6 vertices",
    "short.col": "fewer edges than the header declares",
}


@pytest.mark.parametrize(("name", "expected"), list(csv.reader((DATA / "targets.csv").read_text().splitlines()))[1:])
def test_known_file(name, expected):
    outcome = command("target", DATA / "targets" / name, "--json")
    if expected.startswith("refuse"):
        assert outcome.code == 2
        assert REFUSALS[name] in outcome.err
    else:
        assert outcome.code == 0
        assert isomorphic(Hypergraph.of(outcome.json["edges"]), Hypergraph.of(expected))
        assert outcome.json["uniformity"] == Hypergraph.of(expected).uniformity


@pytest.mark.skipif(not HIF.is_dir(), reason="put the HIF standard's conformance files in ../shared/cases/hif")
def test_hif_conformance_files():
    valid, invalid = sorted(HIF.glob("HIF-compliant/*.json")), sorted(HIF.glob("HIF-non-compliant/*.json"))
    assert valid
    assert invalid
    for file in valid:
        with pytest.raises(InputError, match=r"there are no edges|has no node|has only one node|is directed"):
            read_target(file)
    for file in invalid:
        with pytest.raises(InputError, match=r"not valid HIF: .+"):
            read_target(file)


@pytest.mark.parametrize(
    ("name", "target"),
    [
        ("K4", complete(4)),
        ("c5", cycle(5)),
        ("P4", path(4)),
        ("K2,3", complete_bipartite(2, 3)),
        ("K_{2,3}", complete_bipartite(2, 3)),
        (" book( 4 ) ", book(4)),
        ("book4", book(4)),
        ("biclique(4, 1)", biclique(4, 1)),
    ],
)
def test_name(name, target):
    assert read_target(name) == target
    assert read_target(name, lift=4) == target.lift(4)


# Each of these is read alike from a file and from the command line.
ORDINARY = [
    ("0-1 1-2 0-2 2-3", PAW),
    ("0-1, 1-2, 0-2, 2-3.", PAW),
    ("0-1,1-2,0-2,2-3", PAW),
    ("0 - 1; 1 - 2; 0 - 2; 2-3", PAW),
    ("0\u20131 1\u20132 0\u20132 2\u20133", PAW),
    ("0-1 1-2\n0-2 2-3\n", PAW),
    ("0 -- 1\n1 -- 2\n0 -- 2\n2 -- 3\n", PAW),
    ("0 -> 1\n1 -> 2\n0 -> 2\n2 -> 3\n", PAW),
    ("The paw\n0-1 1-2 0-2 2-3\n", PAW),
    ("My small graph\n0-1\n1-2\n0-2\n2-3\n", PAW),
    ("{0 <-> 1, 1 <-> 2, 0 <-> 2, 2 <-> 3}", PAW),
    ("[0-1, 1-2, 0-2, 2-3]", PAW),
    ('["0-1", "1-2", "0-2", "2-3"]', PAW),
    ("0 1, 1 2, 0 2, 2 3", PAW),
    ("0 1; 1 2; 0 2; 2 3", PAW),
    ("[0 1; 1 2; 0 2; 2 3]", PAW),
    ("0,1 1,2 0,2 2,3", PAW),
    ("0,1;1,2;0,2;2,3", PAW),
    ("0 1;\n1 2;\n0 2;\n2 3;\n", PAW),
    ("0 1,\n1 2,\n0 2,\n2 3\n", PAW),
    ("0,1\n1 2\n0\t2\n2;3\n", PAW),
    ("\t0 1\n\t1 2\n\t0 2\n\t2 3\n", PAW),
    ("0\u00a01\r1 2\r0 2\r2 3\r\x1a", PAW),
    ("% made by hand\n0 1 // first\n1 2 # second\n0 2\n2 3\n", PAW),
    ('"0 1"\n"1 2"\n"0 2"\n"2 3"\n', PAW),
    ("- 0 1\n- 1 2\n- 0 2\n- 2 3\n", PAW),
    ("1. 0 1\n2. 1 2\n3. 0 2\n4. 2 3\n", PAW),
    ("| u | v |\n|---|---|\n| 0 | 1 |\n| 1 | 2 |\n| 0 | 2 |\n| 2 | 3 |\n", PAW),
    ("(0,1)(1,2)(0,2)(2,3)", PAW),
    ("(0, 1),\n(1, 2),\n(0, 2),\n(2, 3),\n", PAW),
    ("The paw\n[\n [0,\n  1],\n [1, 2], [0, 2], [2, 3]\n]\n", PAW),
    ("[[0 1]\n [1 2]\n [0 2]\n [2 3]]", PAW),
    ("edges = [(0, 1), (1, 2), (0, 2), (2, 3)]", PAW),
    ("G = nx.Graph([(0, 1), (1, 2), (0, 2), (2, 3)])", PAW),
    ("[(0, 1, None), (1, 2, None), (0, 2, None), (2, 3, None)]", PAW),
    ("[(0, 1, {}), (1, 2, {'weight': 2}), (0, 2, {}), (2, 3, {})]", PAW),
    ("{frozenset({0, 1}), frozenset({1, 2}), frozenset({0, 2}), frozenset({2, 3})}", PAW),
    (r"$E = \{\{0,1\}, \{1,2\}, \{0,2\}, \{2,3\}\}$", PAW),
    ("[('a', 'b'), ('b', 'c'), ('a', 'c'), ('c', 'd')]", LETTERS),
    ("0 1 {'weight': 4}\n1 2 {}\n0 2 {}\n2 3 {'color': 'red', 'weight': 1}\n", PAW),
    ("0 1 0.5\n1 2 1.0\n0 2 2.5\n2 3 1\n", PAW),
    ("0 1 1\n1 2 1\n0 2 1\n2 3 1\n", PAW),
    ("0.0 1.0\n1.0 2.0\n0.0 2.0\n2.000e+00 3.0\n", PAW),
    ("4 4\n0 1\n1 2\n0 2\n2 3\n", PAW),
    ("4\n0 1\n1 2\n0 2\n2 3\n", PAW),
    ("u v\n0 1\n1 2\n0 2\n2 3\n", PAW),
    ("Graph 1\n0 1\n1 2\n0 2\n2 3\n", PAW),
    ("[edges]\n0 1\n1 2\n0 2\n2 3\n", PAW),
    ("A triangle with 1 pendant (the paw)\n=====\nNode 1  Node 2\n0 1\n1 2\n0 2\n2 3\n", PAW),
    ("Target graph\nsource target\na b\nb c\na c\nc d\n", LETTERS),
    ("sep=;\nfrom;to\na;b\nb;c\nfrom;to\na;c\nc;d\n", LETTERS),
    (",source,target\n0,a,b\n1,b,c\n2,a,c\n3,c,d\n", LETTERS),
    (",0,1\n0,a,b\n1,b,c\n2,a,c\n3,c,d\n", LETTERS),
    ('"V1" "V2"\n"1" "a" "b"\n"2" "b" "c"\n"3" "a" "c"\n"4" "c" "d"\n', LETTERS),
    ("u,v,weight\n0,1,7\n1,2,8\n0,2,9\n2,3,9\n", PAW),
    ("Source,Target,Type,Id,Label,Weight\na,b,Undirected,0,,1\nb,c,Undirected,1,,1\na,c,,2,,1\nc,d,,3,,1\n", LETTERS),
    (",,\n,a,b,\n,b,c,\n,a,c,\n,c,d,\n", LETTERS),
    ("0 1 2\n0 1 3\n0 2 3\n", "0-1-2 0-1-3 0-2-3"),
    ("node1,node2,node3\na,b,1\nb,c,2\n", "a-b-1 b-c-2"),
    ("c x 1\nc y 1\nc x 2\nc y 2\n", "c-x-1 c-y-1 c-x-2 c-y-2"),
    ("e x y\ne x p\ne y p\np q r\n", "e-x-y e-x-p e-y-p p-q-r"),
    ("a b\nc d\n", "a-b c-d"),
    ("x-y 0-1 1-2", "x-y 0-1 1-2"),
    ("3-2 1-2 1-3", "1-2 1-3 2-3"),
    ("a-b-1 b-c-2", "a-b-1 b-c-2"),
    ("{a, b, 1}, {b, c, 2}", "a-b-1 b-c-2"),
    ("[(3, 2), (1, 2), (1, 3)]", "1-2 1-3 2-3"),
    ("0-1-3 1-0-2 2-1-3 3-0-2", "0-1-3 0-1-2 1-2-3 0-2-3"),
    ("A 3-uniform path\n1-2-3\n2-3-4\n", "1-2-3 2-3-4"),
    ('Source -> Target\n"a" -> "b"\nb -> c\n', "a-b b-c"),
    ("edge,node\ne1,a\ne1,b\ne2,a\ne1,c\ne2,b\ne2,d\n", "a-b-c a-b-d"),
    ("node1 node2\nnode3 node4\nnode4 node5\n", "node1-node2 node3-node4 node4-node5"),
    ("{{0, 1, 1, 0}, {1, 0, 1, 0}, {1, 1, 0, 1}, {0, 0, 1, 0}}", PAW_1),
    ("0 1\n1 0\n", "0-1"),
    ("0: 1 2\n1: 2\n2: 3\n3:\n", PAW),
    ("  0 : 1 2;\n  1 : 0 2;\n  2 : 0 1 3;\n  3 : 2.\n", PAW),
    ("The paw\na: b, c\nb: [a, c]\nc: {a, b, d}\n", LETTERS),
    ("{0: [1, 2], 1: [2],\n 2: [3], 3: []}", PAW),
    ("Graph({'a': ['b', 'c'], 'b': ['c'], 'c': ['d']})", LETTERS),
    ('{"a": ["b", "c"], "b": ["c"], "c": ["d"]}', LETTERS),
    ("0 1 2\n1 0 2\n2 0 1 3\n3 2\n", PAW),
    ('{"edges": [[0, 1], [1, 2], [0, 2], [2, 3]]}', PAW),
    ('{"nodes": [], "links": [{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]}', "a-b b-c"),
    ("0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n", PAW_1),
    ("4\n0110\n1010\n1101\n0010\n", PAW_1),
    ("0,1,1,0\n0,0,1,0\n0,0,0,1\n0,0,0,0\n", PAW_1),
    ("[[0. 1. 1. 0.]\n [1. 0. 1. 0.]\n [1. 1. 0. 1.]\n [0. 0. 1. 0.]]", PAW_1),
    ("0. 1. 1. 0.\n1. 0. 1. 0.\n1. 1. 0. 1.\n0. 0. 1. 0.", PAW_1),
    ("[0 1 1 0]\n[1 0 1 0]\n[1 1 0 1]\n[0 0 1 0]", PAW_1),
    ("[0 1 1 0; 1 0 1 0; 1 1 0 1; 0 0 1 0]", PAW_1),
    (",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\nd,0,0,1,0\n", LETTERS),
    (";a;b;c;d\na;;1;1;\nb;1;;1;\nc;1;1;;1\nd;;;1;\n", LETTERS),
    ("The paw\n  a b c d\na 0 1 1 0\nb 1 0 1 0\nc 1 1 0 1\nd 0 0 1 0\n", LETTERS),
    ("a,b,c,d\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", LETTERS),
    (",0,1,2,3\n0,0,1,1,0\n1,1,0,1,0\n2,1,1,0,1\n3,0,0,1,0\n", PAW),
    ("  0 1 2 3\n0 0 1 1 0\n1 1 0 1 0\n2 1 1 0 1\n3 0 0 1 0\n", PAW),
    ("0,1,2,3\n0,1,1,0\n1,0,1,0\n1,1,0,1\n0,0,1,0\n", PAW),
    (",B,A,D,C,Remarks\na,1,0,0,1,seen\nb,0,1,0,1,seen\nc,1,1,1,0,seen\nd,0,0,0,1,seen\n", LETTERS),
    ("a 0 1 1 0\nb 1 0 1 0\nc 1 1 0 1\nd 0 0 1 0\n", LETTERS),
    ("```text\n0\uff0c\uff11\n1E+00,2\n0,2\n2,3\n```\n", PAW),
    ('{"edges": [[0.0, 1.0], [1, 2], [0, 2], [2, 3]]}', PAW),
    ("c the paw\np edge 5 4\nn 1 7\ne 1 2\ne 2 3\ne 1 3\ne 3 4\n", PAW_1),
    ("p tw 4 4\n1 2\n2 3\n1 3\n3 4\n", PAW_1),
    ("Cx", PAW),
    (">>sparse6<<:Cda", None),
    (graphml(NODES + '<edge source="a" target="b"/><edge source="b" target="c"/>'), "a-b b-c"),
    (graphml(NODES + f"<hyperedge>{NODES.replace('node id', 'endpoint node')}</hyperedge>"), "a-b-c"),
]


@pytest.mark.parametrize(("text", "expected"), ORDINARY)
def test_ordinary_text(read, text, expected):
    wanted = edges(expected or [map(str, edge) for edge in networkx.from_sparse6_bytes(text.encode()).edges])
    assert edges(read(text).target.edges) == wanted
    assert edges(read_target(text).edges) == wanted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("New York,Paris\nParis,Rome\n", [("New York", "Paris"), ("Paris", "Rome")]),
        ('"Smith, J",b\nb,"a #1"\n', [("Smith, J", "b"), ("b", "a #1")]),
        ("Jean-Paul Marie\nMarie Anne\n", [("Jean-Paul", "Marie"), ("Marie", "Anne")]),
        ("Jean-Paul -- Marie\nMarie -- Anne\n", [("Jean-Paul", "Marie"), ("Marie", "Anne")]),
        ("from,to\nn-1,n-2\nn-2,n-3\n", [("n-1", "n-2"), ("n-2", "n-3")]),
        ("<b>-a_1 a_1-50%", [("<b>", "a_1"), ("a_1", "50%")]),
        ("-1 0\n0 1\n", [("-1", "0"), ("0", "1")]),
        ("C# D\nD F#\n", [("C#", "D"), ("D", "F#")]),
        ("x' x''\nx x'\n", [("x'", "x''"), ("x", "x'")]),
        ("e\u0301 a\n\u00e9 b\n", [("\u00e9", "a"), ("\u00e9", "b")]),
        ("1.1 1.2\n1.2 2.0\n", [("1.1", "1.2"), ("1.2", "2.0")]),
        ("007 008\n008 010\n", [("007", "008"), ("008", "010")]),
        ('"(0, 0)","(0, 1)"\n"(0, 1)","(1, 1)"\n', [("(0, 0)", "(0, 1)"), ("(0, 1)", "(1, 1)")]),
    ],
)
def test_names_are_kept(read, text, expected):
    assert read(text).target.edges == tuple(expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_encodings_and_line_ends(read, encoding, end):
    text = end.join(["# Größe", "à;Müller", "Müller;Š", ""])
    assert read(text.encode(encoding)).target.edges == (("à", "Müller"), ("Müller", "Š"))


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("1 2 3\n1 4 5\n", "if it ends in a weight or label, use --read-as weighted"),
        ("0 1 0.5\n1 2 0.5\n", "taken for weights"),
        ("source,target\n0,1\n1,2\n", "line 1, 'source target', is taken for a heading"),
        ("a b\nc d\nd e\n", "line 1, 'a b', is read as an edge"),
        ("0 1\n1 2\n2 tail\n", "line 3, '2 tail', is read as an edge"),
        ("0 1\n1 0\n1 2\n", "counts once"),
        ("0 1#first\n1 2\n", "read as one vertex: '1#first'"),
        ("0 1\n01 2\n", "'1' and '01' are read as different"),
        ("p edge 3 1\ne 1 2\n", "in no edge are left out: '3'"),
        ("e1: a b c\ne2: a b d\n", "if it is an edge, use --read-as edges"),
        ("1 -- 2 -- 3\n3 -- 4 -- 1\n", "if it is a path"),
        ("a: b c\nb: a\n", "only one lists 'a c'"),
        ("u,v,colour\na,b,red\nb,c,blue\n", "columns are ignored: 'colour'"),
    ],
)
def test_the_reading_is_stated(read, text, note):
    assert note in " ".join(read(text).notes)


@pytest.mark.parametrize("text", ["0 1\n1 2\n", "c x y\nc x p\n", "0-1 1-2", "1-2-3 3-4-5", "Cx"])
def test_a_clean_file_needs_no_note(read, text):
    assert read(text).notes == ()


@pytest.mark.parametrize(
    ("text", "options", "expected"),
    [
        ("a b 1\nb c 2\n", {"read_as": "weighted"}, "a-b b-c"),
        ("a b 1\nb c 2\n", {"read_as": "edges"}, "a-b-1 b-c-2"),
        ("0 1 2\n1 2 2\n", {"read_as": "weighted"}, "0-1 1-2"),
        ("0 1 3\n1 0 2\n2 1 3\n3 0 2\n", {"read_as": "adjacency"}, "0-1 1-2 2-3 0-3"),
        ("0 1 3\n1 0 2\n2 1 3\n3 0 2\n", {"read_as": "edges"}, "0-1-3 0-1-2 1-2-3 0-2-3"),
        ("0 1 2\n1 2\n2 3\n", {"read_as": "adjacency"}, PAW),
        ("3 2\n1 2\n1 3\n", {"read_as": "edges"}, "1-2 1-3 2-3"),
        ("0 1\n1 2\n0 2\ntotal 2\n2 3\n", {"read_as": "edges"}, f"{PAW} total-2"),
        ("1 2 x\n2 3 y\n", {"read_as": "weighted"}, "1-2 2-3"),
        ("1,a,b\n2,a,c\n", {"read_as": "numbered"}, "a-b a-c"),
        ("e 1 2\ne 2 3\n", {"read_as": "edges"}, "e-1-2 e-2-3"),
        ("Bw\nCx\n", {"pick": 2}, PAW),
        ("1: 2\n2: 1\n\n1: 2 3\n2: 1\n3: 1\n", {"pick": 2}, "1-2 1-3"),
        ("0 1 1\n1 0 1\n1 1 0\n\n0 1 0\n1 0 1\n0 1 0\n", {"pick": 2}, "1-2 2-3"),
        (graphml(f'</graph><graph>{NODES}<edge source="a" target="c"/>'), {"pick": 2}, "a-c"),
    ],
)
def test_an_ambiguous_file_names_the_option_that_settles_it(read, text, options, expected):
    [(option, value)] = options.items()
    with pytest.raises(InputError, match=f"--read-as {value}" if option == "read_as" else "--pick N"):
        read(text)
    assert edges(read(text, **options).target.edges) == edges(expected)


def test_options_overrule_a_stated_reading(read):
    for given in ('{"e1": [1, 2, 3], "e2": [1, 2, 4]}', {"e1": [1, 2, 3], "e2": [1, 2, 4]}):
        assert edges(read_target(given, read_as="edges").edges) == edges("1-2-3 1-2-4")
    assert edges(read("e1: a b c\ne2: a b d\n", read_as="edges").target.edges) == edges("a-b-c a-b-d")
    assert edges(read("1 2 3\n1 4 5\n", read_as="weighted").target.edges) == edges("1-2 1-4")
    assert edges(read("a-b b-c\na-b c-d\n", read_as="dashes").target.edges) == edges("a-b b-c c-d")
    assert read("n-1 n-2\nn-1 n-3\n", read_as="edges").target.edges == (("n-1", "n-2"), ("n-1", "n-3"))
    assert edges(read("a,b,c,weight\n1,2,3,9\n1,2,4,9\n", read_as="weighted").target.edges) == edges("1-2-3 1-2-4")
    assert edges(read("u v\n0 1\n", read_as="edges").target.edges) == edges("u-v 0-1")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("0 2 3\n0 1\n1 2\n", ":1: '0 2 3' is no edge like the others"),
        ("0 1\n2\n1 2\n", ":2: the edge '2' has 1 vertex"),
        ("from,to\na,b\nb,\n", ":3: the edge 'b' has a vertex with no name"),
        ("from,to\na,b\nb,c,d\nc,d\n", ":3: the row 'b c d' has more cells than the header"),
        ("1-2-3-4-1", "repeats a vertex"),
        ("0-1\n1 2\n0 2\n1 3\n", ":1: the edge '0-1' has 1 vertex"),
        ("ab\nb c\na c\n", ":1: the edge 'ab' has 1 vertex"),
        ("0 1\n1-2\n0-2\n", ":1: '0' is no edge"),
        ("0-1 1-2 2", "'2' is no edge such as a-b"),
        ("0-1 1-2 2-", "'2-' is no edge such as a-b"),
        ("0-1 1-2-3 0-2", "has 3 vertices"),
        ("0 1 0.5\n1 2 0.0\n", ":2: '1 2 0.0' has weight 0"),
        ("0 = 1\n1 = 2\n", "may be a label or a sign"),
        ("[(0, 1), (1, 2)", "not closed"),
        ("[(0, 1), (1, 2]]", "closes nothing"),
        ("[(0, 1), 2, (1, 2)]", "'2' stands outside"),
        ("(0, 1)\n1 2\n(0, 2)\n", ":2: '1' stands outside"),
        ("[((0, 0), (0, 1)), ((0, 1), (1, 1))]", "further brackets"),
        ("Graph 1\n0 1\n1 2\n0 2\nGraph 2\n0 1\n1 2\n", "holds 2 graphs"),
        ("0 1 1\n1 0 0\n1 1 0\n", "not symmetric"),
        ("1 1 1\n1 0 0\n1 0 0\n", "is a loop"),
        ("0 1 1 0\n1 0 0 1\n1 0 0 1\n", "3 rows of 4"),
        ("0 2 3\n2 0 4\n3 4 0\n", "holds '2', not 0 or 1"),
        (",a,b,c,d\na,0,1,1,0\nb,1,0,1,0\nc,1,1,0,1\n", "a column for 'd', but no row"),
        (",a,b,c\na,0,1,n/a\nb,1,0,1\nc,1,1,0\n", ":2: the matrix holds 'n/a'"),
        ("source,target\n#DIV/0!,2\n1,3\n2,3\n", ":2: '#DIV/0!' marks a missing value"),
        ("1 2\nNaN 3\n", ":2: 'NaN' marks a missing value"),
        (",a,b,c\n", "no edges under the header"),
        ("target,weight\nb,1.5\nc,3\n", "too few columns"),
        ("source,target\n", "no edges under the header"),
        ("a,b,Remarks\nb,c,seen\na,c,seen\n", "--read-as weighted"),
        (",p,q,r\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "different names"),
        ("a: b\nb c\nc: a\n", ":2: this line has no colon"),
        ("p edge 3 1\ne 1 4\n", "outside 1 to 3"),
        ("p edge 3 1\ne 1 2\ne 2 3\n", "more edges than"),
        ("p edge 2 1\ne 1 2\np edge 2 1\ne 1 2\n", "holds 2 graphs"),
        (">>graph6<<Bx", "bits set past"),
        (">>graph6<<Cxx", "too long"),
        ("&DI?AO?", "digraph6"),
        ("*Vertices 3\n*Edges\n1 2\n2 3\n", "this is Pajek"),
        ("%%MatrixMarket matrix coordinate integer symmetric\n4 4 2\n2 1 5\n4 3 5\n", "this is Matrix Market"),
        ("PK\x03\x04", "workbook"),
        ("0\x00 \x001\x00", "not text"),
        (graphml(NODES + '<edge source="a" target="z"/>'), "'z', which is no <node>"),
        (graphml(NODES + '<edge source="a"/>'), "lacks an end"),
        (graphml(NODES + '<edge source="a" target="a"/>'), "is a loop"),
        (graphml('<node id="a"><graph/></node>'), "inside a graph"),
        (graphml(NODES)[:-3], "not valid XML"),
        ("<html><p>0 1</p></html>", "not GraphML"),
        ('{"incidences": [}', "not valid JSON"),
        ('{"incidences": [], "incidences": []}', "twice"),
        ('{"incidences": [{"edge": 1, "node": 1}, {"edge": 1, "node": "1"}]}', "both as a number and as text"),
        ('{"edges": [[0, 1], [1, null]]}', "not a list of vertices"),
    ],
)
def test_refusal(read, text, cause):
    with pytest.raises(InputError) as refusal:
        read(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ("my-graph.txt", "No such file"),
        ("graphs/a-b", "No such file"),
        (".", "Is a directory"),
        ("", "no edges"),
        ("petersen", "no name such as"),
        ("boook(4)", "no name such as"),
        ("K2,3,4", "no name such as"),
        ("E}r", "no valid graph6"),
        ("K1", "at least 2"),
        (7, "is needed here"),
        (["a-b", "b-c"], "an edge, such as"),
        ([(1, "1")], "two different vertices"),
        ([(0, 1, {})], "leave out edges' data"),
        ([("a\nb", "c")], "line break"),
        (itertools.repeat((0, 1)), "at most 10,000"),
    ],
)
def test_refused_argument(given, cause):
    with pytest.raises(InputError, match=cause):
        read_target(given)


def test_there_is_no_such_graph_to_pick(read):
    for text, pick in (("Bw\nCx\n", 3), ("Bw\nCx\n", 0), ("0 1\n", 2), ("K4", 2)):
        with pytest.raises(InputError, match=f"no graph {pick} to pick"):
            read(text, pick=pick)


@pytest.mark.parametrize("kind", [networkx.Graph, networkx.DiGraph, networkx.MultiGraph])
def test_networkx_graph(kind):
    graph = kind([("a", "b"), ("b", "a"), ("b", (0, 1))])
    graph.add_node("alone")
    reading = target_reading(graph)
    assert edges(reading.target.edges) == edges([("a", "b"), ("b", "(0, 1)")])
    assert "'alone'" in " ".join(reading.notes)
    assert read_target(graph.edges()) == reading.target


@pytest.mark.parametrize(
    ("write", "name"),
    [
        (networkx.write_edgelist, "g.txt"),
        (networkx.write_weighted_edgelist, "g.txt"),
        (networkx.write_adjlist, "g.adjlist"),
        (networkx.write_graphml, "g.xml"),
        (networkx.write_graph6, "g"),
        (networkx.write_sparse6, "g"),
    ],
)
def test_what_networkx_writes(tmp_path, write, name):
    for graph in (networkx.petersen_graph(), networkx.path_graph(64), networkx.wheel_graph(5)):
        networkx.set_edge_attributes(graph, 1.5, "weight")
        write(graph, tmp_path / name)
        assert edges(read_target(tmp_path / name).edges) == edges([map(str, edge) for edge in graph.edges])


def test_graphml_names_kept_as_data(read):
    nodes = "".join(f'<node id="n{i}"><data key="k">{name}</data></node>' for i, name in enumerate("xy"))
    text = graphml(nodes + '<edge source="n0" target="n1"/>', '<key id="k" for="node" attr.name="name"/>')
    assert read(text).target.edges == (("x", "y"),)


def test_target_command(tmp_path):
    (tmp_path / "g.csv").write_text("from,to\nNew York,[b]Paris[/b]\n[b]Paris[/b],Rome\n")
    outcome = command("target", tmp_path / "g.csv", "--lift", "3")
    assert outcome.code == 0
    assert "4 vertices and 2 edges, of uniformity 3" in outcome.out
    assert 'c-"New York"-[b]Paris[/b]' in outcome.out
    assert "'from to', is taken for a heading" in outcome.out


def test_position_from_text_files_and_lists(tmp_path):
    (tmp_path / "hers.csv").write_text("a,b,1\r\nb,c,2\r\n")
    position, notes = position_reading(str(tmp_path / "hers.csv"), [(1, 2, 3)], 3)
    assert (position.first, position.second, notes) == (edges("a-b-1 b-c-2"), edges("1-2-3"), [])
    assert position_reading("a-b, b-c", "", 2) == position_reading('[["a", "b"], ["c", "b"]]', "[]", 2)


@pytest.mark.parametrize("text", ["1 2\nNaN 3\n", "1 2\n1 3\n2 3\nTotal 3\n"])
def test_a_doubtful_row_of_a_position_is_refused(tmp_path, text):
    (tmp_path / "hers").write_text(text)
    with pytest.raises(InputError, match=r"(missing value|put # before this line); edges that are written as a-b"):
        position_reading(tmp_path / "hers", "", 2)


@pytest.mark.parametrize(
    ("first", "second", "cause"),
    [
        ("a-b", "b-a", "both players own a-b"),
        ("a-b", "a-b-c", "P2's edges: the edge 'a b c' has 3 vertices, but the target's have 2"),
        ("a-a", "", "P1's edges: the edge 'a a' is a loop"),
        ("a-b c", "", "'c' is no edge"),
        ("moves-1.txt", "", "No such file"),
        (" ".join(f"a-{i}" for i in range(501)), "", "at most 500 edges"),
    ],
)
def test_refused_position(first, second, cause):
    with pytest.raises(InputError, match=cause):
        position_reading(first, second, 2)
