"""Games on other processes: real ones, which are stopped, interrupted and killed."""

import importlib
import multiprocessing
import os
import signal
import threading
from functools import partial

import joblib
import pytest

from pensionati import InputError, PlaytestError, Rules, simulate, sweep
from pensionati.lab.running import playing, workers
from pensionati.lab.running.plan import make_plan
from pensionati.lab.running.run import Run
from tests.lab.helpers import MIXED, SHORT, assert_same_tables, hasty, idle, need, run_cell

pytestmark = pytest.mark.slow

play = partial(simulate, SHORT, games=60, seed=1, jobs=2, progress=False)

CELL = """
from dataclasses import dataclass
from pensionati import HouseRule

LIKED = "push"

def fussy(view, rng):
    return rng.choice([m for m in view.legal_moves() if m.kind == LIKED] or view.legal_moves())

@dataclass(frozen=True)
class Tip(HouseRule):
    amount: int

    def money(self, position, colour, money):
        return money + self.amount
"""


@pytest.fixture
def from_a_cell():
    """Arguments for simulate, with a bot and a house rule that no worker could import."""
    cell = run_cell(CELL)
    rules = Rules(max_rounds=2, house_rules=[cell["Tip"](100_000)])
    return {"rules": rules, "bots": [cell["fussy"], "racer"], "games": 12, "progress": False}


def in_game(study, number, action):
    """MIXED, but the idle bot does something first as one game of the study begins."""
    street = study.replay(number).start.position.street
    deck = study.rules.deck
    fronts = {cell: deck[tile].front for cell, tile in street.items()}
    assert study.records[number].seats[0].bot == "idle"

    def bot(view, rng):
        if not view.log and view.street == fronts:
            action()
        return idle(view, rng)

    bot.__name__ = "idle"
    return hasty, hasty, bot


def test_two_workers_give_the_tables_of_one(study):
    assert play(bots=MIXED).records == study.records


def test_the_shipped_bots_repeat_their_games_in_other_processes():
    same = {"bots": ["planner", "racer", "camper", "random"], "games": 4}
    assert play(**same).records == play(**same, jobs=1).records


def test_threads_give_the_same_tables(study):
    with joblib.parallel_config(backend="threading"):
        assert_same_tables(play(bots=MIXED, jobs=3), study)


def test_a_question_sends_each_plan_alike_in_all_its_stages(monkeypatch):
    """By that a worker knows it again, and does not fill its tables afresh."""
    sent, plain = [], playing.unpack_plan
    monkeypatch.setattr(playing, "unpack_plan", lambda it: sent.append(it) or plain(it))
    with joblib.parallel_config(backend="threading"):
        sweep(Rules(max_rounds=1), bots=[idle] * 2, games=10, jobs=2, hand_size=[3, 4])
    assert len(sent) >= 8
    assert len(set(sent)) == 2


def test_a_cells_bot_and_house_rule_reach_the_workers(from_a_cell):
    played = simulate(**from_a_cell, jobs=2)
    assert played.seats.money.min() >= 100_000
    assert_same_tables(played, simulate(**from_a_cell, jobs=1))


def test_a_bot_that_cannot_be_sent_is_refused_with_a_way_out():
    lock = threading.Lock()

    def careful(view, rng):
        with lock:
            return idle(view, rng)

    with pytest.raises(InputError, match="jobs=1"):
        play(bots=[careful, idle])


def test_stop_abandons_a_bot_that_never_answers(study, tmp_path):
    def hang():
        (tmp_path / "stuck").touch()
        threading.Event().wait()

    run = Run(make_plan(SHORT, in_game(study, 2, hang), 1), range(60), 2)
    run.play(lambda: run.done >= 5 and (tmp_path / "stuck").exists() and run.stop())
    kept = run.study()
    assert len(kept) >= 5
    assert 2 not in kept.numbers()
    assert set(kept.records) < set(study.records)


