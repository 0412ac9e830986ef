"""The playtest panel, worked through the callbacks that its controls call."""

import threading
import time

import ipywidgets as ui
import joblib
import pandas as pd
import pytest
from joblib.parallel import ThreadingBackend

from pensionati import InputError, Playtest, make_town, read_study, simulate
from pensionati.lab.running.run import Run
from pensionati.words import as_text, warn
from tests.lab.helpers import MIXED, SHORT, EarlyNight, hasty, idle
from tests.widgets.tabs.helpers import Odd, turn_to


@pytest.fixture(scope="module")
def study():
    return simulate(SHORT, bots=MIXED, games=35, seed=1, jobs=1)


@pytest.fixture
def make(monkeypatch):
    """Make panels. Drawing the plots is slow, so a line of text stands in for them."""
    made = []
    monkeypatch.setattr(
        "pensionati.widgets.playtest.panel.summary_svg", lambda s: f"{s.games} {s.lang}".encode()
    )

    def make(rules=SHORT, **settings):
        made.append(Playtest(rules, **{"bots": MIXED, "seed": 1, "jobs": 1, **settings}))
        return made[-1]

    yield make
    for panel in made:
        panel.close()
        assert all(isinstance(error, InputError) for error in panel.errors + panel.table.errors)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_start_plays_what_simulate_would(make, study):
    panel = make(games=35)
    assert panel.study is None
    panel.start_button.click()
    assert panel.wait().records == study.records
    assert "Finished: 35 games" in panel.status.html
    assert panel.picture.value == b"35 en"


def test_results_fill_in_and_stop_keeps_them_even_from_a_bot_that_hangs(make):
    free, games = threading.Event(), []

    def slow(view, rng):
        if view.round == 1 and not view.tiles_used:
            games.append(view)
        if len(games) > 3:
            free.wait()
        return idle(view, rng)

    panel = make(bots=[slow, lambda view, rng: idle(view, rng)])
    panel.start()
    until(lambda: panel.picture.value == b"3 en")
    assert panel.running
    panel.table.tabs.current.list.act("game:2")
    assert panel.table.game.seed == panel.study.games.seed[2]
    panel.stop_button.click()
    assert not panel.running
    assert "Stopped after 3 of 1000 games" in panel.status.html
    free.set()
    assert len(panel.wait()) == 3


def test_start_follows_the_controls_and_the_rules_at_the_table(make):
    panel = make(games=2)
    panel.start()
    first = panel.wait()
    panel.table.game.change_rules(max_rounds=2)
    until(lambda: "= 2" in panel.status.html)
    panel.setup.players.value, panel.setup.seats[1].value = 2, "random"
    panel.setup.games.value, panel.setup.seed.value = 3, " 9 "
    panel.start()
    second = panel.wait()
    assert (second.bots, second.seed, len(second)) == (("hasty", "random"), 9, 3)
    assert second.rules.max_rounds == 2
    panel.earlier.index = 0
    assert panel.wait() is first
    assert (panel.picture.value, panel.table.game.rules) == (b"2 en", SHORT)
    assert panel.studies == [first, second]
    panel.table.tabs.notice.act("bring_back:")
    assert (panel.table.variant.rules, panel.table.variant.players.value) == (second.rules, 2)


def test_start_plays_the_whole_variant_even_after_a_replay(make, study):
    panel = make(study=study)
    panel.wait()
    assert panel.table.tabs.notice.html == ""
    table, replays = panel.table, panel.table.tabs.current
    turn_to(table, "rules").list.act("option:max_rounds=2")
    turn_to(table, "town").text.value = str(make_town(2, 2))
    table.tabs.current.foot.act("players:=2")
    turn_to(table, "playtest")
    for number in (3, 4):
        replays.list.act(f"game:{number}")
    assert table.game.rules == SHORT
    assert "Not yet in play: town, number of players" in table.tabs.notice.html
    until(lambda: "results are of other rules" in panel.status.html)
    panel.setup.games.value = 2
    panel.start()
    played = panel.wait()
    assert (played.rules, len(played.bots)) == (
        SHORT.replace(max_rounds=2, board=make_town(2, 2)),
        2,
    )

    panel.setup.players.value = 3
    assert table.variant.players.value == 3
    turn_to(table, "town").text.value = "p."
    panel.start_button.click()
    assert "The edited town is not finished" in panel.banner.html
    assert panel.study is played


def test_a_warning_from_behind_the_page_reaches_the_banner(make, monkeypatch):
    monkeypatch.setattr(Run, "play", lambda *_: warn(as_text("Mind the dice.")))
    panel = make()
    panel.start()
    panel.wait()
    assert "Mind the dice." in panel.banner.html


