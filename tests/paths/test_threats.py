import pytest

from pensionati import Game, Rules, danger
from pensionati.paths.threats import guarded, threats, watched
from pensionati.town.cells import cell_pos
from tests.paths.scenes import SETTINGS, moves_of, scenes, turn_of


def engine_danger(game, victim):
    found, pawns = {}, game.position()["pawns"]
    for square in game.rules.graph:
        for rival in set(game.players) - {victim}:
            position = turn_of(game, rival, pawns[rival], "mug", **{victim: square})
            if any(move.words == (victim,) for move in moves_of(position, "mug")):
                found.setdefault(square, set()).add(rival)
    return found


@pytest.mark.parametrize(("town", "house_rules"), SETTINGS)
def test_danger_is_where_the_engine_allows_a_mugging(town, house_rules):
    for game in scenes(town, house_rules, 5):
        expected = engine_danger(game, "blue")
        assert danger(game, "blue") == danger(game.view("red"), "blue") == expected


@pytest.mark.parametrize(("town", "house_rules"), SETTINGS[:3])
def test_the_tile_named_is_the_rivals_and_out_of_the_polices_range(town, house_rules):
    for game in scenes(town, house_rules):
        position, street = game.entry.position, game.rules.board.streets
        cars = [cell for cell in street if position.tile_at(cell).vehicle == "police"]
        covered = {
            cell
            for cell in street
            for car in cars
            if max(abs(a - b) for a, b in zip(cell_pos(cell), cell_pos(car), strict=True))
            <= game.rules.police_range
        }
        assert set(watched(position)) == covered
        assert set(guarded(position)).isdisjoint(engine_danger(game, "red"))
        for square, rivals in threats(position, "red").items():
            for rival, cell in rivals.items():
                assert game.rules.graph.edges[square, cell]["kind"] == "faces"
                assert position.tile_at(cell).colour == rival
                assert cell not in covered


def test_hands_and_min_hand_make_no_difference():
    game = Game(seed=7)
    spared = Game(Rules(min_hand=12), seed=7)
    spared.stage(hands={colour: [] for colour in game.players})
    assert danger(spared, "red") == danger(game, "red") != {}
