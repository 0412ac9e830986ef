import random
from dataclasses import dataclass

import pytest

from pensionati import Game, HouseRule, InputError, Rules, reach
from pensionati.engine.chance import Seeded
from pensionati.engine.moves.turn import advance
from tests.paths.scenes import HOUSE_RULES, TOWNS, cost, scene


def brute_force(game):
    """The fewest moves, then the least money, to each cell, by playing every list of moves."""
    start, best = game.entry.position, {}
    who = start.to_move

    def explore(position, moves, tiles):
        for move in position.referee.legal_moves(position):
            if tiles + len(move.tiles) > 2:
                continue
            draft = advance(position, move, Seeded(0))
            line, after = [*moves, move], draft.position
            score = len(line), cost(game.rules, line)
            best[after.pawns[who]] = min(best.get(after.pawns[who], score), score)
            if after.phase == "act" and not any(r[0] == "turn" for r in draft.records):
                explore(after, line, tiles + len(move.tiles))

    if start.phase == "act":
        explore(start, [], 0)
        best.pop(start.pawns[who], None)
    return best


def check(game):
    found, who = reach(game), game.to_move
    assert {c: (len(m), cost(game.rules, m)) for c, m in found.items()} == brute_force(game)
    assert reach(game.view()) == found
    for cell, moves in found.items():
        trial = game.copy()
        for move in moves:
            trial.play(move)
        assert trial.position()["pawns"][who] == cell


@pytest.mark.slow
@pytest.mark.parametrize("town", TOWNS)
@pytest.mark.parametrize("seed", range(20))
def test_reach_agrees_with_brute_force(town, seed):
    check(scene(seed, town))


@pytest.mark.parametrize("rule", HOUSE_RULES, ids=lambda rule: rule.name)
@pytest.mark.parametrize("seed", range(5))
@pytest.mark.slow
def test_reach_agrees_with_brute_force_under_house_rules(rule, seed):
    check(scene(seed, "small", [rule]))


@pytest.mark.parametrize("town", TOWNS)
@pytest.mark.parametrize("seed", range(12))
@pytest.mark.slow
def test_reach_agrees_with_brute_force_with_a_police_tile_and_a_rider_near(town, seed):
    game, rng = scene(seed, town, moves=0), random.Random(seed)
    game.change_rules(tiles_per_turn=2, one_action_per_turn=False)
    faces = game.rules.town.faces
    square = rng.choice([square for square in faces if faces[square]])
    ridden = rng.choice([*faces[square], *rng.sample(game.rules.board.streets, 2)])
    pawns = {"red": square, "blue": ridden}
    game.stage(to_move="red", pawns=pawns, hands={"red": [1, 4, 10]})
    game.stage(street={rng.choice(game.rules.board.streets): 12})
    check(game)


def at_the_kerb(hand, *house_rules, **options):
    """Red on c2, with a blue car on d2 and red's #2 one cell up the lane."""
    game = Game(Rules(house_rules=house_rules, **options), players=2, seed=1)
    street = {"d1": 2, "d2": 14, "d3": 15, "c4": 16, "h5": 12}
    game.stage(to_move="red", pawns={"red": "c2"}, street=street, hands={"red": hand})
    return game


def test_a_push_opens_the_way_and_its_tile_is_part_of_the_cost():
    game = at_the_kerb([1, 7, 9])
    moves = reach(game)["e2"]
    assert [str(move) for move in moves] == ["push #7 d1 down", "walk #1 e2"]
    assert cost(game.rules, moves) == 30


def test_a_police_swap_opens_the_way():
    game = at_the_kerb([1, 10])
    game.stage(street={"d1": 17})
    swap, walk = reach(game)["e2"]
    assert (swap.kind, swap.words[1], str(walk)) == ("police", "d2", "walk #1 e2")


def test_one_dear_move_beats_two_cheap_ones():
    assert [str(move) for move in reach(at_the_kerb([1, 6, 8]))["e2"]] == ["light #6 e2"]


@dataclass(frozen=True)
class DrawAfterWalking(HouseRule):
    def after_move(self, draft, move):
        draft.draw(draft.who, 12)


@dataclass(frozen=True)
class Stumble(HouseRule):
    def after_move(self, draft, move):
        if move.words == ("c1",) and draft.roll(range(6)) == 5:
            draft.go(draft.who, "b1")


@dataclass(frozen=True)
class Butterfingers(HouseRule):
    def after_move(self, draft, move):
        draft.lose(draft.who)


def test_no_plan_uses_a_tile_drawn_on_the_way():
    assert reach(at_the_kerb([1], DrawAfterWalking())) == reach(at_the_kerb([1]))


def test_no_plan_counts_on_a_roll():
    assert set(reach(at_the_kerb([1]))) - set(reach(at_the_kerb([1], Stumble()))) == {"c1"}


def test_no_plan_counts_on_keeping_a_tile_that_may_be_lost():
    plans = reach(at_the_kerb([1, 7, 9], Butterfingers())).values()
    assert {len(moves) for moves in plans} == {1}


def test_reach_is_empty_for_a_seat_that_is_not_to_move_and_outside_a_turn():
    game = at_the_kerb([1, 7])
    assert reach(game.view("blue")) == {}
    game = Game(Rules(police_range=0), players=2, seed=1)
    game.stage(to_move="red", pawns={"blue": "c2"}, street={"d2": 2}, hands={"red": [1, 7]})
    game.play("mug #7 blue")
    assert reach(game) == {}


def test_a_rider_is_carried_by_pushes():
    game = at_the_kerb([7])
    game.stage(pawns={"red": "d2"})
    assert set(reach(game)) == {"d1", "d3"}


def test_what_is_not_a_game_is_refused():
    with pytest.raises(InputError, match="Game"):
        reach(Rules())
