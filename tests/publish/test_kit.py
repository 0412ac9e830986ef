"""The print-and-play kit, measured in the PDF itself."""

from dataclasses import replace
from functools import cache
from itertools import combinations, product

import matplotlib
import numpy as np
import pytest
from PIL import Image

from pensionati import Deck, HouseRule, InputError, Rules, make_town, print_and_play
from pensionati.drawing.primitives.style import COLOURS, KERB, NEUTRAL, PAVING
from pensionati.journal.people.fields import FEEDBACK, GAME_FIELDS, SEAT_FIELDS
from pensionati.publish.kit import PrintOrder
from pensionati.publish.kit_pages.aid import aid_page
from pensionati.publish.kit_pages.board import board_grid
from pensionati.publish.kit_pages.page import PAPERS, KitSettings
from pensionati.publish.kit_pages.pdf import format_pdf
from pensionati.town.cells import cell_name
from tests.publish.scenes import DECK, LARGEST, NAME, ONE_ROW, OWN, TONIGHT
from tests.publish.sheets import DOTS, read

pytestmark = pytest.mark.slow

# 37 tiles leave a part-filled row on a part-filled page, on any paper and in either layout.
ODD = Rules(deck=Deck([*DECK.tiles[::2], DECK[12]]), board=ONE_ROW, hands_visible="all")
KITS = {
    "a4": (ODD.replace(board=Rules().board), {}),
    "letter": (ODD, {"paper": "Letter", "offset": (2.5, -1.5), "lang": "it", "name": NAME}),
    "folded": (ODD, {"paper": "letter", "layout": "fold"}),
    "ink": (OWN.replace(board=ONE_ROW, min_hand=2), {"ink_saving": True, "layout": "fold"}),
    "largest": (ODD.replace(board=LARGEST, deck=Deck([DECK[1]]), hand_size=12), {}),
}


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    @cache
    def make(which):
        rules, options = KITS[which]
        kit = print_and_play(rules, tmp_path_factory.mktemp("kit") / "kit.pdf", **options)
        sheets = read(kit.path)
        return kit, {part: [sheets[n - 1] for n in span] for part, span in kit.parts.items()}

    return make


def everything(parts):
    return [sheet for sheets in parts.values() for sheet in sheets]


def check_pairs(fronts, backs, behind, upright):
    """Each cut square has one back behind it, and shows that tile's front. Gives the ids."""
    ids, looks = backs.ids(), {}
    bands = backs.boxes(36, 11.2)
    assert len(fronts.cut_tiles()) == len(ids) == len(bands)
    for x, y in fronts.cut_tiles():
        bx, by = behind(x, y)
        (id,) = [id for id, (ix, iy, _) in ids.items() if abs(ix - bx) < 15 and abs(iy - by) < 15]
        tile = DECK[id]
        assert ids[id][2] == upright
        band = (bx, by - 12.4 if upright else by + 12.4)
        assert min(np.abs(found - band).max() for found in bands) < 0.11
        # The colour runs 3 mm past the cut on every side.
        for dx, dy in ((-17.3, 0), (17.1, 0), (0, -17.3), (0, 17.1)):
            assert fronts.colour_at(x + dx, y + dy) == COLOURS.get(tile.colour, NEUTRAL)
        looks[id] = fronts.patch(x - 13, y - 13, 26, 26).astype(int)
    for one, other in combinations(looks, 2):
        alike = np.abs(looks[one] - looks[other]).mean() < 8
        assert alike == (DECK[one].front == DECK[other].front), (one, other)
    return list(looks)


@pytest.mark.parametrize(("which", "right", "down"), [("a4", 0, 0), ("letter", 2.5, -1.5)])
def test_each_back_lands_behind_its_own_front(printed, which, right, down):
    kit, parts = printed(which)
    assert kit.parts["tiles"][0] % 2 == 1
    found = []
    for fronts, backs in zip(parts["tiles"][::2], parts["tiles"][1::2], strict=True):
        assert fronts.ids() == {}
        width = fronts.width
        found.append(
            check_pairs(fronts, backs, lambda x, y, w=width: (w - x + right, y + down), True)
        )
    assert [len(ids) for ids in found] == [30, 7]
    assert [*found[0], *found[1]] == [tile.id for tile in ODD.deck]


def test_folding_puts_each_back_behind_its_own_front(printed):
    found = []
    for sheet in printed("folded")[1]["tiles"]:
        (fold,) = [top for left, top, right, _ in sheet.strokes() if right - left > 150]
        found += check_pairs(sheet, sheet, lambda x, y, fold=fold: (x, 2 * fold - y), False)
    assert found == [tile.id for tile in ODD.deck]


