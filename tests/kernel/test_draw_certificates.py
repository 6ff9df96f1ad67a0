"""Whole certificates of draws, from late positions. These tests need no compiled search."""

import json
import random
from functools import partial
from itertools import chain
from pathlib import Path

import pytest

from ramseycheck.families import biclique, book
from ramseycheck.kernel.bundle.data import game_data
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.solved.draws.checker import verify_draw
from ramseycheck.kernel.solved.draws.position import DrawRules
from support import loosened_draws as loosened
from support.draw_plays import survives
from support.draw_prover import Prover, as_lines, head, holds, stored_draw
from support.infinite_plays import Strategy, greedy_opponent
from support.solving import solve_infinite

K24, SQUARE = biclique(4, 0), "a-b b-c c-d a-d"
HIS_CORE = "0-1 0-2 1-2 0-3 1-3 0-4 1-4"
HER_CORE = "5-6 5-7 6-7 5-8 6-8 5-9 6-9"
TWO_BOARDS = "infinite+infinite"


def accepts(rows):
    return holds(verify_draw, as_lines(rows))


def rejects(rows, cause):
    with pytest.raises(Rejected, match=cause):
        verify_draw(as_lines(rows))


def doubled(edges, board=0):
    """The same edges, all on one of two boards."""
    return " ".join("-".join(str(2 * int(v) + board) for v in edge.split("-")) for edge in edges.split())


@pytest.mark.parametrize("name", ["race", "pairing", "threats"])
def test_format_1_stays_readable_and_one_side_alone_is_no_draw(name):
    solved = verify_draw(as_lines(stored_draw(name)))
    assert solved.document["winner"] == "not-first"
    assert solved.statement.startswith("P1 cannot force a win (P2 perhaps can)")
    assert "draw" not in solved.statement
    assert "book" not in solved.statement


def test_the_example_in_the_manual():
    page = (Path(__file__).parents[2] / "docs" / "reference" / "certificates.md").read_text()
    assert verify_draw(page.split("```json\n")[1].split("```")[0].splitlines()).document["winner"] == "not-first"


def test_a_position_that_p2_wins_cannot_be_passed_off_as_a_draw():
    rows = [head(book(4), "", f"{HIS_CORE} 0-5", opening="win 1-5")]
    assert verify_draw(as_lines(rows)).document["winner"] == "not-first"
    swapped = {"first": f"{HIS_CORE} 0-5", "plans": []}
    rejects([rows[0] | {"converse": "position 0 0,1,2,3,4,5"}, swapped], "line 2: the attacker has a threat")
    rejects([rows[0] | {"converse": "win 1-5"}], "must only cite a position")


def both_have_a_core():
    start = head(book(4), HER_CORE, HIS_CORE, opening="distract 0 1", converse="position 0 0,1,2,3,4,5,6,7,8,9")
    return [start, {"first": HIS_CORE, "second": HER_CORE, "hub": "0 1", "unpaired": "0 1 2 3 4", "plans": []}]


def test_a_draw_needs_both_sides():
    start, position = both_have_a_core()
    rejects([start, position], "line 2: after the move .*, the defender has no answer")
    found = Prover(book(4), HIS_CORE, HER_CORE, "P1").certificate(2)
    solved = verify_draw(as_lines([start | {"converse": found[0]["opening"]}, *found[1:]]))
    assert solved.document["winner"] == "draw"
    assert solved.statement.startswith("A draw: neither player can force a win in the strong game on the infinite")
    assert "P1 owns v5-v6" in solved.statement


@pytest.mark.parametrize("name", ["race", "pairing", "threats"])
def test_no_answer_or_last_plan_can_be_left_out(name):
    rows = stored_draw(name)
    for row in (row for row in rows if "plans" in row):
        for move in list(row["answers"]):
            answer = row["answers"].pop(move)
            rejects(rows, f"after the move {move}, ")
            row["answers"][move] = answer
        plan = row["plans"].pop()
        rejects(rows, "after the move ")
        row["plans"].append(plan)


def test_every_truncation():
    rows = stored_draw("pairing")
    for end in range(len(rows)):
        rejects(rows[:end], "line 1")


@pytest.mark.parametrize("name", ["race", "pairing"])
@pytest.mark.parametrize("target", [book(3), book(5), biclique(5, 0), biclique(4, 1), SQUARE, book(4).lift(3)], ids=str)
def test_another_target(name, target):
    rows = stored_draw(name)
    rows[0]["game"] = head(target)["game"]
    rejects(rows, "line")


