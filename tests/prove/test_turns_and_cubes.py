"""Short turns first, naming what is slow, and cubes that end in one proof."""

import contextlib
import json
import time
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ramseycheck.cli.main import main
from ramseycheck.jobs.deadline import Deadline
from ramseycheck.jobs.listener import Listener, listening
from ramseycheck.kernel.bundle.lrat import check_lrat
from ramseycheck.kernel.bundle.packed import Packed
from ramseycheck.kernel.encode.encoding import CLOSE, SPARE, Instance
from ramseycheck.kernel.errors import Rejected
from ramseycheck.prove import certifying, checklist, rota, runner, settle
from ramseycheck.prove.checklist import Checklist
from ramseycheck.prove.cubes import CubeProof, joined_proof
from ramseycheck.prove.rota import Rota
from ramseycheck.prove.settle import Answer, Status
from ramseycheck.prove.tasks import load_tasks
from ramseycheck.show import effort
from ramseycheck.solvers.cadical import TracedCadical
from support.cubes import split_at_once
from support.outside_programs import optional_program
from support.scripts import altered, claim_of

CERTIFY = certifying.certify
UNFINISHED, IMPOSSIBLE = Answer(Status.UNFINISHED), Answer(Status.IMPOSSIBLE)


def stuck_on_the_first(claim, obligation, *arguments):
    if obligation.text == "c-y-a is unclaimed":
        time.sleep(60)
    return settle.settle(claim, obligation, *arguments)


def test_a_stuck_obligation_hides_no_other_and_is_named(monkeypatch, capsys):
    monkeypatch.setattr(runner, "settle", stuck_on_the_first)
    monkeypatch.setattr(rota, "FIRST_TURN", 0.1)
    heard, run = [], runner.Run(load_tasks(["book_distraction"], {}), runner.Settings(jobs=1), Deadline(50))
    (entries,) = (each.owed() for each in run.checklists.values())

    class Impatient(Listener):
        def progress(self, doing, done, total):
            heard.append(doing)
            if all(entry.answer for entry in entries[1:]) and "c-y-a" in doing and "for 3 s" in doing:
                raise KeyboardInterrupt

    with listening(Impatient()), pytest.raises(KeyboardInterrupt):
        run.check()
    (result,) = run.results()
    assert result.verdict == "undecided"
    assert "c-y-a is unclaimed: no answer after" in result.notes[0]
    assert entries[0] in effort.slowest(list(run.checklists.values()))
    assert result.seconds >= entries[0].seconds > checklist.SLOW


def test_the_slowest_are_listed_with_advice(monkeypatch, capsys):
    monkeypatch.setattr(effort, "SLOW", 0)
    assert main(["check", "book_distraction", "--jobs", "1", "--json"]) == 0
    out, err = capsys.readouterr()
    seconds = [each["seconds"] for each in json.loads(out)["slowest"]]
    assert (len(seconds), seconds) == (5, sorted(seconds, reverse=True))
    assert "The slowest obligations" in err
    assert "side claim" in err


def rota_of(number):
    listed = Checklist(claim_of("book_distraction"), None)
    return Rota([(listed, entry) for entry in listed.owed()[:number]], 1, cubes=True)


def test_turns_grow_in_rounds_and_the_last_one_left_gets_other_settings_and_then_all_the_time():
    turns, given = rota_of(2), []
    for answer in (UNFINISHED, UNFINISHED, UNFINISHED, IMPOSSIBLE, UNFINISHED, IMPOSSIBLE):
        piece = turns.next_piece(1)
        given.append((piece.struggle.entry.number, piece.turn.seconds, piece.turn.other_way))
        assert turns.hear(piece, answer, 1) == (answer if answer is IMPOSSIBLE else None)
    assert given[:4] == [(1, 1, False), (2, 1, False), (1, rota.GROWTH, False), (2, rota.GROWTH, False)]
    assert given[4:] == [(1, rota.GROWTH**2, True), (1, float("inf"), False)]
    assert turns.next_piece(1) is None


def test_no_turn_is_endless_while_another_obligation_waits_in_a_clusters_queue():
    turns = rota_of(2)
    for _ in range(4):
        pieces = [turns.next_piece(1), turns.next_piece(1)]
        for piece in pieces:
            turns.hear(piece, UNFINISHED, 1)
    assert [piece.turn.seconds for piece in pieces] == [rota.GROWTH**3] * 2


def test_a_split_obligation_is_settled_only_by_all_its_cubes_on_one_formula():
    turns, one, other = rota_of(1), (Instance(CLOSE),), (Instance(SPARE),)
    turns.hear(turns.next_piece(3), Answer(Status.UNFINISHED, cubes=((5,), (-5, 6), (-5, -6))), 3)
    pieces = [turns.next_piece(3) for _ in range(3)]
    assert turns.hear(pieces[0], Answer(Status.IMPOSSIBLE, one), 3) is None
    assert turns.hear(pieces[1], Answer(Status.IMPOSSIBLE, other), 3) is None
    assert turns.hear(pieces[2], IMPOSSIBLE, 3) is None
    again = turns.next_piece(3)
    assert again.cube == (-5, 6)
    assert turns.hear(again, Answer(Status.IMPOSSIBLE, one), 3) == Answer(Status.IMPOSSIBLE, one)


