"""`manifest.json`: what a bundle claims, and where the evidence is."""

from __future__ import annotations

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ramseycheck.kernel.bundle.data import claim_data, digest, line_data, member, read_claim, read_line
from ramseycheck.kernel.bundle.packed import read_packed
from ramseycheck.kernel.encode.obligations import Method
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.language.line import Line
from ramseycheck.kernel.language.tree import MAX_HORIZON, Claim
from ramseycheck.kernel.language.wellformed import check_claim
from ramseycheck.kernel.verdict import Verdict

NAME = "manifest.json"
FORMAT = "ramseycheck-bundle"
VERSION = 1
MAX_BYTES = 2**27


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
    """Refuted by the files `name`.cnf and `name`.lrat, or reached by a witness. A reach check may have neither."""

    where: str
    text: str
    name: str | None = None
    sha256: str | None = None
    witness: Line | None = None


@dataclass(frozen=True)
class Evidence:
    """For each obligation of one claim or lemma, in the order in which the encoder gives them."""

    encoder: int
    solver: str
    obligations: tuple[StoredObligation, ...]
    on_fixed_board: Method = Method.BARE_UNROLLING


@dataclass(frozen=True)
class StoredGame:
    name: str
    file: str
    sha256: str


@dataclass
class Manifest:
    claims: list[StoredClaim] = field(default_factory=list)
    evidence: dict[tuple[Claim, int | None], Evidence] = field(default_factory=dict)  # by claim and horizon
    games: list[StoredGame] = field(default_factory=list)
    sha256: str = field(default="", compare=False)  # of the text that it was read from


def read_manifest(folder: Path) -> Manifest:
    """Raises `InputError` if the folder is no bundle, and `Rejected` if its manifest is unsound."""
    if not (folder / NAME).exists():
        raise InputError(f"{folder} is no bundle: " + (f"it has no {NAME}" if folder.is_dir() else "it is no folder"))
    try:
        packed = read_packed(folder, NAME, MAX_BYTES, [""])
        data = json.loads(packed.data)
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise Rejected(f"its format is not {FORMAT!r}")
        if member(data, "version", int) != VERSION:
            raise Rejected(f"unknown format version {data['version']}; this release reads version {VERSION}")
        return replace(_Reader(member(data, "statements", dict)).manifest(data), sha256=packed.sha256())
    except (Rejected, InputError) as error:
        raise Rejected(f"{NAME}: {error}") from None
    except ValueError as error:
        raise Rejected(f"{NAME} is not valid JSON: {error}") from None
    except RecursionError:
        raise Rejected(f"{NAME} is nested too deeply") from None


class _Reader:
    def __init__(self, statements: dict[str, object]) -> None:
        self.statements = statements
        self.claims: dict[str, Claim] = {}

    def manifest(self, data: object) -> Manifest:
        games = member(data, "games", list)
        return Manifest(
            [self.stored_claim(each) for each in member(data, "claims", list)],
            dict(map(self.evidence, member(data, "evidence", list))),
            [StoredGame(*(member(each, key, str) for key in ("name", "file", "sha256"))) for each in games],
        )

    def claim(self, reference: str) -> Claim:
        # A lemma is named by its hash, so none can depend on itself.
        if reference not in self.claims:
            if reference not in self.statements:
                raise Rejected(f"the claim or lemma {reference[:12]!r} is missing")
            if digest(self.statements[reference]) != reference:
                raise Rejected(f"the claim {reference[:12]!r} was changed: it does not match its hash")
            claim = self.claims[reference] = read_claim(self.statements[reference], self.claim)
            check_claim(claim)
        return self.claims[reference]

    def subject(self, data: object) -> tuple[Claim, int | None]:
        horizon = member(data, "horizon", int | None)
        if horizon is not None and not 1 <= horizon <= MAX_HORIZON:
            raise Rejected(f"the horizon {horizon} is out of range")
        return self.claim(member(data, "statement", str)), horizon

    def line(self, data: object, key: str) -> Line | None:
        line = member(data, key, dict | None)
        return None if line is None else read_line(line, self.claim(member(line, "statement", str)))

    def stored_claim(self, data: object) -> StoredClaim:
        verdict, expected = member(data, "verdict", Verdict), member(data, "expected", Verdict)
        return StoredClaim(member(data, "proof", str), *self.subject(data), verdict, expected, self.line(data, "line"))

    def evidence(self, data: object) -> tuple[tuple[Claim, int | None], Evidence]:
        obligations = tuple(
            StoredObligation(
                member(each, "where", str),
                member(each, "text", str),
                member(each, "name", str | None),
                member(each, "sha256", str | None),
                self.line(each, "witness"),
            )
            for each in member(data, "obligations", list)
        )
        evidence = Evidence(member(data, "encoder", int), member(data, "solver", str), obligations)
        if isinstance(data, dict) and "on_fixed_board" in data:
            evidence = replace(evidence, on_fixed_board=member(data, "on_fixed_board", Method))
        return self.subject(data), evidence


def manifest_text(manifest: Manifest) -> str:
    statements: dict[str, object] = {}
    references: dict[int, str] = {}

    def reference(claim: Claim) -> str:
        if id(claim) not in references:
            data = claim_data(claim, reference)
            references[id(claim)] = digest(data)
            statements[references[id(claim)]] = data
        return references[id(claim)]

    def line(value: Line | None) -> dict[str, Any] | None:
        return {"statement": reference(value.claim), **line_data(value)} if value else None

    claims = [
        {
            "proof": each.proof,
            "statement": reference(each.claim),
            "horizon": each.horizon,
            "verdict": each.verdict,
            "expected": each.expected,
            "line": line(each.line),
        }
        for each in manifest.claims
    ]
    evidence = [
        {
            "statement": reference(claim),
            "horizon": horizon,
            "encoder": found.encoder,
            "solver": found.solver,
            "on_fixed_board": found.on_fixed_board,
            "obligations": [{**vars(each), "witness": line(each.witness)} for each in found.obligations],
        }
        for (claim, horizon), found in manifest.evidence.items()
    ]
    games = list(map(vars, manifest.games))
    document = {"claims": claims, "games": games, "evidence": evidence, "statements": statements}
    return _layout({"format": FORMAT, "version": VERSION, **document}, "") + "\n"


def _layout(data: object, indent: str) -> str:
    """JSON with a line for each obligation and each stage, which `indent=` would spread over thousands."""
    inner = f"{indent} "
    if not data or len(indent) == 4 or not isinstance(data, dict | list):
        return json.dumps(data)
    if isinstance(data, list):
        return "[\n" + ",\n".join(inner + _layout(each, inner) for each in data) + f"\n{indent}]"
    members = (f"{inner}{json.dumps(key)}: {_layout(value, inner)}" for key, value in data.items())
    return "{\n" + ",\n".join(members) + f"\n{indent}}}"
