"""Saving and opening at a table: what a game's file keeps, and what the bar says of it."""

import random
import threading
from pathlib import Path

import pytest

from pensionati import DeckEditor, Game, read_game, write_game
from pensionati.engine.history.events import EVERYONE
from pensionati.widgets.table.hand_panel import HandPanel
from pensionati.widgets.table.seats import Seats
from pensionati.words.warnings import PensionatiWarning
from tests.widgets.autosave.test_autosave import click_moves, edit_deck
from tests.widgets.table.helpers import eventually, page

VERSION_1 = Path(__file__).parents[2] / "data" / "formats" / "game-1.json"


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(Seats, "pause", 999)


def save(at):
    files = page(at, "game").files
    files.buttons.act("save:")
    return files


def open_file(at, path, how):
    files = page(at, "game").files
    if how == "open":
        files.name.value = str(path)
        files.buttons.act("open:")
    else:
        data = Path(path).read_bytes()
        files.buttons._heard({"upload": "up.json", "at": 0, "size": len(data)}, [data])


def my_bot(view, rng):
    return view.legal_moves()[0]


@pytest.mark.parametrize("how", ["open", "upload", "cell"])
def test_a_saved_game_keeps_its_bots_and_view_and_shows_no_hand(table, monkeypatch, how):
    save(table(Game(seed=7), view="players", bots={"red": "racer"}))
    other = table(bots={"blue": "random"}, page="game")
    eyes, refresh = set(), HandPanel.refresh

    def spy(hand_panel):
        if hand_panel.panel.game.seed == 7:
            eyes.add(hand_panel.panel.viewpoint.seat)
        refresh(hand_panel)

    monkeypatch.setattr(HandPanel, "refresh", spy)
    if how == "cell":
        other = table(read_game("game.json"))
    else:
        open_file(other, "game.json", how)
    assert (other.view, other.seats.names, eyes) == ("players", {"red": "racer"}, {None})
    assert other.timeline.view.value == "players"
    assert page(other, "game").seats["red"].value == "racer"


def test_the_list_of_earlier_games_gives_each_its_own_bots_and_view(table):
    save(table(Game(seed=7), view="players", bots={"red": "racer"}))
    other = table(bots={"blue": "random"})
    open_file(other, "game.json", "open")
    other.tabs.current.earlier.value = 0
    assert (other.viewpoint.seat, other.seats.names) == (EVERYONE, {"blue": "random"})
    other.tabs.current.earlier.value = 1
    assert (other.viewpoint.seat, other.seats.names) == (None, {"red": "racer"})


def test_a_version_1_file_gets_no_bots_and_keeps_the_players_view(table):
    other = table(view="players", bots={"blue": "random", "red": "random"})
    open_file(other, VERSION_1, "open")
    assert (other.view, other.seats.names, other.seats.thinking) == ("players", {}, False)


def test_an_unknown_bot_is_told_and_a_person_takes_its_seat(table):
    save(table(Game(seed=7), view="players", bots={"red": my_bot}))
    other = table(bots={"red": "random"})
    open_file(other, "game.json", "open")
    assert other.seats.names == {}
    assert "does not know that bot" in other.banner.html
    with pytest.warns(PensionatiWarning, match="my_bot"):
        assert table(read_game("game.json")).seats.names == {}
    knows = table(bots={"blue": my_bot})
    open_file(knows, "game.json", "open")
    assert (knows.seats.names, knows.banner.html) == ({"red": "my_bot"}, "")


def test_a_bot_that_was_thinking_does_not_move_in_the_game_that_is_opened(table, monkeypatch):
    monkeypatch.setattr(Seats, "pause", 0)
    write_game(game := Game(seed=7), "game.json")
    thinkers, go = [], threading.Event()

    def slow(view, rng):
        thinkers.append(threading.current_thread())
        go.wait()
        return view.legal_moves()[0]

    other = table(game, bots={game.to_move: slow})
    eventually(lambda: thinkers)
    open_file(other, "game.json", "open")
    go.set()
    thinkers[0].join()
    assert [each.history for each in other.games] == [(), ()]


def test_two_bots_of_one_name_keep_their_own_seats(table):
    first, last = (lambda view, _: view.legal_moves()[0]), (lambda view, _: view.legal_moves()[-1])
    seats = table(bots={"red": first, "blue": last}).seats
    assert [seats.known[seats.names[colour]] for colour in ("red", "blue")] == [first, last]


@pytest.mark.parametrize(
    "change",
    [
        lambda at: click_moves(at, 1),
        lambda at: at.guard_click(at.game.undo)(),
        lambda at: at.set_bot("red", "racer"),
        lambda at: setattr(at, "view", "players"),
        lambda at: at.show(Game()),
    ],
)
def test_saved_goes_away_when_there_is_more_to_save(table, change):
    click_moves(at := table(), 1)
    files = save(at)
    files._dump = None  # Finding out must not write the game out again.
    at.board.act("point:")
    page(at, "moves")
    assert "Saved" in files.note.html
    change(at)
    assert files.note.html == ""


@pytest.mark.parametrize("name", ["rules", "deck", "editor"])
def test_saved_goes_away_when_the_deck_is_edited(table, name):
    if name == "editor":
        panel = DeckEditor()
        edited, files = panel._edited, panel.form.files
    else:
        panel = table()
        opened = page(panel, name)
        edited, files = panel.variant, getattr(opened, "form", opened).files
    files.buttons.act("save:")
    assert "Saved" in files.note.html
    edit_deck(panel, edited, 777)
    assert files.note.html == ""
    panel.close()


def test_only_replace_overwrites_and_only_the_file_that_was_asked_about(table):
    for name in ("game.json", "other.json"):
        Path(name).write_text("precious")
    files = save(table())
    files.buttons.act("save:")
    files.name.value = "other.json"
    assert "Replace" not in files.buttons.html
    files.buttons.act("replace:")
    assert [Path(name).read_text("utf-8") for name in ("game.json", "other.json")] == [
        "precious"
    ] * 2
    files.buttons.act("save:")
    files.buttons.act("replace:")
    assert read_game("other.json").history == ()


def test_lines_keep_their_numbers_through_play_undo_and_reopening(table):
    at, rng, numbers = table(Game(seed=3)), random.Random(1), {}
    for step in range(60):
        if step % 20 == 19:
            names = at.timeline.lines.options
            write_game(at.game, "game.json")
            open_file(at, "game.json", "open")
            assert at.timeline.lines.options == names
        elif step % 5 == 4:
            at.guard_click(at.game.go_to)(rng.choice(at.game.entries))
        elif step % 7 == 6 and numbers:
            at.timeline.lines.value = rng.choice(list(numbers))
        else:
            at.play(rng.choice(at.game.legal_moves()))
        for name, number in at.timeline.lines.options:
            # The first line is named by its length, and the others by where they part from it.
            assert numbers.setdefault(number, name) == name or number == 0
    assert len(numbers) > 4


def test_save_does_not_replace_another_kind_of_file(table):
    Path("game.json").write_bytes(bot := VERSION_1.with_name("bot-2.json").read_bytes())
    at = table()
    save(at).buttons.act("replace:")
    assert "holds a trained bot" in str(at.errors.pop())
    assert Path("game.json").read_bytes() == bot
