"""Bounded games as QBF, against the search and plain minimax."""

import re
import shutil
from random import Random

import pytest

from ramseycheck.kernel.game.rules import Player, Rules
from ramseycheck.solvers.qbf import NoAnswer, QbfSolver
from ramseycheck.solving.qbf.bounded import BoundedGame
from ramseycheck.solving.qbf.qcir import qcir
from ramseycheck.solving.qbf.qdimacs import qdimacs
from ramseycheck.solving.qbf.solve import solve_qbf
from support.minimax import random_board_question, random_question, value
from support.outside_programs import optional_program
from support.solving import ask, concluded, solved

needs_depqbf = pytest.mark.skipif(not shutil.which("depqbf"), reason="install DepQBF: apt-get install depqbf")


def strict_qdimacs(lines):
    """The lines, once they are seen to follow the standard to the letter."""
    lines = list(lines)
    comments = sum(line.startswith("c ") for line in lines)
    (p, cnf, variables, count), *rest = (line.split() for line in lines[comments:])
    prefix = [words for words in rest if words[0] in "ea"]
    clauses = [list(map(int, words[:-1])) for words in rest[len(prefix) :]]
    quantified = [int(word) for words in prefix for word in words[1:-1]]
    assert (p, cnf, int(count)) == ("p", "cnf", len(clauses))
    assert all(words[-1] == "0" and len(words) > 1 for words in rest)
    assert re.fullmatch("e(ae)*", "".join(words[0] for words in prefix))
    assert sorted(quantified) == sorted({abs(literal) for clause in clauses for literal in clause})
    assert max(quantified) <= int(variables)
    assert all(len({abs(literal) for literal in clause}) == len(clause) for clause in clauses)
    return lines


def qcir_is_true(lines):
    """A value is a table over all assignments, as the bits of an integer."""
    assert lines[0].startswith("#QCIR-G14 ")
    statements = [re.fullmatch(r"(?:(\d+) = )?(\w+)\((.*)\)", line) for line in lines if not line.startswith("#")]
    statements = [
        (name, kind, list(map(int, inputs.replace(",", " ").split())))
        for name, kind, inputs in (s.groups() for s in statements)
    ]
    prefix = [(kind, each) for _, kind, inputs in statements if kind in ("exists", "forall") for each in inputs]
    tables, width = {}, 1
    for _, variable in prefix:
        tables = {other: table << width | table for other, table in tables.items()}
        tables[variable] = (1 << width) - 1 << width
        width *= 2
    true = (1 << width) - 1
    for name, kind, inputs in statements:
        if name:
            # An OR is the negated AND of its negated inputs.
            table = true
            for literal in inputs:
                table &= tables[abs(literal)] ^ true * ((literal < 0) != (kind == "or"))
            assert int(name) not in tables
            assert not any(-literal in inputs for literal in inputs), "Qute answers wrongly on such a gate"
            tables[int(name)] = table ^ true * (kind == "or")
    assert int(lines[0].split()[1]) == len(tables) == max(tables)
    (table,) = (tables[inputs[0]] for _, kind, inputs in statements if kind == "output")
    for kind, _ in reversed(prefix):
        width //= 2
        low, high = table & (1 << width) - 1, table >> width
        table = low | high if kind == "exists" else low & high
    return bool(table)


