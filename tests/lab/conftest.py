import os
from functools import cache, partial
from unittest import mock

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
from pensionati.lab.storage import kept_games
from scripts.calibrate_verdicts import SMALL, stroller
from tests.lab.helpers import MIXED, SHORT
from tests.lab.made_up import QUIETLY

TWO = [stroller] * 2
_code_at_first = cache(kept_games.KitCode.now)


@pytest.fixture(autouse=True)
def kit_code_read_once(monkeypatch):
    """Each question would read it afresh. The tests of kept games, which change it, let them."""
    code = _code_at_first()
    monkeypatch.setattr(kept_games.KitCode, "now", lambda: code)


@pytest.fixture(scope="session")
def study():
    """Sixty short games, played in this process."""
    return simulate(SHORT, bots=MIXED, games=60, seed=1, jobs=1, progress=False)


BRIEF, SLOW = SMALL.replace(max_rounds=6), SMALL.replace(tiles_per_turn=1)
QUESTIONS = {
    "compare": partial(compare, SMALL, SLOW, bots=TWO, games=40, others=[["racer"] * 2]),
    "health": partial(
        health_check,
        BRIEF.replace(hand_size=9),
        players=[2, 6],
        bot=stroller,
        games=30,
        remedies=False,
    ),
    "cross_check": partial(cross_check, BRIEF, players=2, bot=stroller, games=4),
    "sweep": partial(sweep, SMALL, bots=TWO, games=30, walk_tiles=[30, 0, 15]),
    "heat_map": partial(
        sweep, SMALL, bots=TWO * 3, games=3, hand_size=[3, 9], tie=["shared", "arriver"]
    ),
    "readings": partial(rank_readings, BRIEF, bots=TWO, games=4),
    "worth": partial(move_worth, SMALL, bots=TWO, games=30),
}


class Results(dict):
    def __init__(self, folder):
        self._folder = folder

    def __missing__(self, name):
        with mock.patch.dict(os.environ, {kept_games.SETTING: str(self._folder)}):
            self[name] = QUESTIONS[name](**QUIETLY)
        return self[name]


@pytest.fixture(scope="session")
def results(tmp_path_factory):
    """One small result of each kind, and a sweep of two settings, each made when first used.

    The processes of one run of the tests share the games.
    """
    own = tmp_path_factory.getbasetemp()
    return Results((own.parent if "PYTEST_XDIST_WORKER" in os.environ else own) / "results")
