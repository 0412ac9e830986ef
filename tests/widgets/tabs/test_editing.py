"""The tabs that change rules, position, town and deck, driven by the acts that clicks report."""

from dataclasses import dataclass
from html import escape

import pytest

from pensionati import (
    OPTIONS,
    Bicycles,
    Deck,
    DeckEditor,
    DockStragglers,
    Game,
    HouseRule,
    InputError,
    Rules,
    Table,
    Tile,
    make_town,
    read_game,
    write_deck,
    write_game,
    write_rules,
)
from pensionati.widgets.core.surface import HtmlSurface
from tests.engine.scenes import every_tile, play, scene


@pytest.fixture
def open_table(tmp_path, monkeypatch):
    """Opens a table at a tab, and sees afterwards that no error went unread."""
    monkeypatch.chdir(tmp_path)
    tables = []

    def opened(game, page, **options):
        tables.append(table := Table(game, page=page, **options))
        return table, table.tabs.current

    yield opened
    for table in tables:
        assert table.errors == []
        table.close()


def turn_to(table, name):
    table.tabs.strip.act(f"page:{name}")
    return table.tabs.current


def html(widget):
    own = widget.html if isinstance(widget, HtmlSurface) else ""
    return own + "".join(map(html, getattr(widget, "children", ())))


def open_file(files, name):
    files.name.value = name
    files.buttons.act("open:")


@dataclass(frozen=True)
class Toll(HouseRule):
    """Everyone <b>but the exempt</b> pays."""

    fee: int
    exempt: tuple = ("red",)
    doubled: bool = False

    def money(self, position, colour, money):
        return money - self.fee * (colour not in self.exempt)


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


def test_the_replay_is_stepped_through_and_played_on(open_table):
    game = scene("walk1, walk3")
    play(game, "walk #1 b1", "walk #2 c1")
    table, page = open_table(game, "what_if")
    assert "Change a rule" in page.notice.html
    game.change_rules(movement="exact")
    turn_to(table, "what_if")
    assert "The games part at move 2" in page.story.html
    red = [next(p[2] for p in b.content["pieces"] if p[0] == "red") for b in page.boards.values()]
    assert red == [2, 1]
    table.board.act("key:ArrowLeft")
    assert "the two games are alike" in page.story.html
    page.story.act("play:")
    assert table.games == [game, table.game]
    assert (table.game.start.position.rules.movement, len(table.game.history)) == ("exact", 1)


def test_a_replay_that_cannot_be_dealt_says_so(open_table):
    game = Game(seed=1)
    game.change_rules(hand_size=9)
    _, page = open_table(game, "what_if")
    assert "need 76 tiles; the deck has 72" in html(page)


@pytest.mark.parametrize("name", ["rules", "what_if", "stage"])
def test_the_players_view_gives_no_tile_away(open_table, name):
    game = scene("walk2, walk2", at={"red": "a1"})
    play(game, "walk #1 b1")
    game.change_rules(movement="exact")
    table, page = open_table(game, name)
    assert "#2" in html(page)
    table.view = "players"
    assert "#2" not in html(page)
    assert "data-picture" not in html(page)
    assert table.board.content["labels"] == []
    table.board.act("cell:a1")
    table.board.act("cell:a2")
    assert len(game.history) == 2


