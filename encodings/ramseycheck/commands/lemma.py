"""Deriving a target's lemmas."""

from __future__ import annotations

from ramseycheck.commands.arguments import operation, target_from
from ramseycheck.commands.response import Response
from ramseycheck.kernel.command import Exit


@operation
def derive_lemmas(
    target: object,
    *,
    lift: int | None = None,
    read_as: str | None = None,
    pick: int | None = None,
    jobs: int | None = None,
    timeout: float | None = 300,
) -> Response:
    """Derive the target's distraction lemmas and their corollary, and check them: `ramseycheck lemma`."""
    from ramseycheck.derive.proving import Derivation
    from ramseycheck.show.derivation import derivation_document, describe_derivation

    derivation = Derivation(target_from(target, lift, read_as, pick), jobs, timeout)
    try:
        derivation.check()
    except KeyboardInterrupt:
        code = Exit.INTERRUPTED
    else:
        exact = all(each.exact for each in derivation.corollaries.values())
        failed = not set(derivation.verdicts) <= {"proved", "undecided"}
        code = Exit.FAILED if failed else Exit.DONE if exact else Exit.UNDECIDED
    return Response(derivation_document(derivation), lambda: describe_derivation(derivation), code)
