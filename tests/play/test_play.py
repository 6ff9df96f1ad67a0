"""`play`, driven by piped moves."""

import io
import json
import signal
import subprocess

import pytest

from ramseycheck import Game, book
from ramseycheck.__main__ import main
from ramseycheck.positions.legal import replay
from support.scripts import COMMAND, DATA, altered, command

MIRROR = ["mirror_avoidance", "--set", "n=8"]
BEATS_MIRROR = ["1-2", "1-3", "1-6", "1-7", "4-8"]
# She builds three pages and a half-page, threatens twice more, and stops. He then makes the threats.
CASE_1_3 = ["k-m-n", "k-m-p", "k-n-p", "k-m-q", "k-n-q", "k-m-r", "k-n-r", "k-m-s", "k-m-t", "k-n-w", "e-f-g"]
DISTRACTED = ["a-u2-u5", *(f"a-b-a{i}" for i in range(2, 12))]
SAVED = DATA / "games"


@pytest.fixture
def play(monkeypatch, capsys, tmp_path):
    """Plays in this process. Gives the final JSON document, or None on bad input, and the dialogue."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(signal, "signal", lambda *_: None)

    def run(arguments, lines=()):
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
        code = main(["play", *map(str, arguments), "--json"])
        printed = capsys.readouterr()
        assert code in (0, 2)
        return json.loads(printed.out) if code == 0 else None, printed.err

    return run


def moves(game):
    return ["-".join(edge) for edge in game["line"]]


def test_piped_moves_go_through_case_1_3_and_ten_rounds_of_distraction():
    done = command("play", "book_draw", "--json", input="\n".join(CASE_1_3 + DISTRACTED))
    game = json.loads(done.stdout)
    assert game["cases"] == [
        *("Case 1", "Case 1.3", "she threatens again", "she threatens again"),
        *("she stops", "she must block", "Distraction Lemma"),
    ]
    assert (done.returncode, game["over"], game["failures"]) == (0, False, [])
    assert len(game["line"]) == 2 * len(CASE_1_3 + DISTRACTED)
    assert not replay(Game(book(4).lift(3)), game["line"]).over
    assert done.stderr.count("play.claim(c, y, a)") == 11
    for i in range(2, 13):
        assert f"threats    P2  a-a{i}-b\n" in done.stderr
    assert "book_draw.py:" in next(line for line in done.stderr.splitlines() if "play.claim(H.missing)" in line)


def test_piped_moves_beat_the_mirror_strategy_on_k8():
    # As Windows writes a file: a byte order mark, and CRLF.
    done = command("play", *MIRROR, input="\ufeff" + "\r\n".join(BEATS_MIRROR), encoding="utf-8")
    assert done.returncode == 0
    assert "  8. P2  3-5" in done.stdout
    assert "You have beaten the strategy" in done.stdout


def test_the_strategy_wins_when_a_threat_is_ignored(play):
    game, said = play(["book_distraction"], ["c-x-a", "p-q-r", "s-t-u"])
    assert (game["winner"], moves(game)[-1], game["failures"]) == ("second", "a2-c-x", [])
    assert "completes a copy" in said
    assert said.endswith("Not done: the game is over.\n")


def test_the_position_is_shown_as_boards(play):
    _, said = play(["book_draw"], ["e-f-g k-m-n k-m-p k-n-p", "board m"])
    assert "  a-board    P2  b-{u1 u2 u3 u4}\n  k-board    P1  m-{n p}  n-p\n  elsewhere  P1  +e-f-g\n" in said
    assert "  m-board    P1  k-{n p}\n" in said


def test_avoidance_lists_the_safe_edges(play):
    _, said = play(["mirror_avoidance", "--set", "n=4"], ["1-2"])
    assert "safe   1-3  1-4  2-3  2-4\n" in said
    _, said = play(["mirror_avoidance", "--set", "n=16"], ["1-2 1-3"])
    assert "unsafe  both  2-3  10-11\n" in said


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("1-2", "you own 1-2 already"),
        ("6-5", "P2 owns 5-6 already"),
        ("1-9", "there is no vertex 9; the board has 1 2 3 4 5 6 7 8"),
        ("3-3", "3-3 repeats a vertex"),
        ("1-3-4", "which has 2 vertices"),
        ("3-", "which has 2 vertices"),
        (",", "which has 2 vertices"),
        ("resign", "neither a command"),
        ("1-*", "* stands for any fresh vertex"),
        ("1-\x1b[2J", "printable characters"),
        ("board 1", "a graph is drawn whole"),
        ("other", "there is no other reply"),
        ("save", "needs a file's name"),
        ("save absent/game", "there is no folder absent"),
    ],
)
def test_an_illegal_move_is_explained_and_asked_for_again(play, move, reason):
    game, said = play(MIRROR, ["1-2", move, "3 1"])
    assert reason in next(line for line in said.splitlines() if line.startswith("Not done: "))
    assert moves(game) == ["1-2", "5-6", "1-3", "5-7"]
    assert "\x1b" not in said


def test_names_are_not_read_as_markup(play):
    game, said = play(["book_draw"], ["[bold]-:smile:-<b>"])
    assert "1. P1  :smile:-<b>-[bold]" in said
    assert len(game["line"]) == 2


def test_undo_takes_back_a_move_and_its_reply_even_after_the_end(play):
    game, said = play(MIRROR, ["undo", *BEATS_MIRROR, "undo", "undo", "2-8", "quit", "3-8"])
    assert "no move to take back" in said
    assert (moves(game)[4:], game["over"]) == (["1-6", "2-5", "2-8", "4-6"], False)


def test_other_goes_round_the_replies_that_the_script_allows(play):
    replies = [moves(play(MIRROR, ["1-5", *["other"] * times])[0])[1] for times in range(4)]
    assert replies == ["2-6", "3-7", "4-8", "2-6"]


def test_a_saved_game_goes_on_as_if_it_had_not_stopped(play):
    first, rest = [*CASE_1_3[:6], "other", *CASE_1_3[6:9]], CASE_1_3[9:]
    whole, _ = play(["book_draw"], first + rest)
    assert whole["line"] != play(["book_draw"], CASE_1_3)[0]["line"]
    play(["book_draw"], ["save my game", *first, "save my game"])
    assert play(["--resume", "my game.json"], rest)[0] == whole
    assert len(play(["--resume", "my game.json"], ["undo"])[0]["line"]) == 16


@pytest.mark.parametrize(
    ("name", "length", "over"),
    [("mirror", 9, True), ("case_1_3", 44, False), ("lemma", 5, False), ("solver", 4, False)],
)
def test_games_saved_by_the_first_release_open(play, name, length, over):
    game, said = play(["--resume", SAVED / f"{name}.json"])
    assert game["line"] == json.loads((SAVED / f"{name}.json").read_text())["line"]
    assert (len(game["line"]), game["over"]) == (length, over)
    assert "no longer" not in said


def test_a_saved_game_can_be_drawn():
    shown = json.loads(command("draw", SAVED / "case_1_3.json", "--move", 15, "--json").stdout)
    assert (shown["centres"], shown["move"]) == ([["a"], ["k"]], 15)


def test_a_saved_game_outlives_changes_to_the_script(play, tmp_path):
    renamed = altered(tmp_path, "book_draw", ('f"u{i}"', 'f"w{i}"'), ("P2 draws the", "A draw for the"))
    assert len(play([renamed, "--resume", SAVED / "case_1_3.json"])[0]["line"]) == 44
    changed = altered(tmp_path, "book_draw", ('"opening", 5', '"opening", 6'))
    game, said = play([changed, "--resume", SAVED / "case_1_3.json"])
    assert "no longer allows move 12" in said
    assert len(game["line"]) == 12


def test_a_saved_game_runs_no_script_that_the_user_did_not_name(play, tmp_path):
    script = altered(tmp_path, "triangle_win", ("GAME = ", "open('ran', 'w').close()\nGAME = "))
    saved, _ = play([script], ["3-4", "save game"])
    (tmp_path / "ran").unlink()
    game, said = play(["--resume", "game.json"])
    assert (game, (tmp_path / "ran").exists()) == (None, False)
    assert "name it too" in said
    assert play([script, "--resume", "game.json"])[0] == saved


def test_save_replaces_no_other_file(play, tmp_path):
    for name in ("notes.json", "proof.py"):
        (tmp_path / name).write_text("{}")
        _, said = play(MIRROR, ["1-2", f"save {name}"])
        assert "Not done" in said
        assert (tmp_path / name).read_text() == "{}"


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": "other"}, "not a game saved by"),
        ({"version": 2}, "version 2 of the format"),
        ({"line": [["1", "2"], ["2", "1"]]}, "1-2 is already claimed"),
        ({"line": 5}, "'line' is malformed"),
        ({"you": "both"}, "'you' must be"),
        ({"board": 10**6}, "2 to 32 vertices"),
        ({"rules": "strong"}, "has no strategy for P2"),
    ],
)
def test_a_damaged_saved_game_is_refused(play, tmp_path, change, cause):
    (tmp_path / "game.json").write_text(json.dumps(json.loads((SAVED / "mirror.json").read_text()) | change))
    game, said = play(["--resume", "game.json"])
    assert game is None
    assert cause in said


def test_a_lemma_starts_from_a_given_position(play):
    his = "k-m-n k-m-p k-n-p k-m-q k-n-q k-m-r k-n-r"
    game, _ = play(["book_distraction", "--second", his, "--first", "k-m-s"])
    assert (game["proof"]["arguments"], moves(game)) == (["k", "m", "n"], ["a-k-n"])
    game, said = play(["book_distraction", "--second", "c-x-y"])
    assert game is None
    assert "P2 lacks one page" in said


def test_a_failed_step_is_shown_and_play_goes_on(play, tmp_path):
    wrong = altered(tmp_path, "book_distraction", ("P1.owns(c, x, a)", "P1.owns(c, y, a)"))
    game, said = play([wrong], ["c-x-a"])
    assert "The argument fails at altered_book_distraction.py:" in said
    assert ([each["kind"] for each in game["failures"]], len(game["line"])) == (["step-fails"], 3)


def test_a_claim_for_every_large_board_plays_on_the_one_asked_for(play):
    game, _ = play(["triangle_win", "--board", 9], ["8-9", "2-3", "2-8"])
    assert (game["board"], game["you"], game["winner"], len(game["line"])) == (9, "second", "first", 7)


def test_the_solver_wins_a_won_game_and_holds_a_drawn_one(play):
    everything = [f"{one}-{other}" for one in range(1, 6) for other in range(one + 1, 6)]
    assert play(["--target", "K3", "--board", 5, "--as", "second"], everything)[0]["winner"] == "first"
    assert play(["--target", "K3", "--board", 4], everything)[0]["winner"] in ("draw", "second")
    game, _ = play(["--target", "K3", "--board", 5, "--first", "a-b a-c", "--second", "d-e"])
    assert (game["to_move"], moves(game)) == ("second", ["b-c"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "name a proof"),
        (["--target", "K3"], "give --board N"),
        (["--target", "K3", "--lift", 3, "--board", 30], "at most 500 edges"),
        (["--target", "K3", "--board", 5, "--first", "1-2 2-3 1-3"], "already over"),
        (["--target", "K3", "--board", 5, "--set", "n=1"], "--set does not go with --target"),
        (["book_draw", "--as", "second"], "--as does not go with a proof"),
        (["book_draw", "--first", "a-b-c"], "starts on the empty board"),
        (["book_draw", "--board", 9], "not on 9"),
        (["triangle_win", "--board", 4], "not on 4"),
        (["mirror_avoidance", "--claim", 0], "(3) the mirror strategy wins on K8"),
        (["--resume", "absent.json"], "cannot read absent.json"),
        (["--resume", SAVED / "mirror.json", "--board", 9], "--board does not go with --resume"),
    ],
)
def test_play_refuses(play, arguments, cause):
    game, said = play(arguments)
    assert game is None
    assert cause in said
    assert said.count("\n") == 1


def test_an_interruption_gives_the_moves_back():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    with subprocess.Popen([*COMMAND, "play", *MIRROR], text=True, **pipes) as game:
        print("1-2 1-3", file=game.stdin, flush=True)
        next(line for line in game.stdout if "4. P2" in line)
        game.terminate()
        assert game.wait() == 130
        assert "Your moves were: 1-2 1-3" in game.stderr.read()
