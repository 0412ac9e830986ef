"""The table without a browser: clicks go in as the page sends them, and frames come out."""

import gc
import logging
import random
import re
import threading
from dataclasses import dataclass

import ipywidgets
import pytest
from matplotlib.figure import Figure

from pensionati import Game, HouseRule, InputError, Table, read_game
from tests.engine.scenes import any_kind, played, random_game, scene
from tests.widgets.table.helpers import click, eventually, make, marked, page, shown


@pytest.fixture
def street_corner():
    return scene("walk1 $20, mug $10, light", "cane $77", at={"red": "c2"}, street={"d2": "blue"})


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
def test_any_move_of_any_variant_can_be_clicked(table, seed):
    rng = random.Random(seed)
    game = random_game(rng, house_rules=True)
    it = table(game, lang=("en", "it")[seed % 2])
    while not game.result and len(game.history) < 25:
        make(it, any_kind(game, rng))


def test_a_picked_tile_lights_its_squares_and_the_lane_ends(table, street_corner):
    it = table(street_corner)
    assert marked(it, "lit") == set()
    click(it, "tile:1")
    lanes = {f"lane:{cell} {way}" for cell, way in street_corner.rules.board.lanes}
    assert marked(it, "lit") == {"cell:c1", "cell:c3"} | lanes


@pytest.mark.parametrize("way_out", ["cancel:", "key:Escape", "tile:1"])
def test_a_half_made_move_can_be_cancelled(table, street_corner, way_out):
    it = table(street_corner)
    click(it, "tile:1", way_out)
    assert (marked(it, "lit"), street_corner.history) == (set(), ())


def test_an_unlit_place_says_why_not_and_marks_the_tile_in_the_way(table, street_corner):
    it = table(street_corner)
    click(it, "tile:1", "cell:e2")
    assert street_corner.why_not("walk #1 e2") in it.hand_panel.surface.html
    assert marked(it, "blocked") == {"cell:d2"}
    click(it, "cell:c1")
    assert (marked(it, "blocked"), str(street_corner.entry.move)) == (set(), "walk #1 c1")


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_no_click_is_a_fault(table, seed):
    rng = random.Random(seed)
    game = random_game(rng, house_rules=True)
    it = table(game, view=("designer", "players")[seed % 2])
    places = [act for act, _, _ in it.board.spots] + [f"player:{c}" for c in game.players]
    for _ in range(150):
        hand = game.entry.position.hands.get(game.to_move, ())
        keys = ["key:ArrowLeft", "key:ArrowRight", "cancel:", f"reveal:{game.to_move}"]
        choices = rng.choice([places, keys, it.decision.lit, [f"tile:{id}" for id in hand]])
        click(it, rng.choice(choices or places))
    assert len(game.entries) > 1


def test_the_count_is_shown_with_why_the_winner_won(table):
    game = scene("walk1, cane $10", "cane $50", at={"red": "j9"})
    it = table(game)
    click(it, "tile:1", "cell:j10")
    assert "Blue wins" in it.hand_panel.surface.html
    assert game.result.sentence() in it.hand_panel.surface.html


class TestPlayersView:
    def test_the_hand_is_covered_until_its_owner_asks_and_again_between_seats(
        self, table, street_corner
    ):
        it = table(street_corner, view="players")
        assert "€" not in shown(it)
        click(it, "tile:1")
        assert marked(it, "lit") == set()
        click(it, "reveal:red")
        assert "€20" in shown(it)
        assert "€77" not in shown(it)
        click(it, "tile:3", "lane:h1 down", "move:end")
        assert "€" not in shown(it)

    def test_what_is_shown_does_not_change_with_the_hidden_tiles(self, table):
        def seen(blue):
            it = table(scene("walk1, walk1", blue), view="players")
            click(it, "reveal:red", "tile:1", "cell:b1")
            for name in ("moves", "game"):
                page(it, name)
            return shown(it), it.board.content["pieces"], it.board.content["overlays"]

        assert seen("cane $77 green") == seen("mug $5 bus:")

    def test_one_switch_shows_all(self, table, street_corner):
        it = table(street_corner, view="players")
        it.timeline.view.value = "designer"
        assert "€77" in shown(it)

    def test_one_person_among_bots_is_never_covered(self, table, street_corner):
        it = table(street_corner, view="players", bots={"blue": "racer"})
        assert "€20" in shown(it)
        assert "€77" not in shown(it)


