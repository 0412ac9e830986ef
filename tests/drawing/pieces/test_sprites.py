import io
from xml.etree import ElementTree

import numpy as np
import pytest

from pensionati import Rules, Tile
from pensionati.drawing.pieces import sprites
from pensionati.drawing.pieces.icons import symbol
from pensionati.drawing.pieces.sprites import (
    card_sprite,
    front_sprite,
    paint,
    sprite_art,
    sprite_svg,
)
from pensionati.drawing.primitives.figure import new_axes
from pensionati.drawing.primitives.style import COLOURS, NEUTRAL
from pensionati.drawing.primitives.svg import frame
from pensionati.engine.state import tiles
from pensionati.town.cells import DIRECTIONS
from pensionati.words.text import as_text, labelled

FRONTS = [(vehicle, colour) for vehicle in tiles.VEHICLES for colour in (*tiles.COLOURS, None)]
ODD_TILES = [
    Tile(1, "police", "red", "walk", 12, tiles.MAX_MONEY),
    Tile(2, "bus", None, "bicycle"),
    Tile(3, "car", "blue", "a_very_long_house_rule_action"),
]
SPRITES = {
    *(front_sprite(*front) for front in FRONTS),
    *(sprites.held_sprite(tiles.Front(*front)) for front in FRONTS),
    *map(card_sprite, [*Rules().deck, *ODD_TILES]),
    *map(sprites.pawn_sprite, tiles.COLOURS),
    *map(sprites.arrow_sprite, DIRECTIONS),
    *map(sprites.mark_sprite, ["lit", "picked", "blocked", "turn"]),
    sprites.held_sprite(None),
}


def test_every_colour_has_its_own_paint_and_symbol():
    outlines = {symbol(colour, 0, 0, 1, NEUTRAL).path.vertices.tobytes() for colour in COLOURS}
    assert tuple(COLOURS) == tiles.COLOURS
    assert len(set(COLOURS.values())) == len(outlines) == 6


def test_different_sprites_have_different_keys_and_pictures():
    assert len({sprite.key for sprite in SPRITES}) == len(SPRITES)
    assert len({sprite_svg(sprite) for sprite in SPRITES}) == len(SPRITES)


def test_a_card_does_not_depend_on_its_id():
    assert card_sprite(Tile(1, "car", "red", "mug")) == card_sprite(Tile(2, "car", "red", "mug"))


def test_an_svg_is_paths_alone_in_the_shape_of_its_sprite():
    for sprite in SPRITES:
        root = ElementTree.fromstring(sprite_svg(sprite))
        *_, width, height = map(float, root.get("viewBox").split())
        assert width / height == pytest.approx(sprite.size[0] / sprite.size[1])
        assert {part.tag.split("}")[1] for part in root.iter()} == {"svg", "defs", "style", "path"}


def test_nothing_is_cut_off_at_a_sprites_edge():
    for sprite in SPRITES:
        for shape in sprite_art(sprite):
            inked = shape.path.vertices[shape.path.codes != shape.path.CLOSEPOLY]
            reach = np.abs(inked).max(axis=0) + shape.width / 2
            assert (reach <= np.array(sprite.size) * 50 + 0.01).all(), sprite


@pytest.mark.parametrize("colour", [*COLOURS, None])
def test_a_tile_is_painted_in_its_colour_where_it_is_put(colour, colours_on):
    ax = new_axes(2, 2, bare=True)
    frame(ax, (0, 0, 4, 4))
    paint(ax, front_sprite("car", colour), 3, 1, scale=2)
    assert colours_on(ax)(3.6, 0.4) == COLOURS.get(colour, NEUTRAL)


def test_a_sheet_of_tiles_prints_as_vectors():
    ax = new_axes(2, 2, bare=True)
    frame(ax, (-1, -1, 2, 2))
    paint(ax, card_sprite(ODD_TILES[0]), 0, 0)
    ax.figure.savefig(pdf := io.BytesIO(), format="pdf")
    assert b"/Subtype /Image" not in pdf.getvalue()
    assert b"/BaseFont" not in pdf.getvalue()
    assert len(pdf.getvalue()) > 3000


def test_a_new_face_is_told_apart_by_its_icon_and_label_and_else_by_its_initial():
    def word(icon):
        return labelled("tram", as_text({"en": "tram", "it": "tranvai"}), icon)

    fronts = [front_sprite(vehicle, None) for vehicle in (word("✚"), word("★"), "tram", "car")]
    assert len({sprite.key for sprite in fronts}) == len(set(map(sprites.sprite_svg, fronts))) == 4
    assert front_sprite(word(""), None) == front_sprite(word("🚋"), None) == fronts[2]
    plain, starred = (Tile(1, "car", None, word(icon)) for icon in ("", "★"))
    backs = [card_sprite(plain), card_sprite(plain, "it"), card_sprite(starred)]
    assert len(set(map(sprites.sprite_svg, backs))) == 3
