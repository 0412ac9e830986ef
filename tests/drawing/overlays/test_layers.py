import io
import re

import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import pensionati as kit
from pensionati import Board, Game, InputError, Rules
from pensionati.drawing.overlays.base import LegendKey
from pensionati.drawing.overlays.by_name import LAYERS, layer
from pensionati.drawing.overlays.preview import preview_layer
from pensionati.drawing.overlays.reach import plan_layer
from pensionati.drawing.overlays.trails import tracks, trail_art
from pensionati.drawing.primitives.art import add_art
from pensionati.drawing.primitives.figure import figure_png
from pensionati.drawing.primitives.svg import frame
from pensionati.engine.state.tiles import COLOURS
from pensionati.paths.journeys import Leg
from tests.paths.scenes import HOUSE_RULES, TOWNS, Lurkers, cost, eventful, scene


@pytest.fixture(scope="module")
def game():
    """Red has a swap, a push and walks to choose from, after a game with rides and muggings."""
    game = eventful(2, moves=120)
    game.change_rules(one_action_per_turn=False, movement="up_to")
    game.stage(to_move="red", pawns={"red": "e5"}, hands={"red": [1, 3, 6, 7, 10]})
    return game


def grey(figure):
    return np.asarray(Image.open(io.BytesIO(figure_png(figure))).convert("L"), dtype=int)


def grey_swatch(key: LegendKey):
    figure = Figure(figsize=(0.3, 0.3), dpi=100)
    ax = figure.add_axes((0, 0, 1, 1))
    frame(ax, (-0.5, -0.5, 1, 1))
    add_art(ax, key.swatch(), 0)
    return grey(figure)


@pytest.mark.parametrize("name", [*LAYERS, "preview"])
def test_the_marks_of_a_legend_differ_in_grey(game, name):
    if name == "preview":
        keys = preview_layer(game, "push #7 a4 right").keys
    else:
        keys = layer(name, game, "red").keys
    swatches = [grey_swatch(key) for key in keys]
    assert len(swatches) >= 2
    for at, one in enumerate(swatches):
        for other, key in zip(swatches[:at], keys, strict=False):
            assert (abs(one - other) > 30).sum() >= 8, (keys[at].label, key.label)


@pytest.mark.parametrize("rule", [*HOUSE_RULES, Lurkers()], ids=lambda rule: rule.name)
@pytest.mark.slow
def test_every_layer_has_its_words_in_both_languages_wherever_the_game_stands(rule):
    for seed, town in enumerate(TOWNS):
        game = scene(seed, town, [rule])
        # The bot's layer is the slowest by far, and one town is enough for its words.
        for name in LAYERS[: -1 if seed else None]:
            english, italian = (layer(name, game, "red", lang=lang) for lang in ("en", "it"))
            assert english.summary != italian.summary
            assert english.tips.keys() == italian.tips.keys()
            assert bool(english.keys) == bool(english.areas or english.lines or english.labels)
            said = [italian.summary, *italian.tips.values(), *(key.label for key in italian.keys)]
            assert not re.search(r"[{}]|None", " ".join(said))
        for cell, moves in list(kit.reach(game).items())[::5]:
            assert plan_layer(game, moves).summary.startswith(f"{cell} for ")


def test_reach_prices_every_cell_that_it_finds(game):
    tips = layer("reach", game, "red").tips
    plans = kit.reach(game)
    assert tips.keys() == plans.keys()
    for cell, moves in plans.items():
        assert tips[cell].startswith(f"{cell} for €{cost(game.rules, moves)}: ")


def test_a_blocked_route_names_its_closed_crossing_and_what_would_open_it():
    game = Game(Rules(board=Board.parse("##~##\nP.~.H\n##~##")), players=2, seed=1)
    game.stage(street={"c1": 2, "c2": 14, "c3": 12})
    summary = layer("route", game, "red").summary
    assert "1 closed crossing in 3 steps" in summary
    for remedy in ("from c1", "from c3", "a traffic light", "a police swap with c3"):
        assert remedy in summary


