import pytest

from pensionati import Table
from pensionati.widgets.table.seats import Seats
from pensionati.widgets.table.timeline import Timeline


@pytest.fixture
def table():
    """Makes tables, and closes them. A test that expects an error must take it off the list."""
    made = []
    yield lambda *args, **options: made.append(Table(*args, **options)) or made[-1]
    errors = [error for each in made for error in each.errors]
    for each in made:
        each.close()
    assert errors == []


@pytest.fixture
def hurry(monkeypatch):
    monkeypatch.setattr(Seats, "pause", 0)
    monkeypatch.setattr(Timeline, "pace", 0.01)
