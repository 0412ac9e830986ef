"""A designer's kind of move is drawn like the built-in one that does the same."""

import pytest

from pensionati import Board, Deck, Game, HouseRule, MoveKind, Rules, Tile
from pensionati.drawing.overlays.last_move import overlay_svg, paint_events
from pensionati.drawing.overlays.preview import preview_layer
from pensionati.drawing.overlays.reach import reach_layer
from pensionati.engine.history.events import Event


class Shuffle(MoveKind):
    name, picks = "shuffle", ("tile",)
    moves_pawn, shifts_traffic = False, True

    def moves(self, position, tile):
        yield self.move(tile)

    def apply(self, draft, move):
        draft.shift(("c1", "c2"))


class Shuffling(HouseRule):
    def move_kinds(self):
        return [Shuffle()]


@pytest.fixture
def game():
    """Red, with one step to take, can cross at c2 only once its own car has been brought there."""
    deck = Deck(
        [
            Tile(1, "car", "red", "cane"),
            Tile(2, "car", "blue", "shuffle"),
            Tile(3, "car", "blue", "walk", 1),
            *(Tile(id, "car", "blue", "cane") for id in range(4, 20)),
        ]
    )
    board = Board.parse("##~###\nP.~..H\n##~###")
    game = Game(Rules(board=board, deck=deck, house_rules=[Shuffling()]), players=2, seed=1)
    street = {"c1": 1, "c2": 4, "c3": 5}
    game.stage(to_move="red", street=street, pawns={"red": "b2"}, hands={"red": [2, 3]})
    return game


def test_a_way_that_its_shift_opens_is_priced_like_one_that_a_push_opens(game):
    layer = reach_layer(game, "en")
    assert "shuffle" in layer.tips["d2"]
    assert "Cost, after a push or a swap" in [key.label for key in layer.keys]


def test_its_preview_marks_the_tiles_that_it_moves_though_its_notation_names_none(game):
    (marks,) = preview_layer(game, "shuffle #2").areas
    assert tuple(marks.path.get_extents().bounds) == pytest.approx((1.53, -0.47, 0.94, 1.94))


@pytest.mark.parametrize(
    ("built_in", "cells"), [("walk", ("e5", "f5", "g5")), ("taxi", ("c2", "d2", "d3", "e3"))]
)
def test_its_way_is_drawn_on_foot_or_as_a_ride_by_where_it_goes(built_in, cells):
    board = Rules().board

    def drawn(how):
        events = [
            Event("went", "red", None, cells, how),
            Event("shifted", None, None, ("d2",), None),
        ]
        return overlay_svg(board, lambda ax: paint_events(ax, board, events))

    assert drawn("hop") == drawn(built_in)
    assert ("stroke-dasharray" in drawn("hop")) == (built_in == "taxi")
