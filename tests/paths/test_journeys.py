from itertools import pairwise

import pytest

from pensionati import Bicycles, Game, PlayOutRound, trails
from pensionati.paths.journeys import Leg, muggings
from pensionati.town.cells import cell_pos
from tests.paths.scenes import TOWNS, Slipstream, eventful, over

SETTINGS = [
    *((town, (), seed) for town in TOWNS for seed in range(5)),
    *(("default", (rule,), 1) for rule in (Bicycles(), PlayOutRound(), Slipstream())),
]


@pytest.mark.parametrize(("town", "house_rules", "seed"), SETTINGS)
def test_a_trail_joins_the_pawns_places_without_a_gap_or_a_building(town, house_rules, seed):
    game = eventful(seed, town, house_rules)
    board, found = game.rules.board, trails(game)
    assert found == trails(game.view("blue"))
    for colour, legs in found.items():
        here = board.post
        for number, entry in enumerate(game.history, 1):
            for leg in (leg for leg in legs if leg.entry == number):
                assert leg.cells[0] == here
                here = leg.cells[-1]
                assert leg.how in (entry.move.kind, "carried", "swept")
            assert here == entry.position.pawns[colour]
        for leg in legs:
            for one, to in pairwise(leg.cells):
                assert board.kind(to) != "building"
                far = max(abs(a - b) for a, b in zip(cell_pos(one), cell_pos(to), strict=True))
                assert far == 1 or board.kind(over(one, to)) == "street"
            if leg.how in ("taxi", "bus"):
                assert set(leg.cells[1:-1]) <= set(board.streets)


@pytest.mark.slow
def test_those_games_travel_in_every_way():
    games = (eventful(seed, town, house_rules) for town, house_rules, seed in SETTINGS)
    ways = {leg.how for game in games for legs in trails(game).values() for leg in legs}
    assert ways >= {"walk", "light", "taxi", "bus", "alight", "carried", "bicycle", "swept"}


@pytest.mark.parametrize("seed", range(5))
def test_muggings_are_the_mug_moves_with_their_answers(seed):
    game = eventful(seed)
    moves = [*(entry.move.kind for entry in game.history), None]
    expected = [
        (entry.who, victim, entry.position.pawns[victim], answer and answer == "cane", number)
        for number, (entry, answer) in enumerate(zip(game.history, moves[1:], strict=True), 1)
        if entry.move.kind == "mug"
        for victim in entry.move.words
    ]
    assert muggings(game) == muggings(game.view("red")) == expected


def test_trails_stop_at_the_point_on_the_timeline():
    game = eventful(0)
    whole = trails(game)
    game.go_to(game.history[39])
    assert trails(game) == {c: [x for x in legs if x.entry <= 40] for c, legs in whole.items()}
    assert trails(game) != whole


def test_a_swapped_rider_is_drawn_along_the_streets_and_an_edit_leaves_a_gap():
    game = Game(players=2, seed=1)
    game.stage(to_move="red", pawns={"blue": "d3"}, street={"f4": 12}, hands={"red": [10]})
    game.play("police #10 f4 d3")
    assert trails(game) == {"red": [], "blue": [Leg("carried", ("d3", "d4", "e4", "f4"), 2)]}
