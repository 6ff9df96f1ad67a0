"""The HTML reports, in a real browser, and what notebooks show."""

import os
import re
import shlex
from functools import reduce

import pytest
from playwright.sync_api import expect

from ramseycheck import Game, InputError, analyse, book, check_proof, complete, play_game, verify_bundle
from ramseycheck.check.runner import Run, Settings
from ramseycheck.check.tasks import load_tasks
from ramseycheck.commands.api import notebook_cell
from ramseycheck.kernel.game.position import Position, edge_list
from ramseycheck.kernel.proofs.language import tree
from ramseycheck.kernel.proofs.statement import statement
from ramseycheck.kernel.verify import Verified
from ramseycheck.script.catalogue import stored
from ramseycheck.show.opening import OpeningBranch, ShownOpening, main_line
from ramseycheck.show.pictures.scene import Scene
from ramseycheck.show.report import write_bundle_report, write_check_report, write_position_report, write_solve_report
from ramseycheck.solving.following.bundle import bundle_strategy
from ramseycheck.solving.solution import SearchOutcome, Solution, Winner
from ramseycheck.storage.files import REPORT, check_writable
from support.bundles import save_game
from support.pages import LAPTOP, PHONE, assert_fits, assert_legible, seen
from support.scripts import DATA, altered, command, write_script

NAMES = ["<b>", "a_1", "50%", "é", "</script><img src=x>"]

# P2 takes fresh edges and never blocks, so P1 builds a triangle round one centre in three moves.
CARELESS = """
    @theorem("<i>careless</i> & co", Game(complete(3).lift(3)), P2, DOES_NOT_LOSE, expect="refuted")
    def careless(play):
        a, b = play.fresh("<b>"), play.fresh("50%")
        play.opponent_moves()
        with play.case("<u>only</u>", True):
            play.claim(play.fresh("a_1"), play.fresh("é"), c := play.fresh("c"))  # </code><hr>
            play.opponent_moves()
            play.claim(c, play.fresh("d"), play.fresh("e"))
            play.opponent_moves()
            play.claim(c, play.fresh("f"), play.fresh("g"))
"""


@pytest.fixture
def visit(browser):
    """Opens a report. The test fails if the page logs anything or asks for anything."""
    context, opened, requests, messages = browser.new_context(offline=True), [], [], []
    context.set_default_timeout(20_000)

    def open_page(path, viewport=LAPTOP, link=""):
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: messages.append(message.text))
        page.on("pageerror", lambda error: messages.append(str(error)))
        opened.append(path.as_uri())
        page.goto(opened[-1] + link)
        return page

    yield open_page
    context.close()
    assert (requests, messages) == (opened, [])


def checked(path, proofs, parameters=None, **settings):
    run = Run(load_tasks(list(map(str, proofs)), parameters or {}), Settings(jobs=1, **settings))
    results = run.check()
    write_check_report(path, run, results)
    return results


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("report")
    proofs = [write_script(folder, CARELESS), "book_corollary", "triangle_win"]
    return folder / "report.html", checked(folder / "report.html", proofs)


@pytest.fixture
def counterexample(visit, report):
    page = visit(report[0])
    page.locator(".claim > summary").first.click()
    return page, page.locator(".scene").first


def unfold(page):
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")


def assert_cases_are_drawn(page, results):
    unfold(page)
    for claim, result in zip(page.locator(".claim").all(), results, strict=True):
        counts = claim.locator("[data-obligations]").evaluate_all("rows => rows.map(row => +row.dataset.obligations)")
        assert sum(counts) == result.obligations
        if result.verdict == "proved":
            drawn = claim.locator(".case:has(> .body > .scene) > summary .title").all_inner_texts()
            steps = [step for stage in result.claim.stages for step in tree.steps_in(stage.body)]
            titles = {case.title for step in steps if isinstance(step, tree.Split) for case in step.cases}
            assert titles <= set(drawn)


def test_the_page_opens_on_the_verdicts(visit, report):
    path, results = report
    page = visit(path)
    assert page.locator(".verdict").all_inner_texts() == ["strategy refuted", *["proved"] * (len(results) - 1)]
    assert page.locator(".scene:visible").count() == 0