@needs_depqbf
@pytest.mark.parametrize(
    ("target", "board", "rules", "within", "true"),
    [
        ("K3", 5, "strong", 3, False),
        ("K3", 5, "strong", 4, True),
        ("K3", 4, "strong", 4, False),
        ("P4", 4, "strong", 3, False),
        ("P4", 5, "strong", 2, False),
        ("P4", 5, "strong", 3, True),
        ("K1,3", 4, "strong", 3, False),
        ("K1,3", 5, "strong", 3, True),
        ("0-1-3 1-2-3 0-2-3", 4, "strong", 3, False),
        ("0-1-3 1-2-3 0-2-3", 5, "strong", 3, True),
        ("C4", 5, "strong", 5, False),
        ("K3", 4, "maker-breaker", None, False),
        ("K3", 5, "maker-breaker", 3, False),
        ("K3", 5, "maker-breaker", 4, True),
        ("C4", 4, "shared-avoidance", None, False),
        ("C4", 5, "shared-avoidance", 2, False),
        ("C4", 5, "shared-avoidance", 3, True),
        ("K3", 4, "avoidance", None, False),
        ("C4", 6, "maker-breaker", 4, False),
        pytest.param("C4", 6, "maker-breaker", 5, True, marks=pytest.mark.slow),
        pytest.param("C4", 6, "strong", 5, False, marks=pytest.mark.slow),
        pytest.param("C4", 6, "strong", 6, True, marks=pytest.mark.slow),
        pytest.param("K3", 6, "shared-avoidance", 4, False, marks=pytest.mark.slow),
        pytest.param("K3", 6, "shared-avoidance", 5, True, marks=pytest.mark.slow),
        pytest.param("K3", 5, "avoidance", None, False, marks=pytest.mark.slow),
    ],
)
def test_depqbf_agrees_with_the_search_on_both_sides_of_a_threshold(target, board, rules, within, true):
    question = ask(target, board, rules, within)
    assert (solved(question)[0].winner == "first") == true
    assert QbfSolver.find().decide(strict_qdimacs(qdimacs(BoundedGame(question, Player.FIRST, within)))) == true


@needs_depqbf
@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(("posed", "games"), [(random_question, 40), (random_board_question, 15)])
def test_depqbf_agrees_with_minimax(rules, posed, games):
    random = Random(f"qbf {rules}")
    for _ in range(games):
        question = posed(random, rules, 7)
        solution, _ = concluded(question, solve_qbf(question, QbfSolver.find()))
        assert (solution.winner, solution.moves) == value(question), question


@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize("posed", [random_question, random_board_question])
def test_the_circuit_agrees_with_minimax_and_the_clauses_are_standard(rules, posed):
    random, seen = Random(f"qcir {rules}"), set()
    for _ in range(60):
        question = posed(random, rules, 5)
        bounded, true = BoundedGame(question, Player.FIRST, question.within), value(question)[0] == "first"
        strict_qdimacs(qdimacs(bounded))
        assert qcir_is_true(list(qcir(bounded))) == true, question
        seen.add(true)
    assert seen == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize("rules", Rules)
@pytest.mark.parametrize(("name", "write"), [("depqbf", qdimacs), ("qute", qdimacs), ("qute", qcir)])
def test_real_solvers_agree_with_minimax_on_the_exports(name, write, rules):
    solver, random, seen = QbfSolver.find(optional_program(name)), Random(f"exports {rules}"), set()
    for _ in range(60):
        question = random_question(random, rules, 6)
        true = value(question)[0] == "first"
        assert solver.decide(write(BoundedGame(question, Player.FIRST, question.within))) == true, question
        seen.add(true)
    assert seen == {True, False}


@pytest.mark.parametrize("write", [qdimacs, qcir])
def test_names_stay_inside_comments(write):
    question = ask("K3", 4, first=[["x\n1 0\r", "\u00e9\u2028p cnf"]])
    lines = list(write(BoundedGame(question, Player.FIRST, 2)))
    assert all(line.isascii() and line.isprintable() for line in lines)
    assert all(line.startswith(("c ", "# ")) for line in lines if "xe9" in line)


@pytest.mark.parametrize(
    ("script", "answer"),
    [
        ("exit 10", True),
        ("exit 20", False),
        ("echo s cnf 1 5 7", True),
        ("echo UNSAT; exit 20", False),
        ("exit 0", None),
        ("echo s cnf -1 5 7", None),
        ("echo SAT; exit 20", None),
        ("echo SAT; kill -9 $$", None),
    ],
)
def test_only_a_clear_answer_counts(tmp_path, script, answer):
    program = tmp_path / "a solver; true"
    program.write_text(f"#!/bin/sh\n{script}\n")
    program.chmod(0o755)
    solver = QbfSolver.find(str(program))
    if answer is not None:
        assert solver.decide(["p cnf 1 1"]) is answer
        return
    with pytest.raises(NoAnswer, match="no clear answer"):
        solver.decide(["p cnf 1 1"])
    assert solve_qbf(ask("K3", 5), solver).evidence == ()
