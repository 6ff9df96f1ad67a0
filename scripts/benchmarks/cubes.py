"""How the hardest obligations of Theorem 4.2 for t = 8 fare in cubes, in one process."""

from __future__ import annotations

import resource
from collections.abc import Iterator
from pathlib import Path

from benchmarks.timing import Row

HARDEST = ("twice her pages", "has no threat")


def measure(_: Path | None) -> Iterator[Row]:
    from ramseycheck.kernel.encode.obligations import obligations
    from ramseycheck.prove.settle import Status, Turn, settle
    from ramseycheck.prove.tasks import load_tasks

    claim = load_tasks(["biclique_draw"], {"t": 8})[0].claim
    for text in HARDEST:
        *_others, obligation = (each for each in obligations(claim) if text in each.text and not each.origin.arbitrary)
        first = settle(claim, obligation, "sat", (), Turn(1.5, (), 8))
        whole, *cubes = (settle(claim, obligation, "sat", first.instances, Turn(200, c)) for c in [(), *first.cubes])
        if not cubes or any(each.status is not Status.IMPOSSIBLE for each in [whole, *cubes]):
            raise RuntimeError(f"{text!r} was not ruled out in cubes")
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 2**10
        for name, combine in (("all", sum), ("the longest of", max)):
            seconds = combine([each.seconds for each in cubes])
            against = {"baseline": "the whole", "baseline_seconds": whole.seconds, "ratio": seconds / whole.seconds}
            yield {"name": f"{text}: {name} {len(cubes)} cubes", "seconds": seconds, "peak_mb": peak} | against