def test_each_proof_unfolds_into_its_cases(visit, report):
    page = visit(report[0])
    assert_cases_are_drawn(page, report[1])
    case = page.locator(".case", has_text="his edge meets hers").first
    row = case.locator("tbody", has_text="P2 must block")
    expect(row).to_contain_text('play.check(P2.owns(j, p), "P2 must block")')
    expect(row).to_contain_text("triangle_win.py:")
    expect(row.locator(".holds")).to_be_visible()
    assert [seen(case, f".edge.{player}").count() for player in ("P1", "P2")] == [1, 1]
    expect(page.locator(".lemma > summary").first).to_contain_text("Distraction Lemma")


def test_buttons_step_through_a_counterexample(counterexample):
    _, scene = counterexample

    def marks():
        kinds = (".edge.P1", ".edge.P2", ".threat.P1", ".copy")
        return scene.locator("output").inner_text(), [seen(scene, kind).count() for kind in kinds]

    assert marks() == ("Move 5 of 5", [3, 2, 0, 3])
    assert seen(scene, ".last").all_text_contents() == ["5"]
    scene.get_by_label("Previous move").click()
    assert marks() == ("Move 4 of 5", [2, 2, 1, 0])
    assert seen(scene, ".last").all_text_contents() == ["4"]
    expect(scene.locator(".said .now")).to_contain_text('script.py:9  play.claim(c, play.fresh("d"), play.fresh("e"))')
    scene.get_by_label("Start").click()
    assert marks() == ("Move 0 of 5", [0, 0, 0, 0])
    scene.get_by_label("Next move").click()
    assert marks() == ("Move 1 of 5", [1, 0, 0, 0])
    scene.locator(".moves button").nth(2).click()
    assert marks() == ("Move 3 of 5", [2, 1, 1, 0])
    scene.get_by_label("Last move").click()
    assert marks() == ("Move 5 of 5", [3, 2, 0, 3])


def test_keys_step_and_no_vertex_moves(counterexample):
    page, scene = counterexample
    places = {}
    scene.focus()
    keys = ["ArrowRight", "ArrowLeft", "Home", "ArrowLeft", "ArrowRight", "ArrowRight", "ArrowRight", "End"]
    for key, step in zip(keys, [5, 4, 0, 0, 1, 2, 3, 5], strict=True):
        page.keyboard.press(key)
        expect(scene.locator("output")).to_have_text(f"Move {step} of 5")
        for vertex in seen(scene, ".vertex").all():
            places.setdefault(vertex.text_content(), []).append(vertex.bounding_box())
    assert len(places) == 7
    assert all(len(boxes) > 1 and boxes.count(boxes[0]) == len(boxes) for boxes in places.values())


def test_changing_a_centre_moves_edges_on_and_off_the_boards(counterexample):
    _, scene = counterexample
    off = scene.locator(".off span:visible")
    assert off.count() == 0
    scene.get_by_label("Centre of board 2").select_option(label="none")
    assert off.all_inner_texts() == ["+a_1-c-é", "+cde"]
    scene.get_by_label("Centre of board 1").select_option(label="é")
    assert scene.locator(".board:visible svg").get_attribute("aria-label") == "the é-board"
    assert sorted(seen(scene, ".vertex").all_text_contents()) == ["a_1", "c"]
    assert off.count() == 4
    assert scene.locator(".off .in-copy:visible").count() == 3
    assert scene.locator(".off .latest:visible").get_attribute("data-move") == "5"
    scene.get_by_label("Previous move").click()
    expect(scene.locator(".off")).to_contain_text("P1 threatens:", use_inner_text=True)


def test_the_keys_step_from_the_centre_menu_and_keep_the_focus(counterexample):
    page, scene = counterexample
    output, menu = scene.locator("output"), scene.get_by_label("Centre of board 1")
    centre = menu.input_value()
    menu.focus()
    for key, step in [("ArrowLeft", 4), ("Home", 0), ("ArrowRight", 1), ("End", 5)]:
        page.keyboard.press(key)
        assert (output.inner_text(), menu.input_value()) == (f"Move {step} of 5", centre)
    page.keyboard.press("ArrowDown")
    assert menu.input_value() != centre
    scene.locator(".moves button").nth(3).click()
    page.keyboard.press("ArrowRight")
    expect(scene.locator(".moves button").last).to_be_focused()
    assert scene.locator(".moves [tabindex='0']").count() == 1
    scene.get_by_label("Previous move").click()
    (onward := scene.get_by_label("Next move")).press("Enter")
    expect(onward).to_be_focused()
    page.locator("summary").first.press("Home")
    expect(output).to_have_text("Move 5 of 5")


