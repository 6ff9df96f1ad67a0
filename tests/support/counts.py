"""Systems of counts in the tests: pinned to a real play, and decided by Z3, which the product does not use."""

import math
from functools import cache
from unittest import mock

import z3

from ramseycheck.check.every_value import load_open
from ramseycheck.counting.search import Search
from ramseycheck.kernel.game.board import INFINITE
from ramseycheck.kernel.proofs.counting import census as census_module
from ramseycheck.kernel.proofs.counting.arithmetic import ONE, PARAMETER
from ramseycheck.kernel.proofs.counting.census import UNNAMED
from ramseycheck.kernel.proofs.counting.translation import Translation, board_family
from ramseycheck.script.loader import EveryValue

MANY = 1000  # for the vertices that no edge touches


@cache
def open_claim(proof, least=None, name="t"):
    return load_open([str(proof)], {name: EveryValue(least)})[1][-1].claim


def counted_out(obligation, seconds=math.inf):
    try:
        return Search(obligation, None, seconds).run() is None
    except TimeoutError:
        return False


def z3_solves(system, facts, pins=()):
    """Whether whole numbers meet the laws and these literals, and give each pinned sum its value."""
    declared = set()

    def spelled(number):
        number = system.spelled_out(number)
        declared.update(number.keys() - {ONE})
        parts = (f"(* {signed(weight)} {1 if unknown == ONE else f'x{unknown}'})" for unknown, weight in number.items())
        return f"(+ 0 0 {' '.join(parts)})"

    def signed(number):
        return f"(- {-number})" if number < 0 else number

    def literal(number):
        return f"b{number}" if number > 0 else f"(not b{-number})"

    said = [f"({'=' if exact else '>='} {spelled(number)} 0)" for number, exact in system.laws]
    said += [f"(= b{atom} (>= {spelled(number)} 0))" for atom, number in system.atoms.items()]
    said += [f"(or false {' '.join(map(literal, clause))})" for clause in system.clauses(facts)]
    said += [f"(= {spelled(number)} {value})" for number, value in pins]
    script = [f"(declare-const b{number} Bool)" for number in range(1, system.circuit.variables + 1)]
    script += [f"(declare-const x{unknown} Int)(assert (>= x{unknown} 0))" for unknown in declared]
    solver = z3.SimpleSolver()
    solver.from_string("\n".join([*script, *(f"(assert {each})" for each in said)]))
    answer = solver.check()
    assert answer != z3.unknown
    return answer == z3.sat


def admitted(cases, facts, vertices, layers, t, families=(), all_stems=True, board=INFINITE, fine=False):
    """Whether the facts are true in the census when every count has its real value.

    `vertices` has the real vertex of each constant, and `layers` the real edges of each layer.
    """
    families = dict(families)
    numbers = {vertex: i for i, vertex in enumerate(dict.fromkeys(vertices.values()))}
    translation = Translation(cases, len(numbers), {constant: numbers[v] for constant, v in vertices.items()}, (), fine)
    census, made = translation.census, []
    stems = [block for block in census.blocks if len(block) == cases.uniformity - 1 and all_stems]
    translation.stems.update((player, stem) for player in set(cases.owners) for stem in stems)
    literals = list(map(translation.fact, facts))

    class Kept(census_module._Tables):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            made.append(self)

    with mock.patch.object(census_module, "_Tables", Kept):
        system = translation.close()
    named = list(numbers)
    others = {vertex for edges in layers for edge in edges for vertex in edge}.union(*families.values()) - set(named)
    far = [board.named("far", part) for part in range(len(board.parts))]
    for part in range(len(board.parts)):
        families[board_family(part)] = {v for v in (*named, *others, *far) if board.part_of(v) == part}

    def has(vertex, subject, held, its_layers):
        if isinstance(subject, frozenset):
            edge = frozenset([*(named[i] for i in subject), vertex])
            layer = next((i for i, edges in enumerate(layers) if edge in edges), None)
            return layer in its_layers or (layer is None and not held)
        return (vertex in (families[subject] if isinstance(subject, str) else min(layers[subject]))) == bool(held)

    pins = [({PARAMETER: 1}, t)]
    for vertex, tables in zip((*census.vertices, UNNAMED), made, strict=True):
        weights = dict.fromkeys(others, 1) | dict.fromkeys(far, MANY) if vertex == UNNAMED else {named[vertex]: 1}
        for cell, size in (pair for table in tables.tables.values() for pair in table.items()):
            pins.append((size, sum(n for v, n in weights.items() if all(has(v, *state) for state in cell))))
    for (its_layers, blocks), unknown in census.edge_counts.items():
        real = (frozenset(numbers[v] for v in edge if v in numbers) for layer in its_layers for edge in layers[layer])
        pins.append(({unknown: 1}, sum(block in blocks for block in real)))
    for (family, v), unknown in census.members.items():
        member = named[v] if v >= 0 else min(min(layers[UNNAMED - 1 - v]))
        pins.append(({unknown: 1}, int(member in families[family])))
    return z3_solves(system, literals, pins)
