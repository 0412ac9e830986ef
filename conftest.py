"""For the tests and the notebooks alike: no kernel that pytest starts keeps work for the user."""

import tempfile

import pytest

from pensionati.files.autosaves import SETTING


def pytest_configure(config):
    folder = tempfile.TemporaryDirectory(prefix="pensionati-", ignore_cleanup_errors=True)
    patch = pytest.MonkeyPatch()
    patch.setenv(SETTING, folder.name)
    for kept in ("GAMES", "BOTS"):
        patch.setenv(f"PENSIONATI_{kept}", f"{folder.name}/{kept.lower()}")
    patch.setenv("PENSIONATI_SECOND_OPINION", "untrained")
    config.add_cleanup(folder.cleanup)
    config.add_cleanup(patch.undo)
