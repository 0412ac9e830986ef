"""The Test tab and its buttons in the rules panel, driven by the acts that clicks report."""

import re
import sys
import threading

import joblib
import pytest

from pensionati import Game, Rules, Table, make_town, read_result
from pensionati.lab.running.experiment import Experiment
from pensionati.widgets.tabs.ask.questions import QUESTIONS
from scripts.calibrate_verdicts import SMALL, stroller
from tests.widgets.autosave.test_autosave import restore
from tests.widgets.tabs.helpers import turn_to

pytestmark = pytest.mark.slow


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = Table(Game(SMALL, players=2, seed=1), page="rules")
    table.seats.known["stroller"] = stroller
    questions = table.questions
    questions.bot, questions.jobs, questions.typed_games = "stroller", 1, 2
    yield table
    assert table.errors == []
    table.close()


def answered(table):
    table.questions.wait()
    return table.tabs.current


def test_one_button_compares_with_the_rules_before_the_change(table):
    table.questions.typed_games = 30
    rules = table.tabs.current
    for act in ("option:tiles_per_turn=3", "option:tiles_per_turn=1", "option:tie=shared"):
        rules.list.act(act)
    assert 'data-act="ask:compare"' in rules.actions.html
    rules.actions.act("ask:compare")
    page = answered(table)
    assert [page.result.samples[0, side].rules for side in "ab"] == [SMALL, table.game.rules]
    assert "Length in rounds: from" in page.answer.words.html

    page.files.buttons.act("save:")
    assert "Did the change help?" in page.files.path.read_text("utf-8")
    page.files.name.value = "mine.result"
    page.files.buttons.act("save:")
    assert read_result("mine.result").table.equals(page.result.table)
    page.form.act("question:=worth")
    page.files.buttons.act("open:")
    assert page.result.kind == "compare"

    table.set_lang("it")
    page, played = table.tabs.current, table.game
    assert "Durata in giri" in page.answer.words.html
    page.answer.words.act(re.search(r"show:\d+", page.answer.words.html)[0])
    assert table.game.history
    assert played in table.games[:-1]
    assert not table.editing


def test_the_rules_before_are_the_last_that_were_played_by():
    table = Table(Game(seed=1), page="rules")
    assert table.questions.before() is None
    assert "ask:health" in table.tabs.current.actions.html
    table.game.change_rules(hand_size=4)
    table.play(table.game.legal_moves()[0])
    table.game.change_rules(tie="shared")
    assert table.questions.before() == Rules(hand_size=4)
    played = table.game.rules
    table.play(table.game.legal_moves()[0])
    table.show(Game(played.replace(board=make_town(2, 2))))
    assert table.questions.before() == played
    table.close()


@pytest.mark.parametrize("question", QUESTIONS[1:])
def test_every_question_can_be_asked(table, question):
    table.tabs.strip.act("page:verdicts")
    page = table.tabs.current
    page.form.act(f"question:={question}")
    page.switch.act("start:")
    assert answered(table).result.kind == question
    assert "pn-verdict" in page.answer.words.html


def test_a_sweep_offers_values_near_the_present_one_and_refuses_bad_ones(table):
    table.tabs.strip.act("page:verdicts")
    page = table.tabs.current
    for act in ("question:=sweep", "option:=arrival_bonus"):
        page.form.act(act)
    assert 'value="0, 50, 100, 150, 200"' in page.details.html
    page.details.act("values:=0, lots")
    page.switch.act("start:")
    assert "lots" in str(table.errors.pop())


def test_a_typed_number_of_games_holds_for_every_question_and_the_total_is_explained(
    table, monkeypatch
):
    go_on = threading.Event()
    monkeypatch.setattr(Experiment, "play", lambda *_: go_on.wait(60))
    rules = table.tabs.current
    table.tabs.strip.act("page:verdicts")
    table.tabs.current.form.act("games:=20")
    table.questions.ask = "all"
    rules.actions.act("ask:compare")
    assert 'value="20"' in table.tabs.current.form.html
    assert "0 of 80 games: 6 sets of up to 20" in table.tabs.current.status.html
    go_on.set()
    assert answered(table).status.html == ""


