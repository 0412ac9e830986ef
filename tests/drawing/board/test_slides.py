from pensionati import Rules
from pensionati.drawing.board.slides import slides
from pensionati.drawing.board.town import arrow_spot
from pensionati.engine.history.events import Event
from pensionati.town.cells import cell_pos

BOARD = Rules().board


def slid(*events):
    return slides(
        BOARD, [Event(kind, who, None, tuple(cells), None) for kind, who, cells in events]
    )


def at(cells):
    return [cell_pos(cell) for cell in cells.split()]


def test_a_tile_is_followed_through_a_push_and_a_rules_shift():
    ways = slid(("pushed", "red", BOARD.lane("d1 down")), ("shifted", None, ["d4", "e4"]))
    assert (ways["e4"], ways["d4"]) == (at("d3 d4"), at("e4"))
    assert ways["d1"] == [arrow_spot(BOARD, "d1", "down")]


def test_a_taxi_comes_along_the_street_with_its_passenger():
    ways = slid(("shifted", None, ["d3", "e4"]), ("went", "red", ["c3", "d3", "d4", "e4", "e5"]))
    assert ways == {"d3": at("e4"), "e4": at("d3 d4"), "red": at("c3 d3 d4 e4")}


def test_a_walk_that_was_held_up_slides_as_one():
    ways = slid(
        ("went", "red", ["a1", "b1"]),
        ("held_up", "red", ["b1", "c1"]),
        ("went", "red", ["b1", "c1"]),
    )
    assert ways == {"red": at("a1 b1")}
