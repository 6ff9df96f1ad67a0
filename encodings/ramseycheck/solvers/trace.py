"""From CaDiCaL's trace to standard LRAT, with only the steps that the empty clause needs. Not trusted."""

from __future__ import annotations

from array import array
from bisect import bisect_left
from collections.abc import Iterator
from typing import IO


def standard_lrat(trace: IO[bytes], inputs: int) -> Iterator[bytes]:
    """Renumbers and trims a trace. In it, the input clauses have the numbers that the derived ones leave over."""
    derived, offsets = array("q"), array("q")
    trace.seek(offset := 0)
    for line in trace:
        name, second, _ = line.split(b" ", 2)
        if second != b"d":
            derived.append(int(name))
            offsets.append(offset)
            if second == b"0":
                break
        offset += len(line)

    def step(index: int) -> tuple[bytes, list[bytes]]:
        trace.seek(offsets[index])
        head, _, hints = trace.readline().partition(b" 0 ")
        return head.partition(b" ")[2], hints.split()[:-1]

    # Going backwards, the first sight of a clause is its last use.
    needed = {b"%d" % name for name in derived[-1:]}
    steps: list[tuple[int, list[bytes]]] = []
    for index in reversed(range(len(derived))):
        if b"%d" % derived[index] in needed:
            new = set(step(index)[1]) - needed
            needed |= new
            steps.append((index, sorted(new)))
    steps.reverse()
    numbers = {b"%d" % derived[index]: b"%d" % number for number, (index, _) in enumerate(steps, inputs + 1)}
    lemmas = set(numbers)
    numbers |= {name: b"%d" % (int(name) - bisect_left(derived, int(name))) for name in needed - lemmas}
    for number, (index, last_used) in enumerate(steps, inputs + 1):
        literals, hints = step(index)
        words = filter(None, [b"%d" % number, literals, b"0", *map(numbers.__getitem__, hints), b"0\n"])
        yield b" ".join(words)
        if literals and (done := [numbers[name] for name in last_used if name in lemmas]):
            yield b"%d d %s 0\n" % (number, b" ".join(done))
