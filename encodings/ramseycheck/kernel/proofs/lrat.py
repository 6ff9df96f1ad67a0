"""A checker for text LRAT proofs (Cruz-Filipe, Heule, Hunt, Kaufmann and Schneider-Kamp, 2017).

Each step adds a clause that keeps a satisfiable formula satisfiable, so the empty clause refutes it.
Most of a proof is hints, so clauses are filed under their numerals and no hint is converted. A clause has one numeral.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from functools import lru_cache
from itertools import chain, count

from ramseycheck.kernel.errors import Rejected

_ALPHABET = b"0123456789-d \t\r\n"


def check_lrat(clauses: Sequence[Collection[int]], proof: Iterable[bytes]) -> None:
    """Raises `Rejected` unless the lines of the proof refute the clauses, which are numbered from 1."""
    checker = _Checker(clauses)
    for number, line in enumerate(proof, 1):
        words = line.split()
        try:
            if words and words[0] != b"c":
                if line.translate(None, _ALPHABET):
                    raise ValueError
                checker.step(words)
        except Rejected as error:
            raise Rejected(f"line {number} of the proof {error}") from None
        except KeyError as error:
            name = error.args[0][:20].decode()
            raise Rejected(f"line {number} of the proof names clause {name}, which is not there") from None
        except ValueError:
            raise Rejected(f"line {number} of the proof is corrupt, or not text LRAT") from None
    if not checker.refuted:
        raise Rejected("the proof ends with no empty clause")


@lru_cache(maxsize=256)
def _numerals(block: int) -> list[bytes]:
    """The numerals of one block of 4,096 clauses, which all formulas share."""
    return [b"%d" % number for number in range(4096 * block + 1, 4096 * (block + 1) + 1)]


class _Checker:
    def __init__(self, clauses: Sequence[Collection[int]]) -> None:
        names = chain.from_iterable(map(_numerals, count()))
        self.clauses = dict(zip(names, clauses, strict=False))
        self.last = len(clauses)
        self.refuted = False
        self.occurrences: dict[int, list[bytes]] | None = None  # only RAT steps need these

    def step(self, words: list[bytes]) -> None:
        number, deleting = int(words[0]), words[1:2] == [b"d"]
        if words[-1] != b"0" or words[1:].count(b"0") != 2 - deleting:
            raise Rejected("is cut short or corrupt: each of its lists must end in 0")
        if deleting:
            for each in words[2:-1]:
                del self.clauses[each]
            return
        if number <= self.last:
            raise Rejected(f"gives a new clause the number {number}, but the count has reached {self.last}")
        end, name = words.index(b"0"), b"%d" % number
        clause = tuple(map(int, words[1:end]))
        if 0 in clause:
            raise ValueError
        self.justify(clause, words[end + 1 : -1])
        self.clauses[name] = clause
        self.last = number
        self.refuted |= not clause
        if self.occurrences is not None:
            for literal in clause:
                self.occurrences[literal].append(name)

    def justify(self, clause: tuple[int, ...], hints: list[bytes]) -> None:
        # A negative hint opens the hints for the resolvent with that clause.
        starts = [i for i, hint in enumerate(hints) if hint.startswith(b"-")] if b"-" in b"".join(hints) else []
        false = set(clause)
        if self.propagates(false, hints[: starts[0]] if starts else hints):
            return
        if not clause:
            raise Rejected("does not follow from its hints")
        resolvents = {hints[i][1:]: hints[i + 1 : j] for i, j in zip(starts, [*starts[1:], len(hints)], strict=False)}
        pivot = clause[0]
        for name in self.holding(-pivot):
            rest = set(self.clauses[name]) - {-pivot}
            satisfied = any(-literal in false for literal in rest)
            if not satisfied and not self.propagates(false | rest, resolvents.get(name, [])):
                raise Rejected("does not follow from its hints")

    def propagates(self, false: set[int], hints: list[bytes]) -> bool:
        """Whether the hints lead to a conflict. Each must be a unit under the false literals, which grow."""
        clauses = self.clauses
        for hint in hints:
            unit = None
            for literal in clauses[hint]:
                if literal not in false:
                    if unit is not None and unit != literal:
                        raise Rejected(f"gives clause {hint.decode()} as a hint, but it is no unit there")
                    unit = literal
            if unit is None:
                return True
            false.add(-unit)
        return False

    def holding(self, literal: int) -> list[bytes]:
        if self.occurrences is None:
            self.occurrences = defaultdict(list)
            for name, clause in self.clauses.items():
                for each in clause:
                    self.occurrences[each].append(name)
        return [name for name in self.occurrences[literal] if name in self.clauses]
