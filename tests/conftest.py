import pytest


@pytest.fixture(scope="session", autouse=True)
def _no_real_cache(tmp_path_factory):
    """Also for the fixtures that outlive a test."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAMSEYCHECK_CACHE", str(tmp_path_factory.mktemp("cache")))
        yield


@pytest.fixture(autouse=True)
def cache_folder(tmp_path_factory, monkeypatch):
    """Each test starts with no remembered answers."""
    folder = tmp_path_factory.mktemp("cache")
    monkeypatch.setenv("RAMSEYCHECK_CACHE", str(folder))
    return folder


@pytest.fixture
def little_effort(monkeypatch):
    """The searches on infinite boards give up soon."""
    monkeypatch.setattr("ramseycheck.solving.wins.limits.DEFAULT_EFFORT", 10**5)
    monkeypatch.setattr("ramseycheck.solving.draws.limits.DEFAULT_EFFORT", 10**4)
    monkeypatch.setattr("ramseycheck.solving.draws.worker._SLICE", 3000)
