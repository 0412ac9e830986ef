"""Options, town, deck, house rules and players are one thing, whichever button uses them."""

import json
import queue
import re
from dataclasses import replace
from pathlib import Path

import pytest

from pensionati import (
    Bicycles,
    Deck,
    Game,
    InputError,
    Rules,
    Table,
    make_town,
    preset,
    read_rules,
    write_rules,
)
from tests.widgets.tabs.helpers import Toll, html, open_file, turn_to

CYCLING = Rules(
    ride_factor=3,
    deck=Deck(replace(t, action="bicycle") if t.action == "taxi" else t for t in Rules().deck),
    house_rules=[Bicycles()],
)
FOR_THREE = Rules(board=make_town(4, 3), tie="shared")
UNFINISHED = "p . ~ . h\n. . ~"


@pytest.fixture
def make(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tables = []

    def make(rules=None, **settings):
        tables.append(Table(Game(rules, seed=1), **settings))
        return tables[-1]

    yield make
    for table in tables:
        assert table.errors == []
        table.close()


def edit_everything(table):
    """Returns the rules that the clicks add up to, for three players."""
    turn_to(table, "rules").list.act("option:hand_size=4")
    turn_to(table, "town")
    table.board.act("cell:a1")
    form = turn_to(table, "deck").form
    for act in ("tile:3", "field:money=70", "players:=3"):
        form.fields.act(act)
    board = type(Rules().board)(("#" + Rules().board.rows[0][1:], *Rules().board.rows[1:]))
    deck = Deck(replace(tile, money=70) if tile.id == 3 else tile for tile in Rules().deck)
    return Rules(hand_size=4, board=board, deck=deck)


def printed(table, monkeypatch):
    """The rules that a click on Rulebook prints."""
    asked = queue.Queue()
    monkeypatch.setattr(
        "pensionati.widgets.tabs.game.print_form.format_rulebook",
        lambda rules, *_: asked.put(rules),
    )
    page = turn_to(table, "game")
    page._print(True)
    page.printing.what.value = "book"
    page.printing.download.click()
    return None if table.errors else asked.get(timeout=60)


def new_game(table):
    turn_to(table, "game").menu[0].children[-1].click()


def test_save_python_print_and_new_game_all_have_every_edit(make, monkeypatch):
    table = make()
    edited = edit_everything(table)
    page = turn_to(table, "rules")
    page.chips.act("section:file")
    assert "board=board" in page.list.html
    assert "deck=deck" in page.list.html
    page.files.buttons.act("save:")
    assert read_rules("variant.toml") == printed(table, monkeypatch) == edited
    assert table.tabs.current.players.value == 3
    new_game(table)
    assert (table.game.rules, len(table.game.players), len(table.games)) == (edited, 3, 2)
    assert (table.variant.edits(), html(table.tabs.notice).count("<button")) == ({}, 0)


def test_every_tab_says_what_waits_and_discarding_can_be_undone(make):
    table = make()
    notice = table.tabs.notice
    assert notice.html == ""
    edited = edit_everything(table)
    for name in table.tabs.kinds:
        turn_to(table, name)
        assert "Not yet in play: town, deck, number of players." in notice.html
    notice.act("discard:")
    assert (table.variant.rules, table.variant.players.value) == (Rules(hand_size=4), 4)
    assert "Discarded: town, deck" in notice.html
    notice.act("bring_back:")
    notice.act("put_in_play:")
    assert (table.game.rules, len(table.game.players), notice.html) == (edited, 3, "")


def test_painting_a_cell_back_leaves_nothing_to_hide_another_games_town(make):
    table = make(page="town")
    table.board.act("cell:a1")
    table.tabs.current.tools.act("brush:sidewalk")
    table.board.act("cell:a1")
    table.show(Game(Rules(board=make_town(2, 2))))
    assert table.tabs.current.text.value == str(make_town(2, 2))


@pytest.mark.slow
@pytest.mark.parametrize("text", [UNFINISHED, "", "p#~.h"])
def test_a_faulty_town_is_refused_everywhere_and_never_dropped(make, monkeypatch, text):
    table = make(page="town")
    table.tabs.current.text.value = text
    assert "Not playable yet: town" in table.tabs.notice.html
    for use in (
        lambda: turn_to(table, "rules").files.buttons.act("save:"),
        lambda: turn_to(table, "verdicts").switch.act("start:"),
        lambda: table.tabs.notice.act("put_in_play:"),
        lambda: new_game(table),
        lambda: printed(table, monkeypatch),
    ):
        use()
        assert "The edited town is not finished" in str(table.errors.pop())
    page = turn_to(table, "rules")
    page.chips.act("section:file")
    assert "is not finished" in page.list.html
    assert "pn-python" not in page.list.html
    assert (Path("variant.toml").exists(), len(table.games)) == (False, 1)
    table.set_lang("it")
    assert turn_to(table, "town").text.value.lower() == text


def test_unfinished_text_is_saved_opened_and_kept_from_the_brush(make):
    table = make(page="town")
    page = table.tabs.current
    for length in range(1, 5):
        page.text.value = UNFINISHED[:length]
    page.text.value = "p . ~ . h\n. . ~ x"
    table.board.act("cell:a1")
    assert "Finish it first" in str(table.errors.pop())
    page.files.buttons.act("save:")
    page.tools.act("undo:")
    assert (page.text.value, table.variant.edits()) == (str(Rules().board), {})
    page.files.buttons.act("open:")
    assert page.text.value == "p . ~ . h\n. . ~ x"
    Path("letter.txt").write_text("Dear Remo, here is the town.")
    open_file(page.files, "letter.txt")
    assert "letter.txt" in str(table.errors.pop())
    assert page.text.value == "p . ~ . h\n. . ~ x"


def test_a_variant_for_three_opens_at_a_table_of_four_over_an_earlier_edit(make):
    write_rules(FOR_THREE, "three.toml")
    table = make(page="town")
    table.tabs.current.text.value = UNFINISHED
    open_file(turn_to(table, "rules").files, "three.toml")
    assert (table.game.rules, len(table.game.players)) == (FOR_THREE, 3)
    assert "need 77 tiles" in table.banner.html
    assert "open with 3 players" in table.banner.html
    assert turn_to(table, "town").text.value == str(FOR_THREE.board)
    table.tabs.notice.act("bring_back:")
    assert table.tabs.current.text.value == UNFINISHED


def test_a_variant_that_nobody_can_be_dealt_opens_to_be_mended(make):
    greedy = FOR_THREE.replace(hand_size=9, house_rules=[Toll(5)])
    write_rules(greedy, "greedy.toml")
    table = make(page="rules", house_rules=[Toll])
    page = table.tabs.current
    open_file(page.files, "greedy.toml")
    assert (table.variant.rules, table.game.rules) == (greedy, Rules())
    assert "open, but not in play" in table.banner.html
    assert 'pn-altered" data-option="hand_size"' in page.list.html
    page.files.name.value = "again.toml"
    page.files.buttons.act("save:")
    assert read_rules("again.toml", house_rules=[Toll]) == greedy
    assert "cannot be dealt" in table.banner.html
    page.list.act("option:hand_size=3")
    table.tabs.notice.act("put_in_play:")
    assert table.game.rules == greedy.replace(hand_size=3)
    assert table.games[0].history == ()


@pytest.mark.parametrize(
    ("act", "wanted"), [("preset:balanced", preset("balanced")), ("reset_all:", Rules())]
)
def test_a_deck_goes_with_the_house_rule_that_plays_it(make, monkeypatch, act, wanted):
    table = make(CYCLING, page="rules")
    table.tabs.current.list.act(act)
    assert "no use for bicycle tiles" in table.banner.html
    assert (printed(table, monkeypatch), table.game.rules) == (wanted, CYCLING)
    table.tabs.notice.act("discard:")
    assert table.variant.rules == CYCLING


def test_tiles_left_idle_by_a_switch_are_pointed_out_before_printing(make):
    table = make(CYCLING, page="rules")
    table.tabs.current.list.act("house:Bicycles=False")
    assert "The deck has bicycle tiles" in table.tabs.current.list.html
    page = turn_to(table, "game")
    page.menu[4].children[-1].click()
    assert "No rule in force uses bicycle tiles" in page.printing.checks.html
    turn_to(table, "rules").list.act("preset:balanced")
    assert table.variant.rules == preset("balanced")
    turn_to(table, "deck").form.fields.act("undo:")
    assert table.variant.rules.deck == CYCLING.deck


def test_edits_come_back_whole_at_another_table(make):
    first, second = make(house_rules=[Toll]), make(house_rules=[Toll], page="town")
    assert first.variant.edits() == {}
    with pytest.warns(UserWarning, match="not in play"):
        first.variant.open(CYCLING.replace(hand_size=12, board=make_town(4, 3)))
    first.variant.change(house_rules=[Toll(5, ("blue",))])
    first.variant.players.set(2)
    turn_to(first, "town").text.value = UNFINISHED
    with second.transaction():
        second.variant.restore(json.loads(json.dumps(first.variant.edits())))
    assert second.variant.waiting() == first.variant.waiting()
    assert len(second.variant.waiting()) == 6
    assert second.tabs.current.text.value == UNFINISHED


@pytest.mark.parametrize(
    "bad",
    [
        {"deck": [[1, "car"]]},
        {"town": {"rows": ["P.H"]}},
        {"town": {"rows": ["P.~.H"], "unfinished": 3}},
        {"hand_size": 99},
        {"house_rules": ["Toll"]},
        {"colour": "red"},
    ],
)
def test_bad_edits_are_refused_and_change_nothing(make, bad):
    table = make()
    with pytest.raises(InputError):
        table.variant.restore({"players": 2} | bad)
    assert table.variant.edits() == {}


@pytest.mark.parametrize("name", ["rules", "what_if", "stage", "game"])
def test_a_tab_that_is_left_keeps_nothing_hidden(make, name):
    table = make()
    table.game.change_rules(movement="exact")

    def secrets():
        seeds = str(page.earlier.options) if name == "game" else ""
        return re.findall(r"#\d+|seed", html(page) + seeds)

    page = turn_to(table, name)
    assert secrets()
    turn_to(table, "players")
    assert not secrets()
    turn_to(table, name)
    assert secrets()
