"""Clicks as the page sends them, each with the frame that it was made on; and sharing a screen."""

import logging
from dataclasses import dataclass

import pytest

from pensionati import HouseRule
from pensionati.words import Text, warn
from tests.engine.scenes import scene
from tests.widgets.table.helpers import click, page, shown


def later(surface, act, **more):
    """A click that is made now, and reaches the kernel when it is called."""
    message = {"act": act, "seen": surface.frame["serial"], **more}
    return lambda: surface._heard(message, [])


def moves(table):
    return [str(entry.move) for entry in table.game.history]


class TestMoments:
    def test_a_click_is_not_played_in_a_later_position(self, table):
        it = table(scene("walk1", "walk1", tiles_per_turn=1), layers=["reach"])
        clicks = [later(it.board, "cell:b1"), later(it.board, "cell:a2")]
        for arrive in clicks:
            arrive()
        assert moves(it) == ["walk #1 b1"]
        later(it.board, "cell:a2")()
        assert moves(it) == ["walk #1 b1", "walk #11 a2"]

    def test_but_one_that_plays_nothing_counts_there_too(self, table):
        it = table(scene("walk1, walk1, walk1", tiles_per_turn=3))
        click(it, "tile:1", "cell:b1")
        second, third = (f"tile:{id}" for id in it.viewpoint.position.hands["red"])
        click(it, second)
        hand = it.hand_panel.surface
        clicks = [later(it.board, "cell:c1"), later(hand, second), later(hand, third)]
        for arrive in (*clicks, later(it.board, "cell:c2"), later(hand, "move:end")):
            arrive()
        assert (len(moves(it)), it.decision.picked) == (2, (third,))

    def test_unless_it_has_come_to_mean_a_move(self, table):
        at = {"red": "c2", "blue": "c3"}
        game = scene("mug", "cane, walk1", at=at, street={"d3": "red"})
        it = table(game)
        cane = next(tile for tile in it.viewpoint.hand("blue") if tile.action == "cane")
        arrive = later(it.hand_panel.surface, f"tile:{cane.id}")
        it.play("mug #1 blue")
        arrive()
        assert moves(it) == ["mug #1 blue"]
        later(it.hand_panel.surface, f"tile:{cane.id}")()
        assert moves(it)[1:] == [f"cane #{cane.id}"]

    def test_nor_is_one_played_in_a_position_that_a_cell_has_made_and_is_not_yet_drawn(self, table):
        it = table(scene("walk1", "walk1", tiles_per_turn=1), layers=["reach"])
        it.game.unobserve(it._game_changed)
        it.game.play("walk #1 b1")
        later(it.board, "cell:a2")()
        assert moves(it) == ["walk #1 b1"]

    def test_a_tab_takes_a_click_whatever_was_played_meanwhile(self, table):
        it = table(scene("walk1, walk1"), page="paths")
        click(it, "tile:1")
        it.layers.toggle("route")
        arrive = later(it.tabs.current.surface, "layer:danger")
        click(it, "cell:b1")
        arrive()
        assert it.layers.on == {"route", "danger"}

    def test_edits_may_follow_each_other_before_any_is_drawn(self, table):
        it = table(scene("walk1"), page="stage")
        acts = ("player:red", "cell:a1", "player:blue", "cell:c3")
        for arrive in [later(it.board, act) for act in acts]:
            arrive()
        assert it.game.position()["pawns"] == {"red": "a1", "blue": "c3"}

    def test_a_control_that_has_gone_takes_no_click(self, table):
        it = table(scene("walk1"), page="stage")
        arrive = later(it.tabs.current.pieces, "turn:blue")
        it.view = "players"
        arrive()
        assert it.game.to_move == "red"

    def test_a_stepper_takes_every_press_up_to_its_end(self, table):
        it = table(scene("walk1"), page="stage")
        arrive = later(it.tabs.current.pieces, "lost:red=1", repeat="lost:red+")
        for count in (1, 2, 3, 4, 5, 5):
            arrive()
            assert it.game.position()["lost"]["red"] == count