def test_a_case_and_a_move_can_be_linked_to(visit, report):
    page = visit(report[0])
    unfold(page)
    case = page.locator(".case", has_text="his edge meets hers").first
    case.get_by_label("Start").first.click()
    case.get_by_label("Next move").first.click()
    to_case, to_move = (
        case.get_by_text(f"Link to this {what}").first.evaluate("link => link.hash") for what in ("case", "move")
    )
    ids = page.locator("[id]").evaluate_all("all => all.map(each => each.id)")
    assert (to_case.endswith("-his-edge-meets-hers"), len(ids)) == (True, len(set(ids)))
    page = visit(report[0], PHONE, to_case)
    expect(page.locator(f"{to_case} > summary")).to_be_focused()
    expect(page.locator(f"{to_case} .scene").first).to_be_in_viewport()
    page = visit(report[0], PHONE, to_move)
    expect(page.locator(".scene:focus output")).to_contain_text("Move 1 of")
    expect(page.locator(".scene:focus output")).to_be_in_viewport()


def test_the_page_says_what_is_claimed_in_the_words_of_verify(visit, report):
    page = visit(report[0])
    unfold(page)
    refuted, corollary = page.locator(".claim").all()[:2]
    expect(refuted.locator(".meaning")).to_contain_text("Only this strategy is refuted")
    claim = report[1][1].claim
    for box, stated in zip(corollary.locator(".statement").all(), [claim, *claim.lemmas], strict=True):
        assert [line for line in statement(stated) if line not in box.inner_text()] == []
        expect(box).to_contain_text("P2 is to move")
    expect(corollary.locator(".lemma .hypothesis").nth(1)).to_contain_text("(i) P1 has no threat")


def test_the_page_says_why_the_mirror_fails(visit, tmp_path):
    checked(tmp_path / "m.html", ["mirror_avoidance"], {"n": 8})
    page = visit(tmp_path / "m.html", PHONE)
    expect(page.locator(".failure")).to_contain_text("only rule 1 applies")
    assert page.locator(".failure li", has_text="would complete a copy with").count() >= 1
    expect(page.locator(".excerpt")).to_contain_text("A diameter gets any safe diameter")
    expect(page.locator("tr:has(.fails)")).to_contain_text("there is a candidate for u, v")
    assert seen(page.locator(".scene"), ".blamed").count() == 4
    assert_fits(page)
    assert_legible(page)


def test_a_bundle_s_page_has_its_digest_and_its_claims(visit, tmp_path):
    verified = verify_bundle(DATA / "bundle-1", report=tmp_path / "b.html", jobs=1)
    page = visit(tmp_path / "b.html", PHONE)
    assert page.locator(".verdict").all_inner_texts() == ["proved", "proved", "strategy refuted", "draw"]
    unfold(page)
    for text in (verified["digest"], *verified["claims"][2]["statement"], *verified["claims"][2]["outline"]):
        expect(page.locator("main")).to_contain_text(text)
    expect(page).to_have_title("2 claims proved, 1 claim with the strategy refuted and 1 game drawn")
    links = page.locator(".outline a").evaluate_all("all => all.map(link => link.hash)")
    assert {page.locator(link).count() for link in links} == {1}
    assert_fits(page)


def test_the_tree_of_a_solved_game_is_legible_and_can_be_linked_to(visit, tmp_path):
    for name in ("infinite-draws/race", "infinite-wins/square"):
        save_game(tmp_path, name, (DATA / f"{name}.jsonl").read_text().splitlines())
    verify_bundle(tmp_path, report=tmp_path / "b.html", jobs=1)
    page = visit(tmp_path / "b.html", PHONE, "#game-2-branch-2-1")
    expect(page.locator(".node:focus")).to_be_in_viewport()
    assert page.locator(".claim > summary .verdict").all_inner_texts() == ["no win for P1", "P1 wins"]
    unfold(page)
    assert_fits(page)
    assert_legible(page)


