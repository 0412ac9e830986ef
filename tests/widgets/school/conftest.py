import pytest

from pensionati import School
from pensionati.widgets.school.classroom import Classroom
from pensionati.widgets.table.seats import Seats


@pytest.fixture
def make(monkeypatch):
    """Makes schools whose clocks stand still, and sees that none records an error."""
    monkeypatch.setattr(Classroom, "pause", 3600)
    monkeypatch.setattr(Seats, "pause", 3600)
    made = []
    yield lambda *lessons, **options: made.append(School(*lessons, **options)) or made[-1]
    for school in made:
        school.close()
        assert school.errors == []
