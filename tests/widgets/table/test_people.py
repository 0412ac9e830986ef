"""Remarks, times and people's games at the table. A bot chooses every move that is clicked."""

import copy
import json
import pickle
import random
from pathlib import Path

import pytest

from pensionati import Game, InputError, Journal, Rules, bots, read_game, write_game, write_html
from pensionati.files.formats.games import format_game, parse_game
from pensionati.journal.attaching import attach_played
from pensionati.journal.people.at_table import LONGEST_MOVE, playtest_of
from pensionati.journal.people.observing import observed
from pensionati.lab.people.beside_bots import ask_beside_bots
from pensionati.widgets.people.view import PeopleView
from tests.journal.people.stand_ins import as_csv, read, sheet_rows, study, without
from tests.widgets.table.helpers import click, eventually, page, shown, words

SHORT = Rules(max_rounds=2)


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 1_773_489_600.0

        def time(self):
            return self.now

    monkeypatch.setattr("pensionati.widgets.table.clock.time", made := Clock())
    return made


def move(table, clock=None, seconds=10):
    if clock:
        clock.now += seconds
    if table.view == "players":
        click(table, f"reveal:{table.game.to_move}")
    click(table, f"move:{bots.racer(table.game.view(), random.Random(0))}")


def play_out(table, clock=None):
    while not table.game.result:
        move(table, clock)


def pin(table, remark):
    table.guard_click(table.timeline.remarks.begin)()
    table.timeline.remarks.field.act(f"words:={remark}")


def test_a_remark_stays_on_its_move_through_undo_branches_copies_and_files():
    game = Game(players=2, seed=1)
    first = game.play(game.legal_moves()[0])
    game.add_remark("  this felt\nunfair ", by="red", private=True)
    game.undo()
    game.play(game.legal_moves()[1])
    saved = parse_game(format_game(game).encode(), "game.json")
    for twin in (game.copy(), copy.deepcopy(game), pickle.loads(pickle.dumps(game)), saved):
        [remark] = twin.remarks
        assert remark[1:] == ("this felt unfair", "red", True)
        assert (remark.entry, remark.entry.move) == (twin.branches[0], first.move)
        twin.remove_remark(remark)
    assert len(game.remarks) == 1
    for bad in ({"words": " "}, {"words": "x" * 501}, {"words": "x", "by": "green"}):
        with pytest.raises(InputError):
            game.add_remark(**bad)


def test_a_saved_game_with_remarks_and_times_opens_for_good():
    file = Path(__file__).parents[2] / "data/formats/game-2-remarks.json"
    game = read_game(file)
    assert [(it.words, it.by, it.private) for it in game.remarks] == [("A sample", "red", True)]
    assert [game.times[entry].seconds for entry in game.history[:2]] == [10, 10]
    data = json.loads(file.read_text("utf-8"))
    for damage in ({"entry": 999}, {"words": 5}, {"private": "no"}, {"by": "mauve"}):
        damaged = data | {"remarks": [data["remarks"][0] | damage]}
        with pytest.raises(InputError, match="remarks"):
            parse_game(json.dumps(damaged).encode(), "game.json")


def test_the_timeline_and_the_list_show_a_remark_as_text(table):
    at = table(Game(players=2, seed=1))
    move(at)
    pin(at, "<b>a = b: {c}")
    move(at)
    bar = at.timeline.remarks.pinned
    assert words(bar) == "Move 1: “<b>a = b: {c}”"
    assert "&lt;b&gt;a = b" in page(at, "moves").surface.html
    name = hash(at.game.remarks[0])
    bar.act(f"go:{name}")
    assert len(at.game.history) == 1
    bar.act(f"remove:{name}")
    assert not at.game.remarks
    assert "a = b" not in shown(at)


def test_what_was_written_with_a_hand_in_sight_waits_for_the_end(table, tmp_path):
    at = table(Game(SHORT, players=2, seed=1), page="moves")
    pin(at, "designer's secret")
    at.view, writer = "players", at.game.to_move
    pin(at, "for everybody")
    click(at, f"reveal:{writer}")
    pin(at, "own secret")
    assert "own secret" in shown(at)
    assert "designer&#x27;s secret" not in shown(at)
    while at.game.to_move == writer:
        move(at)
    click(at, f"reveal:{at.game.to_move}")
    at.timeline.remarks.pinned.act(f"remove:{hash(at.game.remarks[-1])}")
    assert "secret" not in shown(at)
    assert "for everybody" in shown(at)

    def replay(seat):
        write_html(at.game, file := tmp_path / "game.html", seat=seat, last=0)
        return [said in file.read_text("utf-8") for said in ("s secret", "everybody", "own secret")]

    assert [replay(seat) for seat in (None, writer, at.game.to_move)] == [
        [True, True, True],
        [False, True, True],
        [False, True, False],
    ]
    play_out(at)
    click(at, "key:Home")
    assert "own secret" in shown(at)
    click(at, f"reveal:{writer}", f"move:{at.game.legal_moves()[-1]}")
    assert "designer&#x27;s secret" not in shown(at)


def test_only_clicked_moves_are_peoples_and_each_keeps_its_first_time(table, clock):
    at = table(Game(SHORT, players=2, seed=1))
    move(at, clock, 7)
    click(at, "key:ArrowLeft")
    move(at, clock, 99)
    at.play(at.game.legal_moves()[0])
    assert [at.game.times.get(it, [0, None])[1] for it in at.game.history] == [7, None]
    assert playtest_of(at.game) is None
    play_out(at)
    assert observed(playtest_of(at.game), SHORT).apart == "altered"