@pytest.mark.parametrize("options", [{"board": 30}, {"board": "infinite+5"}, {"rules": "maker-breaker"}], ids=str)
def test_another_game(options):
    rows = stored_draw("race")
    rows[0]["game"] = game_data(Game(book(4), **options))
    rejects(rows, "must be the strong game on the infinite board")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"to_move": "P2"}, "no answer"),
        ({"first": "0-6 0-7 4-6 4-7 5-6 5-7 6-7 7-9 1-2"}, "leaves out an edge"),
        ({"second": "0-3 1-3 2-3 2-8 3-6 3-8 6-8"}, "does not own"),
        ({"opening": "position 2 0,1,2,3,4,5,6,7,8"}, "needs 10"),
        ({"opening": "position 2 0,1,2,3,4,5,6,7,8,8"}, "repeats a vertex"),
        ({"opening": "position 3 0,1,2,3,4,5,6,7,8,9"}, "no position 3"),
        ({"opening": "position -1 0,1,2,3,4,5,6,7,8,9"}, "not a number"),
        ({"races": 9}, "not 9 races"),
        ({"format": 2}, "up to its format 1"),
    ],
)
def test_another_head(change, cause):
    rows = stored_draw("pairing")
    rows[0] |= change
    rejects(rows, cause)


def test_a_start_in_which_she_has_won():
    rejects([head(book(4), f"{HER_CORE} 5-10 6-10", f"{HIS_CORE} 0-5", opening="win 1-5")], "already over")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"hub": "", "unpaired": ""}, "another hub"),
        ({"hub": "3 6"}, "another hub"),
        ({"unpaired": "0 1 2 3 4 5 6 7 8 9"}, "unpairs a vertex"),
        ({"unpaired": "0 4 5 6 7"}, "is a pair edge"),
        ({"hub": "6 6"}, "two different stems"),
        ({"hub": "6"}, "two different stems"),
    ],
)
def test_a_pairing_is_kept(change, cause):
    rows = stored_draw("pairing")
    rows[1] |= change
    causes = []
    for part in range(3):
        try:
            verify_draw(as_lines(rows), part, 3)
        except Rejected as error:
            causes.append(str(error))
    assert any(cause in each for each in causes), causes


@pytest.mark.parametrize(
    ("first", "second", "opening", "cause"),
    [
        ("", HIS_CORE, "win 0-5", "completes no copy"),
        ("1-5", f"{HIS_CORE} 0-5", "win 1-5", "no free edge"),
        ("", HIS_CORE, "0-5 2-5 distract 0 1", "completes no copy"),
        ("", HIS_CORE, "0-5 distract 0 1", "has no block"),
        ("", HIS_CORE, "distract 0 2", "no core"),
        ("", HIS_CORE, "distract 0 0", "no core"),
        ("1-6 1-7 6-7 1-8 6-8 1-9 6-9", HIS_CORE, "distract 0 1", "has a threat"),
        ("", HIS_CORE, "race 0 -", "no race 0"),
        ("", HIS_CORE, "resign", "no answer"),
    ],
)
def test_an_answer_that_fails(first, second, opening, cause):
    rejects([head(book(4), first, second, opening=opening)], cause)


def racing(first="", **changes):
    """He lacks one of two edges of a core, whichever she takes, after 0-1."""
    core = {"rounds": 0, "second": HIS_CORE, "safe": "0", "roots": "0 1"}
    last = {"rounds": 1, "second": "0-1 0-2 1-2 0-3 1-3 0-4", "free": "1-4", "safe": "0", "move": "1-4"}
    own = "0-2 1-2 0-3 1-3 0-4 0-5"
    both = ["1 0,1,2,3,4", "1 0,1,2,3,5"]
    top = {"rounds": 2, "second": own, "free": "0-1 1-4 1-5", "safe": "0", "move": "0-1", "next": both} | changes
    return [
        head(book(4), first, own, races=3, opening="race 2 0,1,2,3,4,5"),
        core,
        last | {"next": ["0 0,1,2,3,4"]},
        top,
    ]


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"next": ["1 0,1,2,3,4"]}, "one move of the attacker's stops"),
        ({"next": []}, "one move of the attacker's stops"),
        ({"next": ["2 0,1,2,3,4,5"]}, "more rounds or edges"),
        ({"rounds": 1}, "more rounds or edges"),
        ({"rounds": -1}, "more rounds or edges"),
        ({"move": "2-3"}, "more rounds or edges"),
        ({"free": "1-4 1-5"}, "0-1 is not known to be free"),
        ({"free": "0-1 1-4"}, "1-5 is not known to be free"),
        ({"safe": "1"}, "0 is not known to be free or safe"),
        ({"first": "1-5"}, "an edge that the defender cannot have"),
        ({"first": "6-7 6-8 7-8 6-9 7-9 6-10"}, "a threat within 2 rounds"),
        ({"first": "0-6 0-7 0-8 6-7 6-8"}, "root 0 is risky"),
    ],
)
def test_a_race_that_fails(change, cause):
    assert accepts(racing("6-7 6-8 6-9 7-8 7-9"))
    rejects(racing(**change), cause)