def test_a_tap_on_another_place_previews_that_one_and_a_mouse_plays_at_once(table):
    it = table(scene("walk1, walk1"), layers=["preview"])
    later(it.hand_panel.surface, "tile:1", touch=True)()
    for lane in ("d1 down", "h1 down", "d1 down"):
        later(it.board, f"lane:{lane}", touch=True)()
        assert (it.layers.held, moves(it)) == (f"lane:{lane}", [])
    later(it.board, "lane:h1 down")()
    assert moves(it) == ["push #1 h1 down"]
    assert "preview" not in it.hand_panel.surface.html


class TestSharedScreen:
    @pytest.fixture
    def mugged(self):
        at = {"red": "c2", "blue": "c3"}
        game = scene("mug, walk1 $20", "walk2 $77, walk2 $77", "walk1", at=at, street={"d3": "red"})
        game.play("mug #1 blue")
        return game

    def test_a_hand_is_covered_through_a_bots_turn(self, table):
        it = table(scene("walk1, cane $20", "cane", "cane"), view="players", bots={"blue": "racer"})
        click(it, "reveal:red", "tile:1", "cell:b1")
        assert "€20" in shown(it)
        click(it, "move:end")
        assert (it.game.to_move, "€20" in shown(it)) == ("blue", False)

    def test_a_victim_sees_the_loss_and_the_bot_waits(self, table, mugged):
        mugged.undo()
        it = table(mugged, view="players")
        it.play("mug #1 blue")
        it.set_bot("red", "racer")
        click(it, "reveal:blue", "move:yield")
        assert "You lost walk 2 (€77)." in it.hand_panel.surface.html
        assert (mugged.to_move, it.seats.thinking) == ("red", False)
        with it.lock:
            click(it, "cover:")
            assert ("€77" in shown(it), it.seats.thinking) == (False, True)

    def test_a_loss_is_told_again_until_its_owner_next_plays(self, table, mugged):
        it = table(mugged, view="players")
        it.play("yield", "end")
        click(it, "reveal:blue")
        assert "You lost walk 2 (€77)." in it.hand_panel.surface.html
        it.play(next(move for move in mugged.legal_moves() if move.kind == "walk"))
        assert "You lost" not in it.hand_panel.surface.html

    def test_a_covered_hand_takes_no_move_and_gives_no_hint(self, table):
        it = table(scene("walk1 $20"), view="players")
        click(it, "move:walk #11 b1", "move:walk #1 b1", "hint:")
        assert (moves(it), it.decision.hints, it.banner.html) == ([], None, "")


class TestWithholding:
    @dataclass(frozen=True)
    class Fragile(HouseRule):
        def after_move(self, draft, move):
            raise KeyError("the secret")

    def test_an_error_is_told_in_full_only_in_the_designers_view(self, table, caplog):
        it = table(scene("walk1", house_rules=[self.Fragile()]), view="players")
        with caplog.at_level(logging.INFO):
            click(it, "reveal:red", "tile:1", "cell:b1")
        assert "Fragile" in it.banner.html
        assert "secret" not in it.banner.html + caplog.text
        assert "secret" in str(it.errors.pop())
        it.timeline.view.value = "designer"
        assert "secret" in it.banner.html
        it.view = "players"
        assert "secret" not in it.banner.html

    def test_so_are_the_details_of_a_warning(self, table):
        it = table(scene("walk1"), view="players")
        it.guard(lambda: warn(Text("hand_panel.hint"), "the secret"))()
        assert ("Hint" in it.banner.html, "secret" in it.banner.html) == (True, False)
        it.timeline.view.value = "designer"
        assert "secret" in it.banner.html

    def test_a_mistake_in_what_was_typed_is_told_to_players(self, table):
        it = table(scene("walk1"), view="players")
        tab = page(it, "game")
        tab.seed.value = "seven"
        tab.children[0].children[-1].click()
        assert "whole number" in it.banner.html
        it.errors.clear()
