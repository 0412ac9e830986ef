from itertools import product

import pytest

from pensionati import Board, InputError, Rules, make_town
from pensionati.town.sketch import Sketch


def test_the_default_town_and_the_earlier_versions():
    assert make_town() == Rules().board
    earlier = make_town(4, 3)
    assert (earlier.width, earlier.height, len(earlier.streets)) == (15, 11, 57)


def test_blocks_need_not_be_square_and_a_rim_runs_around():
    assert make_town(2, 1, block=(4, 3), rim=True) == Board.parse("""
        ~~~~~~~~~~~
        ~....~....~
        ~.P#.~.#H.~
        ~....~....~
        ~~~~~~~~~~~""")


@pytest.mark.parametrize("rim", [False, True])
def test_every_grid_of_blocks_has_its_streets_and_a_way_home(rim):
    for across, down, wide, tall in product((1, 2, 4), (1, 3), (2, 3, 5), (2, 3, 4)):
        if (across * down == 1 and not rim) or (rim and across * down <= 2 and wide * tall == 4):
            continue
        town = make_town(across, down, block=(wide, tall), rim=rim)
        assert town.width * town.height - len(town.streets) == across * down * wide * tall
        assert len(town.lanes) == 2 * (across + down - 2 + 4 * rim)
        assert town.post in Rules(board=town).town.distance_home


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"across": 7}, "27 × 11 cells. The limit is 26 × 26"),
        ({"across": 10**9}, "across must be a whole number from 1 to 26"),
        ({"down": 0}, "down must be a whole number"),
        ({"block": "3x3"}, "block must be a whole number"),
        ({"block": (3, 3, 3)}, "block must be a whole number"),
        ({"block": 1}, "Blocks of 1 × 1 leave no room"),
        ({"across": 1, "down": 1}, "One block has no street"),
    ],
)
def test_what_cannot_be_made_is_refused(arguments, message):
    with pytest.raises(InputError, match=message):
        make_town(**arguments)


def test_a_sketch_passes_through_faults_and_points_at_them():
    blocked = Sketch.parse("P.~.H").painted("b1", "building")
    assert "has no door" in str(blocked.fault)
    assert blocked.faulty_cells == ["a1"]
    assert blocked.painted("b1", "sidewalk").fault is None


def test_the_two_buildings_move_and_are_never_painted_out():
    sketch = Sketch(Rules().board.rows)
    moved = sketch.painted("f6", "home")
    assert (moved.home, moved.kind("j10")) == ("f6", "building")
    assert sketch.painted("b2", "post") == sketch
    for cell, brush in (("b2", "street"), ("b2", "home"), ("k2", "row"), ("b9", "column")):
        with pytest.raises(InputError, match="post office at b2 is in the way"):
            sketch.painted(cell, brush)


def test_lanes_are_painted_whole_and_run_on_when_the_town_grows():
    sketch = Sketch.parse("P.~.H\n..~..\n..~..").painted("a3", "row")
    assert sketch.resized(6, 4).rows == ("P.~.H.", "..~...", "~~~~~~", "..~...")
    with pytest.raises(InputError, match="home at e1 is in the way"):
        sketch.resized(4, 3)
    with pytest.raises(InputError, match="The limit is 26"):
        sketch.resized(27, 3)