def test_a_game_at_the_table_is_kept_once_with_its_times(table, clock, tmp_path):
    journal = Journal(tmp_path / "design")
    version = journal.add(SHORT, name="short")
    at = table(Game(SHORT, players=2, seed=1), journal=journal, view="players")
    move(at, clock, 3600)
    play_out(at, clock)
    pin(at, "over already")
    click(at, "key:ArrowLeft", "key:ArrowRight")
    [kept] = version.playtests
    seconds = LONGEST_MOVE + 10 * (len(at.game.history) - 1)
    assert kept.minutes == pytest.approx(seconds / 60, abs=0.01)
    assert {seat.colour: seat.money for seat in kept.seats} == at.game.result.money
    assert "over already" in str(kept.remarks()[0])
    assert observed(kept, SHORT).apart is None
    assert "idle" in kept.on_screen.measures
    assert version.records("game")[0].open().remarks[0].words == "over already"
    write_game(at.game, tmp_path / "game.json")
    assert playtest_of(read_game(tmp_path / "game.json")).on_screen == kept.on_screen
    attach_played(journal, at.game, {"red": {"name": "racer", "fun": 4}})
    pin(at, "a second thought")
    [kept] = version.playtests
    assert (kept.ratings, len(kept.remarks())) == ({"fun": 4}, 2)


def test_against_a_bot_only_the_persons_time_counts(table, clock, hurry):
    at = table(Game(SHORT, players=2, seed=1), bots={"blue": "racer"})
    while True:
        eventually(lambda: at.game.to_move != "blue" and not at.seats.thinking)
        with at.lock:
            if at.game.result:
                break
            move(at, clock)
    found, own = playtest_of(at.game), sum(it.who == "red" for it in at.game.history)
    assert (found.on_screen.bots, found.minutes) == ({"blue": "racer"}, None)
    assert found.seconds_a_turn == pytest.approx(10 * own / found.rounds, abs=0.3)
    assert observed(found, SHORT).apart == "with_bots"


@pytest.fixture
def journal_tab(table, tmp_path):
    journal = Journal(tmp_path / "design")
    version = journal.add(SHORT, name="toll")
    tab = table(SHORT, journal=journal, page="journal").tabs.current
    tab.details.act(f"form:{version.id}")
    return tab, version


def test_a_game_is_typed_in_and_a_slip_loses_nothing(journal_tab):
    tab, version = journal_tab
    sheet = tab.views["form"].sheet
    for act in ("add:", "0:rounds=2", "0:minutes=ages", "2:won=yes", "4:money=5", "add:"):
        sheet.act(act)
    empty, slip = tab.table.errors
    tab.table.errors.clear()
    assert "Fill in" in str(empty)
    assert str(slip).startswith("Minutes: Write")
    assert 'aria-invalid="true"' in sheet.html
    assert not version.playtests
    for act in ("0:minutes=1h 5", "0:players=3", "add:"):
        sheet.act(act)
    [game] = version.playtests
    assert (game.game, game.players, game.rounds, game.minutes) == ("1", 3, 2, 65)
    assert [(seat.seat, seat.won, seat.money) for seat in game.seats] == [(2, True, None)]
    assert "Added. Game 1" in words(sheet)
    assert tab.views["form"].typed[0, "game"] == "2"


@pytest.mark.slow
def test_an_uploaded_sheet_is_accounted_for_and_set_beside_the_bots(journal_tab, monkeypatch):
    tab, version = journal_tab
    data = (as_csv(without(sheet_rows(study(max_rounds=2)), "minutes")) + "Total,7").encode()
    for _ in range(2):
        tab.views["form"].sheet._heard({"upload": "s.csv", "size": len(data), "at": 0}, [data])
    assert (len(version.playtests), tab.views["form"].typed[0, "game"]) == (3, "4")
    assert "3 games by people" in words(tab.views["form"].sheet)
    assert "a total" in words(tab.views["form"].sheet)
    monkeypatch.setattr(PeopleView, "games", 2)
    tab.table.questions.jobs = 1
    tab.details.act(f"people:{version.id}")
    tab.views["people"].job.wait()
    assert "Played by a bot" in words(tab.views["people"].listed)
    assert "Nothing sets people apart" in words(tab.views["people"].answer.opening)
    assert len(version.records("verdict")) == 1


@pytest.mark.slow
def test_stop_answers_from_the_games_so_far(journal_tab, monkeypatch):
    tab, version = journal_tab
    version.journal.attach(read(as_csv(without(sheet_rows(study(max_rounds=2)), "minutes"))))
    monkeypatch.setattr(PeopleView, "games", 1)
    tab.table.questions.jobs = 1
    tab.details.act(f"people:{version.id}")
    view = tab.views["people"]
    view.job.wait()
    for act in ("bot:=racer", "games:=10000", "play:"):
        view.bar.act(act)
    eventually(lambda: view.experiment.done > 2)
    assert view._so_far(view.experiment).complete
    view.bar.act("stop:")
    view.job.wait()
    assert (list(view.result.bots), view.result.complete) == (["racer"], False)
    assert "play:" in view.bar.html
    few = ask_beside_bots(version.playtests.figures_under(SHORT), SHORT, ["racer", "camper"], 9, 5)
    few.play(1, lambda: few.stop() if few.done else None)
    assert few.result().plot().axes
    assert few.result().sentences()
