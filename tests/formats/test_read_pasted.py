"""Graphs as other programs print them: each is read rightly, or refused with its cause and a way out."""

from __future__ import annotations

import csv
import subprocess
import sys
from pathlib import Path

import networkx
import pytest

from ramseycheck import InputError
from ramseycheck.formats.positions import position_reading
from ramseycheck.formats.targets import each_target
from support.outside_programs import program
from support.own_targets import DATA, edges, read_target

PAW, PAW_1, LETTERS = "0-1 0-2 1-2 2-3", "1-2 1-3 2-3 3-4", "a-b a-c b-c c-d"
SUBSCRIPTS, TRIPLES = "v_1-v_2 v_1-v_3 v_2-v_3 v_3-v_4", "1-2-3 1-2-4 1-3-4"
PAIRS, SETS = "[(0, 1), (0, 2), (1, 2), (2, 3)]", "{{1, 2}, {1, 3}, {2, 3}, {3, 4}}"
ROWS, LISTS = "1 2\n1 3\n2 3\n3 4\n", "1: 2 3\n2: 1 3\n3: 1 2 4\n4: 3\n"
TABLE, NUMBERED = "a,b\na,c\nb,c\nc,d\n", "1,a,b\n2,a,c\n3,b,c\n4,c,d\n"
MATRIX = "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0\n"
INVARIANTS = (
    "\nAcyclic: No\nAverage Degree: 2\nGenus: Computation time out\nIndex: 2.17\nNumber of Edges: 4\nRadius: 1\n"
)


@pytest.fixture
def saved(tmp_path: Path):
    def save(text: str, name: str = "graph.txt") -> Path:
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return save


SETTLED_BY = {"hash_csv.csv": "edges", "juxta_plain.txt": "juxtaposed"}


@pytest.mark.parametrize(
    "case", list(csv.DictReader((DATA / "pasted.csv").read_text().splitlines())), ids=lambda c: c["file"]
)
def test_known_paste(case):
    file, read_as = DATA / "pasted" / case["file"], SETTLED_BY.get(case["file"])
    if read_as or not case["edges"]:
        assert case["may_refuse"] == "yes"
        with pytest.raises(InputError, match=f"--read-as {read_as}" if read_as else "showg -c"):
            read_target(file)
    if case["edges"]:
        assert edges(read_target(file, read_as=read_as).edges) == edges(case["edges"])


def signed(sign: str) -> str:
    return "{" + PAW_1.replace(" ", ", ").replace("-", sign) + "}"