@pytest.fixture(scope="module")
def draw_page(tmp_path_factory):
    """The page of the stored draw, with a smaller tree. Other tests verify that certificate."""
    folder, path = stored()["book4_draw"], tmp_path_factory.mktemp("draw") / "draw.html"
    solved = bundle_strategy(folder, None)[0].start.solved("A draw", Winner.DRAW)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("ramseycheck.show.opening.MAX_BRANCHES", 9)
        write_bundle_report(path, folder, Verified([], [solved], 0, 0, "0" * 64))
    return path


def test_the_page_of_a_draw_says_why_a_branch_is_safe(visit, draw_page):
    page = visit(draw_page)
    expect(page).to_have_title("A draw: the strong game for book(4) on the infinite board")
    expect(page.locator(".claim > summary")).to_contain_text("Rests on a certificate")
    expect(page.locator(".words")).to_contain_text("To pair two edges")
    expect(page.locator("#game-1-branch-1-1")).to_contain_text("P1 2-3, P2 1-3; P1 1-4, P2 2-4; P1 2-4, P2 1-4.")
    page.get_by_role("link", name="takes the other edge of a pair").click()
    scene = page.locator(".leaf .scene:focus")
    expect(scene.locator(".said .now")).to_contain_text("By the pairing")
    expect(scene.locator(".said .now")).to_contain_text(re.compile(r"So P1's core on \d and \d gets no page there"))
    expect(page.locator(".leaf:has(.scene:focus) > summary")).to_contain_text("uses pairing and ends by")
    expect(page.locator(".words")).to_contain_text("A free move is")
    assert [seen(scene, kind).count() for kind in (".core", ".pair")] == [7, 6]
    page.keyboard.press("End")
    expect(scene.locator(".said .now")).to_contain_text("P2 distracts for ever")
    assert [seen(scene, kind).count() for kind in (".core", ".pair", ".threat")] == [7, 0, 1]


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_a_reader_tries_a_move_on_the_page(visit, draw_page, viewport):
    page = visit(draw_page, viewport)

    def tried(trial, *vertices):
        for vertex in vertices:
            trial.locator(f'[data-vertex="{vertex}"]').click()
        return trial.locator(".told [data-try]:visible")

    trial = page.locator("#game-1-branch-1-try")
    expect(tried(trial, "2", "1")).to_contain_text("claimed already")
    expect(tried(trial, "8", "1")).to_contain_text("3. P1 1-5")
    assert trial.locator(".layers > :visible .edge").count() == 4
    tried(trial, "1", "3").get_by_role("link", name="Go on from here").click()
    trial = page.locator("#game-1-branch-1-1-try")
    trial.get_by_label("choose a move").select_option(label="5-6")
    told = tried(trial)
    moves = shlex.split(told.locator("code").inner_text())[-1]
    assert told.locator("code").inner_text() == "ramseycheck play book4_draw --browser --moves '1-2 1-3 5-6'"
    game = play_game("book4_draw", moves=moves)
    expect(told).to_contain_text(f"6. P2 {'-'.join(game['line'][-1])}{game['why'][-1]['text']}")
    assert_fits(page)
    assert_legible(page)


@pytest.mark.slow
def test_a_case_links_to_its_stage_whose_invariant_is_spelt_out(visit, tmp_path):
    checked(tmp_path / "d.html", ["book_draw"])
    page = visit(tmp_path / "d.html")
    expect(page).to_have_title("Proved: “P2 draws the 3-uniform book with 4 pages”")
    expect(page.locator(".claim > summary")).to_contain_text("Rests on the solver's answers")
    unfold(page)
    links = page.locator(".onward a").evaluate_all("all => all.map(link => link.hash)")
    assert [page.locator(link).count() for link in set(links)] == [1] * 3
    page.locator("[id$=case-1-3] > .body > .onward a").first.click()
    stage = page.locator("details:has(> summary:focus)")
    listed = stage.locator(".hypothesis", has_text="are as listed")
    expect(listed).to_contain_text("c-x-v1 is owned by P2")
    expect(listed).to_contain_text("c-v1-v5 is owned by P1")
    expect(stage).to_contain_text("it says v1 for the vertex that is called v2 here")


