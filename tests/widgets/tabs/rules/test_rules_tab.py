"""The Rules tab."""

from html import escape
from pathlib import Path

import pytest

from pensionati import (
    OPTIONS,
    Bicycles,
    Deck,
    DockStragglers,
    Game,
    HouseRule,
    InputError,
    Rules,
    StayOutside,
    Table,
    make_town,
    preset,
    read_game,
    write_game,
    write_rules,
)
from pensionati.widgets.core.visit import Visit, visiting
from tests.engine.scenes import scene
from tests.widgets.tabs.helpers import Toll, html, open_file


@pytest.mark.slow
@pytest.mark.parametrize("lang", ["en", "it"])
def test_every_option_is_listed_can_be_set_and_can_be_reset(open_table, lang):
    table, page = open_table(Game(seed=1), "rules", lang=lang)
    for name, option in OPTIONS.items():
        assert escape(option.help(lang)) in page.list.html
        other = next(value for value in option.values if value != option.default)
        page.list.act(f"option:{name}={other}")
        assert table.game.rules.differences() == {name: other}
        assert f'pn-altered" data-option="{name}"' in page.list.html
        page.list.act(f"reset:{name}")
        assert "pn-altered" not in html(page)
    assert len(table.game.history) == 2 * len(OPTIONS)


def test_a_change_keeps_the_picked_tile_and_says_what_it_did(open_table):
    table, page = open_table(scene("walk2", at={"red": "a1"}), "rules")
    table.board.act("tile:1")
    page.list.act("option:movement=exact")
    assert {act for act in table.decision.lit if "cell" in act} == {"cell:c1", "cell:a3"}
    assert "2 moves now illegal" in page.effect.html
    assert "walk #1 b1" in page.effect.html
    table.board.act("key:ArrowLeft")
    assert (table.game.rules.movement, "illegal" in page.effect.html) == ("up_to", False)


@pytest.mark.parametrize("typed", ["-5", "", "2.5", "nan"])
def test_a_refused_value_is_wiped_from_its_field(open_table, typed):
    table, page = open_table(Game(seed=1), "rules")
    shown = page.list.html
    page.list.act(f"option:arrival_bonus={typed}")
    assert "from 0 to 10000" in str(table.errors.pop())
    assert table.game.history == ()
    assert page.list.html != shown


def test_the_changed_options_can_be_seen_alone_and_reset_together(open_table):
    rules = Rules(hand_size=4, tie="shared", house_rules=[Bicycles()])
    table, page = open_table(Game(rules, seed=1), "rules")
    page.actions.act("section:changed")
    assert page.list.html.count('class="pn-option') == 3
    assert "The deck has no bicycle tile yet" in page.list.html
    page.actions.act("reset_all:")
    assert (table.game.rules, len(table.game.history), page.section) == (Rules(), 1, "all")


def test_house_rules_are_switched_and_remember_their_parameters(open_table):
    table, page = open_table(Game(seed=1), "rules", house_rules=[Toll])
    for act in ("parameter:Toll fee=5", "parameter:Toll exempt=('blue',)"):
        page.list.act(act)
    assert table.game.history == ()
    for act in ("house:Toll=True", "house:DockStragglers=True", "parameter:Toll doubled=True"):
        page.list.act(act)
    assert table.game.rules.house_rules == (Toll(5, ("blue",), True), DockStragglers())
    assert "&lt;b&gt;but the exempt" in page.list.html
    for act in ("parameter:DockStragglers per_step=-1", "parameter:Toll exempt=open('x')"):
        page.list.act(act)
        assert isinstance(table.errors.pop(), InputError)
    page.list.act("house:Toll=False")
    page.list.act("house:Toll=True")
    assert table.game.rules.house_rules == (DockStragglers(), Toll(5, ("blue",), True))


def test_a_rule_that_raises_is_named_and_stays_off(open_table):
    broken = type("Broken", (HouseRule,), {"why_not_move": lambda *_: 1 / 0})
    table, page = open_table(Game(seed=1), "rules", house_rules=[broken])
    page.list.act("house:Broken=True")
    assert "The house rule Broken failed" in table.banner.html
    assert (len(table.errors), table.game.history) == (1, ())
    table.errors.clear()


def test_a_missing_rule_is_listed_and_can_be_switched_off(open_table):
    write_game(Game(Rules(house_rules=[Toll(5)]), seed=1), "game.json")
    table, page = open_table(read_game("game.json"), "rules")
    assert "house_rules=[Toll]" in page.list.html
    page.list.act("house:Toll=False")
    assert table.game.legal_moves()


def test_a_variant_is_saved_shown_as_python_and_loaded(open_table):
    table, page = open_table(Game(Rules(hand_size=4), seed=1), "rules")
    page.chips.act("section:file")
    assert "rules = Rules(hand_size=4)" in page.list.html
    page.files.buttons.act("save:")
    page.actions.act("reset_all:")
    page.files.buttons.act("open:")
    assert (table.game.rules, len(table.game.history)) == (Rules(hand_size=4), 2)
    first = table.game
    write_rules(Rules(board=make_town(2, 2)), "small.toml")
    open_file(page.files, "small.toml")
    assert (table.game.rules.board, table.games[0]) == (make_town(2, 2), first)


def test_comments_outlast_an_edit_and_the_hosts_reach_no_visitor(open_table):
    Path("rules.toml").write_text("hand_size = 4  # Five was too many.", "utf-8")
    table, page = open_table(Game(seed=1), "rules")
    with visiting(Visit()):
        _, served = open_table(Game(seed=1), "rules")
    assert b"too many" not in served._dump("rules.toml")
    open_file(page.files, "rules.toml")
    page.change(hand_size=3)
    table.variant.adopt_settings(Rules(hand_size=2))
    page.files.name.value = "copy.toml"
    page.files.buttons.act("save:")
    assert "hand_size = 2  # Five was too many.\n" in Path("copy.toml").read_text("utf-8")


def test_the_mended_preset_suits_the_table_and_its_deck_comes_and_goes_with_it():
    table = Table(Game(players=2, seed=1), page="rules")
    table.tabs.current.list.act("preset:mended")
    assert "another deck" in table.banner.html
    table.tabs.notice.act("put_in_play:")
    assert table.game.rules == preset("mended", players=2)
    assert 'aria-pressed="true">Mended<' in table.tabs.current.list.html
    table.tabs.current.list.act("preset:as_written")
    assert table.variant.rules == Rules()
    table.close()


def test_a_click_loads_a_preset_and_keeps_the_deck():
    deck = Deck(tile for tile in Rules().deck if tile.id != 72)
    rules = Rules(deck=deck, hand_size=4, house_rules=[StayOutside()])
    table = Table(Game(rules, seed=1), page="rules")
    listed = table.tabs.current.list
    assert 'aria-pressed="true">Balanced<' not in listed.html
    listed.act("preset:balanced")
    assert table.game.rules == preset("balanced").replace(deck=deck)
    assert 'aria-pressed="true">Balanced<' in listed.html
    listed.act("preset:as_written")
    assert table.game.rules == Rules(deck=deck)
    table.game.undo()
    table.game.undo()
    assert (table.game.rules, table.errors) == (rules, [])
    table.close()