def test_the_backend_in_force_when_it_was_made_is_used(make):
    asked = []

    class Counting(ThreadingBackend):
        def submit(self, func, callback=None):
            asked.append(func)
            return super().submit(func, callback)

    with joblib.parallel_config(Counting()):
        panel = make(games=2, jobs=2)
    panel.start()
    assert len(panel.wait()) == len(asked) == 2


def test_any_game_can_be_reached_and_replayed(make, study):
    panel = make(study=study)
    panel.wait()
    table, page = panel.table, panel.table.tabs.current
    assert "game:34" not in page.list.html
    page.pager.act("later:30")
    assert "game:34" in page.list.html
    page.list.act("game:34")
    assert not table.game.history
    assert table.game.future[-1].position.as_dict() == study.replay(34).position()
    assert "Game 34" in page.seating.html
    page.number.value = "7"
    assert table.game.seed == study.games.seed[7]
    page.number.value = "99"
    assert "from 0 to 34" in table.banner.html
    page.choice.value = "no_arrival"
    wanted = study.games.game[study.games.arrived.isna()]
    assert [n for n in range(35) if f'"game:{n}"' in page.list.html] == list(wanted)


def test_a_bots_fault_is_shown_with_its_game(make):
    def clumsy(view, rng):
        return "<b>" if view.round == 2 else idle(view, rng)

    clumsy.__name__ = "<i>clumsy"
    panel = make(bots=[clumsy, idle])
    panel.start()
    until(lambda: panel.banner.html)
    assert "&lt;i&gt;clumsy chose an illegal move in game 0" in panel.banner.html
    assert panel.table.game.position()["round"] == 2
    assert not panel.running


@pytest.mark.parametrize(("control", "value"), [("games", 0), ("seed", "abc")])
def test_a_bad_setting_is_explained_and_loses_nothing(make, study, control, value):
    panel = make(study=study)
    getattr(panel.setup, control).value = value
    panel.start_button.click()
    assert control in panel.banner.html.lower()
    assert panel.study is study


@pytest.mark.slow
def test_a_study_is_saved_exported_and_opened(make, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    panel = make(SHORT.replace(house_rules=[EarlyNight(1)]), bots=[idle, hasty], games=4)
    panel.files.buttons.act("save:")
    assert "No game is finished yet" in panel.banner.html
    panel.start()
    played = panel.wait()
    for name in ("playtest", "a.csv", "a.xlsx"):
        panel.files.name.value = name
        panel.files.buttons.act("save:")
    assert read_study("playtest.study").games.equals(played.games)
    assert len(pd.read_csv("a.csv")) == len(pd.read_excel("a.xlsx", "seats")) == 8

    other = make(house_rules=[EarlyNight])
    other.files.buttons.act("open:")
    other.start()
    assert other.wait().records == other.studies[0].records == played.records


def test_it_follows_the_tables_language(make, study):
    panel = make(study=study)
    panel.setup.games.value = 77
    panel.table.set_lang("it")
    until(lambda: panel.picture.value == b"35 it")
    assert "Finito: 35 partite" in panel.status.html
    assert (panel.start_button.description, panel.setup.games.value) == ("Avvia", 77)


def test_closing_stops_the_games_and_leaves_no_widget(make):
    before = set(ui.widget._instances)
    with pytest.raises(InputError):
        Playtest(bots=["nobody"] * 2)
    panel = make(games=100_000)
    panel.start()
    until(lambda: panel.study)
    panel.close()
    assert panel.study
    assert not panel.running
    assert set(ui.widget._instances) <= before


def test_a_rule_sets_the_seats_and_the_list_tells_how_a_game_ended(make):
    rules = SHORT.replace(max_rounds=1, house_rules=[Odd()])
    usual = Playtest(rules)
    assert [count for _, count in usual.setup.players.options] == [3, 5]
    assert len(usual.setup.settings.bots) in (3, 5)
    usual.close()
    panel = make(rules, bots=["random"] * 3, games=1)
    panel.start()
    panel.wait()
    listed = panel.table.tabs.current
    listed.choice.value = "unfinished"
    assert "out of rounds" in listed.list.html


def test_start_or_stop_is_always_there_to_hold_the_focus(make):
    panel, shown = make(games=2), []
    layouts = [panel.start_button.layout, panel.stop_button.layout]
    for layout in layouts:
        layout.observe(lambda _: shown.append([it.display != "none" for it in layouts]), "display")
    panel.start_button.click()
    panel.wait()
    until(lambda: len(shown) == 4)
    assert shown == [[True, True], [False, True], [True, True], [True, False]]
