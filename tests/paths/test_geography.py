from collections import Counter
from itertools import combinations, pairwise

import networkx as nx
import pytest
from scipy.stats import binomtest

from pensionati import Board, BusOpensCrossing, Game, InputError, Rules, route_home, survey
from pensionati.paths.geography import Odds
from tests.paths.scenes import TOWNS, all_steps, moves_of, over, turn_of

BOARDS = TOWNS | {
    "one bridge": Board.parse("P.~##\n..~..\n##~.H"),
    "no crossing": Board.parse("P..H\n....\n~~~~"),
}
OPTIONS = [{}, {"doors": "all_around", "diagonal_crossing": True}]


@pytest.mark.parametrize("options", OPTIONS, ids=["sides", "corners"])
@pytest.mark.parametrize("town", BOARDS)
def test_a_survey_agrees_with_listing_every_way(town, options):
    rules = Rules(board=BOARDS[town], **options)
    board, game = rules.board, Game(rules, players=2, seed=0)
    found, steps = survey(rules, players=2, deals=1), all_steps(game)

    def cut_off(*cells):
        graph = nx.DiGraph(s for s in steps if s[1] not in cells and over(*s) not in cells)
        graph.add_nodes_from([board.post, board.home])
        return not nx.has_path(graph, board.post, board.home)

    ways = list(nx.all_shortest_paths(nx.DiGraph(list(steps)), board.post, board.home))
    assert (found.steps, found.ways) == (len(ways[0]) - 1, len(ways))
    using = Counter(c for way in ways for c in {*way, *(over(*s) for s in pairwise(way))} if c)
    assert found.share == pytest.approx({cell: count / len(ways) for cell, count in using.items()})
    assert set(found.choke_points) == set(filter(cut_off, (*board.sidewalks, *board.streets)))
    assert bool(found.bottleneck) == cut_off(*found.bottleneck) == cut_off(*board.streets)
    if found.bottleneck and town != "default":
        fewer = combinations(board.streets, len(found.bottleneck) - 1)
        assert not any(cut_off(*cells) for cells in fewer)


def test_the_default_town_narrows_to_the_six_crossings_of_a_corner_block():
    found = survey(deals=1)
    assert (len(found.bottleneck), found.choke_points) == (6, [])


@pytest.mark.parametrize("town", TOWNS)
def test_sheltered_squares_are_those_where_no_traffic_lets_anyone_mug(town):
    rules = Rules(board=TOWNS[town])
    game, exposed = Game(rules, players=2, seed=0), set()
    for square in rules.board.sidewalks:
        position = turn_of(game, "red", rules.board.post, "mug", blue=square)
        position.street = dict.fromkeys(position.street, 2)
        exposed |= {square} if moves_of(position, "mug") else set()
    assert set(survey(rules.board, deals=1).sheltered) == set(rules.board.sidewalks) - exposed


@pytest.mark.parametrize("house_rules", [(), (BusOpensCrossing(),)], ids=["plain", "bus"])
@pytest.mark.parametrize("options", OPTIONS, ids=["sides", "corners"])
@pytest.mark.parametrize("town", TOWNS)
def test_the_odds_are_those_of_the_games_with_the_same_seeds(town, options, house_rules):
    rules = Rules(board=TOWNS[town], house_rules=house_rules, **options)
    games = [Game(rules, players=3, seed=seed) for seed in range(5, 35)]
    odds = survey(rules, players=3, deals=30, seed=5).way_home
    assert {colour: its.rate for colour, its in odds.items()} == {
        colour: sum(route_home(game, colour) is not None for game in games) / 30
        for colour in games[0].players
    }


@pytest.mark.parametrize("hits", [0, 1, 17, 40])
def test_the_interval_is_wilsons(hits):
    expected = binomtest(hits, 40).proportion_ci(method="wilson")
    assert Odds.of(hits, 40)[1:] == pytest.approx(tuple(expected))


@pytest.mark.parametrize(
    ("given", "says"),
    [
        ({"deals": 0}, "deals"),
        ({"deals": 10**9}, "deals"),
        ({"players": 7}, "6"),
        ({"rules": Game()}, r"game\.rules"),
    ],
)
def test_bad_arguments_are_refused(given, says):
    with pytest.raises(InputError, match=says):
        survey(**given)
