import pytest

from pensionati import (
    compare,
    cross_check,
    health_check,
    move_worth,
    rank_readings,
    simulate,
    sweep,
)
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.helpers import MIXED, SHORT
from tests.lab.made_up import QUIETLY

TWO = [stroller] * 2


@pytest.fixture(scope="session")
def study():
    """Sixty short games, played in this process."""
    return simulate(SHORT, bots=MIXED, games=60, seed=1, jobs=1, progress=False)


@pytest.fixture(scope="session")
def results():
    """One small result of each kind, and a sweep of two settings."""
    brief = SMALL.replace(max_rounds=6)
    slow = SMALL.replace(tiles_per_turn=1)
    return {
        "compare": compare(SMALL, slow, bots=TWO, games=40, others=[["racer"] * 2], **QUIETLY),
        "health": health_check(
            brief.replace(hand_size=9), players=[2, 6], bot=stroller, games=30, **QUIETLY
        ),
        "cross_check": cross_check(brief, players=2, bot=stroller, games=4, **QUIETLY),
        "sweep": sweep(SMALL, bots=TWO, games=30, walk_tiles=[30, 0, 15], **QUIETLY),
        "heat_map": sweep(
            SMALL, bots=TWO * 3, games=3, hand_size=[3, 9], tie=["shared", "arriver"], **QUIETLY
        ),
        "readings": rank_readings(brief, bots=TWO, games=4, **QUIETLY),
        "worth": move_worth(SMALL, bots=TWO, games=30, **QUIETLY),
    }
