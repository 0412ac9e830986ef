import pytest

from pensionati.widgets.hosting.shared_game import SharedGame
from tests.widgets.hosting.evening import Evening


@pytest.fixture
def evening(tmp_path, monkeypatch):
    """Starts a shared game, as often as asked in one folder, and closes every page."""
    monkeypatch.setattr(SharedGame, "pause", 0)
    made = []
    yield lambda *args, **options: made.append(Evening(tmp_path, *args, **options)) or made[-1]
    errors = [error for each in made for page in each.pages for error in page.errors]
    for each in made:
        each.close()
    assert errors == []
