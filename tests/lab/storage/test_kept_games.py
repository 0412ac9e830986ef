import os
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from tqdm.std import tqdm

from pensionati import HouseRule, Rules, bots, idea, sweep, train_bot
from pensionati.bots import simple_bots
from pensionati.engine.rules.versions import is_fully_fingerprinted
from pensionati.lab.answers.answer import Answer
from pensionati.lab.measures import measures
from pensionati.lab.measures.sample import SampleOrder
from pensionati.lab.questions.health import ask_health
from pensionati.lab.running import playing
from pensionati.lab.running.experiment import Experiment
from pensionati.lab.running.plan import make_plan
from pensionati.lab.storage import kept_games

SHORT = Rules(max_rounds=2)
BONUS = 5


@pytest.fixture
def kit_code_read_once():
    """Here each question reads it, as it does for a user."""


@dataclass(frozen=True)
class Bonus(HouseRule):
    def money(self, position, colour, money):
        return money + BONUS


def experiment(games=4, rules=SHORT, bot="random", seed=0):
    return Experiment(Answer, {(): SampleOrder(make_plan(rules, [bot] * 2, seed), games)})


def play(*args, **kwargs):
    """The experiment, and how many games it found kept."""
    asked = experiment(*args, **kwargs)
    asked.take_kept_games()
    kept = asked.done
    asked.play(1)
    return asked, kept


def plain(asked):
    games = sorted(asked.finished[()].items())
    return [(it.record, it.measured and list(it.measured)) for _, it in games]


def new_kernel():
    kept_games._in_memory.clear()


@pytest.mark.slow
def test_a_new_kernel_gets_the_same_games_already_measured_and_plays_only_the_rest():
    first, _ = play(4)
    new_kernel()
    again, kept = play(6)
    assert kept == 4
    assert plain(again)[:4] == plain(first)
    assert play(2)[0].done == 2


@pytest.mark.slow
def test_the_bar_takes_its_pace_from_the_games_that_are_really_played(monkeypatch):
    bars, played, plain = [], [], playing.play_numbered

    class Bar(tqdm):
        def __enter__(self):
            bars.append(self)
            return self

    monkeypatch.setattr("tqdm.auto.tqdm", Bar)
    monkeypatch.setattr("pensionati.lab.remedies.trials.FEWEST_GAMES", 1)
    monkeypatch.setattr(playing, "play_numbered", lambda *it: played.append(1) or plain(*it))
    for games in (6, 8):
        played.clear()
        asked = ask_health(SHORT, 2, "random", games, remedies={"hand_size": [4]})
        asked.answer(1, True, "en")
        assert asked.done > sum(it.games for it in asked.orders.values())  # A change was tried.
        assert bars[-1].n - bars[-1].initial == len(played) > 0
    assert bars[-1].initial > len(played)


def test_a_question_asked_again_plays_nothing():
    def ask():
        return sweep(SHORT, bots="random", games=2, jobs=1, hand_size=[3, 4]).table

    first, played = ask(), []
    new_kernel()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("pensionati.lab.running.run.Run._play_here", lambda *_: played.append(1))
        assert ask().equals(first)
    assert not played


@pytest.mark.parametrize(
    "other", [{"seed": 1}, {"bot": "racer"}, {"rules": SHORT.replace(hand_size=4)}]
)
def test_other_rules_bots_or_seeds_have_games_of_their_own(other):
    play()
    assert play(**other)[1] == 0


def test_no_game_of_other_code_is_served(monkeypatch):
    rules = SHORT.replace(house_rules=[Bonus()])
    assert [play(rules=rules)[1] for _ in range(2)] == [0, 4]
    monkeypatch.setitem(globals(), "BONUS", 6)
    assert play(rules=rules)[1] == 0
    monkeypatch.setattr(simple_bots, "SET_BY_HAND", 1, raising=False)
    assert play(rules=rules)[1] == 0
    monkeypatch.setattr(playing, "MAX_DECISIONS_A_ROUND", 999)
    assert play(rules=rules)[1] == 0


def test_games_are_measured_again_when_the_measures_have_changed(monkeypatch):
    play()
    monkeypatch.setattr(measures, "SET_BY_HAND", 1, raising=False)
    again, kept = play()
    assert (kept, {it.measured for it in again.finished[()].values()}) == (4, {None})


def test_code_that_a_fingerprint_cannot_follow_is_played_every_time():
    calls, unknown = [], object()

    def remembers(view, rng):
        calls.append(1)
        return bots.random(view, rng)

    def reads(view, rng):
        return Path("moves.txt").read_text("utf-8")

    def asks_the_system(view, rng):
        return os.getenv("MOVE")

    for bot in (remembers, reads, asks_the_system, lambda view, rng: unknown):
        assert not is_fully_fingerprinted(bot)
    assert [play(bot=remembers)[1] for _ in range(2)] == [0, 0]
    known = [Bonus(), *idea("bank").house_rules, train_bot(games=0), lambda v, r: bots.racer(v, r)]
    assert all(map(is_fully_fingerprinted, known))


def test_two_kernels_add_to_one_file():
    play(2)
    one = dict(kept_games._in_memory)
    new_kernel()
    play(5)
    kept_games._in_memory.update(one)
    assert play(7)[1] == 5
    new_kernel()
    assert play(7)[1] == 7


@pytest.mark.slow
@settings(max_examples=12, suppress_health_check=list(HealthCheck))
@given(st.floats(0, 1), st.binary(max_size=4), st.booleans())
def test_a_damaged_file_gives_the_same_games(games_folder, where, junk, cut):
    expected = plain(play(2)[0])
    (file,) = games_folder.iterdir()
    data = file.read_bytes()
    at = int(where * len(data))
    file.write_bytes(data[:at] + junk + (b"" if cut else data[at + 1 :]))
    new_kernel()
    assert plain(play(2)[0]) == expected
    new_kernel()
    assert play(2)[1] == 2


def test_a_file_under_another_plans_name_is_not_believed(games_folder):
    play(), play(seed=1)
    one, other = games_folder.iterdir()
    one.write_bytes(other.read_bytes())
    new_kernel()
    assert sorted([play()[1], play(seed=1)[1]]) == [0, 4]


def test_the_games_used_longest_ago_make_room(games_folder, monkeypatch):
    monkeypatch.setattr(kept_games, "MOST_BYTES", 8000)
    monkeypatch.setattr(kept_games, "MOST_IN_MEMORY", 4)
    for seed in range(14):
        play(1, seed=seed)
    assert 0 < sum(file.stat().st_size for file in games_folder.iterdir()) <= 8000
    assert sum(len(file.games) for file in kept_games._in_memory.values()) <= 4
    assert (play(1, seed=12)[1], play(1, seed=0)[1]) == (1, 0)


def test_a_folder_that_cannot_be_made_leaves_the_memory(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv(kept_games.SETTING, str(tmp_path / "file" / "games"))
    assert [play()[1] for _ in range(2)] == [0, 4]


def test_it_can_be_switched_off(no_kept_games, games_folder):
    assert [play()[1] for _ in range(2)] == [0, 0]
    assert not games_folder.exists()
