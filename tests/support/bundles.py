"""Tampering with a bundle as a careful forger would: the hashes are made to fit."""

import gzip
import hashlib
import json

from ramseycheck.kernel.bundle.data import digest
from ramseycheck.kernel.solved.kinds import check_game
from ramseycheck.storage.store import Excerpt, Store


class Bundle:
    def __init__(self, folder):
        self.folder = folder
        self.manifest = json.loads((folder / "manifest.json").read_text())

    def save(self):
        (self.folder / "manifest.json").write_text(json.dumps(self.manifest))

    @property
    def claim(self):
        return self.manifest["claims"][0]

    @property
    def obligations(self):
        """Those of the first evidence listed, which is a lemma's if the claim has one."""
        return self.manifest["evidence"][0]["obligations"]

    @property
    def refuted(self):
        """Largest proof first."""
        listed = [each for each in self.obligations if each["name"]]
        return sorted(listed, key=lambda each: -self.path(each, "lrat").stat().st_size)

    def path(self, obligation, kind):
        return self.folder / f"{obligation['name']}.{kind}.gz"

    def text(self, obligation, kind):
        return gzip.decompress(self.path(obligation, kind).read_bytes())

    def write(self, obligation, kind, text):
        self.path(obligation, kind).write_bytes(gzip.compress(text))
        if kind == "cnf":
            obligation["sha256"] = hashlib.sha256(text).hexdigest()

    def restate(self, old, new):
        """Replace text in the claims, and give each its new hash."""
        text = json.dumps(self.manifest)
        assert old in text
        self.manifest = json.loads(text.replace(old, new))
        for _ in self.manifest["statements"]:  # no more rounds, since a claim that names itself has no hash
            for key in list(self.manifest["statements"]):
                self.manifest = json.loads(
                    json.dumps(self.manifest).replace(key, digest(self.manifest["statements"][key]))
                )


def save_game(folder, name, lines):
    """Checks the certificate of a solved game, and stores it in place of any with the same name."""
    excerpt = Excerpt.of_game(name, lines)
    check_game(excerpt.files[0])
    with Store(folder) as store:
        assert store.add(excerpt)
