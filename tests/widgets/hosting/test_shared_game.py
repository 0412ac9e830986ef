import json
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

import ipywidgets as ui
import pytest

from pensionati import HouseRule, InputError, Journal, Rules, host_game, preset, read_game
from pensionati.bots import BOTS
from pensionati.engine.moves.notation import as_move
from pensionati.files.formats.rules import format_rules
from pensionati.journal import attaching
from pensionati.widgets.hosting import keeper
from pensionati.widgets.hosting.seats_file import read_seats
from tests.browser.driver import free_port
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


def test_a_redraw_reads_no_journal_and_the_hosts_click_finds_new_versions(
    evening, tmp_path, monkeypatch
):
    Journal(tmp_path / "journal").add(SHORT, name="short")
    it = evening("short", 2)
    host, _ = it.host(), it.sit("red")
    it.shared.offer.journal().add(Rules(hand_size=3), name="kept here")
    it.shared.rename("red", "Ada")
    it.settle()
    assert "kept here" in host.form.html

    Journal(tmp_path / "journal").add(Rules(hand_size=4), name="kept elsewhere")
    reads, refresh = [], Journal.refresh
    monkeypatch.setattr(Journal, "refresh", lambda self: reads.append(self) or refresh(self))
    for change in (lambda: it.shared.rename("red", "Bea"), lambda: it.shared.deal(seed=7)):
        change()
        it.settle()
    assert ("Bea" in host.form.html, reads) == (True, [])
    host.form.act("players:=3")
    assert "kept elsewhere" in host.form.html


def test_the_host_sets_up_a_game_and_friends_see_it_come(evening):
    it = evening()
    host = it.host()
    host.form.act("deal:")
    assert "Nobody is seated" in error_of(host)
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
    assert "Tu sei Blu. In attesa di Ada (Rosso)." in words(blue.table.hand_panel.surface)
    it.move()
    eventually(lambda: blue.table.game.history)
    it.settle()
    told = it.shared.game.entry.seen_by("blue").sentence("it")
    assert " ".join(told.split()) in words(page(blue.table, "moves").surface)
    assert it.sit("blue").lang == "it"
    it.host().head.act("lang:=it")
    assert (it.host().lang, red.lang) == ("it", "en")


def test_a_move_stays_drawn_when_its_turn_is_ended(evening):
    it, _, blue = two_people(evening, Rules())
    drawn = []
    for kind in ("walk", "end"):
        drawn.append(blue.table.board_scene().overlays)
        it.move(next(move for move in it.shared.game.legal_moves() if move.kind == kind))
        it.settle()
    assert drawn[0] != drawn[1] == blue.table.board_scene().overlays


def test_two_devices_on_one_link_make_a_move_once(evening):
    it, red, _ = two_people(evening, Rules())
    twin, host, game = it.sit("red"), it.host(), it.shared.game
    assert "Open on 2 pages" in words(host.form)
    first, second = [move for move in game.legal_moves() if move.kind == "push"][::30][:2]
    with twin._lock:  # It has not heard of the first move when the second is made on it.
        click(red.table, f"move:{first}")
        click(twin.table, f"move:{second}")
    it.settle()
    assert [entry.move for entry in game.history] == [first]
    assert twin.table.game.entry is red.table.game.entry is game.entry


def test_the_host_opens_a_rules_file_and_still_has_it_after_a_restart(evening):
    it = evening(players=2)
    host, _ = it.host(), it.sit("red")

    def upload(text):
        message = {"upload": "mine.toml", "size": len(text.encode()), "at": 0}
        host.form._heard(message, [text.encode()])

    upload("[options]\nhand_sise = 4")
    assert "mine.toml" in error_of(host)
    upload(format_rules(Rules(hand_size=4)))
    assert 'selected="">mine.toml' in host.form.html
    host.form.act("deal:")
    it.close()
    again = evening()
    assert again.shared.next_rules() == again.shared.game.rules == Rules(hand_size=4)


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
    click(blue.table, "stand_in:red")
    assert not it.shared.seats["red"].away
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
    it.settle()
    assert "Red, who is not connected" in words(host.table.hand_panel.surface)
    click(host.table, "stand_in:red")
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


def test_a_new_deal_gives_their_seats_back_to_those_who_are_there(evening):
    it = evening(Rules(), 2)
    it.sit("red")
    it.sit("blue").close()
    for colour in ("red", "blue"):
        it.shared.set_away(colour, True)
    it.shared.deal(seed=7)
    assert [it.shared.presence(colour) for colour in ("red", "blue")] == ["here", "away"]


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
    red.table.tabs.current.form.act("comment:=Too\n short.\ud800")
    for asked in ("fun=1", "clear=2", "fair=3", "again=5"):
        blue.table.tabs.current.form.act(f"rate:{asked}")
    blue.table.tabs.current.form.act("name:blue=Bo")
    host.form.act("name:red=Somebody else")
    it.keeper.flush()
    it.settle()
    journal.refresh()
    (played,) = version.playtests
    seat = next(seat for seat in played.seats if seat.colour == "red")
    assert (seat.name, seat.fun, played.minutes is None) == ("Ada", 4, False)
    assert {seat.name for seat in played.seats} == {"Ada", "Bo"}
    assert seat.remark == "Too short."
    assert played.on_screen.pinned == ((0, "red", "All my tiles are buses."),)
    assert not played.on_screen.altered
    assert not played.on_screen.saw_all
    assert not played.on_screen.bots
    (record,) = version.records("game")
    assert len(record.open().times) == len(it.shared.game.history)
    assert "with the version “short”. Still to rate it: Somebody else (Red)." in words(host.head)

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
    assert "only a try" in words(blue.table.hand_panel.surface)
    click(blue.table, "ending:")
    assert blue.table.game.entry is end

    files = sorted(journal.folder.rglob("*"))
    it.close()
    again = evening()
    red = again.sit("red")
    again.keeper.flush()
    assert (red.table.over, sorted(journal.folder.rglob("*"))) == (True, files)
    host = again.host()
    host.head.act("deal:")
    assert not again.shared.under_way
    assert "Still to rate the last game: Somebody else (Red). A new deal" in words(host.head)
    host.head.act("yes:")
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


