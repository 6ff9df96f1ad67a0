"""The checker of finite games' certificates accepts what is true, and nothing else."""

import json
from contextlib import suppress
from itertools import combinations
from math import inf
from pathlib import Path
from random import Random

import pytest

from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.kernel.solved.finite.checker import _Reader, verify_strategy
from ramseycheck.kernel.solved.finite.duties import Aim, Copies, duties_for
from ramseycheck.solving.finite.board import NumberedBoard
from support.minimax import moves_needed, random_board_question, random_question
from support.solving import ask, solved

STORED = Path(__file__).parents[1] / "data" / "finite-strategies"


def stored(name):
    return (STORED / f"{name}.txt").read_text().splitlines()


def with_head(lines, game=(), **changes):
    head = json.loads(lines[0])
    return [json.dumps(head | {"game": head["game"] | dict(game)} | changes), *lines[1:]]


def rejected(lines, cause):
    with pytest.raises(Rejected, match=cause):
        verify_strategy(lines)


@pytest.mark.parametrize(
    ("name", "ending"),
    [
        ("triangle-5", "P1 wins in 4 moves, and cannot force it sooner."),
        ("four-cycle-5", "neither player can force a win."),
        ("maker-breaker-4", "P2 wins."),
        ("shared-6", "P1 wins."),
        ("shared-5-within", "P1 cannot force a win within 3 moves."),
        ("avoidance-4", "neither player can force a win."),
        ("position", "P2 wins in 2 moves, and cannot force it sooner."),
    ],
)
def test_certificates_of_format_1_still_open(name, ending):
    assert verify_strategy(stored(name)).statement.endswith(ending)


def provable(duties, state, own_turn, known):
    """Whether any certificate at all would pass. `known` takes positions with one essence to be the same."""
    if own_turn:
        return duties.secure(state) or any(replies_well(duties, state, edge, known) for edge in duties.unclaimed(state))
    if (essence := duties.essence(state)) not in known:
        try:
            challenges = duties.challenges(state)
        except Rejected:
            return False
        known[essence] = False  # a position cannot rest on itself
        known[essence] = all(provable(duties, duties.after(state, edge, False), True, known) for edge in challenges)
    return known[essence]


def replies_well(duties, state, edge, known):
    try:
        after = duties.reply(state, edge)
    except Rejected:
        return False
    return provable(duties, after, False, known)


@pytest.mark.parametrize("rules", Rules)
def test_a_goal_can_be_certified_exactly_if_it_is_true(rules):
    random, seen = Random(f"judge {rules}"), set()
    for _ in range(60):
        question = random.choice([random_question, random_board_question])(random, rules, 7)
        position, board = question.position, NumberedBoard(question.game, question.position)
        copies = Copies(question.game.target, board)
        for attacker in [Player.FIRST] if rules is Rules.MAKER_BREAKER else Player:
            needed = moves_needed(question, attacker)
            for within in (None, 0, 1, 2, 3):
                wins = needed < inf if within is None else needed <= within
                for goal in (Aim(attacker, True, within), Aim(attacker.other, False, within)):
                    duties = duties_for(copies, rules, goal, len(position.claimed), question.to_move)
                    state = duties.state(*(board.numbers(position.edges(p)) for p in (goal.player, goal.player.other)))
                    assert provable(duties, state, question.to_move is goal.player, {}) == (wins == goal.wins), question
                seen.add(wins)
    assert seen == {True, False}


@pytest.mark.parametrize(("rules", "needed"), [(Rules.MAKER_BREAKER, False), (Rules.STRONG, True)])
def test_a_counter_threat_far_from_the_winner_s_copies_needs_a_reply(rules, needed):
    question = ask("K3", 8, rules, first="a-b c-d", second="w-x y-z")
    position, board = question.position, NumberedBoard(question.game, question.position)
    duties = duties_for(Copies(question.game.target, board), rules, Aim(Player.FIRST, True, 2), 4, Player.SECOND)
    challenges = duties.challenges(duties.state(board.numbers(position.first), board.numbers(position.second)))
    assert (board.named.index(frozenset("xy")) in challenges) == needed