def test_a_race_needs_a_safe_root_at_its_end_and_no_hub():
    rows = racing()
    rejects([rows[0], rows[1] | {"roots": "1 0"}, *rows[2:]], "line 2: the first root is not safe")
    paired = {"first": "6-7", "second": rows[0]["second"], "hub": "6 7", "unpaired": "6 7"}
    rejects([*rows, paired | {"plans": [rows[0]["opening"]]}], "line 5: .* no hub")


def test_the_parts_together_check_every_line():
    for name, damage in [("race", {"safe": ""}), ("pairing", {"plans": []})]:
        rows = stored_draw(name)
        for number in range(1, 4):
            lines = as_lines([*rows[:number], rows[number] | damage, *rows[number + 1 :]])
            assert not all(holds(verify_draw, lines, part, 3) for part in range(3))


def test_two_boards():
    same = head(book(4), doubled("1-6 1-7 6-7 1-8 6-8 1-9 6-9"), doubled(HIS_CORE), board=TWO_BOARDS)
    rejects([same | {"opening": "distract 0 2"}], "has a threat")
    assert accepts([same | {"opening": "distract 2 0"}])
    rejects([same | {"opening": "2-1 0-1 distract 2 0"}], "no free edge")
    rejects([same | {"vertices": ["a@2", *same["vertices"][1:]], "opening": "distract 2 0"}], "on another board")
    rows = Prover(book(4), doubled(HER_CORE, 1), doubled(HIS_CORE), "P1", TWO_BOARDS).certificate(2)
    solved = verify_draw(as_lines(rows))
    assert solved.document["board"] == TWO_BOARDS
    assert "boards infinite+infinite" in solved.statement
    assert survives(rows, seed=1, moves=30)


def test_a_placement_may_swap_the_boards_but_not_mix_them():
    start = head(book(4), "0-2", doubled(HIS_CORE, 1), "P1", TWO_BOARDS)
    swapped = {"first": "1-3", "second": doubled(HIS_CORE), "plans": ["distract 0 2"]}
    assert accepts([start | {"opening": "position 0 1,0,3,2,5,7,9"}, swapped])
    together = {"first": "10-12", "second": doubled(HIS_CORE), "plans": ["distract 0 2"]}
    rejects([start | {"opening": "position 0 1,3,5,7,9,0,2"}, together], "mixes the boards")


def test_her_copy_of_a_disconnected_target_may_span_the_boards():
    target, core, path = f"{SQUARE} e-f f-g e-g", "0-2 2-4 0-4 6-10 8-10", "8-12 12-14"
    assert accepts([head(target, f"1-3 3-5 {path}", core, board=TWO_BOARDS, opening="distract 6 8")])
    rejects([head(target, f"1-3 3-5 1-5 {path}", core, board=TWO_BOARDS, opening="distract 6 8")], "has a threat")


def test_a_hypergraph():
    lifted = " ".join(f"{edge}-10" for edge in HIS_CORE.split())
    assert accepts([head(book(4).lift(3), "5-6-7", lifted, opening="distract 0-10 1-10")])
    hers = " ".join(f"{edge}-1" for edge in ["10-6", "10-7", "6-7", "10-8", "6-8", "10-9", "6-9"])
    rejects([head(book(4).lift(3), hers, lifted, opening="distract 0-10 1-10")], "has a threat")


