"""A whole manifest, to be changed and written back."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ramseycheck.kernel.bundle.data import digest
from ramseycheck.kernel.bundle.manifest import FORMAT, VERSION, StoredGame, read_envelope
from ramseycheck.kernel.proofs.language.line import Line
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.stored import Evidence, StoredClaim, StoredObligation, Subject, read_proofs
from ramseycheck.storage.data import claim_data, line_data


@dataclass
class Manifest:
    claims: list[StoredClaim] = field(default_factory=list)
    evidence: dict[Subject, Evidence] = field(default_factory=dict)
    games: list[StoredGame] = field(default_factory=list)


def read_manifest(folder: Path) -> Manifest:
    """Read a manifest whole.

    Raises `InputError` if the folder is no bundle, and `Rejected` if its manifest is unsound.
    """
    envelope = read_envelope(folder)
    return Manifest(*read_proofs(envelope), envelope.games)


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

    def obligation(stored: StoredObligation) -> dict[str, Any]:
        data = {**vars(stored), "witness": line(stored.witness)}
        return {key: value for key, value in data.items() if key != "counted" or value}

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
            "obligations": list(map(obligation, found.obligations)),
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