@pytest.mark.parametrize("name", sorted(path.stem for path in STORED.glob("*.txt")))
def test_every_line_is_needed(name):
    lines = stored(name)
    for number, line in enumerate(lines):
        rejected(lines[:number], ".")
        rejected(lines[:number] + lines[number + 1 :], "is missing" if line[0].isdigit() else ".")


def test_a_wrong_permutation_is_rejected():
    _, lines = solved(ask("C4", 6), certify=True)
    number = next(i for i, line in enumerate(lines) if line[0].isdigit() and len(line.split()) == 9)
    words = lines[number].split()
    for permutation, cause in [
        (words[4:] + words[3:4], "the permutation does not take"),
        (words[4:5] + words[4:], "no permutation"),
        (words[3:-1], "no permutation"),
        (["-1", *words[4:]], "no permutation"),
    ]:
        altered = [*lines[:number], " ".join(words[:3] + permutation), *lines[number + 1 :]]
        rejected(altered, f"line {number + 1}: .*{cause}")


@pytest.mark.parametrize("rules", Rules)
def test_twins_spare_only_moves_that_end_as_another_does(rules):
    random, spared = Random(f"twins {rules}"), 0
    for _ in range(40):
        question = random.choice([random_question, random_board_question])(random, rules, 7)
        position, board = question.position, NumberedBoard(question.game, question.position)
        copies, player = Copies(question.game.target, board), question.to_move.other
        for wins in [player is Player.FIRST] if rules is Rules.MAKER_BREAKER else [False, True]:
            duties = duties_for(copies, rules, Aim(player, wins), len(position.claimed), question.to_move)
            state = duties.state(*(board.numbers(position.edges(p)) for p in (player, player.other)))
            reader, essence, twins = _Reader(iter([]), copies, 2), duties.essence(state), []
            listed = copies.ends(essence[0]), copies.ends(essence[1]), essence[2]
            for one, other in combinations(range(board.size), 2):
                with suppress(Rejected):
                    twins.append(reader.twins(f"{one}-{other}", listed, essence))
            with suppress(Rejected):
                every, few = duties.challenges(state), duties.challenges(state, twins)
                outcome = {edge: provable(duties, duties.after(state, edge, False), True, {}) for edge in every}
                assert {outcome[edge] for edge in few} == set(outcome.values()), question
                spared += len(every) - len(few)
    assert spared


@pytest.mark.parametrize("case", [("C4", 6), ("K3", 7, "shared-avoidance"), ("K3", 5, "avoidance")], ids=str)
def test_twins_are_checked_and_no_other_reply_can_go(case):
    _, lines = solved(ask(*case), certify=True)
    number = next(i for i, line in enumerate(lines) if " twins " in line and " hers twins" not in line)
    words = lines[number].split()
    one, other = words[-1].split("-")

    def with_twins(*twins):
        return [*lines[:number], " ".join([*words[: words.index("twins") + 1], *twins]), *lines[number + 1 :]]

    rejected(with_twins(*(f"{u}-{v}" for u, v in combinations(range(case[1]), 2))), "are no twins")
    for word in f"{other}-{one}", f"{one}-{one}", one, f"{one}-99", f"x-{other}":
        rejected(with_twins(word), "not two vertices in rising order")
    rejected([line.partition(" twins ")[0] for line in lines], "is missing")
    for number in [i for i, line in enumerate(lines) if line[0].isdigit()][:60]:
        rejected(lines[:number] + lines[number + 1 :], "is missing")


def test_a_line_answers_its_reply_too_with_one_colour_only():
    head = with_head(stored("shared-6"), {"board": 3}, vertices=list("123"), winner="second", format=2)[0]
    lines = [head, "goal P2 wins", "start", "0-1 0-2", "1-2 0-1", "end"]
    assert verify_strategy(lines).statement.endswith("P2 wins.")
    rejected(with_head(lines, format=1), "the reply to 0-2 is missing")
    lines = with_head(stored("triangle-5"), format=2)
    assert lines.index("0-2 0-3 1") < lines.index("0-3 0-2 1 0 1 3 2 4")
    rejected([line for line in lines if line != "0-3 0-2 1 0 1 3 2 4"], "the reply to 0-3 is missing")


