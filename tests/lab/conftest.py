import pytest

from pensionati import simulate
from tests.lab.helpers import MIXED, SHORT


@pytest.fixture(scope="session")
def study():
    """Sixty short games, played in this process."""
    return simulate(SHORT, bots=MIXED, games=60, seed=1, jobs=1, progress=False)