PASTES = [
    # Mathematica
    *((signed(sign), PAW_1) for sign in ("\uf3d4", " \uf3d5 ", r"\[UndirectedEdge]", " \u27f7 ", "~", " => ")),
    (signed(" \\[UndirectedEdge] \n "), PAW_1),
    (signed(" \\\n\\[UndirectedEdge] "), PAW_1),
    (f"In[3]:= EdgeList[\n g]\n\nOut[3]= {signed(' <-> ')}", PAW_1),
    (f"In[1]:= g = Graph[{signed(' <-> ')}];", PAW_1),
    (f"(* the paw *)\nGraph[{signed(' <-> ')}, VertexStyle -> {{1 -> Red}}, ImageSize->{{100, 200}}]", PAW_1),
    ("Out[4]//InputForm=\nGraph[{1, 2, 3}, {UndirectedEdge[1, 2],\n UndirectedEdge[2, 3]}]", "1-2 2-3"),
    ("Out[2]= {{2, 3}, {1, 3}, {1, 2, 4}, {3}}", PAW_1),
    ("Out[1]= {1 <-> 2,\n\n>    2 <-> 3}", "1-2 2-3"),
    (f"Graph[{{1, 2, 3, 4}}, {signed(' <-> ')}, {{VertexLabels -> {{Automatic}}, ImageSize -> 9}}]", PAW_1),
    # Sage and Python
    (">>> H.edges()\n[(1, 2, 3), (1, 2, 4), (1, 3, 4)]", TRIPLES),
    ('[{"source": "a", "target": "b"}, {"source": "b", "target": "c"}]', "a-b b-c"),
    (f"sage: G.order()\n4\nsage: G.vertices()\n[0, 1, 2, 3]\nsage: G.edges(labels=False)\n{PAIRS}\nsage: ", PAW),
    ("sage: G.edges()\n[(0, 1, 5),\n (0, 2, 'x'),\n (1, 2, None),\n (2, 3, 1/2)]", PAW),
    ("sage: G = Graph([(0,1), (0,2),\n....: (1,2), (2,3)]); G\nGraph on 4 vertices", PAW),
    ("sage: G.graph6_string()\n'Cx'", PAW),
    ("sage: G.adjacency_matrix()\n[0 1 1 0]\n[1 0 1 0]\n[1 1 0 1]\n[0 0 1 0]", PAW_1),
    ("sage: G.to_dictionary()\n{0: [1, 2], 1: [0, 2], 2: [0, 1, 3], 3: [2]}", PAW),
    ("sage: H.blocks()\n[[1, 2, 3], [1, 2, 4], [1, 3, 4]]", TRIPLES),
    ("sage: thyme basil\nthyme: basil", "sage-thyme sage-basil thyme-basil"),
    (r"b'>>graph6<<Cx\n'", PAW),
    (f">>> G.edges\nEdgeView({PAIRS})", PAW),
    (f"In [4]: list(G.edges)\nOut[4]: {PAIRS}", PAW),
    (f"import networkx as nx\nG = nx.Graph()\nG.add_edges_from({PAIRS})", PAW),
    (f"array({PAIRS}, dtype=int32)", PAW),
    ("   u  v\n0  a  b\n1  a  c\n2  b  c\n3  c  d", LETTERS),
    # Maple, Magma, GAP, R, Julia, Prolog
    (f"> Edges(G);\n      {SETS}", PAW_1),
    (f"> G := Graph(4, {SETS}):", PAW_1),
    (f"G := Graph<4 | {SETS[1:-1]}>;", PAW_1),
    (f"{{@ {SETS[1:-1]} @}}", PAW_1),
    ("gap> UndirectedEdges(g);\n[ [ 1, 2 ], [ 1, 3 ], [ 2, 3 ], [ 3, 4 ] ]", PAW_1),
    ("+ 4/4 edges from 1a2b3c4:\n[1] 1--2 1--3 2--3 3--4", PAW_1),
    ("     [,1] [,2]\n[1,]    1    2\n[2,]    2    3", "1-2 2-3"),
    ("julia> collect(edges(g))\n2-element Vector{Edge}:\n Edge 1 => 2\n Edge 2 => 3", "1-2 2-3"),
    (f"graph {SETS}", PAW_1),
    ("edge(1,2).\nedge(2,3).", "1-2 2-3"),
    # LaTeX
    (r"$\mathcal{E}(K_{1,2}) = \{ab, bc\}$", "a-b b-c"),
    ("E(G) = {v\u2081v\u2082, v\u2082v\u2083}", "v\u2081-v\u2082 v\u2082-v\u2083"),
    (r"\[ E(G) = \{ v_1v_2,\, v_{1}v_{3}, v_2v_3, v_3v_4 \} \]", SUBSCRIPTS),
    (r"$E = \{ab, ac, bc, cd\}$.", LETTERS),
    (r"$E(H) = \{123, 124\} \cup \{134\}$", TRIPLES),
    (r"Let $V(G)=\{1,2,3\}$ and $E(G)=\bigl\{\{1,2\},\{2,3\}\bigr\}$.", "1-2 2-3"),
    (f"V = {{1, 2, 3, 4}}\nE = {SETS}", PAW_1),
    (f"G = ({{1, 2, 3, 4}}, {SETS})", PAW_1),
    ("\\begin{align*}\n E(G) &= \\{ (1,2), (1,3),\\\\\n &\\quad (2,3), (3,4) \\}\n\\end{align*}", PAW_1),
    ("\\left(\\begin{array}{rrr}\n0 & 1 & 1 \\\\\n1 & 0 & 0 \\\\\n1 & 0 & 0\n\\end{array}\\right)", "1-2 1-3"),
    # House of Graphs, and other lists of properties
    (LISTS + INVARIANTS, PAW_1),
    (MATRIX + INVARIANTS, PAW_1),
    ("Cx\n" + INVARIANTS, PAW),
    (f"n = 4\nm = 4\n{ROWS}", PAW_1),
    (f"Name: paw\nOrder: 4\n{LISTS}", PAW_1),
    ("Vertices: 1, 2, 3, 4\nEdges: 1-2, 1-3, 2-3, 3-4", PAW_1),
    ("hub: 1 2 3\n1: 2", "hub-1 hub-2 hub-3 1-2"),
    ("m: n\nn: m 4\n4: n", "m-n n-4"),
    ("Edges: 1 2, 1 3, 2 3, 3 4", PAW_1),
    # nauty, METIS and hMETIS
    ("2 0 1\n3 0 1\n", "0-1-2 0-1-3"),
    ("4 4\n0 1 0 2 1 2 2 3", PAW),
    ("  0 : 1\n   2;\n  1 : 2;\n  2 : 3;", PAW),
    (f"Graph 1, order 4.\n{ROWS}", PAW_1),
    ("$ geng -c 4 4:4 | showg -p1\n\nGraph 1, order 4.\n  0 : 1 2;\n  1 : 2;\n  2 : 3;\n  3 : ;", PAW),
    (">A geng -cd1D2 n=4 e=4\nCx\n>Z 1 graphs generated in 0.00 sec", PAW),
    ("0 1  0 2\n1 2  2 3", PAW),
    ("4 4\n2 3\n1 3\n1 2 4\n3", PAW_1),
    ("2 3 4\n1 3 4\n1 2 4\n1 2 3", f"{TRIPLES} 2-3-4"),
    ("0 1\n0 3\n0 4\n1 5\n2 3\n3 4\n5 6\n", "0-1 0-3 0-4 1-5 2-3 3-4 5-6"),
    # Spreadsheets
    *((f"{header}\n{NUMBERED}", LETTERS) for header in ("#,p,q", "Edge #,From,To", "Nr,u,v", "n,Vertex 1,Vertex 2")),
    (f"#,u,v\n{NUMBERED}".replace(",", "\t"), LETTERS),
    (f"# source target\n{NUMBERED}".replace(",", " "), LETTERS),
    ("| # | u | v |\n|--|--|--|\n| 1 | a | b |\n| 2 | a | c |", "a-b a-c"),
    ("# source target weight\n0 1 5\n0 2 6\n", "0-1 0-2"),
    ("from,to,remarks\na,b,seen\n,,seen\nb,c,\n", "a-b b-c"),
    ("u,v,time\n0,1,5\n0,2,6\n", "0-1 0-2"),
    (f"i,j\n{TABLE}", LETTERS),
    ("u,v\nx,y\n", "u-v x-y"),
    ("u,v\nu,w\nv,w\n", "u-v u-w v-w"),
    (f"#1 4\n{ROWS}", PAW_1),
    ('a,b\n"#1",a\n', "a-b #1-a"),
    # DOT, GML and TGF
    ("graph {1--2--3--1; 3--4}", PAW_1),
    (
        '/* paw */\nstrict graph "" {\n node [shape=box]\n a -- {b c}\n "b":n -- c [label="#"]; subgraph s {c--d}}',
        LETTERS,
    ),
    ('digraph { node_0 [label="x"]; node_1 [label="y"]; node_0 -> node_1 }', "x-y"),
    (
        'Creator "x"\ngraph\n[ node [ id 1 ] node [ id 2 ]\nedge [ source 1 target 2 ] edge [ source 2 target 1 ] ]',
        "1-2",
    ),
    (f"1\n2\n3\n4\n#\n{ROWS}", PAW_1),
    ("0 1\n0 2\n#\n1 2\n2 3", PAW),
]


