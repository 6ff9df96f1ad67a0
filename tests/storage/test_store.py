"""Adding games to a bundle that holds many."""

import errno
import os
import shutil

import pytest

from ramseycheck import verify_bundle
from ramseycheck.kernel.bundle.manifest import JOURNAL
from ramseycheck.kernel.game.hypergraph import Hypergraph
from ramseycheck.kernel.game.rules import Game
from ramseycheck.solving.solution import pose, title_of
from ramseycheck.storage import journal, store
from ramseycheck.storage.manifest import read_manifest
from ramseycheck.storage.store import Excerpt, Store
from support.bundles import Bundle
from support.scripts import DATA


def game(name, text=None):
    return Excerpt.of_game(str(name), [text or str(name)])


def names(folder):
    """Also checks that the folder has the files of these games and no others."""
    games = read_manifest(folder).games
    assert {path.name for path in folder.iterdir()} == {"manifest.json", *(f"{each.file}.gz" for each in games)}
    return [each.name for each in games]


@pytest.fixture
def large(tmp_path, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: None)
    with Store(tmp_path / "bundle") as bundle:
        assert all(bundle.add(game(number)) for number in range(100))
    return bundle.folder


def test_the_work_for_a_game_does_not_grow_with_the_bundle(large, monkeypatch):
    written, text = [], store.manifest_text
    monkeypatch.setattr(store, "manifest_text", lambda new: written.append(len(new.games)) or text(new))
    with Store(large) as bundle:
        for number in range(100, 1000):
            assert bundle.add(game(number))
            assert bundle.excerpt(str(number), None) == game(number)
    assert sum(written) < 20 * 900
    assert names(large) == list(map(str, range(1000)))


@pytest.mark.parametrize("torn", [b"", b'\n{"name": "c", "fi', b"\n\0\xff\0"])
def test_a_kill_loses_no_game(large, tmp_path, torn):
    killed = tmp_path / "killed"
    with Store(large) as bundle:
        for each in game("a"), game(7, "another proof"), game("a", "a better proof"):
            bundle.add(each)
        shutil.copytree(large, killed)
    with (killed / JOURNAL).open("ab") as stream:
        stream.write(torn)
    assert all((killed / f"{each.file}.gz").exists() for each in read_manifest(killed).games)
    with Store(killed) as bundle:
        assert bundle.excerpt("a", None) == game("a", "a better proof")
        bundle.add(game("b"))
        shutil.copytree(killed, tmp_path / "again")
    with Store(tmp_path / "again") as bundle:
        assert bundle.excerpt("7", None) == game(7, "another proof")
    assert names(tmp_path / "again") == names(killed) == [*names(large), "b"]


def test_a_full_disk_loses_no_game(large, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "full")

    with monkeypatch.context() as patch, Store(large) as bundle:
        assert bundle.add(game("a"))
        patch.setattr(journal, "append", full)
        assert not bundle.add(game("b", "a"))
        assert not bundle.add(game("c"))
        patch.setattr(os, "fsync", full)
    assert bundle.failure
    with Store(large):
        pass
    assert names(large)[100:] == ["a"]


@pytest.mark.parametrize("written", [True, False])
def test_verify_says_that_it_skips_the_journal_until_a_run_has_moved_it(tmp_path, written):
    folder, page = tmp_path / "bundle", tmp_path / "page.html"
    lines = (DATA / "finite-strategies" / "triangle-5.txt").read_text().splitlines()
    with Store(folder) as bundle:
        bundle.add(Excerpt.of_game("a", lines))
    journal.append(folder, Excerpt.of_game("b", lines).manifest.games if written else [])
    verified = verify_bundle(folder, jobs=1, report=page)
    assert len(verified["games"]) == 1
    assert all(JOURNAL in text for text in (verified["unfinished"], str(verified), page.read_text()))
    with Store(folder):
        pass
    verified = verify_bundle(folder, jobs=1)
    assert (len(verified["games"]), "unfinished" in verified, JOURNAL in str(verified)) == (1 + written, False, False)


def test_listed_games_that_share_a_name_are_kept(large):
    edited = Bundle(large)
    edited.manifest["games"][1]["name"] = "0"
    edited.save()
    with Store(large) as bundle:
        bundle.add(game("a"))
    assert names(large) == ["0", "0", *map(str, range(2, 100)), "a"]


def test_different_games_have_different_names_so_neither_replaces_the_other():
    boards = [Hypergraph.of(edges, name="G") for edges in ("1-2 2-3 1-3", "1-2 2-3 3-4")]
    targets = [[("a", "b", "c")], [("a-b", "c")], [("a", "b-c")], [("a", "b"), ("c", "d")], [("a", "b c", "d")]]
    games = [Game(Hypergraph.of("a-b b-c"), board) for board in boards] + [Game(Hypergraph.of(t), 5) for t in targets]
    assert len({title_of(pose(each, None, None)) for each in games}) == len(games)