class TestTimeline:
    def test_keys_and_the_slider_move_through_history(self, table):
        game = played(Game(seed=1), 6)
        it, line = table(game), game.history
        click(it, "key:ArrowLeft", "key:ArrowLeft", "key:ArrowRight")
        assert (game.entry, it.timeline.count.value) == (line[4], "5 / 6")
        it.timeline.slider.value = 2
        assert game.entry is line[1]
        assert line[1].sentence() in it.timeline.told.html
        click(it, "key:Home")
        assert game.history == ()
        click(it, "key:End")
        assert game.history == line

    def test_the_old_line_stays_within_reach(self, table, street_corner):
        it = table(street_corner)
        click(it, "tile:1", "cell:c1", "key:ArrowLeft", "tile:1", "cell:c3")
        assert len(it.timeline.lines.options) == 2
        it.timeline.lines.value = 0
        assert str(street_corner.entry.move) == "walk #1 c1"

    @pytest.mark.usefixtures("hurry")
    def test_autoplay_runs_from_the_start_to_the_end_and_stops(self, table):
        game = played(Game(seed=1), 4)
        it, visited = table(game), []
        game.observe(lambda game: visited.append(len(game.history)))
        it.timeline.autoplay.click()
        eventually(lambda: visited[-1:] == [4] and not it.timeline.playing)
        assert visited == [0, 1, 2, 3, 4]


class TestGameTab:
    def test_a_new_game_keeps_the_rules_and_the_old_game(self, table):
        old = Game(seed=1)
        old.change_rules(hand_size=3)
        it = table(old)
        tab = page(it, "game")
        tab.players.value, tab.seed.value = 2, " 9 "
        tab.children[0].children[-1].click()
        assert it.game.position() == Game(old.rules, players=2, seed=9).position()
        tab.earlier.value = 0
        assert it.game is old

    def test_save_asks_before_it_replaces_and_open_brings_the_game_back(
        self, table, tmp_path, monkeypatch
    ):
        monkeypatch.chdir(tmp_path)
        game = played(Game(seed=1), 3)
        it = table(game)
        files = page(it, "game").files
        files.buttons.act("save:")
        click(it, "key:Home")
        files.buttons.act("save:")
        assert len(read_game("game.json").history) == 3
        files.buttons.act("open:")
        assert it.game is not game
        assert len(it.game.history) == 3

    def test_a_file_that_is_no_game_gets_a_banner(self, table, tmp_path, monkeypatch):
        monkeypatch.chdir(tmp_path)
        (tmp_path / "game.json").write_text("<b>hello</b>")
        game = Game(seed=1)
        it = table(game)
        page(it, "game").files.buttons.act("open:")
        assert isinstance(it.errors.pop(), InputError)
        assert "game.json" in it.banner.html
        assert it.game is game

    def test_the_language_changes_in_mid_game(self, table, street_corner):
        it = table(street_corner)
        page(it, "game").language.value = "it"
        assert "Tocca a Rosso" in shown(it)


