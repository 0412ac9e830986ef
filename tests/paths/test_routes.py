import random
from itertools import pairwise

import pytest

from pensionati import Board, Game, InputError, Rules, danger, find_route
from pensionati.engine.chance import Seeded
from pensionati.engine.moves.turn import effect
from pensionati.paths.openings import openings
from pensionati.paths.walking import crossings
from tests.paths.scenes import (
    SETTINGS,
    all_steps,
    engine_steps,
    least,
    moves_of,
    over,
    scenes,
    turn_of,
)


def check(game, target, prefer):
    start, opened = game.position()["pawns"]["red"], engine_steps(game, "red")
    risky = danger(game, "red")

    def price(one, to):
        return (one, to) not in opened, prefer == "safest" and to in risky, 1

    every = all_steps(game)
    found, route = least(every, start, price), find_route(game, "red", target=target, prefer=prefer)
    if target not in found:
        assert route is None
        return
    taken = list(pairwise(route.cells))
    assert (route.cells[0], route.cells[-1]) == (start, target)
    assert every.issuperset(taken)
    paid = tuple(sum(price(*step)[part] for step in taken) for part in range(3))
    assert (paid, route.ways) == found[target]
    assert set(route.closed) == {over(*step) for step in taken if step not in opened}
    assert route.risky == [cell for cell in route.cells[1:] if cell in risky]
    onward = least({(to, one) for one, to in every}, target, lambda to, one: price(one, to))
    as_good = {
        (one, to)
        for one, to in every
        if one in found and to in onward
        if tuple(map(sum, zip(found[one][0], price(one, to), onward[to][0], strict=True))) == paid
    }
    assert set(route.ties) == as_good - set(taken)
    assert (
        len(route.risky) == least(as_good, start, lambda _, to: (0, to in risky, 1))[target][0][1]
    )


@pytest.mark.parametrize("prefer", ["shortest", "safest"])
@pytest.mark.parametrize(("town", "house_rules"), SETTINGS)
@pytest.mark.slow
def test_routes_are_the_best_that_the_engines_steps_allow(town, house_rules, prefer):
    rng = random.Random(0)
    for game in scenes(town, house_rules, 4):
        for target in (game.rules.board.home, rng.choice(game.rules.board.sidewalks)):
            check(game, target, prefer)


def working(game, cell, kind, action):
    """For each move of a kind after which red may cross at a cell, the fronts that make it."""
    base, found = turn_of(game, "red", game.rules.board.post, action), {}
    tiles = {tile.front: tile.id for tile in game.rules.deck}
    for front, tile in tiles.items() if kind == "push" else [(None, *base.hands["red"])]:
        position = base.copy()
        position.hands, position.pawns = base.hands | {"red": (tile,)}, game.position()["pawns"]
        for move in moves_of(position, kind):
            if effect(position, move, Seeded(0)).position.is_open("red", cell):
                found.setdefault(move.words, set()).add(front)
    return found


@pytest.mark.parametrize(("town", "house_rules"), SETTINGS)
def test_what_would_open_a_crossing_is_what_does(town, house_rules):
    for game in scenes(town, house_rules, 2):
        position, joins = game.entry.position, crossings(game.rules.town)
        closed = [cell for cell in joins if not position.is_open("red", cell)][::3]
        every_front = {tile.front for tile in game.rules.deck}
        steps = {cell: joins[cell][0] for cell in closed}
        for cell, ways in openings(position, "red", steps).items():
            pushes = {w.words: set(w.fronts or every_front) for w in ways if w.kind == "push"}
            assert pushes == working(game, cell, "push", "walk")
            swaps = {words for words in working(game, cell, "police", "police") if cell in words}
            assert {w.words for w in ways if w.kind == "police"} == swaps
            lights = (
                move.words == (to,)
                for one, to in [steps[cell]]
                for move in moves_of(turn_of(game, "red", one, "light"), "light")
            )
            assert any(w.kind == "light" for w in ways) == any(lights)


def test_the_safest_way_goes_round_a_rivals_car():
    game = Game(Rules(board=Board.parse("~~~~~\nP...H\n.....")), players=2, seed=1)
    game.stage(street={"a1": 1, "b1": 2, "c1": 14, "d1": 3, "e1": 4})
    shortest, safest = (find_route(game, "red", prefer=way) for way in ("shortest", "safest"))
    assert (shortest.steps, shortest.risky) == (4, ["c2"])
    assert (safest.steps, safest.risky) == (6, [])


@pytest.mark.parametrize("target", ["d2", "f2", "b2"])
def test_no_route_leads_to_a_street_a_building_or_the_post_office(target):
    game = Game(seed=7)
    game.stage(pawns={"red": "a1"})
    assert find_route(game, "red", target=target) is None


def test_a_target_may_be_typed_in_capitals():
    assert find_route(Game(seed=7), "red", target=" C2 ").cells == ["b2", "c2"]


@pytest.mark.parametrize(
    ("given", "says"),
    [({"target": "z99"}, "11×11"), ({"target": 3}, "j10"), ({"prefer": "fast"}, "safest")],
)
def test_bad_arguments_are_refused_with_what_would_do(given, says):
    with pytest.raises(InputError, match=says):
        find_route(Game(seed=7), "red", **given)