@pytest.fixture
def race(monkeypatch):
    """Two workers; one has the whole of the last obligation, and the other is to split it."""
    turns = rota_of(1)
    turns.hear(turns.next_piece(2), Answer(Status.UNFINISHED, (Instance(CLOSE),)), 2)
    whole = turns.next_piece(2)
    assert turns.next_piece(2) is None
    monkeypatch.setattr(rota, "HARD", 0)
    assert turns.next_piece(1) is None
    rival = turns.next_piece(2)
    assert (whole.turn.ways, rival.turn.ways) == (1, 8)
    assert (rival.struggle.instances, turns.unsettled) == (whole.struggle.instances, 1)
    return turns, whole, rival


HALVES = Answer(Status.UNFINISHED, cubes=((5,), (-5,)))


def test_a_worker_that_falls_idle_takes_cubes_of_what_stays_hard_and_the_whole_goes_on(race):
    turns, whole, rival = race
    assert turns.hear(rival, HALVES, 2) is None
    assert turns.hear(turns.next_piece(2), IMPOSSIBLE, 2) is None
    assert turns.matters(whole)
    assert turns.hear(turns.next_piece(2), IMPOSSIBLE, 2).status is Status.IMPOSSIBLE


def test_the_whole_never_waits_for_a_cube_and_can_win_the_race(race):
    turns, whole, rival = race
    turns.hear(rival, HALVES, 2)
    turns.hear(whole, UNFINISHED, 2)
    assert turns.next_piece(2).struggle is whole.struggle
    assert turns.hear(turns.running[0], IMPOSSIBLE, 2) == IMPOSSIBLE


@pytest.mark.parametrize("answers", [[UNFINISHED], [Answer(Status.UNDECIDED)], [HALVES, Answer(Status.UNDECIDED)]])
def test_cubes_that_come_to_nothing_settle_nothing(answers, race):
    turns, whole, piece = race
    for answer in answers:
        assert turns.hear(piece, answer, 2) is None
        piece = turns.next_piece(2)
    assert (piece, turns.running) == (None, [whole])


def only_in_cubes(claim, obligation, name, earlier, instances, turn):
    """The whole of the last obligation gets nowhere."""
    if "some binding" not in obligation.text or turn.cube:
        return CERTIFY(claim, obligation, name, earlier, instances, turn)
    if instances and turn.ways == 1:
        time.sleep(60)
    return CERTIFY(claim, obligation, name, earlier, instances, replace(turn, seconds=0))


def test_cubes_that_win_the_race_leave_a_bundle_that_verifies(monkeypatch, tmp_path):
    monkeypatch.setattr(certifying, "certify", only_in_cubes)
    monkeypatch.setattr(rota, "HARD", 0.2)
    assert main(["check", "book_corollary", "--jobs", "2", "--timeout", "50", "--certificates", str(tmp_path)]) == 0
    assert main(["verify", str(tmp_path), "--jobs", "1"]) == 0


def cube_proof(cube, clauses):
    """For the first batch of clauses that is enough."""
    with contextlib.closing(TracedCadical()) as solver:
        solver.circuit.clauses = [(literal,) for literal in cube]
        for had in range(10, len(clauses) + 1, 10):
            solver.circuit.clauses += clauses[had - 10 : had]
            if solver.solve() is None:
                return CubeProof(cube, had, Packed.of("cube", solver.proof()))
    return None


def random_cubes(random, cube=()):
    if cube and (len(cube) == 4 or random.random() < 0.4):
        return [cube]
    variable = random.choice([each for each in range(1, 9) if each not in map(abs, cube)])
    return random_cubes(random, (*cube, variable)) + random_cubes(random, (*cube, -variable))


@settings(derandomize=True, deadline=None, database=None, max_examples=60)
@given(st.integers().map(Random))
def test_the_cubes_proofs_join_into_one_and_none_can_be_left_out(random):
    sizes = random.choices([1, 2, 3], [1, 5, 60], k=80)
    clauses = [tuple(random.choice([v, -v]) for v in random.sample(range(1, 9), size)) for size in sizes]
    parts = [cube_proof(cube, clauses) for cube in random_cubes(random)]
    if all(parts):
        random.shuffle(parts)
        check_lrat(clauses, joined_proof(parts, len(clauses)))
        with pytest.raises((KeyError, Rejected)):
            check_lrat(clauses, joined_proof(parts[1:], len(clauses)))


@pytest.fixture
def splitting(monkeypatch):
    return split_at_once(monkeypatch)


def test_a_claim_is_proved_by_cubes(splitting):
    assert main(["check", "book_corollary", "--jobs", "6"]) == 0
    assert len(splitting) >= 4


@pytest.mark.parametrize("checker", [None, "lrat-trim", "cake_lpr"])
def test_cubes_end_in_one_proof_that_other_checkers_accept(checker, splitting, tmp_path):
    options = ["--checker", optional_program(checker)] if checker else []
    assert main(["check", "book_corollary", "--jobs", "6", "--certificates", str(tmp_path)]) == 0
    assert len(splitting) >= 4
    assert main(["verify", str(tmp_path), "--jobs", "1", *options]) == 0


def test_a_false_claim_fails_in_one_of_its_cubes(splitting, tmp_path):
    script = altered(tmp_path, "book_corollary", ("<= EDGES", "<= 2 * EDGES"))
    assert main(["check", str(script), "--jobs", "6", "--search", "0"]) == 1
    assert splitting
