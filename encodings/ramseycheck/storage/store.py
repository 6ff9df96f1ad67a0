"""Writing a bundle. Every write is atomic, and only files that the bundle names are ever replaced or removed."""

from __future__ import annotations

import contextlib
import fcntl
import os
import re
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from ramseycheck.kernel.bundle import manifest
from ramseycheck.kernel.bundle.manifest import StoredGame
from ramseycheck.kernel.bundle.packed import SUFFIXES, Packed, read_packed
from ramseycheck.kernel.errors import InputError, Rejected
from ramseycheck.kernel.game.rules import Game
from ramseycheck.kernel.proofs.clauses.refutation import Refutation
from ramseycheck.kernel.proofs.counting.certificate import SUFFIX, Counts
from ramseycheck.kernel.proofs.language.tree import Claim
from ramseycheck.kernel.proofs.obligations import needed
from ramseycheck.kernel.proofs.stored import Evidence, StoredClaim
from ramseycheck.kernel.proofs.verdict import Verdict
from ramseycheck.storage import journal
from ramseycheck.storage.files import Kind, check_writable, replacing
from ramseycheck.storage.manifest import Manifest, manifest_text, read_manifest

_PARTIAL = ".ramseycheck-partial"
_OURS = re.compile(r"[0-9a-f]{24}|game-[0-9a-f]{24}\.jsonl")
_GAMES_FOR_EACH_NOTED = 16
"""The manifest is written again once it has grown by one part in so many. So any bundle takes a game at one cost."""

# A bundle may share its folder, as it replaces only its own files. `Store` refuses a manifest that it cannot read.
BUNDLE = Kind("a bundle", replaces=Path.is_dir, folder=True)


@dataclass(frozen=True)
class Excerpt:
    """Part of a bundle, with its files, so that it can travel."""

    manifest: Manifest
    files: tuple[Packed, ...]

    @classmethod
    def of(cls, folder: Path, part: Manifest) -> Excerpt:
        files = [read_packed(folder, game.file) for game in part.games]
        refuted = {
            each.name: each.counted for found in part.evidence.values() for each in found.obligations if each.name
        }
        for name, counted in refuted.items():
            files += vars((Counts if counted else Refutation).read(folder, name)).values()
        return cls(part, tuple(files))

    @classmethod
    def of_game(cls, name: str, lines: Iterable[str]) -> Excerpt:
        """Packs the certificate of a solved game, which it does not check."""
        packed = Packed.of("game", (line.rstrip("\n").encode() + b"\n" for line in lines))
        sha256 = packed.sha256()
        game = StoredGame(name, f"game-{sha256[:24]}.jsonl", sha256)
        return cls(Manifest(games=[game]), (Packed(f"{game.file}.gz", packed.data),))


