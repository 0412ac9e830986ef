from itertools import pairwise

import pytest

from pensionati import Game, InputError, route_home, walk_graph
from pensionati.paths.walking import distances_home, islands
from tests.paths.scenes import SETTINGS, all_steps, engine_steps, least, scenes


@pytest.mark.parametrize(("town", "house_rules"), SETTINGS)
def test_the_graph_and_the_way_home_are_made_of_the_engines_steps(town, house_rules):
    for game in scenes(town, house_rules):
        home = game.rules.board.home
        for colour, start in game.position()["pawns"].items():
            steps, way = engine_steps(game, colour), route_home(game, colour)
            assert set(walk_graph(game, colour).edges) == steps
            assert way == route_home(game.view(), colour)
            found = least(steps, start, lambda *_: (0, 0, 1))
            assert (way is not None) == (home in found)
            if way:
                assert (way[0], way[-1], len(way) - 1) == (start, home, found[home][0][2])
                assert steps.issuperset(pairwise(way))


@pytest.mark.parametrize(("town", "house_rules"), SETTINGS)
def test_islands_and_distances_agree_with_the_engines_steps(town, house_rules):
    for game in scenes(town, house_rules, 3):
        position, board = game.entry.position, game.rules.board
        steps, every = engine_steps(game, "red"), all_steps(game)
        groups = islands(position, "red")
        assert sorted(cell for group in groups for cell in group) == sorted(board.sidewalks)
        for group in groups:
            assert set(group) == set(least(steps, group[0], lambda *_: (0, 0, 1))) - {board.home}
        prices = {(to, one): ((one, to) not in steps, 0, 1) for one, to in every}
        found = least(prices, board.home, lambda *step, prices=prices: prices[step])
        expected = {cell: (closed, far) for cell, ((closed, _, far), _) in found.items()}
        assert distances_home(position, "red") == expected


def test_the_graph_is_the_users_to_change():
    game = Game(seed=7)
    graph = walk_graph(game, "red")
    graph.nodes["a1"]["kind"] = graph.edges["a1", "b1"]["kind"] = "mine"
    graph.remove_node("c3")
    again = walk_graph(game, "red")
    assert again.nodes["a1"] == game.rules.graph.nodes["a1"] == {"kind": "sidewalk", "pos": (0, 0)}
    assert again.edges["a1", "b1"] == {"kind": "step"}
    assert "c3" in again


def test_a_rider_has_no_route_and_a_pawn_at_home_a_short_one():
    game = Game(players=2, seed=7)
    game.stage(to_move="red", pawns={"red": "j9", "blue": "d2"}, hands={"red": [1]})
    assert route_home(game, "blue") is None
    game.play("walk #1 j10")
    assert route_home(game, "red") == ["j10"]


@pytest.mark.parametrize("function", [walk_graph, route_home])
def test_a_colour_that_is_not_playing_is_refused_with_those_that_are(function):
    with pytest.raises(InputError, match="blue"):
        function(Game(players=2), "green")