def test_backs_differ_as_their_actions_and_money_do(printed):
    backs = printed("a4")[1]["tiles"][1]
    looks = {
        (DECK[id].action, DECK[id].steps, DECK[id].money, id): backs.patch(
            round((x - 105 - 10) / 36) * 36 + 105 - 14, y + 4, 28, 20
        ).astype(int)
        for id, (x, y, _) in backs.ids().items()
    }
    for one, other in combinations(looks, 2):
        by_millimetre = (looks[one] - looks[other]).reshape(20, DOTS, 28, -1).mean(axis=(1, 3))
        alike = np.abs(by_millimetre).max() < 70
        assert alike == (one[:3] == other[:3]), (one, other)


def test_the_drift_test_shows_no_drift_on_a_true_printer(printed):
    front, back = printed("letter")[1]["guide"]
    ((x, y),) = front.boxes(32, 0)
    assert np.allclose(front.boxes(0, 32), [(x, y)])
    (ring,) = back.boxes(1.4, 1.4)
    assert np.allclose(ring, (back.width - x + 2.5, y - 1.5), atol=0.01)
    upright = sorted(b[0] for b in back.strokes() if b[0] == b[2] and b[3] - b[1] > 10)
    assert np.allclose(upright, back.width - x + np.arange(-5, 6), atol=0.01)


@pytest.mark.parametrize(
    ("which", "size", "name"),
    [
        ("a4", (210, 297), "Rivals see: everything · Another deck"),
        ("letter", (215.9, 279.4), NAME),
        ("ink", (210, 297), "Tag along"),
    ],
)
def test_every_sheet_is_vector_named_ruled_and_within_the_margins(printed, which, size, name):
    for sheet in everything(printed(which)[1]):
        assert (sheet.width, sheet.height) == pytest.approx(size, abs=0.01)
        assert not sheet.images
        assert name in sheet.text
        assert "Remo Conzadori" in sheet.text
        assert len(sheet.boxes(100, 0)) == 1
        rows, columns = (np.flatnonzero(sheet.inked.any(axis)) for axis in (1, 0))
        assert min(rows.min(), columns.min()) >= 9.5 * DOTS
        assert columns.max() <= (sheet.width - 9.4) * DOTS
        assert rows.max() <= (sheet.height - 12.7) * DOTS


def long_lines(sheet, width):
    widths, boxes = sheet.shapes
    return [box for box in boxes[abs(widths - width) < 0.01] if max(box[2:] - box[:2]) > 45]


def glued(sheets, across):
    """The board as a person would join it: by laying each sheet's targets on its neighbour's."""
    places = []
    whole = np.full((900 * DOTS, 900 * DOTS, 3), 255, np.uint8)
    for at, sheet in enumerate(sheets):
        targets = np.array(sheet.boxes(3.6, 3.6))
        cuts = [box for box in long_lines(sheet, 0.15) if box[1] < 250]
        left = next((box[0] for box in cuts if box[0] == box[2]), 0)
        top = next((box[1] for box in cuts if box[1] == box[3]), 0)
        assert (bool(left), bool(top)) == (at % across > 0, at >= across)
        fits = []
        for axis, cut, other in ((0, left, at - 1), (1, top, at - across)):
            if cut:
                under = np.array(sheets[other].boxes(3.6, 3.6))
                theirs = under[np.isclose(under[:, axis], under[:, axis].max())]
                mine = targets[np.isclose(targets[:, axis], cut)]
                assert len(mine) == len(theirs) == 2
                fits += list(places[other] + theirs - mine)
                # The sheets overlap: what is cut off is on the sheet below too.
                edge = -4 * np.eye(2)[axis] + (1 - np.eye(2)[axis]) * 5
                lost, kept = (
                    sheet.colour_at(*mine[0] + edge),
                    sheets[other].colour_at(*theirs[0] + edge),
                )
                assert "#ffffff" not in (lost, kept)
        assert all(np.allclose(fit, fits[0], atol=0.01) for fit in fits)
        places.append(fits[0] if fits else np.zeros(2))
        piece = sheet.patch(left, top, sheet.width, sheet.height - 23 - top)
        x, y = np.round((places[-1] + (left, top)) * DOTS).astype(int)
        whole[y : y + piece.shape[0], x : x + piece.shape[1]] = piece
    frame = np.min(long_lines(sheets[0], 0.2), axis=0)[:2]
    x, y = np.round((frame + 11.85) * DOTS).astype(int)
    return whole[y:, x:]


def shade(pixel):
    return "#{:02x}{:02x}{:02x}".format(*pixel)


