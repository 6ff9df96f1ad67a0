"""Fingerprints of what the kernel derives from a claim. The pinned ones in tests/data/ come from the releases."""

import contextlib
import hashlib
import json
from functools import partial

from ramseycheck.check.tasks import load_tasks
from ramseycheck.kernel.errors import InputError
from ramseycheck.kernel.proofs.clauses.encoding import ASSUME, CLOSE, COUNT_MOVES, OPEN, SPARE, Encoding, Instance
from ramseycheck.kernel.proofs.clauses.refutation import formula_text
from ramseycheck.kernel.proofs.language import formula as f
from ramseycheck.kernel.proofs.nodes import read_claim
from ramseycheck.kernel.proofs.obligations import Method, needed, obligations


def derived(proof, parameters, horizon):
    """The obligations of each claim of a script, and of its lemmas."""
    tasks = load_tasks([str(proof)], parameters)
    claims = dict.fromkeys(claim for task in tasks for claim in needed(task.claim, horizon))
    return [obligation for claim in claims for obligation in obligations(claim, horizon, Method.BARE_UNROLLING)]


def short_hash(data):
    return hashlib.sha256(data).hexdigest()[:10]


def listing_hash(listed):
    return short_hash(json.dumps([[each.kind, each.text, each.cases] for each in listed]).encode())


def encoded(obligation):
    """With instances of every kind, picked by a fixed rule, so that the prover's own choice is free to change."""
    encoding = Encoding(obligation)
    encoding.add(Instance(CLOSE))
    return with_instances(encoding, [()])


def sparsely_encoded(obligation):
    """As `encoded`, with what encoder 3 added: assumptions stated out of order, loose closes, and everyone's moves."""
    encoding = Encoding(obligation, sparse=True)
    numbers = sorted(encoding.unstated)
    for some in (numbers[::2][::-1], numbers[1::2]):
        encoding.add(Instance(ASSUME, (), tuple(some)))
        encoding.add(Instance(CLOSE, (), (1,)))
    return with_instances(encoding, [(), (0,), (1,)] if len(encoding.window) else [])


def with_instances(encoding, movers):
    window, universals = encoding.window, list(encoding.grounder.universals)
    for part, size in enumerate(window.board.parts):
        if size is None:
            encoding.add(Instance(SPARE, (), (part,) if part else ()))
    if window.free_edges:
        encoding.add(Instance(OPEN, (), (len(window.free_edges) - 1,)))

    def terms(number, first=0):
        return tuple((first + i) % len(window) for i in range(number))

    for whose in movers:
        encoding.add(Instance(COUNT_MOVES, terms(window.uniformity) + terms(window.uniformity, 1), whose))
    for index, universal in enumerate(universals):
        node = universal.formula
        if isinstance(node, f.AtLeast):
            encoding.add(Instance(index, terms(4, index), tuple(range(min(3, len(window.start_edges))))))
        elif isinstance(node, f.Exists):
            encoding.add(Instance(index, terms(len(node.names), index)))
        else:
            free = [i for i, name in enumerate(node.places) if name is None]
            encoding.add(Instance(index, terms(len(free), index)))
            with contextlib.suppress(ValueError):  # two vertices of one edge cannot both be counted
                encoding.add(Instance(index, terms(len(free) + 1, index), tuple(free[-2:])))
    encoding.finish()
    return encoding


def formula_hash(obligation, encode=encoded):
    return short_hash(formula_text(encode(obligation)))


def claim_hash(claim, horizon, encode=encoded):
    """Of all that a bundle must match: each obligation's place, text and formula. Or of the refusal."""
    try:
        listed = [each for part in needed(claim, horizon) for each in obligations(part, horizon, Method.BARE_UNROLLING)]
        facts = [[each.kind, each.where, each.text, each.origin.made, formula_hash(each, encode)] for each in listed]
    except InputError:
        return "refused"
    if any(each.unstatable for each in listed):  # which the releases refused
        return "refused"
    return short_hash(json.dumps(facts).encode())


def stored_claim(statements, reference):
    return read_claim(statements[reference], partial(stored_claim, statements))


def numbered(counterexample):
    """With its vertices numbered as they first occur."""
    numbers = {}
    return counterexample | {
        key: [[numbers.setdefault(vertex, len(numbers)) for vertex in edge] for edge in counterexample[key]]
        for key in ("first", "second", "line", "copy")
    }


def assert_holds(now, released, path="$"):
    """Later releases may add keys, and reword, name vertices or time things otherwise."""
    if path.endswith(".counterexample") and released:
        now, released = numbered(now), numbered(released)
    if isinstance(released, dict):
        assert released.keys() <= now.keys(), path
        for key in released.keys() - {"seconds", "statement", "notes", "name", "outline", "release"}:
            assert_holds(now[key], released[key], f"{path}.{key}")
    elif isinstance(released, list):
        assert len(now) == len(released), path
        for each, then in zip(now, released, strict=True):
            assert_holds(each, then, path)
    else:
        assert now == released, path