def test_an_interrupt_keeps_the_finished_games(study, monkeypatch, request):
    plain = Run.play
    # A shell starts its background jobs with interrupts ignored.
    inherited = signal.signal(signal.SIGINT, signal.default_int_handler)
    request.addfinalizer(lambda: signal.signal(signal.SIGINT, inherited))

    def interrupted(run, tick):
        plain(run, lambda: run.done >= 5 and signal.raise_signal(signal.SIGINT))

    monkeypatch.setattr(Run, "play", interrupted)
    kept = play(bots=MIXED, games=100_000)
    assert 5 <= len(kept) < kept.requested
    assert set(kept.records) & set(study.records)


def test_a_bots_error_comes_back_with_its_traceback(study):
    with pytest.raises(PlaytestError, match=r"bot idle failed in game 20.*ZeroDivision") as caught:
        play(bots=in_game(study, 20, lambda: 1 / 0))
    assert "in <lambda>" in caught.value.__notes__[0]
    assert caught.value.game.position() == study.replay(20).start.position.as_dict()
    assert set() < set(caught.value.study.records) < set(study.records)


def dying_once(folder):
    def die():
        if not (folder / "died").exists():
            (folder / "died").touch()
            os._exit(1)

    return die


def test_a_worker_that_dies_loses_no_game(study, tmp_path, caplog):
    assert play(bots=in_game(study, 20, dying_once(tmp_path))).records == study.records
    assert "A worker died" in caplog.text


def test_a_game_that_always_kills_its_worker_is_named(study):
    with pytest.raises(PlaytestError, match="dies each time that it plays game 20") as caught:
        play(bots=in_game(study, 20, lambda: os._exit(1)))
    assert set(study.records[:20]) <= set(caught.value.study.records)


def test_workers_that_cannot_be_started_again_lose_no_game(study, monkeypatch):
    def no_room(*_, **__):
        raise OSError("no room")

    run = Run(make_plan(SHORT, in_game(study, 20, lambda: os._exit(1)), 1), range(60), 2)
    with pytest.raises(PlaytestError, match=r"No worker process is available.*no room") as caught:
        run.play(lambda: monkeypatch.setattr(workers, "start_pool", no_room))
    assert set() < set(caught.value.study.records) < set(study.records)


def test_workers_play_with_a_module_as_it_was_last_edited(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr("sys.dont_write_bytecode", True)
    file = tmp_path / "my_taste.py"
    file.write_text("def pick(moves):\n    return moves[0]\n")
    taste = importlib.import_module("my_taste")
    same = {"bots": [lambda view, rng: taste.pick(view.legal_moves())] * 2, "games": 4}
    before = play(**same)
    file.write_text("def pick(moves):\n    return moves[-1]\n")
    importlib.reload(taste)
    assert play(**same).records == play(**same, jobs=1).records != before.records


def test_a_users_own_joblib_calls_keep_their_start_method():
    assert type(multiprocessing.get_context("loky")).__module__.startswith("joblib.")


def test_the_same_call_runs_on_a_dask_cluster(study, from_a_cell, tmp_path):
    distributed = need("distributed")

    def on_dask(view, rng):
        assert distributed.get_worker()
        return idle(view, rng)

    with (
        need("dask").config.set({"distributed.scheduler.allowed-failures": 0}),
        distributed.LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path),
        ) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        assert len(play(bots=[on_dask, hasty], games=4, jobs=-1)) == 4
        with pytest.raises(PlaytestError, match="No worker found"):
            play(bots=[on_dask, hasty], jobs=1)
        assert_same_tables(simulate(**from_a_cell), simulate(**from_a_cell, jobs=1))
        assert play(bots=in_game(study, 20, dying_once(tmp_path))).records == study.records
        assert (tmp_path / "died").exists()
        with pytest.raises(PlaytestError, match="dies each time that it plays game 20"):
            play(bots=in_game(study, 20, lambda: os._exit(1)), games=[20])