class TestBots:
    @pytest.mark.usefixtures("hurry")
    def test_a_bot_answers_and_can_be_switched_in_mid_game(self, table, street_corner):
        it = table(street_corner)
        click(it, "tile:1", "cell:c1", "move:end")
        page(it, "game").seats["blue"].value = "racer"
        eventually(lambda: street_corner.to_move == "red")
        assert street_corner.entry.who == "blue"

    @pytest.mark.usefixtures("hurry")
    def test_the_table_answers_while_a_bot_thinks_and_a_stale_move_is_dropped(
        self, table, street_corner
    ):
        asked, go_on = threading.Event(), threading.Event()
        thinkers = []

        def slow(view, rng):
            thinkers.append(threading.current_thread())
            asked.set()
            go_on.wait(30)
            return view.legal_moves()[0]

        it = table(street_corner, bots={"blue": slow})
        click(it, "tile:1", "cell:c1", "move:end")
        assert asked.wait(30)
        click(it, "key:Home")
        go_on.set()
        thinkers[0].join(30)
        assert (street_corner.history, len(street_corner.entries)) == ((), 3)

    @pytest.mark.usefixtures("hurry")
    @pytest.mark.parametrize("answer", [lambda: 1 / 0, lambda: "walk #1 k11"])
    def test_a_bot_that_fails_is_named_once(self, table, street_corner, answer):
        def clumsy(view, rng):
            return answer()

        it = table(street_corner, bots={"red": clumsy})
        eventually(lambda: "clumsy" in it.banner.html)
        assert (len(it.errors), it.seats.thinking, street_corner.history) == (1, False, ())
        it.errors.clear()

    def test_a_hint_offers_legal_moves_to_click(self, table):
        game = Game(seed=7)
        it = table(game)
        click(it, "hint:")
        eventually(lambda: 'pn-hint"' in it.hand_panel.surface.html)
        offered = re.findall(r'data-act="(move:[^"]+)"', it.hand_panel.surface.html)
        assert len(offered) == 3
        assert "#" not in "".join(re.findall(r"<b>(.*?)</b>", it.hand_panel.surface.html))
        click(it, offered[0])
        assert f"move:{game.entry.move}" == offered[0]


def test_moves_from_another_cell_show_up(table):
    game = Game(seed=1)
    it = table(game)
    played(game, 9)
    eventually(lambda: it.timeline.count.value == "9 / 9")


def test_an_error_is_a_banner_is_logged_and_leaves_the_game_as_it_was(table, caplog):
    @dataclass(frozen=True)
    class Fragile(HouseRule):
        def why_not_move(self, position, move):
            if position.pawn("red") == "b1":
                raise RuntimeError("<script>oops</script>")

    game = scene("walk1, walk1", house_rules=[Fragile()])
    it, before = table(game), game.position()
    with caplog.at_level(logging.ERROR):
        click(it, "tile:1", "cell:b1")
    assert "Fragile" in str(it.errors.pop())
    assert "&lt;script&gt;oops" in it.banner.html
    assert "Traceback" in caplog.text
    assert (game.position(), len(game.entries)) == (before, 1)
    click(it, "cancel:", "tile:1", "cell:a2")
    assert (it.banner.html, str(game.entry.move)) == ("", "walk #1 a2")


@pytest.mark.slow
def test_a_closed_table_leaves_no_widget_figure_or_observer():
    game = Game(seed=1)

    def left_after_a_table():
        it = Table(game)
        for kind in it.tab_kinds:
            page(it, kind.name)
        it.set_lang("it")
        it._repr_mimebundle_()
        it.close()
        assert it.errors == []
        del it
        gc.collect()
        figures = sum(isinstance(thing, Figure) for thing in gc.get_objects())
        return len(ipywidgets.widgets.widget._instances), figures, len(game._observers)

    first = left_after_a_table()
    assert left_after_a_table() == first
    assert first[2] == 0


@pytest.mark.parametrize(
    "options", [{"lang": "fr"}, {"view": "all"}, {"bots": {"red": "racr"}}, {"page": "help"}]
)
def test_bad_arguments(options):
    with pytest.raises(InputError):
        Table(Game(seed=1), **options)


def test_a_saved_table_is_a_still_picture(table):
    assert table(Game(seed=1))._repr_mimebundle_()["image/png"].startswith("iVBOR")


@pytest.mark.parametrize("bots", ["racer", ["racer"] * 4])
def test_bots_not_given_by_colour_are_refused(bots):
    with pytest.raises(InputError, match=r'bots=\{"blue"'):
        Table(bots=bots)