@pytest.mark.parametrize(
    ("which", "across", "down"), [("a4", 2, 2), ("letter", 3, 1), ("largest", 5, 4)]
)
def test_the_sheets_of_the_board_join_into_the_town(printed, which, across, down):
    board, sheets = KITS[which][0].board, printed(which)[1]["board"]
    assert len(sheets) == across * down
    town = glued(sheets, across)
    for x, y in product(range(board.width), range(board.height)):
        cell = town[y * 30 * DOTS :, x * 30 * DOTS :][
            5 * DOTS : 25 * DOTS : 4, 5 * DOTS : 25 * DOTS : 4
        ]
        usual = shade(np.median(cell, axis=(0, 1)).astype(int))
        kind = {PAVING: "sidewalk", "#c9c8cf": "street"}.get(usual)
        assert kind == {"sidewalk": "sidewalk", "street": "street"}.get(board.kind(cell_name(x, y)))


def test_a_lane_is_wider_than_a_tile_and_as_long_as_its_tiles(printed):
    town = glued(printed("a4")[1]["board"], 2)
    road = np.all(town == (0xC9, 0xC8, 0xCF), axis=2)
    for line, at in product((road[30 * DOTS], road[:, 30 * DOTS]), (3, 7)):
        lane = np.nonzero(line[(at * 30 - 8) * DOTS : (at * 30 + 38) * DOTS])[0] / DOTS - 8
        assert (lane.min(), lane.max()) == pytest.approx((-1.3, 31.2), abs=0.4)
    assert shade(town[30 * DOTS, 87 * DOTS]) == KERB


@pytest.mark.parametrize("paper", PAPERS)
def test_a_seam_does_not_run_down_a_lane_when_it_need_not(paper):
    columns, rows = board_grid(
        make_town(2, 2, rim=True), KitSettings(PAPERS[paper], "", "en", False)
    )
    middle_lane = 12 + 4.5 * 30
    assert len(columns) == len(rows) == 2
    assert abs(columns[1][0] + 5 - middle_lane) == abs(rows[1][0] + 5 - middle_lane) == 30


def test_ink_saving_is_black_and_light_and_tells_the_colours_apart(printed):
    parts = printed("ink")[1]
    for sheet in everything(parts):
        assert np.array_equal(sheet.pixels[..., :2], sheet.pixels[..., 1:])
        assert sheet.pixels.mean() > 0.88 * 255
    signs = {}
    tiles = [(sheet, spot) for sheet in parts["tiles"] for spot in sheet.cut_tiles()]
    for tile, (sheet, (x, y)) in zip(OWN.deck, tiles, strict=True):
        signs[tile] = sheet.patch(x - 13.5, y - 13.5, 10, 9).astype(int)
    for one, other in combinations([tile for tile in signs if tile.vehicle == "car"], 2):
        assert (np.abs(signs[one] - signs[other]).mean() < 10) == (one.colour == other.colour)


def test_there_are_pawns_markers_and_screens_for_six(printed):
    (pieces,) = printed("largest")[1]["pieces"]
    assert len(pieces.boxes(20, 82)) == 6
    assert len(pieces.boxes(20, 0)) == 6 * 3
    assert len(pieces.boxes(15, 15)) == 6 * 12
    assert "screens" not in printed("largest")[1]
    assert [len(sheet.boxes(190, 70)) for sheet in printed("ink")[1]["screens"]] == [3, 3]


def test_the_guide_gives_the_true_page_numbers_and_warns_of_a_small_deck(printed):
    kit, parts = printed("largest")
    assert kit.parts["board"] == range(5, 25)
    for said in ("Tiles · pages 3–4", "Board · pages 5–24", "two players need 50 tiles"):
        assert said in parts["guide"][0].text
    sides = ["two-sided" in sheet.text[-400:] for sheet in everything(parts)]
    assert sides == [True] * 4 + [False] * 26


def test_the_aid_is_one_page_of_the_variant_and_a_users_words_stay_text(printed):
    (aid,) = printed("ink")[1]["aid"]
    said = aid.text.replace(" ", "")
    for words in ("※A player with a hand limit of 2", "for $5 or $6 </style>", "patience: 7"):
        assert words.replace(" ", "") in said


def test_an_aid_with_too_much_to_say_still_fits_and_says_so():
    def wordy(n):
        return type(f"Rule{n}", (HouseRule,), {"__doc__": "Word " * 300, "money": lambda *_: 0})()

    settings = KitSettings(PAPERS["Letter"], "", "en", False)
    for count, note in ((3, "(see the full rules)"), (60, "Not every rule fits")):
        page = aid_page(TONIGHT.replace(house_rules=[wordy(n) for n in range(count * 3)]), settings)
        assert note in " ".join(label.text for label in page.labels)
        assert max(label.y for label in page.labels) < settings.paper.height - 23