@pytest.mark.parametrize(("text", "expected"), PASTES)
def test_paste(saved, text, expected):
    assert edges(read_target(saved(text)).edges) == edges(expected)


@pytest.mark.parametrize(
    ("text", "read_as", "expected"),
    [
        (f"x,y\n{TABLE}", "edges", f"x-y {LETTERS}"),
        ("Person Friend\nAlice Bob\nBob Carol\n", "edges", "Person-Friend Alice-Bob Bob-Carol"),
        (NUMBERED, "edges", "1-a-b 2-a-c 3-b-c 4-c-d"),
        ("e1,a,b\ne2,b,c\n", "edges", "e1-a-b e2-b-c"),
        ("a,b,red\na,c,blue\n", "weighted", "a-b a-c"),
        ("u v w\n0 1 5\n0 2 6\n", "weighted", "0-1 0-2"),
        ("node1,node2,level\n0,1,2\n0,2,3\n", "weighted", "0-1 0-2"),
        ("a,b\n#1,a\nb,c\n", "edges", "a-b #1-a b-c"),
        ("{1 \u00d7 2, 1 \u00d7 3}", "edges", "1-\u00d7-2 1-\u00d7-3"),
        ("1/2, 1/3, 2/3", "edges", "1/2-1/3-2/3"),
        ("source,target\n#a,b\nb,c\n", "edges", "#a-b b-c"),
        ("V: 4\n1: 2 3\n2: 3\n", "adjacency", "V-4 1-2 1-3 2-3"),
        ("{xy, xp}", "juxtaposed", "x-y x-p"),
        ("{123, 124, 134}", "juxtaposed", TRIPLES),
        ("ab\nac\nbc\ncd\n", "juxtaposed", LETTERS),
        ("4 4\n2 4\n1 3\n2 4\n1 3\n", "neighbours", "1-2 2-3 3-4 1-4"),
        ("Graph(4, [{2,4}, {1,3}, {2,4}, {1,3}])", "neighbours", "1-2 2-3 3-4 1-4"),
        ("0 -> 1, 2\n1 -> 2\n2 -> 3\n", "adjacency", PAW),
        ("5 4\n0 1\n0 2\n1 2\n2 3\n", "edges", f"4-5 {PAW}"),
        ("1 5\n2 6\n#\n1 2\n", "edges", "1-5 2-6 1-2"),
    ],
)
def test_a_guess_is_refused_with_the_option_that_settles_it(saved, text, read_as, expected):
    with pytest.raises(InputError, match=f"--read-as {read_as}"):
        read_target(saved(text))
    assert edges(read_target(saved(text), read_as=read_as).edges) == edges(expected)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4 4\n0 1\n0 2\n1 2\n", ":1: '4 4' is no edge like the others, and if it gives counts, 3 vertices and 3"),
        ("4 4\n0 1  0 2  1 2\n", ":1: this graph is not whole"),
        ("\nGraph 1, order 4.\n  0 : 1 2;\n  1 : 0 2;\n", ":2: this graph is not whole"),
        (f"Vertices: 4\nEdges: 5\n{ROWS}", ":2: there are 4 edges, not as many"),
        (f"{LISTS}Toughness: 1\n", ":5: 'Toughness 1' may be a property"),
        (r"$E = \{\{1,2\}, \{2,3\}, \ldots, \{5,6\}\}$", "list every edge"),
        (r"$E = E(K_4) \setminus \{\{1,2\}, \{1,3\}\}$", "no formula is worked out"),
        (f"GraphComplement[{signed(' <-> ')}]", "'GraphComplement[' is not worked out"),
        (f"sage: G = Graph({PAIRS})\nsage: G.add_edge(0, 3)", ":2: 'G.add_edge(' is not worked out"),
        ("#,source\n1,a\n2,a\n3,b\n", "too few columns"),
        (r"$E = \{e_1, e_2, e_3\}$", "'e_1' is no edge"),
        ("graph([1 2 3], [4 5 6])", "list the edges as pairs"),
        ("sage: G.incidence_matrix()\n[1 1 0 0]\n[1 0 1 0]\n[0 1 1 1]\n[0 0 0 1]", "an incidence matrix is not read"),
        ("graph {\n a -- b\n b -- ;\n}", "not valid DOT"),
        ("graph { a -- b; b -- c [style=invis] }", "invisible"),
        ("graph {" + "{" * 40 + "}" * 41, "nested at most 32"),
        ("graph [\n node [ id 1 ] edge [ source 1 target 2 ] ]", "not valid GML"),
        ("graph [\n" + "a [ " * 1000, "nested at most 32"),
        ("\\draw (a) -- (b) -- (c);", "this is TikZ"),
    ],
    ids=lambda text: text[:40],
)
def test_a_refusal_names_the_cause(saved, text, cause):
    with pytest.raises(InputError) as refusal:
        read_target(saved(text))
    assert cause in str(refusal.value)