def test_a_position_is_staged_by_clicks(open_table):
    table, page = open_table(scene("walk2, mug", "cane, light"), "stage")
    game, tiles = table.game, every_tile(table.game.position())

    def clicks(*acts):
        for act in acts:
            (table.board if act.startswith("cell") else page.pieces).act(act)
        return game.position()

    assert clicks("player:blue", "cell:c3", "cell:c3", "cell:e3")["pawns"]["blue"] == "e3"
    assert clicks("tile:1", "cell:d1")["hands"]["red"] == [2, 101]
    assert clicks("cell:d1", "cell:h1")["street"]["h1"] == 1
    assert clicks("tile:2", "tile:11")["hands"] == {"red": [11, 101], "blue": [2, 12]}
    assert clicks("cell:h1", "give:blue")["hands"]["blue"] == [1, 2, 12]
    assert clicks("tile:12", "bag:")["hands"]["blue"] == [1, 2]
    assert clicks("tile:12", "tile:11")["hands"]["red"] == [12, 101]
    now = clicks("turn:blue", "lost:red=2", "count:round=4", "done:")
    assert (now["to_move"], now["lost"]["red"], now["round"]) == ("blue", 2, 4)
    assert every_tile(now) == tiles
    table.board.act("tile:1")
    table.board.act("cell:f3")
    assert game.position()["pawns"]["blue"] == "f3"


def test_a_town_is_painted_and_typed_with_checks_on_the_way(open_table):
    table, page = open_table(Game(seed=1), "town")
    for cell in ("b1", "a2", "c2", "b3"):
        table.board.act(f"cell:{cell}")
    assert "The post office at b2 has no door" in page.checks.html
    assert "disabled" in page.foot.html.split("start:")[1]
    assert page.text.value.startswith(".#.~")
    page.files.buttons.act("save:")
    page.tools.act("undo:")
    assert "has no door" not in page.checks.html
    page.files.buttons.act("open:")
    assert "has no door" in page.checks.html
    page.text.value = "p . ~ . h\n. . ~"
    assert "has 3 cells" in page.checks.html
    page.text.value = typed = "p . ~ . h\n. . ~ . ."
    assert (page.text.value, "pn-fault" in page.checks.html) == (typed, False)
    page.foot.act("start:")
    assert (table.game.rules.board.rows, len(table.games)) == (("P.~.H", "..~.."), 2)


def test_a_bigger_town_waits_for_a_bigger_deck_even_across_languages(open_table):
    table, town = open_table(Game(Rules(tie="shared"), seed=1), "town")
    town.tools.act("plan:across=4")
    assert "The streets and four hands need 77 tiles; the deck has 72." in town.checks.html
    table.set_lang("it")
    form = turn_to(table, "deck").form
    for act in ("tile:3", "every:=True", "copy:", "field:action=bicycle", "start:"):
        form.fields.act(act)
    rules = table.game.rules
    assert (rules.board, rules.tie, len(rules.deck)) == (make_town(4, 3), "shared", 78)
    assert len({tile.colour for tile in rules.deck if tile.action == "bicycle"}) == 6
    assert table.games[0].rules == Rules(tie="shared")


def test_the_deck_editor_edits_undoes_and_reloads_afresh(tmp_path):
    editor = DeckEditor(Rules(hand_size=4))
    form, file = editor.form, tmp_path / "deck.csv"
    for act in ("tile:3", "field:money=70", "field:steps=4", "field:colour=", "field:vehicle=bus"):
        form.fields.act(act)
    assert editor.rules.deck[3] == Tile(3, "bus", None, "walk", 4, 70)
    assert "€2,390" in form.tiles.html
    form.fields.act("field:money=-1")
    assert "The money of tile 3" in str(editor.errors.pop())
    form.fields.act("remove:")
    assert 3 not in editor.deck
    form.fields.act("undo:")
    assert editor.deck[3].money == 70
    for money in (10, 20):
        write_deck(Deck([Tile(1, "car", "red", "mug", money=money)]), file)
        open_file(form.files, str(file))
        assert editor.deck[1].money == money
    assert "need 56 tiles; the deck has 1" in form.checks.html
    assert editor.errors == []
    editor.close()


def test_a_huge_deck_is_shown_a_page_at_a_time():
    editor = DeckEditor(Deck(Tile(id, "car", "red", "mug") for id in range(2000)))
    editor.form.tiles.act("more:red=26")
    assert "27–52 of 2000" in editor.form.tiles.html
    editor.form.tiles.act("tile:30")
    editor.form.tiles.act("copy:")
    assert "The limit is 2000" in str(editor.errors.pop())
    editor.close()
