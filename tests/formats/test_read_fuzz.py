"""Random files: no reader crashes, and what was written is what is read."""

from __future__ import annotations

import json
from itertools import combinations

import networkx
from hypothesis import given, settings
from hypothesis import strategies as st

from ramseycheck import InputError
from ramseycheck.formats.targets import FORMATS, each_target, target_reading
from support.own_targets import DATA, edges

SAMPLES = [file.read_text("latin-1")[:700] for file in sorted((DATA / "targets").glob("[!.]*"))]
SAMPLES += [",a,b,c\na,0,1,1\nb,1,0,0\nc,1,0,0\n", "{0: [1, 2], 1: [2]}", "0-1 1-2\n0 -- 2\n", "u,v,weight\n1,2,3.5\n"]
SAMPLES += ['{"incidences": [{"edge": 1, "node": 2}, {"edge": 1, "node": "a"}], "edges": [{"edge": 1}]}']
SAMPLES += ['<graphml><graph><node id="a"/><node id="b"/><edge source="a" target="b"/></graph></graphml>']
PIECES = [
    *"0123ab \t\n,;:|-#\"'()[]{}<>.~?\\=\u00b2",
    "\n\n",
    "1.0",
    "1e+999",
    "None",
    "p edge 3 2",
    "e ",
    "from",
    "null",
    "--",
]
pieces = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 3))):
        start = draw(st.integers(0, len(text)))
        text = text[:start] + draw(pieces)[:4] + text[start + draw(st.sampled_from([0, 1, 2, 9, 999])) :]
    return text


def read(text, read_as=None):
    reading = target_reading(f"{text}\n", read_as=read_as)
    return reading.target, reading.notes


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(pieces | damaged() | st.text(max_size=20))
def test_any_text_is_read_or_refused(text):
    for read_as in (None, *FORMATS):
        try:
            assert each_target(f"{text}\n", read_as=read_as)
            outcome = len(read(text, read_as)[0].edges)
        except InputError as error:
            outcome = len(error.message)
        assert outcome > 0


def _rows(separator, start="", end=""):
    return lambda listed: "".join(f"{start}{separator.join(edge)}{end}\n" for edge in listed)


def _matrix(listed):
    names, owned = sorted({vertex for edge in listed for vertex in edge}), edges(listed)
    rows = [[row, *(str(int({row, column} in owned)) for column in names)] for row in names]
    return _rows(",")([["", *names], *rows])


def _hif(listed):
    return json.dumps({"incidences": [{"edge": i, "node": v} for i, edge in enumerate(listed) for v in edge]})


WRITERS = [*map(_rows, (" ", "\t", ",", "; ", "-", " -- ")), _rows(", ", "{", "},"), _rows('","', '"', '"'), repr, _hif]
WRITERS += [lambda listed: " ".join(map("-".join, listed)), lambda listed: json.dumps({"edges": listed})]
FOR_GRAPHS = [_matrix, lambda listed: repr(networkx.to_dict_of_lists(networkx.Graph(listed)))]
NAMES = [list("0123456"), list("1234567"), list("abcepxy"), ["v1", "v2", "v3", "v10", "hub", "0", "\u00e9"]]
NAMES += [["Alice", "Bob", "Carol", "Dave", "Erin", "Frank", "Grace"]]


@st.composite
def written(draw):
    uniformity = draw(st.sampled_from([2, 2, 3, 4]))
    possible = list(combinations(draw(st.permutations(draw(st.sampled_from(NAMES)))), uniformity))
    listed = draw(st.lists(st.sampled_from(possible), min_size=2, max_size=12, unique=True))
    return listed, draw(st.sampled_from(WRITERS + FOR_GRAPHS * (uniformity == 2)))(listed)


@settings(derandomize=True, database=None, deadline=None, max_examples=500)
@given(written())
def test_what_is_written_is_read_back_unless_the_reader_says_otherwise(case):
    listed, text = case
    try:
        target, notes = read(text)
    except InputError as error:
        target, notes = None, [error.message]
    if target is None or edges(target.edges) != edges(listed):
        assert any("--read-as edges" in note for note in notes)
        assert edges(read(text, "edges")[0].edges) == edges(listed)