class Store:
    """A bundle that is open for writing, by one run at a time. What it holds already is kept.

    A write that fails, as on a full disk, does not end the run: it sets `failure`, to be reported with the result.
    """

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        self.folder = Path(folder)
        self.failure: InputError | None = None
        self._files = contextlib.ExitStack()
        self._written: set[str] = set()
        self._noted: list[StoredGame] = []  # in the journal, and not yet in `manifest`

    def __enter__(self) -> Self:
        check_writable(self.folder, BUNDLE)
        with contextlib.ExitStack() as stack:
            try:
                self.folder.mkdir(parents=True, exist_ok=True)
                self._lock(stack)
                tempfile.TemporaryFile(dir=self.folder).close()  # fail now, not after hours of solving
                exists = (self.folder / manifest.NAME).exists()
                self.manifest = read_manifest(self.folder) if exists else Manifest()
                self._noted = [game for game in journal.read(self.folder) if self.holds(game.file)]
                self._games = {game.name: game for game in [*self.manifest.games, *self._noted]}
            except OSError as error:
                raise InputError(f"cannot keep certificates in {self.folder}: {error.strerror}") from None
            except Rejected as error:
                raise InputError(f"cannot add to {self.folder}, so choose another folder: {error}") from None
            self._files = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        with self._files:
            if self._noted or os.path.exists(self.folder / manifest.JOURNAL):
                with self._noting_failure():
                    self._commit(self.manifest)
            # The drafts of processes that were killed.
            self._unlink([draft.name for draft in self.folder.glob(".ramseycheck-*partial*")])

    def holds(self, name: str) -> bool:
        return any(os.path.exists(self.folder / (stem + suffix)) for stem in _stems(name) for suffix in SUFFIXES)

    def holds_game(self, name: str) -> bool:
        return name in self._games and self.holds(self._games[name].file)

    def earlier(self, name: str) -> Refutation | Counts | None:
        """What an earlier run left under this name. It has to be checked again."""
        for kind in (Counts, Refutation):
            with contextlib.suppress(Rejected):
                return kind.read(self.folder, name)
        return None

    def save_files(self, name: str, files: Sequence[Packed]) -> None:
        """Store the files of one obligation."""
        self._written.add(name)
        with self._noting_failure():
            for packed in files:
                self._save(packed)

    def save_claims(
        self, claims: Sequence[StoredClaim], evidence: Mapping[tuple[Claim, int | None], Evidence], tidy: bool
    ) -> None:
        """Write the manifest with these claims.

        A claim replaces the one with its proof, title and horizon, unless it is undecided.

        `tidy` removes the files that are no longer needed; while a proof is being mended, they may be again.
        """
        if self.failure:
            return  # the manifest would name files that are missing
        before = _listed(self.manifest)
        with self._noting_failure():
            self._commit(self._with_claims(claims, evidence))
            if tidy:
                self._remove((before | self._written) - _listed(self.manifest))

    def _with_claims(
        self, claims: Sequence[StoredClaim], evidence: Mapping[tuple[Claim, int | None], Evidence]
    ) -> Manifest:
        kept = {(each.proof, each.claim.title, each.horizon): [each] for each in self.manifest.claims}
        replaced = set()
        for each in claims:
            key = (each.proof, each.claim.title, each.horizon)
            if key in replaced:
                kept[key].append(each)
            elif key not in kept or each.verdict is not Verdict.UNDECIDED:
                kept[key] = [each]
                replaced.add(key)
        stored = [each for same_title in kept.values() for each in same_title]
        known = {**self.manifest.evidence, **evidence}
        proved = [each for each in stored if each.verdict in (Verdict.PROVED, Verdict.BOUNDED)]
        subjects = [(claim, each.horizon) for each in proved for claim in needed(each.claim, each.horizon)]
        return Manifest(stored, {key: known[key] for key in subjects if key in known}, self.manifest.games)

    def excerpt(self, name: str, game: Game) -> Excerpt | None:
        """The solved game of this name, or else the theorems that are listed as proved of the game. None is checked."""
        games = [self._games[name]] if name in self._games else []
        claims = [
            each
            for each in self.manifest.claims
            if not games and each.claim.from_empty_board and (each.claim.game, each.verdict) == (game, Verdict.PROVED)
        ]
        subjects = {(claim, each.horizon) for each in claims for claim in needed(each.claim, each.horizon)}
        part = Manifest(claims, {key: found for key, found in self.manifest.evidence.items() if key in subjects}, games)
        try:
            return Excerpt.of(self.folder, part) if games or claims else None
        except Rejected:
            return None

    def add(self, excerpt: Excerpt) -> bool:
        """Stores each of its claims and games in place of any with the same name. Returns whether it could."""
        part = excerpt.manifest
        with self._noting_failure():
            for packed in excerpt.files:
                self._save(packed)
            if part.claims:
                before = _listed(self.manifest)
                self._commit(self._with_claims(part.claims, part.evidence), part.games)
                self._remove((before | _listed(part)) - _listed(self.manifest))
            elif _GAMES_FOR_EACH_NOTED * (len(self._noted) + 1) > len(self._games) + len(self.manifest.claims):
                self._commit(self.manifest, part.games)
            else:
                journal.append(self.folder, part.games)
                self._noted += part.games
            self._games.update((game.name, game) for game in part.games)
            return True
        self._remove(_listed(part) - _listed(self.manifest) - {game.file for game in self._noted})
        return False

    @contextlib.contextmanager
    def _noting_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            self.failure = InputError(f"cannot write in {self.folder}: {error.strerror}; what it held before is kept")

    def _commit(self, new: Manifest, more: Sequence[StoredGame] = ()) -> None:
        """Writes the manifest, with the games of the journal and these, and removes the games that they replace."""
        games, added = [*new.games, *self._noted, *more], {game.name: game for game in [*self._noted, *more]}
        new = Manifest(new.claims, new.evidence, list(dict.fromkeys(added.get(game.name, game) for game in games)))
        self._write(manifest.NAME, manifest_text(new).encode())
        self.manifest, self._noted = new, []
        self._unlink([manifest.JOURNAL])
        self._remove({game.file for game in games} - {game.file for game in new.games})

    def _save(self, packed: Packed) -> None:
        self._write(packed.name, packed.data)
        # The same file in another compression would make the bundle ambiguous.
        stem = packed.name.removesuffix(".gz").removesuffix(".xz")
        self._unlink({stem + suffix for suffix in SUFFIXES} - {packed.name})

    def _write(self, name: str, data: bytes) -> None:
        with replacing(self.folder / name, _PARTIAL) as stream:
            stream.write(data)

    def _remove(self, names: Iterable[str]) -> None:
        for name in filter(_OURS.fullmatch, names):
            self._unlink(stem + suffix for stem in _stems(name) for suffix in SUFFIXES)

    def _unlink(self, names: Iterable[str]) -> None:
        for name in names:
            with contextlib.suppress(OSError):
                (self.folder / name).unlink()

    def _lock(self, stack: contextlib.ExitStack) -> None:
        descriptor = os.open(self.folder, os.O_RDONLY)
        stack.callback(os.close, descriptor)
        try:
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            # Closing is not enough: a process that another thread has forked holds the descriptor too.
            stack.callback(fcntl.flock, descriptor, fcntl.LOCK_UN)
        except BlockingIOError:
            raise InputError(f"another run is writing to {self.folder}") from None
        except OSError:
            pass  # some network file systems have no locks


def _listed(bundle: Manifest) -> set[str]:
    names = {each.name for found in bundle.evidence.values() for each in found.obligations if each.name}
    return names | {game.file for game in bundle.games}


def _stems(name: str) -> list[str]:
    """The files that a listed name may have, without the suffix of their compression."""
    return [name] if name.startswith("game-") else [f"{name}.cnf", f"{name}.lrat", name + SUFFIX]
