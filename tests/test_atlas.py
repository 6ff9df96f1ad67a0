"""The atlas lists every small graph, and its page says what its data does."""

from fractions import Fraction
from xml.etree import ElementTree

import networkx as nx

from atlas.data import FOLDER, read_entries
from atlas.graphs import connected_graphs, pairs_of, vertex_count
from atlas.page import PAGE, page_text, picture, picture_name
from atlas.solving import solve_graphs
from ramseycheck.kernel.verify import verify

ENTRIES = read_entries()
SMALL = [entry for entry in ENTRIES if len(entry.target) <= 4]


def test_the_page_matches_its_data():
    assert PAGE.read_text("utf-8") == page_text(ENTRIES)
    assert {path.name for path in FOLDER.glob("*.svg")} == {picture_name(entry.target) for entry in ENTRIES}


def test_every_connected_graph_is_listed_once():
    graphs = [connected_graphs(edges) for edges in range(1, len(ENTRIES[-1].target) + 1)]
    assert list(map(len, graphs)) == [1, 1, 3, 5, 12, 30, 79, 227][: max(7, len(graphs))]
    assert [entry.target for entry in ENTRIES] == [pairs for level in graphs for pairs in level]


def test_the_data_shows_the_theorem():
    assert {(entry.winner, entry.effort) for entry in ENTRIES if len(entry.target) <= 7} == {("first", 1)}
    for draw in (entry for entry in ENTRIES if entry.winner == "draw"):
        assert nx.is_isomorphic(nx.Graph(draw.target), nx.complete_bipartite_graph(2, 4))


def test_a_picture_has_each_edge_and_vertex():
    pairs = pairs_of("a-b a-c a-d a-e b-c b-d c-d")
    edges, dots = ElementTree.fromstring(picture(pairs))
    assert (edges.get("d").count("M"), len(set(dots.get("d").split("M")[1:]))) == (len(pairs), vertex_count(pairs))


def test_the_smallest_graphs_are_solved_again_as_listed(tmp_path):
    assert solve_graphs([entry.target for entry in SMALL], Fraction(1), tmp_path, 1) == SMALL
    assert sorted(game.document["moves"] for game in verify(tmp_path).games) == sorted(each.moves for each in SMALL)


def test_too_little_effort_leaves_a_graph_open(tmp_path):
    (entry,) = solve_graphs([pairs_of("a-b a-c a-d b-c b-d c-d")], Fraction(1, 10_000), tmp_path, 1)
    assert entry[1:] == ("unknown", None, Fraction(1, 10_000))