def test_a_suffix_settles_tgf_and_hmetis(saved):
    assert edges(read_target(saved("1 5\n2 6\n#\n1 2\n", "g.tgf")).edges) == edges("5-6")
    assert edges(read_target(saved("3 4\n1 2\n2 3\n2 4\n", "g.hgr")).edges) == edges("1-2 2-3 2-4")


def test_the_uniformity_settles_a_position(saved):
    assert position_reading(saved("a,b,1\nb,c,2\n"), "", 2)[0].first == edges("a-b b-c")
    assert position_reading(saved(NUMBERED), "", 3)[0].first == edges("1-a-b 2-a-c 3-b-c 4-c-d")


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("Bw\nC x\n\nCx\n", (1, 2, 4)),
        ("K3\nK999\n\nP4\n", (1, 2, 4)),
        ("[(0, 1), (1, 2)]\n[(0, 0)]\n[(0, 1),\n (0, 2)]\n", (1, 2, 3)),
        (f"{LISTS}{INVARIANTS}\n1:\n2:\n\n{LISTS}{INVARIANTS}", (1, 13, 16)),
        (f"{MATRIX}\n0 0 0\n0 0 0\n0 0 0\n\n{MATRIX}", (1, 6, 10)),
        ("p edge 2 1\ne 1 2\np edge 2 2\ne 1 2\np edge 3 1\ne 1 3\n", (1, 3, 5)),
        ("graph a {1--2}\ngraph b {\n1--}\ngraph c {1--3}\n", (1, 2, 4)),
        (f"sage: G.edges()\n{PAIRS}\nsage: H.edges()\n[(0, 0), (0, 1)]\nsage: K.edges()\n{PAIRS}\n", (2, 4, 6)),
    ],
)
def test_each_graph_has_its_line_and_a_fault_spares_the_others(saved, text, lines):
    found = each_target(saved(text), lift=3)
    assert tuple(each.line for each in found) == lines
    assert [isinstance(each.reading, InputError) for each in found] == [False, True, False]
    assert found[2].reading.target == read_target(saved(text), lift=3, pick=3)


