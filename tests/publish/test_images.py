"""The pieces as images, and a tile's own picture wherever it is printed."""

import base64
import io
import re
from dataclasses import replace
from itertools import combinations
from zipfile import ZipFile

import numpy as np
import pytest
from PIL import Image, ImageColor

from pensionati import Deck, InputError, Rules, write_images
from pensionati.drawing.pieces.sprites import held_sprite, sprite_svg
from pensionati.drawing.primitives.style import COLOURS, FRAME
from pensionati.engine.state.tiles import MAX_TILES, Picture
from pensionati.publish import images
from pensionati.publish.kit_pages.page import PAPERS, KitSettings
from pensionati.publish.kit_pages.pdf import format_pdf
from pensionati.publish.kit_pages.tiles import duplex_pages, folded_pages
from pensionati.publish.reprint import plan_reprint
from tests.publish.scenes import DECK, LARGEST, ONE_ROW
from tests.publish.sheets import read

TOP, FOOT = (255, 0, 255), (0, 255, 255)


def two_stripes():
    image, data = Image.new("RGB", (60, 40), TOP), io.BytesIO()
    image.paste(FOOT, (0, 20, 60, 40))
    image.save(data, "PNG")
    return Picture("stripes.png", data.getvalue())


# Tiles 2 and 3 are both red cars.
PICTURED = replace(DECK[2], picture=two_stripes())
FEW = Rules(board=ONE_ROW, deck=Deck([PICTURED, DECK[3], DECK[13]]))


def rows_of(pixels, colour):
    return np.nonzero((np.asarray(pixels) == colour).all(axis=2))[0]


def written(path, rules=FEW, **options):
    with ZipFile(write_images(rules, path, **options).path) as archive:
        notes, *names = archive.namelist()
        opened = {name: Image.open(io.BytesIO(archive.read(name))) for name in names}
        return archive.read(notes).decode(), opened


@pytest.mark.slow
def test_single_images_have_their_size_resolution_and_bleed(tmp_path):
    notes, files = written(tmp_path / "shop.zip", dpi=127, bleed=4, tile_size=40, name="Tonight")
    assert "Tonight" in notes
    assert "127 dpi, with 4 mm of bleed" in notes
    assert {(it.mode, round(it.info["dpi"][0])) for it in files.values()} == {("RGB", 127)}
    sizes = {"tiles/02-front.png": (48, 48), "board.png": (520, 80), "pawns/blue.png": (28, 36)}
    for name, millimetres in sizes.items():
        assert files[name].size == tuple(5 * side for side in millimetres)
    blue = ImageColor.getrgb(COLOURS["blue"])
    front, back = (np.asarray(files[f"tiles/13-{side}.png"]) for side in ("front", "back"))
    for margin in (front[:22], front[-22:], front[:, :22], front[:, -22:], back[:22]):
        assert (margin == blue).all()
    assert (back[-22:] == 255).all()
    assert files["tiles/02-front.png"].tobytes() == files["tiles/03-front.png"].tobytes()
    pictured = files["tiles/02-back.png"]
    assert rows_of(pictured, TOP).max() < rows_of(pictured, FOOT).min()


@pytest.mark.slow
def test_a_sheet_has_each_tile_in_the_same_place_on_both_sides_and_a_hidden_card_last(tmp_path):
    notes, files = written(tmp_path / "table.zip", layout="sheets")
    assert "Unique Backs: on | Width: 2 | Height: 2 | Number: 3 | Back is Hidden: off" in notes
    assert "were not opened in it" in notes
    assert all(it.mode == "RGB" and max(it.size) <= 4096 for it in files.values())
    backs, fronts = (
        [np.asarray(files[name])[y : y + 400, x : x + 400] for y in (0, 400) for x in (0, 400)]
        for name in ("tiles-1-actions.png", "tiles-1-vehicles.png")
    )
    paints = [COLOURS["red"], COLOURS["red"], COLOURS["blue"], FRAME]
    for cards in (backs, fronts):
        assert [tuple(card[0, 0]) for card in cards] == list(map(ImageColor.getrgb, paints))
    assert (fronts[0] == fronts[1]).all()
    assert [len(rows_of(card, TOP)) > 0 for card in backs] == [True, False, False, False]
    assert not any((one == other).all() for one, other in combinations(backs, 2))


def test_any_deck_is_laid_out_within_tabletop_simulators_limits():
    for count in range(1, MAX_TILES + 1):
        sheets = images.dealt_to_sheets(range(count))
        assert sum(map(len, sheets)) == count
        for cards in sheets:
            across, down = images.sheet_grid(len(cards))
            assert 2 <= across <= 10
            assert 2 <= down <= 7
            assert len(cards) < across * down
            assert across * images.CARD_PIXELS <= 4096


@pytest.mark.parametrize(
    ("file", "options", "said"),
    [
        ("images.png", {}, "End the name with .zip"),
        ("images.zip", {"layout": "sheet"}, "sheets"),
        ("images.zip", {"dpi": 20}, "72 to 1,?200"),
        ("images.zip", {"bleed": -1}, "from 0 to 10"),
        ("images.zip", {"layout": "sheets", "bleed": 3}, "Leave out bleed"),
        ("images.zip", {"dpi": 600}, "Choose 313 dpi or less"),
    ],
)
def test_bad_input_is_refused_and_nothing_written(tmp_path, file, options, said):
    with pytest.raises(InputError, match=said):
        write_images(FEW.replace(board=LARGEST), tmp_path / file, **options)
    assert list(tmp_path.iterdir()) == []


def test_a_picture_is_printed_the_right_way_up_and_on_no_front(tmp_path):
    kit, tiles = KitSettings(PAPERS["A4"], "", "en", False), FEW.deck.tiles
    pages = [*duplex_pages(tiles, kit, (0, 0)), *folded_pages(tiles, kit)]
    (tmp_path / "tiles.pdf").write_bytes(format_pdf(pages, ""))
    fronts, backs, folded = read(tmp_path / "tiles.pdf")
    assert not fronts.images
    assert rows_of(backs.pixels, TOP).max() < rows_of(backs.pixels, FOOT).min()
    assert rows_of(folded.pixels, FOOT).max() < rows_of(folded.pixels, TOP).min()


def test_on_screen_only_who_sees_the_back_gets_the_picture():
    assert held_sprite(PICTURED.front) == held_sprite(DECK[3].front)
    assert held_sprite(PICTURED).key != held_sprite(DECK[2]).key
    (encoded,) = re.findall(r'base64,([^"]*)"', sprite_svg(held_sprite(PICTURED)))
    assert len(rows_of(Image.open(io.BytesIO(base64.b64decode(encoded))).convert("RGB"), TOP))


def test_a_new_picture_is_reprinted():
    plain = FEW.replace(deck=Deck(replace(tile, picture=None) for tile in FEW.deck))
    assert [tile.id for tile in plan_reprint(FEW, plain, "", "en").new_tiles] == [2]
