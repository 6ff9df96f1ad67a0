"""From the proofs that a user names to the claims to check."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from ramseycheck.check.verdict import Task
from ramseycheck.errors import InputError
from ramseycheck.language.result import Verdict
from ramseycheck.script.loader import bundled, check_settings, load, locate


def load_tasks(proofs: Sequence[str], settings: Mapping[str, object]) -> list[Task]:
    """With no proof named, the bundled ones."""
    paths = dict.fromkeys(map(locate, proofs)) if proofs else bundled().values()
    scripts = [load(path, settings) for path in paths]
    check_settings(settings, scripts)
    tasks = []
    for script in scripts:
        if not script.claims:
            raise InputError("this script declares no @theorem or @lemma", script.path.name)
        built = [(declared, declared.build()) for declared in script.claims]
        applied = {id(lemma) for _, claim in built for lemma in claim.lemmas}
        # A lemma that the script goes on to apply is part of that claim.
        tasks += [Task(script.name, claim, Verdict(d.expect)) for d, claim in built if id(claim) not in applied]
    return tasks
