import math
import random
from itertools import combinations

import pytest

from pensionati import Game
from pensionati.drawing.board.placement import pieces
from pensionati.drawing.pieces.sprites import front_sprite
from pensionati.town.cells import cell_pos


def test_tiles_come_first_each_on_its_cell():
    game = Game(players=3, seed=1)
    *tiles, one, two, three = pieces(game.entry.position)
    assert {one.name, two.name, three.name} == set(game.players)
    assert {tile.name: (tile.sprite, (tile.x, tile.y)) for tile in tiles} == {
        cell: (front_sprite(*front), cell_pos(cell)) for cell, front in game.view().street.items()
    }


@pytest.mark.parametrize("cell", ["b2", "f5"])
@pytest.mark.parametrize("count", range(2, 7))
def test_pawns_that_share_a_square_stand_apart_on_it(cell, count):
    game = Game(players=count, seed=1)
    game.stage(pawns=dict.fromkeys(game.players, cell))
    pawns = pieces(game.entry.position)[-count:]
    for one, other in combinations(pawns, 2):
        assert math.dist((one.x, one.y), (other.x, other.y)) > 0.55 * one.scale
    for pawn in pawns:
        assert (pawn.x, pawn.y) == pytest.approx(cell_pos(cell), abs=0.65)


def test_the_pieces_say_nothing_of_hidden_tiles():
    game = Game(seed=3)
    twin = game.view().sample(random.Random(0))
    assert twin.position() != game.position()
    assert pieces(twin.entry.position) == pieces(game.entry.position)
