import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import ipywidgets as ui
import pytest

from pensionati import HouseRule, InputError, Journal, Rules, preset, read_game
from pensionati.bots import BOTS
from pensionati.engine.moves.notation import as_move
from pensionati.widgets.hosting import keeper
from tests.widgets.table.helpers import click, eventually, page, shown, words

SHORT = Rules(max_rounds=1)
SAVED = Path(__file__).parents[2] / "data" / "formats" / "seats-1.json"


@dataclass(frozen=True)
class NoPushing(HouseRule):
    """Fails at a push, and tells the whole position."""

    def after_move(self, draft, move):
        if move.kind == "push":
            raise RuntimeError(draft.position.as_dict())


def two_people(evening, rules=SHORT, players=2):
    """Dealt so that Red begins."""
    it = evening(rules, players)
    red, blue = it.sit("red"), it.sit("blue")
    it.shared.deal(seed=7)
    it.settle()
    assert it.shared.game.to_move == "red"
    return it, red, blue


def error_of(panel):
    said = panel.banner.html
    panel.errors.clear()
    return said


def test_the_host_sets_up_a_game_and_friends_see_it_come(evening):
    it = evening()
    host = it.host()
    host.form.act("deal:")
    assert "Nobody has taken a seat" in error_of(host)
    for act in ("rules:=preset:mended", "players:=3", "bot:green=racer", "name:red=<b>Ada"):
        host.form.act(act)
    links = re.findall(r'href="http://table/(.*?)"', host.form.html)
    assert links == [it.shared.seats[colour].secret for colour in ("red", "blue")]
    assert "a bot plays for Red and Blue" in words(host.form)
    red = it.sit("red")
    assert "&lt;b&gt;Ada (Red)" in red.lobby.html
    assert "racer bot" in words(red.lobby)
    assert "Stolen cars" in words(red.lobby)
    eventually(lambda: links[0] not in host.form.html)
    host.form.act("deal:")
    eventually(lambda: red.table)
    assert red.table.game.rules == preset("mended", players=3)
    assert it.shared.game.seed > 10**9


def test_each_seat_knows_whose_turn_it_is_in_its_own_language(evening):
    it, red, blue = two_people(evening)
    page(blue.table, "seat").form.act("lang:=it")
    page(red.table, "seat").form.act("name:blue=Ada")  # A seat names only itself.
    it.settle()
    assert words(red.table.hand_panel.surface).startswith("Your turn")
    assert "Giochi come Blu. Si aspetta Ada (Rosso)." in words(blue.table.hand_panel.surface)
    it.move()
    eventually(lambda: blue.table.game.history)
    it.settle()
    told = it.shared.game.entry.seen_by("blue").sentence("it")
    assert " ".join(told.split()) in words(page(blue.table, "moves").surface)
    assert it.sit("blue").lang == "it"


def test_a_victim_answers_out_of_turn_on_their_own_device(evening):
    it, red, blue = two_people(evening, Rules())
    game, deck = it.shared.game, Rules().deck
    mug, cane = (next(t.id for t in deck if t.action == name) for name in ("mug", "cane"))
    car = next(t.id for t in deck if t.colour == "red" and t.id not in (mug, cane))
    with it.shared.changing():
        game.stage(street={"d2": car}, pawns={"blue": "c2"}, hands={"red": [mug], "blue": [cane]})
    it.move(as_move(f"mug #{mug} blue"))
    it.settle()
    assert words(blue.table.hand_panel.surface).startswith("Your decision")
    assert "Waiting for Blue" in words(red.table.hand_panel.surface)
    click(red.table, "move:yield", f"tile:{cane}")
    assert game.to_move == "blue"
    it.move(as_move(f"cane #{cane}"))
    assert game.to_move == "red"


def test_no_device_can_undo_look_ahead_or_move_for_another(evening):
    it, red, blue = two_people(evening, Rules())
    it.move()
    game, host = it.shared.game, it.host()
    entry, move = game.entry, game.legal_moves()[0]
    sent = []
    host.head.download = lambda *file: sent.append(file)
    host.head.act("download:")
    for table in (red.table, blue.table, host.table):
        table.timeline.slider.value = 0
        table.timeline.view.value = "designer"
        table.tabs.strip.act("keep:")
        table.tabs.strip.act("page:game")
        click(table, "key:ArrowLeft", "key:Home", "reveal:red", "hint:", "review:")
        for act in ("entry:0", "step:-1", "show:review"):
            table.tabs.current.surface.act(act)
        assert (table.game.entry, table.viewpoint.seat) == (entry, table.colour)
        assert (table.game.seed, table.reviewing, table.decision.hints) == (0, False, None)
    click(blue.table, f"move:{move}")
    click(host.table, f"move:{move}")
    it.shared.play(blue.secret, move, entry)
    it.shared.play(red.secret, move, entry.parent)
    assert (game.entries[-1], game.entry, sent) == (entry, entry, [])
    assert not it.shared.offer.folder.exists()