def test_a_note_stays_with_its_graph(saved):
    first, second = each_target(saved("Cw\nCx\n"))
    assert (first.reading.notes, second.reading.notes) == (("vertices in no edge are left out: '3'",), ())


def test_an_empty_file_gets_one_message(saved, caplog):
    with pytest.raises(InputError, match="no edges"):
        read_target(saved("\ufeff"))
    assert not caplog.records


def test_standard_input():
    code = "from ramseycheck.formats.targets import each_target as f; print(*(x.line for x in f('-')))"
    assert subprocess.run([sys.executable, "-c", code], input=b"Bw\r\nCx\r\n", capture_output=True).stdout == b"1 2\n"


GRAPHS = [networkx.petersen_graph(), networkx.path_graph(3), networkx.complete_graph(11), networkx.cycle_graph(4)]


def test_gml_as_networkx_writes_it(saved):
    for graph in GRAPHS:
        graph = networkx.relabel_nodes(graph, lambda v: f"\u00e9 #{v}")
        assert edges(read_target(saved("\n".join(networkx.generate_gml(graph)))).edges) == edges(graph.edges)


@pytest.mark.parametrize(
    ("options", "first"),
    [
        *((options, 0) for options in ("", "-q", "-t", "-d", "-dq", "-F", "-l12", "-q -l12", "-y")),
        *((options, 0) for options in ("-e", "-eq", "-E", "-e -l10", "-eq -l10", "-eq -l20", "-e -l0")),
        *((options, 1) for options in ("-o1", "-e -o1", "-a", "-A", "-aq", "-Aq", "-at", "-At", "-b", "-W")),
    ],
)
def test_what_nauty_prints(saved, options, first):
    for graphs in (GRAPHS, *([graph] for graph in GRAPHS if (options, len(graph)) != ("-eq -l10", 3))):
        codes = b"".join(networkx.to_graph6_bytes(graph, header=False) for graph in graphs)
        done = subprocess.run([program("nauty-listg"), *options.split()], input=codes, capture_output=True, check=True)
        expected = [edges([[str(v + first) for v in edge] for edge in graph.edges]) for graph in graphs]
        assert [edges(each.reading.target.edges) for each in each_target(saved(done.stdout.decode()))] == expected
