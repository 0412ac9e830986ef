import io
import queue
import threading
from dataclasses import dataclass

import pytest
from PIL import Image

from pensionati import Game, HouseRule, Rules, Table, bots, reach, write_html
from pensionati.publish import gif
from pensionati.widgets.table.layers import SWITCHES
from pensionati.widgets.tabs.paths import replay_bar
from tests.paths.scenes import CaneStopsTraffic, twin


def at_the_kerb(*house_rules):
    """Red on c2, with a blue car on d2 and a red one a cell up the lane."""
    game = Game(Rules(house_rules=house_rules), players=2, seed=1)
    street = {"d1": 2, "d2": 14, "d3": 15, "c4": 16, "h5": 12}
    game.stage(to_move="red", pawns={"red": "c2"}, street=street, hands={"red": [1, 7, 9]})
    return game


@pytest.fixture
def open_table():
    tables = []

    def make(game, **options):
        tables.append(Table(game, page="paths", **options))
        return tables[-1]

    yield make
    for table in tables:
        table.close()
        assert not table.errors


def test_a_switch_puts_a_layer_on_the_board_with_its_legend(open_table):
    table = open_table(at_the_kerb())
    page, plain = table.tabs.current.surface, len(table.board.content["overlays"])
    page.act("layer:danger")
    assert len(table.board.content["overlays"]) == plain + 1
    assert "Red can be mugged here" in page.html
    page.act("colour:blue")
    assert "Blue can be mugged here" in page.html
    page.act("layer:danger")
    assert len(table.board.content["overlays"]) == plain
    assert "can be mugged" not in page.html


def test_pointing_shows_the_way_to_a_cell_and_a_click_plays_it(open_table):
    game = at_the_kerb()
    table = open_table(game, layers="reach")
    assert table.board.content["pointable"] == [f"cell:{cell}" for cell in reach(game)]
    table.board.act("point:cell:e2")
    assert table.layers.shown["pointed"].summary.startswith("e2 for €30: push ")
    assert len(game.history) == 1
    table.board.act("cell:e2")
    assert [str(entry.move) for entry in game.history[1:]] == ["push #7 d1 down", "walk #1 e2"]
    assert "pointed" not in table.layers.shown
    assert {"red", "d1", "d11"} <= table.board.content["slides"].keys()


def test_reach_makes_way_for_a_move_that_is_being_picked(open_table):
    table = open_table(at_the_kerb(), layers="reach")
    table.board.act("tile:1")
    table.board.act("cell:e2")
    assert "reach" not in table.layers.shown
    assert len(table.game.history) == 1
    assert table.decision.refusal


def test_a_click_aims_the_route_and_a_second_leads_it_home_again(open_table):
    table = open_table(at_the_kerb(), layers="route")
    table.board.act("cell:a1")
    assert table.layers.shown["route"].summary.startswith("Red is 3 steps from a1")
    table.board.act("cell:a1")
    assert "the home" in table.layers.shown["route"].summary


def test_pointing_at_a_push_or_a_swap_previews_it(open_table):
    game = at_the_kerb()
    game.stage(hands={"red": [7, 10]})
    table = open_table(game, layers="preview")
    for act in ("tile:7", "point:lane:d1 down"):
        table.board.act(act)
    assert table.layers.shown["pointed"].tips["d2"] == (
        "d2 would open to Red. d2 would close to Blue."
    )
    for act in ("tile:10", "cell:h5", "point:cell:d2"):
        table.board.act(act)
    assert table.layers.shown["pointed"].tips["d2"] == "d2 would open to Red."
    assert len(game.history) == 2


def test_trails_follow_the_timeline(open_table):
    table = open_table(at_the_kerb(), layers="trails")
    table.play("walk #1 c1")
    assert "cell:c1" in table.board.content["tips"]
    table.board.act("key:ArrowLeft")
    assert table.layers.shown["trails"].summary == "No pawn has moved yet."


