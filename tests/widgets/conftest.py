import gc

import pytest

from pensionati import Table
from pensionati.widgets.table.seats import Seats
from pensionati.widgets.table.timeline import Timeline


@pytest.fixture(scope="module", autouse=True)
def seldom_collected():
    """Widgets are many small objects, and each full collection would walk all that is imported."""
    usual = gc.get_threshold()
    gc.freeze()
    gc.set_threshold(50_000, *usual[1:])
    yield
    gc.collect()
    gc.set_threshold(*usual)
    gc.unfreeze()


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