def test_a_script_s_words_stay_text(counterexample):
    page, _ = counterexample
    unfold(page)
    for text in ("<i>careless</i> & co", "<u>only</u>", "# </code><hr>"):
        expect(page.locator("main")).to_contain_text(text)
    assert page.locator("u, hr, .title i").count() == 0


@pytest.mark.parametrize("viewport", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_the_page_fits(visit, report, viewport):
    page = visit(report[0], viewport)
    unfold(page)
    page.get_by_label("Previous move").first.click()
    assert_fits(page)
    assert_legible(page)


def test_a_position_s_names_stay_text(visit, tmp_path):
    hub, *rest = NAMES
    position = Position.of([(hub, "x", name) for name in rest], [NAMES[1:4]])
    write_position_report(tmp_path / "p.html", Scene(book(5).lift(3), position))
    page = visit(tmp_path / "p.html", PHONE)
    scene = page.locator(".scene")
    assert set(seen(scene, ".vertex").all_text_contents()) == {"x", *rest}
    assert scene.locator(".off span:visible").all_inner_texts() == ["+50%-a_1-é"]
    assert set(NAMES) <= set(scene.locator("option").all_text_contents())
    assert (page.locator("img").count(), page.locator("script").count()) == (0, 1)
    expect(page.locator(".standing")).to_contain_text("4 of 11")
    assert_fits(page)


def test_a_solution_steps_through_its_line(visit, tmp_path):
    line = tuple(edge_list("1-2 1-3 2-4 1-4 2-5 4-5 1-5"))
    solutions = [
        Solution(Game(complete(3), 5), winner=Winner.FIRST, moves=4, line=line),
        Solution(Game(complete(3), 4), winner=Winner.DRAW),
        Solution(Game(complete(3), 6, "avoidance"), winner=Winner.SECOND),
        Solution(
            Game(complete(4), 9),
            established=("P1 cannot win within 6 moves",),
            reason="the time ran out",
            searches=(SearchOutcome("a draw", "the target has no mains"),),
        ),
    ]
    write_solve_report(tmp_path / "s.html", solutions)
    page = visit(tmp_path / "s.html")
    assert page.locator(".verdict").all_inner_texts() == ["P1 wins in 4 moves of her own", "draw", "P2 wins", "unknown"]
    colours = page.locator(".verdict").evaluate_all("all => all.map(each => getComputedStyle(each).backgroundColor)")
    assert len(set(colours)) == 4
    page.locator("summary").first.click()
    expect(page.locator(".said .now")).to_have_text("P1's 4th move is 1-5: completes a copy.")
    assert_legible(page)
    page.keyboard.press("ArrowLeft")
    assert seen(page.locator(".scene"), ".edge").count() == 6
    expect(page.locator(".claim").last).to_contain_text("P1 cannot win within 6 moves. The time ran out.")
    expect(page.locator(".claim").last).to_contain_text("The search for a draw did not run: the target has no mains.")


def test_a_gap_shows_the_step_that_fails(visit, tmp_path):
    wrong = altered(tmp_path, "book_distraction", ("P1.owns(c, x, a)", "P1.owns(c, y, a)"))
    checked(tmp_path / "g.html", [wrong], search=0.5)
    page = visit(tmp_path / "g.html")
    expect(page.locator(".verdict")).to_have_text("gap")
    expect(page.locator(".failure")).to_contain_text("P1.owns(c, y, a)")
    expect(page.locator("tbody:has(.fails)")).to_contain_text("P1 must block")


def test_a_horizon_and_an_unfinished_run_are_reported_as_such(visit, tmp_path):
    checked(tmp_path / "h.html", ["book_distraction"], horizon=2)
    page = visit(tmp_path / "h.html")
    expect(page.locator(".verdict")).to_have_text("bounded to 2 moves")
    expect(page.locator("main")).to_contain_text("A line that goes on past the horizon")
    run = Run(load_tasks(["book_distraction"], {}), Settings())
    write_check_report(tmp_path / "u.html", run, run.results())
    page = visit(tmp_path / "u.html")
    expect(page.locator(".verdict")).to_have_text("undecided")
    assert page.locator(".holds").count() == 0 < page.locator("td.open").count()


@pytest.mark.parametrize(
    ("arguments", "shown"),
    [
        (["check", "book_distraction", "--jobs", 1], "proved"),
        (["position", "--target", "K3", "--first", "a-b a-c"], "b-c"),
        (["solve", "--target", "K3", "--board", 5], "P1 wins in 4 moves"),
    ],
    ids=["check", "position", "solve"],
)
def test_commands_write_reports(visit, tmp_path, arguments, shown):
    done = command(*arguments, "--report", tmp_path / "r.html")
    assert done.returncode == 0, done.stderr
    page = visit(tmp_path / "r.html")
    expect(page.locator("main")).to_contain_text(shown)
    expect(page.locator(".scene").first).to_be_visible()


@pytest.mark.parametrize(
    ("name", "cause"), [("proof.py", "must end in .html"), ("absent/r.html", "no folder"), (".", "it is a folder")]
)
def test_a_bad_destination_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        check_writable(tmp_path / name, REPORT)
    assert list(tmp_path.iterdir()) == []


def test_a_failed_write_keeps_the_old_report(tmp_path, monkeypatch):
    def full_disk(_):
        raise OSError(28, os.strerror(28))

    write_position_report(old := tmp_path / "r.html", Scene(complete(3), Position()))
    before = old.read_text()
    monkeypatch.setattr(os, "fsync", full_disk)
    with pytest.raises(InputError, match=os.strerror(28)):
        write_position_report(old, Scene(complete(3), Position.of("a-b")))
    assert (list(tmp_path.iterdir()), old.read_text()) == ([old], before)


def test_notebook_cells_hold_pictures_and_no_script(visit, report, tmp_path):
    position = Position.of([("<b>", "a"), ("<b>", "$x$")])
    solution = Solution(Game(complete(3), 4), winner=Winner.DRAW, line=tuple(edge_list("1-2 3-4")))
    cells = [
        notebook_cell(results=report[1][:1]),
        notebook_cell(scene=Scene(complete(3), position)),
        notebook_cell(solution=solution),
    ]
    (tmp_path / "cells.html").write_text("".join(cells), encoding="utf-8")
    page = visit(tmp_path / "cells.html")
    assert [page.locator(each).count() for each in ("svg", ".copy", ".threat", "script, style")] == [3, 3, 1, 0]
    for text in ("<i>careless</i> & co", "refuted", "$x$-a", "draw"):
        expect(page.locator("body")).to_contain_text(text)


def test_the_api_s_positions_and_results_draw_themselves():
    position = analyse("K3", "a-b a-c", "d-e")._repr_html_()
    assert (position.count("<svg"), position.count('class="threat P1"')) == (1, 1)
    result = check_proof("mirror_avoidance", {"n": 8}, jobs=1)._repr_html_()
    assert (result.count("<svg"), "<b>strategy refuted</b>" in result) == (1, True)


@pytest.mark.slow
def test_the_report_of_the_papers_results(visit, tmp_path):
    results = checked(tmp_path / "all.html", [])
    assert (tmp_path / "all.html").stat().st_size < 2_000_000
    for viewport in LAPTOP, PHONE:
        page = visit(tmp_path / "all.html", viewport)
        assert_cases_are_drawn(page, results)
        assert_fits(page)


def test_the_example_of_a_race_is_the_longest_one_and_not_the_earliest(monkeypatch):
    monkeypatch.setattr("ramseycheck.show.opening.MAX_BRANCHES", 0)
    strategy = bundle_strategy(stored()["book4_draw"], None)[0]
    opening = ShownOpening(strategy, [])
    for path, moves in {"short": "1-2 5-6 8-9 5-8", "long": "1-2 3-5 7-8 2-3"}.items():
        game = reduce(strategy.after, (frozenset(move.split("-")) for move in moves.split()), strategy.begin())
        opening.tree.children.append(OpeningBranch(path, [], game, 0, end=main_line(strategy, game)))
    assert opening.example("the race") == ("long", 18)
    assert opening.example("a sprint") is None