def test_a_game_that_the_journal_refuses_outlasts_the_next_deal(evening, tmp_path, monkeypatch):
    it, red, _ = two_people(evening)
    monkeypatch.setattr(attaching, "attach_played", lambda *_: 1 / 0)
    it.shared.add_remark(red.secret, "Too slow.", it.shared.game.entry)
    it.shared.deal()
    it.keeper.flush()
    assert "game-7.json" in str(it.shared.notes["journal"])
    assert read_game(tmp_path / "kept" / "game-7.json").remarks[0].words == "Too slow."


def test_a_stop_between_the_two_files_loses_no_finished_game(evening, tmp_path):
    it, *_ = two_people(evening)
    it.keeper.flush()
    seats = (tmp_path / "kept" / "seats.json").read_bytes()
    it.play_out()
    it.close()
    (tmp_path / "kept" / "seats.json").write_bytes(seats)
    shutil.rmtree(tmp_path / "journal")
    again = evening()
    again.keeper.flush()
    assert len(Journal(tmp_path / "journal").records("playtest")) == 1
    assert again.shared.yet_to_rate == ["red", "blue"]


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
    assert (without.shared.game, without.shared.colour_of(red.secret)) == (None, "red")
    assert "NoPushing" in words(without.host().head)
    without.close()
    with_them = evening(rules)
    assert len(with_them.shared.game.history) == 2
    with_them.close()

    another = evening()
    another.shared.deal()
    another.keeper.flush()
    (aside,) = tmp_path.glob("kept/game-*.json")
    assert len(read_game(aside, house_rules=[NoPushing]).history) == 2


def test_a_game_keeps_its_code_when_the_cell_is_edited_and_run_again(tmp_path):
    def edited(bonus):
        @dataclass(frozen=True)
        class Bonus(HouseRule):
            def money(self, position, colour, money):
                return money + bonus

        return Rules(house_rules=[Bonus()])

    options = {"players": 2, "journal": tmp_path, "port": free_port()}
    with host_game(edited(10), **options) as first:
        for seat in first._shared.seats.values():
            seat.joined = True
        first._shared.deal()
        with host_game(edited(20), **options) as second:
            assert (second.links, second.game.seed) == (first.links, first.game.seed)
            assert second.game.rules.fingerprint == edited(10).fingerprint
            assert second._shared.next_rules().fingerprint == edited(20).fingerprint
    with host_game(edited(20), **options) as later:
        assert "has changed since it was dealt" in str(later._shared.notes["restoring"])


def test_the_saved_seats_open_and_are_forgotten_by_another_day(evening, tmp_path, monkeypatch):
    data = read_seats(SAVED)
    assert (data.seats["red"].name, data.seats["green"].bot) == ("Zoë", "racer")
    for later, kept in ((60, True), (keeper.EVENING + 60, False)):
        (tmp_path / "kept").mkdir(exist_ok=True)
        shutil.copy(SAVED, tmp_path / "kept" / "seats.json")
        monkeypatch.setattr(keeper.time, "time", lambda now=data.time + later: now)
        it = evening()
        assert (it.shared.host_secret == data.host) is kept
        it.close()


@pytest.mark.parametrize(
    "damage",
    [
        {"version": 2},
        {"host": ""},
        {"seats": {}},
        {"players": 9},
        {"said": {"red": 3}},
        {"in_journal": "no"},
    ],
)
def test_damaged_seats_are_refused_by_name(tmp_path, damage):
    file = tmp_path / "seats.json"
    file.write_text(json.dumps(json.loads(SAVED.read_text("utf-8")) | damage), "utf-8")
    with pytest.raises(InputError, match=r"seats\.json"):
        read_seats(file)


def test_damaged_seats_are_set_aside_and_the_host_is_told(evening, tmp_path):
    (tmp_path / "kept").mkdir()
    (tmp_path / "kept" / "seats.json").write_text("{", "utf-8")
    assert "not a whole file" in words(evening().host().head)
    assert [file.read_text("utf-8") for file in tmp_path.glob("kept-*/seats.json")] == ["{"]


def test_a_failing_rule_or_bot_stops_nothing_and_shows_no_tile(evening, monkeypatch):
    it, red, blue = two_people(evening, Rules(house_rules=[NoPushing()]))
    game = it.shared.game
    push = next(move for move in game.legal_moves() if move.kind == "push")
    click(red.table, f"move:{push}")
    said = error_of(red.table)
    assert "NoPushing failed" in said
    assert "hands" not in said
    assert not game.history
    host = it.host()
    assert "hands" not in shown(host)
    host.head.act("failure:")
    assert "hands" in host.banner.html
    monkeypatch.setitem(BOTS, "random", lambda view, rng: push)
    it.shared.set_bot("red", "random")
    eventually(lambda: "could not move for Red" in words(blue.table.hand_panel.surface))
    it.shared.set_bot("red", "")
    it.move(next(move for move in game.legal_moves() if move.kind == "walk"))
    assert "bot" not in it.shared.notes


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
