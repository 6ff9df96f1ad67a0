"""Verifying a bundle's claims: the obligations are derived again from each, and every one must be refuted."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from ramseycheck.kernel.bundle.manifest import Envelope
from ramseycheck.kernel.checks import RunChecks, accept_all
from ramseycheck.kernel.errors import InputError, Rejected, Unverified
from ramseycheck.kernel.proofs.clauses.encoding import ENCODER
from ramseycheck.kernel.proofs.clauses.refutation import Refutation
from ramseycheck.kernel.proofs.counting.certificate import SUFFIX, Counts
from ramseycheck.kernel.proofs.counting.rules import counted_obligations
from ramseycheck.kernel.proofs.ledger import Ledger
from ramseycheck.kernel.proofs.obligations import needed, obligations, with_lemmas
from ramseycheck.kernel.proofs.path import Obligation, Reach
from ramseycheck.kernel.proofs.stored import Evidence, StoredClaim, StoredObligation, Subject, read_proofs
from ramseycheck.kernel.proofs.verdict import Result, Task, Verdict, judge

SecondChecker = Callable[[Refutation], None]
"""It raises `Rejected` or `Unverified` unless it accepts the proof."""


@dataclass(frozen=True)
class VerifiedClaims:
    results: list[Result]
    proofs: int  # how many formulas were refuted by LRAT proofs
    counted: int  # and how many obligations by counting
    hashes: dict[str, str]  # of the files that were accepted, by name


def verify_claims(folder: Path, envelope: Envelope, run: RunChecks, checker: SecondChecker | None) -> VerifiedClaims:
    """Check each claim that the manifest lists. Raises `Rejected` at the first fault."""
    claims, evidence = read_proofs(envelope)
    verifier = _Verifier(evidence)
    for stored in claims:
        try:
            verifier.gather(stored)
        except (Rejected, InputError) as error:
            raise Rejected(f"{stored.claim.title!r}: {error}") from None
    verifier.check_refutations(folder, run, checker)
    counted, results = sum(stored.counted for _, _, stored in verifier.refutations), map(verifier.conclude, claims)
    return VerifiedClaims(list(results), len(verifier.refutations) - counted, counted, verifier.hashes)


class _Verifier:
    def __init__(self, evidence: dict[Subject, Evidence]) -> None:
        self.evidence = evidence
        self.ledgers: dict[Subject, Ledger] = {}
        self.refutations: list[tuple[Subject, int, StoredObligation]] = []
        self.seconds: dict[Subject, float] = defaultdict(float)
        self.hashes: dict[str, str] = {}  # of the formulas and proofs that were accepted, by file

    def gather(self, stored: StoredClaim) -> None:
        if stored.verdict in (Verdict.REFUTED, Verdict.GAP):
            _check_line(stored)
        for subject in _offered(stored):
            if subject not in self.evidence:
                what = "the claim" if subject[0] == stored.claim else f"the lemma {subject[0].title!r}"
                raise Rejected(f"the obligations of {what} are missing")
            if subject not in self.ledgers:
                evidence = self.evidence[subject]
                self.ledgers[subject] = _ledger(subject, evidence)
                self.refutations += [(subject, *each) for each in enumerate(evidence.obligations) if each[1].name]

    def check_refutations(self, folder: Path, run: RunChecks, checker: SecondChecker | None) -> None:
        def checks() -> Iterator[Callable[[], dict[str, str]]]:
            for subject, number, stored in self.refutations:
                obligation, name = self.ledgers[subject].listed[number], stored.name or ""
                if stored.counted:
                    yield partial(_check_counts, Counts.read(folder, name), obligation, stored)
                else:
                    yield partial(_check, Refutation.read(folder, name), obligation, stored, checker)

        titles = [f"{each.where!r}, {each.text!r}, in {each.name!r}" for _, _, each in self.refutations]
        for (subject, number, _), accepted in zip(self.refutations, accept_all(run, titles, checks()), strict=True):
            self.seconds[subject] += accepted.seconds
            self.hashes |= accepted.shows
            self.ledgers[subject].rule_out(number)

    def conclude(self, stored: StoredClaim) -> Result:
        """The claim's result. The bundle is rejected if it lists another verdict than its evidence shows."""
        task, subjects = Task(stored.proof, stored.claim, stored.expected, stored.horizon), _offered(stored)
        ledgers = [self.ledgers[subject] for subject in subjects]
        lines = [stored.line] if stored.line and stored.verdict in (Verdict.REFUTED, Verdict.GAP) else []
        result = judge(task, ledgers, lines)
        result = replace(result, seconds=sum(self.seconds[subject] for subject in subjects))
        if result.verdict is not stored.verdict:
            raise Rejected(
                f"{stored.claim.title!r} is listed as {stored.verdict}, which is not what its obligations show"
            )
        if result.verdict is Verdict.UNDECIDED:
            return replace(result, notes=("The run that wrote this bundle did not decide the claim.",))
        return result


