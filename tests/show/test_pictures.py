"""What pictures show, where they put it, and that SVG and TikZ keep users' names as text."""

import json
import random
import re
import subprocess
from itertools import combinations
from xml.etree import ElementTree

import pytest

from ramseycheck import Hypergraph, InputError, biclique, book, complete, cycle, draw_picture, path, play_game
from ramseycheck.kernel.game.board import Board
from ramseycheck.kernel.game.copies import find_copy
from ramseycheck.kernel.game.position import Position, edge_list, edge_text
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.show.pictures import layout
from ramseycheck.show.pictures.board import lay_out
from ramseycheck.show.pictures.centres import best_centres
from ramseycheck.show.pictures.figure import Figure
from ramseycheck.show.pictures.labels import RADIUS, vertex_width
from ramseycheck.show.pictures.scene import MAX_THREATS, Scene, searched
from ramseycheck.show.pictures.svg import figure_svg
from ramseycheck.show.pictures.tex import tex_name
from ramseycheck.show.pictures.tikz import figure_tikz
from support.outside_programs import program
from support.scripts import DATA, command, write_script

SVG = "{http://www.w3.org/2000/svg}"
BOOK = book(3).lift(3)
# P1 builds a book on the k-board and wins; one edge of hers lies on neither board.
LINE = "k-m-p a-b-v4 k-n-p a-b-v3 z1-z2-z3 a-b-v2 k-m-n a-b-v1 k-m-q a-b-v5 k-n-q a-v4-v5 k-m-r e-f-g k-n-r"
AWKWARD = ["<b>", "a_1", "50%", "é", "a&b", "#1", "$x$", "\\input{x}", "~^", '"q|', "λ", "中", "]]>", "a\x1bb", "Ł"]


def line_scene(line=LINE, target=BOOK, **more):
    return Scene(target, Position(), moves=tuple(edge_list(line)), **more)


def groups(svg, kind):
    return [group for group in ElementTree.fromstring(svg).iter(f"{SVG}g") if group.get("class") == kind]


def texts(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iter(f"{SVG}text")]


def awkward_scene():
    """Every name lies on the first one's board, and again in an edge off it."""
    hub, *rest = AWKWARD
    on_board = [(hub, "x", name) for name in rest]
    off_board = [(name, f"u{i}", f"w{i}") for i, name in enumerate(rest)]
    return Scene(complete(4).lift(3), Position.of(on_board, off_board))