def test_a_bot_stands_in_for_an_empty_seat_and_for_a_friend_who_leaves(evening):
    it = evening(Rules(), 2)
    host, red = it.host(), it.sit("red")
    it.shared.deal(seed=7)
    game = it.shared.game
    red.close()
    eventually(lambda: "Not connected" in words(host.form))
    host.form.act("away:red=True")
    eventually(lambda: game.entry.position.round > 1)
    blue = it.sit("blue")
    eventually(lambda: game.to_move == "blue")
    assert {(entry.who, it.bot) for entry, it in game.times.items()} >= {("blue", "planner")}
    red = it.sit("red")
    assert "A bot is playing for you" in words(red.table.hand_panel.surface)
    click(red.table, "away:False")
    assert not it.shared.seats["red"].played_by
    host.form.act("bot:red=racer")
    it.settle()
    assert (red.table.viewpoint.seat, blue.table.viewpoint.seat) == (None, "blue")


def test_a_new_link_shuts_the_old_one_out(evening):
    it, _, blue = two_people(evening)
    host = it.host()
    for act in ("link:blue", "renew:blue", "no:", "yes:"):
        host.form.act(act)
    assert it.shared.colour_of(blue.secret) == "blue"
    host.form.act("renew:blue")
    host.form.act("yes:")
    it.settle()
    assert words(blue.lobby).startswith("This link does not work")
    assert "pn-card" not in shown(blue)
    assert it.shared.seats["blue"].secret in host.form.html


@pytest.mark.slow
def test_a_finished_game_joins_its_version_once_with_what_people_said(evening, tmp_path):
    journal = Journal(tmp_path / "journal")
    version = journal.add(SHORT, name="short")
    journal.add(Rules(), name="long")
    it = evening(players=2)
    host, red, blue = it.host(), it.sit("red"), it.sit("blue")
    for act in (f"rules:=version:{version.id}", "name:red=Ada", "deal:"):
        host.form.act(act)
    it.settle()
    moves = red.table.tabs.current
    moves.surface.act("remark:")
    moves.remarks.field.act("words:=All my tiles are buses.")
    it.settle()
    assert "buses" in shown(red)
    assert "buses" not in shown(blue) + shown(host)
    it.play_out()
    it.keeper.flush()
    red.table.tabs.current.form.act("rate:fun=4")
    host.form.act("name:red=Somebody else")
    it.keeper.flush()
    it.settle()
    journal.refresh()
    (played,) = version.playtests
    seat = next(seat for seat in played.seats if seat.colour == "red")
    assert (seat.name, seat.fun, played.minutes is None) == ("Ada", 4, False)
    assert played.on_screen.pinned == ((0, "red", "All my tiles are buses."),)
    assert not played.on_screen.altered
    assert not played.on_screen.saw_all
    assert not played.on_screen.bots
    (record,) = version.records("game")
    assert len(record.open().times) == len(it.shared.game.history)
    assert "with the version “short”" in words(host.head)

    end = it.shared.game.entry
    click(blue.table, "review:")
    eventually(lambda: "pn-chances" in shown(blue))
    blue.table.tabs.current.surface.act("show:list")
    assert "buses" in shown(blue)
    blue.table.tabs.current.surface.act("entry:0")
    blue.table.play(blue.table.game.legal_moves()[-1])
    it.settle()
    assert (it.shared.game.entries[-1], red.table.game.entry) == (end, end)
    assert len(blue.table.game.history) == 1

    files = sorted(journal.folder.rglob("*"))
    it.close()
    again = evening()
    red = again.sit("red")
    again.keeper.flush()
    assert (red.table.over, sorted(journal.folder.rglob("*"))) == (True, files)
    again.host().form.act("deal:")
    again.settle()
    assert (red.table.over, red.table.viewpoint.seat) == (False, "red")
    assert "buses" not in shown(red)


def test_a_game_is_broken_off_only_after_a_yes_and_its_remarks_are_kept(evening, tmp_path):
    it, red, _ = two_people(evening)
    host, game = it.host(), it.shared.game
    it.shared.add_remark(red.secret, "Too slow.", game.entry)
    host.form.act("deal:")
    host.form.act("deal:")
    assert it.shared.game is game
    host.form.act("yes:")
    it.keeper.flush()
    (version,) = Journal(tmp_path / "journal")
    (record,) = version.records()
    assert (version.rules, record.open().remarks[0].words) == (SHORT, "Too slow.")


