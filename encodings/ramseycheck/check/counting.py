"""Settling one obligation by counting. This runs in a child process, and the kernel checks whatever it finds."""

from ramseycheck.check.settle import Answer, Certified, Status, confirm
from ramseycheck.counting.certify import certificate
from ramseycheck.counting.linear import GaveUp
from ramseycheck.counting.position import plays_of
from ramseycheck.counting.search import Found, Search
from ramseycheck.counting.words import counts_in_words
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.path import Obligation


def count_out(claim: Claim, obligation: Obligation, name: str, found: Found | None, seconds: float) -> Answer:
    """Count for so many seconds of CPU, going on from what an earlier turn has `found`."""
    found = found or Found()
    try:
        return _count(claim, Search(obligation, found, seconds), obligation, name)
    except TimeoutError:
        return Answer(Status.UNFINISHED, found=found)
    except (GaveUp, InputError, Rejected) as error:
        return Answer(Status.UNDECIDED, reason=f"counting gave no answer: {getattr(error, 'message', error)}")


def _count(claim: Claim, search: Search, obligation: Obligation, name: str) -> Answer:
    if (survivor := search.run()) is None:
        counts = certificate(name, search.cases, search.found.leaves)
        counts.check(obligation)
        return Answer(Status.IMPOSSIBLE, certified=Certified(name, counts.file.sha256(), (counts.file,), counted=True))
    value, where = 0, ""
    if claim.parameter:
        value = max(survivor.value, claim.parameter.least)
        where = f" at {claim.parameter.name} = {value}"
    else:
        for play in plays_of(obligation, survivor):
            if (answer := confirm(Line(claim, *play), obligation)).settled:
                return answer
    reason = f"counting does not rule this out{where}; {counts_in_words(search.cases, survivor, claim.game)}"
    return Answer(Status.UNDECIDED, reason=reason, value=value)