def _offered(stored: StoredClaim) -> list[Subject]:
    holds = stored.verdict in (Verdict.PROVED, Verdict.BOUNDED)
    return [(claim, stored.horizon) for claim in needed(stored.claim, stored.horizon)] if holds else []


def _check_line(stored: StoredClaim) -> None:
    line = stored.line
    if line is None:
        raise Rejected("the line that breaks it is missing")
    if stored.verdict is Verdict.REFUTED and not line.refutes(stored.claim):
        raise Rejected("its line does not refute it")
    if line.claim not in with_lemmas(stored.claim) or not line.failure:
        raise Rejected("no step of it fails on its line")
    if not line.from_own_start and not any(each.origin.admits(line.start) for each in obligations(line.claim)):
        raise Rejected("its line starts where no stage of the proof does")


def _ledger(subject: Subject, evidence: Evidence) -> Ledger:
    """Pair each obligation with its evidence, and replay the witnesses."""
    if not 1 <= evidence.encoder <= ENCODER:
        raise Unverified(f"the bundle has encoder {evidence.encoder}, and this release knows 1 to {ENCODER}; upgrade")
    claim, horizon = subject
    if claim.parameter and not all(each.counted for each in evidence.obligations):
        raise Rejected("only counting can prove a claim for every value")
    owed = counted_obligations(claim) if claim.parameter else obligations(claim, horizon, evidence.on_fixed_board)
    ledger, offered = Ledger(claim, horizon, owed), iter(evidence.obligations)
    while obligation := ledger.list_next():
        stored, reach = next(offered, None), isinstance(obligation.kind, Reach)
        named = stored is not None and (stored.where, stored.text) == (obligation.where, obligation.text)
        if stored is None or not named or not (reach or stored.name):
            raise Rejected(f"an obligation is missing: {obligation.where!r}, {obligation.text!r}")
        if reach and stored.witness:
            ledger.add_witness(len(ledger.listed) - 1, stored.witness)
    if next(offered, None):
        raise Rejected(f"the bundle lists more obligations than {ledger.claim.title!r} has")
    if ledger.unreached(Reach.HYPOTHESES):
        raise Rejected(f"the witness is missing that the hypotheses of {ledger.claim.title!r} can be met")
    return ledger


def _check(
    refutation: Refutation, obligation: Obligation, stored: StoredObligation, checker: SecondChecker | None
) -> dict[str, str]:
    """Check one obligation's files. Returns the hashes of its two files."""
    refutation.check(obligation, formula := stored.sha256 or "")
    if checker:
        checker(refutation)
    return {f"{stored.name}.cnf": formula, f"{stored.name}.lrat": refutation.proof.sha256()}


def _check_counts(counts: Counts, obligation: Obligation, stored: StoredObligation) -> dict[str, str]:
    counts.check(obligation, sha256 := stored.sha256 or "")
    return {f"{stored.name}{SUFFIX}": sha256}
