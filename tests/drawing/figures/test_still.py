import io
import random
import subprocess
import sys

import pytest
from matplotlib.figure import Figure
from PIL import Image

from pensionati import Board, Game, InputError, Rules, draw
from pensionati.drawing.figures.still import paint_position, png
from pensionati.drawing.primitives.figure import new_axes
from pensionati.drawing.primitives.style import COLOURS, NEUTRAL
from pensionati.town.cells import cell_pos


def test_each_street_cell_shows_its_tiles_colour(colours_on):
    game = Game(seed=5)
    bare = new_axes(6, 6)
    paint_position(bare, game.entry.position)
    for ax in (draw(game), bare):
        colour_at = colours_on(ax)
        for cell, front in game.view().street.items():
            x, y = cell_pos(cell)
            assert colour_at(x + 0.32, y - 0.32) == COLOURS.get(front.colour, NEUTRAL)


@pytest.mark.slow
@pytest.mark.parametrize("hands_visible", ["none", "vehicles"])
def test_a_views_picture_does_not_change_when_the_hidden_tiles_do(hands_visible):
    game = Game(Rules(hands_visible=hands_visible), seed=2)
    twin = game.view().sample(random.Random(0))
    assert png(twin.view()) == png(game.view())
    assert png(twin) != png(game)


def test_a_picture_is_modest_and_changes_nothing():
    game = Game(players=6, seed=7)
    before = game.position()
    assert game._repr_png_().startswith(b"\x89PNG")
    assert len(png(game)) < 120_000
    assert len(Rules().board._repr_png_()) < 120_000
    assert game.position() == before


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["mug", "bus", "yield"])
def test_the_panel_follows_the_language(kind, games_by_last_move):
    game = games_by_last_move[kind]
    assert png(game, "it") != png(game, "en")


def test_a_finished_game_shows_every_hand_to_every_seat():
    game, rng = Game(Rules(board=Board.parse("P.~.H")), players=2, seed=3), random.Random(0)
    while game.to_move:
        game.play(rng.choice(game.legal_moves()))
    assert png(game.view("red")) == png(game.view("blue")) == png(game)


def test_given_axes_are_used_and_hands_can_be_left_out():
    one, two = Figure().subplots(1, 2)
    assert draw(Game(seed=1), one) is one
    assert draw(Game(seed=1), two, hands=False).get_xlim()[1] < one.get_xlim()[1]


@pytest.mark.slow
def test_new_axes_show_themselves_without_pyplot():
    code = (
        "import sys, pensionati as p;"
        "assert p.draw(p.Game())._repr_png_() and p.draw_graph(p.Rules()).figure._repr_png_();"
        "assert 'matplotlib.pyplot' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: draw("d1"), "Only a Game"),
        (lambda: draw(Game(), "it"), "ax must be"),
        (lambda: draw(Game(), lang="fr"), "no language"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(InputError, match=message):
        call()


def test_a_title_that_a_user_adds_shows():
    ax = draw(Rules().board)
    plain = Image.open(io.BytesIO(ax._repr_png_()))
    ax.set_title("My town")
    assert Image.open(io.BytesIO(ax._repr_png_())).height > plain.height