def test_a_question_is_played_on_a_dask_cluster(table, tmp_path):
    distributed = pytest.importorskip("distributed")

    def on_dask(view, rng):
        assert distributed.get_worker()
        return rng.choice(view.legal_moves())

    table.seats.known["stroller"], table.questions.jobs = on_dask, -1
    table.game.change_rules(max_rounds=2)
    with (
        distributed.LocalCluster(
            n_workers=1,
            threads_per_worker=2,
            processes=False,
            protocol="tcp",
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
            local_directory=str(tmp_path),
        ) as cluster,
        distributed.Client(cluster),
        joblib.parallel_config(backend="dask"),
    ):
        table.tabs.current.actions.act("ask:compare")
        assert answered(table).result.complete


def test_stop_keeps_the_games_so_far(table):
    begun, moves = threading.Event(), []

    def telling(view, rng):
        moves.append(view.round)
        if len(moves) > 300:
            begun.set()
        return stroller(view, rng)

    table.seats.known["stroller"] = telling
    table.questions.typed_games = 50_000
    table.tabs.current.actions.act("ask:health")
    assert begun.wait(60)
    table.tabs.current.switch.act("stop:")
    page = answered(table)
    assert "Stopped after" in page.answer.opening.html
    assert 'data-act="start:"' in page.switch.html


def test_the_answer_so_far_shows_while_the_bots_play_on(table, monkeypatch):
    reached, go_on = threading.Event(), threading.Event()
    play_missing = Experiment._play_missing

    def pausing(experiment, jobs, tick):
        while experiment.latest and not go_on.wait(0.05):
            tick()
            if table.questions.answers:
                reached.set()
        play_missing(experiment, jobs, tick)

    monkeypatch.setattr(Experiment, "_play_missing", pausing)
    table.game.change_rules(hand_size=4)
    table.questions.ask, table.questions.typed_games = "seat:0", 24
    table.tabs.current.actions.act("ask:compare")
    assert reached.wait(60)
    page = table.tabs.current
    assert (page.result.games, "This is the answer so far" in page.status.html) == (40, True)
    assert "Wins of the first seat" in page.answer.opening.html + page.answer.words.html
    go_on.set()
    assert (answered(table).result.games, page.status.html) == (48, "")


def test_a_function_of_the_notebooks_is_in_the_menu_and_its_edit_is_noticed(table, monkeypatch):
    main = sys.modules["__main__"]
    monkeypatch.setattr(main, "moves", lambda game: len(game.history), raising=False)
    monkeypatch.setattr(main, "helper", lambda colour: colour, raising=False)
    table.game.change_rules(max_rounds=1)
    page = turn_to(table, "verdicts")
    page.form.act("question:=compare")
    assert re.findall(r"Your measure: (\w+)", page.details.html) == ["moves"]
    page.details.act("ask:=own:moves")
    page.switch.act("start:")
    assert answered(table).result.ask == "moves"
    monkeypatch.setattr(main, "moves", lambda game: 0)
    page.form.act("question:=compare")
    assert "you have changed what is compared" in page.caveats.html


def test_the_trained_bots_follow_the_planners_unless_they_are_switched_off(table):
    table.game.change_rules(max_rounds=1)
    page = turn_to(table, "verdicts")
    for act in ("question:=compare", "bot:=planner"):
        page.form.act(act)
    page.switch.act("start:")
    assert answered(table).result.second.samples[0, "b"].study.bots == ("trained",) * 2
    page.form.act("bot:=racer")
    assert "No second opinion for racer bots" in page.details.html
    page.form.act("bot:=planner")
    page.details.act("second:=False")
    page.switch.act("start:")
    assert answered(table).result.second is None


def test_an_answer_comes_back_with_the_rest_of_the_work(table):
    table.tabs.current.list.act("option:max_rounds=1")
    table.questions.bot, table.questions.ask = "racer", "muggings"
    table.tabs.current.actions.act("ask:compare")
    said = answered(table).result.sentences()
    table.close()
    again = Table(Game(SMALL, players=2, seed=1), page="verdicts")
    restore(again)
    page = again.tabs.current
    assert (page.result.sentences(), again.questions.ask) == (said, "muggings")
    assert (page.caveats.html, again.errors) == ("", [])
    page.form.act("bot:=random")
    assert "you have changed the bot" in page.caveats.html
    again.close()
