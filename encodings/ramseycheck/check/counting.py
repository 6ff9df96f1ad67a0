"""Settling one obligation by counting. This runs in a child process, and the kernel checks whatever it finds."""

from __future__ import annotations

import time
from dataclasses import replace

from ramseycheck.check.settle import Answer, Certified, Status
from ramseycheck.counting.certify import certificate
from ramseycheck.counting.linear import GaveUp
from ramseycheck.counting.search import Found, Search
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.path import Obligation


def count_out(claim: Claim, obligation: Obligation, name: str, found: Found | None, seconds: float) -> Answer:
    """Count for so many seconds of CPU, going on from what an earlier turn has `found`."""
    began = time.perf_counter()
    try:
        answer = _count(claim, Search(obligation, found, seconds), obligation, name)
    except (GaveUp, InputError, Rejected) as error:
        answer = Answer(Status.UNDECIDED, reason=f"counting gave no answer: {getattr(error, 'message', error)}")
    return replace(answer, seconds=time.perf_counter() - began)


def _count(claim: Claim, search: Search, obligation: Obligation, name: str) -> Answer:
    try:
        survivor = search.run()
    except TimeoutError:
        return Answer(Status.UNFINISHED, found=search.found)
    if survivor:
        value = claim.parameter and max(survivor.value, claim.parameter.least)
        at = f" at {claim.parameter.name} = {value}" if claim.parameter else ""
        return Answer(Status.UNDECIDED, reason=f"counting does not rule this out{at}", value=value)
    counts = certificate(name, search.cases, search.found.leaves)
    counts.check(obligation)
    return Answer(Status.IMPOSSIBLE, certified=Certified(name, counts.file.sha256(), (counts.file,), counted=True))