def test_a_cycle_is_rejected():
    lines = stored("shared-6")
    name = lines[2].split()[1]
    assert lines[2].startswith("position")
    rejected([*lines[:3], " ".join([*lines[3].split()[:2], name]), *lines[4:]], "cycle")


def test_a_reply_must_be_unclaimed_and_safe():
    lines = stored("shared-6")
    move = lines[3].split()[0]
    rejected([*lines[:3], f"{move} {move}", *lines[4:]], "already claimed")
    head = with_head(stored("avoidance-4"), first=[["1", "2"], ["1", "3"]], winner="first")[0]
    rejected([head, "goal P1 wins", "start", "1-2", "end"], "the reply 1-2 completes a copy")


@pytest.mark.parametrize(
    ("game", "changes", "cause"),
    [
        ({"target": [["1", "2"], ["2", "3"], ["3", "4"], ["1", "4"]], "roles": []}, {}, r"line \d+: "),
        ({"rules": "avoidance"}, {}, r"line \d+: "),
        ({"board": 6}, {"vertices": list("123456")}, "no permutation"),
        ({"board": 6}, {}, "6 different names"),
        ({"board": None}, {}, "not one finite board"),
        ({"or_more": True}, {}, "not one finite board"),
        ({}, {"moves": 3}, "needs 'goal P1 wins within 3'"),
        ({}, {"moves": True}, "'moves' is malformed"),
        ({}, {"moves": -1}, "has no answer"),
        ({}, {"within": 4}, "has no answer"),
        ({}, {"winner": "second"}, "needs 'goal P2 wins within 4'"),
        ({}, {"winner": "unknown"}, "has no answer"),
        ({"rules": "maker-breaker"}, {"winner": "draw", "moves": None}, "has no answer"),
        ({}, {"to_move": "P2"}, r"line \d+: "),
        ({}, {"first": [["1", "2"], ["2", "3"], ["1", "3"]]}, "already over"),
        ({}, {"first": [["1", "x"]]}, "a vertex that the board lacks"),
        ({}, {"first": [["1", "1"]]}, "not valid"),
        ({}, {"format": 3}, "format 2"),
        ({"board": 32, "target": [["a", "b", "c"]], "roles": []}, {"vertices": list(map(str, range(32)))}, "500 edges"),
    ],
)
def test_another_statement_is_rejected(game, changes, cause):
    rejected(with_head(stored("triangle-5"), game, **changes), cause)


@pytest.mark.parametrize(("moves", "cause"), [(3, "in time"), (5, "")])
def test_a_wrong_number_of_moves_is_rejected_even_if_the_goals_match(moves, cause):
    head, *rest = with_head(stored("triangle-5"), moves=moves)
    goals = {
        "goal P1 wins within 4": f"goal P1 wins within {moves}",
        "goal P2 stops P1 within 3": f"goal P2 stops P1 within {moves - 1}",
    }
    rejected([head, *(goals.get(line, line) for line in rest)], rf"line \d+: (?!the answer needs).*{cause}")


def test_the_statement_does_not_trust_the_target_s_name():
    assert "K9" not in verify_strategy(with_head(stored("triangle-5"), {"name": "K9"})).statement


def test_damage_never_crashes_the_checker_or_changes_the_statement():
    random, refusals = Random(0), 0
    junk = [
        "",
        "end",
        "start",
        "position",
        "his",
        "hers",
        "0-1",
        "9-9",
        "-1",
        "1",
        "\u0663",
        "9" * 5000,
        "\0",
        "[" * 9999,
    ]
    for path in sorted(STORED.glob("*.txt")):
        lines = stored(path.stem)
        statement = verify_strategy(lines).statement
        for _ in range(120):
            number = random.randrange(1, len(lines))
            words = lines[number].split()
            words[random.randrange(len(words))] = random.choice(junk)
            try:
                assert verify_strategy([*lines[:number], " ".join(words), *lines[number + 1 :]]).statement == statement
            except Rejected:
                refusals += 1
        for key in json.loads(lines[0]):
            for wrong in ({}, [[1]], "?", 1.5):
                if not (key == "game" and wrong == {}):
                    rejected([json.dumps(json.loads(lines[0]) | {key: wrong}), *lines[1:]], ".")
    for head in [*junk, "[]", "null"]:
        rejected([head], ".")
    assert refusals > 700