@pytest.mark.parametrize(("side", "paper"), [(20, "A4"), (37.5, "A4"), (50, "Letter")])
def test_tiles_of_any_size_fit_their_board_and_every_page_its_paper(side, paper):
    rules = ODD.replace(deck=Deck(DECK.tiles[:8]))
    order = PrintOrder(rules, paper, "it", NAME, "duplex", (0, 0), False, side)
    pages, parts = order.pages
    fronts, backs = pages[2:4]

    def centres(page, width, height):
        boxes = (shape.path.get_extents() for shape in page.art if len(shape.path) < 8)
        found = [it for it in boxes if np.allclose(it.size, (width, height))]
        return np.array([((it.x0 + it.x1) / 2, it.y0) for it in found])

    squares, bands = (
        centres(fronts, side + 6, side + 6),
        centres(backs, side + 6, side * 8.2 / 30 + 3),
    )
    assert len(squares) == 8
    assert np.allclose(bands, squares * (-1, 1) + (PAPERS[paper].width, 0))
    windows = [pages[n - 1].cropped[1] for n in parts["board"]]
    joined = sum(width - 10 for _, _, width, _ in windows) + 10
    assert joined == pytest.approx(side * (12 + 0.8))
    for page in pages:
        corners = np.concatenate([shape.path.vertices for shape in page.art])
        assert (corners.max(axis=0) <= np.array(page.paper) - 9.9).all(), page.title
        body = page.labels[: [label.text for label in page.labels].index(NAME, -20)]
        assert max((label.y for label in body), default=0) <= page.paper.height - 22, page.title


def test_the_forms_ask_all_that_the_journal_reads_back(printed):
    parts = printed("letter")[1]
    (scores,), (feedback,) = parts["scores"], parts["feedback"]
    for field in (*GAME_FIELDS, *SEAT_FIELDS):
        assert scores.text.count(field.title.render("it")) >= 2
    for field in FEEDBACK:
        asked = field.question.render("it").replace(" ", "")
        assert feedback.text.replace(" ", "").count(asked) == 4
    assert feedback.text.replace(" ", "").count(NAME.replace(" ", "")) == 5


def test_a_users_matplotlib_settings_change_nothing(printed, tmp_path):
    rules, options = KITS["folded"]
    own = {"savefig.bbox": "tight", "font.family": "serif", "figure.autolayout": True}
    with matplotlib.rc_context(own | {"text.color": "red", "figure.facecolor": "black"}):
        again = print_and_play(rules, tmp_path / "again.pdf", **options)
    assert again.path.read_bytes() == printed("folded")[0].path.read_bytes()


def test_a_kit_shows_its_pages(printed, tmp_path):
    kit, parts = printed("a4")
    kit.show(3).savefig(tmp_path / "page.png")
    shown = Image.open(tmp_path / "page.png").convert("RGB")
    assert shade(shown.getpixel((shown.width // 2, shown.height // 7 + 5))) == COLOURS["red"]
    with pytest.raises(InputError, match=f"from 1 to {len(everything(parts))}"):
        kit.show(99)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ({"paper": "A3"}, "paper"),
        ({"layout": "folded"}, "fold"),
        ({"lang": "fr"}, "fr"),
        ({"offset": 2}, "two numbers"),
        ({"offset": (0, 5.5)}, "from −5 to 5"),
        ({"offset": (float("nan"), 0)}, "two numbers"),
        ({"offset": (1, 0), "layout": "fold"}, "no drift"),
        ({"ink_saving": "no"}, "ink_saving"),
        ({"tile_size": 19.9}, "from 20 to 50"),
        ({"tile_size": "30"}, "millimetres"),
        ({"since": "toll"}, "since must be some Rules or a version"),
        ({"name": 7}, "some text"),
        ({"name": "x" * 121}, "room for 120"),
        ({"name": "今夜"}, "cannot print 今, 夜"),
    ],
)
def test_bad_input_is_refused_and_the_old_file_kept(tmp_path, options, said):
    path = tmp_path / "kit.pdf"
    path.write_text("last week")
    with pytest.raises(InputError, match=said):
        print_and_play(Rules(), path, **options)
    assert path.read_text("utf-8") == "last week"


def test_the_longest_words_and_numbers_stay_on_their_tile(tmp_path):
    tile = replace(DECK[7], id=999_999_999, action="w" * 29 + "今", money=999_999_999)
    rules = ODD.replace(deck=Deck([tile]))
    pages, _ = PrintOrder(rules, "A4", "en", "cafe\u0301", "duplex", (0, 0), False).pages
    (tmp_path / "tiles.pdf").write_bytes(format_pdf(pages[2:4], ""))
    fronts, backs = read(tmp_path / "tiles.pdf")
    assert "café" in fronts.letters
    ((x, y),) = fronts.cut_tiles()
    around = backs.patch(backs.width - x - 20, y - 6, 40, 26)
    rows, columns = np.nonzero(around.min(axis=2) < 250)
    assert 6 * DOTS < columns.min() < columns.max() < 34 * DOTS
    assert rows.max() < 20 * DOTS