def all_that_shows(table):
    shown = []
    for colour in table.game.players:
        table.tabs.current.surface.act(f"colour:{colour}")
        for act in ("point:cell:c1", "point:move:walk #1 c1"):
            table.board.act(act)
            shown.append((table.board.content | {"moment": 0}, table.tabs.current.surface.html))
    return shown


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "secret"),
    [
        pytest.param({"view": "players"}, True, id="hands covered"),
        pytest.param({"view": "players", "bots": {"red": bots.random}}, True, id="a rival's turn"),
        pytest.param({"view": "designer"}, False, id="the designer"),
    ],
)
def test_no_layer_tells_of_a_hand_that_cannot_be_seen(open_table, options, secret):
    shown = []
    for hand in ([1, 7, 9], [1, 3, 6]):
        game = at_the_kerb(CaneStopsTraffic())
        game.stage(hands={"red": [1, 7, 9, 3, 6]})
        game.stage(hands={"red": hand})
        with game.lock:  # The bot must not move yet.
            table = open_table(game, layers=SWITCHES, **options)
            shown.append(all_that_shows(table))
            table.close()
    assert (shown[0] == shown[1]) == secret


@pytest.mark.slow
def test_a_seat_sees_its_own_reach_and_the_same_whatever_the_rest_is(open_table):
    shown = []
    for seed in (1, 2):
        table = open_table(twin(at_the_kerb(), "red", seed), view="players", layers=SWITCHES)
        table.board.act("cell:e2")
        assert not table.game.history
        table.board.act("reveal:red")
        assert "e2" in table.layers.shown["reach"].tips
        shown.append(all_that_shows(table))
    assert shown[0] == shown[1]


@dataclass(frozen=True)
class Unsure(HouseRule):
    def why_not_cross(self, position, colour, cell):
        return {}[cell] if cell == "k8" else None


def test_a_layer_that_a_house_rule_breaks_goes_off_and_the_game_goes_on(open_table):
    table = open_table(at_the_kerb(Unsure()))
    table.tabs.current.surface.act("layer:crossings")
    assert "Unsure" in str(table.errors.pop())
    assert not table.layers.on
    table.play("walk #1 c1")


def downloads_of(table):
    bar, files = table.tabs.current.exports, queue.Queue()
    bar.buttons.download = lambda name, data: files.put((name, data))
    return bar, files


@pytest.mark.parametrize(("view", "seat"), [("designer", None), ("players", "red")])
def test_the_web_page_is_the_one_for_these_eyes(open_table, view, seat, tmp_path):
    table = open_table(at_the_kerb(), view=view, lang="it")
    bar, files = downloads_of(table)
    table.board.act("reveal:red")
    bar.buttons.act("replay:html")
    write_html(table.game, tmp_path / "own.html", seat=seat, lang="it")
    assert files.get(timeout=60) == ("partita.html", (tmp_path / "own.html").read_bytes())


def test_nothing_is_exported_while_every_hand_is_covered(open_table):
    table = open_table(at_the_kerb(), view="players")
    bar, _ = downloads_of(table)
    bar.buttons.act("replay:html")
    assert "Uncover your hand" in bar.note.html
    assert "replay:stop" not in bar.buttons.html


def test_the_gif_of_a_long_game_is_of_its_end(open_table, monkeypatch):
    monkeypatch.setitem(replay_bar._LIMITS, "gif", 1)
    table = open_table(at_the_kerb())
    table.play("walk #1 c1", "end")
    bar, files = downloads_of(table)
    bar.buttons.act("replay:gif")
    name, data = files.get(timeout=60)
    assert (name, Image.open(io.BytesIO(data)).n_frames) == ("replay.gif", 2)
    with table.game.lock:
        assert "begins at move 2" in bar.note.html


def test_play_goes_on_while_a_gif_is_made_and_stop_ends_it(open_table, monkeypatch):
    workers, go_on, picture = queue.Queue(), threading.Event(), gif._picture

    def slowly(*args):
        workers.put(threading.current_thread())
        go_on.wait(60)
        return picture(*args)

    monkeypatch.setattr(gif, "_picture", slowly)
    table = open_table(at_the_kerb())
    bar, files = downloads_of(table)
    bar.buttons.act("replay:gif")
    worker = workers.get(timeout=60)
    table.play("walk #1 c1")
    bar.buttons.act("replay:stop")
    go_on.set()
    worker.join(60)
    assert not worker.is_alive()
    assert files.empty()
    assert "replay:gif" in bar.buttons.html
