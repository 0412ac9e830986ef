from concurrent.futures import ThreadPoolExecutor

import pytest

from pensionati import Game, Rules
from pensionati.drawing.figures.still import draw
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.drawing.primitives.style import COLOURS
from pensionati.engine.history.events import Event

BOARD = Rules().board
KINDS = ["push", "walk", "light", "taxi", "bus", "alight", "police", "mug", "cane", "yield"]


def overlay(events):
    return overlay_svg(BOARD, lambda ax: paint_events(ax, BOARD, events))


@pytest.mark.parametrize("kind", KINDS)
def test_a_move_is_drawn_in_the_movers_colour_from_what_a_bystander_saw(kind, games_by_last_move):
    entry = games_by_last_move[kind].entry
    svg = overlay(entry.events)
    assert f"stroke: {COLOURS[entry.who]}" in svg
    assert svg == overlay(entry.seen_by(None).events)


def test_ending_a_turn_draws_nothing(games_by_last_move):
    assert "<path" not in overlay(games_by_last_move["end"].entry.events)


@pytest.mark.parametrize("manner", ["walk", "hop"])
def test_a_way_follows_its_squares(manner, colours_on):
    ax = draw(BOARD)
    paint_events(ax, BOARD, [Event("went", "purple", None, ("e5", "f5", "g5", "g6"), manner)])
    colour_at = colours_on(ax)
    assert colour_at(4.5, 4) == colour_at(6, 4.3) == COLOURS["purple"]
    assert COLOURS["purple"] not in (colour_at(5, 4.5), colour_at(6, 5))


@pytest.mark.parametrize(
    "event",
    [
        Event("went", "red", None, ("c3",), "hop"),
        Event("went", "red", None, ("c3", "c3"), "hop"),
    ],
)
def test_a_way_that_goes_nowhere_draws_nothing(event):
    assert "<path" not in overlay([event])


@pytest.mark.parametrize(
    "event",
    [
        Event("pushed", "red", None, ("d1", "d2", "d3", "d4", "e4"), None),
        Event("shifted", None, None, ("d1", "d2", "h5"), None),
        Event("shifted", None, None, ("d1",), None),
        Event("attacked", "red", None, ("c3",), "blue"),
    ],
)
def test_what_only_a_house_rule_does_is_drawn_too(event):
    assert "<path" in overlay([event])


def test_an_overlay_keeps_nothing_of_the_one_before():
    blank = overlay([])
    assert "<path" in overlay_svg(BOARD, lambda ax: ax.plot([0, 50], [0, 50]))
    assert overlay([]) == blank

    def failing(ax):
        ax.plot([0, 1], [0, 1])
        raise RuntimeError("no paint")

    with pytest.raises(RuntimeError, match="no paint"):
        overlay_svg(BOARD, failing)
    assert overlay([]) == blank


def test_threads_get_the_same_overlays(games_by_last_move):
    events = [game.entry.events for game in games_by_last_move.values()] * 4
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(overlay, events)) == list(map(overlay, events))


def test_a_new_game_has_no_last_move():
    assert "<path" not in overlay(Game(seed=1).entry.events)


def test_a_shift_that_a_rule_makes_after_a_ride_is_drawn_and_in_no_players_colour():
    ride = [
        Event("spent", "red", None, (), None),
        Event("shifted", None, None, ("d3", "d5"), None),
        Event("went", "red", None, ("c3", "d3", "d4", "d5"), "bus"),
    ]
    assert overlay(ride) == overlay(ride[2:])
    both = overlay([*ride, Event("shifted", None, None, ("h1", "h2"), None)])
    assert both.count("<path") > overlay(ride).count("<path")
    assert both.count(COLOURS["red"]) == overlay(ride).count(COLOURS["red"])


def test_a_pawn_that_is_held_up_has_a_ring_where_it_is_going(colours_on):
    ax = draw(BOARD)
    paint_events(ax, BOARD, [Event("held_up", "purple", None, ("e5", "g7"), None)])
    assert colours_on(ax)(6.3, 6) == COLOURS["purple"]
