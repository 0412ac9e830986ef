import json
import os
from dataclasses import dataclass
from pathlib import Path
from random import Random

import joblib
import pytest

from pensionati import (
    Game,
    HouseRule,
    HouseRuleError,
    InputError,
    Rules,
    Table,
    fingerprint,
    idea,
    make_town,
    play_game,
    read_bot,
    simulate,
    train_bot,
    write_bot,
)
from pensionati.lab.running.plan import make_plan
from pensionati.lab.running.run import Run
from pensionati.lab.training import kept_bots, practice, training
from pensionati.lab.training.by_name import training_status
from pensionati.lab.training.trained_bot import Wins

SHORT = Rules(board=make_town(2, 1), max_rounds=3, arrival_bonus=90)
SAMPLE = Path(__file__).parents[2] / "data" / "formats" / "bot-1.json"


def train(rules=SHORT, **arguments):
    return train_bot(rules, **{"players": 2, "games": 32, "jobs": 1, "progress": False} | arguments)


@pytest.fixture(scope="module", autouse=True)
def quick_learner():
    """At the usual rate so few games would leave the weights as they were, and prove nothing."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(training, "_RATE", 5e-3)
        yield


@pytest.fixture(scope="module")
def bot():
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(kept_bots.SETTING, "off")
        return train()


@pytest.fixture
def played(monkeypatch):
    """The seed of each game of training that this process plays."""
    seeds, play = [], practice.play

    def noting(rules, networks, seed, errands, **more):
        seeds.append(seed)
        return play(rules, networks, seed, errands, **more)

    monkeypatch.setattr(practice, "play", noting)
    return seeds


@pytest.fixture
def brief(monkeypatch):
    monkeypatch.setattr(training, "usual_games", lambda rules, players: 12)


@pytest.mark.slow
def test_it_says_how_well_it_learned(bot):
    assert (bot.games, bot.stopped, bot.rules_fingerprint) == (32, False, SHORT.fingerprint)
    assert [stage.games for stage in bot.curve] == [12, 24, 32]
    for found in (bot.against_planner, bot.against_earlier):
        assert found.games == 2
        assert found.low <= found.value <= found.high
        assert found.phrase("it") in bot.sentence("it")
    assert fingerprint(bot.network) != fingerprint(train(games=0).network)
    assert bot._repr_png_().startswith(b"\x89PNG")


def test_another_seed_gives_another_bot(bot):
    assert fingerprint(train(seed=1).network) != fingerprint(bot.network)


@pytest.mark.slow
def test_workers_give_the_same_bot(bot, played):
    assert fingerprint(train(jobs=2)) == fingerprint(bot)
    assert played == []


@pytest.mark.slow
def test_dask_gives_the_same_bot(bot):
    distributed = (__import__ if os.environ.get("CI") else pytest.importorskip)("distributed")
    cluster = {"n_workers": 1, "threads_per_worker": 2, "processes": False}
    with distributed.Client(**cluster, dashboard_address=None), joblib.parallel_config("dask"):
        assert fingerprint(train(jobs=-1)) == fingerprint(bot)


def test_an_interrupt_keeps_what_was_learned_and_the_same_call_goes_on(bot, played, monkeypatch):
    play = practice.play

    def interrupted(*arguments, **more):
        if len(played) == 15:
            monkeypatch.setattr(practice, "play", play)
            raise KeyboardInterrupt
        return play(*arguments, **more)

    monkeypatch.setattr(practice, "play", interrupted)
    early = train()
    assert (early.games, early.stopped) == (12, True)
    assert "stopped after 12 games" in early.sentence()
    assert fingerprint(train()) == fingerprint(bot)
    assert len(played) == len(set(played)) == 32


def test_a_bot_is_kept_by_its_rules_and_a_damaged_file_is_made_again(played, monkeypatch):
    first = train(games=3)
    assert train(SHORT.replace(), games=3) is first
    kept_bots._in_memory.clear()
    assert fingerprint(train(games=3)) == fingerprint(first)
    assert len(played) == 3
    (file,) = kept_bots.folder().iterdir()
    file.write_text("{")
    kept_bots._in_memory.clear()
    assert fingerprint(train(games=3)) == fingerprint(first) == fingerprint(read_bot(file))
    monkeypatch.setattr(kept_bots, "MOST_ON_DISK", 1)
    os.utime(file, (0, 0))
    train(SHORT.replace(hand_size=4), games=3)
    assert len(played) == 9
    assert [other != file for other in kept_bots.folder().iterdir()] == [True]


def test_trained_names_the_bot_of_the_rules_in_play(brief, played):
    study = simulate(SHORT, bots=["trained", "racer"], games=2, jobs=1)
    own = train(games=None)
    assert study.records == simulate(SHORT, bots=[own, "racer"], games=2, jobs=1).records
    assert study.bots == ("trained", "racer")
    by_name, given = (play_game(SHORT, [it, "racer"]).position() for it in ("trained", own))
    assert by_name == given
    assert len(played) == 12


def test_a_playtest_can_be_stopped_while_its_bot_learns(brief, played):
    run = Run(make_plan(SHORT, ["trained"] * 2, 0), range(2), 1)
    run.play(lambda: played and training_status() and run.stop())
    assert (run.done, len(played), training_status()) == (0, 1, None)


def test_a_table_trains_its_bot_on_another_thread(brief, monkeypatch):
    monkeypatch.setattr(practice, "count_workers", lambda jobs: 1)
    game = Game(SHORT, players=2, seed=0)
    table = Table(game)
    table.seats.pause = 0
    try:
        table.set_bot(game.to_move, "trained")
        table.seats._job.wait()
        assert table.errors == []
        assert game.history[0].move == train(games=None)(game.start.position.view(), Random(0))
    finally:
        table.close()


@dataclass(frozen=True)
class Faulty(HouseRule):
    def on_round_end(self, draft):
        raise ValueError("no more")


def test_a_faulty_house_rule_is_named():
    with pytest.raises(HouseRuleError, match="Faulty"):
        train(SHORT.replace(house_rules=[Faulty()]))


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        ({"rules": "balanced"}, "Rules"),
        ({"games": -1}, "games"),
        ({"players": 7}, "players"),
        ({"jobs": 0}, "jobs"),
        ({"seed": "x"}, "seed"),
        ({"rules": idea("teams")}, "two pairs"),
    ],
)
def test_bad_arguments_are_named(arguments, said):
    with pytest.raises(InputError, match=said):
        train(**arguments)


def test_a_saved_bot_is_the_same_bot_and_plays_in_another_town(bot, tmp_path):
    write_bot(bot, tmp_path / "bot.json")
    again = read_bot(tmp_path / "bot.json")
    assert fingerprint(again) == fingerprint(bot)
    assert play_game(Rules(max_rounds=1), [again] * 3).result


@pytest.mark.parametrize("version", [1, 2])
def test_each_version_of_the_file_opens(version):
    old = read_bot(SAMPLE.with_name(f"bot-{version}.json"))
    assert (old.players, old.games, old.against_planner.games) == (2, 32, 2)
    assert any(play_game(SHORT, [old, "camper"], seed).result.arrived for seed in range(6))


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"format": "pensionati game"}, "trained bot"),
        ({"version": 3}, "newer"),
        ({"town": ["P.~.H"]}, "weights.squares"),
        ({"weights": {}}, "weights"),
        ({"against_planner": [3, 2]}, "against_planner"),
        ({"curve": [[1, [0, 0], "long"]]}, "curve"),
    ],
)
def test_a_damaged_file_is_refused(change, said, tmp_path):
    file = tmp_path / "bot.json"
    file.write_text(json.dumps(json.loads(SAMPLE.read_text("utf-8")) | change))
    with pytest.raises(InputError, match=rf"bot\.json.*{said}"):
        read_bot(file)


def test_a_changed_file_gives_a_warning(tmp_path):
    write_bot(read_bot(SAMPLE), file := tmp_path / "bot.json")
    file.write_bytes(file.read_bytes().replace(b'"games": 32', b'"games": 33'))
    with pytest.warns(UserWarning, match="not as it was saved"):
        assert read_bot(file).games == 33


def test_a_few_wins_have_a_wide_interval():
    found = Wins(24.5, 88).estimate
    assert found.value == pytest.approx(24.5 / 88)
    assert found.low < 0.2 < 0.37 < found.high