def compile_tex(folder, pictures):
    body = "\\par".join(pictures)
    source = f"\\documentclass{{article}}\\usepackage{{tikz}}\\begin{{document}}\n{body}\\end{{document}}\n"
    (folder / "paper.tex").write_text(source, encoding="ascii")
    arguments = [program("pdflatex"), "-halt-on-error", "-interaction=nonstopmode", "-no-shell-escape", "paper.tex"]
    done = subprocess.run(arguments, cwd=folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout[-2000:]
    return (folder / "paper.log").read_text(errors="replace")


@pytest.mark.parametrize("rules", list(Rules))
@pytest.mark.parametrize("target", [complete(3), cycle(4), path(4), path(3).lift(3)], ids=str)
def test_threats_are_the_edges_that_complete_a_copy(target, rules):
    edges = list(map(frozenset, combinations("123456", target.uniformity)))
    compared = 0
    for seed in range(6):
        scene = Scene(target, Position(), Board(6), rules, tuple(random.Random(seed).sample(edges, 8)))
        teams = {rules.builders(player) for player in Player} - {()}
        ends = [i for i, at in enumerate(scene.positions) if any(find_copy(target, at, team) for team in teams)]
        scene = Scene(target, Position(), Board(6), rules, scene.moves[: min(ends, default=9) - 1])
        for step, position in enumerate(scene.positions):
            for team in teams:
                free = [edge for edge in edges if edge not in position.claimed]
                expected = {edge for edge in free if find_copy(target, position.after(team[0], edge), team)}
                owner = team[0] if len(team) == 1 else None
                marked = {m.edge for m in scene.marks if not m.claimed and m.player == owner and step in m.steps}
                assert marked == expected
                compared += len(expected)
    assert compared > 10


def test_a_missing_pendant_is_a_threat_at_any_fresh_vertex():
    scene = Scene(biclique(2, 1), Position.of("x-p x-q y-p y-q", "a-b *-a"))
    assert {edge_text(mark.edge) for mark in scene.marks if not mark.claimed} == {"**-x", "**-y", "**-p", "**-q"}
    assert scene.footnotes == ["* is any fresh vertex"]


def test_a_picture_says_when_it_leaves_threats_out():
    def scene(leaves):
        return Scene(complete(3), Position.of([("x", f"v{i}") for i in range(leaves)]))

    assert sum(not mark.claimed for mark in scene(9).marks) == MAX_THREATS
    assert "not all threats are shown" in texts(figure_svg(Figure.of(scene(9))))
    assert scene(7).footnotes == []


def test_a_position_is_drawn_even_if_its_search_is_given_up(monkeypatch):
    scene = Scene(complete(3), Position.of("a-b a-c"))
    assert len(groups(figure_svg(Figure.of(searched(scene))), "threat P1")) == 1
    monkeypatch.setattr("ramseycheck.show.pictures.scene._SECONDS", 1e-9)
    svg = figure_svg(Figure.of(searched(scene)))
    assert [len(groups(svg, kind)) for kind in ("edge P1", "threat P1")] == [2, 0]
    assert "the search for threats and copies was given up" in texts(svg)


def test_the_final_copy_s_board_comes_first_and_the_other_player_s_second():
    assert best_centres(line_scene()) == [{"k"}, {"a"}]
    crowded = Position.of("k-m-n k-m-p k-n-p", "a-b-1 a-b-2 a-b-3 a-b-4 a-b-5")
    assert best_centres(Scene(complete(3).lift(3), crowded)) == [{"k"}, {"a"}]
    assert best_centres(Scene.of_target(book(2).lift(5))) == [{"c1", "c2", "c3"}]


def test_the_last_step_marks_the_move_the_copy_and_what_is_off_the_boards():
    svg = figure_svg(Figure.of(line_scene()))
    assert [len(groups(svg, kind)) for kind in ("edge P1", "edge P2", "copy", "threat P1")] == [7, 6, 7, 0]
    assert ["".join(group.itertext()) for group in groups(svg, "last")] == ["15"]
    assert {"k-board", "a-board", "+z1z2z3", "+efg"} <= set(texts(svg))


def test_an_earlier_step_shows_the_threat_and_no_copy():
    svg = figure_svg(Figure.of(line_scene(), 13))
    assert [len(groups(svg, kind)) for kind in ("edge P1", "copy", "threat P1")] == [6, 0, 1]
    elsewhere = texts(figure_svg(Figure.of(line_scene(), 13, ["a"])))
    assert {"+kmr (move 13)", "P1 threatens:", "knr"} <= set(elsewhere)


def test_the_players_differ_in_black_and_white():
    svg = figure_svg(Figure.of(line_scene()))
    assert {len(group) for group in groups(svg, "edge P1")} == {1}
    assert {len(group) for group in groups(svg, "edge P2")} == {2}


def test_vertices_stay_put_between_steps():
    def places(step):
        svg = figure_svg(Figure.of(line_scene(), step))
        return {("".join(group.itertext()), group.get("transform")) for group in groups(svg, "vertex")}

    assert set() < places(2) < places(8) < places(15)


@pytest.mark.parametrize("seed", range(12))
def test_no_vertex_lies_on_another_or_on_an_edge(seed):
    chance = random.Random(seed)
    names = chance.sample([*"abcdefgh", "v10", "main", "a long name"], 9)
    target = Hypergraph.of(chance.sample(list(combinations(names, 2)), chance.randint(6, 14)))
    board = lay_out(Scene.of_target(target), frozenset())
    assert len(board.strokes) == len(target.edges)

    def gap(point, dot):
        offset = point - dot.place
        return abs(complex(max(0, abs(offset.real) - vertex_width(dot.name) / 2 + RADIUS), offset.imag))

    for dot in board.dots:
        assert vertex_width(dot.name) / 2 <= dot.place.real <= board.size.real - vertex_width(dot.name) / 2
        assert RADIUS <= dot.place.imag <= board.size.imag - RADIUS
        assert all(gap(other.place, dot) > 2 * RADIUS for other in board.dots if other != dot)
        for _, one, other, control, _ in board.strokes:
            control = (one.place + other.place) / 2 if control is None else control
            points = [layout.on_curve(one.place, control, other.place, t / 50) for t in range(51)]
            assert dot in (one, other) or min(gap(point, dot) for point in points) > RADIUS


def test_names_stay_text_in_svg():
    svg = figure_svg(Figure.of(awkward_scene(), centres=["<b>"]))
    shown = texts(svg)
    assert "<b>-board" in shown
    for name in [*AWKWARD[1:-2], "a\\x1bb"]:
        assert name in shown
        assert any(text.startswith("+") and name in text for text in shown)
    assert {element.tag.removeprefix(SVG) for element in ElementTree.fromstring(svg).iter()} == {
        *("svg", "g", "rect", "circle", "path", "text", "tspan")
    }


def test_names_stay_text_in_tex():
    assert list(map(tex_name, ["v12", "x", "<b>", "a_1", "50%", "é", "\\input{x}", "中"])) == [
        "$v_{12}$",
        "$x$",
        r"\textless{}b\textgreater{}",
        "$a_{1}$",
        r"50\%",
        r"\'{e}",
        r"\textbackslash{}input\{x\}",
        r"{\tiny U+4E2D}",
    ]


def test_labels_are_mathematics():
    names = ["7", "p1'", "x''", "pages2", "v_max", "λ1", "a@2"]
    assert list(map(tex_name, names)) == [
        *("$7$", "$p_{1}'$", "$x''$", r"$\mathit{pages}_{2}$", "$v_{max}$", r"$\lambda_{1}$", "$a@2$")
    ]
    tikz = figure_tikz(Figure.of(Scene(complete(3), Position.of("a1-a_1"))))
    assert len(set(re.findall(r"\\def\\label[A-Z]+(.*)", tikz))) == 2


def test_a_vertex_is_renamed_everywhere_by_one_definition():
    def picture(kind, **rename):
        first = "k-m-p k-n-p k-m-n p-y-z"
        return draw_picture(target="book(2)", lift=3, first=first, centre="k", format=kind, rename=rename)["picture"]

    tikz = picture("tikz", p="w1'", k="λ")
    (macro,) = re.findall(r"\\def(\\label[A-Z]+)\{\$w_\{1\}'\$\}", tikz)
    assert (tikz.count("w_"), tikz.count(f"{macro}{{}}"), "$p$" in tikz) == (1, 2, False)
    assert {"λ-board", "w1'", "+w1'yz"} <= set(texts(picture("svg", p="w1'", k="λ")))


def test_a_key_explains_every_mark():
    scene = line_scene(fault=15, blamed=frozenset(edge_list("k-m-n k-p-q")), naming=("o1: not named",))
    entries = {"P1", "P2", "the copy", "named in the reason", "last move", "o1: not named"}
    entries |= {"+ marks an edge on no board shown", "a board shows the edges through its centre, without it"}
    assert entries <= set(texts(figure_svg(Figure.of(scene))))
    key = figure_tikz(Figure.of(scene)).partition("% The key")[2]
    assert [entry for entry in entries if entry not in key] == []
    assert [len(groups(figure_svg(Figure.of(scene, step)), "blamed")) for step in (14, 15)] == [0, 2]


@pytest.mark.slow
def test_the_figures_of_a_paper_compile_and_fit_its_page(tmp_path):
    figures = [
        draw_picture("mirror_avoidance", {"n": 8}, format="tikz", jobs=1),
        draw_picture("book_corollary", {"edges": 11}, format="tikz", jobs=1, move=0),
        draw_picture("book_draw", case="Case 1.3", format="tikz", rename={"c'": "k", "v5": "λ"}),
        draw_picture(target="C4", board="K3,3", first="a1-b1 a1-b2 a2-b1", format="tikz"),
        draw_picture(target="K3", board="infinite+infinite", first="a-b", second="a@2-b@2", format="tikz"),
    ]
    log = compile_tex(tmp_path, [f"\\noindent {figure['picture']}" for figure in figures])
    assert re.findall("Missing character|Overfull", log) == []


def test_draw_and_play_take_the_claims_of_a_bundle_and_then_its_games():
    bundle = DATA / "bundle-1"
    assert len(draw_picture(bundle, claim=3, jobs=1)["line"]) == 3
    assert play_game(bundle, moves=[])["you"] == "second"
    with pytest.raises(InputError, match="on a finite board"):
        draw_picture(bundle, claim=4)


def test_tikz_compiles_with_every_glyph(tmp_path):
    signs = "".join(map(chr, range(33, 127))) + "".join(map(chr, range(0xA1, 0x180))) + "αλΓΩ₁"
    tangled = Position.of("x-a x-m y-m m-a x-1 x-2 y-1 y-2 m-1 m-2", "x-y x-p y-p y-a")
    figures = [
        Figure.of(awkward_scene(), centres=["<b>"]),
        Figure.of(line_scene()),
        Figure.of(line_scene(), 13, ["a"]),
        Figure.of(line_scene("1-2 5-6 1-3 5-7", complete(3), board=Board(8), rules=Rules.SHARED_AVOIDANCE)),
        Figure.of(Scene(biclique(2, 1), Position.of("x-p x-q y-p y-q"))),
        Figure.of(Scene(book(4), tangled)),
        Figure.of(Scene.of_target(cycle(10))),
        Figure.of(Scene(BOOK, Position())),
    ]
    log = compile_tex(tmp_path, [*map(figure_tikz, figures), " ".join(map(tex_name, signs))])
    assert "Missing character" not in log
    assert (tmp_path / "paper.pdf").stat().st_size > 10_000


def test_tikz_and_svg_draw_the_same_edges():
    figure = Figure.of(line_scene(), 13)
    svg, tikz = figure_svg(figure), figure_tikz(figure)
    for kind, style in (("edge P1", "P1"), ("edge P2", "P2"), ("threat P1", "P1, threat")):
        assert tikz.count(f"\\draw[{style}]") == len(groups(svg, kind)) > 0


def test_draw_writes_a_target_and_a_position(tmp_path):
    assert len(groups(command("draw", "--target", "book(4)", "--lift", 3).stdout, "edge")) == 9
    picture = tmp_path / "position.tex"
    done = command("draw", "--target", "K3", "--first", "a_1-<b> a_1-50%", "--second", "é-x", "-o", picture, "--json")
    assert json.loads(done.stdout)["format"] == "tikz"
    assert picture.read_text().count("\\draw[P1, threat]") == 1
    assert "Missing character" not in compile_tex(tmp_path, [picture.read_text()])


def test_draw_finds_a_counterexample():
    done = command("draw", "triangle_win", "--set", "n=4", "--claim", 1, "--jobs", 1, "--move", 2, "--json")
    shown = json.loads(done.stdout)
    assert (done.returncode, shown["move"]) == (0, 2)
    assert len(shown["line"]) >= 2
    assert [len(groups(shown["picture"], kind)) for kind in ("edge P1", "edge P2")] == [1, 1]


def test_draw_shows_a_case_where_it_begins():
    shown = json.loads(command("draw", "book_draw", "--case", "Case 1.3", "--json").stdout)
    assert (shown["move"], len(shown["line"])) == (15, 16)
    assert len(groups(shown["picture"], "threat P1")) >= 1


def test_draw_is_undecided_when_the_time_runs_out(tmp_path):
    done = command("draw", "book_draw", "--timeout", 0.001, "--jobs", 1, "-o", tmp_path / "none.svg")
    assert (done.returncode, list(tmp_path.iterdir())) == (3, [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a proof"),
        (["--target", "K3", "-o", "script.py"], "must end in .svg or .tex or .tikz"),
        (["--target", "K3", "-o", "a.svg", "--format", "tikz"], "must end in .tex or .tikz"),
        (["--target", "K3", "-o", "absent/a.svg"], "no folder absent"),
        (["--target", "K3", "--centre", "1"], "a graph is drawn whole"),
        (["--target", "K3", "--lift", "3", "--centre", "z"], "no vertex 'z'"),
        (["--target", "K3", "--lift", "4", "--centre", "c1"], "2 vertices joined by hyphens"),
        (["--target", "K3", "--first", "a-b c-d", "--board", "3"], "the board only 3"),
        (["--target", "K3", "--rename", "x"], "takes OLD=NEW"),
        (["--target", "K3", "--rename", "x=y"], "no vertex 'x' to rename"),
        (["--target", "K3", "--rename", "1=2"], "a name of its own"),
        (["--target", "K3", "--move", "0"], "--move does not go with --target"),
        (["book_draw", "--target", "K3"], "--target does not go with a proof"),
        (["book_draw", "--case", "Case 9"], "it has 'Case 1', "),
        (["book_distraction", "--claim", "2"], "no claim 2"),
        (["book_distraction", "--jobs", "1"], "is proved, so it has no counterexample"),
        (["triangle_win", "--case", "his edge meets hers", "--move", "9"], "no move 9"),
    ],
)
def test_draw_refuses(tmp_path, arguments, cause):
    script = write_script(tmp_path, "")
    done = command("draw", *arguments, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert re.fullmatch(f"ramseycheck: .*{re.escape(cause)}.*\n", done.stderr)
    assert (list(tmp_path.iterdir()), script.read_text()) == ([script], "from ramseycheck import *\n")
