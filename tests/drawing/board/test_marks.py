from dataclasses import dataclass
from xml.etree import ElementTree

import pytest

from pensionati import Game, HouseRule, Memory, Place, Rules, idea
from pensionati.drawing.board.marks import mark_art, mark_key, mark_svgs, marks_of
from pensionati.engine.state.parts import EVERYONE

BOARD = Rules().board


def spots(*source):
    return {(mark.spot, mark.colour) for mark in marks_of(*source)}


def middle(art):
    boxes = [shape.path.get_extents() for shape in art]
    x = (min(box.x0 for box in boxes) + max(box.x1 for box in boxes)) / 2
    return x, (min(box.y0 for box in boxes) + max(box.y1 for box in boxes)) / 2


def test_a_bare_town_marks_its_named_places_and_a_game_only_the_colours_in_play():
    assert spots(BOARD.with_places(well="e5, d1 down")) == {("e5", None), ("d1 down", None)}
    rules = idea("own_homes")
    assert len(spots(rules)) == 6
    assert spots(Game(rules, players=2).entry.position) == {("f11", "red"), ("k6", "blue")}


def test_a_secret_is_marked_only_for_those_who_may_see_it():
    game = Game(idea("errand"), players=2, seed=0)
    position, shops = game.entry.position, spots(game.rules)
    red, blue = ((position.goal(colour), colour) for colour in ("red", "blue"))
    assert spots(position) == shops
    assert spots(position, "red") == spots(game.view("red").stand_in, "red") == shops | {red}
    assert spots(position, EVERYONE) == shops | {red, blue}


@dataclass(frozen=True)
class Puddles(HouseRule):
    puddles = Memory("Puddle", icon="≈", default=["a1", "d4"])
    count = Memory("Count", icon="#", default=3)
    unmarked = Memory("Last seen", default="a2")


def test_only_a_memory_with_an_icon_and_cells_is_marked():
    position = Game(Rules(house_rules=[Puddles()])).entry.position
    assert spots(position) == {("a1", None), ("d4", None)}


def test_a_mark_moves_to_the_corner_and_over_the_pawns_when_one_stands_on_it():
    marks = marks_of(idea("bank"))
    free, taken = mark_art(BOARD, marks, "en", ["a1"]), mark_art(BOARD, marks, "en", ["g5"])
    assert (free.over, taken.under) == ([], [])
    assert middle(free.under) == pytest.approx((6, 4), abs=0.1)
    assert middle(taken.over) == pytest.approx((6.36, 3.64), abs=0.1)


def test_lanes_that_run_opposite_ways_look_different_and_print_clear_of_the_tiles():
    down, up = (marks_of(BOARD.with_places(way=lane)) for lane in ("d1 down", "d11 up"))
    assert mark_svgs(BOARD, down, "en") != mark_svgs(BOARD, up, "en")
    for shape in mark_art(BOARD, down, "en", printed=True).under:
        assert abs(shape.path.vertices[:-1, 0] - 3).min() > 0.5


def test_a_key_has_one_line_for_the_players_own_marks_and_says_what_it_leaves_out():
    assert [label for _, label in mark_key(marks_of(idea("own_homes")), "it")] == [
        "Casa, nel colore di ciascuno"
    ]
    crowded = marks_of(BOARD.with_places(**{f"p{number}": "e5" for number in range(12)}))
    assert [label for _, label in mark_key(crowded, "en", 3)] == ["P0", "P1", "and 10 more"]


@pytest.mark.parametrize("words", ["<b>&$x^$", "\n\t", "银行", "🏦", "long " * 200])
@pytest.mark.filterwarnings("error")
def test_any_label_and_icon_is_drawn_as_outlines_within_its_square(words):
    class Odd(HouseRule):
        odd = Place(words, icon=words[:3], at="e5")

    marks = marks_of(Rules(house_rules=[Odd()]))
    tags = {
        node.tag.split("}")[1]
        for node in ElementTree.fromstring(mark_svgs(BOARD, marks, "en")[0]).iter()
    }
    assert tags <= {"svg", "defs", "style", "g", "path"}
    for shape in mark_art(BOARD, marks, "en", printed=True).under:
        assert abs(shape.path.get_extents().get_points() - 4).max() < 0.5
