"""A game's value is never shown without the parts of the question on which it depends."""

import csv
import re
from dataclasses import replace

from ramseycheck import Game, complete, verify_bundle
from ramseycheck.commands.api import notebook_cell
from ramseycheck.kernel.game.position import Position
from ramseycheck.kernel.game.rules import Player
from ramseycheck.show.report import write_solve_report
from ramseycheck.show.tables import write_table
from ramseycheck.solving.solution import Solution, Winner
from support.bundles import save_game
from support.scripts import DATA

# Whoever moves first wins.
SECOND_BEGINS = Solution(Game(complete(3), 5), winner=Winner.SECOND, moves=4, to_move=Player.SECOND)


def test_a_bundle_s_page_keeps_the_limit_on_the_moves(tmp_path):
    save_game(tmp_path, "game", (DATA / "finite-strategies" / "shared-5-within.txt").read_text().splitlines())
    verify_bundle(tmp_path, report=tmp_path / "b.html", jobs=1)
    badges = re.findall(r'<span class="verdict [^"]*">([^<]*)', (tmp_path / "b.html").read_text())
    assert badges == ["no win for P1 within 3"]


def test_pages_and_cells_say_that_p2_begins(tmp_path):
    write_solve_report(tmp_path / "s.html", [SECOND_BEGINS])
    assert "with P2 to move" in (tmp_path / "s.html").read_text()
    assert "with P2 to move" in notebook_cell(solution=SECOND_BEGINS)


def test_a_table_states_the_start_and_the_limit(tmp_path):
    def row_of(solution):
        write_table(tmp_path / "t.csv", [solution])
        return next(csv.DictReader((tmp_path / "t.csv").read_text().splitlines()))

    assert row_of(SECOND_BEGINS)["start"] == "P1 owns nothing, P2 owns nothing, P2 to move"
    limited = Solution(Game(complete(3), 5), winner=Winner.NONE_WITHIN, within=0)
    assert row_of(limited)["within"] == "0"
    given = replace(limited, position=Position.of("1-2", "3-4"))
    assert row_of(given)["start"] == "P1 owns 1-2, P2 owns 3-4, P1 to move"
    assert not row_of(Solution(Game(complete(3), 5))).keys() & {"start", "within"}
