"""The claims that a manifest lists, and the evidence that it offers for each."""

from dataclasses import dataclass, replace

from ramseycheck.kernel.bundle.data import digest, member
from ramseycheck.kernel.bundle.manifest import Envelope, reading_manifest
from ramseycheck.kernel.errors import Rejected
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import MAX_HORIZON, Claim
from ramseycheck.kernel.proofs.nodes import read_claim, read_line
from ramseycheck.kernel.proofs.obligations import Method
from ramseycheck.kernel.proofs.verdict import Verdict

Subject = tuple[Claim, int | None]
"""A claim, and the horizon up to which it is checked."""


@dataclass(frozen=True)
class StoredClaim:
    proof: str
    claim: Claim
    horizon: int | None
    verdict: Verdict
    expected: Verdict
    line: Line | None


@dataclass(frozen=True)
class StoredObligation:
    """One obligation's evidence: the name of the files that refute it, or a witness. A reach check may have neither."""

    where: str
    text: str
    name: str | None = None
    sha256: str | None = None
    witness: Line | None = None
    counted: bool = False  # its file is a certificate by counting, and no formula


@dataclass(frozen=True)
class Evidence:
    """The evidence for each obligation of one claim or lemma, in the order in which the proof rules give them."""

    encoder: int
    solver: str
    obligations: tuple[StoredObligation, ...]
    on_fixed_board: Method = Method.BARE_UNROLLING


def read_proofs(envelope: Envelope) -> tuple[list[StoredClaim], dict[Subject, Evidence]]:
    with reading_manifest():
        reader = _Reader(member(envelope.data, "statements", dict))
        claims = list(map(reader.stored_claim, envelope.claims))
        return claims, dict(map(reader.evidence, member(envelope.data, "evidence", list)))


class _Reader:
    def __init__(self, statements: dict[str, object]) -> None:
        self.statements = statements
        self.claims: dict[str, Claim] = {}

    def claim(self, reference: str) -> Claim:
        # A lemma is named by its hash, so none can depend on itself.
        if reference not in self.claims:
            if reference not in self.statements:
                raise Rejected(f"the claim or lemma {reference[:12]!r} is missing")
            if digest(self.statements[reference]) != reference:
                raise Rejected(f"the claim {reference[:12]!r} was changed: it does not match its hash")
            self.claims[reference] = read_claim(self.statements[reference], self.claim)
        return self.claims[reference]

    def subject(self, data: object) -> Subject:
        horizon = member(data, "horizon", int | None)
        if horizon is not None and not 1 <= horizon <= MAX_HORIZON:
            raise Rejected(f"the horizon {horizon} is out of range")
        claim = self.claim(member(data, "statement", str))
        if claim.parameter and horizon:
            raise Rejected("a claim for every value has no horizon")
        return claim, horizon

    def line(self, data: object, key: str) -> Line | None:
        line = member(data, key, dict | None)
        return None if line is None else read_line(line, self.claim(member(line, "statement", str)))

    def stored_claim(self, data: object) -> StoredClaim:
        verdict, expected = member(data, "verdict", Verdict), member(data, "expected", Verdict)
        return StoredClaim(member(data, "proof", str), *self.subject(data), verdict, expected, self.line(data, "line"))

    def evidence(self, data: object) -> tuple[Subject, Evidence]:
        obligations = tuple(
            StoredObligation(
                member(each, "where", str),
                member(each, "text", str),
                member(each, "name", str | None),
                member(each, "sha256", str | None),
                self.line(each, "witness"),
                "counted" in each and member(each, "counted", bool),
            )
            for each in member(data, "obligations", list)
        )
        evidence = Evidence(member(data, "encoder", int), member(data, "solver", str), obligations)
        if isinstance(data, dict) and "on_fixed_board" in data:
            evidence = replace(evidence, on_fixed_board=member(data, "on_fixed_board", Method))
        return self.subject(data), evidence