def test_the_ties_of_a_blocked_route_are_not_drawn_as_if_they_were_open():
    game = Game(Rules(board=TOWNS["small"]), players=2, seed=1)
    game.stage(street=dict(zip(game.rules.board.streets, range(13, 22), strict=True)))
    assert kit.find_route(game, "red").ties
    labels = {who: [key.label for key in layer("route", game, who).keys] for who in game.players}
    assert "Ways just as good" in labels["blue"]
    assert "Ways just as good" not in labels["red"]


def test_danger_names_the_rival_and_the_tile():
    game = Game(Rules(police_range=0), players=2, seed=1)
    game.stage(street={"d2": 14})
    tip = layer("danger", game, "red").tips["c2"]
    assert tip == "Blue could mug Red on c2, from a blue car at d2."


def test_pawns_that_go_the_same_way_have_tracks_side_by_side_within_the_squares():
    leg, heights = Leg("walk", ("a1", "b1", "c1"), 1), []
    for colour, shift in tracks(COLOURS).items():
        line = trail_art(colour, [leg], shift)[0]
        (height,) = set(line.path.vertices[:, 1])
        assert abs(height) + line.width / 2 < 0.5
        heights.append(height)
    assert min(np.diff(heights)) >= line.width


@pytest.mark.slow
@pytest.mark.parametrize("name", LAYERS)
def test_a_layer_is_drawn_on_the_town_and_changes_nothing(game, name):
    entry = game.entry
    red, other = (kit.draw_paths(source, name) for source in (game, Game(game.rules, seed=1)))
    assert game.entry is entry
    assert len(red.artists) > len(game.rules.board.streets)
    assert (grey(red.figure) != grey(other.figure)).any()


def test_figures_go_on_the_users_axes(game):
    figure = Figure()
    axes = figure.subplots(2, 3).ravel()
    assert kit.draw_paths(game, "route", "danger", target="k1", ax=axes[0]) is axes[0]
    assert kit.draw_preview(game, "push #7 a4 right", ax=axes[1]) is axes[1]
    assert kit.draw_survey(deals=5, ax=axes[2]) is axes[2]
    assert kit.draw_crossings(game, ax=axes[3:], lang="it") is figure
    assert all(ax.artists for ax in axes)
    names = {ax.get_title().split(",")[0] for ax in axes[3:]}
    assert names == {"Rosso", "Blu", "Verde"}


@pytest.mark.slow
def test_heat_maps_side_by_side_share_one_scale_and_one_bar(game, colours_on):
    busy, quiet = kit.heat(game), kit.heat([game, Game(game.rules, players=3), game.copy()])
    figure = kit.draw_heat({"$busy$ <b>": busy, "quiet": quiet}, "visits")
    left, right, bar = figure.axes
    assert bar.get_ylim() == (0, max(busy.visits.values()))
    assert left.get_title().startswith("$busy$ <b>\n")
    assert not left.title.get_parse_math()
    cell = max(busy.visits, key=busy.visits.get)
    x, y = game.rules.graph.nodes[cell]["pos"]
    dark, light = (sum(bytes.fromhex(colours_on(ax)(x, y + 0.2)[1:])) for ax in (left, right))
    assert dark < light


def test_every_measure_can_be_drawn_even_when_nothing_happened():
    measures = ("visits", "waiting", "crossings", "muggings", "pushes")
    figure = kit.draw_heat(Game(seed=1), *measures)
    assert len(figure.axes) == len(measures) + 1
    assert figure.axes[-1].get_ylim() == (0, 1)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda game: kit.draw_paths(game, "rout"), "route"),
        (lambda game: kit.draw_paths(game, colour="orange"), "blue"),
        (lambda game: kit.draw_paths(game, lang="fr"), "it"),
        (lambda game: kit.draw_heat(game, "mugs"), "muggings"),
        (lambda game: kit.draw_heat({}), "from 1 to 12"),
        (lambda game: kit.draw_crossings(game, colours=[]), "from 1 to 12"),
        (lambda game: kit.draw_crossings(game, colours=3), "blue"),
        (lambda game: kit.draw_crossings(game, ax=Figure().subplots()), "3 maps"),
    ],
)
def test_bad_arguments_are_refused_with_what_would_do(game, call, says):
    with pytest.raises(InputError, match=says):
        call(game)
