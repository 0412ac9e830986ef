from xml.etree import ElementTree

import pytest

from pensionati import Board, InputError, Rules
from pensionati.drawing.board.town import MARGIN, arrow_spot, extent, town_svg
from pensionati.drawing.primitives.svg import POINTS_PER_CELL

BOARDS = {
    "default": Rules().board,
    "one row": Board.parse("P.~.H"),
    "rim lane and double street": Board.parse("~~~~~~\nP.~~.H\n#.~~.#\n......"),
    "largest": Board(("P." + "~." * 11 + ".H", *[".." + "~." * 11 + "#."] * 25)),
}


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_the_svg_covers_exactly_the_extent(board):
    left, top, width, height = extent(board)
    assert (left, top) == (-0.5 - MARGIN, -0.5 - MARGIN)
    view_box = ElementTree.fromstring(town_svg(board)).get("viewBox").split()
    cells = [float(number) / POINTS_PER_CELL for number in view_box]
    assert cells == pytest.approx([0, 0, width, height])


@pytest.mark.parametrize("board", BOARDS.values(), ids=BOARDS)
def test_each_push_has_its_own_arrow_in_the_frame(board):
    left, top, width, height = extent(board)
    spots = {arrow_spot(board, *push) for push in board.lanes}
    assert len(spots) == len(board.lanes)
    for x, y in spots:
        assert left < x < left + width
        assert top < y < top + height
        assert not (-1 < x < board.width and -1 < y < board.height)


def test_a_big_town_takes_hardly_more_elements_than_a_small_one():
    assert town_svg(BOARDS["largest"]).count("<path") < 2 * town_svg(Rules().board).count("<path")


def test_the_signs_follow_the_language():
    assert town_svg(Rules().board, "it") != town_svg(Rules().board, "en")
    with pytest.raises(InputError, match="no language"):
        town_svg(Rules().board, "fr")