@pytest.mark.parametrize(
    ("loosen", "target", "first", "second", "to_move", "depth", "cause"),
    [
        (loosened.her_counter_threat_is_ignored, book(4), "7-8 7-9 8-9 7-10 8-10 7-11 8-11 7-12",
         "0-1 0-2 1-2 0-3 1-3 0-4 0-5 0-6", "P2", 1, "has a threat"),
        (loosened.a_distraction_is_tried_for_one_round, biclique(2, 2), "1-5 5-6 0-6",
         "0-2 1-2 0-3 0-4", "P2", 0, "has a threat"),
        (loosened.pair_edges_are_not_credited, book(4), "0-2 0-3 1-2 2-3 2-4 2-5 2-6 3-4 3-5 5-8",
         "0-1 0-7 0-8 0-9 1-3 1-7 1-8 1-9 3-6", "P1", 1, "has a threat"),
        (loosened.no_root_is_risky, K24, "0-5 0-6 1-7 5-7 6-7 1-8 1-9 0-10 8-10 9-10",
         "0-2 0-3 0-4 1-2 1-3 7-10", "P2", 0, "is risky"),
        (loosened.she_may_have_a_threat_when_a_race_ends, book(4), "0-5 0-9 3-5 4-5 4-8 4-9 5-6 5-9 6-9",
         "0-7 0-8 1-7 2-7 3-9 4-7 5-7 5-8 7-8", "P2", 0, "a threat within"),
        (loosened.she_uses_no_fresh_vertex, book(4), "0-1 0-3 0-4 0-5 1-3 2-3 3-4 3-5 3-6 1-7",
         "0-2 0-6 1-2 1-4 1-5 1-6 2-6 4-6 5-6", "P1", 1, "after the move 1-8"),
    ],
    ids=lambda value: getattr(value, "__name__", ""),
)  # fmt: skip
def test_a_search_with_one_rule_loosened(monkeypatch, loosen, target, first, second, to_move, depth, cause):
    with monkeypatch.context() as patch:
        loosen(patch)
        rows = Prover(target, first, second, to_move).certificate(depth)
        assert accepts(rows)
    rejects(rows, cause)


def words_in(rows):
    for row in rows:
        for key, value in row.items():
            if isinstance(value, str) and value and (row is not rows[0] or key == "opening"):
                yield row, key
            elif key in ("plans", "next", "answers"):
                yield from ((value, each) for each in (value if key == "answers" else range(len(value))))


@pytest.mark.parametrize("name", ["race", "pairing"])
def test_a_damaged_certificate_is_rejected_or_still_holds_in_play(name):
    rng, rejected = random.Random(0), 0
    for seed in range(40):
        rows = stored_draw(name)
        holder, key = rng.choice(list(words_in(rows)))
        digits = [i for i, letter in enumerate(holder[key]) if letter.isdigit()]
        at = rng.choice(digits)
        holder[key] = holder[key][:at] + rng.choice("0123456789".replace(holder[key][at], "")) + holder[key][at + 1 :]
        if accepts(rows):
            assert survives(rows, seed, moves=10)
        else:
            rejected += 1
    assert rejected > 20


def test_malformed_values_never_crash_the_checker():
    junk = [None, True, -1, 10**30, "", "x", "0-0", "0-1-2", "0-999", "\u0661-2", [], [[]], ["1"], {}, {"0-1": {}}]
    rows = [*racing(), {"second": HIS_CORE, "hub": "8 9", "unpaired": "8 9", "plans": ["distract 0 1"], "answers": {}}]
    rows[-1] |= {"first": ""}
    refused = 0
    for row in rows:
        for key, value in list(row.items()):
            for row[key] in junk:
                refused += not holds(verify_draw, as_lines(rows if row is rows[-1] else rows[:-1]))
            row[key] = value
    assert refused > 350
    for line in ["", "{", "[" * 10**5, '{"first": "0-1", "extra": 1}']:
        assert not holds(verify_draw, [*as_lines(racing()), line])


def held_among(win):
    """The positions of a win's certificate for which a drawing strategy is found."""
    start, *won = map(json.loads, win)
    target = Hypergraph.of(start["game"]["target"])
    return [row for row in won if Prover(target, row["first"], row["second"]).certificate(1)]


@pytest.mark.parametrize("name", ["triangle", "square"])
def test_no_position_in_a_stored_win_is_held(name):
    assert not held_among((Path(__file__).parents[1] / f"data/infinite-wins/{name}.jsonl").read_text().splitlines())


@pytest.mark.slow
@pytest.mark.parametrize("target", [book(3), biclique(3, 0)], ids=str)
def test_no_position_that_the_win_search_wins_is_held(target, monkeypatch):
    """A certificate's own positions forget some of P2's edges, so these come from playing it."""
    _, (start, *entries) = solve_infinite(Game(target))
    strategy, met = Strategy([start, *entries]), {}

    def noting(opponent, referee):
        number = {vertex: str(i) for i, vertex in enumerate(dict.fromkeys(chain(*map(sorted, referee.line))))}
        moves = ["-".join(map(number.get, sorted(edge))) for edge in referee.line]
        met[json.dumps({"first": " ".join(moves[::2]), "second": " ".join(moves[1::2])})] = None
        return opponent(referee)

    for seed in range(40):
        strategy.longest_win(partial(noting, greedy_opponent(seed)))
    win = [start, *met]
    assert len(win) > 100
    assert not held_among(win)
    monkeypatch.setattr(DrawRules, "check_calm", lambda *_: None)
    assert held_among(win[:20])
