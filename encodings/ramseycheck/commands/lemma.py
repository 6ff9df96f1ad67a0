"""`ramseycheck lemma`: deriving a target's lemmas."""

from typing import Annotated

from ramseycheck.commands import options
from ramseycheck.commands.api import Report, Response, command, public
from ramseycheck.commands.arguments import target_from
from ramseycheck.commands.options import Help, Option
from ramseycheck.derive.claims import corollary_claim, lemma_claim, numbered_lemma
from ramseycheck.derive.proving import Derivation
from ramseycheck.kernel.command import Exit
from ramseycheck.script.claims import ScriptClaim
from ramseycheck.show.derivation import derivation_document, describe_derivation

_Number = Annotated[int, Help("which of the lemmas that `derive_lemmas` lists, from 1")]


@command(Report)
def derive_lemmas(
    target: options.Target,
    *,
    lift: options.Lift = None,
    read_as: options.ReadAs = None,
    pick: options.Pick = None,
    jobs: options.Jobs = None,
    timeout: Annotated[float | None, Option("seconds for the whole run (300)", "S")] = 300,
) -> Response:
    """Derive the target's distraction lemmas and their corollary, and check them: `ramseycheck lemma`."""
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


@public
def distraction_lemma(target: options.Target, number: _Number = 1) -> ScriptClaim:
    """The target's derived lemma, for `play.apply`. It is checked with whatever applies it."""
    return lemma_claim(numbered_lemma(target_from(target), number))


@public
def distraction_corollary(
    target: options.Target,
    edges: Annotated[int | None, Help("the most edges that P1 may own, or None for any number")],
    number: _Number = 1,
) -> ScriptClaim:
    """Return the corollary of the target's derived lemma, for `play.apply`.

    It supposes that P2 holds what the lemma needs, and P1 has no threat and at most `edges` edges.
    It takes the lemma's arguments. The bound is checked with whatever applies it.
    """
    return corollary_claim(numbered_lemma(target_from(target), number), edges)