def test_a_journal_that_cannot_be_written_is_told_and_tried_again(evening, tmp_path):
    (tmp_path / "journal").mkdir()
    (tmp_path / "journal" / "versions").touch()
    it, *_ = two_people(evening)
    it.play_out()
    it.close()
    again = evening(SHORT)
    host = again.host()
    again.keeper.flush()
    eventually(lambda: "could not be put in the journal" in words(host.head))
    (tmp_path / "journal" / "versions").unlink()
    again.keeper.flush()
    assert len(Journal(tmp_path / "journal").records("playtest")) == 1
    assert set(again.shared.notes) == {"kept"}


def test_a_game_goes_on_after_a_restart_with_the_same_links_and_draws(evening, tmp_path):
    rules = Rules(house_rules=[NoPushing()])
    it, red, _ = two_people(evening, rules)
    it.move(next(move for move in it.shared.game.legal_moves() if move.kind == "walk"))
    it.close()
    again, game = evening(rules), it.shared.game
    assert (again.shared.host_secret, again.sit("red").secret) == (
        it.shared.host_secret,
        red.secret,
    )
    assert list(again.shared.game.times.values()) == list(game.times.values())
    again.move(as_move("end"))
    assert again.shared.game.position() == game.play("end").position.as_dict()
    again.close()

    without = evening()
    assert without.shared.game is None
    assert "NoPushing" in words(without.host().head)
    (aside,) = tmp_path.glob("kept-*")
    assert len(read_game(aside / "game.json", house_rules=[NoPushing]).history) == 2


def test_the_saved_seats_open_and_are_forgotten_by_another_day(evening, tmp_path, monkeypatch):
    data = keeper.read_seats(SAVED)
    assert (data["seats"]["red"].name, data["seats"]["green"].bot) == ("Zoë", "racer")
    for later, kept in ((60, True), (keeper.EVENING + 60, False)):
        (tmp_path / "kept").mkdir(exist_ok=True)
        shutil.copy(SAVED, tmp_path / "kept" / "seats.json")
        monkeypatch.setattr(keeper.time, "time", lambda now=data["time"] + later: now)
        it = evening()
        assert (it.shared.host_secret == data["host"]) is kept
        it.close()


@pytest.mark.parametrize(
    "damage", [{"version": 2}, {"host": ""}, {"seats": {}}, {"players": 9}, {"said": {"red": 3}}]
)
def test_damaged_seats_are_refused_by_name(tmp_path, damage):
    file = tmp_path / "seats.json"
    file.write_text(json.dumps(json.loads(SAVED.read_text()) | damage))
    with pytest.raises(InputError, match=r"seats\.json"):
        keeper.read_seats(file)


def test_a_failing_rule_or_bot_stops_nothing_and_shows_no_tile(evening, monkeypatch):
    it, red, blue = two_people(evening, Rules(house_rules=[NoPushing()]))
    game = it.shared.game
    push = next(move for move in game.legal_moves() if move.kind == "push")
    click(red.table, f"move:{push}")
    said = error_of(red.table)
    assert "NoPushing failed" in said
    assert "hands" not in said
    assert not game.history
    monkeypatch.setitem(BOTS, "random", lambda view, rng: push)
    it.shared.set_bot("red", "random")
    eventually(lambda: "could not move for Red" in words(blue.table.hand_panel.surface))
    it.shared.set_bot("red", "")
    it.move(next(move for move in game.legal_moves() if move.kind == "walk"))
    assert it.shared.notes == {}


def test_rules_that_cannot_be_dealt_say_why(evening, tmp_path):
    journal = Journal(tmp_path / "elsewhere")
    version = journal.add(Rules(house_rules=[NoPushing()]))
    shutil.copytree(journal.folder, tmp_path / "journal")
    host = evening().host()
    host.form.act(f"rules:=version:{version.id}")
    assert "NoPushing" in words(host.form)
    assert "disabled" in host.form.html
    host.form.act("rules:=idea:teams")
    assert "disabled" not in host.form.html
    host.form.act("players:=3")
    assert "disabled" in host.form.html


def test_a_closed_page_leaves_nothing_behind(evening):
    before = set(ui.widgets.widget._instances)
    it, red, _ = two_people(evening)
    it.host()
    page(red.table, "seat").form.act("lang:=it")
    it.settle()
    it.close()
    assert set(ui.widgets.widget._instances) <= before
    assert (it.shared.pages, it.shared.listeners) == ([], [])
