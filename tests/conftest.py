import gc
import secrets

import pytest
from hypothesis import HealthCheck, settings

from pensionati.files.autosaves import SETTING
from pensionati.journal.journal import Journal
from pensionati.lab import announcing
from pensionati.lab.storage import kept_games
from pensionati.lab.training import kept_bots

# Seeded and untimed, so that a slow machine gives the same verdict as a quick one.
settings.register_profile(
    "repeatable",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("repeatable")


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="module", autouse=True)
def seldom_collected():
    """Games and widgets are many small objects, and a full collection walks all that is loaded."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(50_000, *usual[1:])
    yield
    gc.collect()
    gc.set_threshold(*usual)
    gc.unfreeze()


@pytest.fixture(scope="session")
def all_autosaves(tmp_path_factory):
    return tmp_path_factory.mktemp("autosaves")


@pytest.fixture(autouse=True)
def autosaves(all_autosaves, monkeypatch):
    """Each test's panels keep their work in a folder of its own, and are offered no other's."""
    folder = all_autosaves / secrets.token_hex(8)
    monkeypatch.setenv(SETTING, str(folder))
    return folder


@pytest.fixture(autouse=True)
def no_open_journal(monkeypatch):
    """A journal that one test opened takes in nothing of the next."""
    monkeypatch.setattr(Journal, "_opened_last", None)
    announcing._latest.clear()


@pytest.fixture(autouse=True)
def trained_bots(tmp_path_factory, monkeypatch):
    """No test reads or fills the user's cache of trained bots, nor another test's."""
    folder = tmp_path_factory.getbasetemp() / "bots" / secrets.token_hex(8)
    monkeypatch.setenv(kept_bots.SETTING, str(folder))


@pytest.fixture(autouse=True)
def games_folder(tmp_path_factory, monkeypatch):
    """No test is served another test's games."""
    folder = tmp_path_factory.getbasetemp() / "games" / secrets.token_hex(8)
    monkeypatch.setenv(kept_games.SETTING, str(folder))
    return folder


@pytest.fixture(autouse=True)
def links_folder(tmp_path_factory, monkeypatch):
    """No test reads or renews the user's own secret links."""
    folder = tmp_path_factory.getbasetemp() / "links" / secrets.token_hex(8)
    monkeypatch.setenv("PENSIONATI_LINKS", str(folder))
    return folder


@pytest.fixture
def no_kept_games(games_folder, monkeypatch):
    """For a test that asks twice, and means the games to be played twice."""
    monkeypatch.setenv(kept_games.SETTING, "off")
