"""Each reader against the program that writes its format: random graphs come back the same."""

import json
import random
import subprocess
from contextlib import suppress

import networkx as nx
import pytest

from ramseycheck import InputError
from ramseycheck.formats.targets import each_target, target_reading
from support.outside_programs import program
from support.own_targets import edges

NAMES = ["a", "b", "x1", "Zo\u00eb", "New York", "u:1", "a-b", "node", "#1", "3", "1.5", "[x]", "a&b", "//", "{"]


def random_graphs(count, names=None):
    """In a random order, and some with vertices in no edge."""
    generator = random.Random(count)
    for _ in range(count):
        order = generator.randint(3, 8)
        graph = nx.gnm_random_graph(order, generator.randint(2, order * (order - 1) // 2), seed=generator)
        yield nx.relabel_nodes(graph, dict(enumerate(generator.sample(names, order)))) if names else graph


def assert_same(reading, graph, isolated=True):
    assert nx.is_isomorphic(nx.Graph(reading.target.edges), nx.Graph(graph.edges)), list(graph.edges)
    assert reading.isolated == (nx.number_of_isolates(graph) if isolated else 0)


def _as_text(write):
    return lambda graph, path: path.write_text(write(graph))


@pytest.mark.parametrize(
    ("write", "name", "names"),
    [
        (nx.write_gml, "g", NAMES),
        (nx.write_graphml, "g", NAMES),
        (nx.write_adjlist, "g.adjlist", None),
        (nx.write_graph6, "g", None),
        (nx.write_sparse6, "g", None),
        (_as_text(lambda graph: json.dumps(nx.node_link_data(graph, edges="edges"))), "g", NAMES),
        (_as_text(lambda graph: json.dumps(nx.to_dict_of_lists(graph))), "g", NAMES),
        (_as_text(lambda graph: repr(nx.to_dict_of_lists(graph))), "g", None),
        (_as_text(lambda graph: repr(nx.to_numpy_array(graph))), "g", None),
    ],
)
def test_networkx(tmp_path, write, name, names):
    for graph in random_graphs(30, names):
        write(graph, tmp_path / name)
        reading = target_reading(tmp_path / name)
        assert_same(reading, graph)
        assert not names or edges(reading.target.edges) == edges(graph.edges)


@pytest.mark.parametrize("data", [False, True, ["weight"], ["label"]])
def test_shuffled_edge_lists_are_right_or_refused(data):
    generator, read = random.Random(0), 0
    for graph in random_graphs(100):
        for edge in graph.edges.values():
            edge.update(weight=generator.choice([0.5, 2.0]), label=generator.choice(["x", "red", "e1"]))
        lines = list(nx.generate_edgelist(graph, data=data))
        generator.shuffle(lines)
        with suppress(InputError):
            assert_same(target_reading("\n".join(lines) + "\n"), graph, isolated=False)
            read += 1
    assert read == 0 if data == ["label"] else read > 90


@pytest.mark.parametrize("format", ["dot", "gml", "graphml", "edgelist", "ncol", "adjacency", "pajek", "leda", "lgl"])
def test_igraph(tmp_path, format):
    igraph, read = pytest.importorskip("igraph"), 0
    for graph in random_graphs(30):
        written = igraph.Graph(len(graph), list(graph.edges))
        written.vs["name"] = (
            NAMES[: len(graph)] if format in ("dot", "gml", "graphml") else list("abcdefgh")[: len(graph)]
        )
        written.es["weight"] = 1.5
        written.write(str(tmp_path / "g"), format)
        with suppress(InputError):
            assert_same(target_reading(tmp_path / "g"), graph, isolated=format not in ("edgelist", "ncol"))
            read += 1
    assert read == 0 if format in ("pajek", "leda", "lgl") else read >= 28


def random_dot(generator, sign, depth=0):
    def node():
        names = ["a", "B", "c_1", "7", "-1.5", '"a"', '"q r"', "<u:1>", "<u:2>", '"u" + ":1"', '"x\\"y"', '"graph {"']
        return generator.choice(names) + generator.choice(["", "", ":p", ":p:n"])

    def end():
        if depth < 2 and generator.random() < 0.2:
            opening = generator.choice(["", "subgraph ", "subgraph s ", "SubGraph t "])
            return f"{opening}{{ {random_dot(generator, sign, depth + 1)} }}"
        return node() if generator.random() < 0.9 else f"{node()}, {node()}"

    def statement():
        if generator.random() < 0.2:
            return generator.choice(["rank = same", "node [shape=box]", "graph [a=1][b=2]", "/* a -- z */ edge []"])
        chain = sign.join(end() for _ in range(generator.randint(1, 2 if depth else 3)))
        return chain + generator.choice(["", " [name=p, color=red; w=1]", ' [label="a -- z]"]', " [label=<<b>x</b>>]"])

    gaps = [";", " ", "\n", ' // "z\n', ";\n# z\n"]
    return "".join(statement() + generator.choice(gaps) for _ in range(generator.randint(1, 2 if depth else 3)))


def test_graphviz(tmp_path):
    """gvpr lists the edges that Graphviz finds, in random texts and in its own rewriting of them."""
    generator, file = random.Random(0), tmp_path / "g.dot"
    heads = [("graph", " -- "), ('strict graph "b(2, 2)"', "--"), ("digraph G", " -> ")]
    file.write_text("".join(f"{head} {{\n{random_dot(generator, sign)}\n}}\n" for head, sign in heads * 100))
    script = r'BEG_G { printf("\n%d", nNodes($G)) } E { printf("|%s\t%s", tail.name, head.name) }'
    canonical = subprocess.run([program("nop"), file], capture_output=True, text=True, check=True).stdout
    for text in (file.read_text(), canonical):
        file.write_text(text)
        listed = subprocess.run([program("gvpr"), script, file], capture_output=True, text=True, check=True).stdout
        read = 0
        for found, line in zip(each_target(file), listed.split("\n")[1:], strict=True):
            order, *pairs = (each.split("\t") for each in line.split("|"))
            if not pairs or any(one == other for one, other in pairs):
                assert "no edges" in str(found.reading) or "is a loop" in str(found.reading)
            else:
                assert edges(found.reading.target.edges) == edges(pairs)
                assert len(found.reading.target.vertices) + found.reading.isolated == int(order[0])
                read += 1
        assert read > 80


@pytest.mark.parametrize("options", ["-g", "-s", "-gh", "-sh"])
def test_nauty_codes(tmp_path, options):
    graphs = list(random_graphs(50))
    codes = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs)
    done = subprocess.run([program("nauty-copyg"), "-q", options], input=codes, capture_output=True, check=True)
    for found, graph in zip(each_target(done.stdout), graphs, strict=True):
        assert_same(found.reading, graph)


@pytest.mark.parametrize("options", ["", "-q", "-e", "-eq", "-a", "-Aq", "-at", "-d", "-b", "-y", "-o1 -e -l8"])
def test_nauty_listings(options):
    graphs = list(random_graphs(30))
    codes = b"".join(nx.to_graph6_bytes(graph, header=False) for graph in graphs)
    done = subprocess.run([program("nauty-listg"), *options.split()], input=codes, capture_output=True, check=True)
    for found, graph in zip(each_target(done.stdout), graphs, strict=True):
        assert_same(found.reading, graph, isolated=options != "-y")
