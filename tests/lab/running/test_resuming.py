"""A long experiment goes on from the games that it has saved."""

from itertools import count

import pytest

from pensionati import Rules, bots, read_study
from pensionati.lab.questions.comparison import ask_comparison
from pensionati.lab.running import experiment, plan, playing
from tests.lab.helpers import EarlyNight, hasty, idle

SIDES = Rules(max_rounds=1), Rules(house_rules=[EarlyNight(1)])

pytestmark = pytest.mark.usefixtures("no_kept_games")


def ask(games, seed=0):
    return ask_comparison(*SIDES, [idle, hasty], games, [], seed)


@pytest.fixture
def played(monkeypatch):
    """The number of each game that is played."""
    numbers, play = [], playing.play_numbered
    monkeypatch.setattr(playing, "play_numbered", lambda *it: numbers.append(it[1]) or play(*it))
    return numbers


def test_only_the_missing_games_are_played_and_the_answer_is_the_same(tmp_path, played):
    expected = {games: ask(games).answer(1, False, "en").table for games in (3, 6)}
    ask(4).resume(tmp_path / "new", 1)
    played.clear()
    for games in (3, 6, 6):
        (again := ask(games)).resume(tmp_path / "new", 1)
        assert again.done == again.total
        assert again.result().table.equals(expected[games])
    assert sorted(played) == [4, 4, 5, 5]


def test_another_seed_or_version_of_the_bots_shares_no_games(tmp_path, played, monkeypatch):
    ask(1).resume(tmp_path, 1)
    ask(1, seed=1).resume(tmp_path, 1)
    monkeypatch.setattr(plan, "VERSION", bots.VERSION + 1)
    ask(1).resume(tmp_path, 1)
    assert len(played) == 6


@pytest.mark.parametrize(("seconds", "saved_meanwhile"), [(0, 3), (600, 0)])
def test_games_are_saved_as_time_passes_and_at_an_interrupt(
    tmp_path, monkeypatch, seconds, saved_meanwhile
):
    def saved():
        return sum(len(read_study(file)) for file in tmp_path.iterdir())

    def interrupted(*arguments):
        if next(calls) == 3:
            assert saved() == saved_meanwhile
            raise KeyboardInterrupt
        return play(*arguments)

    calls, play = count(), playing.play_numbered
    monkeypatch.setattr(playing, "play_numbered", interrupted)
    monkeypatch.setattr(experiment, "SAVE_SECONDS", seconds)
    with pytest.raises(KeyboardInterrupt):
        ask(10).resume(tmp_path, 1)
    assert saved() == 3
